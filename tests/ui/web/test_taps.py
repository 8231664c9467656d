"""A tap reaches the campaign once, on its owner's thread, and only while the seat is still that seat."""

from threading import get_ident

import pytest

from tests.ui.web.client import result_of, until


@pytest.fixture
def seated(table, monkeypatch):
    """A table, a phone, and the taps that got through to the players' service."""

    def seated(**limits):
        opened, taps = table(**limits), []
        real = opened.players.tap

        def tap(place, language, request):
            taps.append((place, language, request["tap"], get_ident()))
            return real(place, language, request) | {"says": f"tap {len(taps)}"}

        monkeypatch.setattr(opened.players, "tap", tap)
        return opened, opened.seat(opened.players.places()[0].name, "ru"), taps

    return seated


def test_a_tap_is_for_the_devices_own_place_in_its_language(seated):
    table, phone, taps = seated()
    own, other, *_ = table.players.places()
    phone.tap(tap="a", place=other.key)
    phone.post("tap?lang=en", {"tap": "b"})
    assert taps == [(own.key, "ru", "a", get_ident()), (own.key, "en", "b", get_ident())]


def test_a_repeated_tap_acts_once_and_gets_its_first_reply(seated):
    table, phone, taps = seated()
    with table.session.held():
        together = [phone.send("POST", "tap", {"tap": "a"}) for _ in range(3)]
        until(lambda: table.session.inbox)
    assert [result_of(reply).json["says"] for reply in together] == ["tap 1"] * 3
    assert phone.tap(tap="b")["says"] == "tap 2"
    assert phone.connect().tap(tap="a")["says"] == "tap 1"
    assert table.seat("screen").tap(tap="a")["says"] == "tap 3", "another device's ids are its own"
    assert len(taps) == 3


def test_a_tap_needs_an_id(seated):
    _, phone, taps = seated()
    assert {phone.post("tap", {"tap": id}).status for id in (None, "", 1, [], "a" * 65)} == {400}
    assert taps == []


def test_a_tap_that_the_window_does_not_get_to_is_withdrawn(seated, monkeypatch):
    table, phone, taps = seated(OWNER_SECONDS=0.05)
    with table.session.held():
        reply = phone.post("tap", {"tap": "a"})
    assert (reply.status, reply.json["says"]) == (503, "Окно мастера занято, ничего не сделано. Повторите.")
    table.session.drain()
    assert taps == []
    monkeypatch.setattr("ui.web.limits.OWNER_SECONDS", 30)
    assert phone.tap(tap="a")["says"] == "tap 1"


@pytest.mark.parametrize("change", ["drop", "move"])
def test_a_waiting_tap_lapses_with_its_seat(seated, change):
    table, phone, taps = seated()
    with table.session.held():
        reply = phone.send("POST", "tap", {"tap": "a"})
        until(lambda: table.session.inbox)
        other = [table.players.places()[1].key] if change == "move" else []
        getattr(table.seating, change)(table.seating.devices()[0].id, *other)
    assert (result_of(reply).status, taps) == (403, [])


def test_a_fault_reaches_the_gm_and_tells_the_phone_nothing(seated, monkeypatch, qtbot):
    table, phone, _ = seated()
    monkeypatch.setattr(table.players, "tap", lambda *_: {}["the ogre has 3 life"])
    with qtbot.captureExceptions() as faults:
        replies = [phone.post("tap", {"tap": "a"}) for _ in range(2)]
    assert [kind for kind, *_ in faults] == [KeyError]
    assert [reply.status for reply in replies] == [500, 500]
    assert b"ogre" not in b"".join(phone.received)


def test_phones_stop_while_a_tap_waits(seated):
    table, phone, taps = seated()
    with table.session.held():
        reply = phone.send("POST", "tap", {"tap": "a"})
        until(lambda: table.session.inbox)
        table.phones.stop()
    table.session.drain()
    until(reply.done)
    assert taps == []


def test_views_are_made_later_once_for_each_place_and_language_and_sent_only_if_changed(seated, monkeypatch):
    table, phone, _ = seated()
    place = table.players.places()[0]
    twin, made, real = table.seat(place.name, "ru"), [], table.wire.parts
    until(lambda: table.phones.published)
    monkeypatch.setattr(
        table.wire, "parts", lambda *whose: made.append(whose) or real(*whose) | {"log": ["new"]}
    )
    for _ in range(5):
        table.players.changed()
    assert made == []
    until(lambda: phone.parts["log"] == twin.parts["log"] == ["new"])
    assert made == [(place.key, "ru")]
    assert phone.views[-1] == {"whole": False, "parts": {"log": ["new"]}}
