"""The middle of the fight screen: who acts, what they can do, and the form for it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gm_assistant.services.fights.play import Play
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from gm_assistant.views.core.form import Action, TextPick
from ui.desk import Desk
from ui.fight.composer import Composer
from ui.fight.dice import DiceForm
from ui.fight.drawing import Drawing
from ui.fight.own_parts import ActionForm
from ui.fight.picks import Picks
from ui.fight.surface import Field, FormSurface
from ui.systems import screens_of
from ui.widgets.keys import edits_text, is_digit
from ui.widgets.layout import column, scrolling

_ENTER_KEYS = ("Enter", "Ctrl+Enter", "Shift+Enter", "Ctrl+Shift+Enter")
_NUMBER_KEYS = ("Backspace", "Del", "Left", "Right", "Home", "End")


class Resolver(QWidget):
    changed = Signal()  # the actor or the targets may be others now

    def __init__(self, desk: Desk, play: Play) -> None:
        super().__init__()
        self.desk = desk
        self.composer = Composer(play, desk.random)
        self.surface = FormSurface()
        self.surface.setAccessibleName(tr("fight.resolver"))
        self.surface.resized.connect(self._draw)
        self.surface.rule_clicked.connect(desk.asked_rule)
        self.picks = Picks(self.surface, self.composer, self.refresh)
        self.dice = DiceForm(self.surface, desk.random, self.refresh)
        self._form_types = screens_of(play.system.name).forms
        self.own_form: ActionForm | None = None
        self.needed = 0  # the height that the form would like
        self._forced: object = None
        self.complaint = ""
        self._scroll = scrolling(self.surface)
        self.surface.field_focused.connect(self._reveal)
        self.setLayout(column(self._scroll))

    @property
    def targets(self) -> list[str]:
        if self.own_form:
            return self.own_form.targets()
        if (question := self.composer.question) and question.defender:
            return [question.defender]
        aimed = self.composer.target_pick
        return list(aimed.value) if aimed else self.composer.aimed_at

    def restart(self) -> None:
        self.composer.reset()
        self._begin()

    def select(self, actor: str) -> None:
        self.composer.select(actor)
        self._begin()

    def choose(self, action: Action) -> None:
        composer = self.composer
        again = composer.plan and composer.plan.action.id == action.id and not composer.preselected
        composer.choose(action.id)
        self._begin()
        first = next(iter(composer.form.picks), None)
        confirmed = again and action.group == "flow" and first is None and not composer.rolls
        if (action.instant or confirmed) and not composer.reasons:
            self.enter()
        elif isinstance(first, TextPick):
            self.picks.turn_to(first)

    def click(self, id: str) -> None:
        self.surface.setFocus()
        if self.own_form:
            self.own_form.click(id)
        elif not self.picks.click(id) and not self.composer.question:
            self.select(id)

    def back(self) -> None:
        self.composer.back()
        self._begin()

    def types(self, key: str) -> bool:
        """Whether the key is for the field or button that has the focus."""
        focus = self.surface.focusWidget()
        if isinstance(focus, QAbstractButton):
            return key == "Space"
        if not isinstance(focus, Field):
            return False
        if focus.kind == "text":
            return edits_text(key) or (key == "Ctrl+Z" and focus.isUndoAvailable())
        sign = focus.kind == "number" and (key == "-" or (key == "+" and not focus.text()))
        return is_digit(key) or key in _NUMBER_KEYS or sign

    def press(self, key: str) -> bool:
        focus = self.surface.focusWidget()
        field = focus if isinstance(focus, Field) else None
        if self.own_form and self.own_form.press(key):
            return True
        if key in _ENTER_KEYS:
            self.picks.press(",")
            if key == "Enter" and field and self.dice.next_die(field):
                return True
            self.enter(force="Ctrl" in key, ask_all="Shift" in key)
        elif (action := self.composer.preselected) and key == action.key:
            # An action's key may also step through its options, but the first press only says "this action".
            self.choose(action)
        elif key == "Esc":
            self._escape(field)
        elif key in ("Up", "Down") and field:
            by = 1 if key == "Down" else -1
            if not self.dice.step_line(field, by):
                self.picks.step_option(by)
        else:
            return self.picks.press(key) or self.dice.press(key, field) or self._start_typing(key)
        return True

    def enter(self, *, force: bool = False, ask_all: bool = False) -> None:
        """Go to what is still lacking; when nothing is, take the step."""
        composer = self.composer
        if missing := composer.form.missing:
            self.picks.turn_to(missing[0])
            return
        if composer.plan is None or composer.plan.command is None:
            return
        if force:
            self._forced = self._at_stake
        force = self.forcing
        if composer.reasons and not force:
            self.desk.said.emit(reasons_text(composer.reasons), True)
            return
        typed = (self.own_form or self.dice).typed()
        if isinstance(typed, str):
            self.complaint = typed
            self._draw()
            return
        if not self.desk.store(composer.submit(typed, force=force, ask_all=ask_all)):
            composer.withdraw()
            return
        self._begin()
        if composer.question:
            self.dice.focus_own_die() if any(it.own for it in composer.rolls) else self.surface.focus("0:0")

    def fold_chart(self) -> None:
        self.desk.preferences.set("chart", not self.desk.preferences.get("chart", True))
        self._draw()

    def refresh(self) -> None:
        composer = self.composer
        id = composer.plan.action.id if composer.plan and not composer.question else ""
        own = self.surface.kept(f"form:{id}", partial(self._new_form, id)) if id in self._form_types else None
        self.own_form, self.complaint = own, ""
        if own:
            own.load(composer.play.fight)
            composer.plan_with(own.command)
            own.show_rolls(composer.rolls)
        self.dice.set_rolls(() if own else composer.rolls)
        self._draw()
        self.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    @property
    def forcible(self) -> bool:
        return all(reason.forcible for reason in self.composer.reasons)

    @property
    def forcing(self) -> bool:
        """The GM's overruling holds while the dice are typed, and lapses if a pick changes."""
        return self.forcible and self._forced == self._at_stake

    @property
    def _at_stake(self) -> object:
        return (self.composer.plan and self.composer.plan.command, self.composer.reasons)

    def _new_form(self, id: str) -> ActionForm:
        form = self._form_types[id]()
        form.changed.connect(self.refresh)
        return form

    def _begin(self) -> None:
        self._forced = None
        self.dice.clear()
        self.surface.setFocus()
        self.refresh()

    def _escape(self, field: Field | None) -> None:
        first = next(iter(self.composer.form.picks), None)
        if (
            field is None
            or (self.composer.question and not field.text())
            or (first and first.name == field.id)
        ):
            self.back()
            return
        self.dice.clear()
        self.surface.setFocus()
        self.refresh()

    def _start_typing(self, key: str) -> bool:
        """A digit with no target to pick goes into the form's first field."""
        field = next((it for it in self.surface.shown.values() if isinstance(it, Field)), None)
        if not is_digit(key) or field is None:
            return False
        self.surface.focus(field.id)
        field.insert(key)
        return True

    def _reveal(self) -> None:
        if isinstance(focus := self.surface.focusWidget(), Field):
            self._scroll.ensureWidgetVisible(focus)

    def _draw(self) -> None:
        self.needed, to_enter = Drawing(self).draw()
        if to_enter > self.height():
            Drawing(self, tight=True).draw()
