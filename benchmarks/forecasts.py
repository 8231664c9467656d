"""The odds against icepool, and the simulator against the d20 library and against itself."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import d20  # type: ignore[import-untyped]
import icepool  # type: ignore[import-untyped]

from benchmarks.fights import melee
from benchmarks.measure import Row, in_turns, timed
from gm_assistant import systems
from gm_assistant.rules.core import chances
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.sheet import IrnSheet, Skill
from gm_assistant.services.forecasting.playouts import Playouts, Trial
from gm_assistant.services.forecasting.simulation import simulate

_RANK, _DEXTERITY, _ARMOR, _LIFE = 4, 2, 2, 70
_FIGHTS_ON_CORES = 2000


def _ours(fight: Any) -> dict[int, Fraction]:
    ruleset = systems.get("irn").ruleset
    chances.ways.cache_clear()
    odds = ruleset.odds(fight, ruleset.command("attack", actor="A", target="B", defense="dodge"), {})
    assert odds and odds.life_lost
    return odds.life_lost


def _icepools(sides: int, dice: int) -> dict[int, Fraction]:
    hit = icepool.d(sides) + _RANK > icepool.d(sides) + _DEXTERITY
    lost: Any = hit.if_else((dice @ icepool.d(10) - _ARMOR).clip(0, _LIFE), 0)
    return dict(zip(lost.outcomes(), lost.probabilities(), strict=True))


def odds(folder: Path) -> Iterator[Row]:
    for sides, dice in ((10, 1), (20, 2), (100, 10)):
        striker = IrnSheet(name="A", life=1, skills=(Skill(name="Sword", rank=_RANK, damage=f"{dice}d10"),))
        target = IrnSheet(name="B", life=_LIFE, armor=_ARMOR, dexterity_primary=_DEXTERITY)
        rules = IrnRules(attack_check=f"d{sides} + rank", dodge_check=f"d{sides} + dexterity_primary")
        entrants = [Entrant(sheet.name, sheet, sheet.name) for sheet in (striker, target)]
        ours = partial(_ours, systems.get("irn").ruleset.new_fight(rules, entrants))
        theirs = partial(_icepools, sides, dice)
        assert ours() == theirs(), "the two sides must answer the same question"
        mine, other = map(median, in_turns(100, partial(timed, ours), partial(timed, theirs)))
        yield Row(f"odds, d{sides} against d{sides}, {dice}d10 damage", mine, "icepool", other, 0.2)


def simulator(folder: Path) -> Iterator[Row]:
    playouts, numbers = Playouts(Trial("irn", melee(8))), range(20)
    formulas = [
        f"{roll.dice} + {roll.bonus}" if roll.bonus else str(roll.dice)
        for number in numbers
        for _, step in playouts.steps(number)
        for roll, _ in step.thrown
    ]
    ours, theirs = in_turns(
        30,
        partial(timed, partial(playouts.tally, numbers)),
        partial(timed, lambda: [d20.roll(formula).total for formula in formulas]),
    )
    against = f"`d20` rolling its {len(formulas) / len(numbers):.0f} formulas"
    fights = len(numbers)
    yield Row("a simulated fight, four a side", median(ours) / fights, against, median(theirs) / fights, 2)


def cores(folder: Path) -> Iterator[Row]:
    def seconds(workers: int) -> float:
        return timed(lambda: deque(simulate(trial, _FIGHTS_ON_CORES, workers), maxlen=0)) / 1000

    trial = Trial("irn", melee(8))
    # The best of each: anything else that runs takes its time from the second core alone.
    two, one = map(min, in_turns(3, partial(seconds, 2), partial(seconds, 0), warm_up=0))
    yield Row(
        f"{_FIGHTS_ON_CORES:,} fights on two cores, with their start", two, "ours on one", one, 0.6, "s"
    )
