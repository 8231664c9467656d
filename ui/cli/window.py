"""`open`, which is also what the command does with no arguments."""

import builtins
import gc
import os
import signal
import sys
from argparse import Namespace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from gm_assistant.services.storage.preferences import Preferences
from gm_assistant.text.catalog import set_language, tr
from ui.cli.qt_check import has_display, missing_packages

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def _why_no_window() -> str:
    if not has_display():
        program = sys.argv[0] if getattr(sys, "frozen", False) else "gm-assistant"
        from_checkout = Path(sys.argv[0]).name == "__main__.py"
        return tr("cli.no_display", command=f"{'python3 run.py' if from_checkout else program} demo")
    command = missing_packages()
    return tr("cli.missing_packages", command=command) if command else ""


def open_window(arguments: Namespace) -> int:
    if problem := _why_no_window():
        print(problem, file=sys.stderr)
        return 2
    app = started_app(arguments)
    if problem := _turn_phones_on(app, *arguments.phones) if getattr(arguments, "phones", None) else "":
        print(problem, file=sys.stderr)
        app.closeAllWindows()
        return 2
    return app.exec()


def _turn_phones_on(app: "QApplication", host: str, port: int) -> str:
    """Prints the link, or returns why there is none."""
    from ui.web.listening import CannotListen
    from ui.window.main import MainWindow

    (window,) = (it for it in app.topLevelWidgets() if isinstance(it, MainWindow))
    if not window.campaign:
        return tr("seat_door.no_campaign")
    try:
        print(window.turn_phones_on(host or None, port), flush=True)
    except CannotListen as error:
        return str(error)
    return ""


def started_app(arguments: Namespace) -> "QApplication":
    # What start-up makes lives to the end. Sweeping it would slow the start, and now and then a key press.
    gc.disable()
    # Pydantic would read every installed package's metadata to look for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Before Qt, because PySide inspects the source of every module that is imported after it.
    import_module("gm_assistant.services.campaign")
    import_module("PySide6.QtCore")
    # That inspection serves only `from __feature__ import`, which this app never uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

    from ui.screen_reader import answer_screen_readers
    from ui.window.application import Application
    from ui.window.faults import FaultCatcher
    from ui.window.main import MainWindow

    app = Application(sys.argv[:1])
    app.setApplicationName("GM Assistant")
    app.setDesktopFileName("gm-assistant")
    answer_screen_readers()
    # Every step is on disk already, so Ctrl+C in the terminal may end the process at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    preferences = Preferences()
    if sys.platform != "linux" and not hasattr(arguments, "language"):
        from PySide6.QtCore import QLocale

        # A program started from Finder or Explorer has no variable that names the language.
        set_language(preferences.language(otherwise=next(iter(QLocale.system().uiLanguages()), "")[:2]))
    window = MainWindow(preferences)
    catcher = FaultCatcher(window, window.recover)
    catcher.install()
    try:
        window.start(arguments.campaign)
    except Exception as error:
        # The app reopens the last campaign, so a fault in that must not keep the window shut.
        catcher.caught(type(error), error, error.__traceback__)
        window.show_welcome()
    window.present()
    # macOS also sends each word of the command line as a file to open.
    app.files.lead_to(window, ignored=[word for word in sys.orig_argv if Path(word) != arguments.campaign])
    gc.freeze()
    gc.enable()
    return app
