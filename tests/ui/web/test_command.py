"""`open DB --phones HOST:PORT`, as a program of its own."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from gm_assistant.services.seats.seating import Room, Seating, mark_of
from tests.ui.driver import campaign_from
from tests.ui.fights import READY
from tests.ui.web.client import LOOPBACK, Phone, in_background, until
from ui.cli.main import main

STARTING_SECONDS = 120
# As the desktop build is.
WITHOUT_SSL = """
import sys
sys.modules.update(ssl=None, _ssl=None, _hashlib=None)
from ui.cli.main import main
sys.exit(main())
"""


@contextmanager
def app(*words):
    command = [sys.executable, "-c", WITHOUT_SSL, "open", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def link_of(process):
    return in_background(process.stdout.readline).result(STARTING_SECONDS).removesuffix("\n")


def test_it_prints_the_link_and_a_seat_outlives_a_kill(qapp):
    path = campaign_from(READY)
    seating, token = Seating(lambda: path, Room(1, 1, 1), lambda: None), "0" * 48
    seating.ask(mark_of(token), "screen", "TV", LOOPBACK)
    seating.admit(seating.devices()[0].id)

    with app(path, "--phones", f"{LOOPBACK}:0") as process:
        link = link_of(process)
        assert re.fullmatch(rf"http://127\.0\.0\.1:\d+/{seating.key}", link)
        phone = Phone(link)
        phone.cookie = f"seat={token}"
        assert phone.connect().state == "screen"
    until(lambda: not phone.streaming)
    with app(path, "--phones", f"{LOOPBACK}:0") as process:
        assert link_of(process) == link
        assert phone.connect().state == "screen"
        assert phone.parts["order"]["rows"]
    phone.close()


def test_a_taken_port_ends_it_with_the_cause():
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with app(campaign_from(READY), "--phones", f"{LOOPBACK}:{port}") as process:
            printed, complaint = process.communicate(timeout=STARTING_SECONDS)
    assert (process.returncode, printed) == (2, "")
    assert f"Port {port} is in use" in complaint and "Traceback" not in complaint


def test_it_needs_a_campaign():
    with app("--phones", f"{LOOPBACK}:0") as process:
        printed, complaint = process.communicate(timeout=STARTING_SECONDS)
    assert (process.returncode, printed) == (2, "")
    assert "Phones need an open campaign" in complaint


@pytest.mark.parametrize(
    "text", ["8642", "localhost", "localhost:", "localhost:http", "localhost:65536", ":²"]
)
def test_what_is_not_a_host_and_port_is_refused(capsys, text):
    with pytest.raises(SystemExit, match="2"):
        main(["open", "--phones", text])
    assert f"{text} is not HOST:PORT" in capsys.readouterr().err
