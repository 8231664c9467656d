"""From starting the process to a painted, playable fight."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.fights import demo_melee, record
from benchmarks.measure import Row, in_turns


def start(folder: Path) -> Iterator[Row]:
    path = folder / "start.gmcampaign"
    record(path, demo_melee(20, life=300), 100)
    peaks: dict[str, list[float]] = {"app": [], "empty": [], "sqlmodel_first": []}
    # Both sides run from bytecode, as after an install; the warm-up writes it.
    environment = os.environ | {
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }

    def launch(what: str) -> float:
        began = perf_counter()
        command = [sys.executable, "-m", "benchmarks.first_paint", what, str(path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
            assert process.stdout
            peaks[what].append(int(process.stdout.readline()) / 2**20)
            return (perf_counter() - began) * 1000

    ours, theirs, quicker = map(median, in_turns(31, *(partial(launch, what) for what in peaks)))
    against = "an empty window with SQLModel"
    yield Row("start to a playable fight, time", ours, against, theirs, 1.5)
    yield Row("the same", ours, "that window, with SQLModel imported before Qt", quicker, 1.3)
    yield Row("the same, peak memory", median(peaks["app"]), against, median(peaks["empty"]), 1.5, "MiB")
