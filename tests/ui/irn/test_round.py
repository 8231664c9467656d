"""The rules of the round, each played in the window."""

from tests.ui.fights import BEGUN, READY, STORM


def test_irn_1_a_round_is_ten_seconds(open_app):
    app = open_app(scenario=BEGUN)
    assert "0:00" in app.panes.subtitle.text
    app.keys("F5 F5")
    assert "0:10" in app.panes.subtitle.text


def test_irn_2_a_declared_skill_is_kept_for_the_next_round(open_app):
    app = open_app(scenario=READY)
    app.keys("Right Enter")
    assert app.who("Ann")["skill"] == "Bow"
    app.keys("F5 F5 Enter")
    assert (app.state["round"], app.who("Ann")["skill"]) == (2, "Bow")


def test_irn_3_typed_dice_and_totals_make_the_order(open_app):
    app = open_app(scenario=READY)
    app.keys("4 Enter 2 0 = Enter 1 Enter 1 2 Enter")
    assert app.panes.tracker.ids == ["Mag", "Rat", "Orc", "Ann"]
    assert "Mag: Reaction 20 (die 18 + Reaction 0 + rank 2)" in app.log


def test_irn_4_attacks_are_the_combat_actions(open_app):
    app = open_app(scenario=BEGUN)
    assert app.panes.tracker.look(0).row.meters[0] == (2, 2)
    app.keys("3 N Enter")
    assert app.panes.tracker.look(0).row.meters[0] == (1, 2)


def test_irn_5_dodges_and_other_actions_share_dexterity(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("O Enter")
    assert (app.who("Ann")["dodges"], app.who("Ann")["other_actions"]) == (1, 1)


def test_irn_6_a_combat_action_pays_for_a_dodge(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("4")
    assert "costs an action" in app.button("Dodge").face.note
    app.keys("D Enter")
    assert app.who("Rat")["combat_actions"] == 0
    assert "IRN-6" in app.log


def test_irn_7_turns_go_in_passes(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3 N Enter W W W")
    assert (app.state["turn"], app.panes.subtitle.text) == ("Ann", "pass 2 · 0:00")


def test_irn_8_a_pass_of_waits_is_the_last(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("W W W W")
    assert "passes over" in app.panes.subtitle.text
    app.keys("Ctrl+Z Space")
    assert (app.state["turn"], app.state["pass"]) == ("Ann", 2)


def test_irn_9_the_extra_strike_is_enter_alone(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("4 N R 1 Enter")
    assert app.state["extra_strike"] == "Rat"
    app.keys("Enter")
    assert (app.state["turn"], app.who("Ann")["combat_actions"]) == ("Mag", 0)


def test_irn_10_a_non_combat_action_out_of_turn(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("O 3 N")
    app.type("kicks the door")
    app.keys("Enter")
    assert "Orc: kicks the door" in app.log
    assert app.state["turn"] == "Ann"


def test_irn_11_nobody_acts_between_rounds(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F5 F5 Esc")
    app.click_row("Ann")
    app.find("Ann")
    app.keys("A Enter")
    assert "IRN-11" in app.status
    assert app.steps == 2


def test_irn_12_a_newcomer_rolls_and_takes_its_place(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ins")
    app.type("Wolf")
    app.keys("Enter 9 R 1 3 Enter")
    assert app.panes.tracker.ids == ["Ann", "Wolf", "Mag", "Orc", "Rat"]
    assert (app.who("Wolf")["life"], app.who("Wolf")["dodges"], app.who("Wolf")["combat_actions"]) == (
        9,
        1,
        1,
    )


def test_irn_26_a_whole_side_is_surprised(open_app):
    app = open_app(scenario=READY)
    app.keys("Down Down Shift+S Down S Enter")
    assert sorted(app.state["order"]) == ["Ann", "Mag"]
    assert "Orc is surprised, and sits the round out" in app.log
    assert "Rat is surprised, and cannot even dodge" in app.log


def test_a_die_typed_for_one_who_rolls_none_stays_in_the_form(open_app):
    app = open_app(scenario=READY)
    app.keys("Shift+S 3 Enter")
    assert (app.steps, app.state["round"], sorted(app.state["order"])) == (1, 1, ["Orc", "Rat"])


def test_irn_27_time_passes_and_a_spell_can_be_under_way_already(open_app):
    app = open_app(scenario=READY)
    app.find("Mag")
    app.keys("Ctrl+T T 3 Enter 1 Enter")
    assert app.who("Mag")["casting"] == 1
    app.keys("F6 Enter Enter")
    assert (app.state["seconds"], app.who("Orc")["life"]) == (600, 18)


def test_undoing_a_round_brings_its_form_back_as_it_was_filled(open_app):
    app = open_app(scenario=READY)
    app.keys("Right 7 Down Down Down Enter Ctrl+Z Enter")
    assert "Ann: Reaction 10 (die 7 + Reaction 2 + rank 1)" in app.log


def test_the_form_waits_for_each_players_die(open_app):
    app = open_app(scenario=READY.replace('kind = "pc"', 'kind = "pc"\nown_dice = true'))
    app.keys("Enter")
    assert app.steps == 0
    app.keys("2 5 Enter")
    assert "cannot show 25" in app.labels()
    app.keys("= Enter 3 Enter")
    assert "Ann: Reaction 25 (die 20" in app.log
    assert "Mag: Reaction 5 (die 3" in app.log


def test_one_who_is_casting_declares_nothing(open_app):
    app = open_app(scenario=STORM)
    app.keys("F5 F5 Down Right Enter")
    assert (app.state["round"], app.who("Mag")["casting"]) == (2, 1)
