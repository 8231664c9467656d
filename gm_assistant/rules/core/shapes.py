"""How the groups of dice in a roll make its total, where they are not just added."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.pools import AnyDice, Group
from gm_assistant.rules.core.terms import Term, Worked, added, negated

BY_ZERO = "formula.by_zero"
HELD_DICE = "formula.held_dice"
HELD_PRODUCT = "formula.held_product"


def _times(first: int, second: int) -> int:
    return max(-limits.PRODUCT, min(first * second, limits.PRODUCT))


def _divided(first: int, second: int) -> int:
    return first // second if second else 0


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "product": _times,
    "quotient": _divided,
    "min": min,
    "max": max,
}


class Operation(NamedTuple):
    operator: str
    operands: tuple["Sum", ...]

    def term(self, dice: Sequence[Term], warnings: list[str]) -> Term:
        operands = tuple(operand.dice_terms(dice, warnings) + operand.terms for operand in self.operands)
        value, *others = map(added, operands)
        label = self.operator
        if label == "quotient" and not others[0]:
            warnings.append(BY_ZERO)
            label = "by_zero"
        elif label == "product" and abs(value * others[0]) > limits.PRODUCT:
            warnings.append(HELD_PRODUCT)
        for other in others:
            value = OPERATORS[self.operator](value, other)
        return Worked.of(f"term.{label}", value, operands)

    def ends(self, groups: Sequence[AnyDice]) -> tuple[int, int]:
        ends, *others = [operand.ends(groups) for operand in self.operands]
        for low, high in others:
            # A quotient is largest beside a divisor of 0.
            seconds = {low, high, *(it for it in (-1, 0, 1) if low <= it <= high)}
            values = [OPERATORS[self.operator](*pair) for pair in product(ends, seconds)]
            ends = min(values), max(values)
        return ends


class Sum(NamedTuple):
    terms: tuple[Term, ...]  # what needs no dice
    parts: tuple[tuple[int, int | Operation], ...]  # each with its sign; a number is a group's place

    def dice_terms(self, dice: Sequence[Term], warnings: list[str]) -> tuple[Term, ...]:
        """The parts as terms, given each group's."""
        terms = []
        for sign, part in self.parts:
            term = dice[part] if isinstance(part, int) else part.term(dice, warnings)
            terms.append(term if sign > 0 else negated(term))
        return tuple(terms)

    def ends(self, groups: Sequence[AnyDice]) -> tuple[int, int]:
        lowest = highest = added(self.terms)
        for sign, part in self.parts:
            low, high = (
                (groups[part].lowest, groups[part].highest) if isinstance(part, int) else part.ends(groups)
            )
            lowest, highest = (lowest + low, highest + high) if sign > 0 else (lowest - high, highest - low)
        return lowest, highest


class Shape(NamedTuple):
    """How a roll's groups of dice make its total, leaving out the roll's `terms`, which are only added."""

    sum: Sum
    groups: tuple[AnyDice, ...]
    under: bool = False
    warnings: tuple[str, ...] = ()  # phrases, for what was wrong before any die fell

    def value(self, faces: Sequence[int]) -> int:
        return added(self.sum.dice_terms([Term("", face) for face in faces], []))

    def ends(self) -> tuple[int, int]:
        return self.sum.ends(self.groups)

    @property
    def endless(self) -> bool:
        return any(isinstance(group, Group) and group.endless for group in self.groups)

    def wants_low(self, part: int) -> bool:
        """Whether less on this group is better, as it is under a target."""
        faces = [group.highest for group in self.groups]
        at_highest = self.value(faces)
        faces[part] = self.groups[part].lowest
        return self.value(faces) > at_highest
