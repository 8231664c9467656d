"""The whole language in the rules, the log, the odds and scenario files."""

from fractions import Fraction
from random import Random

import pytest

from gm_assistant.formats.directions import direction_of, scenario_text
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.dice import can_show
from gm_assistant.rules.core.pools import Singles
from gm_assistant.rules.irn.estimates import spread_of
from gm_assistant.text.records import record_of
from gm_assistant.text.sentences import line_of, reasons_text
from tests.rules.core.formulas.support import brute_force, roll_of
from tests.rules.irn.table import RULESET, Table, duel, fighter, sword


def played(amount, dice, more=""):
    """The log of a scenario in which the GM hurts Ann."""
    scenario = parse_scenario(f"""
        system = "irn"
        characters = [{{ name = "Ann", side = "A", life = 900 }}]
        steps = [{{ do = "hurt", targets = ["Ann"], amount = "{amount}", dice.GM = {dice} {more} }}]""")
    (step,) = scenario.steps
    done = RULESET.run(scenario.opening(scenario.entrants), step.command, step.answers(Random(0)), step.force)
    return "\n".join(str(line_of(record_of(event))) for event in done.events)


@pytest.mark.parametrize(
    ("amount", "dice", "said"),
    [
        ("4d6kh3", "14", "14 (dice 14)"),
        ("4d6kh3", "{ faces = [6, 1, 5, 3] }", "14 (dice 14 [6, (1), 5, 3])"),
        ("2d6 + d4", "{ faces = [6, 1, 4], modifier = 2 }", "13 (dice 11 [6, 1, 4] + modifier 2)"),
        ("2d6", "{ dice = [{ faces = [3, 4] }, 5] }", "die 7 (best of 7 [3, 4], 5)"),
        ("2d6ro<=2", "{ faces = [1, 2, 2, 6] }", "dice 8 [(1)→2, (2)→6]"),
        ("2d6!!kh", "{ faces = [6, 5, 2] }", "dice 8 [6!+2, (5)]"),
        ("d2!", f"{{ faces = {[2] * 12 + [1]} }}", "25 (dice 25 [2!, "),
        ("3d10>=8", "{ faces = [8, 7, 10] }", "successes 2 [8, 7, 10]"),
        ("d10>=8", "{ faces = [9] }", "successes 1 [9]"),
        ("max(d6, d8) * 2 - d4", "[2, 7, 3]", "11 (14 [7 [max(die 2, die 7)] × 2] − die 3)"),
        ("d6 + 6 / (d2 - 1)", "[4, 1]", "damage: a division by 0 counts as 0 [GM-7]"),
        ("1-6", "[]", "1-6 can never be above 0"),
    ],
)
def test_a_scenario_gives_each_group_one_number_or_its_single_dice(amount, dice, said):
    assert said in played(amount, dice)


def test_single_dice_that_cannot_fall_can_be_forced():
    log = played("4d6kh3", "{ faces = [7, 1, 5] }", ", force = true")
    assert "4d6kh3 cannot fall as 7, 1, 5" in log
    assert "13 (dice 13 [7, 1, 5])" in log


@pytest.mark.parametrize("dice", ["{ faces = [1], dice = [1] }", "{ modifier = 1 }", '{ faces = ["x"] }'])
def test_badly_written_dice_are_refused_at_their_place(dice):
    with pytest.raises(BadFile, match=r"steps\[1\]\.dice\.GM"):
        played("d6", dice)


@pytest.mark.parametrize(
    ("text", "possible", "impossible"),
    [
        ("d6!", [1, 7, 60, 601], [0, 6, 66, Singles.of([6]), Singles.of([5, 1])]),
        ("2d6!", [2, 12, 500], [1]),
        ("2d6!kh", [6], [7]),
        ("4dF", [-4, 0, 4], [5, Singles.of([1, 1, 1, 2])]),
        ("6d10>=8", [0, 6], [7]),
        ("2d6", [Singles.of([1, 6])], [Singles.of([7, 1]), Singles.of([1, 1, 1])]),
    ],
)
def test_what_dice_can_show(text, possible, impossible):
    assert [face for face in possible + impossible if can_show(roll_of(text), (face,))] == possible


def test_an_export_plays_again_with_the_same_single_dice():
    fight = duel(attack_check="2d20kh - d4 + rank").fight
    command = RULESET.command("attack", actor="Ann", target="Bob", defense="dodge")
    step = RULESET.run(fight, command, ScriptedAnswers(Random(3)))
    (again,) = parse_scenario(
        scenario_text(RULESET, "", fight, [direction_of(command, step)], step.fight)
    ).steps
    replayed = RULESET.run(fight, again.command, again.answers(Random(4)))
    assert list(map(record_of, replayed.events)) == list(map(record_of, step.events))
    assert "term.single_dice" in str(step.events)


def agree(table, do, **fields):
    command = RULESET.command(do, **fields)

    def life_lost(random):
        return 20 - RULESET.run(table.fight, command, ScriptedAnswers(random)).fight.who["Bob"].life

    assert RULESET.odds(table.fight, command, {}).life_lost == brute_force(life_lost)


@pytest.mark.parametrize(
    "damage", ["2d3kh + margin", "margin / 2 + d2", "(margin / 2)d2", "max(margin, d3) * 2"]
)
def test_a_strikes_odds_are_those_of_the_rule(damage):
    ann = fighter("Ann", skills=[sword(damage=damage)])
    rules = {"attack_check": "2d3kh * 2 - d2", "dodge_check": "dF + 1"}
    table = Table(ann, fighter("Bob", armor=1), **rules).begin()
    agree(table, "attack", actor="Ann", target="Bob", defense="dodge")


@pytest.mark.parametrize("own", ["d6 under 3", "d4 - 3"])
@pytest.mark.parametrize(
    "against",
    [{"difficulty": -1}, {"difficulty": 1}, {"rival": "Bob"}, {"rival": "Bob", "rival_check": "d4 under 2"}],
)
def test_an_improvised_actions_odds_are_those_of_the_rule(own, against):
    agree(duel(), "improvise", actor="Ann", check=own, targets=["Bob"], damage="d2 * 2", **against)


def test_a_check_under_a_target_needs_no_difficulty():
    table, fields = duel(), {"actor": "Ann", "check": "d100 under 45", "cost": "free"}
    assert RULESET.odds(table.fight, RULESET.command("improvise", **fields), {}).hit == Fraction(45, 100)
    assert table.do("improvise", dice={"Ann": 46}, **fields).events[0].key == "event.check_failed"


def test_a_sheet_is_warned_of_misspelt_dice_and_of_harmless_damage():
    skills = [sword(damage="d6x"), sword(name="Sling", damage="1-6"), sword(name="Fist", damage="margin - 1")]
    sheet, rules = fighter("Ann", skills=skills).sheet, duel().fight.rules
    misspelt, harmless = RULESET.sheet_warnings(sheet, rules)
    assert "Write d6!" in reasons_text([misspelt])
    assert "Sling: 1-6 can never be above 0" in reasons_text([harmless])
    assert RULESET.sheet_warnings(sheet.but(stats={"d6x": 1}), rules) == [harmless]


def test_the_tactics_expect_what_the_dice_give():
    assert spread_of(roll_of("2d20kh + 1")).mean == pytest.approx(14.825)
    assert spread_of(roll_of("d100 under 60")).mean == pytest.approx(9.5)
