"""`play --campaign` as a real process that is killed, runs out of room, or meets another writer."""

import json
import subprocess
import sys

import pytest

from gm_assistant.formats.scenario import read_scenario
from gm_assistant.services.campaign import Campaign
from tests.database.support import ROOT, posix_only
from tests.database.victims import CAN_FORK
from tests.ui.cli.kills import in_force, stored
from ui.cli.main import main


def python(*words, **options):
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600, **options)


def test_every_line_printed_before_a_kill_is_in_the_campaign():
    done = python("-m", "tests.ui.cli.kills", 12 if CAN_FORK else 5)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["lines checked"] > 0


@posix_only
def test_a_write_that_fails_is_named_and_nothing_unstored_is_printed(tmp_path, capsys):
    from resource import RLIMIT_FSIZE, setrlimit

    file, path = tmp_path / "long.toml", tmp_path / "game.db"
    steps = '{ do = "hurt", targets = "Ann", amount = "d6" },' * 400
    file.write_text(
        f'system = "irn"\ncharacters = [{{ name = "Ann", side = "a", life = 9000 }}]\nsteps = [{steps}]'
    )
    Campaign.create(path, "irn", "").close()
    room = path.stat().st_size + 8192

    words = ("-m", "ui.cli", "play", file, "--json", "--campaign", path)
    done = python("-B", *words, preexec_fn=lambda: setrlimit(RLIMIT_FSIZE, (room, room)))
    printed = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (2, f"The disk that holds {path} is full.\n")
    assert 0 < len(printed) < 400
    assert main(["show", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"steps": len(printed), "state": printed[-1]["state"]}
    with Campaign.open(path) as campaign:
        assert stored(campaign.current()) == in_force(read_scenario(file), printed)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_named():
    command = [sys.executable, "-m", "ui.cli", "demo"]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True, timeout=120)
    assert done.returncode == 2
    assert done.stderr.startswith("The system reported an error: ")
    assert "Traceback" not in done.stderr


def test_a_second_writer_is_told_and_a_reader_is_let_in(tmp_path, capsys):
    file, path = ROOT / "tests/scenarios/irn/irns.toml", tmp_path / "game.db"
    with Campaign.create(path, "irn", "") as first:
        before = path.read_bytes()
        second = python("-m", "ui.cli", "play", file, "--campaign", path)
        assert (second.returncode, second.stdout) == (2, "")
        assert "is open in another window or command" in second.stderr
        assert main(["show", str(path), "--json"]) == 0
        assert path.read_bytes() == before
        first.rename("Still mine")
    assert main(["play", str(file), "--campaign", str(path)]) == 0
