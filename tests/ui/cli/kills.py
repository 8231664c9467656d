"""Kills `play --campaign` at random moments, and checks all that it had printed against the campaign.

python -m tests.ui.cli.kills 1000
"""

import json
import os
import shutil
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from gm_assistant.formats.scenario import read_scenario
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.transfer.scenarios import play_steps, set_up
from gm_assistant.text.sentences import line_of
from tests.database.victims import run_and_kill
from ui.cli.main import main

SCENARIOS = sorted((Path(__file__).parents[2] / "scenarios").glob("*/*.toml"))

# An ending writes to the party too, and must reach both or neither.
ENDINGS = """
system = "irn"
characters = [{ name = "Hero", side = "party", kind = "pc", life = 20 }]
steps = [
  { do = "hurt", targets = "Hero", amount = "d6" },
  { do = "end_fight" }, { do = "undo" }, { do = "redo" }, { do = "undo" },
  { do = "hurt", targets = "Hero", amount = "d6" },
  { do = "end_fight" },
]
"""


def play_file(file, path):
    return main(["play", file, "--json", "--campaign", path, "--language", "en"])


def play_and_kill(file, path, lines, delay):
    """The whole lines that it printed, and whether it was still running."""
    printed, killed = run_and_kill("tests.ui.cli.kills", "play_file", [file, path], lines, delay)
    return list(map(json.loads, printed)), killed


def in_force(scenario, lines):
    """The log and the state of each printed step that has not been refused or undone."""
    done, undone = [], []
    for step, line in zip(scenario.steps, lines, strict=False):
        if line["refused"]:
            continue
        if step.do == "undo":
            undone.append(done.pop())
        elif step.do == "redo":
            done.append(undone.pop())
        else:
            done.append((line["log"], line["state"]))
    return done


def stored(play):
    """The same, read from the campaign by undoing every step."""
    steps = []
    with play.campaign.store.write():
        while entry := play.history.last:
            steps.insert(0, ([str(line_of(record)) for record in entry.events], play.snapshot()))
            if play.system.party:
                last = play.campaign.party().history.last
                assert bool(last and last.link and last.link["encounter"] == play.id) == play.fight.over
            play.undo()
    return steps


def check(path, scenario, printed, whole, fights_before):
    """Where the kill left the campaign. Raises AssertionError if that is anywhere that it may not be."""
    assert printed == whole[: len(printed)]
    if not path.exists():
        assert not printed and not fights_before
        return "no file yet"
    with Campaign.open(path) as campaign:
        fights = [campaign.play(it.id) for it in campaign.encounters.of("running", "finished")]
        found = [stored(play) for play in reversed(fights)][::-1]
    assert found[:fights_before] == [in_force(scenario, whole)] * fights_before
    if len(found) == fights_before:
        assert not printed
        return "no fight yet"
    if found[-1] == in_force(scenario, printed):
        return "at the last line printed"
    assert found[-1] == in_force(scenario, whole[: len(printed) + 1])
    return "one step further"


def run(kills, folder):
    random, outcomes, cases = Random(1), Counter(), {}
    (folder / "endings.toml").write_text(ENDINGS)
    files = [*SCENARIOS, *[folder / "endings.toml"] * 2]
    lines_checked = 0
    import_module("ui.cli.fights")  # once, and not in each victim
    while outcomes.total() < kills:
        file = random.choice(files)
        if file not in cases:
            scenario, used = read_scenario(file), folder / f"{len(cases)}.db"
            with Campaign.create(used, scenario.system.name, "") as campaign:
                played = list(play_steps(set_up(campaign, scenario, "Earlier"), scenario))
            whole = [
                {"step": it.number, "refused": it.refused, "state": it.state, "log": it.log} for it in played
            ]
            cases[file] = scenario, used, whole
        scenario, used, whole = cases[file]
        with TemporaryDirectory(dir=folder) as own:
            path, fights_before = Path(own, "game.db"), random.randint(0, 1)
            os.environ["GM_ASSISTANT_HOME"] = own
            if fights_before:
                shutil.copyfile(used, path)
            lines = 0 if random.random() < 0.25 else random.randint(1, len(whole))
            printed, killed = play_and_kill(file, path, lines, random.uniform(0, 0.01 if lines else 0.1))
            outcome = check(path, scenario, printed, whole, fights_before)
        if killed:
            outcomes[outcome] += 1
            lines_checked += len(printed)
    return {"kills": kills, "lines checked": lines_checked, **outcomes}


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(json.dumps(run(int(sys.argv[1]), Path(scratch))))
