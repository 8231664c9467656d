"""What the GM has typed for one roll: the dice or the total, and sees the other (GM-5)."""

from dataclasses import dataclass, field

from gm_assistant.rules.core.dice import Roll, Tweak, can_show
from gm_assistant.rules.core.model import MINUS_SIGNS
from gm_assistant.rules.core.step import impossible_throw
from gm_assistant.services.session.attempt import Typed
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text


def _number(text: str) -> int | None:
    try:
        return int(text.translate(MINUS_SIGNS))
    except ValueError:
        return None


@dataclass
class Entry:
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
        shown = self.shown(roll)
        return self.total if self.total is not None else str(max(shown) + self.bonus(roll)) if shown else ""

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
