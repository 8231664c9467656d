"""How an attack is answered: dodge, counterattack, intercept, cover (ANI-17, ANI-18, ANI-21, ANI-26)."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from gm_assistant.rules.anima import moments
from gm_assistant.rules.anima.activation import card_text, check_ability, check_ap, pay, price
from gm_assistant.rules.anima.conditions import check_needs
from gm_assistant.rules.anima.contact import engaged_with
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.scene import Scene
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.anima.state_effects import check_barred
from gm_assistant.rules.core.answers import Choice, Option
from gm_assistant.rules.core.events import Reason, Word, because, meaningless

Manner = Literal["melee", "ranged", "charge", "area"]
_KEYS = {"dodge": "D", "counter": "P", "none": "N"}


class Threat(NamedTuple):
    """What an answer depends on."""

    manner: Manner
    unseen: bool = False  # the attacker was hidden


class Reaction(NamedTuple):
    kind: Literal["none", "dodge", "counter"]
    cost: int = 0
    ability: Ability | None = None


def reaction_of(rules: AnimaRules, one: AnimaCombatant, answer: str) -> Reaction:
    match answer:
        case "none":
            return Reaction("none")
        case "dodge":
            return Reaction("dodge", price(one, rules.costs.dodge, deed="dodge"))
        case "counter":
            return Reaction("counter", rules.costs.counter)
    ability = one.sheet.ability(answer)
    return Reaction("counter" if ability.action == "counter" else "dodge", ability.cost, ability)


def _check_able(rules: AnimaRules, one: AnimaCombatant, cost: int) -> Iterator[Reason]:
    if not one.standing:
        yield because("refusal.down", "GM-2", actor=one)
        return
    yield from check_barred(rules, one, "reaction")
    if one.off_table:
        yield because("anima_refusal.off_table", "ANI-38", actor=one)
    yield from check_ap(one, cost)


def check_answer(fight: AnimaFight, one: AnimaCombatant, answer: str, threat: Threat) -> Iterator[Reason]:
    reaction = reaction_of(fight.rules, one, answer)
    if reaction.kind == "none":
        return
    if threat.unseen:
        yield because("anima_refusal.unseen_attacker", "ANI-26")
    if reaction.kind == "counter" and threat.manner not in ("melee", "charge"):
        yield because("anima_refusal.counter_at_range", "ANI-18")
    yield from _check_able(fight.rules, one, reaction.cost)
    if not reaction.ability and one.has("damage_resistance"):
        yield because("anima_refusal.damage_resistance", "ANI-38", actor=one)
    if reaction.ability:
        of_manner = reaction.ability.but(needs=[it for it in reaction.ability.needs if it.what == "manner"])
        yield from check_needs(fight, Scene(one, manner=threat.manner), of_manner)
        if reaction.ability.action != reaction.kind:
            yield because("anima_refusal.wrong_ability", "ANI-31", ability=answer)
        yield from check_ability(fight, one, reaction.ability)


def answers(fight: AnimaFight, one: AnimaCombatant, threat: Threat) -> tuple[Option, ...]:
    """Every answer that a character knows, each with its cost and the reasons against it."""
    own = [ability.name for ability in one.sheet.abilities if ability.action in ("dodge", "counter")]
    options = []
    for answer in dict.fromkeys(("dodge", "counter", *own, "none")):
        reaction = reaction_of(fight.rules, one, answer)
        # Against a shot the plain counterattack stays, to show why it is barred.
        if reaction.kind == "counter" and (
            threat.manner == "area" or (threat.manner == "ranged" and answer in own)
        ):
            continue
        label = answer if reaction.ability else Word(f"anima_play.{answer}")
        reasons = tuple(check_answer(fight, one, answer, threat))
        note = "" if reaction.kind == "none" else Word("anima_play.ap_cost", {"ap": reaction.cost})
        options.append(Option(answer, label, _KEYS.get(answer, "Z" if len(own) == 1 else ""), reasons, note))
    return tuple(options)


def late_dodges(fight: AnimaFight, attacker: AnimaCombatant, id: str, answered: Reaction) -> list[str]:
    """The abilities with which one who gave no answer may still dodge, once the attack is rolled."""
    one, threat = fight.who[id], Threat("area", attacker.hidden)
    late = [it.name for it in one.sheet.abilities if any(clause.do == "late_dodge" for clause in it.clauses)]
    return [it for it in late if answered.kind == "none" and not any(check_answer(fight, one, it, threat))]


def habit(one: AnimaCombatant, options: tuple[Option, ...]) -> str:
    """The answer to preselect."""
    allowed = {option.value for option in options if not option.reasons}
    return next(answer for answer in (one.last_defense, "dodge", "none") if answer in allowed)


def ask(
    step: AnimaStep, id: str, written: str | None, threat: Threat, prompt: Word, only: Sequence[str] = ()
) -> Reaction:
    """An answer that is due in the middle of a step is checked and paid only now."""
    one = step.fight.who[id]
    if written is not None:
        answer = written
        step.require(check_answer(step.fight, one, answer, threat))
    else:
        options = tuple(
            it for it in answers(step.fight, one, threat) if not only or it.value in (*only, "none")
        )
        prompt = Word(prompt.key, {**(prompt.values or {}), "target": one, "ap": one.ap})
        has_choice = step.force or sum(not option.reasons for option in options) > 1
        answer = (
            step.choose(Choice(id, prompt, options, "none", habit(one, options))) if has_choice else "none"
        )
    return react(step, id, answer)


def react(step: AnimaStep, id: str, answer: str) -> Reaction:
    one = step.fight.who[id]
    reaction = reaction_of(step.fight.rules, one, answer)
    spent = pay(step, id, reaction.cost, reaction.ability)
    if ability := reaction.ability:
        step.log("anima.ability", "ANI-31", actor=one, power=ability.name, text=card_text(ability), ap=spent)
        moments.announce(step, "use", Scene(step.fight.who[id], None, ability, ability))
        step.run_triggers()
    elif spent:
        step.log("anima.answer_paid", "ANI-5", target=one, ap=spent)
    return reaction


def check_interceptor(
    fight: AnimaFight, attacker: AnimaCombatant, target: AnimaCombatant, one: AnimaCombatant, manner: Manner
) -> Iterator[Reason]:
    if one.id in (attacker.id, target.id):
        yield meaningless("anima_refusal.not_a_friend", "ANI-21", actor=one)
    elif one.side != target.side:
        yield because("anima_refusal.not_a_friend", "ANI-21", actor=one)
    if manner == "melee":
        yield because("anima_refusal.melee_intercepted", "ANI-21")
    if attacker.hidden:
        yield because("anima_refusal.unseen_intercepted", "ANI-21")
    if manner == "charge" and attacker.has("flight") and not one.has("flight"):
        yield because("anima_refusal.flyer_intercepted", "ANI-21", actor=one)
    if engaged_with(fight, one):
        yield because("anima_refusal.interceptor_engaged", "ANI-21", actor=one)
    yield from _check_able(fight.rules, one, fight.rules.costs.intercept)
