"""The port, and what outlives the app."""

import json
import socket
import threading
import time

import pytest

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.storage import kept_seats
from tests.ui.web.client import LOOPBACK, bare, until
from ui.web.addresses import ONLY_ADDRESS
from ui.web.listening import CannotListen


def test_the_link_and_the_seats_outlive_the_app(table):
    before = table()
    link, place = before.phones.link, before.players.places()[0]
    phone, dropped, waiting = before.seat(place.name), before.seat("screen"), before.phone().connect()
    before.seating.drop(before.seating.devices()[1].id)
    waiting.join("screen")
    before.close()
    assert kept_seats.were_on(before.path)
    assert phone.key.encode() not in before.path.read_bytes()

    after = table(before.path)
    assert (after.phones.link, after.phones.notes) == (link, [])
    assert [(it.place, it.admitted, it.online) for it in after.seating.devices()] == [
        (place.key, True, False)
    ]
    assert [it.connect().state for it in (phone, dropped, waiting)] == ["seated", "pick", "pick"]
    assert table().seating.key != phone.key, "another campaign has its own"


def test_a_new_campaign_does_not_inherit_the_seats_of_a_deleted_one(table):
    before = table()
    key = before.seat("screen").key
    before.close()
    before.path.unlink()
    campaign = Campaign.create(before.path, "irn", "Another")
    assert not kept_seats.were_on(campaign.path)
    seating = table(campaign).seating
    assert seating.key != key and seating.devices() == []


def test_phones_come_back_on_only_if_they_were_left_on_lately(table):
    table = table()
    assert kept_seats.were_on(table.path), "an app that is killed writes nothing more"
    kept = kept_seats.read(table.path)
    table.phones.stop()
    table.close()
    assert not kept_seats.were_on(table.path)
    for hours, expected in ((5.9, True), (6.1, False)):
        kept_seats.write(table.path, kept | {"on_at": time.time() - hours * 3600})
        assert kept_seats.were_on(table.path) == expected


def test_stopping_leaves_no_port_stream_or_thread(table):
    table = table()
    phone = table.seat("screen")
    table.phones.stop()
    until(lambda: not phone.streaming)
    assert (table.phones.link, table.seating.devices()[0].online) == ("", False)
    assert "phones" not in [thread.name for thread in threading.enumerate()]
    with pytest.raises(ConnectionRefusedError):
        bare(phone.port)
    table.phones.start()
    assert phone.connect().state == "screen"


def test_a_port_that_was_taken_meanwhile_is_replaced_and_the_gm_is_told(table):
    table = table(DEFAULT_PORT=0)
    port = table.seat("screen").port
    table.phones.stop()
    with socket.create_server((LOOPBACK, port)):
        table.phones.start()
    assert table.phones.port != port
    assert "must open the link anew" in table.phones.notes[0]


def test_a_port_that_cannot_be_had_is_named_and_phones_stay_as_they_were(table):
    table = table()
    phone, link = table.seat("screen"), table.phones.link
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CannotListen, match=f"Port {port} is in use"):
            table.phones.start(LOOPBACK, port)
    with pytest.raises(CannotListen, match="70000 is not a port"):
        table.phones.start(LOOPBACK, 70000)
    with pytest.raises(CannotListen, match=r"no\.\.name is not an address"):
        table.phones.start("no..name")  # it is refused before any look-up
    assert table.phones.link == link
    assert phone.connect().state == "screen"


def test_an_address_that_the_gm_named_is_kept_over_a_likelier_one(table, monkeypatch):
    table = table()
    table.phones.stop()
    monkeypatch.setenv(ONLY_ADDRESS, "no..name")
    table.phones.start()
    assert table.phones.host == LOOPBACK


def test_a_failed_change_does_not_make_the_apps_own_address_the_gms_choice(table):
    phones = table().phones
    phones.stop()
    phones.seating.opened(phones.seating.last_opened._replace(chosen=False))
    phones.start()
    with pytest.raises(CannotListen):
        phones.start("no..name")
    assert phones.on and not phones.seating.last_opened.chosen


def test_the_gm_is_told_when_the_computer_loses_its_address(table, monkeypatch, qtbot):
    phones = table(NETWORK_SECONDS=0.01).phones
    with qtbot.waitSignal(phones.changed, timeout=30_000):
        monkeypatch.setenv(ONLY_ADDRESS, "no..name")
    assert "no longer has the address" in phones.notes[0]
    monkeypatch.setenv(ONLY_ADDRESS, LOOPBACK)
    until(lambda: not phones.notes)


@pytest.mark.parametrize(
    "damage",
    [
        "",
        "[]",
        "\0",
        '{"key": ""}',
        '{"key": 1, "on_at": "now"}',
        '{"where": ["", 99999]}',
        '{"seats": {"a": 1}}',
    ],
)
def test_a_damaged_file_of_seats_gives_a_new_link_and_the_gm_is_told(table, damage):
    before = table()
    assert before.phones.notes == []
    before.seat("screen")
    before.close()
    kept_seats.file_of(before.path).write_text(damage)
    assert not kept_seats.were_on(before.path)
    after = table(before.path)
    assert (after.seating.devices(), len(after.seating.key)) == ([], 8)
    assert json.loads(kept_seats.file_of(after.path).read_bytes())["key"] == after.seating.key
    assert "players must join again" in after.phones.notes[0]
    after.seat("screen")
    assert after.phones.notes == []


def test_seats_that_cannot_be_saved_still_work_and_the_gm_is_told(table):
    table = table()
    file = kept_seats.file_of(table.path)
    file.unlink()
    file.parent.rmdir()
    file.parent.touch()
    assert table.seat("screen").state == "screen"
    assert "could not be saved" in table.phones.notes[0]
