"""`check`: the main job from end to end, which shows that an install or a build is whole."""

import os
import pkgutil
import sys
import traceback
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from gm_assistant import systems
from gm_assistant.formats.rosters import open_file
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.forecasting import forecasts
from gm_assistant.services.forecasting.playouts import Trial
from gm_assistant.services.forecasting.simulation import MOST_FIGHTS, simulate
from gm_assistant.services.transfer import exporting
from gm_assistant.services.transfer.demos import create_demo
from gm_assistant.text.catalog import LANGUAGES, language, speaking, tr
from ui.cli.main import UNUSABLE
from ui.cli.qt_check import has_display, missing_packages

_PACKAGES = ("gm_assistant", "ui", "database")
_WORKERS = 2
_PATIENCE_SECONDS = 120


class CheckFailed(Exception):
    pass


def check(arguments: Namespace) -> int:
    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if command := missing_packages():
        print(tr("cli.missing_packages", command=command), file=sys.stderr)
        return UNUSABLE

    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    qInstallMessageHandler(_pass_on)
    _application = QApplication(sys.argv[:1])
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["GM_ASSISTANT_HOME"] = folder
        results = [_passes(title, part) for title, part in _parts(Path(folder), QApplication.platformName())]
    return int(not all(results))


def _pass_on(kind: object, context: object, message: str) -> None:
    # With no display, Qt says this of every window.
    if "propagateSizeHints" not in message:
        print(message, file=sys.stderr)


def _parts(folder: Path, platform: str) -> Iterator[tuple[str, Callable[[], None]]]:
    yield tr("check.modules"), _load_every_module
    yield tr("check.pictures"), _pictures
    yield tr("manual.title"), _manual
    yield tr("journal.check"), _journal
    yield tr("check.phones"), _phones
    for name in systems.names():
        system = tr(f"{name}_play.title")
        for code, spoken in LANGUAGES.items():
            title = tr("check.window", system=system, language=spoken, platform=platform)
            yield title, partial(_window, name, code)
        yield tr("check.files", system=system), partial(_files, name, folder)
        if systems.get(name).tactics:
            yield tr("check.simulator", system=system, workers=_WORKERS), partial(_simulator, name)


def _passes(title: str, part: Callable[[], None]) -> bool:
    faults: list[BaseException] = []
    # Qt hands an exception in a slot or a paint event to this hook, and carries on.
    sys.excepthook = lambda kind, error, trace: faults.append(error)
    try:
        with speaking(language()):
            part()
    except Exception as error:
        faults.append(error)
    finally:
        sys.excepthook = sys.__excepthook__
    print(tr("check.failed" if faults else "check.passed", part=title), flush=True)
    for fault in faults[:3]:
        traceback.print_exception(fault)
    return not faults


def _expect(holds: object, complaint: str, **values: Any) -> None:
    if not holds:
        raise CheckFailed(tr(f"check.{complaint}", **values))


def _load_every_module() -> None:
    """Many are loaded only when needed, as the migrations are, and so are the libraries behind them."""
    for package in _PACKAGES:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if not module.name.endswith(".__main__"):
                import_module(module.name)


def _pictures() -> None:
    from PySide6.QtGui import QImageReader

    from ui.theme.look import icon

    _expect(not icon().pixmap(32).isNull(), "missing", what="icon.svg")
    readable = {name.toStdString() for name in QImageReader.supportedImageFormats()}
    lacking = {"png", "jpeg", "bmp", "gif", "webp"} - readable
    _expect(not lacking, "missing", what=", ".join(sorted(lacking)))


def _manual() -> None:
    from gm_assistant.manual import pages

    _expect(all(page.html for code in LANGUAGES for page in pages.pages_in(code)), "missing", what="manual")
    _expect(any(pages.FOLDER.glob("pictures/*.png")), "missing", what="manual/pictures")


def _window(system: str, code: str) -> None:
    from PySide6.QtCore import QEvent, Qt, QTimer
    from PySide6.QtGui import QKeyEvent
    from PySide6.QtWidgets import QApplication

    from gm_assistant.services.storage.preferences import Preferences
    from ui.window.main import MainWindow

    window = MainWindow(Preferences())
    watch = QTimer(window, interval=100)
    watch.timeout.connect(_dismiss_message)
    watch.start()
    try:
        window.prefer("language", code)
        window.show()
        window.open_demo(system)
        QApplication.processEvents()
        assert window.campaign and window.workspace
        path, workspace = window.campaign.path, window.workspace
        enter = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(QApplication.focusWidget() or window, enter)
        workspace.players.toggle()
        for tab in workspace.tabs:
            workspace.go(tab)
            QApplication.processEvents()
            window.grab()  # paints it, even if another window covers it
        translated = QApplication.translate("QPlatformTheme", "Cancel") != "Cancel"
        _expect(translated or code == "en", "missing", what=f"qtbase_{code}.qm")
    finally:
        watch.stop()
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    with Campaign.open(path, writer=False) as campaign:
        stored = campaign.current()
        _expect(stored and stored.history.cursor == 1, "not_stored")


def _dismiss_message() -> None:
    """Nobody is there to answer it, and only a failure shows one."""
    from PySide6.QtWidgets import QApplication, QMessageBox

    box = QApplication.activeModalWidget()
    if isinstance(box, QMessageBox):
        box.reject()
        raise CheckFailed(box.text())


def _files(system: str, folder: Path) -> None:
    from ui.transfer.pages import Options, pdf_of

    with create_demo(system) as campaign:
        characters = exporting.characters(campaign)
        for suffix in exporting.ROSTER_SUFFIXES:
            path = folder / f"{system}{suffix}"
            exporting.write_roster(campaign, path)
            same = list(open_file(path).reading.sheets) == [one.sheet for one in characters]
            _expect(same, "read_back", file=path.name)
        pdf = pdf_of(campaign.system, campaign.title, characters, Options())
    _expect(pdf.startswith(b"%PDF") and b"/FontFile" in pdf, "no_text")


def _journal() -> None:
    from gm_assistant.services.journal.pages import Journal
    from gm_assistant.services.journal.recap import recap
    from gm_assistant.services.journal.search import Search
    from ui.journal.exporting import pdf_of

    with create_demo("irn") as campaign:
        id = Journal(campaign.store).add("Ёлки", "**Élodie**")
        if not Search(campaign).find("ЕЛК elod"):
            raise CheckFailed(tr("journal.not_found"))
        _expect(b"/FontFile" in pdf_of(recap(campaign, id)), "no_text")


def _phones() -> None:
    from http.client import HTTPConnection

    from gm_assistant.services.session.session import Session
    from ui.web.addresses import LOOPBACK
    from ui.web.phones import Phones

    with create_demo("irn") as campaign, closing(Phones(Session(campaign))) as phones:
        phones.start(LOOPBACK, 0)
        for path, begins in (("", b"<!doctype"), ("page/main.js", b""), ("events", b"event: view")):
            with closing(HTTPConnection(LOOPBACK, phones.port, timeout=_PATIENCE_SECONDS)) as connection:
                connection.request("GET", f"/{phones.seating.key}/{path}")
                with connection.getresponse() as response:
                    served = response.status == 200 and response.readline().startswith(begins)
                _expect(served, "not_served", path=f"/{path}")


def _simulator(system: str) -> None:
    with create_demo(system) as campaign:
        play = campaign.current()
        assert play
        trial = forecasts.prepare(campaign.system, play.fight, seed=0).trial
    ready = 0

    class Counted(Trial):
        """A trial is pickled once for each worker that reports for work."""

        def __reduce__(self) -> tuple[Any, ...]:
            nonlocal ready
            ready += 1
            return Trial, tuple(self)

    # This process plays only until a worker is ready, so every later fight is a worker's.
    totals: set[int] = set()
    deadline = monotonic() + _PATIENCE_SECONDS
    with closing(simulate(Counted(*trial), MOST_FIGHTS, _WORKERS)) as tallies:
        for tally in tallies:
            if ready == _WORKERS:
                totals.add(tally.fights)
            if len(totals) > 2 * _WORKERS or monotonic() > deadline:
                break
    _expect(len(totals) > 2 * _WORKERS, "idle_workers")
