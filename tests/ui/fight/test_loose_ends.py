"""What the screens say once something is over: a fight, the foes' steps, a wave."""

from gm_assistant.services.fights.encounters import Group
from tests.ui.fights import BEGUN, OWN_DICE, READY
from ui.encounters.rewards import Treasure


def sheet_id(app, name):
    return next(it.id for it in app.campaign.roster.entries() if it.name == name)


def test_the_players_see_that_the_fight_is_over_and_then_the_rest(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F8 H 1 Enter 7 Enter F9 Enter")
    window = app.workspace.players.window
    assert (window.view.heading.title, window.view.rows[0].life) == ("The fight is over", "13 / 20")
    app.keys("F7")
    assert [(it.name, it.life) for it in window.view.rows] == [("Ann", "20 / 20"), ("Mag", "12 / 12")]
    app.keys("Ctrl+Z")
    assert window.view.rows[0].life == "13 / 20"


def test_the_word_about_the_foes_goes_once_the_hero_has_struck(open_app):
    app = open_app(scenario=OWN_DICE)
    app.keys("Shift+P")
    assert "It is the turn of Ann" in app.labels()
    app.keys("4 Enter 2 0 Enter")
    assert app.panes.resolver.composer.question
    assert "It is the turn of Ann" not in app.labels()


def test_a_tool_is_for_the_one_clicked_in_the_rounds_form(open_app):
    app = open_app(scenario=READY)
    app.keys("H")
    assert app.panes.resolver.targets == []
    app.keys("Esc")
    app.click_row("Mag")
    app.keys("H")
    assert app.panes.resolver.targets == ["Mag"]
    app.keys("5 Enter")
    assert app.who("Mag")["life"] == 7


def test_the_undo_button_names_a_whole_wave(open_app):
    app = open_app(scenario=READY)
    ann, rat, orc = (sheet_id(app, name) for name in ("Ann", "Rat", "Orc"))
    late = [Group(sheet_id=rat, side="Foes", count=2, round=2), Group(sheet_id=orc, side="Foes", round=2)]
    id = app.campaign.encounters.add("Cellar", [Group(sheet_id=ann, side="Party"), *late])
    app.workspace.go("fight", app.campaign.start(id).id)
    app.keys("F2")
    assert app.workspace.undo_button.face.label.endswith("3 join: Rat 1, Rat 2, Orc")
    app.keys("Ctrl+Z")
    assert "3 join: Rat 1, Rat 2, Orc" in app.status


def test_a_deleted_hero_leaves_the_party_once_and_comes_back_under_her_key(open_app):
    app = open_app(scenario=BEGUN)
    ann, party = sheet_id(app, "Ann"), app.campaign.party()
    number = party.fight.who["Ann"].number
    app.keys("H 1 Enter 7 Enter")
    app.campaign.roster.delete(ann)
    app.keys("F9 Enter Ctrl+2")
    assert (app.log.count("Ann leaves"), "The wounds of Ann are kept" in app.log) == (1, True)
    app.keys("H 2 Enter 1 Enter")
    app.campaign.roster.restore(ann)
    first = next(iter(party.fight.who.values()))
    assert (first.name, first.number, first.life) == ("Ann", number, 13)


def test_the_treasure_says_what_it_was_taken_for(open_app):
    app = open_app(scenario=READY.replace("armor = 1", 'items = [{ name = "Лечебное зелье" }]'))
    app.workspace.go("encounters", app.campaign.encounters.add("Cellar", []))
    app.fill(app.screen.findChild(Treasure).edit, "2 зелья, 50 монет")
    app.workspace.flush()
    assert "Taken for: Лечебное зелье ×2 · Монеты ×50 (new)" in app.labels()
