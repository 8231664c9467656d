"""Deployment, and the beginning of a turn (ANI-1 to ANI-3)."""

from collections.abc import Iterator

from gm_assistant.rules.anima import gnosis, moments, states, victory
from gm_assistant.rules.anima.commands import BeginTurn, Deploy
from gm_assistant.rules.anima.effects import end_effects, pay_upkeep, upkeeps_of
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.reach import spread_auras
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.anima.stats import D10, amount, stat
from gm_assistant.rules.core.dice import Roll, Term, Total
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.sheet import named

ADVANCE = 16  # the default of the house rule `advance`


def initiative_roll(fight: AnimaFight, side: str, purpose: str) -> Roll:
    members = fight.standing(side)
    bonus = sum(one.has("initiative") for one in members)
    terms = (Term("anima_term.initiative", bonus),) if bonus else ()
    return Roll(side, side, f"anima_term.roll_{purpose}", D10, terms, any(one.own_dice for one in members))


def _roll_for_order(step: AnimaStep, purpose: str) -> tuple[str, ...]:
    fight = step.fight
    standing = fight.standing_sides()
    sides = [side for side in fight.sides() if side in standing]
    while len(sides) > 1:
        rolls = [initiative_roll(fight, side, purpose) for side in sides]
        totals = dict(zip(sides, step.roll(*rolls), strict=True))
        for side, total in totals.items():
            step.log("anima.side_rolls", "ANI-1", side=side, check=total)
        order = sorted(sides, key=lambda side: -totals[side].value)
        if totals[order[0]].value > totals[order[1]].value:
            step.log(f"anima.first_{purpose}", "ANI-1", side=order[0], unseen=fight.unseen(order[0]))
            return tuple(order)
        step.log("anima.tied", "ANI-1")
    return tuple(sides)


def check_deploy(fight: AnimaFight, command: Deploy) -> Iterator[Reason]:
    if fight.round:
        yield because("anima_refusal.deployed", "ANI-2")
    for id in command.hidden:
        if not fight.get(id).has("infiltration"):
            yield because("anima_refusal.no_infiltration", "ANI-2", actor=fight.who[id])


def deploy(step: AnimaStep, command: Deploy) -> None:
    step.log("anima.deployment", "ANI-2")
    step.set(deployment=_roll_for_order(step, "deployment"))
    for one in step.fight.standing():
        if one.has("advanced_deployment"):
            step.log("anima.deploys_ahead", "ANI-2", target=one, inches=step.fight.rules.advance)
        if one.id in command.hidden:
            step.update(one.id, hidden=True)
            step.log("anima.starts_hidden", "ANI-2", target=one)
        elif one.has("infiltration"):
            step.log("anima.infiltrates", "ANI-2", target=one)


def recovered(rules: AnimaRules, one: AnimaCombatant, first: bool) -> tuple[int, Total]:
    """The AP that a character has after recovery, and what it gains."""
    extra = (Term("anima_term.first_turn", rules.first_turn_ap),) if first and rules.first_turn_ap else ()
    gain = Total.of(*stat(rules, one, "recovery").terms, *extra)
    return min(one.ap + max(0, gain.value), amount(rules, one, "max_ap")), gain


def recover(step: AnimaStep, id: str, first: bool) -> None:
    one = step.fight.who[id]
    ap, gain = recovered(step.fight.rules, one, first)
    step.update(id, ap=ap)
    # The card's own recovery needs no line for each character in each turn.
    if len(stat(step.fight.rules, one, "recovery").terms) > 1:
        step.log("anima.recovers", "ANI-3", target=one, gain=gain, ap=ap)


def check_begin(fight: AnimaFight, command: BeginTurn) -> list[Reason]:
    for id in command.drop:
        fight.get(id)
    for id, names in command.release.items():
        upkeeps = upkeeps_of(fight, fight.get(id))
        for name in names:
            named(upkeeps, name)
    return []


def begin_turn(step: AnimaStep, command: BeginTurn) -> None:
    if step.fight.turn:
        step.announce("turn_ends", step.fight.turn)
    if step.fight.round:
        states.tick(step, "round_ends")
    moments.forget(step)
    before = step.fight
    if before.round == before.rules.turns:
        victory.announce(step)
    step.log("anima.turn", "ANI-3", round=before.round + 1)
    if before.round:
        end_effects(step, lambda effect: effect.is_over(before.round, ["activation", "turn", "attack"]))
    fresh = {
        id: one.but(activated=False, moves=0) if one.activated or one.moves else one
        for id, one in step.fight.who.items()
    }
    step.set(who=fresh, round=before.round + 1, turn="")
    spread_auras(step)
    if not before.round:
        moments.announce_to_all(step, "game_begins")
    moments.announce_to_all(step, "turn_begins")
    for one in step.fight.standing():
        recover(step, one.id, first=not before.round)
    states.pass_turn(step)
    for one in step.fight.standing():
        everything = [upkeep.name for upkeep in upkeeps_of(step.fight, one)]
        pay_upkeep(step, one.id, everything if one.id in command.drop else command.release.get(one.id, ()))
    spread_auras(step)
    moments.announce_to_all(step, "upkeep_ends")
    gnosis.renew(step)
    order = _roll_for_order(step, "initiative")
    step.set(order=order, side=order[0] if order else "")
