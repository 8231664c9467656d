"""Prints a Markdown table of every pair, or of those named."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import HEADER

# Each is a function of that name in its module. Those without Qt come first, while the process is small.
_MODULES = {
    "odds": "forecasts",
    "simulator": "forecasts",
    "cores": "forecasts",
    "size": "storage",
    "start": "startup",
    "keys": "window",
    "history": "window",
    "search": "window",
    "maps": "maps",
    "phones": "phones",
    "sheets": "sheets",
    "year": "year",
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("pairs", nargs="*", metavar="PAIR", help=", ".join(_MODULES))
    names = list(dict.fromkeys(parser.parse_args().pairs or _MODULES))
    if unknown := [name for name in names if name not in _MODULES]:
        parser.error(f"no such pair: {', '.join(unknown)}")
    if platform.system() == "Linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    screen = os.environ.get("QT_QPA_PLATFORM", "on the display")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores, Qt {screen}\n")
    print(HEADER, flush=True)
    with TemporaryDirectory() as folder:
        os.environ["GM_ASSISTANT_HOME"] = folder
        for name in names:
            for row in getattr(import_module(f"benchmarks.{_MODULES[name]}"), name)(Path(folder)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
