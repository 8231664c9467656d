"""Turning phones on and off, and letting them in, in the real window."""

import socket
from urllib.parse import urlsplit

import pytest
import segno
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gm_assistant.services.storage import kept_seats
from tests.ui.fights import BEGUN, READY
from tests.ui.web.client import LOOPBACK, Phone, until
from ui.phones.invitation import Invitation
from ui.web import limits
from ui.web.addresses import Address
from ui.web.listening import CannotListen


def is_open(link):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, urlsplit(link).port)) == 0


def modules_in(widget):
    """The code as a camera would find it: the dark square within white, read at its modules' middles."""
    image = widget.grab().toImage()
    points = [(x, y) for y in range(image.height()) for x in range(image.width())]
    dark = [it for it in points if image.pixel(*it) == 0xFF000000]
    (left, top), right = dark[0], max(x for x, _ in dark)
    corner = next(x for x in range(left, right) if image.pixel(x, top) != 0xFF000000) - left
    step = corner // 7
    assert image.pixel(left - 4 * step, top - 4 * step) == 0xFFFFFFFF
    middles = range(step // 2, right - left, step)
    return [[int(image.pixel(left + x, top + y) == 0xFF000000) for x in middles] for y in middles]


def modules_of(link):
    return [list(row) for row in segno.make_qr(link).matrix]


def test_a_gm_without_phones_sees_one_menu_item(open_app):
    app = open_app(scenario=READY)
    labels = [it.label for it in (*app.workspace.menu_items(), *(it.face for it in app.buttons()))]
    assert [it for it in labels if "phone" in it.lower()] == ["Let players join from their phones"]
    assert app.window.phones.phones is None


@pytest.mark.parametrize("turn_on", [lambda app: app.keys("Ctrl+F8"), lambda app: app.find("phones")])
def test_turning_on_shows_the_code_and_what_to_check_and_turning_off_leaves_nothing(open_app, turn_on):
    app = open_app(scenario=READY)
    before = [it.face for it in app.buttons()]
    turn_on(app)
    link = app.window.phones.phones.link
    assert modules_in(app.screen.code) == modules_of(link)
    for words in (link.removeprefix("http://"), "No phone has got through", "guest", "VPN", "firewall"):
        assert words in app.labels()
    assert "works only on this computer" in app.labels() and "No phone yet: Ann, Mag" in app.labels()
    assert Phone(link).get().status == 200
    until(lambda: "No phone has got through" not in app.labels())
    app.click("Turn phones off")
    assert (app.workspace.tab, is_open(link)) == ("fight", False)
    assert [it.face for it in app.buttons()] == before
    app.keys("Ctrl+F8 Esc Enter")
    assert (app.window.phones.phones.link, app.steps) == (link, 1)


def test_f1_lists_the_keys(room):
    app = room(READY).app
    app.keys("F1")
    assert {"Ctrl+F8", "F12", "Shift+F12", "F11", "Shift+F11"} <= set(app.dialog.keys.toPlainText().split())


def test_the_players_screen_invites_until_everyone_has_joined(room):
    room = room(READY)
    room.app.keys("F8 Ctrl+F8")
    window = room.app.workspace.players.window
    invitation = until(lambda: window.findChild(Invitation))
    until(lambda: invitation.size() == window.size())
    assert modules_in(invitation) == modules_of(room.phones.link)
    room.app.keys("Esc")
    room.seat("Ann")
    assert invitation.isVisible() and invitation.width() < window.width() / 3
    assert modules_in(invitation) == modules_of(room.phones.link)
    room.seat("Mag")
    assert not invitation.isVisible()


@pytest.mark.parametrize("typing", ["Ctrl+J", "Ctrl+E", "Ctrl+3 Ctrl+N"])
def test_a_knock_leaves_the_typing_alone_and_one_key_lets_in(room, typing):
    room = room(BEGUN)
    app = room.app
    app.keys(typing)
    field = QApplication.focusWidget()
    app.fill(field, "до")
    phone = room.knock("Ann")
    assert "iPhone asks to play Ann." in app.labels() and app.dialog is None
    app.type("рога")
    app.keys("F12")
    until(lambda: phone.state == "seated")
    assert (QApplication.focusWidget(), field.text()) == (field, "дорога")
    assert "asks to play" not in app.labels()


def test_knocks_are_answered_in_turn_and_a_held_key_lets_in_only_one(room):
    room = room(READY)
    app = room.app
    first, second, screen = room.knock("Ann"), room.knock("Ann"), room.knock("screen")
    assert "2 more are waiting" in app.labels()
    app.keys("F12")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_F12, Qt.KeyboardModifier.NoModifier, "", True)
    QApplication.sendEvent(QApplication.focusWidget(), held)
    assert "Ann already has a phone" in app.labels()
    app.keys("Shift+F12")
    assert "asks to show the players' screen" in app.labels()
    app.click("Let in")
    until(lambda: (first.state, second.state, screen.state) == ("seated", "dropped", "screen"))
    app.keys("F12")
    assert app.status == "No phone is asking to be let in."


def test_the_gms_yes_does_not_go_to_a_request_that_was_changed_a_moment_ago(room):
    room = room(READY)
    phone = room.knock("Ann")
    shown = room.control.seats
    phone.join("Mag")
    room.control.seats = shown
    room.app.window.press("F12")
    assert [it.admitted for it in room.phones.seating.devices()] == [False]
    assert "asks to play Mag" in room.app.labels()


def test_a_seat_is_moved_and_dropped_and_a_new_link_drops_everyone(room):
    room = room(READY)
    app, phone = room.app, room.seat("Ann")
    app.click("Phones 1/2")
    app.click("Move ▾")
    app.keys("Down Enter")
    until(lambda: phone.parts["door"]["name"] == "Mag" and "No phone yet: Ann" in app.labels())
    app.click("Drop")
    until(lambda: phone.state == "dropped")
    room.seat("Ann")
    link = room.phones.link
    app.answer("Cancel")
    app.click("Make a new link")
    assert room.phones.link == link
    app.answer("Make a new link")
    app.click("Make a new link")
    assert app.screen.code.link == room.phones.link != link
    assert room.phones.seating.devices() == []


def test_a_phone_that_has_lost_touch_is_named(room, monkeypatch):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.01)
    room = room(BEGUN)
    room.seat("Mag").close()
    until(lambda: "Out of touch: Mag" in room.waiting)
    assert room.control.button.face.label == "Phones 0/2"


def test_an_address_that_cannot_be_opened_says_why_and_leaves_the_present_one(room, monkeypatch):
    room = room(READY)
    app, link = room.app, room.phones.link
    offered = [Address(LOOPBACK, "", "loopback"), Address("10.8.0.2", "tun0", "vpn")]
    monkeypatch.setattr(room.phones, "addresses", lambda: offered)

    def start(host):
        raise CannotListen(f"{host} has gone")

    monkeypatch.setattr(room.phones, "start", start)
    app.keys("Ctrl+F8")
    app.click("Another address ▾")
    assert app.dialog.actions()[1].text() == "10.8.0.2 · VPN · tun0"
    app.keys("Down Enter")
    assert (app.status, app.screen.code.link) == ("10.8.0.2 has gone", link)


def test_seats_that_cannot_be_saved_are_told_of_in_the_fight(room, monkeypatch):
    room = room(READY)
    monkeypatch.setattr(kept_seats, "write", lambda *_: False)
    room.knock("Ann")
    room.app.keys("F12")
    assert "could not be saved" in room.app.status and room.control.button.face.label.startswith("⚠")


def test_a_port_that_is_taken_leaves_phones_off(open_app):
    app = open_app(scenario=READY)
    with socket.create_server((LOOPBACK, 0)) as taken, pytest.raises(CannotListen, match="in use"):
        app.window.turn_phones_on(LOOPBACK, taken.getsockname()[1])
    assert app.window.phones.phones is None


@pytest.mark.parametrize("change", [("language", "ru"), ("theme", "light"), ("scale", 150)])
def test_phones_and_a_knock_outlive_a_change_of_look(room, change):
    room = room(BEGUN)
    app, ann, mag = room.app, room.seat("Ann"), room.knock("Mag")
    app.keys("Ctrl+F8")
    app.window.prefer(*change)
    app.activate()
    assert app.workspace.tab == "phones"
    app.keys("F12 Esc")
    log = ann.parts["log"]
    app.keys("Space")
    until(lambda: mag.state == "seated" and ann.parts["log"] != log)
    assert ann.streaming


def test_phones_stop_with_the_campaign_and_come_back_with_it_unless_turned_off(room):
    room = room(READY)
    app, phone, link, path = room.app, room.seat("Ann"), room.phones.link, room.app.campaign.path
    app.window.show_welcome()
    assert not is_open(link)
    app.window.open_demo("anima")
    app.activate()
    assert room.phones is None
    app.window.open_campaign(path)
    app.activate()
    assert room.phones.link == link and "Phones are on again" in app.status
    assert phone.connect().state == "seated"
    app.find("turn phones off")
    app.window.show_welcome()
    app.window.open_campaign(path)
    app.activate()
    assert room.phones is None


def test_phones_are_shown_what_the_players_window_would_be(room):
    room = room(BEGUN)
    app, phone = room.app, room.seat("Ann")

    def names():
        return {row["name"] for row in phone.parts["order"]["rows"]}

    until(lambda: "Orc" in names())
    app.keys("Ctrl+2")
    until(lambda: names() == {"Ann", "Mag"})
    app.keys("Ctrl+1")
    until(lambda: "Orc" in names())
    app.workspace.go("journal")
    app.keys("Ctrl+N")
    app.type("The letter")
    app.keys("Enter")
    app.type("Come at once")
    app.keys("F5")
    assert "The players see it" in app.status
    until(lambda: "Come at once" in str(phone.parts["handout"]))
    app.keys("Shift+F5")
    until(lambda: phone.parts["handout"] is None)
