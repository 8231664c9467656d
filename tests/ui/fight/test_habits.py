"""What a GM presses without thinking must do what they meant."""

from PySide6.QtCore import Qt

from tests.ui.fights import BEGUN, OWN_DICE


def test_an_overruling_holds_while_the_dice_are_typed_but_not_for_another_pick(open_app):
    app = open_app(scenario=OWN_DICE)
    app.keys("Down Down A 2 P Ctrl+Enter 5 D Enter")
    assert app.steps == 1
    app.keys("P Enter")
    assert "The GM overrules IRN-24" in app.log


def test_enter_and_tab_go_from_one_typed_die_to_the_next(open_app):
    app = open_app(scenario=BEGUN)
    for between in ("Enter", "Tab"):
        app.keys("3 D R 2", between, "9 Enter")
        assert "5 (die 2 + rank 3) against dodge 10 (die 9" in app.log
        app.keys("Ctrl+Z")


def test_plus_after_a_modifier_adds_a_die_and_keeps_the_modifier(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3 N M 1 +")
    assert app.panes.resolver.composer.dice.tweaks == {"Ann": (1, 1)}


def test_a_plus_heals_and_a_minus_is_asked_about(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("H 3 Enter 9 Enter", "H 3 Enter + 4 Enter", "H 3 Enter - 4 Enter")
    assert (app.who("Orc")["life"], app.steps) == (19, 3)
    assert "without a minus" in app.labels()


def test_ending_a_round_asks_first_while_someone_has_a_turn(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F5")
    assert (app.steps, "still the turn of Ann" in app.labels()) == (1, True)
    app.keys("Esc W W W W F5")
    assert app.state["seconds"] == 10


def test_the_end_of_the_fight_is_offered_when_the_last_foe_falls(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("H 3 , 4 Enter 9 9 Enter Enter")
    assert app.fight.winner == "Party"


def test_an_ambush_is_revealed_in_one_step(open_app):
    app = open_app(scenario=BEGUN.replace('side = "Foes"', 'side = "Foes"\ngm_only = true'))
    app.keys("F3 Enter")
    assert (app.steps, [one.gm_only for one in app.fight.who.values()]) == (2, [False] * 4)


def test_the_focused_die_is_in_sight_on_a_crowded_screen(open_app):
    app = open_app(scenario=BEGUN, size=(1280, 500))
    app.keys("U K")
    app.type("d20")
    app.keys("Tab R")
    assert not app.panes.resolver.surface.focusWidget().visibleRegion().isEmpty()


def test_a_russian_layout_selects_all_and_finds_latin_names(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+3")
    app.type("zzz")
    app.type("ф", Qt.KeyboardModifier.ControlModifier)
    app.type("щкс")
    assert [entry.name for entry in app.screen.found] == ["Orc"]


def test_heroes_keep_their_numbers_and_foes_stay_off_the_players_party(open_app):
    app = open_app(scenario=BEGUN.replace("Ann", "Zoe"))
    app.keys("F9 Enter F8 Ctrl+2")
    assert list(app.fight.who) == ["Zoe", "Mag", "Orc"]
    assert [row.name for row in app.workspace.players.window.view.rows] == ["Zoe", "Mag"]
    app.keys("Ctrl+4 Ctrl+N Enter Tab")
    app.type("Vermin")
    app.keys("Enter")
    app.type("rat")
    app.keys("Enter F5")
    assert [(one.name, one.side) for one in app.fight.who.values()][::2] == [
        ("Zoe", "Party"),
        ("Rat", "Vermin"),
    ]
