"""The rules that hold in any system, each played in the window."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.ui.fights import BEGUN, OWN_DICE, STORM


def test_gm_1_a_refused_step_changes_nothing_until_it_is_forced(open_app):
    app = open_app(scenario=BEGUN)
    before = app.state
    app.keys("Down Down A 1 N Enter")
    assert app.state == before
    assert "It is not the turn of Orc" in app.labels()
    app.keys("Ctrl+Enter")
    assert "The GM overrules IRN-7" in app.log


def test_gm_2_life_stays_in_its_range(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("H 3 , 4 Enter 9 Enter")
    assert (app.who("Orc")["life"], app.who("Rat")["life"]) == (15, 0)
    assert "down" in [chip.text for chip in app.panes.tracker.look(3).chips]
    app.keys("H 4 H Enter 9 9 Enter")
    assert app.who("Rat")["life"] == 6


def test_gm_3_corrections_keep_the_turn(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("S Enter", "L 3 Enter 5 Enter", "Ctrl+L Enter 4 Enter", "Ctrl+R 4 Enter 1 3 Enter", "E 3 Enter")
    app.type("Blind")
    app.keys("Tab 3 Enter")
    ann, orc = app.who("Ann"), app.who("Orc")
    assert (ann["skill"], ann["combat_actions"], orc["life"], orc["effects"]) == ("Bow", 4, 5, ["Blind"])
    assert (app.state["turn"], app.state["order"]) == ("Ann", ["Ann", "Rat", "Mag", "Orc"])
    app.keys("X Enter", "Q 3 Enter 2 Enter")
    app.drag_row("Mag", "Rat")
    assert (app.who("Orc")["effects"], app.state["order"]) == ([], ["Ann", "Orc", "Mag", "Rat"])
    app.keys("Del Enter")
    assert (app.state["turn"], "Ann" in app.state["who"]) == ("Orc", False)


def test_gm_4_redo_brings_back_the_same_dice(open_app):
    app = open_app(scenario=BEGUN)
    before = (app.state, app.log)
    app.keys("3 N Enter")
    after = (app.state, app.log)
    app.click(app.workspace.undo_button)
    assert (app.state, app.log) == before
    app.keys("Ctrl+Y")
    assert (app.state, app.log) == after


def test_gm_5_a_player_is_asked_for_the_die_and_for_damage_only_after_a_hit(open_app):
    app = open_app(scenario=OWN_DICE)
    app.keys("3 N Enter Enter")
    assert app.steps == 1
    app.keys("2 Enter")
    assert "Ann misses Orc" in app.log
    app.keys("Ctrl+Z 3 N Enter 1 8 = Enter")
    assert "Ann: attack 18" in app.labels()
    app.keys("9 Enter")
    assert "d8 cannot show 9" in app.labels()
    app.keys("8 Enter")
    assert "18 (die 15 + rank 3)" in app.log
    assert app.who("Orc")["life"] == 18


def test_gm_5_any_roll_takes_a_modifier_and_an_extra_die(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3 N")
    assert app.button("Nothing").face.figure == "70%"
    app.keys("M - 4")
    assert app.button("Nothing").face.figure == "50%"
    app.keys("R +")
    assert app.button("Nothing").face.figure == "75%"
    app.keys("3 Tab 9 Enter")
    assert "Ann misses Orc\n8 (" in app.log.replace("\u2028", "\n")
    assert "− modifier 4" in app.log


def test_gm_6_an_improvised_check_with_shares_of_damage(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("U 3 , 4 / K")
    app.type("d20 + 1")
    app.keys("Tab 1 0 Tab 8 Shift+Tab R 9 Enter")
    assert "10 (die 9 + 1) against 10" in app.log
    assert (app.who("Orc")["life"], app.who("Rat")["life"]) == (18, 2)


def test_esc_goes_back_one_choice_at_a_time(open_app):
    app = open_app(scenario=OWN_DICE)
    composer = app.panes.resolver.composer
    app.keys("4 N Enter 1 9 Enter Esc")
    assert (composer.question, composer.plan.command.target, composer.plan.command.defense) == (
        None,
        "Rat",
        "none",
    )
    app.keys("Esc")
    assert (composer.plan.command.target, composer.plan.command.defense) == ("Rat", "dodge")
    app.keys("Esc")
    assert composer.plan.command.target == "Orc"
    assert app.steps == 1


def test_a_russian_layout_has_the_same_keys(open_app):
    app = open_app(scenario=BEGUN)
    app.type("3тн")
    app.keys("Enter")
    assert "the GM calls it a hit" in app.log
    app.type("я", Qt.KeyboardModifier.ControlModifier)
    assert app.steps == 1


def test_a_fight_can_be_played_with_the_mouse(open_app):
    app = open_app(scenario=BEGUN)
    app.click_row("Orc")
    app.click("Parry")
    app.click(next(it for it in app.buttons() if it.face.key == "Enter"))
    assert "against parry" in app.log
    app.click("Done")
    app.click("End round")
    app.click(next(it for it in app.buttons() if it.face.key == "Enter"))
    app.click(next(it for it in app.buttons() if it.face.key == "Enter"))
    assert app.state["round"] == 2


def test_two_digits_make_one_number_unless_a_comma_parts_them(open_app):
    app = open_app(
        scenario=BEGUN.replace('kind = "template"', 'kind = "template"\ncount = 10').replace(", Rat = 1", "")
    )
    app.keys("H 1 2 , 1 , 2 Enter 1 Enter")
    assert [name for name, one in app.fight.who.items() if one.life < one.sheet.life] == [
        "Ann",
        "Mag",
        "Rat 9",
    ]


def test_five_rats_join_from_the_roster(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ins")
    app.type("five rats")
    app.keys("F3 Enter")
    joined = list(app.fight.who.values())[4:]
    assert [(one.side, one.gm_only, one.life) for one in joined] == [("Foes", True, 6)] * 5


def test_undo_in_the_middle_of_a_step_gives_up_only_that_step(open_app):
    app = open_app(scenario=STORM)
    app.keys("F5 F5 Enter F5 F5 Ctrl+Z")
    assert (app.steps, app.panes.resolver.composer.question) == (3, None)


def test_a_click_on_a_rule_shows_it_with_the_house_rule_filled_in(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+W")
    log = app.panes.log
    found = log.document().find("IRN\u20113")
    found.setPosition(found.selectionStart() + 2)
    app.click_at(log.viewport(), log.cursorRect(found).center())
    assert "The check is d20 + reaction + rank" in app.labels()


def test_the_log_keeps_up_with_a_long_fight_and_shows_earlier_steps(open_app):
    notes = "".join(f', {{ do = "note", text = "n{number}." }}' for number in range(120))
    app = open_app(scenario=BEGUN.replace("} }]", "} }" + notes + "]"))
    assert "n119." in app.log and "n0." not in app.log
    app.keys(*["Ctrl+Z"] * 40)
    assert app.log.endswith("n79.")
    app.panes.log.moveCursor(app.panes.log.textCursor().MoveOperation.Start)
    app.click_at(app.panes.log.viewport(), app.panes.log.cursorRect().translated(10, 0).center())
    assert "n0." in app.log


def test_a_note_changes_nothing_but_shows_in_the_log_at_once(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+J")
    app.type("it rains")
    app.keys("Enter")
    assert app.log.endswith("Note: it rains")


def test_five_bandits_who_have_no_sheet_become_bandit_1_to_5(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ins")
    app.type("Five bandits")
    app.keys("Enter 8 Enter")
    assert list(app.fight.who)[4:] == [f"Bandit {number}" for number in range(1, 6)]


def test_a_held_key_takes_one_step(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Enter")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r", True)
    QApplication.sendEvent(QApplication.focusWidget(), held)
    assert app.steps == 2
