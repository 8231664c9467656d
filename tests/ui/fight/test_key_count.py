"""The keys that the commonest things take. `-s` prints the rows of the table in docs/figures.md."""

from pathlib import Path

import pytest
import tomli_w

from tests.rules.anima.game import PLAIN
from tests.ui.fight.test_foes import BANDITS
from tests.ui.fights import BEGUN, OWN_DICE, READY

FIGURES = Path(__file__).parents[3] / "docs" / "figures.md"
DUEL = {
    "system": "anima",
    "characters": [{"name": "Ann", "side": "Light"} | PLAIN, {"name": "Bob", "side": "Dark"} | PLAIN],
    "steps": [{"do": "begin_turn", "dice": {"Light": 10, "Dark": 1}}],
}
ACTIVE = tomli_w.dumps(DUEL | {"steps": [*DUEL["steps"], {"do": "activate", "actor": "Ann"}]})


@pytest.fixture
def count(open_app):
    def count(row, scenario, keys, before=""):
        """Gives the steps that the keys stored."""
        app = open_app(scenario=scenario)
        app.keys(before)
        first = app.steps + 1
        app.keys(keys)
        line = f"| {row} | {len(keys.split())} |"
        print(f"\n{line}")
        assert line in FIGURES.read_text("utf-8")
        return [entry.direction for entry in app.panes.play.history.entries(first)]

    return count


def only(steps, *fields):
    (step,) = steps
    return tuple(step[field] for field in ("do", *fields))


def test_a_strike(count):
    steps = count("A strike, with the app rolling", BEGUN, "3 P Enter")
    assert only(steps, "target", "defense") == ("attack", "Orc", "parry")


def test_the_same_strike_again(count):
    alone = BEGUN.replace("Ann = 10,", "Ann = 19,")  # so far ahead that she strikes again at once
    steps = count("Another at the same target, with the same answer", alone, "Enter", before="3 N Enter")
    assert only(steps, "actor", "target") == ("attack", "Ann", "Orc")
    assert steps[0].get("defense", "none") == "none"


def test_a_strike_with_real_dice(count):
    steps = count("A player's strike, with a 17 and a 6 typed", OWN_DICE, "3 N Enter 1 7 Enter 6 Enter")
    assert only(steps, "dice") == ("attack", {"Ann": [17, 6]})


def test_beginning_a_round(count):
    steps = count(
        "Beginning a round, with four one-digit dice typed", READY, "9 Enter 8 Enter 7 Enter 6 Enter"
    )
    assert only(steps, "dice") == ("begin_round", {"Ann": [9], "Mag": [8], "Orc": [7], "Rat": [6]})


@pytest.mark.parametrize(
    "row, own_dice, keys",
    [
        ("Eight bandits strike, by Enter", "false", "Enter " * 8),
        ("Eight bandits strike, by Shift+P", "false", "Shift+P"),
        ("The same, with the hero's eight dodge dice typed", "true", "Shift+P " + "7 Enter " * 8),
    ],
    ids=["enter", "tactics", "dodged"],
)
def test_eight_bandits(count, row, own_dice, keys):
    strikes = [it["actor"] for it in count(row, BANDITS % own_dice, keys) if it["do"] == "attack"]
    assert strikes == [f"Bandit {number}" for number in range(1, 9)]


def test_hurting_two(count):
    steps = count("Hurting two at once", BEGUN, "H 3 , 4 Enter 5 Enter")
    assert only(steps, "amount") == ("hurt", "5")
    assert list(steps[0]["targets"]) == ["Orc", "Rat"]


def test_the_other_skill(count):
    assert only(count('"I meant the bow"', BEGUN, "S Enter"), "skill") == ("set_skill", "Bow")


def test_a_latecomer(count):
    steps = count("A rat joins from the roster, with its name typed", BEGUN, "Ins r a t Enter")
    assert only(steps, "side") == ("join", "Foes")


def test_activating(count):
    steps = count("Anima Tactics: activating a character", tomli_w.dumps(DUEL), "1 Enter")
    assert only(steps, "actor") == ("activate", "Ann")


def test_making_contact(count):
    assert only(count("Anima Tactics: marking contact", ACTIVE, "Shift+K 2 Enter"), "target") == (
        "contact",
        "Bob",
    )


def test_an_attack(count):
    steps = count("Anima Tactics: an attack, with the app rolling", ACTIVE, "A 2 D Enter")
    assert only(steps, "target", "defense") == ("attack", "Bob", ["dodge"])


def test_an_attack_with_real_dice(count):
    steps = count("Anima Tactics: the same, with both dice typed", ACTIVE, "A 2 D R 7 Enter 4 Enter")
    assert only(steps, "dice") == ("attack", {"Ann": [7], "Bob": [4]})
