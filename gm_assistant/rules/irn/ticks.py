"""What effects do as rounds go by, played or passed (IRN-21, IRN-27, IRN-35)."""

from collections.abc import Iterator, Sequence

from gm_assistant.rules.core.dice import Roll, Total
from gm_assistant.rules.core.effects import Firing, Moment
from gm_assistant.rules.core.formulas.odds import ends_of
from gm_assistant.rules.core.lasting import take_off
from gm_assistant.rules.core.trigger_actions import ACTIONS, is_unhurt
from gm_assistant.rules.core.triggers import TriggerAction, action_of, would_act
from gm_assistant.rules.irn import upkeep
from gm_assistant.rules.irn.casting import lose_spell
from gm_assistant.rules.irn.checks import formula_roll, least_total, note_luck
from gm_assistant.rules.irn.conditions import check_roll
from gm_assistant.rules.irn.effects import Check, IrnEffect
from gm_assistant.rules.irn.powers import log_ended
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep


def _roll_for(fight: IrnFight, firing: Firing) -> Roll:
    """Damage and healing go by the bearer's name, but are the GM's to roll."""
    one, trigger = fight.who[firing.bearer], firing.trigger
    if trigger.do == "condition_save":
        return check_roll(fight, one, "roll.save", _save_of(firing), firing.effect.name)
    purpose = "roll.damage" if trigger.do == "condition_damage" else "roll.heal"
    roll = formula_roll(one, purpose, trigger.formula, one.rank, rules=fight.rules)
    return roll._replace(purpose=f"roll.{trigger.do}", own=False, about=firing.effect.name)


def _save_of(firing: Firing) -> Check:
    effect = firing.effect
    assert isinstance(effect, IrnEffect) and effect.condition and effect.condition.save
    return effect.condition.save


def _rolled(step: IrnStep, firings: Sequence[Firing]) -> Iterator[tuple[Firing, IrnCombatant, Roll, Total]]:
    """Several bearers share one form of dice. One's next dose waits, as the last may have downed it."""
    waves: list[dict[str, Firing]] = []
    for firing in firings:
        if not waves or firing.bearer in waves[-1]:
            waves.append({})
        waves[-1][firing.bearer] = firing
    for wave in waves:
        who = step.fight.who
        due = [it for id, it in wave.items() if who[id].life and any(it.effect is e for e in who[id].effects)]
        rolls = [_roll_for(step.fight, firing) for firing in due]
        for firing, roll, total in zip(due, rolls, step.roll(*rolls), strict=True):
            yield firing, step.fight.who[firing.bearer], roll, total


def _named(firing: Firing) -> dict[str, str]:
    return {"power": firing.effect.name, "source_id": firing.effect.source}


def _damage(step: IrnStep, firings: Sequence[Firing]) -> None:
    for firing, one, _, damage in _rolled(step, firings):
        lost = max(0, damage.value)
        step.log("irn.condition_damage", "IRN-35", target=one, **_named(firing), lost=lost, damage=damage)
        step.add_life(one.id, -lost)


def _heal(step: IrnStep, firings: Sequence[Firing]) -> None:
    for firing, one, _, amount in _rolled(step, firings):
        gained = one.gain_from(amount.value)
        step.log("irn.condition_heal", "IRN-35", target=one, **_named(firing), gained=gained, amount=amount)
        step.add_life(one.id, gained)


def _save(step: IrnStep, firings: Sequence[Firing]) -> None:
    for firing, one, roll, check in _rolled(step, firings):
        difficulty = _save_of(firing).difficulty
        saved = check.value >= least_total(roll, difficulty)
        note_luck(step, roll, check)
        doses = sum(effect.name == firing.effect.name for effect in one.effects)
        key = "irn.save_failed" if not saved else "irn.saved_dose" if doses > 1 else "irn.saved"
        step.log(key, "IRN-35", target=one, **_named(firing), check=check, difficulty=difficulty)
        if saved:
            take_off(step, one.id, [firing.effect])
            upkeep.follow(step, [one.id])


def _break_spell(step: IrnStep, firings: Sequence[Firing]) -> None:
    for firing in firings:
        lose_spell(step, firing.bearer)


_OF_CONDITIONS: dict[str, TriggerAction[IrnFight]] = {
    "condition_damage": TriggerAction(_damage, together=True),
    "condition_heal": TriggerAction(_heal, together=True, is_idle=is_unhurt),
    "condition_save": TriggerAction(_save, phase=1, together=True),
}
TRIGGER_ACTIONS: dict[str, TriggerAction[IrnFight]] = {
    **ACTIONS,
    **_OF_CONDITIONS,
    "break_spell": TriggerAction(_break_spell),
}


def tick(step: IrnStep, moment: Moment) -> None:
    """In the order of joining. An effect that began at this round's end waits for the next round."""
    fight = step.fight
    for one in fight.who.values():
        for effect in one.effects:
            if effect.triggers and effect.since < fight.round:
                step.announce(moment, one.id, effects=[effect])
    step.run_triggers()


def expire_effects(step: IrnStep) -> None:
    now = step.fight.elapsed
    for one in step.fight.who.values():
        if one.effects:
            over = [effect for effect in one.effects if effect.is_over(now)]
            take_off(step, one.id, over)
            for effect in over:
                log_ended(step, one, effect, "IRN-33" if effect.condition else "IRN-21")
            if over:
                upkeep.follow(step, [one.id])
    step.run_triggers()


def rounds_with_triggers(fight: IrnFight) -> Iterator[int]:
    """For each trigger that time alone would fire, the first round to come in which it does."""
    for one in fight.who.values():
        for effect in one.all_effects:
            for trigger in effect.triggers:
                if trigger.when == "effect_ends" and effect.until is not None:
                    yield effect.until
                elif trigger.when in ("round_begins", "round_ends"):
                    firing = Firing(trigger, effect, one.id)
                    if would_act(fight, firing, action_of(TRIGGER_ACTIONS, firing)) and _matters(
                        fight, firing
                    ):
                        yield max(fight.round, effect.since) + 1


def _matters(fight: IrnFight, firing: Firing) -> bool:
    """False for a save that cannot be made, and for damage or healing that cannot be above 0."""
    if firing.trigger.do not in _OF_CONDITIONS:
        return True
    roll = _roll_for(fight, firing)
    least = least_total(roll, _save_of(firing).difficulty) if firing.trigger.do == "condition_save" else 1
    return ends_of(roll)[1] >= least


def condition_rolls(fight: IrnFight) -> Iterator[Roll]:
    """Those that the end of a round would ask for."""
    for one in fight.who.values():
        for effect in one.effects:
            for trigger in effect.triggers:
                firing, action = Firing(trigger, effect, one.id), _OF_CONDITIONS.get(trigger.do)
                if action and would_act(fight, firing, action):
                    yield _roll_for(fight, firing)
