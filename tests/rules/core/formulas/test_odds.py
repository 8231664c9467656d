"""The counted odds are those of the code that really rolls."""

from itertools import product

import icepool
import pytest

from gm_assistant.rules.core.chances import TooLarge, totals
from gm_assistant.rules.core.dice import NO_TWEAK, Tweak, can_show, throw
from gm_assistant.rules.core.formulas.odds import ends_of, mean_and_variance, shape_of, totals_by_first_group
from gm_assistant.rules.core.throws import counted, joint_total, parts_of
from tests.rules.core.formulas.support import brute_force, roll_of, shares


def rolled(roll, random, tweak=NO_TWEAK):
    parts = parts_of(roll)
    throws = [throw(part, random, NO_TWEAK if part.part else tweak) for part in parts]
    for part, thrown in zip(parts, throws, strict=True):
        # The single dice, read again as a saved fight reads them, come to the same.
        assert can_show(part, thrown.faces)
        assert can_show(part, tuple(map(int, thrown.faces)))
        assert counted(part, thrown) == thrown
    return joint_total(roll, throws, [])


def agree(text):
    roll = roll_of(text, rank=2, zero=0)
    expected = brute_force(lambda random: rolled(roll, random).value)
    assert shares(totals(roll)) == expected, text
    assert ends_of(roll) == (min(expected), max(expected)), text


@pytest.mark.parametrize("explode", ["", "!", "!!"])
@pytest.mark.parametrize("again", ["", "ro<=1"])
def test_every_combination_of_what_follows_the_dice(again, explode):
    keeps = ["", "kh", "kl1", "dl", "dh1", "kh3", "dl3", "dh3"]
    for keep, count in product(keeps, ["", ">=2", "<=1"]):
        agree(f"2d{2 if explode else 3}{again}{explode}{keep}{count}")


@pytest.mark.parametrize(
    "text",
    [
        *("4d6kh3", "4d4dh2", "5d3kl3>=2", "3d4ro>=3kh2", "d%", "4dF", "3dFkh2", "3dF>=0", "2dFro<=-1"),
        *(
            "dF!",
            "2dF!!kh",
            "2dF!dl",
            "d1!",
            "2d1!!",
            "2d1!kh3",
            "2d3!!kl",
            "2d3!dh2>=2",
            "d6kh0",
            "2d3ro<=1!kh2",
            "2d3ro>=3!dl",
        ),
        *("d20 - d4", "rank - d6", "d4 + -1", "-d6 / 2", "(d6 - 4) / 2", "d6 / (d3 - 2)", "d6 / zero"),
        *("d4 * d4 - d4", "2 * (d4 + d6) + d2", "max(d6, d8)", "min(d4, d6, 3)", "max(1, d4 - rank) * -2"),
        *("(rank)d4", "2d(rank + 1)", "(zero)d6 + d4", "2d(zero)", "(rank)d(rank)kh", "d2! + 2d3kh - d2!!"),
        *("d20 under 5 * rank", "2d6 under 6 + d4", "7", "rank * 10 / 3"),
    ],
)
def test_each_operator(text):
    agree(text)


@pytest.mark.parametrize("text", ["d6 + rank", "d8 under 5", "2d3kh * 2 - d4", "10 - d2!"])
@pytest.mark.parametrize("tweak", [NO_TWEAK, Tweak(-2, 1)])
def test_the_first_group_and_the_total_are_counted_together(text, tweak):
    roll = roll_of(text, rank=2)
    expected = brute_force(lambda random: ((total := rolled(roll, random, tweak)).die, total.value))
    joint = totals_by_first_group(roll, tweak)
    assert shares({(die, it): n for die, ways in joint.items() for it, n in ways.items()}) == expected
    assert shares(totals(roll, tweak)) == brute_force(lambda random: rolled(roll, random, tweak).value)


def test_an_extra_die_under_a_target_keeps_the_lower():
    assert shares(totals(roll_of("d2 under 1"), Tweak(0, 1)))[0] == 0.75


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("10d10kh4", lambda: icepool.d10.highest(10, 4)),
        ("8d6dh3", lambda: icepool.d6.lowest(8, 5)),
        ("5d6!!kh3", lambda: icepool.d6.explode(depth=9).highest(5, 3)),
        ("6d10!", lambda: 6 @ icepool.d10.explode(depth=9)),
        ("30d10>=8", lambda: 30 @ icepool.d10.map(lambda face: int(face >= 8))),
        ("8d6ro<=2", lambda: 8 @ icepool.d6.reroll([1, 2], depth=1)),
    ],
)
def test_large_pools_agree_with_icepool(text, theirs):
    assert shares(totals(roll_of(text))) == shares(dict(theirs().items()))


@pytest.mark.parametrize(
    "text", ["100d1000kh50", "100d1000!", "100d10ro<=2!dl5", "d1000 * d1000", "50d100!!kh9"]
)
def test_a_formula_too_large_says_so_and_still_has_a_range_and_a_mean(text):
    roll = roll_of(text)
    with pytest.raises(TooLarge):
        totals(roll)
    low, high = ends_of(roll)
    assert low < mean_and_variance(shape_of(roll))[0] < high
