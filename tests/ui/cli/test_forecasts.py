import json
from pathlib import Path

import pytest

from ui.cli.main import main

DUEL = """
system = "irn"
[house_rules]
attack_check = "d4"
dodge_check = "d4"
[[characters]]
name = "Ann"
side = "party"
life = 5
reaction = 99
skills = [{ name = "Sword", damage = "d2 + margin" }]
[[characters]]
name = "Bob"
side = "foes"
life = 4
dexterity_primary = 1
skills = [{ name = "Club", damage = "d4" }]
[[steps]]
do = "begin_round"
"""
STRIKE = '[[steps]]\ndo = "attack"\nactor = "Ann"\ntarget = "Bob"\ndefense = "dodge"\n'


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, text, *options):
        (tmp_path / "fight.toml").write_text(text, "utf-8")
        return main([command, str(tmp_path / "fight.toml"), *options]), *capsys.readouterr()

    return run


def test_odds_are_exact_fractions_that_stop_at_the_targets_life(run):
    # Margins 1, 2 and 3 come up 3, 2 and 1 times in 16.
    code, out, _ = run("odds", DUEL + STRIKE + "dice = { Ann = 1, Bob = 4 }", "--json")
    lost = {"0": "5/8", "2": "3/32", "3": "5/32", "4": "1/8"}
    assert (code, json.loads(out)) == (0, {"hit": "3/8", "down": "1/8", "life_lost": lost})


def test_odds_count_the_last_steps_modifiers_and_extra_dice(run):
    _, out, _ = run("odds", DUEL + STRIKE + "dice.Ann = { dice = [1, 1], modifier = -2 }", "--json")
    assert json.loads(out)["hit"] == "7/64"  # a 4 on either die, against a 1


def test_odds_in_words(run):
    assert run("odds", DUEL + STRIKE, "--language", "ru")[1].startswith("Попасть: 38% (3/8)\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DUEL, "steps[1]: This step has no odds"),
        (DUEL.split("[[steps]]")[0], "has no steps"),
        (DUEL + STRIKE.replace("Bob", "Bbo"), "Bbo"),
        (DUEL + STRIKE + STRIKE, "IRN-"),
        (DUEL.replace("d2 + margin", "100d1000") + STRIKE, "too many outcomes"),
    ],
)
def test_odds_say_why_there_are_none(run, text, message):
    code, out, err = run("odds", text, "--json")
    assert (code, out) == (2, "")
    assert message in err


def test_odds_work_for_anima_tactics_too(run):
    text = (Path(__file__).parents[2] / "scenarios/anima/worked-example.toml").read_text("utf-8")
    up_to_the_books_attack = text[: text.index("  # 7+5 misses")] + "]"
    # d10 + 5 reaches d10 + 9 in 21 ways, and a natural 10 hits in 4 more.
    assert json.loads(run("odds", up_to_the_books_attack, "--json")[1])["hit"] == "1/4"


def test_simulate_prints_the_same_for_a_seed_on_one_core_and_on_two(run):
    fair = DUEL.replace('"d4"\ndodge', '"d20"\ndodge')
    one, two = (run("simulate", fair, "--fights", "300", "--seed", "7", "--json", "--cores", n) for n in "12")
    result = json.loads(one[1])
    assert one == two
    assert result["fights"] == sum(result["wins"].values()) + result["undecided"] == 300
    assert result["wins"]["party"] == result["falls"]["Bob"] > 0


@pytest.mark.parametrize(("language", "heading"), [("en", "Tactics assumed"), ("ru", "Принятая тактика")])
def test_simulate_states_its_tactics(run, language, heading):
    code, out, _ = run("simulate", DUEL, "--fights", "2", "--cores", "1", "--language", language)
    assert code == 0
    assert f"\n{heading}\n- " in out


@pytest.mark.parametrize("option", ["--fights", "--cores"])
def test_simulate_refuses_a_count_below_one(run, option):
    code, _, err = run("simulate", DUEL, option, "0")
    assert code == 2
    assert option in err


def test_a_system_without_tactics_says_that_it_has_no_simulator(run, monkeypatch):
    from gm_assistant.systems.anima import SYSTEM

    monkeypatch.setitem(vars(SYSTEM), "tactics", None)
    code, _, err = run("simulate", 'system = "anima"')
    assert code == 2
    assert "Anima Tactics has no simulator" in err
