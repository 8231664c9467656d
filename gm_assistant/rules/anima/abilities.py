"""Abilities that cause an effect, and improvised actions (ANI-31 to ANI-33, GM-6)."""

from collections.abc import Iterator, Sequence

from gm_assistant.rules.anima import moments
from gm_assistant.rules.anima.activation import act, card_text, check_action, check_ap, pay
from gm_assistant.rules.anima.adjusting import call_for_resistance, remember
from gm_assistant.rules.anima.commands import Gift, Improvise, UseAbility
from gm_assistant.rules.anima.conditions import amount_for, check_aim, check_extra
from gm_assistant.rules.anima.effects import add_effect, start_upkeep
from gm_assistant.rules.anima.movement import check_may_move, set_off
from gm_assistant.rules.anima.outcomes import carry_out, lay_on
from gm_assistant.rules.anima.reach import in_zone, near, reach_of
from gm_assistant.rules.anima.scene import Scene, met, suits
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaEffect, AnimaFight, AnimaStep, Stat
from gm_assistant.rules.anima.states import inflict, put_state, roll_resistance
from gm_assistant.rules.anima.stealth import search
from gm_assistant.rules.core import improvise as any_system
from gm_assistant.rules.core.dice import Term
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


def finds_hidden(ability: Ability) -> bool:
    return any(clause.do in ("reveal", "seek") for clause in ability.clauses)


def likely_targets(fight: AnimaFight, one: AnimaCombatant, ability: Ability) -> list[str]:
    """For an ability that takes everyone: those known to be within its reach."""
    reach = reach_of(fight, one, ability)
    stated = tuple(in_zone(fight, one)) if ability.within == "zone" else ()
    if finds_hidden(ability):
        stated = tuple(fight.who)  # as with Seek, all whom the map does not rule out
    there = [one, *fight.present(near(fight, one, reach or 0, stated))]
    suited = [it for it in there if suits(ability.aim or "anyone", one, it)]
    suited = [it for it in suited if it is not one or ability.within != "contact"]
    return [it.id for it in suited if it.hidden or not finds_hidden(ability)]


def targets_of(fight: AnimaFight, one: AnimaCombatant, command: UseAbility) -> list[str]:
    ability = one.sheet.ability(command.ability)
    named = list(dict.fromkeys(command.targets))
    if named or not ability.everyone:
        return named or [one.id]
    return [] if command.by_hand else likely_targets(fight, one, ability)


def check(fight: AnimaFight, command: UseAbility) -> Iterator[Reason]:
    one = fight.get(command.actor)
    ability = one.sheet.ability(command.ability)
    yield from check_action(fight, one, ability.cost, ability, extra=command.extra)
    yield from check_extra(one, ability, command.extra)
    if ability.action != "effect":
        yield because("anima_refusal.wrong_ability", "ANI-31", ability=ability.name)
    if command.gift and command.gift.until == "upkeep" and not ability.upkeep:
        yield meaningless("anima_refusal.no_upkeep", "ANI-33")
    if ability.moves:
        yield from check_may_move(fight, one, "move")
    for target in map(fight.get, command.targets):
        if not target.standing:
            yield because("refusal.down", "GM-2", actor=target)
        elif target.hidden and target is not one and not (ability.everyone or finds_hidden(ability)):
            yield because("anima_refusal.hidden_target", "ANI-25", target=target)
    targets = fight.present(targets_of(fight, one, command))
    yield from check_aim(fight, one, ability, targets)
    for target in targets:
        if ability.extra == "their_life" and command.extra >= target.life > 0:
            yield because("anima_refusal.no_life", "ANI-38", actor=target, life=command.extra)


def use(step: AnimaStep, command: UseAbility) -> None:
    one = step.fight.who[command.actor]
    ability = one.sheet.ability(command.ability)
    targets = named = targets_of(step.fight, one, command)
    scene = Scene(
        one, None, ability, ability, extra=command.extra, amount=amount_for(step.fight, one, ability)
    )
    spent = act(step, one.id, ability.cost, ability, extra=command.extra)
    if ability.moves:
        set_off(step, one.id)
    values = {"actor": one, "power": ability.name, "text": card_text(ability), "ap": spent}
    if targets in ([], [one.id]):
        step.log("anima.ability", "ANI-31", **values)
    else:
        step.log("anima.ability_at", "ANI-31", target=step.fight.present(targets), **values)
    if ability.extra == "their_life":
        for id in targets:
            moments.sacrifice(step, id, command.extra, ability.name)
    remember(step, one.id, ability, command.adjust)
    targets = call_for_resistance(step, one, targets, command.adjust)
    if command.adjust:
        ability = ability.but(direct_damage=max(0, ability.direct_damage + command.adjust.damage))
    if not ability.state:
        # With no state to resist, a difficulty stands against the whole effect.
        targets = roll_resistance(step, one, targets, ability)
    kept_on = [one.id] if any(clause.aura for clause in ability.clauses) else targets
    kept_up = bool(ability.upkeep and kept_on and step.fight.who[one.id].standing)
    upkeep = start_upkeep(step, one.id, ability, tuple(kept_on)) if kept_up else ""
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
        _change_life(step, id, ability, scene)
    inflict(step, one, targets, ability)
    if ability.clauses:
        _note_zone(step, one, ability, named)
        _carry_out(step, ability, targets, scene, upkeep)


def _note_zone(step: AnimaStep, one: AnimaCombatant, ability: Ability, named: Sequence[str]) -> None:
    """Naming who is in an aura states them to be in the control zone."""
    if ability.everyone and any(clause.aura for clause in ability.clauses):
        rest = [it.id for it in step.fight.present(one.zone) if not suits(ability.aim or "anyone", one, it)]
        step.update(one.id, zone=tuple(id for id in dict.fromkeys((*rest, *named)) if id != one.id))


def _carry_out(step: AnimaStep, ability: Ability, targets: list[str], scene: Scene, upkeep: str) -> None:
    """An aura, or a clause that waits for a later moment, stays on the user while the ability lasts."""
    name, user = ability.name, scene.one
    waiting = [it for it in ability.clauses if it.aura or it.when not in ("always", "use", "after")]
    if step.fight.who[user.id].life:
        lay_on(step, user.id, name, waiting, scene, upkeep)
    now = [it for it in ability.clauses if it not in waiting and it.do != "seek"]
    attacks = [it for it in now if it.do in ("attack", "attack_each")]
    scenes = [scene._replace(other=target) for target in step.fight.present(targets)]
    for own, on_other in [*((it, True) for it in scenes), (scene, False)]:
        some = [it for it in now if (it.on == "other") == on_other]
        # The conditions of what lasts are judged for as long as it does.
        some = [it for it in some if (it.stands and it.when == "always") or met(it, own)]
        carry_out(step, name, [it for it in some if it not in attacks], own, upkeep)
        moments.queue(step, name, [it for it in some if it in attacks], own)
    for clause in ability.clauses:
        if clause.do == "seek":
            search(step, user, targets, (Term("", clause.number, name),))


def _change_life(step: AnimaStep, id: str, ability: Ability, scene: Scene) -> None:
    target = step.fight.who[id]
    if ability.heal:
        gained = target.gain_from(ability.heal)
        step.log("anima.healed", "ANI-31", target=target, gained=gained, by=ability.name)
        step.add_life(id, gained)
    if ability.direct_damage and not moments.is_shielded(step, id):
        step.log("anima.direct_damage", "ANI-31", target=target, lost=ability.direct_damage)
        moments.hurt(step, id, ability.direct_damage, scene)


def check_improvise(fight: AnimaFight, command: Improvise) -> Iterator[Reason]:
    yield from any_system.check(fight, command)
    yield from check_ap(fight.who[command.actor], command.cost)


def improvise(step: AnimaStep, command: Improvise) -> None:
    """It may be anyone's, at any time, so it activates nobody."""
    pay(step, command.actor, command.cost)
    before = step.fight.present(command.targets)
    succeeded = any_system.resolve(step, command)
    for one in before:
        moments.wounded(step, one, Scene(step.fight.who[command.actor]))
    if succeeded and command.state:
        for id in command.targets or [command.actor]:
            put_state(step, id, command.state, command.level, "GM-6")
