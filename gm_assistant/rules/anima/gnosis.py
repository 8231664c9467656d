"""Gnosis: a side's extra dice of each turn (ANI-34)."""

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.state import AnimaFight, AnimaStep
from gm_assistant.rules.anima.stats import D10
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Word

COUNTER = "Gnosis"  # a side's counter, so that the GM can correct it as any other


def points_for(rules: AnimaRules, levels: int) -> int:
    return levels // rules.levels_per_gnosis


def left(fight: AnimaFight, side: str) -> int:
    return fight.side_counters.get(side, {}).get(COUNTER, 0)


def of_a_turn(fight: AnimaFight, side: str) -> int:
    return points_for(fight.rules, _levels(fight).get(side, 0))


def _levels(fight: AnimaFight) -> dict[str, int]:
    levels = dict.fromkeys(fight.sides(), 0)
    for one in fight.who.values():
        levels[one.side] += one.sheet.level
    return levels | fight.began_with


def payer(fight: AnimaFight, roll: Roll) -> str:
    """The side whose Gnosis an extra die on this roll costs; "" if it costs none."""
    in_a_turn = fight.round or roll.purpose == "anima_term.roll_initiative"
    if not (fight.rules.gnosis and in_a_turn) or roll.dice != D10:
        return ""
    one = fight.who.get(roll.roller)
    if one and roll.purpose != "anima_term.roll_initiative":
        return one.side
    return roll.roller if roll.roller in fight.sides() else ""


def renew(step: AnimaStep) -> None:
    """As a turn begins. A side's levels are counted in the first turn that it is in the game."""
    step.set(began_with=_levels(step.fight))
    fight = step.fight
    for side in fight.sides() if fight.rules.gnosis else ():
        points = of_a_turn(fight, side)
        _set(step, side, points)
        if points:
            step.log("anima.gnosis_gained", "ANI-34", side=side, n=points, unseen=fight.unseen(side))


def pay(step: AnimaStep) -> None:
    """For the extra dice of a step that has been played. One that Gnosis cannot pay for is the GM's gift."""
    for roll, thrown in step.thrown:
        extra = len(thrown.faces) - roll.best_of
        if extra <= 0 or not (side := payer(step.fight, roll)):
            continue
        values = {"who": step.fight.who.get(roll.roller, side), "what": Word(roll.purpose), "side": side}
        if points := left(step.fight, side):
            _set(step, side, points - 1)
            step.log("anima.gnosis_spent", "ANI-34", n=points - 1, **values)
        if extra > bool(points):
            step.log("anima.gnosis_unpaid", "ANI-34", n=extra - bool(points), **values)


def _set(step: AnimaStep, side: str, points: int) -> None:
    counters = step.fight.side_counters
    step.set(side_counters=counters | {side: counters.get(side, {}) | {COUNTER: points}})
