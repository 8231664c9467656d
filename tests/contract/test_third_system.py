"""A system that shared code has never heard of works in the window and from the command line."""

from tests.contract.brawl import SCENARIO
from ui.cli.main import main


def test_it_plays_in_the_window(open_app):
    app = open_app(scenario=SCENARIO)
    app.keys("Enter")
    assert app.state["turn"] == "Ann"
    app.keys("Enter")
    assert "Ann jabs Bosun" in app.log
    assert (app.who("Bosun")["life"], app.state["turn"]) == (10, "Cook")
    app.keys("Ctrl+Z")
    assert (app.who("Bosun")["life"], app.state["turn"]) == (12, "Ann")


def test_its_sheets_and_house_rules_have_their_pages(open_app):
    app = open_app(scenario=SCENARIO)
    app.click(app.workspace.tabs["roster"])
    assert "guard" in app.labels().lower()
    app.click(app.workspace.tabs["rules"])
    assert "Harm of a jab" in app.labels()
    assert "party" not in app.workspace.tabs


def test_a_scenario_can_expect_its_refusals(tmp_path, capsys):
    steps = 'steps = [{ do = "jab", actor = "Cook", target = "Ann", refused = "BRW-1" }]'
    (tmp_path / "brawl.toml").write_text(SCENARIO + steps)
    assert main(["play", str(tmp_path / "brawl.toml")]) == 0
    assert capsys.readouterr().out == "Refused: It is not the turn of Cook [BRW-1]\n"
