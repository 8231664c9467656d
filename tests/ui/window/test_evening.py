"""From nothing to a fight, and from fight to fight."""

from tests.ui.fights import BEGUN, STORM


def write_sheet(app, name, life, damage):
    app.keys("Ctrl+N")
    app.type(name)
    app.keys("Tab Tab Tab Tab Tab")
    app.type(life)
    app.keys(*["Tab"] * 10)
    app.type(damage)


def test_from_an_empty_campaign_through_three_rounds_to_reopening_and_undo(open_app):
    app = open_app()
    app.keys("Ctrl+Shift+N")
    app.type("Брод")
    app.keys("Enter")
    write_sheet(app, "Ратибор", "40", "d8")
    write_sheet(app, "Bandit", "30", "2")
    app.keys(*["Shift+Tab"] * 14, "End")
    app.keys("Ctrl+4 Ctrl+N Enter")
    app.type("two bandits")
    app.keys("Enter F5")
    assert list(app.fight.who) == ["Ратибор", "Bandit 1", "Bandit 2"]

    for _ in range(3):
        app.keys("2 0 Enter 1 Enter 1 Enter")  # the Reaction dice
        app.keys("2 N Enter 1 5 Enter 4 Enter")  # target, answer, the attack die, the damage die
        app.keys("W 1 N Enter W F5 F5")
    assert (app.state["round"], app.state["seconds"], app.who("Bandit 1")["life"]) == (3, 30, 18)
    state, log = app.state, app.log
    app.close()

    app = open_app()
    assert (app.campaign.title, app.state, app.log) == ("Брод", state, log)
    app.keys("Ctrl+Z")
    assert (app.state["round"], app.state["seconds"]) == (3, 20)


def test_the_first_start_offers_a_demo_that_enter_alone_plays_to_its_end(open_app):
    app = open_app()
    app.keys("Enter")
    for _ in range(600):
        if app.fight.over:
            break
        app.keys("Enter")
    assert app.fight.winner in app.fight.sides()


def test_wounds_and_spells_go_to_the_party_and_on_to_the_next_fight(open_app):
    app = open_app(scenario=STORM)
    app.keys("H 1 , 4 Enter 5 Enter F9 Enter Ctrl+2")
    assert (app.who("Ann")["life"], app.who("Mag")["casting"], "Rat" in app.state["who"]) == (15, 1, False)
    app.keys("F6 Enter Enter F7 H 2 Enter")
    assert (app.who("Ann")["life"], app.who("Mag")["casting"]) == (17, 0)
    assert app.panes.title.text == "8:10:10"
    app.keys("Ctrl+4 Ctrl+N Enter")
    app.type("rat")
    app.keys("Enter F5")
    assert (app.who("Ann")["life"], app.who("Rat")["life"]) == (17, 6)


def test_the_party_makes_checks_and_casts_spells(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+2 K F Enter")
    app.type("d20 + reaction")
    app.keys("Esc D 5 R 3 Enter")
    assert "Ann makes a check: success" in app.log
    app.keys("2 C C 1 Enter")
    assert app.who("Mag")["casting"] == 2
    app.keys("Ctrl+Z")
    assert app.who("Mag")["casting"] == 0


def test_a_finished_fight_is_found_in_the_chronicle_with_its_notes(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("I Enter F9 Enter Ctrl+5")
    app.fill(app.screen.about.notes, "Ёлка горит")
    app.keys("Ctrl+1 Ctrl+5")
    for text, found in (("bark", 1), ("ЕЛКА", 1), ("dragon", 0), ("", 1)):
        app.fill(app.screen.search, text)
        assert len(app.screen.found) == found
    assert "Ann uses Bark" in app.screen.log.toPlainText()
    app.click("Open on the fight screen")
    app.keys("Ctrl+Z")
    assert not app.fight.over


def test_switching_encounters_loses_neither(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("W Ctrl+4 Ctrl+N F5 Enter Ctrl+4 Up F5")
    assert (app.panes.play.name, app.state["turn"]) == ("Fight", "Mag")
    app.keys("Ctrl+4 Down F5")
    assert (app.panes.play.name, app.state["round"]) == ("Encounter", 1)


def test_a_deleted_encounter_can_be_taken_back(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+4 Del Ctrl+1")
    assert app.panes is None
    assert "Prepare an encounter" in app.labels()
    app.keys("Ctrl+4 Ctrl+Z F5")
    assert app.state["turn"] == "Ann"


def test_the_line_up_is_edited_in_place(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+4 Ctrl+D")
    table = app.screen.lineup.table
    for cell, text in ((1, "501"), (1, "3"), (2, "Vermin")):
        app.click_at(table.viewport(), table.visualRect(table.model().index(3, cell)).center())
        app.type(text)
        app.keys("Enter")
        assert ("500" in app.status) == (text == "501")
    app.click_at(table.viewport(), table.visualRect(table.model().index(2, 5)).center())
    assert app.screen.sides.text().split() == ["Party:", "2", "combatants", "·", "Vermin:", "3", "combatants"]


def test_a_house_rule_changes_mid_fight_as_a_step_and_a_bad_one_is_marked(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+6")
    app.fill(app.screen.form.controls["attack_check"], "2d6 +")
    app.fill(app.screen.form.controls["skill_test"], "14")
    app.keys("Tab")
    assert app.screen.form.controls["attack_check"].problem.isVisible()
    app.keys("Ctrl+1 3")
    assert app.button("Nothing").face.figure == "50%"
    app.keys("Ctrl+Z 3")
    assert app.button("Nothing").face.figure == "70%"
