from contextlib import suppress
from random import Random

import pytest
from pydantic import TypeAdapter, ValidationError

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.chances import TooLarge, totals
from gm_assistant.rules.core.dice import Dice, Term, throw
from gm_assistant.rules.core.formula import CheckText, FormulaText, parse
from gm_assistant.rules.core.formulas.bound import bind, names_of
from gm_assistant.rules.core.formulas.odds import ends_of
from gm_assistant.rules.core.formulas.syntax import read
from gm_assistant.rules.core.shapes import HELD_DICE, HELD_PRODUCT
from gm_assistant.rules.core.throws import joint_total, parts_of
from gm_assistant.text.catalog import LANGUAGES, speaking
from gm_assistant.text.problems import mistake_text, problems_of
from tests.rules.core.formulas.support import lookup_of, roll_of

CHECK = TypeAdapter(CheckText)


def mistake_in(text):
    with pytest.raises(ValueError, match="formula") as caught:
        read(text)
    for language in LANGUAGES:
        with speaking(language):
            assert mistake_text(caught.value.type, caught.value.context)
    return caught.value.type.removeprefix("formula."), caught.value.context


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) × 3", 9),
        ("7 - 2 - 1", 4),
        ("7 - (2 - rank)", 8),
        ("-7 / 2", -4),
        ("0 - 7 / 2", -3),
        ("12 / 2 * 3", 18),
        ("5 / 0", 0),
        ("4 + -1", 3),
        ("4 − − 1", 5),
        ("МАКС(1; мин(rank, 9))", 3),
        ("5 под 4 * rank", 7),
        ("(rank - 3)d6 + 2d(0 - rank)", 0),
    ],
)
def test_arithmetic(text, value):
    assert bind(text, lookup_of({"rank": 3})).total.value == value


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("2d6 + rank + (к4 + 1)", ["2d6 + d4"]),
        ("2Д20KH + d%", ["2d20kh1 + d100"]),
        ("d20 - d4 + d6 - d8", ["d20 + d6", "d4", "d8"]),
        ("d20 - (d4 + d6)", ["d20", "d4 + d6"]),
        ("max(d6, d8)", ["d6", "d8"]),
        ("2 * d6 + dF", ["d6", "dF"]),
        ("d100 under 50 + d10", ["d100", "d10"]),
        ("(rank)d(rank * 2)ro<=1!!dl2 ≥ 4", ["3d6ro<=1!!dl2>=4"]),
    ],
)
def test_dice_that_are_only_added_make_one_group(text, groups):
    assert [str(part.dice) for part in parts_of(roll_of(text, rank=3))] == groups


def test_a_plain_sum_stays_on_the_plain_path():
    roll = roll_of("2d6 + rank * 2 - 1", rank=3)
    assert (roll.dice, roll.shape, roll.bonus) == (Dice(((2, 6),)), None, 5)


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        ("", "gap", 1),
        ("d6 +", "gap", 5),
        ("d6 + * 2", "gap", 6),
        ("max(1, )", "gap", 8),
        ("d6 rank", "no_operator", 4),
        ("2(d6)", "no_operator", 2),
        ("1.5 * d6", "fraction", 2),
        ("d6 + (1", "unclosed", 6),
        ("d6 + 1)", "unopened", 7),
        ("max(d6)", "two_operands", 1),
        ("d20 + 5 >= 10", "only_after_dice", 9),
        ("4d6kh3!", "after_dice", 7),
        ("(d4)d6", "dice_in_dice", 2),
        ("(d100 under 50)", "under_whole", 7),
        ("d100 under 50 under 9", "under_whole", 15),
        ("d6 # 2", "stray", 4),
        ("1 + 0d6", "dice_limit", 5),
        ("60d6 - 41d6", "dice_limit", 8),
        ("2 * 1000001", "number_limit", 5),
        ("d6kh" + "9" * 400, "number_limit", 5),
        ("(" * 21 + "1" + ")" * 21, "depth_limit", 21),
        ("1*" * 200 + "1", "depth_limit", 42),
        ("1+" * 250 + "1", "length_limit", 501),
    ],
)
def test_a_mistake_has_a_cause_and_a_place(text, cause, place):
    found, values = mistake_in(text)
    assert (found, values["place"]) == (cause, place)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("2d6r1", "2d6ro<=1"),
        ("2d6r<=2", "2d6ro<=2"),
        ("2d6r", "2d6ro<=1"),
        ("4d6k3", "4d6kh3"),
        ("2d20k", "2d20kh"),
        ("4d6d1", "4d6dl1"),
        ("d6x", "d6!"),
        ("1 + 3d6e", "3d6!"),
        ("6d10>8", "6d10>=8"),
        ("6d10! < 3", "6d10!<=3"),
    ],
)
def test_another_tools_spelling_is_refused_with_ours(text, right):
    assert mistake_in(text)[1]["right"] == right


def test_a_model_refuses_a_huge_product_and_a_roll_under_that_is_no_check():
    for adapter, text, said in (
        (CHECK, "d1000 * 1000000 * 2", "Character 17: A product"),
        (TypeAdapter(FormulaText), "d6 under 3", "Character 4: “under” is only for checks"),
    ):
        with pytest.raises(ValidationError) as caught:
            adapter.validate_python(text)
        assert problems_of(caught.value)[0].message.startswith(said)


def test_names_that_pass_a_limit_are_held_to_it_with_a_warning():
    huge = lookup_of({"n": limits.NUMBER})
    assert bind("(n)d(n)", huge).dice == Dice(((100, 1000),))
    assert bind("(n)d(n)", huge).warnings == (HELD_DICE,)
    assert (bind("n * n", huge).total.value, bind("n * n", huge).warnings) == (
        limits.PRODUCT,
        (HELD_PRODUCT,),
    )


@pytest.mark.parametrize("stat", ["max", "d6x", "grace under fire", "dF", "d20kh", "under", "сила под огнем"])
@pytest.mark.parametrize("text", ["d4 + {}", "d4 + 2 * {}", "max({0}, 1) + d4", "d100 under {}"])
def test_a_stat_beats_any_word_of_the_language(text, stat):
    text = CHECK.validate_python(text.format(stat))
    assert names_of(text, lookup_of({stat: 7, "grace": 1, "fire": 2})) == (stat,)


def test_without_that_stat_the_word_is_the_languages():
    assert str(roll_of("dF").dice) == "dF"
    assert roll_of("d20 + grace under fire", grace=1, fire=2).under
    # A sheet that has no part of it is told which stat it lacks.
    assert bind("d20 + grace under fire").missing == ("grace under fire",)


@pytest.mark.parametrize(
    "text",
    [
        *(" 2 d 6 + К 4", "+d6 − ОМ  Ловкости", "2000000 - 1999999", "007d006", "d + d f + dodge", "d6²"),
        *("x d6x", "under fire", "x under", "a under b under c", "dFx - d6_1", "min - max", "ᲁ6\n+\t1"),
    ],
)
def test_a_plain_sum_means_what_it_always_did(text):
    plain = parse(text)
    values = {name: 10**place for place, (_, name) in enumerate(plain.names)}
    roll = roll_of(text, **values)
    assert (roll.dice, roll.shape) == (plain.dice, None)
    number = [Term("", plain.number)] * bool(plain.number)
    assert roll.terms == (*(Term("", sign * values[name], name) for sign, name in plain.names), *number)


def test_any_text_either_rolls_within_its_range_or_is_refused_at_a_place_within_it():
    random = Random(12)
    operands = [
        *"1236",
        "0",
        "d6",
        "2d4",
        "dF",
        "к%",
        "rank",
        "max",
        "(rank)d3",
        "d6x",
        "max(d4, 2)",
        "(d2 - 1)",
    ]
    others = [
        *"+-*/+-*/(),! ",
        " under ",
        "kh",
        "dl2",
        "ro<=2",
        ">=3",
        "!!",
        "<",
        "d",
        "٣",
        "\0",
        "{0}",
        "🎲",
    ]
    accepted = 0
    for _ in range(4000):
        pieces = [random.choice(others if place % 2 else operands) for place in range(random.randint(0, 7))]
        text = "".join(random.sample(pieces, len(pieces)) if random.random() < 0.3 else pieces)
        try:
            CHECK.validate_python(text)
        except ValidationError as error:
            assert 1 <= error.errors()[0]["ctx"]["place"] <= len(text) + 1
            assert problems_of(error)[0].message
            continue
        accepted += 1
        roll = roll_of(text, rank=random.randint(-1, 3))
        total = joint_total(roll, [throw(part, random) for part in parts_of(roll)], []).value
        low, high = ends_of(roll)
        assert low <= total <= high, text
        with suppress(TooLarge):
            assert total in totals(roll), text
    assert 400 < accepted < 3600
