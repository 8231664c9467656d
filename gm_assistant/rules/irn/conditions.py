"""Putting a campaign's conditions on combatants, as effects of the shared model (IRN-33, IRN-34)."""

from collections.abc import Iterable

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.effects import Trigger
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.lasting import put_on, take_off
from gm_assistant.rules.irn.bonuses import add_effect, bonus_words, length_word, log_ended
from gm_assistant.rules.irn.checks import formula_roll, least_total, roll_checks
from gm_assistant.rules.irn.commands import NewEffect
from gm_assistant.rules.irn.effects import Check, Condition, IrnEffect
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.names import folded
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep


def _triggers(condition: Condition, by_life: bool) -> tuple[Trigger, ...]:
    """`ticks.py` has what each of these does."""
    triggers = []
    if "turn" in condition.bars or "cast" in condition.bars:
        triggers.append(Trigger(when="effect_begins", do="break_spell"))
    if condition.damage:
        triggers.append(Trigger(when="round_ends", do="condition_damage", formula=condition.damage))
    if condition.heal:
        triggers.append(Trigger(when="round_ends", do="condition_heal", formula=condition.heal))
    if condition.save and not by_life:
        triggers.append(Trigger(when="round_ends", do="condition_save"))
    return tuple(triggers)


def _of(condition: Condition, since: int, until: int | None, by_life: bool) -> IrnEffect:
    return IrnEffect(
        name=condition.name,
        since=since,
        until=until,
        bonus=condition.bonus,
        bars=condition.bars,
        triggers=_triggers(condition, by_life),
        condition=condition,
        by_life=by_life,
    )


def dose(
    fight: IrnFight, condition: Condition, rounds: int | None = None, by_life: bool = False
) -> IrnEffect:
    """One that begins now. `rounds` replaces the condition's own."""
    since = fight.elapsed + (fight.closing or (fight.in_round and condition.from_next_round))
    rounds = None if by_life else rounds or condition.rounds
    return _of(condition, since, since + rounds if rounds else None, by_life)


def condition_words(condition: Condition) -> list[Word]:
    """All that it does, leaving out how it begins and how long it lasts."""
    words = bonus_words(condition.bonus)
    if condition.damage:
        words.append(Word("irn.damage_each_round", {"formula": condition.damage}))
    if condition.heal:
        words.append(Word("irn.heal_each_round", {"formula": condition.heal}))
    return words + [Word(f"irn.bars_{deed}") for deed in condition.bars]


def _own_doing(fight: IrnFight, by: str) -> str:
    """Only the players' side is noted as a source: they know what they inflict, and feel what a foe does."""
    sides = {one.side for one in fight.who.values() if one.sheet.kind == "pc"}
    return by if by in fight.who and fight.who[by].side in sides and not fight.who[by].gm_only else ""


def put_condition(
    step: IrnStep, id: str, condition: Condition, rule: str, rounds: int | None = None, by: str = ""
) -> None:
    one = step.fight.who[id]
    effect = dose(step.fight, condition, rounds).but(source=_own_doing(step.fight, by))
    same = [other for other in one.effects if other.name == condition.name]
    # Past the limit, a new dose takes the place of the oldest.
    put_on(step, id, effect, replacing=same[: 1 - limits.DOSES] if condition.stacks else same)
    what = condition_words(condition)
    if save := condition.save:
        key = "irn.until_saved" if save.difficulty else "irn.until_made"
        what.append(Word(key, {"formula": save.check, "difficulty": save.difficulty}))
    if effect.until is not None or not save:
        what.append(length_word(step.fight, effect))
    source = step.fight.present([effect.source])
    step.log("irn.effect_added", rule, target=one, power=condition.name, what=what, source=source)


def put_typed(step: IrnStep, id: str, new: NewEffect, rule: str, source: str = "") -> None:
    """An effect that the GM has typed."""
    if condition := new.condition_in(step.fight.rules):
        put_condition(step, id, condition, rule, new.rounds, source)
    else:
        add_effect(step, id, new.name, new.bonus, new.rounds, rule=rule, source=source)


def is_immune(one: IrnCombatant, condition: Condition) -> bool:
    return any(folded(name) == folded(condition.name) for name in one.sheet.immunities)


def check_roll(fight: IrnFight, one: IrnCombatant, purpose: str, check: Check, about: str = "") -> Roll:
    return formula_roll(one, purpose, check.check, one.rank, rules=fight.rules)._replace(about=about)


def inflict(step: IrnStep, ids: Iterable[str], name: str, rounds: int | None = None, by: str = "") -> None:
    """A name that the campaign lacks does nothing; the sheet's warning tells of it."""
    condition = step.fight.rules.condition(name)
    if condition is None:
        return
    exposed, source = [], _own_doing(step.fight, by)
    for one in step.fight.present(list(ids)):
        if is_immune(one, condition):
            step.log("irn.immune", "IRN-34", target=one, power=condition.name, source_id=source)
        else:
            exposed.append(one)
    resist = condition.resist
    rolls = (
        [check_roll(step.fight, one, "roll.resist", resist, condition.name) for one in exposed]
        if resist
        else []
    )
    totals = roll_checks(step, *rolls)
    for place, one in enumerate(exposed):
        if resist:
            escaped = totals[place].value >= least_total(rolls[place], resist.difficulty)
            key = "irn.resisted" if escaped else "irn.not_resisted"
            step.log(
                key,
                "IRN-34",
                target=one,
                power=condition.name,
                check=totals[place],
                difficulty=resist.difficulty,
                source_id=source,
            )
            if escaped:
                continue
        put_condition(step, one.id, condition, "IRN-34", rounds, by)


def threshold(fight: IrnFight, one: IrnCombatant, condition: Condition) -> int:
    return formula_roll(one, "roll.damage", condition.at_life or "0", one.rank, rules=fight.rules).bonus


def life_changes(fight: IrnFight, one: IrnCombatant) -> tuple[list[IrnEffect], list[IrnEffect]]:
    """The `at_life` conditions that should begin, and those that should end."""
    put = {effect.name for effect in one.effects if not effect.by_life}
    lying = {effect.name: effect for effect in one.effects if effect.by_life}
    begin = []
    for condition in fight.rules.life_conditions if one.life else ():
        if is_immune(one, condition) or (condition.name in put and not condition.stacks):
            continue
        if one.life <= threshold(fight, one, condition) and not lying.pop(condition.name, None):
            begin.append(dose(fight, condition, by_life=True))
    return begin, list(lying.values())


def follow_life(step: IrnStep, id: str) -> None:
    """No formula can name a bonus or a condition, so one pass settles it."""
    one = step.fight.who[id]
    begin, end = life_changes(step.fight, one)
    take_off(step, id, end)
    for effect in end:
        if one.life:
            log_ended(step, one, effect, "IRN-34")
    for effect in begin:
        assert effect.condition
        put_on(step, id, effect)
        length = Word("irn.while_life", {"life": threshold(step.fight, one, effect.condition)})
        what = [*condition_words(effect.condition), length]
        step.log("irn.effect_added", "IRN-34", target=one, power=effect.name, what=what, source=[])


def _renamed(step: IrnStep, old: Condition) -> Condition | None:
    """The condition that this step has brought in place of the old one, and that differs only in name."""
    before = step.rules_before
    assert isinstance(before, IrnRules)
    new = (it for it in step.fight.rules.conditions if not before.condition(it.name))
    return (
        next((it for it in new if it.but(name=old.name) == old), None) if old in before.conditions else None
    )


def follow_rules(step: IrnStep, id: str) -> None:
    """A dose follows its condition when that is edited, and keeps its time. It outlives a deleted one."""
    for effect in step.fight.who[id].effects:
        edited = effect.condition and (
            step.fight.rules.condition(effect.name) or _renamed(step, effect.condition)
        )
        if edited and edited != effect.condition:
            anew = _of(edited, effect.since, effect.until, effect.by_life).but(source=effect.source)
            put_on(step, id, anew, replacing=[effect])
