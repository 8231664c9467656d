from random import Random

import pytest

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Dice
from gm_assistant.rules.core.formula import Formula, parse
from gm_assistant.text.catalog import LANGUAGES, speaking, tr


def cause(text):
    """The phrase of the refusal, which must be sayable in every language."""
    with pytest.raises(ValueError, match="problem") as caught:
        parse(text)
    for language in LANGUAGES:
        with speaking(language):
            assert tr(caught.value.type, **caught.value.context or {})
    return caught.value.type.removeprefix("problem.")


def test_a_formula_adds_dice_numbers_and_names():
    names = ((1, "rank"), (-1, "ОМ Ловкости"))
    assert parse("2d6 + rank + к4 − 1 - ОМ  Ловкости+3") == Formula(Dice(((2, 6), (1, 4))), 2, names)
    assert parse("-2") == Formula(Dice(), -2, ())


@pytest.mark.parametrize("text", ["1d20", "D20", "1к20", "К20", "д20", " 1 d 20 "])
def test_each_letter_for_dice_works(text):
    assert parse(text).dice == Dice(((1, 20),))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "formula_gap"),
        ("d6 +", "formula_gap"),
        ("d6 + - 1", "formula_gap"),
        ("d20 - d4", "dice_subtracted"),
        ("2 * d6", "formula_term"),
        ("d6 rank", "formula_term"),
        ("1.5", "formula_term"),
        ("len('ab')", "formula_term"),
        ("0d6", "dice_limit"),
        ("d0", "dice_limit"),
        ("101d6", "dice_limit"),
        ("60d6 + 41d6", "dice_limit"),
        ("d1001", "dice_limit"),
        ("9" * 400 + "d6", "dice_limit"),
        (str(limits.NUMBER + 1), "at_most"),
        ("1+" * limits.FORMULA_LENGTH + "1", "too_long"),
    ],
)
def test_a_bad_formula_names_its_cause(text, expected):
    assert cause(text) == expected


def test_the_limits_themselves_are_allowed():
    assert parse(f"100d1000 - {limits.NUMBER}") == Formula(Dice(((100, 1000),)), -limits.NUMBER, ())


def test_any_well_formed_formula_reads_back_as_it_was_written():
    random = Random(1)
    for _ in range(1000):
        groups, names, number, text = [], [], 0, ""
        for _ in range(random.randint(1, 8)):
            kind, sign = random.choice(["dice", "name", "number"]), random.choice([1, -1])
            if kind == "dice":
                groups.append((random.randint(1, 12), random.randint(1, limits.SIDES)))
                sign, term = 1, f"{groups[-1][0]}{random.choice('dDкКд')}{groups[-1][1]}"
            elif kind == "name":
                term = random.choice(["rank", "сила", "dodge", "d", "ОМ Ловкости", "x_2", "力"])
                names.append((sign, term))
            else:
                term = random.randint(0, 999)
                number += sign * term
            gap = " " * random.randint(0, 2)
            text += f"{gap}{'+' if sign > 0 else random.choice('-−–')}{gap}{term}"
        assert parse(text) == Formula(Dice(tuple(groups)), number, tuple(names)), text


def test_any_text_is_either_a_formula_within_the_limits_or_refused_with_a_cause():
    random = Random(2)
    pieces = [*"0123456789dк+-− ", "rank", "²", "٣", "\n", "\0", "{0}", "(", "İ", "🎲"]
    accepted = 0
    for _ in range(4000):
        text = "".join(random.choices(pieces, k=random.randint(0, 7)))
        try:
            dice = parse(text).dice
        except ValueError:
            assert cause(text)
        else:
            accepted += 1
            assert dice.lowest <= limits.DICE
            assert dice.lowest <= dice.roll(random) <= dice.highest <= limits.DICE * limits.SIDES
    assert 400 < accepted < 3600
