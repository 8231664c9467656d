from pathlib import Path

from PySide6.QtGui import QDesktopServices

from gm_assistant.services.storage.preferences import home


def in_a_demo(open_app):
    app = open_app()
    app.window.open_demo("irn")
    app.activate()
    return app


def test_the_data_folder_and_the_campaigns_are_shown(qtbot, open_app, monkeypatch):
    shown = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not shown.append(Path(url.toLocalFile())))
    app = in_a_demo(open_app)
    app.find("data folder")
    app.find("campaign's folder")
    qtbot.waitUntil(lambda: shown == [home(), home() / "campaigns"])


def test_without_a_file_manager_the_folder_is_named(qtbot, open_app, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: False)
    app = in_a_demo(open_app)
    texts = app.answer("OK")
    app.find("data folder")
    qtbot.waitUntil(lambda: bool(texts))
    assert str(home()) in texts[0]
