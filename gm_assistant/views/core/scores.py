"""How the sides of a game stand, in a system that keeps a score."""

from typing import NamedTuple


class Score(NamedTuple):
    side: str
    points: int
    of_points: int
    to_act: bool = False
    wins: bool = False
    note: str = ""
