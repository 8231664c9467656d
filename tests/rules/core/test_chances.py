from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from gm_assistant.rules.core.chances import Odds, TooLarge, minus, plus, ways, wound_odds
from gm_assistant.rules.core.dice import Dice


@pytest.mark.parametrize("best_of", [1, 2, 3])
def test_ways_are_those_found_by_listing_every_fall(best_of):
    totals = [sum(faces) for faces in product(range(1, 4), range(1, 4), range(1, 5))]
    assert ways(Dice(((2, 3), (1, 4))), best_of) == Counter(map(max, product(totals, repeat=best_of)))


def test_sums_and_differences_are_those_found_pair_by_pair():
    random = Random(3)
    for _ in range(200):
        first, second = (
            {random.randint(-20, 20): random.randint(1, 10 ** random.randint(1, 30)) for _ in range(size)}
            for size in (random.randint(0, 6), random.randint(0, 6))
        )
        for sign, combine in ((1, plus), (-1, minus)):
            expected = Counter()
            for one, other in product(first, second):
                expected[one + sign * other] += first[one] * second[other]
            assert combine(first, second) == expected


def test_life_lost_stops_at_the_life_there_is():
    odds = wound_odds(Fraction(1, 2), ways(Dice(((1, 4),))), lambda damage: damage - 1, life=2)
    assert odds == Odds(
        Fraction(1, 2), Fraction(1, 4), {0: Fraction(5, 8), 1: Fraction(1, 8), 2: Fraction(1, 4)}
    )


def test_the_largest_dice_are_refused_before_any_counting():
    with pytest.raises(TooLarge):
        ways(Dice(((100, 1000),)))
