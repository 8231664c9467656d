"""The GM's corrections to an Anima Tactics game (GM-3)."""

from collections.abc import Iterator

from gm_assistant.rules.anima import commands, effects, moments
from gm_assistant.rules.anima.abilities import effect_of
from gm_assistant.rules.anima.state import AnimaFight, AnimaStep, Upkeep
from gm_assistant.rules.anima.states import put_state
from gm_assistant.rules.anima.stats import state_word
from gm_assistant.rules.core import gm as any_system
from gm_assistant.rules.core.commands import Hurt
from gm_assistant.rules.core.events import Reason, UnknownName, Word, meaningless
from gm_assistant.rules.core.sheet import named


def _check_standing(fight: AnimaFight, id: str) -> Iterator[Reason]:
    if not fight.get(id).life:
        yield meaningless("refusal.down", "GM-2", actor=fight.who[id])


def check_target(
    fight: AnimaFight, command: commands.AddState | commands.SetAp | commands.SetHidden
) -> Iterator[Reason]:
    return _check_standing(fight, command.target)


def add_state(step: AnimaStep, command: commands.AddState) -> None:
    put_state(step, command.target, command.state, command.level, "ANI-29")


def check_end_state(fight: AnimaFight, command: commands.EndState) -> Iterator[Reason]:
    one = fight.get(command.target)
    if command.state not in one.states:
        yield meaningless("anima_refusal.nothing_to_end", "GM-3", actor=one)


def end_state(step: AnimaStep, command: commands.EndState) -> None:
    one = step.fight.who[command.target]
    step.update(
        one.id, states={state: level for state, level in one.states.items() if state != command.state}
    )
    step.log("anima.state_ended", "GM-3", target=one, state=state_word(command.state))


def _upkeep(fight: AnimaFight, id: str, name: str) -> Upkeep:
    return named(effects.upkeeps_of(fight, fight.get(id)), name)


def check_add_effect(fight: AnimaFight, command: commands.AddEffect) -> Iterator[Reason]:
    if not command.targets:
        yield meaningless("refusal.no_target")
    for id in command.targets:
        yield from _check_standing(fight, id)
    if command.source:
        fight.get(command.source)
    if command.gift.until == "upkeep":
        if command.source and command.upkeep:
            _upkeep(fight, command.source, command.upkeep)
        else:
            yield meaningless("anima_refusal.no_upkeep", "ANI-33")


def add_effect(step: AnimaStep, command: commands.AddEffect) -> None:
    effect = effect_of(command.name, command.gift, command.source or "", command.upkeep or "")
    for id in dict.fromkeys(command.targets):
        effects.add_effect(step, id, effect, "GM-3")


def check_end_effect(fight: AnimaFight, command: commands.EndEffect) -> list[Reason]:
    named(fight.get(command.target).effects, command.effect)
    return []


def end_effect(step: AnimaStep, command: commands.EndEffect) -> None:
    effects.remove_effects(step, command.target, lambda effect: effect.name == command.effect)
    step.log("anima.effect_ended", "GM-3", target=step.fight.who[command.target], power=command.effect)


def check_drop_upkeep(fight: AnimaFight, command: commands.DropUpkeep) -> list[Reason]:
    _upkeep(fight, command.actor, command.upkeep)
    return []


def drop_upkeep(step: AnimaStep, command: commands.DropUpkeep) -> None:
    upkeep = _upkeep(step.fight, command.actor, command.upkeep)
    effects.drop_upkeep(step, command.actor, upkeep, "anima.upkeep_dropped")


def set_ap(step: AnimaStep, command: commands.SetAp) -> None:
    one, ap = step.fight.who[command.target], max(0, command.ap)
    step.update(one.id, ap=ap)
    step.log("event.counter_set", "GM-3", target=one, counter=Word("anima_play.ap"), value=ap)


def set_hidden(step: AnimaStep, command: commands.SetHidden) -> None:
    one = step.fight.who[command.target]
    if command.hidden:
        step.update(one.id, hidden=True)
        step.log("anima.now_hidden", "GM-3", target=one)
    elif one.hidden:
        effects.reveal(step, one.id, "GM-3")
    else:
        step.log("anima.revealed", "GM-3", target=one)


def check_set_activated(fight: AnimaFight, command: commands.SetActivated) -> Iterator[Reason]:
    fight.get(command.target)
    if not fight.round:
        yield meaningless("anima_refusal.not_begun", "ANI-4")


def set_activated(step: AnimaStep, command: commands.SetActivated) -> None:
    """One who is given its activation back may move again too."""
    one = step.fight.who[command.target]
    step.update(one.id, activated=command.activated, moves=one.moves if command.activated else 0)
    step.log("anima.set_activated" if command.activated else "anima.set_ready", "GM-3", target=one)


def check_reorder(fight: AnimaFight, command: commands.Reorder) -> Iterator[Reason]:
    if not fight.round:
        yield meaningless("anima_refusal.not_begun", "ANI-4")
    elif command.side not in fight.order:
        raise UnknownName(command.side)


def reorder(step: AnimaStep, command: commands.Reorder) -> None:
    """Before anyone has acted, this is the winner of the initiative giving it up."""
    fight = step.fight
    others = [side for side in fight.order if side != command.side]
    place = max(0, min(command.place - 1, len(others)))
    order = (*others[:place], command.side, *others[place:])
    untouched = not fight.turn and not any(one.activated for one in fight.who.values())
    step.set(order=order, side=order[0] if untouched else fight.side)
    step.log("anima.reordered", "GM-3", sides=list(order))


def hurt(step: AnimaStep, command: Hurt) -> None:
    """Damage that the GM enters sets off the cards that wait for damage."""
    before = step.fight.present(command.targets)
    any_system.hurt(step, command)
    for one in before:
        moments.wounded(step, one)
