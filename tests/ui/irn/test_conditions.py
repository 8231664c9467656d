"""Conditions at a glance (IRN-21, IRN-33 to IRN-36)."""

import pytest

from gm_assistant.text.catalog import speaking
from gm_assistant.views.irn.chips import length_text
from tests.ui import fights
from tests.ui.irn.own_table import BEGUN, READY, chips, put_on
from ui.fight.tracker_row import ROW_HEIGHT


def test_two_keys_and_a_few_letters_put_one_on_several(open_app):
    app = open_app(scenario=BEGUN)
    put_on(app, "2 3", "poi")
    assert chips(app, "Orc") == ["▼ Poison · 3 rd"]
    assert app.who("Mag")["effects"] == ["Poison"] and app.who("Ann")["effects"] == []


def test_the_targets_may_follow_the_letters_or_be_clicked_and_the_layout_may_be_wrong(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("E")
    app.type("ид")
    app.keys("3")
    app.click_row("Mag")
    app.type("у")
    app.keys("Enter")
    assert chips(app, "Orc") == chips(app, "Mag")[:1] == ["▲ Blessed · 10 min"]


def test_enter_alone_puts_nothing_on_and_escape_leaves(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("E Enter")
    assert app.steps == 1
    app.keys("Esc 3 N Enter")
    assert app.steps == 2


def test_doses_are_counted_explained_and_can_end_one_at_a_time(open_app):
    app = open_app(scenario=BEGUN)
    put_on(app, "3", "p")
    put_on(app, "3", "p")
    assert chips(app, "Orc") == ["▼ Poison ×2 · 3 rd"]
    assert "for 3 rounds (harms, 2 doses)" in app.panes.tracker.in_words("Orc")
    assert len(app.panes.timeline.bars) == 1
    app.keys("X D Enter")
    assert chips(app, "Orc") == ["▼ Poison · 3 rd"]


def test_an_immunity_is_pointed_out_and_counts_when_asked(open_app):
    app = open_app(scenario=BEGUN)
    put_on(app, "4", "poi", "")
    assert "Immune, and will get it all the same: Spider" in app.labels()
    app.keys("F4 Enter")
    assert "Spider is immune" in app.log and chips(app, "Spider") == []


def test_the_form_warns_before_a_longer_one_is_replaced(open_app):
    app = open_app(scenario=BEGUN)
    put_on(app, "3", "ble")
    put_on(app, "3", "ble", "")
    assert "replaces" not in app.labels()
    app.keys("F2 2")
    assert "This replaces a stronger or longer Blessed on Orc" in app.labels()


def test_an_effect_typed_on_the_spot_can_be_kept_and_outlives_an_undo(open_app):
    app = open_app(scenario=fights.BEGUN)
    app.keys("E 3 Enter")
    app.type("Dazed")
    app.keys("Tab 2 F3 Enter")
    assert app.who("Orc")["effects"] == ["Dazed"]
    app.keys("Ctrl+Z")
    assert [(it.name, it.rounds) for it in app.campaign.house_rules.conditions] == [("Dazed", 2)]
    put_on(app, "4", "da")
    assert chips(app, "Rat") == ["Dazed · 2 rd"]


def test_a_name_that_is_no_condition_makes_a_plain_effect(open_app):
    app = open_app(scenario=BEGUN)
    put_on(app, "3", "Hex 2")
    assert app.who("Orc")["effects"] == ["Hex 2"]
    assert len(app.campaign.house_rules.conditions) == 4


def test_dying_and_dead_stand_in_place_of_down(open_app):
    app = open_app(scenario=READY)
    app.keys("H 1 Enter 9 9 Enter")
    assert chips(app, "Ann")[0] == "▼ dying · 2 rd"
    app.keys("F6")
    assert "Ann will die in 2 rounds" in app.labels()
    app.keys("Enter")
    assert chips(app, "Ann")[0] == "† dead"


def test_time_that_passes_offers_to_roll_all_of_it(open_app):
    app = open_app(scenario=READY.replace('name = "Orc"', 'name = "Orc"\nown_dice = true'))
    put_on(app, "3", "poi")
    app.keys("F6 Enter")
    assert app.button("The app rolls all of it").face.tone == "chosen"
    app.keys("Enter")
    assert 28 <= app.who("Orc")["life"] <= 37 and chips(app, "Orc") == []


def test_a_row_keeps_its_height_and_the_sheet_lists_every_chip(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ins")
    app.type("9 orc")
    app.keys("Enter")
    tracker = app.panes.tracker
    for letters in ("poi", "ble", "stu", "A long curse of the old king", "Another one, quite as long"):
        put_on(app, "3", letters)
    assert {tracker.rowHeight(place) for place in range(len(tracker.ids))} == {ROW_HEIGHT}
    app.click_row("Orc")
    assert all(chip.partition(" ")[0] in app.panes.card.body.text() for chip in chips(app, "Orc"))
    assert len(chips(app, "Orc")) == 5


@pytest.mark.parametrize(
    ("rounds", "english", "russian"),
    [
        (11, "11 rd", "11 р."),
        (59, "10 min", "10 мин"),
        (540, "1 h 30 min", "1 ч 30 мин"),
        (3601, "11 h", "11 ч"),
        (8640, "1 d", "1 дн."),
    ],
)
def test_time_is_told_in_human_units(rounds, english, russian):
    with speaking("ru"):
        assert length_text(rounds) == russian
    with speaking("en"):
        assert length_text(rounds) == english


def test_f5_twice_ends_the_round_with_a_poison_to_roll(open_app):
    app = open_app(scenario=BEGUN)
    put_on(app, "3", "poi")
    app.keys("F5 F5")
    assert not app.fight.in_round and app.who("Orc")["life"] < 40
