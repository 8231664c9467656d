"""Runs the tests on a Windows Python under Wine, offscreen. For developers, on x86-64 Linux.

The set-up lives in the user's cache folder, and every checkout shares it.
"""

import json
import os
import re
import select
import shutil
import subprocess
import sys
import tomllib
import zlib
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from launcher.environment import Environment, SetupError
from launcher.phrases import tr

_PYTHON = "3.11"
_LINKER, _ASSEMBLER, _OBJDUMP = (f"x86_64-w64-mingw32-{tool}" for tool in ("ld", "as", "objdump"))
_FONTS = Path("/usr/share/fonts/truetype/dejavu")
_DEBIAN = ("wine", "wine64", "fonts-dejavu-core", "binutils-mingw-w64-x86-64")
# pip reads a requirement's markers for the system that it runs on, and so would leave these out.
_ONLY_ON_WINDOWS = ("colorama", "tzdata", "cffi")


def run_tests(root: Path, options: list[str]) -> int:
    _get_tools()
    wine = Wine(root)
    wine.prepare()
    return wine.python("-m", "pytest", *(options or ["-n", "auto", "--maxprocesses", "4"]))


class Wine:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gm-assistant", "wine")
        self._python = self._cache / "python"
        self._packages = self._python / "Lib" / "site-packages"
        self._prefix = self._cache / "prefix"

    def prepare(self) -> None:
        self._cache.mkdir(parents=True, exist_ok=True)
        project = tomllib.loads((self._root / "pyproject.toml").read_text("utf-8"))["project"]
        wanted = [*project["dependencies"], *project["optional-dependencies"]["dev"], *_ONLY_ON_WINDOWS]
        pins = zlib.crc32((self._root / "constraints.txt").read_bytes())
        self._once("python", _PYTHON, self._get_python)
        self._once("prefix", "win10", self._make_prefix)
        self._once("packages", f"{_PYTHON} {pins} {wanted}", lambda: self._get_packages(wanted))

    def python(self, *words: str) -> int:
        # Through a pipe: Python under Wine cannot start on a terminal or a file that is not Wine's own.
        with subprocess.Popen(
            ["nice", "wine", str(self._python / "python.exe"), "-u", *words],
            cwd=self._root,
            env=self._variables(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as child:
            _pass_on(child)
        return child.returncode

    def _once(self, part: str, wanted: str, make: Callable[[], None]) -> None:
        stamp = self._cache / f"{part}.stamp"
        if stamp.exists() and stamp.read_text() == wanted:
            return
        print(tr("wine.setting_up", part=part, folder=self._cache), file=sys.stderr)
        stamp.unlink(missing_ok=True)
        make()
        stamp.write_text(wanted)

    def _get_python(self) -> None:
        if not shutil.which("micromamba"):
            raise SetupError(tr("wine.no_micromamba"))
        shutil.rmtree(self._python, ignore_errors=True)
        place = ("--prefix", self._python, "--platform", "win-64", "--channel", "conda-forge")
        _run("micromamba", "create", "--yes", "--quiet", *place, f"python={_PYTHON}", "icu")

    def _make_prefix(self) -> None:
        _run("wine", "wineboot", "--init", variables=self._variables())
        _run("wine", "winecfg", "-v", "win10", variables=self._variables())
        _run("wineserver", "--wait", variables=self._variables())

    def _get_packages(self, wanted: list[str]) -> None:
        python = Path(sys.executable)
        if not find_spec("pip"):
            environment = Environment(self._root)
            environment.prepare("app")
            python = environment.python
        install = (python, "-m", "pip", "install", "-qq", "--disable-pip-version-check")
        # In two steps: pip resolves for another system only among wheels, and one package has none.
        pins = ("--constraint", self._root / "constraints.txt")
        plan = json.loads(_run(*install, "--dry-run", "--ignore-installed", "--report", "-", *pins, *wanted))
        exact = ["{name}=={version}".format_map(package["metadata"]) for package in plan["install"]]
        shutil.rmtree(self._packages, ignore_errors=True)
        windows = ("--platform", "win_amd64", "--python-version", _PYTHON, "--target", self._packages)
        _run(*install, "--no-deps", "--no-compile", *windows, *exact)
        self._add_missing_libraries()

    def _add_missing_libraries(self) -> None:
        """Windows has two libraries that Wine 8 lacks. Each stand-in passes its calls on to another."""
        system = self._prefix / "drive_c" / "windows" / "system32"
        _forward(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
        icu = next((self._python / "Library" / "bin").glob("icuuc[0-9]*.dll"))
        version = icu.stem.removeprefix("icuuc")
        for name in (icu.name, f"icudt{version}.dll"):
            shutil.copyfile(icu.with_name(name), system / name)
        imports = _run(_OBJDUMP, "-p", self._packages / "PySide6" / "Qt6Core.dll")
        names = re.findall(r"\b(?:ucnv|UCNV)_\w+", imports)
        _forward(system / "icuuc.dll", {name: f"{icu.stem}.{name}_{version}" for name in names})

    def _variables(self) -> dict[str, str]:
        dropped = ("PYTHON", "QT_", "DISPLAY", "WAYLAND_DISPLAY")
        return {name: value for name, value in os.environ.items() if not name.startswith(dropped)} | {
            "WINEPREFIX": str(self._prefix),
            "WINEDEBUG": "-all",
            # No .NET, browser or menu entries. Microsoft's C library, as Wine's own locks files wrongly.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
            "WINEPATH": f"{_on_windows(self._python)};{_on_windows(self._python / 'Library' / 'bin')}",
            # Wine drops QT_*, and takes WINE off these names.
            "WINEQT_QPA_PLATFORM": "offscreen",
            "WINEQT_QPA_FONTDIR": _on_windows(_FONTS),
            "PYTHONPATH": _on_windows(self._root),
            # Compiled files hold their source's path, which differs between the two systems.
            "PYTHONPYCACHEPREFIX": _on_windows(self._cache / "compiled"),
            "LC_ALL": "C.UTF-8",  # or Wine cannot make a file with a Russian name
        }


def _pass_on(child: subprocess.Popen[bytes]) -> None:
    """Until the child ends. The pipe may stay open longer, as Wine's own services inherit it."""
    assert child.stdout
    while True:
        ended = child.poll() is not None
        if select.select([child.stdout], [], [], 0.5)[0]:
            if not (chunk := os.read(child.stdout.fileno(), 4096)):
                return
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
        elif ended:
            return


def _get_tools() -> None:
    if shutil.which("wine") and shutil.which(_LINKER) and _FONTS.exists():
        return
    install = ("apt-get", "install", "--yes", "--no-install-recommends", *_DEBIAN)
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        raise SetupError(tr("wine.no_tools", command=f"sudo {' '.join(install)}"))
    _run("apt-get", "update")
    _run(*install, variables={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})


def _forward(library: Path, targets: dict[str, str]) -> None:
    with TemporaryDirectory() as folder:
        exports, empty = Path(folder, "exports.def"), Path(folder, "empty.o")
        lines = [f"LIBRARY {library.name}", "EXPORTS", *(f"{name}={to}" for name, to in targets.items())]
        exports.write_text("\n".join(lines) + "\n")
        _run(_ASSEMBLER, "-o", empty, os.devnull)
        _run(_LINKER, "--shared", "-e", "0", "-o", library, empty, exports)


def _on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _run(*command: str | Path, variables: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        ["nice", *command], env=variables, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, errors="replace"
    )
    if done.returncode:
        raise SetupError(done.stdout + tr("wine.failed", command=" ".join(map(str, command))))
    return done.stdout
