"""MONKEY_SEEDS (`7` or `0-49`) and MONKEY_ROUNDS make it long. With `-s` it prints each move as it goes."""

import os
import socket
import threading
from random import Random

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from gm_assistant import systems
from tests.ui.monkey.monkey import Monkey
from ui.simulator import dialog as simulator
from ui.simulator import runs

FIRST, _, LAST = os.environ.get("MONKEY_SEEDS", "0").partition("-")
ROUNDS = int(os.environ.get("MONKEY_ROUNDS", 1))
MOVES = 10


def bind_on_loopback(listener, address, bind=socket.socket.bind):
    """The monkey turns phones on too, and must never open a port to the network."""
    assert address[0] == "127.0.0.1"
    bind(listener, address)


@pytest.fixture
def monkey(qtbot, monkeypatch, tmp_path, system, seed):
    dice, seed_as_usual = Random(seed), Random.seed
    # Every generator that the app makes without a seed gets one.
    monkeypatch.setattr(
        Random, "seed", lambda it, a=None: seed_as_usual(it, dice.random() if a is None else a)
    )
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    monkeypatch.setattr(simulator, "FIGHTS", 4)
    monkeypatch.setattr(runs, "all_cores", lambda: 1)
    monkeypatch.setattr(socket.socket, "bind", bind_on_loopback)
    QApplication.clipboard().clear()
    monkey = Monkey(system, seed, tmp_path)
    yield monkey
    monkey.app.close()
    qtbot.waitUntil(lambda: all(it.name != "simulator" for it in threading.enumerate()), timeout=60_000)


@pytest.mark.parametrize("system", systems.names())
@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_nothing_raises_and_the_disk_equals_memory(monkey, system, seed):
    tabs = set(monkey.app.workspace.tabs)
    try:
        monkey.play(ROUNDS, MOVES)
    except Exception as error:
        replay = f"MONKEY_SEEDS={seed} MONKEY_ROUNDS={ROUNDS} python -m pytest tests/ui/monkey -s -k {system}"
        error.add_note("\n".join(["The last moves:", *monkey.trail[-12:], f"To replay: {replay}"]))
        raise
    print(f"{dict(monkey.seen)}; the longest fight had {monkey.steps} steps")
    assert tabs <= set(monkey.seen)


@pytest.mark.parametrize("system", ["irn", "anima"])
@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_nothing_raises_on_a_map(monkey, system, seed):
    try:
        monkey.play_on_a_map(40 * ROUNDS)
    except Exception as error:
        error.add_note("\n".join(["The last moves:", *monkey.trail[-12:]]))
        raise
    assert any("Canvas" in move for move in monkey.trail)


@pytest.mark.parametrize("system, seed", [("anima", 0)])
def test_it_notices_an_exception_in_a_slot(monkey):
    monkey.app.workspace.tabs["roster"].clicked.connect(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        monkey.play(1, 0)


@pytest.mark.parametrize("system, seed", [("anima", 0)])
def test_it_notices_a_change_that_is_only_in_memory(monkey):
    monkey.app.campaign.store._settings["title"] = "Never stored"
    with pytest.raises(AssertionError, match="differ in: title"):
        monkey.play(1, 0)
