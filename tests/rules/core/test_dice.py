from collections import Counter
from random import Random

import pytest

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.answers import Question, ScriptedAnswers, TableAnswers
from gm_assistant.rules.core.dice import Dice, Roll, Term, Throw, Tweak, can_show, throw, total_of

ROLL = Roll("Ann", "Ann", "roll.attack", Dice(((2, 6), (1, 4))), (Term("term.rank", 3),))


def test_a_die_shows_each_of_its_faces_about_equally():
    random = Random(1)
    shown = Counter(Dice(((1, 6),)).roll(random) for _ in range(6000))
    assert sorted(shown) == [1, 2, 3, 4, 5, 6]
    assert all(900 < times < 1100 for times in shown.values())


@pytest.mark.parametrize(
    ("faces", "possible"),
    [((3,), True), ((16,), True), ((2,), False), ((17,), False), ((), False), ((5, 17), False)],
)
def test_several_dice_show_only_their_own_totals(faces, possible):
    assert can_show(ROLL, faces) is possible


def test_extra_dice_have_a_limit():
    assert can_show(ROLL, (5,) * (1 + limits.EXTRA_DICE))
    assert not can_show(ROLL, (5,) * (2 + limits.EXTRA_DICE))


def test_a_total_keeps_the_best_face_and_names_every_term():
    total = total_of(ROLL, Throw((4, 11), -2))
    assert (total.value, total.die) == (11 + 3 - 2, 11)
    assert [term.label for term in total.terms] == ["term.best_die", "term.rank", "term.modifier"]


def test_the_app_rolls_only_the_faces_that_were_not_typed():
    thrown = throw(ROLL, Random(1), Tweak(1, 2), shown=(7,))
    assert (len(thrown.faces), thrown.faces[0], thrown.modifier) == (3, 7, 1)


def test_scripted_dice_are_used_in_order_and_the_rest_come_from_the_seed():
    first, second, third = ScriptedAnswers(Random(5), {"Ann": [4, 9]}).throws([ROLL] * 3)
    assert (first.faces, second.faces, third) == ((4,), (9,), throw(ROLL, Random(5)))


def test_running_a_command_again_does_not_roll_again():
    given = []
    assert TableAnswers(given, Random(1)).throws([ROLL] * 5) == TableAnswers(given, Random(2)).throws(
        [ROLL] * 5
    )


def test_one_roller_with_own_dice_puts_the_whole_form_before_the_gm():
    rolls = (ROLL, ROLL._replace(own=True))
    with pytest.raises(Question) as asked:
        TableAnswers([], Random(1)).throws(rolls)
    assert asked.value.rolls == rolls
