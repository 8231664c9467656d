"""Exact chances, counted in whole numbers of ways until they are shown."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from gm_assistant.rules.core.dice import Dice

# How many numbers a count may add up before it would be felt in a key press.
WORK_LIMIT = 60_000


class TooLarge(Exception):
    """The dice have too many outcomes to count without making the GM wait."""


class Odds(NamedTuple):
    """`hit` is the chance of success. A plain check has no `life_lost`."""

    hit: Fraction
    down: Fraction = Fraction(0)
    life_lost: dict[int, Fraction] | None = None


@lru_cache(maxsize=256)
def ways(dice: Dice, best_of: int = 1) -> dict[int, int]:
    """In how many ways the dice show each total, keeping the best of several throws."""
    if dice.lowest * dice.highest > WORK_LIMIT:
        raise TooLarge
    counts = [1]
    for count, sides in dice.groups:
        for _ in range(count):
            sums = list(accumulate([0] * sides + counts + [0] * (sides - 1)))
            counts = [high - low for high, low in zip(sums[sides:], sums, strict=False)]
    if best_of > 1:
        at_most = [total**best_of for total in accumulate([0, *counts])]
        counts = [high - low for high, low in zip(at_most[1:], at_most, strict=False)]
    return dict(enumerate(counts, dice.lowest))
