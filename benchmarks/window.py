"""Real key presses in the real window, each timed until its result is stored and painted."""

import gc
from collections.abc import Iterator
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.fights import demo_melee, melee, record
from benchmarks.measure import Row, percentile, timed
from benchmarks.plain import PlainSearch, PlainTable
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.play import Play
from gm_assistant.services.storage.preferences import Preferences
from ui.roster.screen import RosterScreen
from ui.window.main import MainWindow

_ENDLESS_LIFE = 1_000_000
_NO_KEY_HELD = Qt.KeyboardModifier.NoModifier
_SYLLABLES = ["ra", "ti", "bor", "ve", "da", "na", "or", "mi", "gor", "ya", "ро", "сла", "мир", "ко"]


@cache
def _application() -> QApplication:
    return QApplication([])


def settle() -> None:
    # A change posts a new layout, which in turn posts the repaint.
    for _ in range(3):
        _application().processEvents()


def _bring_up(window: QWidget) -> None:
    window.resize(1366, 768)
    window.show()
    if QApplication.platformName() != "offscreen":
        window.raise_()
    window.activateWindow()
    if not QTest.qWaitForWindowActive(window):
        raise SystemExit("The benchmark's window did not get the keyboard.")
    QTest.qWait(30)


def open_window(path: Path) -> MainWindow:
    _application()
    window = MainWindow(Preferences())
    window.start(path)
    gc.freeze()  # as the app does once it has started
    _bring_up(window)
    return window


def _press(key: Qt.Key, held: Qt.KeyboardModifier = _NO_KEY_HELD) -> float:
    def press() -> None:
        focus = QApplication.focusWidget()
        assert focus
        QTest.keyClick(focus, key, held)
        settle()

    return timed(press)


def _play(window: MainWindow) -> Play:
    assert window.workspace and window.workspace.play
    return window.workspace.play


def _steps(window: MainWindow, count: int) -> list[float]:
    """Enter plays on through strikes, spells and rounds. A press that only asks a question is left out."""
    history, samples = _play(window).history, list[float]()
    for _ in range(20 * count):
        before, spent = history.cursor, _press(Qt.Key.Key_Return)
        if history.cursor > before:
            samples.append(spent)
        if len(samples) == count:
            return samples
    raise SystemExit("Enter does not play the fight on.")


def keys(folder: Path) -> Iterator[Row]:
    for size in (20, 200):
        record(folder / f"keys{size}.gmcampaign", demo_melee(size, life=300), 30)
    few, many, plain = list[float](), list[float](), list[float]()
    with (
        closing(open_window(folder / "keys20.gmcampaign")) as small,
        closing(open_window(folder / "keys200.gmcampaign")) as large,
        closing(PlainTable(folder / "plain.sqlite")) as table,
    ):
        for _ in range(20):
            for window, samples in ((small, few), (large, many)):
                _bring_up(window)
                samples += _steps(window, 25)
            _bring_up(table)
            plain += [timed(table.commit_and_repaint) for _ in range(25)]
    figures = (("median", 0.5), ("95th percentile", 0.95))
    for name, share in figures:
        against = "a commit and a plain table's repaint"
        ours, theirs = percentile(few, share), percentile(plain, share)
        yield Row(f"key press, 20 combatants, {name}", ours, against, theirs, 1.5)
    for name, share in figures:
        ours, theirs = percentile(many, share), percentile(few, share)
        yield Row(f"key press, 200 combatants, {name}", ours, "ours with 20", theirs, 2)


def history(folder: Path) -> Iterator[Row]:
    paths = {steps: folder / f"history{steps}.gmcampaign" for steps in (20_000, 100)}
    for steps, path in paths.items():
        record(path, melee(20, _ENDLESS_LIFE), steps)
    samples = {(what, steps): list[float]() for what in ("a step", "an undo", "opening") for steps in paths}

    def open_fight(path: Path) -> None:
        window.open_campaign(path)
        settle()

    with closing(open_window(paths[100])) as window:
        for _ in range(9):
            for steps, path in paths.items():
                window.show_welcome()
                _bring_up(window)
                samples["opening", steps].append(timed(partial(open_fight, path)))
                samples["a step", steps] += _steps(window, 30)
                undo = partial(_press, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
                samples["an undo", steps] += [undo() for _ in range(30)]
                assert _play(window).history.cursor == steps
    for what in ("a step", "an undo", "opening"):
        late, early = (median(samples[what, steps]) for steps in paths)
        yield Row(f"{what} after 20,000 steps", late, "ours after 100", early, 1.5)


def search(folder: Path) -> Iterator[Row]:
    random, path = Random(0), folder / "search.gmcampaign"
    names = [f"{''.join(random.choices(_SYLLABLES, k=3)).title()} {number}" for number in range(10_000)]
    with Campaign.create(path, "irn", "Benchmark") as campaign:
        campaign.roster.add_many([campaign.system.presenter.quick_sheet(name, 10) for name in names])
    ours, theirs = list[float](), list[float]()
    with closing(open_window(path)) as window, closing(PlainSearch(names)) as plain:
        assert window.workspace and isinstance(roster := window.workspace.shown, RosterScreen)
        for word in ("ratibor", "vedana", "gormi", "orda", "yati") * 2:
            for shown, samples in ((window, ours), (plain, theirs)):
                _bring_up(shown)
                samples += [_press(Qt.Key(ord(letter.upper()))) for letter in word]
            assert len(roster.found) == plain.found.rowCount() < len(names)
            for shown, samples in ((window, ours), (plain, theirs)):
                _bring_up(shown)
                samples += [_press(Qt.Key.Key_Backspace) for _ in word]
    for name, share in (("median", 0.5), ("95th percentile", 0.95)):
        mine, other = percentile(ours, share), percentile(theirs, share)
        yield Row(f"key press searching 10,000 sheets, {name}", mine, "QSortFilterProxyModel", other, 3)
