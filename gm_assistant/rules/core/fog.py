"""How much of a fight's map the players see (MAP-11)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from gm_assistant.rules.core.model import State

FogMode = Literal["none", "brush", "sight"]
_MODES: dict[object, FogMode] = {"none": "none", "brush": "brush", "sight": "sight"}


@dataclass(frozen=True, kw_only=True)
class Fog(State):
    """The two regions are masks: see `geometry/masks.py`."""

    mode: FogMode = "none"
    shows_stealth: bool = True
    sides: tuple[str, ...] = ()  # whose sight counts, besides the player characters'
    uncovered: tuple[int, ...] = ()  # by the GM's brush
    seen: tuple[int, ...] = ()  # by the heroes, at any time

    def document(self) -> dict[str, object]:
        """Each row is a field, so that a step stores only the rows that it changes."""
        document: dict[str, object] = {"mode": self.mode, "shows_stealth": self.shows_stealth}
        if self.sides:
            document["sides"] = list(self.sides)
        for letter, mask in (("u", self.uncovered), ("s", self.seen)):
            document |= {f"{letter}{number}": f"{row:x}" for number, row in enumerate(mask) if row}
        return document

    @staticmethod
    def of(document: Mapping[str, object]) -> "Fog":
        def mask(letter: str) -> tuple[int, ...]:
            keys = (key for key in document if key[0] == letter and key[1:].isdecimal())
            rows = {int(key[1:]): int(str(document[key]), 16) for key in keys}
            return tuple(rows.get(number, 0) for number in range(max(rows, default=-1) + 1))

        mode, shows_stealth = _MODES[document["mode"]], bool(document["shows_stealth"])
        named = document.get("sides")
        sides = tuple(map(str, named)) if isinstance(named, list) else ()
        return Fog(mode=mode, shows_stealth=shows_stealth, sides=sides, uncovered=mask("u"), seen=mask("s"))


NO_FOG = Fog()
