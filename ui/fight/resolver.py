"""The middle of the fight screen: who acts, what they can do, and the form for it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gm_assistant.rules.core.answers import Question
from gm_assistant.rules.core.dice import total_of
from gm_assistant.services import composing
from gm_assistant.services.play import Play
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.text.sentences import reasons_text, terms_text
from gm_assistant.views.core.form import Action, TextPick
from ui.desk import Desk
from ui.fight.board import Board, Field
from ui.fight.chart import LossChart, percent
from ui.fight.composer import Composer
from ui.fight.dice import DiceForm
from ui.fight.own_parts import ActionForm
from ui.fight.picks import Picks
from ui.systems import screens_of
from ui.theme.look import px
from ui.widgets.buttons import Face
from ui.widgets.keys import edits_text, is_digit
from ui.widgets.labels import cited, inked
from ui.widgets.layout import column, scrolling

CHART_KEY = "Ctrl+G"
_ENTER_KEYS = ("Enter", "Ctrl+Enter", "Shift+Enter", "Ctrl+Shift+Enter")
_NUMBER_KEYS = ("Backspace", "Del", "Left", "Right", "Home", "End")


class Resolver(QWidget):
    changed = Signal()  # the actor or the targets may be others now
    stepped = Signal()

    def __init__(self, desk: Desk, play: Play) -> None:
        super().__init__()
        self._desk = desk
        self.composer = Composer(play, desk.random)
        self.board = Board()
        self.board.setAccessibleName(tr("fight.resolver"))
        self.board.resized.connect(self._draw)
        self.board.rule_clicked.connect(desk.asked_rule)
        self._picks = Picks(self.board, self.composer, self.refresh)
        self._dice = DiceForm(self.board, desk.random, self.refresh)
        self._form_types = screens_of(play.system.name).forms
        self.own_form: ActionForm | None = None
        self.needed = 0  # the height of the form down to its Enter button
        self._complaint = ""
        self._scroll = scrolling(self.board)
        self.setLayout(column(self._scroll))

    def restart(self) -> None:
        self.composer.reset()
        self._begin()

    def select(self, actor: str) -> None:
        self.composer.select(actor)
        self._begin()

    def choose(self, action: Action) -> None:
        self.composer.choose(action.id)
        self._begin()
        first = next(iter(self.composer.form.picks), None)
        if action.instant and not self.composer.reasons:
            self.enter()
        elif isinstance(first, TextPick):
            self._picks.turn_to(first)

    def click(self, id: str) -> None:
        self.board.setFocus()
        if self.own_form:
            self.own_form.click(id)
        elif not self._picks.click(id) and not self.composer.question:
            self.select(id)

    def back(self) -> None:
        self.composer.back()
        self._begin()

    def types(self, key: str) -> bool:
        """Whether the key is for the field or button that has the focus."""
        focus = self.board.focusWidget()
        if isinstance(focus, QAbstractButton):
            return key == "Space"
        if not isinstance(focus, Field):
            return False
        if focus.kind == "text":
            return edits_text(key) or (key == "Ctrl+Z" and focus.isUndoAvailable())
        return is_digit(key) or key in _NUMBER_KEYS or (focus.kind == "number" and key in ("+", "-"))

    def press(self, key: str) -> bool:
        focus = self.board.focusWidget()
        field = focus if isinstance(focus, Field) else None
        if self.own_form and self.own_form.press(key):
            return True
        if key in _ENTER_KEYS:
            self._picks.press(",")
            self.enter(force="Ctrl" in key, ask_all="Shift" in key)
        elif key == "Esc":
            self._escape(field)
        elif key in ("Up", "Down") and field:
            self._picks.step_option(1 if key == "Down" else -1)
        else:
            return self._picks.press(key) or self._dice.press(key, field) or self._start_typing(key)
        return True

    def enter(self, *, force: bool = False, ask_all: bool = False) -> None:
        """Go to what is still lacking; when nothing is, take the step."""
        composer = self.composer
        if missing := composer.form.missing:
            self._picks.turn_to(missing[0])
            return
        if composer.plan is None or composer.plan.command is None:
            return
        if composer.reasons and not (force and self._forcible):
            self._desk.said.emit(reasons_text(composer.reasons), True)
            return
        typed = (self.own_form or self._dice).typed()
        if isinstance(typed, str):
            self._complaint = typed
            self._draw()
            self._reveal()
            return
        if not self._desk.store(composer.submit(typed, force=force, ask_all=ask_all)):
            composer.withdraw()
            return
        self._begin()
        if composer.question:
            self._dice.focus_own_die() if any(it.own for it in composer.rolls) else self.board.focus("0:0")
        else:
            self.stepped.emit()

    def fold_chart(self) -> None:
        self._desk.preferences.set("chart", not self._desk.preferences.get("chart", True))
        self._draw()

    def refresh(self) -> None:
        composer = self.composer
        id = composer.plan.action.id if composer.plan and not composer.question else ""
        own = self.board.kept(f"form:{id}", partial(self._new_form, id)) if id in self._form_types else None
        self.own_form, self._complaint = own, ""
        if own:
            own.load(composer.play.fight)
            composer.plan_with(own.command)
            own.show_rolls(composer.rolls)
        self._dice.set_rolls(() if own else composer.rolls)
        self._draw()
        self.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    @property
    def _forcible(self) -> bool:
        return all(reason.forcible for reason in self.composer.reasons)

    def _new_form(self, id: str) -> ActionForm:
        form = self._form_types[id]()
        form.changed.connect(self.refresh)
        return form

    def _begin(self) -> None:
        self._dice.clear()
        self.board.setFocus()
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
        self._dice.clear()
        self.board.setFocus()
        self.refresh()

    def _start_typing(self, key: str) -> bool:
        """A digit with no target to pick goes into the form's first field."""
        field = next((it for it in self.board.shown.values() if isinstance(it, Field)), None)
        if not is_digit(key) or field is None:
            return False
        self.board.focus(field.id)
        field.insert(key)
        return True

    def _reveal(self) -> None:
        if isinstance(focus := self.board.focusWidget(), Field):
            self._scroll.ensureWidgetVisible(focus)

    def _draw(self) -> None:
        board, composer, plan = self.board, self.composer, self.composer.plan
        board.begin()
        if composer.question and plan:
            self._draw_so_far(plan.action, composer.question)
        elif plan and plan.action.group != "turn":
            board.text(plan.action.label, "title")
        else:
            self._draw_actor()
        if self.own_form:
            board.paragraph("hint", inked(self.own_form.hint(), "muted"), "small")
            wanted, room = self.own_form.sizeHint().height(), self.height() - board.top - px(80)
            board.put("own", self.own_form, board.take(board.width(), max(px(120), min(wanted, room))))
        self._picks.draw(self._dice.tweaks)
        self._dice.draw()
        self.needed = board.top + px(40)
        if plan:
            self._draw_ending(plan)
        elif not composer.play.fight.over:
            board.paragraph("select", inked(tr("fight.select_hint"), "muted"))
        board.end()

    def _draw_actor(self) -> None:
        board, composer = self.board, self.composer
        play = composer.play
        if play.fight.over:
            winner = play.fight.winner
            board.text(tr("fight.won_by", side=winner) if winner else tr("fight.is_over"), "title")
            board.paragraph("hint", inked(tr("fight.over_hint"), "muted"))
        elif composer.actor:
            board.text(play.fight.who[composer.actor].name, "title")
            board.text(play.system.presenter.actor_line(play.fight, composer.actor), ink="muted")
        board.new_line()
        for offer in composer.offers.values():
            action = offer.action
            tone = "chosen" if composer.plan and composer.plan.action.id == action.id else "plain"
            face = Face(action.label, action.key, tone, bool(offer.reasons), hint=reasons_text(offer.reasons))  # type: ignore[arg-type]
            board.button(face, partial(self.choose, action))

    def _draw_so_far(self, action: Action, question: Question) -> None:
        self.board.text(action.label, "title")
        lines = []
        for roll, thrown in question.thrown:
            total = total_of(roll, thrown)
            said = f"{roll.name or tr('fight.gm')}: {tr(roll.purpose)} {formatted(total.value)} "
            lines.append(inked(said, "text") + inked(f"({terms_text(total.terms)})", "muted"))
        if lines:
            self.board.paragraph("so_far", "<br>".join(lines[-6:]))

    def _draw_ending(self, plan: composing.Plan) -> None:
        board, composer = self.board, self.composer
        complaint = self._complaint or reasons_text(composer.reasons) or plan.problem
        if complaint:
            board.paragraph("complaint", cited(complaint, "harm"))
        board.new_line(8)
        self.needed = board.top + px(32)
        if not composer.reasons:
            label = tr("fight.go_on") if composer.question else plan.action.label
            board.button(Face(label, "Enter", "main"), self.enter)
        elif self._forcible and plan.command:
            board.button(Face(tr("fight.force"), "Ctrl+Enter"), partial(self.enter, force=True))
        if composer.can_go_back:
            board.button(Face(tr("fight.back"), "Esc", "flat"), self.back)
        if not composer.question:
            self._draw_odds(plan)
        barred = {
            reasons_text(offer.reasons[:1]): offer.action.label
            for offer in reversed(composer.offers.values())
            if offer.reasons and offer.action.id != plan.action.id
        }
        lines = self._picks.barred
        if plan.action.group == "turn" and not composer.question:
            lines = [*lines, *(f"{label}: {reason}" for reason, label in reversed(barred.items()))]
        if lines:
            board.paragraph("barred", cited("\n".join(lines[:3])), "small")

    def _draw_odds(self, plan: composing.Plan) -> None:
        board, play = self.board, self.composer.play
        odds, too_large = composing.outlook(play.system.ruleset, play.fight, plan, self._dice.tweaks)
        if too_large:
            board.paragraph("odds", inked(tr("fight.too_large"), "muted"))
        if odds is None:
            return
        if not any(getattr(pick, "weighed", False) for pick in plan.form.picks):
            board.text(tr("fight.chance", chance=percent(odds.hit)), "bold")
        if odds.life_lost:
            unfolded = self._desk.preferences.get("chart", True)
            board.new_line(4)
            board.button(
                Face(f"{'▾' if unfolded else '▸'} {tr('fight.life_lost')}", CHART_KEY, "flat"),
                self.fold_chart,
            )
            if unfolded:
                board.new_line(0)
                chart = board.kept("chart", LossChart)
                chart.show_odds(odds)
                room = self.height() - board.top - px(50)
                board.put("chart", chart, board.take(board.width(), max(px(60), min(px(110), room))))
