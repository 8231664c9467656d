"""Hiding and Seek (ANI-24, ANI-28)."""

from collections.abc import Iterator, Sequence

from gm_assistant.rules.anima.activation import act, check_action
from gm_assistant.rules.anima.commands import Hide, Seek
from gm_assistant.rules.anima.contact import touching_enemies
from gm_assistant.rules.anima.effects import reveal
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.measuring import zone_of
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.anima.state_effects import check_barred
from gm_assistant.rules.anima.stats import die_roll
from gm_assistant.rules.core.dice import Roll, Term
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.gm import known_names


def enemies_of(fight: AnimaFight, one: AnimaCombatant) -> list[AnimaCombatant]:
    return [it for it in fight.standing() if it.side != one.side and not it.off_table]


def check_hide(fight: AnimaFight, command: Hide) -> Iterator[Reason]:
    one = fight.get(command.actor)
    # The distance does not say to whom, so only the smallest zone is sure to cover it.
    zone = min((zone_of(fight, it) for it in enemies_of(fight, one)), default=fight.rules.control_zone)
    yield from check_action(fight, one, fight.rules.costs.hide)
    if not one.has("stealth"):
        yield because("anima_refusal.no_stealth", "ANI-24", actor=one)
    if one.hidden:
        yield because("anima_refusal.already_hidden", "ANI-24", actor=one)
    if touching_enemies(fight, one) or (command.distance is not None and command.distance <= zone):
        yield because("anima_refusal.control_zone", "ANI-24", actor=one, zone=zone)
    yield from check_barred(fight.rules, one, "hide")


def hide(step: AnimaStep, command: Hide) -> None:
    spent = act(step, command.actor, step.fight.rules.costs.hide)
    one = step.fight.who[command.actor]
    step.update(one.id, hidden=one.standing)
    step.log("anima.hides", "ANI-24", actor=one, ap=spent, upkeep=step.fight.rules.stealth_upkeep)


def seek_roll(rules: AnimaRules, one: AnimaCombatant, extra: tuple[Term, ...] = ()) -> Roll:
    prowler = one.sheet.category == "prowler" and rules.prowler_bonus
    own = (Term("anima_term.prowler", rules.prowler_bonus),) if prowler else ()
    return die_roll(one, "seek", own + extra)


def finds(rules: AnimaRules, total: int) -> bool:
    return total >= rules.seek_number


def check_seek(fight: AnimaFight, command: Seek) -> Iterator[Reason]:
    yield from known_names(fight, command)
    yield from check_action(fight, fight.who[command.actor], fight.rules.costs.seek)


def seek(step: AnimaStep, command: Seek) -> None:
    one, rules = step.fight.who[command.actor], step.fight.rules
    act(step, one.id, rules.costs.seek)
    search(step, one, command.targets)


def search(step: AnimaStep, one: AnimaCombatant, among: Sequence[str], extra: tuple[Term, ...] = ()) -> None:
    rules = step.fight.rules
    (total,) = step.roll(seek_roll(rules, one, extra))
    found = finds(rules, total.value)
    key = "anima.seek_succeeds" if found else "anima.seek_fails"
    step.log(key, "ANI-28", actor=one, check=total, number=rules.seek_number)
    for other in step.fight.present(among):
        if found and other.side != one.side:
            reveal(step, other.id, "ANI-28")
