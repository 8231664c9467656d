"""What listeners are told."""

from collections.abc import Callable
from enum import Flag, auto
from typing import NamedTuple


class Changed(Flag):
    FIGHT = auto()  # a step was stored, undone or redone
    STEP = auto()  # the step in hand is another one, or has come to another question
    PICKS = auto()  # a pick or a declaration
    DICE = auto()  # a die, a total or a modifier


class Notice(NamedTuple):
    fight_id: int
    revision: int
    changed: Changed


Listener = Callable[[Notice], object]
