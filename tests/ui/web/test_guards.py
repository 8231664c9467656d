"""Who is turned away, and what every answer carries."""

import gzip
from importlib import resources

import pytest

from gm_assistant.services.seats.seating import KEY_SIGNS
from tests.ui.web.client import bare, heard
from ui.web import guards, limits
from ui.web.phones import MORE_NAMES


def wrong_key(number):
    return KEY_SIGNS[number] * 8


def test_only_addresses_localhost_and_given_names_are_served(table, monkeypatch):
    monkeypatch.setenv(MORE_NAMES, "Table.test, laptop.local")
    phone = table().phone()
    # Only the header differs: every request goes to loopback.
    right = ("127.0.0.1", "192.168.1.20:8642", "[::1]:8642", "LOCALHOST:1", "table.test:8642", "laptop.local")
    wrong = ("other.test", "127.0.0.1.other.test", "localhost.other.test", "table.test@other.test", "", "[]")
    statuses = {host: phone.get("", {"Host": host}).status for host in right + wrong}
    assert statuses == dict.fromkeys(right, 200) | dict.fromkeys(wrong, 403)
    assert heard(bare(phone.port, f"GET /{phone.key}/ HTTP/1.0\r\n\r\n".encode())).split()[1] == b"403"


def test_another_site_can_neither_post_nor_read(table):
    table = table()
    phone = table.seat("screen")
    for origin in (
        None,
        "null",
        "http://other.test",
        "http://127.0.0.1:1",
        f"https://127.0.0.1:{phone.port}",
    ):
        assert phone.post("leave", {}, {"Origin": origin}).status == 403
    assert phone.get("events", {"Origin": "http://other.test"}).status == 403
    assert phone.post("leave", {}, {"Content-Type": "text/plain"}).status == 415
    assert phone.get("leave").status == 404
    assert table.seating.devices()[0].admitted


def test_every_answer_has_the_headers(table):
    phone = table().phone().connect()
    for path in ("", "page/icon.svg", f"/{phone.key}", "/", "nothing", "picture/1"):
        phone.get(path)
    phone.join("screen")
    broken = heard(bare(phone.port, b"GET / HTTP/1.1\r\n<b>quoted</b>\r\n\r\n"))
    assert broken.split()[1] == b"400" and b"quoted" not in broken
    answers = [data.decode() for data in (*phone.received, broken) if b"Date: " in data]
    assert len(answers) == 9
    for answer in answers:
        assert [name for name, value in guards.HEADERS.items() if f"{name}: {value}" not in answer] == []
        assert "Access-Control" not in answer
    policy = guards.HEADERS["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy


def test_the_pages_files_are_served_and_no_others(table):
    phone = table().phone()
    kinds = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
    for file in (resources.files("ui.web") / "page").iterdir():
        if kind := kinds.get(file.name.rpartition(".")[2]):
            reply = phone.get(f"page/{file.name}")
            assert (reply.headers.get_content_type(), reply.body) == (kind, file.read_bytes())
    for path in ("../limits.py", "..%2flimits.py", "..%5climits.py", "", "index.html", "%00", "%ff"):
        assert phone.get(f"page/{path}").status == 404


def test_without_the_key_every_path_gets_the_same_answer(table):
    table = table()
    phone = table.seat("screen")
    paths = [
        "/",
        "/favicon.ico",
        "/%D1%91",
        *(f"/{wrong_key(0)}/{it}" for it in ("", "events", "page/icon.svg")),
    ]
    replies = [phone.get(path) for path in paths] + [phone.post(f"/{wrong_key(0)}/leave", {})]
    ((status, body),) = {(reply.status, reply.body) for reply in replies}
    assert status == 404 and b"Scan the code" in body
    page = phone.get("/", {"Accept": "text/html", "Accept-Language": "ru", "Cookie": None})
    assert page.headers.get_content_type() == "text/html" and "Отсканируйте" in page.body.decode()


def test_guessing_shuts_out_the_guesser_but_no_seat(table):
    table = table(GUESS_RATE=(3, 0), PENALTY_SECONDS=0)
    seated, guesser = table.seat("screen"), table.phone()
    assert [guesser.get(f"/{wrong_key(n)}/").status for n in range(5)] == [404, 404, 404, 429, 429]
    assert guesser.get("").status == 429, "or the guessing could go on"
    assert guesser.get("", {"Cookie": f"seat={'0' * 48}"}).status == 429
    assert seated.get("").status == 200
    assert seated.connect().state == "screen"


def test_an_old_link_and_a_browsers_own_requests_are_no_guesses(table):
    phone = table(GUESS_RATE=(2, 0)).phone()
    for path in [f"/{wrong_key(0)}/events"] * 5 + ["/favicon.ico", "/apple-touch-icon.png", "/"]:
        assert phone.get(path).status == 404
    assert phone.get("").status == 200


def test_a_body_must_be_a_small_sound_json_object(table, caplog):
    phone = table().seat("screen")
    unsound = (b"", b"{", b"[]", b"1", b"\xff", b'{"a": NaN}', b'{"a": 1e999}', b'{"a": "\\ud800"}')
    for body in (*unsound, b'{"a":' + b"[" * 7000 + b"]" * 7000 + b"}", b'{"a": ' + b"9" * 5000 + b"}"):
        assert phone.post("leave", body).status == 400, body[:20]
    assert phone.post("leave", gzip.compress(b"{}"), {"Content-Encoding": "gzip"}).status == 415
    assert phone.post("leave", b"{}".ljust(limits.BODY_BYTES + 1)).status == 413
    assert phone.state == "screen"
    assert phone.post("leave", b"{}".ljust(limits.BODY_BYTES)).status == 200
    assert caplog.records == []


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        ("Content-Length: 1000000000\r\n\r\n", b"413"),
        ("Transfer-Encoding: chunked\r\n\r\n" + f"1000\r\n{' ' * 4096}\r\n" * 5, b"413"),
        ("Content-Length: 2\r\n\r\n{", b"408"),
        ("Content-Length: -1\r\n\r\n", b"400"),
        (f"Long: {'a' * 9000}\r\n\r\n", b"400"),
        ("".join(f"Header-{n}: a\r\n" for n in range(60)) + "\r\n", b"400"),
    ],
    ids=["announced", "chunked", "unfinished", "negative", "long header", "many headers"],
)
def test_a_request_past_a_limit_is_refused_without_waiting_for_its_end(table, caplog, rest, status):
    phone = table(BODY_SECONDS=0.1 if status == b"408" else 1000).phone()
    start = f"POST /{phone.key}/join HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
    answer = heard(bare(phone.port, f"{start}Content-Type: application/json\r\n{rest}".encode()))
    assert answer.split()[1] == status
    assert caplog.records == []
