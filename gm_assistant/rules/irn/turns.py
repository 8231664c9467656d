"""The order, the passes, and whose turn it is (IRN-3, IRN-7, IRN-8, IRN-12)."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.model import with_field
from gm_assistant.rules.irn.allowance import actions_left, left
from gm_assistant.rules.irn.checks import check_barred, reaction_roll, roll_checks
from gm_assistant.rules.irn.commands import Done, Wait
from gm_assistant.rules.irn.state import NEW_ROUND, IrnCombatant, IrnFight, IrnStep, ThisRound, update_now


def _reacted(now: ThisRound, total: int) -> ThisRound:
    return _begun(total) if now is NEW_ROUND else now.but(reaction=total)


@lru_cache(maxsize=256)
def _begun(reaction: int) -> ThisRound:
    return NEW_ROUND.but(reaction=reaction)


def precedence(one: IrnCombatant) -> tuple[int, int, int, int]:
    return -(one.now.reaction or 0), -one.sheet.reaction, -one.profile.rank, one.number


def roll_reactions(step: IrnStep, ids: Sequence[str]) -> tuple[str, ...]:
    """Returns the rollers in the order of their turns."""
    rollers, rules = step.fight.present(ids), step.fight.rules
    totals = roll_checks(step, *[reaction_roll(one, rules) for one in rollers])
    checks = dict(zip(ids, totals, strict=True))
    rolled = [with_field(one, "now", _reacted(one.now, checks[one.id].value)) for one in rollers]
    rolled.sort(key=precedence)
    who, order = step.fight.who.copy(), []
    for one in rolled:
        step.log("irn.reaction", "IRN-3", actor=one, check=checks[one.id])
        who[one.id] = one
        order.append(one.id)
    step.set(who=who)
    return tuple(order)


def is_due(fight: IrnFight, one: IrnCombatant) -> bool:
    now = one.now
    if now.done or now.used_irn or not one.life or now.reaction is None or one.casting:
        return False
    if one.away or "turn" in one.profile.barred:
        return False
    if not now.had_turn or actions_left(fight, one):
        return True
    return fight.rules.instant_spells == "intelligence" and _free_casts(fight, one) > 0


def _free_casts(fight: IrnFight, one: IrnCombatant) -> int:
    """Instant spells that it can still cast, where they spend only the turn (IRN-19)."""
    can_cast = fight.rules.instant_spells == "intelligence" and one.sheet.instant_spells
    return left(fight, one, "casts") if can_cast and not one.is_barred("cast") else 0


def upcoming(fight: IrnFight) -> Iterator[str]:
    """Who gets the turn after the present one, as far as can be told now."""
    if not fight.turn:
        return
    later = []
    for id in fight.order:
        one = fight.who[id]
        if is_due(fight, one):
            if id != fight.turn and one.now.last_pass < fight.pass_number:
                yield id
            elif id != fight.turn or actions_left(fight, one) + _free_casts(fight, one) > 1:
                later.append(id)
    yield from later


def end_turn(step: IrnStep, id: str, *, plain_wait: bool = False) -> None:
    """End the turn if it is this combatant's."""
    fight = step.fight
    if fight.turn == id:
        who, one = fight.who.copy(), fight.who[id]
        who[id] = with_field(one, "now", one.now.changed({"had_turn": True, "last_pass": fight.pass_number}))
        step.set(who=who, turn="", extra_strike="", lively=fight.lively or not plain_wait)
        if one.profile.has_triggers:
            step.announce("turn_ends", id)


def move_turn_on(step: IrnStep) -> None:
    fight = step.fight
    if not fight.in_round or fight.over:
        return
    if fight.turn:
        holder, target = fight.who[fight.turn], fight.who.get(fight.extra_strike)
        can_act = holder.standing and not holder.casting and "turn" not in holder.profile.barred
        lost_its_target = fight.extra_strike and not (target and target.standing)
        if can_act and not lost_its_target:
            return
        end_turn(step, fight.turn)
        step.run_triggers()
    while not step.fight.passes_over and not _give_turn(step):
        fight = step.fight
        if fight.lively and _anyone_due(fight):
            step.set(pass_number=fight.pass_number + 1, lively=False)
            step.log("irn.pass", "IRN-7", number=fight.pass_number + 1)
        else:
            step.set(passes_over=True)


def _anyone_due(fight: IrnFight) -> bool:
    for id in fight.order:  # noqa: SIM110 (any() would slow the simulator)
        if is_due(fight, fight.who[id]):
            return True
    return False


def _give_turn(step: IrnStep) -> bool:
    fight = step.fight
    who, this_pass = fight.who, fight.pass_number
    for id in fight.order:
        one = who[id]
        if not one.life or one.now.last_pass >= this_pass or one.now.done or one.now.used_irn:
            continue
        if is_due(fight, one):
            step.fight = with_field(fight, "turn", id) if who is fight.who else fight.but(who=who, turn=id)
            if one.profile.has_triggers:
                step.announce("turn_begins", id)
            return True
        # An action gained later in this pass waits for the next.
        who = who | {id: with_field(one, "now", with_field(one.now, "last_pass", this_pass))}
    if who is not fight.who:
        step.set(who=who)
    return False


def take_place(step: IrnStep, id: str) -> None:
    """Put one into the order by its Reaction total, leaving the others as the GM has them.

    An order made by hand may have no place that agrees with every total. It then takes the place that
    the fewest moves by hand would explain, and of several such places the last.
    """
    fight = step.fight
    others = [other for other in fight.order if other != id]
    by_total = sorted([*others, id], key=lambda one: precedence(fight.who[one]))
    own = by_total.index(id)
    slower_by = {one: place - own for place, one in enumerate(by_total)}
    ahead = _in_order([slower_by[other] for other in others])
    behind = _in_order([-slower_by[other] for other in reversed(others)])[::-1]
    place = max(range(len(others) + 1), key=lambda place: (ahead[place] + behind[place], place))
    step.set(order=(*others[:place], id, *others[place:]))


def _in_order(numbers: list[int]) -> list[int]:
    """For the first none, one, two and so on of them: how many below zero stand in rising order."""
    lowest_ends: list[int] = []
    counts = [0]
    for number in numbers:
        if number < 0:
            length = bisect_left(lowest_ends, number)
            lowest_ends[length : length + 1] = [number]
        counts.append(len(lowest_ends))
    return counts


def come_in(step: IrnStep, id: str) -> None:
    """One has joined, or is due a turn again, in the middle of a round (IRN-12)."""
    fight = step.fight
    if id not in fight.order:
        return
    if not fight.turn or fight.order.index(id) < fight.order.index(fight.turn):
        update_now(step, id, last_pass=fight.pass_number)
    if is_due(fight, fight.who[id]):
        step.set(lively=True, passes_over=False)


def check_able(fight: IrnFight, one: IrnCombatant) -> Iterator[Reason]:
    """What bars any active action."""
    if not one.standing:
        yield because("refusal.down", "GM-2", actor=one)
    if not fight.in_round and not fight.at_peace:
        yield because("irn.between_rounds", "IRN-11")
    if one.casting:
        yield because("irn.is_casting", "IRN-16", actor=one)
    if one.now.used_irn:
        yield because("irn.after_irn", "IRN-15", actor=one)
    if one.profile.barred:
        yield from check_barred(one, "turn")


def check_turn(fight: IrnFight, one: IrnCombatant) -> Iterator[Reason]:
    if fight.in_round and fight.turn != one.id:
        if one.now.surprise:
            yield because("irn.is_surprised", "IRN-26", actor=one)
        yield because("irn.not_their_turn", "IRN-7", actor=one)


def check_no_extra_strike(fight: IrnFight, one: IrnCombatant) -> Iterator[Reason]:
    if fight.extra_strike and fight.turn == one.id:
        yield because("irn.extra_strike_only", "IRN-9", target=fight.who[fight.extra_strike])


def check_giving_up(fight: IrnFight, command: Wait | Done) -> Iterator[Reason]:
    one = fight.get(command.actor)
    if not one.standing:
        yield because("refusal.down", "GM-2", actor=one)
    if not fight.in_round:
        yield because("irn.between_rounds", "IRN-11")
    yield from check_turn(fight, one)


def wait(step: IrnStep, command: Wait) -> None:
    one = step.fight.who[command.actor]
    if step.fight.extra_strike and step.fight.turn == one.id:
        step.log("irn.declines", "IRN-9", actor=one)
        end_turn(step, one.id)
    else:
        step.log("irn.waits", "IRN-8", actor=one)
        end_turn(step, one.id, plain_wait=True)


def done(step: IrnStep, command: Done) -> None:
    step.log("irn.done", "IRN-8", actor=step.fight.who[command.actor])
    if step.fight.in_round:
        update_now(step, command.actor, done=True)
    end_turn(step, command.actor)
