"""A formula with its names filled in: all that is left to know is what its groups of dice come to."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import NO_DICE, AnyDice, Dice, Roll, Term, Total, added, negated
from gm_assistant.rules.core.formulas.syntax import read_somehow
from gm_assistant.rules.core.formulas.tree import Added, Applied, Name, Node, Number, Thrown, Under, nodes_of
from gm_assistant.rules.core.pools import Group, Pool
from gm_assistant.rules.core.shapes import HELD_DICE, Operation, Shape, Sum

# The value of a name, as the log should show it; None for a name that is not there.
Lookup = Callable[[str], Term | None]

# The purposes of rolls that are no checks.
AMOUNTS = ("roll.damage", "roll.heal")


def no_names(name: str) -> None:
    return None


class Bound(NamedTuple):
    dice: AnyDice  # the first group
    terms: tuple[Term, ...]
    shape: Shape | None  # None where the total is just the dice plus the terms
    missing: tuple[str, ...]  # names that count as 0

    def roll(
        self, roller: str, name: str, purpose: str, own: bool = False, extra: tuple[Term, ...] = ()
    ) -> Roll:
        return Roll(roller, name, purpose, self.dice, self.terms + extra, own, 1, self.shape)

    @property
    def total(self) -> Total:
        """Of a formula without dice."""
        return Total.of(*self.terms)

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.shape.warnings if self.shape else ()


def bind(text: str, lookup: Lookup = no_names, *, check: bool = True) -> Bound:
    """Never raises for a text that a model accepted. Damage and healing are no `check`."""
    return bind_tree(_tree(text, lookup, check), lookup)


def names_of(text: str, lookup: Lookup = no_names, *, check: bool = True) -> tuple[str, ...]:
    """Each name once. `lookup` only tells a stat from a word of the language."""
    nodes = nodes_of(_tree(text, lookup, check))
    return tuple(dict.fromkeys(node.name for node in nodes if isinstance(node, Name)))


@lru_cache(maxsize=1024)
def only_adds(text: str) -> bool:
    """Whether each name is just added or subtracted."""
    inside = (node for node in nodes_of(read_somehow(text)) if isinstance(node, Applied | Thrown))
    return not any(isinstance(it, Name) for node in inside for it in nodes_of(node))


def _tree(text: str, lookup: Lookup, check: bool) -> Node:
    return read_somehow(text, lambda name: lookup(name) is not None, check=check)


def bind_tree(tree: Node, lookup: Lookup) -> Bound:
    binder = _Binder(lookup)
    under = isinstance(tree, Under)
    terms, parts = binder.sum(Added(((-1, tree.roll), (1, tree.target))) if isinstance(tree, Under) else tree)
    groups = tuple(map(_as_dice, binder.groups))
    shape = None
    if under or binder.warnings or parts not in ((), ((1, 0),)):
        shape = Shape(Sum((), parts), groups, under, tuple(dict.fromkeys(binder.warnings)))
    return Bound(groups[0] if groups else NO_DICE, terms, shape, tuple(dict.fromkeys(binder.missing)))


def _as_dice(pools: list[Pool]) -> AnyDice:
    group = Group(tuple(pools))
    return Dice(group.groups) if all(pool.plain for pool in pools) else group


class _Binder:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._dice = 0
        self.groups: list[list[Pool]] = []
        self.missing: list[str] = []
        self.warnings: list[str] = []

    def sum(self, whole: Node) -> Sum:
        terms: list[Term] = []
        parts: list[tuple[int, int | Operation]] = []
        number = 0
        only_added: list[Pool] = []
        for sign, node in whole.parts if isinstance(whole, Added) else ((1, whole),):
            own: tuple[Term, ...] = ()
            if isinstance(node, Number):
                number += sign * node.value
            elif isinstance(node, Name):
                own = (self._named(node.name),)
            elif isinstance(node, Thrown):
                pool, group = self._pool(node), only_added if sign > 0 else []
                if pool is None:
                    terms.append(Term("term.no_dice", 0))
                    continue
                if not group:
                    parts.append((sign, len(self.groups)))
                    self.groups.append(group)
                group.append(pool)
            elif isinstance(node, Applied):
                operation = Operation(node.operator, tuple(map(self.sum, node.operands)))
                if any(operand.parts for operand in operation.operands):
                    parts.append((sign, operation))
                else:
                    own = (operation.term((), self.warnings),)
            else:
                own, inner = self.sum(node)
                parts += [(sign * inner_sign, part) for inner_sign, part in inner]
            terms += own if sign > 0 else map(negated, own)
        if number:
            terms.append(Term("", number))
        return Sum(tuple(terms), tuple(parts))

    def _named(self, name: str) -> Term:
        term = self._lookup(name)
        if term is None:
            self.missing.append(name)
        return term or Term("term.missing", 0, name)

    def _pool(self, thrown: Thrown) -> Pool | None:
        pool = thrown.pool
        dice = added(self.sum(thrown.how_many).terms) if thrown.how_many else pool.dice
        sides = added(self.sum(thrown.sides).terms) if thrown.sides else pool.sides
        if sides < 1:
            return None
        if self._dice + dice > limits.DICE or sides > limits.SIDES:
            self.warnings.append(HELD_DICE)
            dice, sides = min(dice, limits.DICE - self._dice), min(sides, limits.SIDES)
        if dice < 1:
            return None
        self._dice += dice
        return pool._replace(dice=dice, sides=sides)
