"""Abilities that cause an effect, and improvised actions (ANI-31 to ANI-33, GM-6)."""

from collections.abc import Iterator

from gm_assistant.rules.anima.activation import act, card_text, check_action, check_ap, pay
from gm_assistant.rules.anima.adjusting import call_for_resistance, remember
from gm_assistant.rules.anima.commands import Gift, Improvise, UseAbility
from gm_assistant.rules.anima.effects import add_effect, start_upkeep
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaEffect, AnimaFight, AnimaStep, Stat
from gm_assistant.rules.anima.states import inflict, put_state, roll_resistance
from gm_assistant.rules.core import improvise as any_system
from gm_assistant.rules.core.events import Reason, because, meaningless


def own_bonus(ability: Ability) -> dict[Stat, int]:
    bonus: dict[Stat, int] = {"attack": ability.attack, "damage": ability.damage, "defense": ability.defense}
    return {stat: value for stat, value in bonus.items() if value}


def effect_of(name: str, gift: Gift, source: str, upkeep: str) -> AnimaEffect:
    return AnimaEffect(
        name=name,
        bonus={stat: value for stat, value in gift.bonus.items() if value},
        gives=gift.gives,
        takes=gift.takes,
        until="turn" if gift.until == "upkeep" and not upkeep else gift.until,
        source=source,
        upkeep=upkeep if gift.until == "upkeep" else "",
    )


def check(fight: AnimaFight, command: UseAbility) -> Iterator[Reason]:
    one = fight.get(command.actor)
    ability = one.sheet.ability(command.ability)
    yield from check_action(fight, one, ability.cost, ability)
    if ability.action != "effect":
        yield because("anima_refusal.wrong_ability", "ANI-31", ability=ability.name)
    if command.gift and command.gift.until == "upkeep" and not ability.upkeep:
        yield meaningless("anima_refusal.no_upkeep", "ANI-33")
    for target in map(fight.get, command.targets):
        if not target.standing:
            yield because("refusal.down", "GM-2", actor=target)
        elif target.hidden and target is not one:
            yield because("anima_refusal.hidden_target", "ANI-25", target=target)


def use(step: AnimaStep, command: UseAbility) -> None:
    one = step.fight.who[command.actor]
    ability = one.sheet.ability(command.ability)
    targets = list(dict.fromkeys(command.targets)) or [one.id]
    spent = act(step, one.id, ability.cost, ability)
    values = {"actor": one, "power": ability.name, "text": card_text(ability), "ap": spent}
    if targets == [one.id]:
        step.log("anima.ability", "ANI-31", **values)
    else:
        step.log("anima.ability_at", "ANI-31", target=step.fight.present(targets), **values)
    remember(step, one.id, ability, command.adjust)
    targets = call_for_resistance(step, one, targets, command.adjust)
    if command.adjust:
        ability = ability.but(direct_damage=max(0, ability.direct_damage + command.adjust.damage))
    if not ability.state:
        # With no state to resist, a difficulty stands against the whole effect.
        targets = roll_resistance(step, one, targets, ability)
    kept_up = bool(ability.upkeep and targets and one.standing)
    upkeep = start_upkeep(step, one.id, ability, tuple(targets)) if kept_up else ""
    gifts = [Gift(bonus=own_bonus(ability), until="upkeep" if upkeep else "turn"), command.gift]
    effects = [
        effect_of(ability.name, gift, one.id, upkeep)
        for gift in gifts
        if gift and (gift.bonus or gift.gives or gift.takes)
    ]
    for id in targets:
        if effects and step.fight.who[id].standing:
            # The same ability of the same character is renewed, not doubled.
            borne = step.fight.who[id].effects
            renewed = [old for old in borne if old.name == ability.name and old.source == one.id]
            for effect in effects:
                add_effect(step, id, effect, "ANI-33", replacing=renewed)
    for id in targets:
        _change_life(step, id, ability)
    inflict(step, one, targets, ability)


def _change_life(step: AnimaStep, id: str, ability: Ability) -> None:
    target = step.fight.who[id]
    if ability.heal:
        gained = target.gain_from(ability.heal)
        step.log("anima.healed", "ANI-31", target=target, gained=gained, by=ability.name)
        step.add_life(id, gained)
    if ability.direct_damage:
        step.log("anima.direct_damage", "ANI-31", target=target, lost=ability.direct_damage)
        step.add_life(id, -ability.direct_damage)


def check_improvise(fight: AnimaFight, command: Improvise) -> Iterator[Reason]:
    yield from any_system.check(fight, command)
    yield from check_ap(fight.who[command.actor], command.cost)


def improvise(step: AnimaStep, command: Improvise) -> None:
    """It may be anyone's, at any time, so it activates nobody."""
    pay(step, command.actor, command.cost)
    if any_system.resolve(step, command) and command.state:
        for id in command.targets or [command.actor]:
            put_state(step, id, command.state, command.level, "GM-6")
