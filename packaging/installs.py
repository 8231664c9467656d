"""Builds the wheel into dist/. Tests it, and an install from git, each in a fresh environment."""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import smoke
from contents import DIST, ROOT, own_files

# There is no older campaign to open while the format is at its first version, so this starts from nothing.
_MIGRATE = """
from database.format import VERSION, version_of
from database.link import Link
from database.migrations.runner import migrate
link = Link.scratch()
migrate(link)
assert version_of(link) == VERSION
"""


def main() -> None:
    parser = argparse.ArgumentParser("run.py wheel", description=__doc__)
    parser.add_argument("pythons", metavar="PYTHON", nargs="*", help="test with these instead of this one")
    pythons = parser.parse_args().pythons or [sys.executable]
    with TemporaryDirectory() as folder:
        wheel = _build(Path(folder))
        sources = [str(wheel)]
        if (ROOT / ".git").exists():
            sources.append(f"git+{ROOT.as_uri()}")
        else:
            smoke.say("This is no git checkout, so only the wheel is tested.")
        for python in pythons:
            for source in sources:
                smoke.say(f"Installing {source} with {python}")
                _try_out(python, source)
        DIST.mkdir(exist_ok=True)
        smoke.say(str(shutil.copy(wheel, DIST)))


def _build(folder: Path) -> Path:
    # By way of a source archive, so that nothing stale in build/ gets in.
    smoke.run(sys.executable, "-m", "build", "--quiet", "--outdir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        if lacking := {path.as_posix() for path in own_files()} - set(archive.namelist()):
            raise SystemExit(f"The wheel lacks {', '.join(sorted(lacking))}. See pyproject.toml.")
    return wheel


def _try_out(python: str, source: str) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        scripts, suffix = (
            (Path(home, "Scripts"), ".exe") if sys.platform == "win32" else (Path(home, "bin"), "")
        )
        fresh = scripts / f"python{suffix}"
        smoke.run(python, "-m", "venv", "--without-pip", home)
        # With no constraints file, as a user's pip has none.
        pip = (sys.executable, "-m", "pip", "--python", fresh, "--disable-pip-version-check")
        smoke.run(*pip, "install", "--quiet", source)
        smoke.try_out(scripts / f"gm-assistant{suffix}")
        smoke.expect(fresh, ["-c", _MIGRATE], 0, "")
        smoke.say("ok      The migrations run")


if __name__ == "__main__":
    main()
