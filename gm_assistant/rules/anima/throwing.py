"""Throw, and the crash that may end it (ANI-35)."""

from math import cos, sin, tau

from gm_assistant.rules.anima import moments
from gm_assistant.rules.anima.contact import end_contacts
from gm_assistant.rules.anima.measuring import contact_point
from gm_assistant.rules.anima.scene import Scene
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaStep, Happening
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.answers import Choice, Option
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.geometry.plane import Point, towards
from gm_assistant.rules.core.map_moves import put_down

CLEAR, WALL = "clear", "wall"
_ARROWS = "→↘↓↙←↖↑↗"  # clockwise, as y runs down


def throw(step: AnimaStep, by: Scene, id: str, inches: int) -> None:
    one = step.fight.who[id]
    thrown = Happening(what="throw", who=by.one.id, other=id)
    # Two cards that both cause Throw make one throw.
    if inches <= 0 or step.fight.recent[-1:] == (thrown,):
        return
    step.log("anima.thrown", "ANI-35", target=one, inches=inches)
    end_contacts(step, id)
    attacker = step.fight.who[by.one.id]
    if one.at and attacker.at and step.fight.map:
        struck = _fly(step, one, _goal(step, by, one.at, attacker.at, inches))
    else:
        struck = _what_it_strikes(step, attacker, one, inches)
    if struck != CLEAR:
        _crash(step, one, step.fight.who.get(struck))
    moments.remember(step, thrown)


def _goal(step: AnimaStep, by: Scene, start: Point, attacker: Point, inches: int) -> Point:
    if by.manner == "melee":
        options = (Option("away", Word("anima_clause.name_away"), "N"), *(Option(it, it) for it in _ARROWS))
        prompt = Word("anima_cards.which_way", {"target": by.other, "n": inches})
        way = step.choose(Choice(by.one.id, prompt, options, "away", "away"))
        if way != "away":
            angle = tau * _ARROWS.index(way) / len(_ARROWS)
            return start[0] + inches * cos(angle), start[1] + inches * sin(angle)
    return towards(start, attacker, -inches)


def _fly(step: AnimaStep, one: AnimaCombatant, goal: Point) -> str:
    at, met = on_map.pushed(step.fight, one, goal)
    put_down(step, {one.id: at})
    return CLEAR if met is None else next(iter(met.bases), WALL)


def slide(step: AnimaStep, id: str, partner: str, inches: int | None) -> None:
    """On a map: so far directly away from the partner, or with None into contact. Nothing crashes."""
    fight = step.fight
    one, base = fight.who[id], on_map.base_of(fight, fight.who[partner])
    if base and one.at and inches is None:
        put_down(step, {id: contact_point(fight, one, base, one.at)})
    elif base and one.at and inches:
        put_down(step, {id: on_map.pushed(fight, one, towards(one.at, base.centre, -inches))[0]})


def _what_it_strikes(step: AnimaStep, attacker: AnimaCombatant, one: AnimaCombatant, inches: int) -> str:
    others = [it for it in step.fight.standing() if it.id not in (one.id, attacker.id) and not it.off_table]
    options = (
        Option(CLEAR, Word("anima_cards.strikes_nothing"), "N"),
        Option(WALL, Word("anima_cards.strikes_wall"), "W"),
        *(Option(it.id, it.name) for it in others),
    )
    prompt = Word("anima_cards.what_it_strikes", {"target": one, "n": inches})
    return str(step.choose(Choice(attacker.id, prompt, options, CLEAR, CLEAR)))


def _crash(step: AnimaStep, one: AnimaCombatant, other: AnimaCombatant | None) -> None:
    lost = step.fight.rules.crash_damage
    for it in filter(None, (one, other)):
        if lost and not moments.is_shielded(step, it.id):
            step.log("anima.crashes", "ANI-35", target=it, lost=lost)
            moments.hurt(step, it.id, lost)
