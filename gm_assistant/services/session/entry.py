"""The dice that have been called out for a step, and not yet handed in (GM-5)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from gm_assistant.rules.core.answer_keys import AnswerKey, key_of
from gm_assistant.rules.core.dice import Roll, Throw, Tweak, can_show, rolled, total_of
from gm_assistant.rules.core.model import MINUS_SIGNS
from gm_assistant.rules.core.throws import impossible_throw
from gm_assistant.services.session.attempt import Typed
from gm_assistant.services.session.called_out import face_for, face_in, takes_total
from gm_assistant.text.catalog import signed, tr
from gm_assistant.text.sentences import formula_text, reasons_text


def _number(text: str) -> int | None:
    try:
        return int(text.translate(MINUS_SIGNS)) if text else None
    except ValueError:
        return None


@dataclass
class Entry:
    """For one roll: the dice or the total, of which the other follows."""

    faces: dict[int, str] = field(default_factory=dict)
    total: str | None = None  # not None when it is the total that was called out
    modifier: str = ""
    extra_dice: int = 0
    by_app: dict[int, int] = field(default_factory=dict)  # these remember their single dice
    overruled: object = None  # what was typed when the GM forced it

    @staticmethod
    def of(roll: Roll, thrown: Throw) -> "Entry":
        entry = Entry()
        entry.fill(roll, thrown)
        return entry

    def fill(self, roll: Roll, thrown: Throw) -> None:
        """With dice that have fallen already, and so stand even if they were forced."""
        self.by_app, self.total = dict(enumerate(thrown.faces)), None
        self.faces = {place: str(face) for place, face in self.by_app.items()}
        self.modifier = f"{thrown.modifier:+}" if thrown.modifier else ""
        self.extra_dice = max(0, len(thrown.faces) - roll.best_of)
        self.overrule(roll)

    @property
    def tweak(self) -> Tweak:
        return Tweak(_number(self.modifier) or 0, self.extra_dice)

    def dice(self, roll: Roll) -> int:
        return roll.best_of + self.extra_dice

    def bonus(self, roll: Roll) -> int:
        return roll.bonus + self.tweak.modifier

    def bonus_text(self, roll: Roll) -> str:
        """What stands between the dice and the total."""
        if not takes_total(roll):
            return ""
        return "→" if roll.shape else f"{signed(self.bonus(roll))} ="

    def face_text(self, roll: Roll, place: int) -> str:
        if self.total is None or place:
            return self.faces.get(place, "")
        total = _number(self.total)
        face = face_for(roll, total - self.bonus(roll)) if total is not None and takes_total(roll) else None
        return "" if face is None else str(face)

    def total_text(self, roll: Roll) -> str:
        if self.total is not None:
            return self.total
        shown = self.shown(roll) if takes_total(roll) else ()
        return str(total_of(roll, Throw(shown, self.tweak.modifier)).value) if shown else ""

    def face(self, roll: Roll, place: int) -> int | None:
        if place in self.by_app and (place or self.total is None):
            return self.by_app[place]
        return face_in(roll, self.face_text(roll, place))

    def shown(self, roll: Roll) -> tuple[int, ...]:
        faces = (self.face(roll, place) for place in range(self.dice(roll)))
        return tuple(face for face in faces if face is not None)

    def set_face(self, place: int, text: str) -> None:
        self.faces[place] = text
        self.by_app.pop(place, None)
        if not place:
            self.total = None

    def roll_face(self, roll: Roll, place: int, random: Random) -> None:
        face = rolled(roll.dice, random)
        self.set_face(place, str(face))
        self.by_app[place] = face

    def swap(self) -> None:
        """The number just typed was the total, not the die; or the other way round."""
        if self.total is None:
            self.total = self.faces.pop(0, "")
            self.by_app.pop(0, None)
        else:
            self.set_face(0, self.total.lstrip("+-−"))

    def lacking(self, roll: Roll) -> int | None:
        """The first die that a player still has to call out."""
        empty = (place for place in range(self.dice(roll)) if self.face(roll, place) is None)
        return next(empty, None) if roll.own else None

    def problem(self, roll: Roll) -> str:
        shown = self.shown(roll)
        if self.total and self.face(roll, 0) is None and (roll.shape or self.total.strip("+-−")):
            key = "formula.no_such_total" if takes_total(roll) else "formula.not_by_total"
            return tr(key, dice=formula_text(str(roll.dice)), total=self.total)
        if not shown or can_show(roll, shown) or self.overruled == self._called_out():
            return ""
        hint = tr("fight.total_hint") + " " if self.total is None and takes_total(roll) else ""
        said = reasons_text([impossible_throw(roll, shown)])
        return f"{roll.name or tr('fight.gm')}: {said}\n{hint}{tr('formula.force_hint')}"

    def overrule(self, roll: Roll) -> None:
        """Let dice that cannot fall so stand, until they are typed anew (GM-5)."""
        if self.problem(roll):
            self.overruled = self._called_out()

    def _called_out(self) -> object:
        return (dict(self.faces), self.total)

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
        dice_before = {id(entry): roll.dice for roll, entry in self.lines}
        self.lines = [(roll, self._kept[it]) for roll, it in zip(rolls, keys, strict=True)]
        for roll, entry in self.lines:
            if dice_before.get(id(entry)) != roll.dice:
                entry.by_app.clear()

    def typed(self) -> list[Typed]:
        return [entry.typed(roll) for roll, entry in self.lines]
