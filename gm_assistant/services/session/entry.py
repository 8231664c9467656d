"""The dice that have been called out for a step, and not yet handed in (GM-5)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from gm_assistant.rules.core.dice import Roll, Tweak, can_show
from gm_assistant.rules.core.model import MINUS_SIGNS
from gm_assistant.rules.core.step import impossible_throw
from gm_assistant.services.session.attempt import Typed
from gm_assistant.services.session.given import AnswerKey, key_of
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text


def _number(text: str) -> int | None:
    try:
        return int(text.translate(MINUS_SIGNS))
    except ValueError:
        return None


@dataclass
class Entry:
    """For one roll: the dice or the total, of which the other follows."""

    faces: dict[int, str] = field(default_factory=dict)
    total: str | None = None  # not None when it is the total that was called out
    modifier: str = ""
    extra_dice: int = 0

    @property
    def tweak(self) -> Tweak:
        return Tweak(_number(self.modifier) or 0, self.extra_dice)

    def dice(self, roll: Roll) -> int:
        return roll.best_of + self.extra_dice

    def bonus(self, roll: Roll) -> int:
        return roll.bonus + self.tweak.modifier

    def face_text(self, roll: Roll, place: int) -> str:
        if self.total is None or place:
            return self.faces.get(place, "")
        total = _number(self.total)
        return "" if total is None else str(total - self.bonus(roll))

    def total_text(self, roll: Roll) -> str:
        if self.total is not None:
            return self.total
        shown = self.shown(roll)
        return str(max(shown) + self.bonus(roll)) if shown else ""

    def shown(self, roll: Roll) -> tuple[int, ...]:
        faces = (_number(self.face_text(roll, place)) for place in range(self.dice(roll)))
        return tuple(face for face in faces if face is not None)

    def set_face(self, place: int, text: str) -> None:
        self.faces[place] = text
        if not place:
            self.total = None

    def swap(self) -> None:
        """The number just typed was the total, not the die; or the other way round."""
        if self.total is None:
            self.total = self.faces.pop(0, "")
        else:
            self.set_face(0, self.total.lstrip("+-−"))

    def lacking(self, roll: Roll) -> int | None:
        """The first die that a player still has to call out."""
        empty = (place for place in range(self.dice(roll)) if not self.face_text(roll, place))
        return next(empty, None) if roll.own else None

    def problem(self, roll: Roll) -> str:
        shown = self.shown(roll)
        if not shown or can_show(roll, shown):
            return ""
        hint = "\n" + tr("fight.total_hint") if self.total is None else ""
        return f"{roll.name}: {reasons_text([impossible_throw(roll, shown)])}{hint}"

    def typed(self, roll: Roll) -> Typed:
        return Typed(self.shown(roll), self.tweak)


class Entries:
    """An entry for each roll that is asked for, kept by roller and purpose while the rolls change."""

    def __init__(self) -> None:
        self.lines: list[tuple[Roll, Entry]] = []
        self._kept: dict[tuple[AnswerKey, int], Entry] = {}

    @property
    def tweaks(self) -> dict[str, Tweak]:
        return {roll.roller: entry.tweak for roll, entry in reversed(self.lines)}

    @property
    def touched(self) -> bool:
        return any(entry != Entry() for entry in self._kept.values())

    def clear(self) -> None:
        self._kept = {}
        self.ask_for([roll for roll, _ in self.lines])

    def ask_for(self, rolls: Sequence[Roll], *, any_purpose: bool = False) -> None:
        """With `any_purpose`, a die typed for a dodge stays when the answer becomes a parry."""
        seen = Counter[AnswerKey]()
        keys = []
        for roll in rolls:
            key = key_of(roll)
            keys.append((key, seen[key]))
            seen[key] += 1
        unused = self._kept.keys() - keys if any_purpose else set()
        for key, place in keys:
            if (key, place) not in self._kept:
                earlier = (it for it in unused if it[0].who == key.who and it in self._kept)
                former = min(earlier, default=None)
                self._kept[key, place] = self._kept.pop(former) if former else Entry()
        self.lines = [(roll, self._kept[it]) for roll, it in zip(rolls, keys, strict=True)]

    def typed(self) -> list[Typed]:
        return [entry.typed(roll) for roll, entry in self.lines]
