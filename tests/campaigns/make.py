"""Writes a mid-fight campaign of each system in the present format, and a record of what it holds.

    python -m tests.campaigns.make

Run it for each new format version. Files of earlier versions stay as they are: they stand for a GM's own.
"""

import json
from dataclasses import replace
from pathlib import Path

from database.format import VERSION
from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.transfer.demos import demo_scenario
from gm_assistant.services.transfer.scenarios import play_steps, set_up

FOLDER = Path(__file__).parent

EARLIER = """
system = "{system}"
characters = [{{ name = "Ёж <b>", side = "a", life = 9, {stats} }}]
steps = [{{ do = "set_life", target = "Ёж <b>", life = 4 }}, {{ do = "end_fight" }}]
"""
STATS = {"irn": "armor = 1", "anima": "attack = 4, damage = 3, defense = 8"}


def play(campaign, scenario):
    fight = set_up(campaign, scenario, "Earlier")
    states = [fight.snapshot()]
    for played in play_steps(fight, scenario):
        assert not played.failures
        states.append(played.state)
    return fight, states


def make(system):
    path = FOLDER / f"{system}-v{VERSION}{SUFFIX}"
    path.unlink(missing_ok=True)
    demo = demo_scenario(system)
    with Campaign.create(path, system, "Kept") as campaign:
        play(campaign, parse_scenario(EARLIER.format(system=system, stats=STATS[system])))
        fight, states = play(campaign, replace(demo, steps=demo.steps[:12]))
        fight.undo()
        record = {
            "sheets": [entry.name for entry in campaign.roster.entries()],
            "events": [it["key"] for entry in fight.history.entries() for it in entry.events],
            "states": {"opening": states[0], "undone": states[-3], "now": states[-2], "redone": states[-1]},
        }
    path.with_suffix(".json").write_text(json.dumps(record, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    for name in STATS:
        make(name)
