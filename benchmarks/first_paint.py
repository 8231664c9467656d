"""Run as a process of its own: starts the app or an empty window, and prints its peak memory once painted."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import NoReturn


def _peak_bytes() -> int:
    # On Linux `ru_maxrss` starts from the parent's.
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _report_when_painted(*_: object) -> NoReturn:
    from PySide6.QtWidgets import QApplication, QMainWindow

    (window,) = (it for it in QApplication.topLevelWidgets() if isinstance(it, QMainWindow))
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    for _turn in range(3):
        QApplication.processEvents()
    if workspace := getattr(window, "workspace", None):
        assert workspace.panes.resolver.composer.plan, "the fight must be playable"
    print(_peak_bytes(), flush=True)
    os._exit(0)


def _empty_window(path: str) -> None:
    from PySide6.QtWidgets import QApplication, QMainWindow
    from sqlmodel import Session, create_engine, text

    app, window = QApplication([]), QMainWindow()
    with Session(create_engine(f"sqlite:///{path}")) as session:
        session.connection().execute(text("SELECT count(*) FROM sqlite_master")).all()
    window.resize(window.screen().availableSize() * 0.9)
    window.showMaximized()
    _report_when_painted(app)


def _app(path: str) -> None:
    """The real command, up to where it would wait for the GM."""
    from ui.cli import main, window

    started = window.started_app
    window.started_app = lambda arguments: _report_when_painted(started(arguments))
    main.main(["open", path])


if __name__ == "__main__":
    if sys.argv[1] == "sqlmodel_first":
        import_module("sqlmodel")
    (_app if sys.argv[1] == "app" else _empty_window)(sys.argv[2])
