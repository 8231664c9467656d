"""Six phones on loopback, in another process, and what they cost the GM."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from PySide6.QtCore import QEventLoop, QProcess, Qt, QTimer

from benchmarks.fights import demo_melee, record
from benchmarks.measure import Row, percentile
from benchmarks.window import _bring_up, _play, _press, open_window, settle
from ui.window.main import MainWindow

_TURNS, _SAMPLES = 8, 12
_PAUSE_MS = 60  # before each key and tap, on both sides


def _run_until(holds: Callable[[], object], every_ms: int = 1) -> None:
    """In Qt's own loop, as the app waits."""
    loop, timer = QEventLoop(), QTimer(interval=every_ms, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: loop.quit() if holds() else None)
    timer.start()
    loop.exec()
    timer.stop()


def _pause() -> None:
    _run_until(lambda: True, _PAUSE_MS)


class _Handsets:
    """Orders for `handsets.py`."""

    def __init__(self, window: MainWindow, places: range) -> None:
        phones = window.phones.phones
        assert phones
        self._process = QProcess()
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._process.start(sys.executable, ["-m", "benchmarks.handsets", phones.link])
        self("join", list(places))
        for device in phones.seating.devices():
            if not device.admitted:
                phones.seating.admit(device.id)
        self("seated")

    def __call__(self, *order: object) -> Any:
        loop, process = QEventLoop(), self._process
        process.readyRead.connect(loop.quit)
        process.finished.connect(loop.quit)
        process.write(json.dumps(order).encode() + b"\n")
        while not process.canReadLine():
            if process.state() == QProcess.ProcessState.NotRunning:
                raise SystemExit("The phones' process has ended.")
            loop.exec()
        return json.loads(bytes(process.readLine().data()))

    def close(self) -> None:
        self._process.kill()
        self._process.waitForFinished()


def _is_idle(window: MainWindow) -> bool:
    phones = window.phones.phones
    assert window.workspace
    return window.workspace.players.is_drawn and (phones is None or phones.published)


def _keys(window: MainWindow) -> Iterator[tuple[float, float]]:
    """Each Enter that stores a step: until it is painted, and until all that was put off is done too."""
    history = _play(window).history
    for _ in range(20 * _SAMPLES):
        _pause()
        before, began = history.cursor, perf_counter()
        painted = _press(Qt.Key.Key_Return)
        _run_until(lambda: _is_idle(window))
        settle()
        if history.cursor > before:
            yield painted, (perf_counter() - began) * 1000
    raise SystemExit("Enter does not play the fight on.")


def _taps(window: MainWindow, handsets: _Handsets) -> Iterator[float]:
    """Each tap that stores a step. Enter plays those who have no phone."""
    history = _play(window).history
    for _ in range(40 * _SAMPLES):
        before = history.cursor
        if not handsets("tap"):
            _press(Qt.Key.Key_Return)
        elif history.cursor > before:
            yield handsets("shown")
        _pause()
    raise SystemExit("Taps do not play the fight on.")


def phones(folder: Path) -> Iterator[Row]:
    paths = [folder / f"{name}.gmcampaign" for name in ("alone", "phones")]
    for path in paths:
        record(path, demo_melee(16, life=3_000), 30)
    samples: dict[str, list[float]] = defaultdict(list)

    def measure(name: str, window: MainWindow, handsets: _Handsets | None = None) -> None:
        _bring_up(window)
        for painted, idle in islice(_keys(window), _SAMPLES):
            samples[f"key {name}"].append(painted)
            samples[f"idle {name}"].append(idle)
        if handsets:
            samples[f"tap {name}"] += islice(_taps(window, handsets), _SAMPLES // 2)

    with closing(open_window(paths[0])) as alone, closing(open_window(paths[1])) as full:
        assert full.workspace
        full.turn_phones_on("127.0.0.1", 0)
        full.workspace.players.toggle()
        with closing(_Handsets(full, range(6))) as six, closing(_Handsets(full, range(6, 8))) as pests:
            for _ in range(_TURNS):
                measure("alone", alone)
                measure("calm", full, six)
                pests("misbehave")
                measure("pestered", full, six)
                pests("behave")
    key, middle = "a key press with no phones", {name: median(values) for name, values in samples.items()}
    yield Row("a tap, until five other phones have it", middle["tap calm"], key, middle["key alone"], 3)
    what = "key press with six phones and the players' window"
    yield Row(f"{what}, median", middle["key calm"], key, middle["key alone"], 1.3)
    slow, usual = (percentile(samples[name], 0.95) for name in ("key calm", "key alone"))
    yield Row(f"{what}, 95th percentile", slow, key, usual, 1.3)
    yield Row("the same, until the app is idle again", middle["idle calm"], "a wait that is not felt", 100, 1)
    for name, what in (("key", "key press"), ("tap", "tap")):
        pestered, calm = middle[f"{name} pestered"], middle[f"{name} calm"]
        yield Row(
            f"that {what} beside a stalled and a flooding phone", pestered, "ours without them", calm, 1.2
        )
