"""Exact chances, counted in whole numbers of ways until they are shown."""

import struct
from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from gm_assistant.rules.core.dice import NO_TWEAK, Dice, Roll, Tweak, Tweaks
from gm_assistant.rules.core.formulas.counting import TooLarge as TooLarge
from gm_assistant.rules.core.formulas.counting import Ways as Ways
from gm_assistant.rules.core.formulas.odds import total_ways

# How many numbers a count may add up before it would be felt in a key press.
WORK_LIMIT = 60_000
# The same for `plus`, in bytes of its two factors.
PRODUCT_LIMIT = 40_000
_STRUCT_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}
_NEVER = Fraction(0)


class Odds(NamedTuple):
    """`hit` is the chance of success. A plain check has no `life_lost`."""

    hit: Fraction
    down: Fraction = _NEVER
    life_lost: dict[int, Fraction] | None = None


@lru_cache(maxsize=256)
def ways(dice: Dice, best_of: int = 1) -> dict[int, int]:
    """In how many ways the dice show each total, keeping the best of several throws."""
    lowest = highest = 0
    for how_many, sides in dice.groups:
        lowest, highest = lowest + how_many, highest + how_many * sides
    if lowest * highest > WORK_LIMIT:
        raise TooLarge
    counts = [1]
    for how_many, sides in dice.groups:
        for _ in range(how_many):
            if counts == [1]:
                counts *= sides
                continue
            sums = list(accumulate([0] * sides + counts + [0] * (sides - 1)))
            counts = list(map(sub, sums[sides:], sums))
    if best_of > 1:
        at_most = [total**best_of for total in accumulate([0, *counts])]
        counts = list(map(sub, at_most[1:], at_most))
    return dict(enumerate(counts, lowest))


def totals(roll: Roll, tweak: Tweak = NO_TWEAK) -> Ways:
    """A formula without dice is never put before the GM, so it takes no tweak."""
    if not roll.dice.groups:
        return {roll.bonus: 1}
    if roll.shape or not isinstance(roll.dice, Dice):
        return total_ways(roll, tweak)
    bonus = roll.bonus + tweak.modifier
    return {face + bonus: weight for face, weight in ways(roll.dice, roll.best_of + tweak.extra_dice).items()}


def tweaked_totals(roll: Roll, tweaks: Tweaks) -> Ways:
    return totals(roll, tweaks.get(roll.roller, NO_TWEAK))


def count(outcomes: Ways) -> int:
    return sum(outcomes.values())


def at_least(outcomes: Ways, least: int) -> Ways:
    return {number: weight for number, weight in outcomes.items() if number >= least}


def mapped(outcomes: Ways, change: Callable[[int], int]) -> dict[int, int]:
    changed: dict[int, int] = {}
    for number, weight in outcomes.items():
        new = change(number)
        changed[new] = changed.get(new, 0) + weight
    return changed


def scaled(outcomes: Ways, factor: int) -> Ways:
    if factor:
        return {number * factor: weight for number, weight in outcomes.items()}
    return {0: count(outcomes)} if outcomes else {}


def floored(outcomes: Ways) -> Ways:
    """What is below 0 counts as 0."""
    kept = at_least(outcomes, 1)
    return {0: count(outcomes) - count(kept), **kept} if len(kept) < len(outcomes) else kept


def either(first: Ways, second: Ways) -> Ways:
    """The ways of two cases that exclude each other."""
    both = dict(first)
    for number, weight in second.items():
        both[number] = both.get(number, 0) + weight
    return both


def plus(first: Ways, second: Ways) -> Ways:
    """The sum of two independent numbers."""
    if not first or not second:
        return {}
    if len(second) == 1:
        ((shift, times),) = second.items()
        return {number + shift: weight * times for number, weight in first.items()}
    # Written as the digits of two long integers, all the pairs are summed by one multiplication.
    width = (count(first) * count(second)).bit_length() // 8 + 1
    spans = [range(min(outcomes), max(outcomes) + 1) for outcomes in (first, second)]
    length = len(spans[0]) + len(spans[1])
    if length * width > PRODUCT_LIMIT:
        raise TooLarge
    product = 1
    for outcomes, span in zip((first, second), spans, strict=True):
        product *= _packed([outcomes.get(number, 0) for number in span], width)
    weights = _unpacked(product, length, width)
    return {number: weight for number, weight in enumerate(weights, spans[0][0] + spans[1][0]) if weight}


def _packed(digits: list[int], width: int) -> int:
    """`width` is that of a digit, in bytes."""
    if width in _STRUCT_CODES:
        return int.from_bytes(struct.pack(f"<{len(digits)}{_STRUCT_CODES[width]}", *digits), "little")
    return int.from_bytes(b"".join([digit.to_bytes(width, "little") for digit in digits]), "little")


def _unpacked(number: int, length: int, width: int) -> Sequence[int]:
    packed = number.to_bytes(length * width, "little")
    if width in _STRUCT_CODES:
        return struct.unpack(f"<{length}{_STRUCT_CODES[width]}", packed)
    return [int.from_bytes(packed[at : at + width], "little") for at in range(0, len(packed), width)]


def reaching(first: Ways, second: Ways, lead: int) -> int:
    """In how many ways the first is `lead` or more above the second. Far quicker than `minus`."""
    if not second:
        return 0
    numbers = sorted(second)
    up_to = [0, *accumulate(map(second.__getitem__, numbers))]
    total = 0
    for number, weight in first.items():
        total += weight * up_to[bisect_right(numbers, number - lead)]
    return total


def minus(first: Ways, second: Ways) -> Ways:
    return plus(first, {-number: weight for number, weight in second.items()})


def wound_odds(hit: Fraction, damage: Ways, loss: Callable[[int], int], life: int) -> Odds:
    """`damage` is what a hit deals, and `loss` what that costs a target who has `life` to lose."""
    hits, tries = hit.as_integer_ratio()
    rolls = count(damage) if hits else 1
    lost, whole = {0: (tries - hits) * rolls}, tries * rolls
    for total, weight in damage.items():
        amount = loss(total)
        if amount > life:
            amount = life
        lost[amount] = lost.get(amount, 0) + weight * hits
    chances: dict[int, Fraction] = {}  # by weight, since many are equal and a fraction is slow to make
    life_lost = {}
    for amount in sorted(lost):
        if weight := lost[amount]:
            if weight not in chances:
                chances[weight] = Fraction(weight, whole)
            life_lost[amount] = chances[weight]
    return Odds(hit, life_lost.get(life, _NEVER) if life else _NEVER, life_lost)
