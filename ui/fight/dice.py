"""The dice form: a line for each roll, with its dice, total and modifier."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Dice, Roll, Throw, kept_die
from gm_assistant.services.session.attempt import Typed
from gm_assistant.services.session.called_out import shows_minus, takes_singles, takes_total
from gm_assistant.services.session.composer import Composer
from gm_assistant.services.session.entry import Entry
from gm_assistant.text.catalog import tr
from gm_assistant.text.formulas import in_language
from ui.fight.surface import Field, FormSurface
from ui.theme.look import px
from ui.widgets.buttons import Face
from ui.widgets.labels import inked
from ui.widgets.painting import width

_DIE = 48
_WIDEST = 170
_TOTAL = 62
_GAP = 6
_ADD = 30
_LEAST_NAME = 70


def _kind(roll: Roll) -> str:
    return "signed_dice" if shows_minus(roll) else "dice" if takes_singles(roll) else "die"


def _dice_text(roll: Roll, entry: Entry) -> str:
    dice, _ = in_language(str(roll.dice), {})
    if roll.under and roll.shape and roll.shape.sum.parts == ((-1, 0),):
        return tr("formula.dice_under", dice=dice, target=entry.bonus(roll))
    return dice


class DiceForm:
    """A field's id is `<roll's place>:<die's place>`, or has `total` or `modifier` after the colon."""

    def __init__(self, surface: FormSurface, composer: Composer) -> None:
        self._surface = surface
        self._composer = composer
        self.hidden = False  # a system's own form shows the dice

    @property
    def _lines(self) -> list[tuple[Roll, Entry]]:
        return [] if self.hidden else self._composer.dice.lines

    def typed(self) -> list[Typed] | str:
        """Or else the focus goes to the die that is wrong or lacking, and the result says what is wrong."""
        for line, (roll, entry) in enumerate(self._lines):
            if problem := entry.problem(roll):
                self._surface.focus(f"{line}:{0 if entry.total is None else 'total'}")
                return problem
        for line, (roll, entry) in enumerate(self._lines):
            if (place := entry.lacking(roll)) is not None:
                focus = self._surface.focused_field
                there = focus is not None and focus.id == f"{line}:{place}"
                self._surface.focus(f"{line}:{place}")
                return tr("fight.own_die_hint", name=roll.name) if there else ""
        return [entry.typed(roll) for roll, entry in self._lines]

    def focus_own_die(self) -> None:
        for line, (roll, _) in enumerate(self._lines):
            if roll.own:
                self._surface.focus(f"{line}:0")
                return

    def press(self, key: str, field: Field | None) -> bool:
        if not self._lines or key not in ("R", "M", "+", "=", "-"):
            return False
        line, _, part = field.id.partition(":") if field else ("", "", "")
        inside = line.isdecimal() and int(line) < len(self._lines)
        place = int(line) if inside else 0
        roll, entry = self._lines[place]
        if key == "R" and inside and part.isdecimal():
            entry.roll_face(roll, int(part), self._composer.random)
            goal = f"{place}:{part}"
        elif key == "R":
            goal = f"{place}:0"
        elif key == "M":
            if part == "modifier":
                place = (place + 1) % len(self._lines)
            goal = f"{place}:modifier"
        elif key == "=":
            entry.swap()
            goal = f"{place}:{0 if entry.total is None else 'total'}"
        else:
            wanted = entry.extra_dice + (1 if key == "+" else -1)
            entry.extra_dice = min(max(wanted, 0), limits.EXTRA_DICE)
            goal = ""
        self._composer.dice_changed()
        self._surface.focus(goal)
        return True

    def next_die(self, field: Field) -> bool:
        """A GM who has typed a die that the app would have rolled is likely to type the next one too."""
        line, _, part = field.id.partition(":")
        if not line.isdecimal() or part == "modifier" or not field.text():
            return False
        roll, entry = self._lines[int(line)]
        if roll.own or entry.problem(roll):
            return False
        for later, (roll, entry) in enumerate(self._lines[int(line) :], int(line)):
            for place in range(entry.dice(roll)):
                if not entry.face_text(roll, place):
                    self._surface.focus(f"{later}:{place}")
                    return True
        return False

    def next_undone_die(self, field: Field | None) -> bool:
        """A GM who says an undone step anew expects Enter to stop at each of the players' dice, as ever."""
        draft = self._composer.draft
        if self._composer.shown is not draft or not draft.undone or not (field or draft.trail):
            return False
        here = field.id.partition(":")[0] if field else ""
        first = int(here) + 1 if here.isdecimal() else 0
        for line, (roll, _) in enumerate(self._lines[first:], first):
            if roll.own:
                self._surface.focus(f"{line}:0")
                return True
        return False

    def step_line(self, field: Field, by: int) -> bool:
        line, _, part = field.id.partition(":")
        if line.isdecimal():
            self._surface.focus(f"{(int(line) + by) % len(self._lines)}:{0 if part.isdecimal() else part}")
        return line.isdecimal()

    def draw(self) -> None:
        surface = self._surface
        if not self._lines:
            return
        surface.new_line(10)
        dice = min(3, max(entry.dice(roll) for roll, entry in self._lines))
        bonus = max(width(entry.bonus_text(roll)) for roll, entry in self._lines)
        columns = {
            "die": dice * (self._die_width() + px(_GAP)) + bonus,
            "total": px(_TOTAL),
            "modifier": px(_DIE + _GAP + _ADD + 4),
        }
        named = surface.width() - sum(columns.values()) - 3 * px(_GAP)
        if named < px(_LEAST_NAME):
            named = 0  # the roller stands over the fields
        else:
            surface.write(surface.take(named, px(16)), tr("fight.dice"), "caption", "muted")
        for title, wide in columns.items():
            word = "spare" if title == "total" and all(roll.under for roll, _ in self._lines) else title
            surface.write(surface.take(wide, px(16)), tr(f"fight.{word}_column"), "small", "muted")
        for line, (roll, entry) in enumerate(self._lines):
            surface.new_line(3)
            self._draw_line(line, roll, entry, named, dice, bonus)
            self._draw_note(roll, entry)
        if any(not isinstance(roll.dice, Dice) for roll, _ in self._lines):
            surface.paragraph("singles", inked(tr("formula.singles_hint"), "muted"), "small")
        surface.new_line()

    def _draw_note(self, roll: Roll, entry: Entry) -> None:
        play, shown = self._composer.play, entry.shown(roll)
        note = partial(play.system.presenter.roll_note, play.fight, roll)
        if ranges := note(None):
            meant = note(kept_die(roll, Throw(shown)).value) if len(shown) == entry.dice(roll) else ""
            self._surface.new_line(0)
            self._surface.text(meant or ranges, "small", "accent" if meant else "muted", 14)

    def _die_width(self) -> int:
        """A field grows to hold the single dice that are typed in it."""
        texts = [text for _, entry in self._lines for text in entry.faces.values()]
        return min(max([px(_DIE), *(width(text) + px(22) for text in texts if len(text) > 3)]), px(_WIDEST))

    def _draw_line(self, line: int, roll: Roll, entry: Entry, named: int, dice: int, bonus: int) -> None:
        surface = self._surface
        purpose = f"{tr(roll.purpose)} {_dice_text(roll, entry)}"
        who = " · ".join(filter(None, (roll.name or tr("fight.gm"), roll.about)))
        if named:
            rect = surface.take(named, px(32))
            surface.write(QRect(rect.x(), rect.y(), named, px(17)), who)
            surface.write(QRect(rect.x(), rect.y() + px(17), named, px(15)), purpose, "small", "muted")
        else:
            room = max(surface.width() // 3, surface.width() - width(purpose, "small") - px(_GAP))
            surface.write(surface.take(min(width(who), room), px(17)), who)
            surface.write(surface.take(surface.room, px(17)), purpose, "small", "muted")
            surface.new_line(1)

        wide = self._die_width()

        def field(
            part: object, kind: str, text: str, edit: Callable[[str], None], name: str, hint: str
        ) -> None:
            def edited(typed: str) -> None:
                edit(typed)
                self._composer.dice_changed()

            about = f"{who if roll.about else roll.name} {purpose}: {tr(f'fight.{name}_column')}"
            rect = surface.take({"total": px(_TOTAL), "modifier": px(_DIE)}.get(name, wide), px(30))
            placed = surface.field(
                f"{line}:{part}", kind, rect, text, edited, about, hint, is_default=hint != "?"
            )
            if name != "die":
                # Tab goes from die to die; the total and the modifier have keys of their own.
                placed.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        hint = "?" if roll.own else tr("fight.app_rolls")
        for place in range(entry.dice(roll)):
            field(
                place, _kind(roll), entry.face_text(roll, place), partial(entry.set_face, place), "die", hint
            )
        for _ in range(dice - entry.dice(roll)):
            surface.take(wide, px(30))
        surface.write(surface.take(bonus, px(30)), entry.bonus_text(roll), ink="muted")
        if takes_total(roll) or entry.total is not None:
            field("total", "number", entry.total_text(roll), partial(setattr, entry, "total"), "total", "")
        else:
            surface.take(px(_TOTAL), px(30))
        field("modifier", "number", entry.modifier, partial(setattr, entry, "modifier"), "modifier", "±0")
        surface.button(Face("+", hint=tr("fight.extra_die")), partial(self._add_die, entry))

    def _add_die(self, entry: Entry) -> None:
        entry.extra_dice = (entry.extra_dice + 1) % 3
        self._composer.dice_changed()
