"""One client that floods, stalls or crowds the door costs the others nothing."""

from contextlib import ExitStack
from itertools import count

from tests.ui.web.client import bare, heard, in_background, result_of, until
from ui.web import limits
from ui.web.rates import Rate


def test_a_rate_fills_up_again_for_each_client_and_remembers_only_so_many(monkeypatch):
    now = 0
    rate = Rate((2, 0.5), lambda: now)
    assert [rate.take("a") for _ in range(3)] + [rate.take("b")] == [True, True, False, True]
    now = 2
    assert [rate.take("a") for _ in range(2)] == [True, False]
    now = 1000
    assert [rate.take("a") for _ in range(3)] == [True, True, False]
    monkeypatch.setattr(limits, "ADDRESSES_REMEMBERED", 2)
    assert rate.take("c") and not rate.allows("a")
    assert rate.take("d") and rate.allows("a")


def test_a_flood_uses_up_only_its_own_rate(table):
    table = table(REQUEST_RATE=(6, 0), PENALTY_SECONDS=0)
    flooder, other, stranger = table.seat("screen"), table.seat("screen"), table.phone()
    assert [stranger.get("").status for _ in range(3)] == [200, 200, 429]
    assert [flooder.get("").status for _ in range(7)] == [200] * 6 + [429]
    assert "Too much at once" in flooder.get("").json["says"]
    assert other.get("").status == 200


def test_a_flood_is_kept_waiting_while_others_are_served(table):
    table = table(TAP_RATE=(1, 0), PENALTY_SECONDS=1000)
    flooder, other = table.seat("screen"), table.seat("screen")
    flooder.tap()
    held = flooder.send("POST", "tap", {"tap": "2"})
    assert other.post("tap", {"tap": "1"}).status == 200
    assert not held.done()


def test_a_device_cannot_keep_knocking(table):
    phone = table(JOIN_RATE=(2, 0), PENALTY_SECONDS=0).phone().connect()
    assert [phone.join("screen").status for _ in range(3)] == [200, 200, 429]


def test_only_so_many_wait_and_one_that_has_gone_makes_room(table):
    table = table(WAITING_FROM_ONE_ADDRESS=2, GRACE_SECONDS=0)
    table.seat("screen")
    phones = [table.phone().connect() for _ in range(3)]
    assert [phone.join("screen").status for phone in phones] == [200, 200, 429]
    phones[0].close()
    until(lambda: not table.seating.devices()[1].online)
    assert phones[2].join("screen").status == 200
    assert [it.online for it in table.seating.devices()] == [True] * 3


def test_one_address_cannot_fill_the_queue(table):
    table = table(WAITING=3, WAITING_FROM_ONE_ADDRESS=2)
    table.phones.stop()
    seating = table.seating
    marks = ("a1", "a2", "a3", "b1", "c1")
    seating.set_online(marks)
    assert [seating.ask(mark, "screen", "TV", mark[0]) for mark in marks] == [True, True, False, True, False]


def test_a_seat_too_many_replaces_one_that_is_offline(table):
    table = table(SEATS=2, GRACE_SECONDS=0)
    first, second = table.seat("screen"), table.seat("screen")
    second.close()
    until(lambda: not table.seating.devices()[1].online)
    table.seat("screen")
    assert (first.connect().state, second.connect().state) == ("screen", "pick")


def test_silent_connections_push_out_only_each_other(table):
    for limit in ("CONNECTIONS", "CONNECTIONS_OF_STRANGERS"):
        crowded = table(**{"CONNECTIONS": 100, limit: 5})
        seated = crowded.seat("screen")
        with ExitStack() as stack:
            silent = [stack.enter_context(bare(seated.port, b"GET /")) for _ in range(12)]
            assert [heard(connection) for connection in silent[:7]] == [b""] * 7
            assert seated.get("").status == crowded.phone().get("").status == 200
            assert seated.streaming


def test_a_device_has_only_so_many_connections(table):
    phone = table(CONNECTIONS_OF_DEVICE=3).seat("screen")
    request = (
        f"GET /{phone.key}/nothing HTTP/1.1\r\nHost: localhost\r\nCookie: {phone.cookie}\r\n\r\n".encode()
    )
    with ExitStack() as stack:
        kept = []
        for _ in range(3):
            kept.append(stack.enter_context(bare(phone.port, request)))
            kept[-1].recv(1)
        assert b"404" in heard(kept[0])
        assert phone.streaming


def test_a_devices_oldest_stream_gives_way(table):
    table = table(STREAMS_OF_DEVICE=2)
    tabs = [table.seat("screen"), table.phone(), table.phone()]
    for tab in tabs[1:]:
        tab.cookie = tabs[0].cookie
        tab.connect()
    until(lambda: [tab.streaming for tab in tabs] == [False, True, True])


def test_connections_past_their_rate_are_served_late_or_not_at_all(table, monkeypatch):
    seated = table(CONNECTION_RATE=(2, 0), CONNECTIONS_KEPT_WAITING=1, PENALTY_SECONDS=0.01).seat("screen")
    assert seated.get("").status == 200
    monkeypatch.setattr(limits, "PENALTY_SECONDS", 1000)
    with bare(seated.port):
        assert heard(bare(seated.port)) == b""
    assert seated.streaming


def test_a_connection_that_sends_without_end_is_cut_off(table):
    phone = table(BYTE_RATE=(2000, 0), PENALTY_SECONDS=0.01, IDLE_SECONDS=1000).phone()
    request = f"GET /{phone.key}/ HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode()
    assert b"200 OK" in heard(bare(phone.port, b"\r\n" * 500 + request))
    assert heard(bare(phone.port, b"\r\n" * 1000 + request)) == b""


def test_an_idle_connection_is_closed_and_a_quiet_stream_beats(table, monkeypatch):
    phone = table(BEAT_SECONDS=0.01).seat("screen")
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.01)
    assert heard(bare(phone.port, b"GET / HTTP/1.1\r\nHo")) == b""
    beats = phone.beats
    until(lambda: phone.beats > beats + 2)


def test_a_stalled_reader_holds_up_nobody_and_is_cut_off(table, monkeypatch):
    table = table(GRACE_SECONDS=0, STALL_SECONDS=1000)
    stalled, reader = table.seat("screen"), table.seat("screen")
    stalled.close()
    request = f"GET /{stalled.key}/events HTTP/1.1\r\nHost: localhost\r\nCookie: {stalled.cookie}\r\n\r\n"

    def publish(number):
        """More than the system's buffers hold, within a few views."""
        parts = {"log": [number, "x" * 2**20]}
        monkeypatch.setattr(table.wire, "parts", lambda key, language: parts)
        table.players.changed()
        until(lambda: reader.parts["log"][:1] == [number])

    with bare(stalled.port, request.encode()) as connection:
        connection.recv(1)
        for number in range(40):
            publish(number)

        def catch_up():
            data = bytearray()
            while b'"log":[39,' not in data[-70000:]:
                data += connection.recv(65536)
            return data

        assert result_of(in_background(catch_up)).count(b"event: view") < 30, "it skips what it missed"

        monkeypatch.setattr(limits, "STALL_SECONDS", 0.5)
        reader.close()
        numbers = count(40)

        def cut_off():
            parts = {"log": [next(numbers), "x" * 2**20]}
            monkeypatch.setattr(table.wire, "parts", lambda key, language: parts)
            table.players.changed()
            return not table.seating.devices()[0].online

        until(cut_off)
