"""Run as a process of its own: starts the app or an empty window, and prints its peak memory once painted."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from PySide6.QtWidgets import QApplication, QMainWindow


def _peak_bytes() -> int:
    # On Linux `ru_maxrss` starts from the parent's.
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _report_when_painted(*_: object) -> NoReturn:
    (window,) = (it for it in QApplication.topLevelWidgets() if isinstance(it, QMainWindow))
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    for _turn in range(3):
        QApplication.processEvents()
    if workspace := getattr(window, "workspace", None):
        assert workspace.table.resolver.composer.plan, "the fight must be playable"
    print(_peak_bytes(), flush=True)
    os._exit(0)


def _empty_window(path: str) -> None:
    from sqlmodel import Session, create_engine, text

    app, window = QApplication([]), QMainWindow()
    with Session(create_engine(f"sqlite:///{path}")) as session:
        session.connection().execute(text("SELECT count(*) FROM sqlite_master")).all()
    window.resize(window.screen().availableSize())
    window.show()
    app.exec()


if __name__ == "__main__":
    QApplication.exec = _report_when_painted  # type: ignore[method-assign]
    if sys.argv[1] == "app":
        from ui.cli.main import main

        main(["open", sys.argv[2]])
    else:
        _empty_window(sys.argv[2])
