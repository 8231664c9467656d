"""Unpacks Debian or Ubuntu packages into a folder: no root, and no change to the system."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

# Lists of its own, since a bare system has none; no hooks, since they act on the system.
_APT_CONFIG = """
Dir::State::Lists "{folder}/lists";
Dir::Cache "{folder}/cache";
Debug::NoLocking "true";
Acquire::Languages "none";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"""


def unpack(target: Path, alone: Sequence[str], with_dependencies: Sequence[str] = ()) -> bool:
    """Returns whether it worked. Of `with_dependencies`, takes only what the system lacks."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        return False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("lists/partial", "cache/archives/partial"):
            (folder / part).mkdir(parents=True)
        (folder / "apt.conf").write_text(_APT_CONFIG.format(folder=folder))
        apt = ("apt-get", "-c", str(folder / "apt.conf"))
        try:
            # One dead source fails the update, though the others may have all that is needed.
            _run(folder, *apt, "update", check=False)
            plan = _run(folder, *apt, "install", "--simulate", "--no-install-recommends", *with_dependencies)
            # An upgrade's line has the old version in square brackets, and is left out.
            _run(folder, *apt, "download", *alone, *re.findall(r"^Inst (\S+) \(", plan, re.MULTILINE))
            for package in folder.glob("*.deb"):
                _run(folder, "dpkg-deb", "--extract", str(package), str(target))
        except subprocess.CalledProcessError as error:
            print(error.stderr, end="", file=sys.stderr)
            return False
    return True


def _run(folder: Path, *command: str, check: bool = True) -> str:
    variables = {**os.environ, "LC_ALL": "C"}
    return subprocess.run(
        command, cwd=folder, env=variables, check=check, capture_output=True, text=True, errors="replace"
    ).stdout
