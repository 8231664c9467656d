"""Typing in dice of every kind (GM-5, GM-7)."""

from tests.ui.fights import CHARACTERS

_OWN = CHARACTERS.replace('kind = "pc"', 'kind = "pc"\nown_dice = true', 1)
_BEGIN = 'steps = [{ do = "begin_round", dice = { Ann = 10, Mag = 10, Orc = 2, Rat = 1 } }]'


def table(steps=_BEGIN, **rules):
    written = "\n".join(f'house_rules.{key} = "{formula}"' for key, formula in rules.items())
    return f'system = "irn"\n{steps}\n{written}\n{_OWN}'


def test_single_dice_are_kept_by_the_app_and_shown_in_the_log(open_app):
    app = open_app(scenario=table(attack_check="2d20kh + rank"))
    app.keys("3 N Enter 4 Space 1 7 Enter 5 Enter")
    assert "20 (dice 17 [(4), 17] + rank 3)" in app.log
    assert app.who("Orc")["life"] == 21


def test_each_group_is_asked_for_by_itself(open_app):
    app = open_app(scenario=table(attack_check="d20 - d4 + rank"))
    app.keys("3 N Enter 1 2 Enter 3 Enter")
    assert "(die 12 − die 3 + rank 3)" in app.labels()
    app.keys("8 Enter")
    assert app.who("Orc")["life"] == 18


def test_a_total_tells_the_die_under_a_product(open_app):
    app = open_app(scenario=table(attack_check="2 * d10 + rank"))
    app.keys("3 N Enter 1 4 = Enter")
    assert "No roll of d10 gives a total of 14" in app.labels()
    app.keys("1 5 Enter 8 Enter")
    assert "15 (12 [2 × die 6] + rank 3)" in app.log


def test_negative_dice(open_app):
    app = open_app(scenario=table(attack_check="4dF + rank"))
    app.keys("3 N Enter - 2 Enter")
    assert "1 (− dice 2 + rank 3)" in app.log


def test_an_impossible_die_is_refused_until_it_is_forced(open_app):
    app = open_app(scenario=table())
    app.keys("3 N Enter 2 1 Enter")
    assert "d20 cannot show 21" in app.labels()
    app.click(app.button("Do it anyway"))
    # Forcing the attack does not let a slip in the damage through.
    app.keys("9 Enter")
    assert "d8 cannot show 9" in app.labels()
    app.keys("8 Enter")
    assert "overrules GM-5" in app.log
    assert "24 (die 21 + rank 3)" in app.log


def test_a_round_takes_exploding_dice_and_asks_for_a_second_group_after(open_app):
    app = open_app(scenario=table("", reaction_check="d10! - d4"))
    app.keys("1 0 Enter")
    assert "a top face is rolled again" in app.labels()
    app.keys("1 0 Space 3 Enter 2 Enter")
    assert "11 (dice 13 [10!, 3] − die 2)" in app.log
