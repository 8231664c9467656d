"""Builds the standalone desktop app for this system, and tests it before it reaches dist/."""

import argparse
import platform
import shutil
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import smoke
from contents import DIST, WORK
from gm_assistant import __version__
from icons import SVG

_HERE = Path(__file__).parent


def main() -> None:
    argparse.ArgumentParser("run.py build", description=__doc__).parse_args()
    if sys.platform == "linux" and not shutil.which("objdump"):
        raise SystemExit("PyInstaller needs binutils. On Debian or Ubuntu, run: sudo apt install binutils")
    smoke.say("Building. This takes a few minutes.")
    archive = _pack(_freeze())
    # The test is of what users get: the archive, unpacked somewhere else.
    with TemporaryDirectory(prefix="Игра ", ignore_cleanup_errors=True) as folder:
        _try_out(archive, Path(folder))
    DIST.mkdir(exist_ok=True)
    archive = archive.replace(DIST / archive.name)
    smoke.say(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")


def _freeze() -> Path:
    shutil.rmtree(WORK, ignore_errors=True)
    places = ["--workpath", str(WORK / "work"), "--distpath", str(WORK)]
    smoke.run(
        sys.executable, "-m", "PyInstaller", "--log-level", "WARN", *places, _HERE / "gm-assistant.spec"
    )
    if sys.platform == "darwin":
        return WORK / "GM Assistant.app"
    app = WORK / "gm-assistant"
    shutil.copytree(WORK / "licences", app / "licences")
    if sys.platform == "linux":
        shutil.copytree(_HERE / "linux", app, dirs_exist_ok=True)
        shutil.copy(SVG, app / "gm-assistant.svg")
    return app


def _pack(app: Path) -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    stem = WORK / f"gm-assistant-{__version__}-{system}-{platform.machine().lower()}"
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(stem), "zip", app.parent, app.name))
    # Tar keeps the links and the permissions that the program needs.
    with tarfile.open(f"{stem}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(app, app.name, filter=_ownerless)
    return Path(f"{stem}.tar.gz")


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def _try_out(archive: Path, folder: Path) -> None:
    if sys.platform == "win32":
        shutil.unpack_archive(archive, folder)
        smoke.try_out(folder / "gm-assistant" / "gm-assistant.exe")
        smoke.expect(folder / "gm-assistant" / "GM Assistant.exe", ["check"], 0, "")
    else:
        smoke.run("tar", "-xzf", archive, "-C", folder)
        inside = "GM Assistant.app/Contents/MacOS" if sys.platform == "darwin" else "gm-assistant"
        smoke.try_out(folder / inside / "gm-assistant")


if __name__ == "__main__":
    main()
