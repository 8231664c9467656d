"""The exact ways of a roll's total, and of its first group of dice together with its total."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from gm_assistant.rules.core.dice import NO_TWEAK, AnyDice, Roll, Term, Tweak, added, as_group
from gm_assistant.rules.core.formulas.counting import (
    KEY_PRESS,
    Budget,
    TooLarge,
    Ways,
    best_of,
    paired,
    pool_ways,
    summed,
)
from gm_assistant.rules.core.shapes import OPERATORS, Operation, Shape, Sum

_SAMPLES = 400


def shape_of(roll: Roll) -> Shape:
    if roll.shape:
        return roll.shape
    return Shape(Sum((), ((1, 0),)), (roll.dice,)) if roll.dice.groups else Shape(Sum((), ()), ())


def total_ways(roll: Roll, tweak: Tweak = NO_TWEAK, work: int = KEY_PRESS) -> Ways:
    """Extra dice go to the first group. Raises `TooLarge` rather than do more than that much `work`."""
    if not roll.dice.groups:
        return {roll.bonus: 1}
    ways = _shape_ways(shape_of(roll), roll.best_of + tweak.extra_dice, work)
    if ways is None:
        raise TooLarge
    bonus = roll.bonus + tweak.modifier
    return {number + bonus: weight for number, weight in ways.items()}


def totals_by_first_group(roll: Roll, tweak: Tweak = NO_TWEAK) -> dict[int, Ways]:
    """For each number that the first group comes to (`Total.die`), the ways of each total along with it."""
    if not roll.dice.groups:
        return {0: {roll.bonus: 1}}
    return _by_first_group(shape_of(roll), roll.best_of + tweak.extra_dice, roll.bonus + tweak.modifier)


@lru_cache(maxsize=128)
def _by_first_group(shape: Shape, throws: int, bonus: int) -> dict[int, Ways]:
    budget = Budget()
    first, *others = _groups_ways(shape, throws, budget)
    whole = shape.sum._replace(terms=(Term("", bonus),))
    return {face: _sum_ways(whole, [{face: weight}, *others], budget) for face, weight in first.items()}


def may_divide_by_zero(roll: Roll, work: int = KEY_PRESS) -> bool:
    """Whether the dice can make a divisor 0. False where that is too much to count."""
    shape = shape_of(roll)
    divisors, budget = list(_divisors(shape.sum)), Budget(work)
    try:
        groups = _groups_ways(shape, 1, budget) if divisors else []
        return any(0 in _sum_ways(divisor, groups, budget) for divisor in divisors)
    except TooLarge:
        return False


def _divisors(whole: Sum) -> Iterator[Sum]:
    for _, part in whole.parts:
        if isinstance(part, Operation):
            yield from part.operands[1:] if part.operator == "quotient" else ()
            for operand in part.operands:
                yield from _divisors(operand)


def ends_of(roll: Roll) -> tuple[int, int]:
    """The least and the most that the app can roll, at any size."""
    low, high = shape_of(roll).ends()
    return low + roll.bonus, high + roll.bonus


@lru_cache(maxsize=1024)
def mean_and_variance(shape: Shape) -> tuple[float, float]:
    """Exact where the ways can be counted; else from a sample that is always the same."""
    ways = _shape_ways(shape, 1, KEY_PRESS)
    if ways is None:
        random = Random(0)
        ways = Counter(shape.value([it.roll(random) for it in shape.groups]) for _ in range(_SAMPLES))
    whole = sum(ways.values())
    mean = sum(number * weight for number, weight in ways.items()) / whole
    return mean, sum((number - mean) ** 2 * (weight / whole) for number, weight in ways.items())


@lru_cache(maxsize=512)
def _shape_ways(shape: Shape, throws: int, work: int) -> Ways | None:
    """None is remembered too, so that a formula too large costs nothing on the next key press."""
    budget = Budget(work)
    try:
        return _sum_ways(shape.sum, _groups_ways(shape, throws, budget), budget)
    except TooLarge:
        return None


def _groups_ways(shape: Shape, throws: int, budget: Budget) -> list[Ways]:
    ways = [_group_ways(group, budget) for group in shape.groups]
    if throws > 1:
        budget.spend(len(ways[0]) * (3 + (sum(ways[0].values()).bit_length() * throws) ** 2 / 400_000))
        ways[0] = best_of(ways[0], throws, low=shape.wants_low(0))
    return ways


def _group_ways(dice: AnyDice, budget: Budget) -> Ways:
    pools = [pool_ways(pool, budget) for pool in as_group(dice).pools]
    return pools[0] if len(pools) == 1 else summed([(1, ways) for ways in pools], budget)


def _sum_ways(whole: Sum, groups: Sequence[Ways], budget: Budget) -> Ways:
    # Each group stands in one place of the formula, so the parts are independent.
    parts: list[Ways] = [{added(whole.terms): 1}]
    budget.spend(40)
    for sign, part in whole.parts:
        ways = groups[part] if isinstance(part, int) else _operation_ways(part, groups, budget)
        parts.append(ways if sign > 0 else {-number: weight for number, weight in ways.items()})
    return summed([(1, ways) for ways in parts], budget)


def _operation_ways(operation: Operation, groups: Sequence[Ways], budget: Budget) -> Ways:
    ways, *others = [_sum_ways(operand, groups, budget) for operand in operation.operands]
    for other in others:
        ways = paired(ways, other, OPERATORS[operation.operator], budget)
    return ways
