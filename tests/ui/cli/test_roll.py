import json

import pytest

from ui.cli.main import main


@pytest.fixture
def roll(capsys):
    def roll(*words):
        code = main(["--language", "en", "roll", *words])
        return code, *capsys.readouterr()

    return roll


def test_a_seed_gives_the_same_totals_with_or_without_json(roll):
    words = ("4d6kh3 + Might", "--set", "might=-2", "--seed", "7", "--times", "50")
    totals = json.loads(roll(*words, "--json")[1])["totals"]
    assert (len(totals), min(totals) >= 1, max(totals) <= 16, len(set(totals)) > 5) == (50, True, True, True)
    assert [int(line.split()[0]) for line in roll(*words)[1].splitlines()] == totals


def test_odds_are_exact(roll):
    assert json.loads(roll("d2 - d2", "--odds", "--json")[1]) == {
        "odds": {"-1": "1/4", "0": "1/2", "1": "1/4"}
    }
    assert json.loads(roll("3d6", "--odds", "--json")[1])["odds"]["3"] == "1/216"
    assert roll("d100 under 45", "--odds")[1].startswith("−55 to 44, mean −5.5 · succeeds 45%")


def test_a_set_name_beats_the_language_and_a_division_by_zero_warns(roll):
    code, out, err = roll("d6x / grace under fire", "--set", "d6x=5", "--set", "grace under fire=0", "--json")
    assert (code, json.loads(out)) == (0, {"totals": [0]})
    assert "division by 0" in err
    assert "division by 0" in roll("6 / (d2 - 1)", "--odds")[2]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (
            ["1 + 4d6k3"],
            "Character 8: Dice tools disagree about “k3”. Write 4d6kh3\n  1 + 4d6k3\n         ^^",
        ),
        (["d6 + rank"], "Character 6: “rank” has no value"),
        (["(n)d6", "--set", "n=101"], "100 dice"),
        (["d6", "--set", "n"], "NAME=N"),
        (["d6", "--times", "0"], "--times"),
        (["100d1000!", "--odds"], "Too large"),
    ],
)
def test_bad_input_exits_2_with_its_cause(roll, words, said):
    code, out, err = roll(*words)
    assert (code, out) == (2, "")
    assert said in err
