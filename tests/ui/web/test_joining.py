"""From the link to a seat, and what the GM can do with it."""

import html
import json
import re
from threading import get_ident

import pytest

from gm_assistant.services.seats.seating import mark_of
from gm_assistant.services.storage import kept_seats
from tests.ui.web.client import until
from ui.web import limits
from ui.web.files import words


def test_a_player_picks_a_place_and_the_gm_lets_them_in(table):
    table = table()
    place = table.players.places()[0]
    assert not table.phones.reached
    phone = table.phone("ru")
    assert '<html lang="ru">' in phone.get("?lang=ru").body.decode()
    assert table.phones.reached
    phone.connect()
    assert (phone.state, set(phone.parts)) == ("pick", {"door", "words"})
    assert table.seating.devices() == []

    assert phone.join(place.name).json["ok"]
    until(lambda: phone.state == "asked")
    (device,) = table.seating.devices()
    assert (device.label, device.place, device.admitted, device.online) == ("iPhone", place.key, False, True)
    assert set(phone.parts) == {"door", "words"}

    table.seating.admit(device.id)
    until(lambda: phone.state == "seated")
    assert phone.views[-1]["whole"]
    assert phone.parts["me"]["name"] == phone.parts["door"]["name"] == place.name
    assert phone.parts["order"] == table.wire.parts(place.key, "ru")["order"]
    assert phone.tap(button="none")["ok"] is False


def test_the_link_may_be_typed_in_capitals_and_without_its_slash(table):
    phone = table().phone()
    for typed in (phone.key, phone.key.upper(), f"{phone.key.upper()}/"):
        reply = phone.get(f"/{typed}")
        assert (reply.status, reply.headers["Location"]) == (302, f"/{phone.key}/")
    assert phone.get(f"/{phone.key}?lang=ru").headers["Location"] == f"/{phone.key}/?lang=ru"


@pytest.mark.parametrize(
    ("accepted", "spoken"), [("de-DE,ru;q=0.8,en;q=0.5", "ru"), ("en-GB", "en"), ("*", "en")]
)
def test_the_page_speaks_the_devices_language(table, accepted, spoken):
    page = table().phone().get("", {"Accept-Language": accepted}).body.decode()
    assert f'<html lang="{spoken}">' in page
    assert json.loads(html.unescape(re.search(r'name="words" content="([^"]*)"', page)[1])) == words(spoken)


def test_the_cookie_is_out_of_scripts_reach_and_only_its_hash_is_kept(table):
    table = table()
    phone = table.seat("screen")
    flags = re.search(rb"Set-Cookie: (.*)", phone.received[0])[1].decode()
    assert {"HttpOnly", "SameSite=Strict", f"Path=/{phone.key}/"} <= set(flags.strip().split("; "))
    token = phone.cookie.partition("=")[2]
    kept = kept_seats.file_of(table.path).read_text("utf-8")
    assert token not in kept and mark_of(token) in kept


def test_the_page_opened_from_another_app_does_not_replace_the_cookie(table):
    assert "Set-Cookie" not in table().seat("screen").get("", {"Cookie": None}).headers


def test_the_key_alone_gives_names_and_changes_nothing(table):
    table = table()
    places, phone = table.players.places(), table.phone().connect()
    offered = phone.parts["door"]["places"]
    assert [place["name"] for place in offered] == [place.name for place in places]
    assert not {place["handle"] for place in offered} & {place.key for place in places}
    for asked in ("screen", places[0].name):
        phone.join(asked)
        until(lambda: phone.state == "asked")
        assert phone.post("tap", {"tap": "1", "button": "go"}).status == 403
        assert phone.get("picture/1").status == 403
    assert {name for view in phone.views for name in view["parts"]} == {"door", "words"}
    for wrong in (places[0].key, "", None, 1, [], {}):
        assert phone.post("join", {"place": wrong}).status == 400


def test_a_yes_does_not_go_to_a_place_asked_for_later(table):
    table = table()
    first, second, *_ = table.players.places()
    phone = table.phone().connect()
    phone.join(first.name)
    (seen,) = table.seating.devices()
    phone.join(second.name)
    table.seating.admit(seen.id)
    assert [(it.place, it.admitted) for it in table.seating.devices()] == [(second.key, False)]


def test_another_place_needs_another_yes_and_the_same_one_does_not(table):
    table = table()
    first, second, *_ = table.players.places()
    phone = table.seat(first.name)
    phone.join(first.name)
    assert table.seating.devices()[0].admitted
    phone.join(second.name)
    until(lambda: phone.state == "asked")
    assert set(phone.parts) == {"door", "words"}


def test_the_gm_moves_and_drops_a_seat(table):
    table = table()
    first, second, *_ = table.players.places()
    phone, other = table.seat(first.name), table.phone().connect()
    assert [place["taken"] for place in other.parts["door"]["places"][:2]] == [True, False]
    (device,) = table.seating.devices()

    table.seating.move(device.id, second.key)
    until(lambda: phone.parts["me"]["name"] == second.name)
    table.seating.move(device.id, "screen")
    until(lambda: phone.state == "screen")
    assert "card" not in phone.parts

    table.seating.drop(device.id)
    until(lambda: phone.state == "dropped")
    assert set(phone.parts) == {"door", "words"}
    assert phone.post("tap", {"tap": "1"}).status == 403
    phone.join(first.name)
    until(lambda: phone.state == "asked")


def test_a_player_leaves(table):
    table = table()
    phone = table.seat(table.players.places()[0].name)
    assert phone.post("leave", {}).json["ok"]
    until(lambda: phone.state == "pick")
    assert table.seating.devices() == []


def test_a_new_link_drops_everyone(table):
    table = table()
    phone, old = table.seat(table.players.places()[0].name), table.phones.link
    table.seating.new_link()
    until(lambda: not phone.streaming)
    assert (phone.state, phone.parts["door"]["places"], set(phone.parts)) == (
        "dropped",
        [],
        {"door", "words"},
    )
    assert table.phones.link != old
    assert phone.get("events").status == 404
    phone.key = table.seating.key
    assert phone.connect().state == "pick"


def test_the_window_hears_of_devices_on_its_own_thread(table):
    table, threads = table(), []
    table.seating.listen(lambda: threads.append(get_ident()))
    table.phone(agent="<b>Evil</b> (Linux; Android 14)").connect().join("screen")
    until(lambda: threads)
    assert set(threads) == {get_ident()}
    assert table.seating.devices()[0].label == "Android"


def test_a_reload_keeps_a_seat_online_and_a_closed_page_does_not(table, monkeypatch):
    table, told = table(GRACE_SECONDS=1000), []
    monkeypatch.setattr(table.players, "connected", lambda keys: told.append(set(keys)))
    place = table.players.places()[0]
    table.seat("screen")
    phone = table.seat(place.name).connect()
    assert phone.views[-1]["whole"] and phone.state == "seated"
    assert told == [{place.key}]
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0)
    phone.close()
    until(lambda: told == [{place.key}, set()])
    assert [it.online for it in table.seating.devices()] == [True, False]
