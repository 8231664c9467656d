import re

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage, QTextCursor
from PySide6.QtWidgets import QApplication

from gm_assistant.formats.prose import spans_in
from gm_assistant.rules.core import limits
from gm_assistant.services.journal.pages import Journal
from gm_assistant.services.journal.recap import recap
from gm_assistant.services.transfer.demos import create_demo
from tests.services.journal.conftest import note
from tests.ui.driver import settle
from ui.journal.exporting import pdf_of


@pytest.fixture
def app(open_app):
    with create_demo("irn") as demo:
        path = demo.path
    app = open_app(path)
    app.journal = Journal(app.campaign.store)
    return app


def write(app, title, text=""):
    app.find("New page")
    app.type(title)
    app.keys("Enter")
    app.type(text)
    return app.screen.open_page


def picture(path=None, size=(60, 40)):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(0xFF00FF)
    image.setText("Comment", "SECRET")
    if path:
        image.save(str(path))
    return image


def click_on(app, words):
    reader = app.screen.open_page.reader
    cursor = QTextCursor(reader.document())
    cursor.setPosition(reader.toPlainText().index(words) + 3)
    app.click_at(reader.viewport(), reader.cursorRect(cursor).center())


def has_magenta(widget):
    image = widget.grab().toImage()
    spots = ((x, y) for x in range(0, image.width(), 8) for y in range(0, image.height(), 8))
    return any(image.pixel(x, y) & 0xFFFFFF == 0xFF00FF for x, y in spots)


def test_typing_is_stored_by_itself_and_a_deleted_page_comes_back(app, qtbot):
    id = write(app, "Inn", "Ёж\xa0waits").page.id
    qtbot.waitUntil(lambda: app.journal.text(id) == "Ёж\xa0waits")
    app.type("!")
    app.click("Delete")
    assert app.journal.pages() == []
    app.keys("Ctrl+Z")
    assert (app.screen.id, app.screen.open_page.reader.toPlainText()) == (id, "Ёж waits!")


def test_a_link_is_completed_and_followed_and_one_to_nothing_makes_its_page(app):
    hero = app.campaign.roster.entries()[0]
    page = write(app, "Inn", f"🐉 [[{hero.name[:4].lower()}")
    app.keys("Enter Space Ctrl+L")
    app.type("Cellar")
    app.keys("Tab")
    assert page.writer.text == f"🐉 [[{hero.name}]] [[Cellar]]"
    app.keys("Esc")
    click_on(app, "Cellar")
    assert app.dialog.actions()[0].text() == "Make the page “Cellar”"
    app.keys("Enter")
    app.fill(page.title, "Vault")
    app.find("Inn")
    click_on(app, "Cellar")
    assert page.page.title == "Vault"
    app.find("Inn")
    click_on(app, hero.name)
    assert (app.workspace.tab, app.screen.editor.id) == ("roster", hero.id)


def test_pictures_come_by_file_paste_and_drop_and_are_stored_once(app, tmp_path):
    page, file = write(app, "Map"), tmp_path / "карта.png"
    QApplication.clipboard().setImage(picture(file))
    app.keys("Ctrl+V")
    app.choose_file(file)
    app.click("Picture…")
    (tmp_path / "bad.png").write_text("no picture")
    picture(tmp_path / "wide.png", (5000, 50))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(it) for it in (file, tmp_path / "bad.png", tmp_path / "wide.png")])
    app.screen.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    assert [span.picture for span in spans_in(page.reader.blocks) if span.picture] == [1, 1, 1, 2]
    assert "bad.png" in app.status and b"SECRET" not in app.journal.picture(1)
    assert QImage.fromData(app.journal.picture(2)).width() == limits.PICTURE_PIXELS
    QApplication.clipboard().setText("x" * (limits.TEXT_LENGTH + 1))
    app.keys("Ctrl+V")
    assert "at most 100000" in app.status and "x" not in page.writer.text


def test_a_handout_is_shown_as_it_was_and_taken_down_from_the_fight(app):
    page = write(app, "Letter", "Come alone")
    app.keys("F5")
    assert "F8" in app.status
    app.keys("F8")
    app.type(" SECRET")
    page.add_pictures([picture()])
    players = app.workspace.players
    assert not has_magenta(players.window)
    assert players.handouts.pane.document.toPlainText() == "Letter\nCome alone"
    app.keys("Ctrl+F5")
    assert has_magenta(players.window)
    app.keys("Ctrl+1")
    assert app.button("Take the handout down")
    app.keys("Shift+F5")
    assert not has_magenta(players.window) and not players.handouts.pane.isVisible()


def test_a_handout_shown_by_mistake_is_taken_back(app):
    write(app, "Plot", "The miller did it")
    app.keys("F5 F8 Ctrl+Shift+F5")
    assert [(it.name, it.note) for it in app.dialog.shown] == [("Plot", "The miller did it")]
    app.keys("Enter")
    assert "Taken back" in app.status and not app.workspace.players.handouts.pane.isVisible()
    app.keys("Ctrl+Shift+F5")
    assert app.dialog.shown == []


def test_no_markup_loads_a_file_on_a_screen_or_in_a_pdf(app, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file, css = tmp_path / "a.png", tmp_path / "a.css"
    picture(file)
    css.write_text("p { background: #ff00ff }")
    text = "\n\n".join(
        [
            *(
                f"![x]({it})"
                for it in (file, file.as_uri(), "a.png", "http://example.invalid/a.png", "picture:9")
            ),
            f"![x][r]\n\n[r]: {file.as_uri()}",
            f'<img src="{file}"> <table background="{file}"><tr><td>cell</td></tr></table>',
            f'<link rel="stylesheet" type="text/css" href="{css}"><style>@import url({css});</style>',
            f'<p style="background-image: url({file})">styled</p> [open]({file.as_uri()})',
        ]
    )
    id = app.journal.add(f'<img src="{file}">', text)
    app.workspace.go("journal", id)
    app.keys("F8 F5")
    assert "<style>" in app.screen.open_page.reader.toPlainText()
    assert not has_magenta(app.window) and not has_magenta(app.workspace.players.window)
    for made in (recap(app.campaign, id), recap(app.campaign, app.journal.tonight(), players=True)):
        assert not re.search(rb"/Subtype /Image|/URI|/Launch", pdf_of(made))
    app.screen.open_page.add_pictures([file])
    assert b"/Subtype /Image" in pdf_of(recap(app.campaign, id))


def test_a_night_is_there_after_a_step_and_exports(app, tmp_path):
    app.keys("Enter")
    name = app.panes.play.name
    app.find("Tonight")
    app.type("SECRET notes")
    app.keys("F2")
    assert re.search(f"SECRET notes.*{name}", app.screen.open_page.reader.toPlainText(), re.DOTALL)
    for button, file in (("GM's recap…", "gm.md"), ("Players' recap…", "all.md"), ("GM's recap…", "gm.pdf")):
        app.choose_file(tmp_path / file)
        app.click(button)
    assert "SECRET" in (tmp_path / "gm.md").read_text("utf-8")
    assert "SECRET" not in (tmp_path / "all.md").read_text("utf-8")
    assert (tmp_path / "gm.pdf").read_bytes().startswith(b"%PDF")


def test_ctrl_k_goes_to_the_word_on_a_page_a_sheet_a_book_and_a_log(app):
    app.keys("Enter")
    write(app, "Inn", "The Ёлочный door")
    app.find("елоч")
    assert app.screen.open_page.reader.textCursor().selectedText() == "Ёлочный"
    roster = app.campaign.roster
    id = roster.entries()[-1].id
    roster.save(id, roster.get(id).but(notes="owes Zygmunt"))
    app.find("zygm")
    assert (app.screen.editor.id, QApplication.focusWidget().toPlainText()) == (id, "owes Zygmunt")
    app.campaign.books.put("items", app.campaign.books.shelves["items"](name="Xylophone"))
    app.find("xylo")
    assert (app.workspace.tab, app.screen.showing()) == ("library", ("items", "Xylophone"))
    note(app.campaign.current(), "Quokka")
    app.find("quok")
    assert app.screen.open_page.page.day
    assert app.screen.open_page.reader.textCursor().selectedText() == "Quokka"


def test_the_tabs_fit_1280_pixels_in_russian(app):
    app.keys("Enter")
    app.window.prefer("language", "ru")
    for tab in ("journal", "fight"):
        app.workspace.go(tab)
        app.window.resize(1280, 720)
        settle()
        assert app.window.width() == 1280
        assert all(it.width() == it.sizeHint().width() for it in app.workspace.tabs.values())
