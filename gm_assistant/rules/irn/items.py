"""Using, wearing and handing over items, the party's bag, and the GM's changes to them (IRN-37)."""

from collections.abc import Iterator

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Reason, Refused, UnknownName, Word, because, meaningless
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.irn import upkeep
from gm_assistant.rules.irn.allowance import spend
from gm_assistant.rules.irn.belongings import (
    Items,
    find,
    has_room,
    maximum_of,
    replaced,
    with_added,
    with_count,
)
from gm_assistant.rules.irn.casting import check_targets
from gm_assistant.rules.irn.commands import AddItem, Give, RemoveItem, SetItem, Stow, Take, UseItem, Wear
from gm_assistant.rules.irn.costs import check_cost, pay
from gm_assistant.rules.irn.other_actions import check_act
from gm_assistant.rules.irn.powers import take_effect
from gm_assistant.rules.irn.sheet import Item
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep
from gm_assistant.rules.irn.turns import come_in, end_turn, is_due

# A combatant's id, or None for the party's bag.
Holder = str | None


def _items(fight: IrnFight, holder: Holder) -> Items:
    if holder is not None:
        return fight.get(holder).items
    if not fight.at_peace:
        raise Refused([meaningless("irn.bag_at_peace", "IRN-37")])
    return fight.bag


def _put(step: IrnStep, holder: Holder, items: Items) -> None:
    if holder is None:
        step.set(bag=items)
        return
    fight = step.fight
    step.update(holder, items=items)
    if fight.passes_over and not is_due(fight, fight.who[holder]):
        come_in(step, holder)


def _who(fight: IrnFight, holder: Holder) -> IrnCombatant | Word:
    return Word("irn.the_bag") if holder is None else fight.who[holder]


def held(fight: IrnFight, holder: Holder, name: str) -> Item:
    if item := find(_items(fight, holder), name):
        return item
    if holder is not None and find(fight.who[holder].sheet.items, name):
        raise Refused([meaningless("irn.none_left", "IRN-37", actor=fight.who[holder], item=name)])
    raise UnknownName(name)


def _check_room(fight: IrnFight, holder: Holder, item: Item) -> Iterator[Reason]:
    if not has_room(_items(fight, holder), item):
        yield meaningless("irn.no_room", "IRN-37", kinds=limits.ITEMS, count=limits.NUMBER)


def check_use(fight: IrnFight, command: UseItem) -> Iterator[Reason]:
    yield from check_targets(fight, command)
    item = held(fight, command.actor, command.item)
    yield from check_act(fight, command)
    if item.use is None:
        yield because("irn.no_use", "IRN-37", item=item.name)
    yield from check_cost(fight.who[command.actor], item.power.cost)


def use(step: IrnStep, command: UseItem) -> None:
    one, item = step.fight.who[command.actor], held(step.fight, command.actor, command.item)
    spend(step, one.id, "other_actions")
    _put(step, one.id, with_count(one.items, item.name, item.count - 1))
    step.log("irn.item_used", "IRN-37", actor=one, power=item.name, left=item.count - 1)
    pay(step, one.id, item.power.cost)
    take_effect(step, one.id, item.power, command.targets, command.dodging)
    end_turn(step, one.id)


def check_wear(fight: IrnFight, command: Wear) -> Iterator[Reason]:
    item = held(fight, command.actor, command.item)
    yield from check_act(fight, command)
    if item.worn == command.worn:
        yield because("irn.already_worn" if item.worn else "irn.not_worn", "IRN-37", item=item.name)


def wear(step: IrnStep, command: Wear) -> None:
    one, item = step.fight.who[command.actor], held(step.fight, command.actor, command.item)
    spend(step, one.id, "other_actions")
    _put(step, one.id, replaced(one.items, item.name, item.but(worn=command.worn)))
    step.log("irn.put_on" if command.worn else "irn.taken_off", "IRN-37", actor=one, power=item.name)
    end_turn(step, one.id)


def _ends(command: Give | Stow | Take) -> tuple[Holder, Holder]:
    if isinstance(command, Take):
        return None, command.actor
    return command.actor, command.target if isinstance(command, Give) else None


def _handed(item: Item, count: int) -> Item:
    """A forced step hands over what there is (GM-1)."""
    return item.but(count=min(count, item.count), worn=False)


def _counter_for(one: IrnCombatant, item: Item) -> str | None:
    """A thing that is only a name, as coins are, joins the counter of that name if all of it fits."""
    counter = next((name for name in one.counters if fold(name) == fold(item.name)), None)
    if counter is None or item != Item(name=item.name, count=item.count) or find(one.items, item.name):
        return None
    most = maximum_of(one.sheet, counter)
    return (
        counter if one.counters[counter] + item.count <= (limits.NUMBER if most is None else most) else None
    )


def check_move(fight: IrnFight, command: Give | Stow | Take) -> Iterator[Reason]:
    source, goal = _ends(command)
    item = held(fight, source, command.item)
    yield from _check_room(fight, goal, _handed(item, command.count))
    if source == goal:
        yield meaningless("irn.gives_itself", "IRN-37")
    yield from check_act(fight, command)
    if command.count > item.count:
        yield because("irn.too_few", "IRN-37", item=item.name, has=item.count)


def move(step: IrnStep, command: Give | Stow | Take) -> None:
    source, goal = _ends(command)
    one, item = step.fight.who[command.actor], held(step.fight, source, command.item)
    handed = _handed(item, command.count)
    spend(step, one.id, "other_actions")
    _put(step, source, with_count(_items(step.fight, source), item.name, item.count - handed.count))
    if goal and (counter := _counter_for(step.fight.who[goal], handed)):
        counters = step.fight.who[goal].counters
        step.update(goal, counters=counters | {counter: counters[counter] + handed.count})
        upkeep.follow(step, [goal])
    else:
        _put(step, goal, with_added(_items(step.fight, goal), handed))
    what = {"actor": one, "power": item.name, "count": handed.count}
    if isinstance(command, Give):
        step.log("irn.given", "IRN-37", target=step.fight.who[command.target], **what)
    else:
        step.log("irn.stowed" if goal is None else "irn.taken_out", "IRN-37", **what)
    end_turn(step, one.id)


def check_add(fight: IrnFight, command: AddItem) -> Iterator[Reason]:
    return _check_room(fight, command.target, command.item)


def add(step: IrnStep, command: AddItem) -> None:
    holder, item = command.target, command.item
    _put(step, holder, with_added(_items(step.fight, holder), item))
    step.log("irn.item_added", "GM-3", target=_who(step.fight, holder), item=item.name, count=item.count)


def check_set(fight: IrnFight, command: SetItem) -> Iterator[Reason]:
    held(fight, command.target, command.name)
    if command.item.name != command.name and find(_items(fight, command.target), command.item.name):
        yield meaningless("refusal.name_taken", name=command.item.name)


def set_item(step: IrnStep, command: SetItem) -> None:
    holder, item = command.target, command.item
    _put(step, holder, replaced(_items(step.fight, holder), command.name, item))
    step.log("irn.item_set", "GM-3", target=_who(step.fight, holder), item=item.name, count=item.count)


def check_remove(fight: IrnFight, command: RemoveItem) -> list[Reason]:
    held(fight, command.target, command.item)
    return []


def remove(step: IrnStep, command: RemoveItem) -> None:
    holder, item = command.target, held(step.fight, command.target, command.item)
    count = min(command.count or item.count, item.count)
    _put(step, holder, with_count(_items(step.fight, holder), item.name, item.count - count))
    step.log("irn.item_removed", "GM-3", target=_who(step.fight, holder), item=item.name, count=count)
