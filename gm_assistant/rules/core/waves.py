"""Putting off those who are due to join. It is a step, so that it is stored and undone like any other."""

from typing import Any

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.model import Positive
from gm_assistant.rules.core.ruleset import Move
from gm_assistant.rules.core.step import F, Step


class PutOffWaves(Command):
    do = "put_off_waves"
    round: Positive


def put_off(step: Step[F], command: PutOffWaves) -> None:
    step.set(waves_wait_for=command.round)
    step.log("waves.put_off", "GM-3", round=command.round)


# `Any`, since it fits the fight of every system.
MOVES: tuple[Move[Any], ...] = (Move(PutOffWaves, put_off),)
