"""Whose turn it is, and what an action costs (ANI-4, ANI-5, ANI-31)."""

from collections.abc import Iterator

from gm_assistant.rules.anima import moments
from gm_assistant.rules.anima.commands import Activate, Done
from gm_assistant.rules.anima.conditions import check_use
from gm_assistant.rules.anima.effects import end_effects, start_upkeep
from gm_assistant.rules.anima.scene import Scene, first, terms
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep, Happening
from gm_assistant.rules.anima.state_effects import check_barred
from gm_assistant.rules.core.dice import added
from gm_assistant.rules.core.events import Reason, Word, because, meaningless

_EVEN_OUT_OF_TURN = ("refusal.down", "anima_refusal.not_begun")


def check_turn(fight: AnimaFight, one: AnimaCombatant) -> Iterator[Reason]:
    if not one.standing:
        yield because("refusal.down", "GM-2", actor=one)
    if not fight.round:
        yield because("anima_refusal.not_begun", "ANI-4")
    elif fight.turn != one.id:
        if one.activated:
            yield because("anima_refusal.activated", "ANI-4", actor=one)
        elif fight.turn:
            yield because("anima_refusal.other_active", "ANI-4", actor=fight.who[fight.turn])
        elif fight.side and fight.side != one.side:
            yield because("anima_refusal.other_side", "ANI-4", side=fight.side)


def check_ap(one: AnimaCombatant, cost: int) -> Iterator[Reason]:
    if one.ap < cost:
        yield because("anima_refusal.no_ap", "ANI-5", actor=one, cost=cost, ap=one.ap)


def check_ability(fight: AnimaFight, one: AnimaCombatant, ability: Ability) -> Iterator[Reason]:
    if not ability.innate:
        yield from check_barred(fight.rules, one, "ability")
    yield from check_use(fight, one, ability)
    used_in = one.used.get(ability.limit_key)
    if ability.limit and used_in is not None and (ability.limit == "game" or used_in == fight.round):
        yield because(f"anima_refusal.once_a_{ability.limit}", "ANI-31", ability=ability.name)


def card_text(ability: Ability) -> Word | str:
    return Word("anima.card_text", {"text": ability.text}) if ability.text else ""


def price(
    one: AnimaCombatant, cost: int, ability: Ability | None = None, deed: str = "", extra: int = 0
) -> int:
    """In AP. An ability's cost replaces `cost`. Cards may change that of a `deed`, such as a dodge."""
    if ability:
        cost = ability.cost + (extra if ability.extra == "ap" else 0)
    if not deed:
        return cost
    scene = Scene(one, None, ability, None, deed if deed == "charge" else "")
    if not ability and first(scene, "free", deed):
        return 0
    return max(0, cost + added(terms(scene, "cost", deed)))


def check_action(
    fight: AnimaFight,
    one: AnimaCombatant,
    cost: int,
    ability: Ability | None = None,
    deed: str = "",
    extra: int = 0,
) -> Iterator[Reason]:
    """What every active action needs, and a Reactive ability in its stead (ANI-37)."""
    if ability and ability.out_of_turn and fight.turn != one.id:
        yield from (reason for reason in check_turn(fight, one) if reason.key in _EVEN_OUT_OF_TURN)
        yield from () if ability.innate else check_barred(fight.rules, one, "reaction")
    else:
        yield from check_turn(fight, one)
        yield from check_barred(fight.rules, one, "action")
    if one.off_table and not (ability and any(need.what == "off_table" for need in ability.needs)):
        yield because("anima_refusal.off_table", "ANI-38", actor=one)
    if one.standing and fight.round:
        yield from check_ap(one, price(one, cost, ability, deed, extra))
    if ability:
        yield from check_ability(fight, one, ability)


def pay(
    step: AnimaStep, id: str, cost: int, ability: Ability | None = None, deed: str = "", extra: int = 0
) -> int:
    """For an action or a reaction. Returns the AP spent, which a forced step may leave short of the cost."""
    fight = step.fight
    one = fight.who[id]
    spent = min(one.ap, price(one, cost, ability, deed, extra))
    step.update(id, ap=one.ap - spent)
    if spent:
        step.announce("spends_ap", id, amount=spent)
    if ability and ability.limit:
        step.update(id, used=one.used | {ability.limit_key: fight.round})
    if ability and ability.upkeep and ability.action != "effect" and one.standing:
        start_upkeep(step, id, ability, ())
    if ability:
        _pay_the_rest(step, one, ability, extra)
    return spent


def _pay_the_rest(step: AnimaStep, one: AnimaCombatant, ability: Ability, extra: int) -> None:
    if ability.tokens and ability.token:
        left = max(0, one.counters.get(ability.token, 0) - ability.tokens)
        step.update(one.id, counters=one.counters | {ability.token: left})
        step.log("event.counter_set", "ANI-38", target=one, counter=ability.token, value=left)
    moments.sacrifice(
        step, one.id, ability.sacrifice + (extra if ability.extra == "life" else 0), ability.name
    )
    if ability.out_of_turn and any(need.looks_back for need in ability.needs):
        moments.remember(step, Happening(what="used", who=one.id, ability=ability.name))
    if not ability.innate:
        moments.announce(step, "uses_ability", Scene(step.fight.who[one.id], None, ability))


def act(
    step: AnimaStep, id: str, cost: int, ability: Ability | None = None, deed: str = "", extra: int = 0
) -> int:
    """Pay for an active action. A first action activates; a forced one never takes another's activation."""
    one = step.fight.who[id]
    if not (ability and ability.out_of_turn):
        moments.forget(step)
        if step.fight.round and not step.fight.turn and not one.activated and one.standing:
            _begin(step, one)
    return pay(step, id, cost, ability, deed, extra)


def _begin(step: AnimaStep, one: AnimaCombatant) -> None:
    step.set(turn=one.id, side=one.side)
    step.announce("turn_begins", one.id)
    step.run_triggers()


def check_activate(fight: AnimaFight, command: Activate) -> Iterator[Reason]:
    one = fight.get(command.actor)
    if fight.turn == one.id:
        yield meaningless("anima_refusal.already_active", "ANI-4", actor=one)
    for reason in check_turn(fight, one):
        yield reason if fight.round and one.standing else reason._replace(forcible=False)


def activate(step: AnimaStep, command: Activate) -> None:
    """Forced, it hands the turn over, and whoever had it may be activated again."""
    step.update(command.actor, activated=False)
    moments.forget(step)
    one = step.fight.who[command.actor]
    step.log("anima.activated", "ANI-4", actor=one)
    _begin(step, one)


def check_done(fight: AnimaFight, command: Done) -> Iterator[Reason]:
    return check_turn(fight, fight.get(command.actor))


def done(step: AnimaStep, command: Done) -> None:
    fight = step.fight
    one = fight.who[command.actor]
    step.update(one.id, activated=True)
    moments.forget(step)
    if fight.round and not fight.turn and not one.activated:
        _begin(step, one)
    step.log("anima.done", "ANI-4", actor=one)


def move_turn_on(step: AnimaStep) -> None:
    """End an activation that is over, and find the side that has someone left to activate."""
    fight = step.fight
    active = fight.who.get(fight.turn)
    if not fight.round or (active and active.standing and not active.activated):
        return
    if fight.turn:
        if active:
            step.update(active.id, activated=True)
            step.announce("turn_ends", active.id)
            step.run_triggers()
        end_effects(step, lambda effect: effect.is_over(fight.round - 1, ["activation"]))
    waiting = dict.fromkeys(one.side for one in step.fight.standing() if not one.activated)
    order = tuple(dict.fromkeys((*fight.order, *waiting)))
    start = 0
    if fight.side in order:
        # A side keeps its go until one of its characters has had an activation.
        start = order.index(fight.side) + (1 if fight.turn else 0)
    side = next((side for side in order[start:] + order[:start] if side in waiting), "")
    step.set(turn="", side=side, order=order)
