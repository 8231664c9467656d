"""The GM's window while players act from their phones. The fight's keys: 1 Ann, 2 Mag, 3 Orc, 4 Rat."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.fights import BEGUN, READY
from tests.ui.phones.room import card_of, must, roll, send_step
from tests.ui.web.client import result_of, until
from ui.map.table import table_of
from ui.phones import right_of_way


def last_step(app):
    return app.panes.play.history.last.direction


def orc_strikes_ann(room):
    """Up to the question of her defence."""
    app, ann = room.app, room.seat("Ann")
    while app.fight.turn != "Orc":
        app.keys("Space")
    app.keys("1 Enter")
    card_of(ann, "answer")
    return ann


def dodge(phone):
    (group,) = card_of(phone, "answer")["groups"]
    (key,) = (it["key"] for it in group["options"] if it["label"].startswith("Dodge"))
    must(phone, group=group["name"], value=key)


def test_nobody_waits_for_one_who_is_surprised(room):
    room = room(READY)
    app, ann, mag = room.app, room.seat("Ann"), room.seat("Mag")
    app.keys("S")
    until(lambda: room.waiting == "Waiting for Mag (declares and rolls)")
    assert card_of(ann, "wait")["title"] == "You are surprised, and sit this round out"
    app.keys("Enter")
    roll(mag, 3)
    assert last_step(app)["surprised"] == {"Ann": "sits_out"}


def test_the_line_names_who_is_waited_for_and_their_dice_appear_in_the_form(room):
    room = room(READY)
    app, ann, mag = room.app, room.seat("Ann"), room.seat("Mag")
    until(lambda: room.waiting.startswith("Waiting for Ann, Mag ("))
    roll(ann, 17)
    until(lambda: room.waiting.startswith("Waiting for Mag ("))
    assert app.panes.resolver.own_form.lines["Ann"][1].faces == {0: "17"}
    app.keys("Enter")
    assert app.steps == 0
    roll(mag, 3)
    assert (last_step(app)["dice"]["Ann"], last_step(app)["dice"]["Mag"]) == ([17], [3])


def test_a_defence_and_its_die_from_a_phone_take_the_step_and_it_is_undone_as_usual(room):
    room = room(BEGUN)
    app, ann = room.app, orc_strikes_ann(room)
    steps = app.steps
    until(lambda: "Waiting for Ann" in room.waiting)
    dodge(ann)
    roll(ann, 20)
    assert (app.steps, last_step(app)["dice"]["Ann"]) == (steps + 1, [20])
    app.keys("Ctrl+Z")
    assert app.steps == steps


def test_the_gm_answers_for_a_phone_in_the_usual_form(room):
    room = room(BEGUN)
    app, ann = room.app, orc_strikes_ann(room)
    steps, asked = app.steps, ann.parts["card"]
    app.keys("P Enter")
    assert (app.steps, last_step(app)["defense"]) == (steps + 1, "parry")
    until(lambda: ann.parts["card"]["id"] != asked["id"])


def test_a_step_waits_for_one_key_or_a_no(room):
    room = room(BEGUN)
    app, ann = room.app, room.seat("Ann")
    app.keys("Ctrl+F8")
    app.click("Wait for my F11")
    app.keys("Esc")
    for key, steps in (("Shift+F11", 1), ("F11", 2)):
        send_step(ann, "done")
        until(lambda: "Take it" in [it.face.label for it in app.buttons()])
        assert app.steps == 1 and "Ann — " in app.labels()
        assert room.control.waiting.height() < app.panes.resolver.height() / 4
        app.keys(key)
        assert app.steps == steps
    app.keys("F11")
    assert (app.steps, app.status) == (2, "No player's step is waiting.")
    app.window.prefer("language", "ru")
    assert room.phones.players.steps_wait


@pytest.mark.parametrize("tab", ["Ctrl+2", "Ctrl+3"])
def test_on_another_tab_the_key_shows_the_step_before_it_takes_it(room, tab):
    room = room(BEGUN)
    app, ann = room.app, room.seat("Ann")
    app.find("steps wait for my key")
    send_step(ann, "done")
    app.keys(tab)
    until(lambda: room.control.button.face.label == "A player's step waits")
    app.keys("F11")
    assert (app.workspace.tab, app.steps) == ("fight", 1)
    app.keys("F11")
    assert app.steps == 2


@pytest.mark.parametrize("typing", ["Ctrl+J", "Ctrl+E", "Ctrl+3 Ctrl+N"])
def test_a_phones_step_leaves_the_typing_alone(room, monkeypatch, typing):
    monkeypatch.setattr(right_of_way, "PAUSE_MS", 1)
    room = room(BEGUN)
    app, ann = room.app, room.seat("Ann")
    history = app.panes.play.history
    app.keys(typing)
    field = QApplication.focusWidget()
    app.fill(field, "2d")
    send_step(ann, "done")
    assert history.cursor == 2
    app.type("6")
    assert (QApplication.focusWidget(), field.text()) == (field, "2d6")


def test_a_players_strike_waits_until_the_gms_form_is_free(room, monkeypatch):
    monkeypatch.setattr(right_of_way, "PAUSE_MS", 1)
    room = room(BEGUN)
    app, ann = room.app, room.seat("Ann")
    app.keys("Ctrl+J")
    app.type("It rai")
    send_step(ann)
    app.type("ns")
    app.keys("Enter")
    assert "It rains" in app.log
    roll(ann, 1)
    until(lambda: last_step(app)["do"] == "attack")


def test_a_tap_does_not_come_between_two_digits(room, monkeypatch):
    monkeypatch.setattr(right_of_way, "PAUSE_MS", 600_000)
    room = room(BEGUN)
    app, ann = room.app, orc_strikes_ann(room)
    dodge(ann)
    card, steps = card_of(ann, "roll"), app.steps
    app.keys("R")
    app.panes.resolver.surface.focus(
        f"{[it.roller for it in app.panes.resolver.composer.rolls].index('Ann')}:0"
    )
    app.keys("1")
    tap = {"tap": "late", "card": card["id"], "roll": card["roll"]["name"], "faces": [20]}
    reply = ann.send("POST", "tap", tap)
    until(lambda: app.window.session.inbox)
    app.keys("9 Enter")
    assert not result_of(reply).json["ok"]
    assert (app.steps, last_step(app)["dice"]["Ann"]) == (steps + 1, [19])


def test_keys_meant_for_a_form_that_a_phone_has_finished_take_no_other_step(room, monkeypatch):
    monkeypatch.setattr(right_of_way, "PAUSE_MS", 1)
    room = room(BEGUN)
    app, ann = room.app, orc_strikes_ann(room)
    dodge(ann)
    app.keys("R")
    roll(ann, 20)
    steps = app.steps
    app.keys("2 Enter")
    assert app.steps == steps and "moved the fight on while you were typing" in app.labels()
    app.keys("Esc Space")
    assert app.steps == steps + 1


def test_a_ping_reaches_the_phones_with_no_players_window(room):
    room = room(BEGUN)
    app = room.app
    app.window.open_demo("anima")
    app.workspace.go("encounters", app.campaign.encounters.of("prepared")[0].id)
    app.keys("F5")
    app.window.turn_phones_on()
    screen = room.seat("screen")
    table_of(app.workspace.desk).ping((3, 4))
    ping = until(lambda: screen.parts["tokens"]["ping"])
    assert (ping["x"], ping["y"]) == (3, 4)
