"""Beginning and ending a round, and letting time pass (IRN-1 to IRN-3, IRN-11, IRN-26, IRN-27)."""

from collections.abc import Iterator

from gm_assistant.rules.core.answers import Shares, TargetChoice
from gm_assistant.rules.core.dice import Term, Total
from gm_assistant.rules.core.events import Clock, Reason, UnknownName, Word, because, meaningless
from gm_assistant.rules.core.formulas.faults import names_in_amount
from gm_assistant.rules.core.gm import gm_roll, known_names
from gm_assistant.rules.core.model import with_field
from gm_assistant.rules.core.sheet import named
from gm_assistant.rules.irn import upkeep
from gm_assistant.rules.irn.belongings import maximum_of
from gm_assistant.rules.irn.casting import begin_casting
from gm_assistant.rules.irn.checks import check_barred
from gm_assistant.rules.irn.commands import BeginRound, EndRound, PassTime, Rest
from gm_assistant.rules.irn.costs import check_cost, pay
from gm_assistant.rules.irn.dying import dies_at, let_die
from gm_assistant.rules.irn.measuring import caught
from gm_assistant.rules.irn.passing import added_up, is_spent, offer_to_roll
from gm_assistant.rules.irn.powers import take_effect
from gm_assistant.rules.irn.sheet import ROUND_SECONDS
from gm_assistant.rules.irn.state import (
    NEW_ROUND,
    Casting,
    DelayedIrn,
    IrnCombatant,
    IrnFight,
    IrnStep,
    Surprise,
)
from gm_assistant.rules.irn.ticks import expire_effects, rounds_with_triggers, tick
from gm_assistant.rules.irn.turns import roll_reactions
from gm_assistant.rules.irn.wounds import heal


def surprise_of(command: BeginRound, one: IrnCombatant) -> Surprise | None:
    return command.surprised.get(one.id) or command.surprised.get(one.side)


def check_begin(fight: IrnFight, command: BeginRound) -> Iterator[Reason]:
    if fight.at_peace:
        yield meaningless("irn.no_rounds_at_peace", "IRN-11")
    if fight.in_round:
        yield because("irn.round_not_ended", "IRN-11")
    for name in command.surprised:
        if name not in fight.who and name not in fight.sides():
            raise UnknownName(name)
    for id in {**command.skills, **command.casts}:
        one = fight.get(id)
        if command.skills.get(id):
            named(one.sheet.skills, command.skills[id])
        if one.casting:
            yield because("irn.is_casting", "IRN-16", actor=one)
    for id, declaration in command.casts.items():
        one = fight.who[id]
        yield from known_names(fight, declaration)
        spell = named(one.sheet.spells, declaration.spell)
        yield from check_cost(one, spell.cost)
        if not spell.casting_time:
            yield because("irn.instant_not_begun", "IRN-19", power=declaration.spell)
        if not one.standing:
            yield because("refusal.down", "GM-2", actor=one)
        yield from check_barred(one, "turn") or check_barred(one, "cast")
        if surprise_of(command, one):
            yield because("irn.is_surprised", "IRN-26", actor=one)


def begin_round(step: IrnStep, command: BeginRound) -> None:
    if step.fight.in_round:
        end_round(step, EndRound())
    step.set(round=step.fight.round + 1, in_round=True, pass_number=1)
    step.log("irn.round", "IRN-2", round=step.fight.round)
    for id, skill in command.skills.items():
        step.update(id, declared=skill)
    upkeep.follow(step, command.skills)
    for one in step.fight.who.values() if command.surprised else ():
        if (surprise := surprise_of(command, one)) and one.standing:
            step.update(one.id, now=NEW_ROUND.but(surprise=surprise))
            step.log(f"irn.{surprise}", "IRN-26", actor=one)
    for id, declaration in command.casts.items():
        spell = named(step.fight.who[id].sheet.spells, declaration.spell)
        begin_casting(step, id, spell, declaration.targets, max(1, spell.casting_time), declaration.at)
        pay(step, id, spell.cost)
    tick(step, "round_begins")
    who = step.fight.who
    checking = [id for id, one in who.items() if one.standing and not one.casting and not one.now.surprise]
    step.set(order=roll_reactions(step, checking))


def check_end(fight: IrnFight, command: EndRound) -> Iterator[Reason]:
    if not fight.in_round:
        yield because("irn.no_round_to_end", "IRN-11")


def end_round(step: IrnStep, command: EndRound) -> None:
    if not step.fight.in_round:
        _let_pass(step, 1)
        return
    if step.fight.turn:
        step.announce("turn_ends", step.fight.turn)
    # With the passes closed, one whom a finishing spell raises gets no turn.
    step.set(turn="", extra_strike="", order=(), passes_over=True, closing=True)
    step.run_triggers()
    _land_powers(step, step.fight.round)
    tick(step, "round_ends")
    who = {
        id: one if one.now is NEW_ROUND else with_field(one, "now", NEW_ROUND)
        for id, one in step.fight.who.items()
    }
    step.set(who=who, in_round=False, pass_number=0, passes_over=False, lively=False, closing=False)
    expire_effects(step)
    let_die(step)
    step.log("irn.round_ended", "IRN-1", round=step.fight.round, clock=Clock(step.fight.seconds))


def _land_powers(step: IrnStep, moment: int) -> None:
    """Delayed Irns, then spells, each in the order begun and then joined (IRN-11, IRN-17)."""
    due = [
        (one, pending)
        for one in step.fight.who.values()
        if one.casting or one.delayed
        for pending in one.under_way
        if pending.until <= moment
    ]
    due.sort(key=lambda entry: (isinstance(entry[1], Casting), entry[1].since, entry[0].number))
    for user, pending in due:
        id = user.id
        one = step.fight.who[id]
        if pending is one.casting:
            step.update(id, casting=None)
            key, rule = "irn.spell_finishes", "IRN-17"
        elif any(pending is irn for irn in one.delayed):
            step.update(id, delayed=tuple(irn for irn in one.delayed if irn is not pending))
            key, rule = "irn.irn_lands", "IRN-14"
        else:
            continue  # lost to an earlier power of this same moment
        targets = _confirm_targets(step, one, pending, key)
        step.log(key, rule, actor=one, power=pending.power.name, text=pending.power.text)
        take_effect(step, id, pending.power, targets, at_end=step.fight.in_round)
        step.run_triggers()


def _confirm_targets(step: IrnStep, one: IrnCombatant, pending: Casting | DelayedIrn, key: str) -> Shares:
    who, power = step.fight.who, pending.power
    aimed_at: Shares = {id: share for id, share in pending.targets.items() if id in who}
    in_area = caught(step.fight, one, power, pending.at, pending.targets)
    if in_area is not None:
        aimed_at = in_area
    prompt = Word(key, {"actor": one, "power": power.name})
    chosen = step.choose_targets(
        TargetChoice(one.id, prompt, tuple(who), aimed_at, aimed_at, bool(power.damage))
    )
    # Targets that have all left are still named, so the power does not turn on its user (IRN-20).
    return chosen if chosen or aimed_at or in_area is not None else pending.targets


def check_time(fight: IrnFight, command: PassTime | Rest) -> Iterator[Reason]:
    yield from known_names(fight, command)
    if fight.in_round:
        yield because("irn.round_not_ended", "IRN-27")
    if isinstance(command, Rest) and command.heal:
        yield from names_in_amount(command.heal)


def pass_time(step: IrnStep, command: PassTime) -> None:
    _let_pass(step, command.rounds)


def _let_pass(step: IrnStep, rounds: int) -> bool:
    """Returns whether all of it passed."""
    if step.fight.in_round:
        end_round(step, EndRound())
    goal, offered, stopped = step.fight.round + rounds, rounds == 1, ""
    step.log("irn.time_passes", "IRN-27", time=Clock(rounds * ROUND_SECONDS))
    first = len(step.events)
    while step.fight.round < goal and not stopped:
        fight = step.fight
        ends = [pending.until for one in fight.who.values() for pending in one.under_way]
        ends += filter(None, (dies_at(fight, one) for one in fight.who.values()))
        # Rounds in which no power lands, no trigger fires and nobody dies are jumped over.
        stop = max(fight.round + 1, min([*ends, *rounds_with_triggers(fight), goal]))
        step.set(round=stop - 1)
        expire_effects(step)
        step.set(round=stop)
        step.log("irn.clock", "IRN-1", clock=Clock(step.fight.seconds))
        tick(step, "round_begins")
        _land_powers(step, stop)
        offered = offered or offer_to_roll(step)
        at_risk = [
            one.id for one in step.fight.who.values() if one.life and any(it.condition for it in one.effects)
        ]
        tick(step, "round_ends")
        expire_effects(step)
        let_die(step)
        if not all(step.fight.who[id].life for id in at_risk):
            stopped = "irn.time_stops"
        elif is_spent(step):
            stopped = "irn.time_stops_at_limit"
    step.events[first:] = added_up(step.events[first:])
    if left := goal - step.fight.round:
        passed, time = Clock((rounds - left) * ROUND_SECONDS), Clock(left * ROUND_SECONDS)
        step.log(stopped, "IRN-35", passed=passed, time=time)
    return not left


def rest(step: IrnStep, command: Rest) -> None:
    step.log("irn.rest", "IRN-27")
    if command.rounds and not _let_pass(step, command.rounds):
        step.log("irn.rest_broken", "IRN-35")
        return
    step.app_rolls = False
    rolled = step.roll(gm_roll("roll.heal", command.heal)) if command.heal else []
    for one in step.fight.present(command.targets):
        if one.life < one.sheet.life:
            all_it_lacks = Total.of(Term("", one.sheet.life - one.life))
            heal(step, one.id, rolled[0] if rolled else all_it_lacks, "GM-2")
        elif one.life_before_cap:
            step.update(one.id, life_before_cap=0)
        if one.items_owed:
            step.update(one.id, items_owed={})
        if one.sheet.maxima and not command.heal and not one.dead:
            _fill_counters(step, one)


def _fill_counters(step: IrnStep, one: IrnCombatant) -> None:
    counters = dict(one.counters)
    for name, value in one.counters.items():
        most = maximum_of(one.sheet, name)
        if most is not None and value < most:
            counters[name] = most
            step.log("irn.refilled", "IRN-32", target=one, counter=name, value=most, was=value)
    step.update(one.id, counters=counters)
    upkeep.follow(step, [one.id])
