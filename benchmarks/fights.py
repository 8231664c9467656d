"""The fights that the benchmarks play: the Irn demo's, and a plain band against itself."""

from pathlib import Path
from random import Random
from typing import Any

from gm_assistant import systems
from gm_assistant.formats.scenario import read_scenario
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.forecasting.playouts import Playouts, Trial
from gm_assistant.services.transfer.demos import demo_scenario

_SUPPLIES = 20


def melee(combatants: int, life: int | None = None) -> Any:
    """The band against itself, repeated up to this size. `life` makes the fight last."""
    band = read_scenario(Path(__file__).with_name("band.toml"))
    sheets = [it.sheet.but(life=life or it.sheet.life) for it in band.characters]
    entrants = []
    for number in range(combatants):
        sheet = sheets[number // 2 % len(sheets)]
        entrants.append(Entrant(f"{sheet.name} {number + 1}", sheet, "East" if number % 2 else "West"))
    return systems.get("irn").ruleset.new_fight(band.rules, entrants)


def demo_melee(combatants: int, life: int) -> Any:
    """The demo's heroes and foes, repeated up to this size, with arrows and mana enough for a long fight."""
    demo = demo_scenario("irn")
    sides: dict[str, list[Any]] = {}
    for character in demo.characters:
        sheet: Any = character.sheet
        mana = {name: amount * _SUPPLIES for name, amount in sheet.counters.items()}
        items = tuple(it.but(count=it.count * _SUPPLIES) for it in sheet.items)
        sides.setdefault(character.side, []).append(
            sheet.but(life=life, counters=mana, maxima=mana, items=items)
        )
    entrants = []
    for number in range(combatants):
        side, sheets = list(sides.items())[number % 2]
        sheet = sheets[number // 2 % len(sheets)]
        entrants.append(Entrant(f"{sheet.name} {number + 1}", sheet, side))
    return systems.get("irn").ruleset.new_fight(demo.rules, entrants)


def record(path: Path, fight: Any, steps: int) -> None:
    """Make a campaign that holds this many simulated steps: the fight, again and again if it ends."""
    playouts, number = Playouts(Trial("irn", fight)), 0
    # One transaction, for the benchmark's own sake: the same rows are written as step by step.
    with Campaign.create(path, "irn", "Benchmark", rules=fight.rules) as campaign, campaign.store.writing():
        while steps:
            number += 1
            play = None
            for command, step in playouts.steps(number):
                if play is None:
                    # Each playout draws the order of joining anew.
                    who = {id: one.but(number=step.fight.who[id].number) for id, one in fight.who.items()}
                    play = campaign.start(campaign.encounters.add(f"Fight {number}"), fight.but(who=who))
                dice: dict[str, list[Any]] = {}
                choices: dict[str, list[Any]] = {}
                for roll, thrown in step.thrown:
                    dice.setdefault(roll.roller, []).append(thrown)
                for choice, answer in step.chosen:
                    choices.setdefault(choice.chooser, []).append(answer)
                play.do(command, ScriptedAnswers(Random(), dice, choices))
                steps -= 1
                if not steps:
                    break
