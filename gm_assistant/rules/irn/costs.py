"""What a strike or a power costs, and paying it (IRN-32)."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from gm_assistant.rules.core.events import Reason, Word, because
from gm_assistant.rules.irn import upkeep
from gm_assistant.rules.irn.belongings import with_count
from gm_assistant.rules.irn.names import folded
from gm_assistant.rules.irn.state import IrnCombatant, IrnStep

Kind = Literal["life", "counter", "item"]
KINDS: tuple[Kind, ...] = ("life", "counter", "item")
_LIFE = ("life", "жизнь")


class Price(NamedTuple):
    """One part of a cost, and what the payer has of it."""

    name: str
    kind: Kind  # what the payer has none of counts as an item
    amount: int
    has: int

    @property
    def spare(self) -> int:
        """A cost in life must leave 1."""
        return max(0, self.has - 1) if self.kind == "life" else self.has

    @property
    def payable(self) -> bool:
        return self.amount <= self.spare

    @property
    def what(self) -> Word | str:
        return Word("irn.life") if self.kind == "life" else self.name


def prices(one: IrnCombatant, cost: Mapping[str, int]) -> list[Price]:
    """`cost` is a Skill's or a power's. A name means life, or else a counter, or else an item."""
    found: dict[tuple[str, str], Price] = {}
    for name, amount in cost.items():
        price = _price(one, name, amount)
        same = found.get((price.kind, price.name))
        found[price.kind, price.name] = price._replace(amount=amount + same.amount) if same else price
    return list(found.values())


def _price(one: IrnCombatant, name: str, amount: int) -> Price:
    key = folded(name)
    if key in _LIFE:
        return Price("life", "life", amount, one.life)
    for counter, value in one.counters.items():
        if folded(counter) == key:
            return Price(counter, "counter", amount, value)
    for item in one.items:
        if folded(item.name) == key:
            return Price(item.name, "item", amount, item.count)
    return Price(name, "item", amount, 0)


def can_pay(one: IrnCombatant, cost: Mapping[str, int]) -> bool:
    return not cost or all(price.payable for price in prices(one, cost))


def times_payable(one: IrnCombatant, cost: Mapping[str, int], most: int) -> int:
    return min([most, *(price.spare // price.amount for price in prices(one, cost))]) if cost else most


def check_cost(one: IrnCombatant, cost: Mapping[str, int]) -> Iterator[Reason]:
    for price in prices(one, cost) if cost else ():
        if not price.payable:
            key = "irn.cannot_pay_life" if price.kind == "life" else "irn.cannot_pay"
            yield because(key, "IRN-32", actor=one, what=price.what, amount=price.amount, has=price.has)


def pay(step: IrnStep, id: str, cost: Mapping[str, int], kinds: Collection[Kind] = KINDS) -> None:
    """A forced step pays what there is (GM-1)."""
    for price in prices(step.fight.who[id], cost) if cost else ():
        if price.kind not in kinds:
            continue
        one, paid = step.fight.who[id], min(price.amount, price.spare)
        step.log("irn.paid", "IRN-32", actor=one, what=price.what, paid=paid, left=price.has - paid)
        if price.kind == "counter":
            step.update(id, counters=one.counters | {price.name: price.has - paid})
            upkeep.follow(step, [id])
        elif price.kind == "item":
            step.update(id, items=with_count(one.items, price.name, price.has - paid))
        else:
            # The spell is set aside, since this loss of life never breaks it.
            step.update(id, casting=None)
            step.add_life(id, -paid)
            step.update(id, casting=one.casting)
