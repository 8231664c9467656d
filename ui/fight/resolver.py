"""The middle of the fight screen: it draws the step in hand, and turns keys into requests to it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.composer import Composer
from gm_assistant.services.session.notices import Changed, Notice
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from gm_assistant.views.core.form import Action, TextPick
from ui.desk import Desk
from ui.fight.dice import DiceForm
from ui.fight.drawing import Drawing
from ui.fight.footer import Footer
from ui.fight.picks import Picks
from ui.fight.surface import Field, FormSurface
from ui.systems import screens_of
from ui.widgets.keys import edits_text, is_digit
from ui.widgets.layout import column, scrolling
from ui.widgets.own_parts import ActionForm

_ENTER_KEYS = ("Enter", "Ctrl+Enter", "Shift+Enter", "Ctrl+Shift+Enter")
_NUMBER_KEYS = ("Backspace", "Del", "Left", "Right", "Home", "End")


class Resolver(QWidget):
    changed = Signal()  # the actor or the targets may be others now

    def __init__(self, desk: Desk, play: Play, aside: Composer | None = None) -> None:
        """It draws the fight's step in hand, or else an `aside`, whose owner passes on its notices."""
        super().__init__()
        self.desk = desk
        self.composer = aside or desk.session.composer(play)
        self.surface = FormSurface()
        self.surface.setAccessibleName(tr("fight.resolver"))
        self.surface.resized.connect(self._fit)
        self.surface.rule_clicked.connect(desk.asked_rule)
        self.picks = Picks(self.surface, self.composer, lambda text: desk.said.emit(text, False))
        self.dice = DiceForm(self.surface, self.composer)
        self._form_types = screens_of(play.system.name).forms
        self.own_form: ActionForm | None = None
        self.needed = 0  # the height that the form would like
        self.complaint = ""
        self._drawn_for: tuple[int, int] | None = None  # a width and a height
        self._scroll = scrolling(self.surface)
        self.surface.field_focused.connect(self._field_focused)
        self.footer = Footer(self.enter)
        self.footer.rule_clicked.connect(desk.asked_rule)
        self.setLayout(column((self._scroll, 1), self.footer))
        if aside is None:
            desk.noticed.connect(self.notice)

    @property
    def targets(self) -> list[str]:
        if self.own_form:
            return self.own_form.targets()
        if (question := self.composer.question) and question.defender:
            return [question.defender]
        aimed = self.composer.target_pick
        return list(aimed.value) if aimed else self.composer.aimed_at

    def resume(self) -> None:
        """Show the step in hand as it was left, down to the field that was being typed in."""
        composer = self.composer
        composer.renew()
        field = self.surface.focus(composer.cursor)
        if field is None:
            self.surface.setFocus()
            return
        is_pick = any(pick.name == field.id for pick in composer.form.picks)
        if not is_pick or field.id in composer.shown.choices.picked:
            field.end(False)

    def select(self, actor: str) -> None:
        self.composer.select(actor)

    def choose(self, action: Action) -> None:
        composer = self.composer
        if action.group != "flow" and self.own_form and (meant := self.own_form.pointed_at()):
            composer.select(meant)
        again = composer.plan and composer.plan.action.id == action.id and not composer.preselected
        composer.choose(action.id)
        if composer.plan is None or composer.plan.action.id != action.id:
            return  # a menu that was left open offered what the fight no longer does
        first = next(iter(composer.form.picks), None)
        confirmed = (
            again and action.group == "flow" and first is None and (action.twice or not composer.rolls)
        )
        if (action.instant or confirmed) and not composer.reasons:
            self.enter()
        elif isinstance(first, TextPick):
            self.picks.turn_to(first)
        else:
            self._resume_search()

    def click(self, id: str) -> None:
        self.picks.leave_field()
        if self.own_form:
            self.own_form.click(id)
        elif not self.picks.click(id) and not self.composer.question:
            self.select(id)
        self._resume_search()

    def _resume_search(self) -> None:
        if (search := self.picks.search) and (field := self.surface.focus(search.name)):
            field.end(False)

    def types(self, key: str) -> bool:
        """Whether the key is for the field or button that has the focus."""
        focus = self.surface.focusWidget()
        if isinstance(focus, QAbstractButton):
            return key == "Space"
        if not isinstance(focus, Field):
            return False
        if focus.kind == "text":
            if (
                (search := self.picks.search)
                and search.name == focus.id
                and self.picks.aims(key, focus.text())
            ):
                return False
            return edits_text(key) or (key == "Ctrl+Z" and focus.isUndoAvailable())
        if key in ("Space", ","):
            # These part the single dice.
            return focus.kind in ("dice", "signed_dice")
        if key == "-":
            # In a change, any other sign begins the field anew.
            return focus.kind in ("number", "signed_dice") or focus.text() == "="
        if key == "+":
            return focus.kind == "number" and not focus.text()
        return is_digit(key) or key in _NUMBER_KEYS

    def press(self, key: str) -> bool:
        field = self.surface.focused_field
        if self.own_form and self.own_form.press(key):
            return True
        if self.composer.amending:
            from ui.fight.amending import press_verdict

            if press_verdict(self.composer, key):
                return True
        if key in _ENTER_KEYS:
            self.picks.end_number()
            if key == "Enter" and ((field and self.dice.next_die(field)) or self.dice.next_undone_die(field)):
                return True
            self.enter(force="Ctrl" in key, ask_all="Shift" in key)
        elif (action := self.composer.preselected or self.composer.given_back) and key == action.key:
            # An action's key may also step through its options, but the first press only says "this action".
            self.choose(action)
        elif key == "Esc":
            self._escape(field)
        elif key in ("Up", "Down") and field:
            by = 1 if key == "Down" else -1
            if not self.dice.step_line(field, by):
                self.picks.step_option(by)
        else:
            return self.picks.press(key) or self.dice.press(key, field) or self._start_typing(key, field)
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
            composer.force()
            if composer.amending:
                return  # what that leads to is shown first
        if composer.reasons and not composer.forcing:
            self.desk.said.emit(reasons_text(composer.reasons), True)
            return
        if not (force or ask_all) and composer.put_to_phones():
            return
        typed = (self.own_form or self.dice).typed()
        if isinstance(typed, str):
            self.complaint = typed
            self._draw()
            return
        foes_wait = composer.foes_wait and not composer.amending
        if not self.desk.store(partial(composer.submit, typed, ask_all=ask_all)):
            return
        self.turn_to_question()
        if foes_wait and not composer.question:
            self.play_foes()

    def turn_to_question(self) -> None:
        if self.composer.question:
            self.surface.focus("0:0")
            self.dice.focus_own_die()

    def amend(self, number: int) -> None:
        if self.desk.store(partial(self.composer.amend, number)):
            self.surface.focus("0:0")

    def suggest(self) -> None:
        from gm_assistant.services.session.foes import Foes

        self.desk.store(Foes(self.composer).suggest)

    def play_foes(self) -> None:
        from gm_assistant.services.session.foes import Foes

        if self.desk.store(Foes(self.composer).play) and self.composer.foes_wait:
            self.dice.focus_own_die()

    def fold_chart(self) -> None:
        self.desk.preferences.set("chart", not self.desk.preferences.get("chart", True))
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        if self.isVisible() and self._drawn_for not in (None, (self.surface.width(), self.height())):
            self._draw()

    def notice(self, notice: Notice) -> None:
        if notice.fight_id != self.composer.play.id:
            return
        # A phone's step must not take the keyboard from the dice tray.
        is_elsewhere = self.desk.link.serving and not self.isAncestorOf(self.window().focusWidget() or self)
        if Changed.STEP in notice.changed and self.isVisible() and not is_elsewhere:
            self.surface.setFocus()
        if Changed.STEP in notice.changed:
            self._scroll.verticalScrollBar().setValue(0)
        self._refresh()

    def _refresh(self) -> None:
        composer = self.composer
        id = composer.plan.action.id if composer.plan and not composer.question else ""
        own = self.surface.kept(f"form:{id}", partial(self._new_form, id)) if id in self._form_types else None
        self.own_form, self.complaint = own, ""
        if own:
            own.load(composer.play.fight)
            if not composer.draft.declaring:
                composer.plan_with(own.command)
            own.show_rolls(composer.rolls)
        self.dice.hidden = own is not None
        self._draw()
        self.changed.emit()

    def _new_form(self, id: str) -> ActionForm:
        form = self._form_types[id]()
        form.attach(self.composer)
        form.changed.connect(self._own_form_changed)
        return form

    def _own_form_changed(self) -> None:
        self.composer.declarations_changed()

    def _escape(self, field: Field | None) -> None:
        picks = self.composer.form.picks
        if field is None:
            goes_back = True
        else:
            firsts = (*picks[:1], self.picks.search)
            is_first_pick = any(pick and pick.name == field.id for pick in firsts)
            goes_back = is_first_pick or (self.composer.question is not None and not field.text())
        if goes_back:
            self.composer.back()
            self._resume_search()
        else:
            self.picks.leave_field()
            self.composer.clear_dice()

    def _start_typing(self, key: str, focused: Field | None) -> bool:
        """A digit that picks no target goes into a field, and so does a sign in a GM's tool."""
        fields = [it for it in self.surface.shown.values() if isinstance(it, Field)]
        pick = self.picks.tool_field
        if is_digit(key) and fields:
            id = pick.name if pick and self.picks.holds_target else fields[0].id
        elif key in ("+", "-", "=") and focused and focused.kind == "change":
            id = focused.id
        elif key in ("+", "-", "=") and pick and not focused:
            id = pick.name
        else:
            return False
        if field := self.surface.focus(id):
            field.insert(key)
        return True

    def _field_focused(self) -> None:
        if field := self.surface.focused_field:
            self.composer.cursor = field.id
            self._scroll.ensureWidgetVisible(field)

    def _draw(self) -> None:
        if self.composer.follow():
            return  # its notice has drawn the fight as it is
        self._drawn_for = (self.surface.width(), self.height())
        drawing = Drawing(self)
        self.needed = drawing.draw()
        self.footer.pin(drawing.refusal, drawing.pinned)
