"""Who is looking: the GM, the screen that all players share, or one player's seat."""

from typing import Literal, NamedTuple


class Viewer(NamedTuple):
    role: Literal["gm", "screen", "seat"]
    language: str = ""  # empty for the app's own
    plays: frozenset[str] = frozenset()  # the ids of a seat's combatants


GM = Viewer("gm")
SCREEN = Viewer("screen")


def seat(*ids: str, language: str = "") -> Viewer:
    return Viewer("seat", language, frozenset(ids))
