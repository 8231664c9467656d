"""`play`, `show` and `demo`."""

import json
import re
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from gm_assistant import __version__
from gm_assistant.services.campaign import Campaign
from tests.database.support import snapshot
from tests.database.test_wrong_files import WRONG
from ui.cli import window
from ui.cli.main import main

ROOT = Path(__file__).parents[3]
SCENARIOS = sorted((ROOT / "tests/scenarios").glob("*/*.toml"))
IRNS = ROOT / "tests/scenarios/irn/irns.toml"
DUEL = """
system = "irn"
characters = [
  { name = "Ann", side = "party", life = 10, kind = "pc" },
  { name = "Bob", side = "foes", life = 8 },
  { name = "Cat", side = "party", life = 6, reserve = true },
]
"""


def duel(*steps):
    Path("duel.toml").write_text(f"{DUEL}steps = [{', '.join(steps)}]", "utf-8")
    return "duel.toml"


@pytest.mark.parametrize("file", SCENARIOS, ids=lambda file: file.stem)
def test_a_scenario_passes_and_is_stored(run, file):
    steps = tomllib.loads(file.read_text("utf-8"))["steps"]
    code, printed, errors = run("play", file, "--json", "--campaign", "game.db")
    lines = [json.loads(line) for line in printed.splitlines()]
    assert (code, errors) == (0, "")
    assert [line["step"] for line in lines] == list(range(1, len(steps) + 1))
    assert [bool(line["refused"]) for line in lines] == ["refused" in step for step in steps]
    assert run("play", file) == (0, "".join("\n".join(line["log"]) + "\n" for line in lines), "")
    in_force = sum(-1 if step["do"] == "undo" else 1 for step in steps if "refused" not in step)
    assert json.loads(run("show", "game.db", "--json")[1]) == {"steps": in_force, "state": lines[-1]["state"]}


def test_an_expectation_that_fails_exits_1_and_names_its_place(run):
    file = duel('{ do = "set_life", target = "Bob", life = 3, expect.who.Bob.life = 4 }')
    assert run("play", file)[::2] == (1, "steps[1].expect.who.Bob.life: expected 4, found 3\n")


def test_a_refusal_that_nothing_expected_exits_1_and_the_rest_is_played(run):
    code, printed, errors = run("play", duel('{ do = "end_round" }', '{ do = "begin_round" }'), "--json")
    first, second = map(json.loads, printed.splitlines())
    assert (code, first["refused"], second["state"]["round"]) == (1, ["IRN-11"], 1)
    assert errors.startswith("steps[1]: Refused:")


def test_a_step_that_should_have_been_refused_exits_1(run):
    code, _, errors = run("play", duel('{ do = "begin_round", refused = "IRN-11" }'))
    assert (code, errors) == (1, "steps[1]: the step should have been refused under IRN-11\n")


def test_an_unknown_name_in_the_last_step_exits_2_before_anything_is_stored(run):
    file = duel('{ do = "begin_round" }', '{ do = "done", actor = "Bobb" }')
    message = "duel.toml: steps[2].actor: “Bobb” is not a name known here. Did you mean “Bob”?\n"
    assert run("play", file, "--campaign", "game.db") == (2, "", message)
    assert not Path("game.db").exists()


@pytest.mark.parametrize(("file", "cause"), [("none.toml", "no such file"), (".", "a folder")])
def test_a_file_that_cannot_be_read_exits_2(run, file, cause):
    code, printed, errors = run("play", file)
    assert (code, printed) == (2, "")
    assert cause in errors


def test_a_second_play_adds_a_fight_and_no_second_copy_of_a_sheet(run):
    run("play", duel('{ do = "begin_round" }'), "--campaign", "new/game.db")
    run("play", duel('{ do = "set_life", target = "Bob", life = 3 }'), "--campaign", "new/game.db")
    assert run("show", "new/game.db")[1].splitlines()[1:] == ["   Ann  10/10", "   Bob  3/8"]
    with Campaign.open(Path("new/game.db")) as campaign:
        assert [entry.name for entry in campaign.roster.entries()] == ["Ann", "Bob", "Cat"]
        assert len(campaign.encounters.of("running")) == 2


def test_a_reserve_who_joins_carries_wounds_back_too(run):
    wound = '{ do = "set_life", target = "Cat", life = 2 }'
    run(
        "play", duel('{ do = "join", actor = "Cat" }', wound, '{ do = "end_fight" }'), "--campaign", "game.db"
    )
    with Campaign.open(Path("game.db")) as campaign:
        assert campaign.party().fight.who["Cat"].life == 2


def test_a_campaign_of_the_other_system_is_left_alone(run):
    Campaign.create(Path("game.db"), "anima", "").close()
    before = Path("game.db").read_bytes()
    code, _, errors = run("play", IRNS, "--campaign", "game.db")
    assert (code, Path("game.db").read_bytes()) == (2, before)
    assert "The campaign is for Anima Tactics" in errors
    assert json.loads(run("show", "game.db", "--json")[1]) == {"steps": 0, "state": {}}


@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_campaign_file_exits_2_and_stays_as_it_was(run, tmp_path, case):
    path = tmp_path / "game.db"
    Campaign.create(path, "irn", "").close()
    WRONG[case][1](path)
    before = snapshot(tmp_path)
    for words in [("show", path), *([("play", IRNS, "--campaign", path)] if path.exists() else [])]:
        code, printed, errors = run(*words)
        assert (code, printed, snapshot(tmp_path)) == (2, "", before)
        assert str(path) in errors


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE setting SET body = '[]' WHERE key = 'house_rules'",
        "UPDATE setting SET body = '{}' WHERE key = 'system'",
        "UPDATE encounter SET lineup = '[1]'",
        "UPDATE encounter SET cursor = 99",
        "UPDATE fight_part SET body = '[1]'",
        "UPDATE fight_part SET body = '{\"order\": [\"Nobody\"]}' WHERE key = 'table'",
        "DELETE FROM fight_part",
        "UPDATE step SET body = x'01ff'",
    ],
)
def test_a_campaign_damaged_inside_exits_2(run, damage):
    run("play", duel('{ do = "begin_round" }'), "--campaign", "game.db")
    with closing(sqlite3.connect("game.db")) as connection:
        connection.executescript(damage)
    before = Path("game.db").read_bytes()
    code, _, errors = run("show", "game.db")
    assert (code, Path("game.db").read_bytes()) == (2, before)
    assert "is damaged" in errors


@pytest.mark.parametrize("path", ["x" * 300, "duel.toml/game.db"], ids=["too long", "under a file"])
def test_a_campaign_path_that_cannot_be_exits_2(run, path):
    assert run("play", duel(), "--campaign", path)[0] == run("show", path)[0] == 2


@pytest.mark.parametrize("system", ["irn", "anima"])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_demo_plays_in_each_language(run, system, language):
    code, printed, errors = run("demo", system, "--language", language)
    assert (code, errors) == (0, "")
    assert bool(re.search("[а-я]", printed)) == (language == "ru")


def test_a_demo_of_an_unknown_system_names_those_there_are(run):
    assert run("demo", "chess") == (2, "", "chess: It must be one of: irn, anima.\n")


@pytest.mark.parametrize(
    ("words", "code", "shown"),
    [
        ("--version", 0, __version__),
        ("--help", 0, "show"),
        ("play --help", 0, "--campaign"),
        ("play", 2, "FILE"),
    ],
)
def test_help_and_version(capsys, words, code, shown):
    with pytest.raises(SystemExit) as stopped:
        main(words.split())
    assert stopped.value.code == code
    assert shown in "".join(capsys.readouterr())


def test_with_no_display_it_names_the_demo_command(run, monkeypatch):
    monkeypatch.setattr(window, "has_display", lambda: False)
    code, _, errors = run()
    assert code == 2
    assert errors.startswith("There is no display") and errors.endswith(" demo\n")


def test_the_manuals_example_prints_what_the_manual_says(run):
    manual = (ROOT / "docs/scenarios.md").read_text("utf-8")
    example, log = (re.search(f"```{kind}\n(.*?)```", manual, re.DOTALL)[1] for kind in ("toml", "text"))
    Path("ford.toml").write_text(example, "utf-8")
    assert run("play", "ford.toml") == (0, log, "")
