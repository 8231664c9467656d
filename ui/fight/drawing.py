"""The resolver as it stands, put on its surface from top to bottom."""

from functools import partial
from typing import Protocol

from gm_assistant.rules.core.answers import Question, TargetChoice
from gm_assistant.rules.core.chances import Odds
from gm_assistant.rules.core.dice import Roll, Total
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.throws import parts_of, totals_so_far
from gm_assistant.services.session.composer import Composer
from gm_assistant.services.session.composing import Plan
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.text.percent import percent
from gm_assistant.text.sentences import purpose_text, reasons_text, say, terms_text
from gm_assistant.views.core.form import Action, OptionPick, TextPick
from gm_assistant.views.core.map_picks import is_against_the_rules
from ui.desk import Desk
from ui.fight.action_bar import draw_actions
from ui.fight.chart import LossChart
from ui.fight.dice import DiceForm
from ui.fight.picks import Picks
from ui.fight.surface import FormSurface
from ui.theme.look import px
from ui.widgets.buttons import Face
from ui.widgets.labels import cited, inked
from ui.widgets.own_parts import ActionForm

CHART_KEY, FORCE_KEY = "Ctrl+G", "Ctrl+Enter"
_CAUTIONS = 3


def _cautions_text(cautions: list[Reason]) -> str:
    lines = [f"⚠ {reasons_text([caution])}" for caution in cautions[:_CAUTIONS]]
    if len(cautions) > _CAUTIONS:
        lines.append(tr("players.more", count=len(cautions) - _CAUTIONS))
    return "\n".join(lines)


def _outcome(roll: Roll, total: Total) -> str:
    if not roll.under or len(parts_of(roll)) > 1:
        return formatted(total.value)
    return tr(
        "fight.missed_under" if total.value < 0 else "fight.made_under", die=total.die, spare=abs(total.value)
    )


class Controls(Protocol):
    """What the drawing shows, and what its buttons do."""

    desk: Desk
    composer: Composer
    surface: FormSurface
    picks: Picks
    dice: DiceForm
    own_form: ActionForm | None
    complaint: str

    def height(self) -> int: ...

    def choose(self, action: Action) -> None: ...

    def enter(self, *, force: bool = False) -> None: ...

    def fold_chart(self) -> None: ...


class Drawing:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self.surface, self.composer = controls.surface, controls.composer
        self._needed = self._with_chart = 0
        # The step's buttons and what stands against it, when they would be below the fold.
        self.pinned: list[Face] = []
        self.refusal = ""

    def draw(self) -> int:
        """Returns the height that it needs with the smallest chart."""
        surface, composer, plan = self.surface, self.composer, self.composer.plan
        surface.begin()
        is_all_there_is = not composer.actor and len(composer.draft.offers) == 1
        if composer.question and plan:
            self._draw_so_far(plan.action, composer.question)
        elif plan and (plan.action.group != "turn" or is_all_there_is):
            if composer.preselected and composer.actor:
                self._draw_actor()
                surface.new_line(12)
            surface.title(plan.action.label)
        else:
            self._draw_actor()
        if composer.amending:
            from ui.fight.amending import draw_old_step

            draw_old_step(surface, composer.amending)
        elif composer.word:
            surface.paragraph("word", inked(say(composer.word), "accent"), "small")
        if self._controls.own_form:
            self._draw_own_form(self._controls.own_form)
        self._controls.picks.draw()
        self._controls.dice.draw()
        if composer.amending:
            from ui.fight.amending import draw_preview

            draw_preview(surface, composer, composer.amending)
        self._needed = surface.top + px(40)
        if plan:
            self._draw_ending(plan)
        elif not composer.play.fight.over:
            surface.paragraph("select", inked(tr("fight.select_hint"), "muted"))
        surface.end()
        return max(self._needed, self._with_chart)

    def _draw_own_form(self, form: ActionForm) -> None:
        surface = self.surface
        surface.paragraph("hint", inked(form.hint(), "muted"), "small")
        remark = form.remark()
        room = self._controls.height() - surface.top - px(90 if remark else 52)
        height = max(px(76), min(form.sizeHint().height(), room))
        surface.put("own", form, surface.take(surface.width(), height))
        if remark:
            surface.paragraph("own_remark", inked(remark, "muted"))

    def _draw_actor(self) -> None:
        surface, composer = self.surface, self.composer
        play = composer.play
        if play.fight.over:
            winner = play.fight.winner
            surface.text(tr("fight.won_by", side=winner) if winner else tr("fight.is_over"), "title")
            surface.paragraph("hint", inked(tr("fight.over_hint"), "muted"))
        elif composer.actor:
            surface.title(play.fight.who[composer.actor].name)
            surface.aside(play.system.presenter.actor_line(play.fight, composer.actor), "text")
        surface.new_line()
        offers = []
        for offer in composer.draft.offers.values():
            action = offer.action
            chosen = composer.plan is not None and composer.plan.action.id == action.id
            price = (composer.draft if chosen else offer).form.price
            reasons = [] if chosen and not composer.draft.reasons else offer.reasons
            barred, hint = is_against_the_rules(reasons), reasons_text(reasons)
            face = Face(action.label, action.key, "chosen" if chosen else "plain", barred, price, hint=hint)
            offers.append((action, face))
        draw_actions(surface, offers, self._controls.choose)

    def _draw_so_far(self, action: Action, question: Question) -> None:
        self.surface.text(action.label, "title")
        if aimed_at := self.composer.play.fight.present(self.composer.aimed_at):
            self.surface.text("→ " + ", ".join(one.name for one in aimed_at), "large")
        lines = []
        midway, play = self.composer.midway, self.composer.play
        if midway and midway.answered and isinstance(choice := midway.answered[0], TargetChoice):
            lines.append(inked(say(choice.prompt), "text"))
        for roll, total in totals_so_far(question.thrown):
            said = f"{roll.name or tr('fight.gm')}: {purpose_text(roll)} {_outcome(roll, total)} "
            note = play.system.presenter.roll_note(play.fight, roll, total.die)
            line = inked(said, "text") + inked(f"({terms_text(total.terms)})", "muted")
            lines.append(f"{line} {inked(note, 'accent')}" if note else line)
        if lines:
            self.surface.paragraph("so_far", "<br>".join(lines[-6:]))
        if question.rolls:
            wanted = ", ".join(dict.fromkeys(purpose_text(roll) for roll in question.rolls))
            self.surface.paragraph("wanted", inked(tr("fight.now_roll", what=wanted), "accent"), "large")

    def _draw_ending(self, plan: Plan) -> None:
        surface, composer = self.surface, self.composer
        if composer.draft.cautions and not composer.question:
            surface.paragraph("cautions", cited(_cautions_text(composer.draft.cautions), "accent"))
        complaint = self._controls.complaint or reasons_text(composer.reasons) or plan.problem
        ink = "muted" if complaint and self._is_mid_formula() else "harm"
        if complaint:
            surface.paragraph("complaint", cited(complaint, ink))
        surface.new_line(8)
        self._needed = surface.top + px(32)
        if self._needed > self._controls.height():
            self.pinned = self._step_faces(plan)
            if ink == "harm":
                self.refusal = self._controls.complaint or reasons_text(composer.reasons[:2]) or plan.problem
        else:
            for face in self._step_faces(plan):
                surface.button(face, partial(self._controls.enter, force=face.key == FORCE_KEY))
        if composer.can_go_back:
            surface.button(Face(tr("fight.back"), "Esc", "flat"), composer.back)
        outlook = composer.outlook()
        on_the_options = any(isinstance(pick, OptionPick) and pick.weighed for pick in composer.form.picks)
        if outlook.odds and not on_the_options:
            surface.text(tr("fight.chance", chance=percent(outlook.odds.hit)), "bold")
        self._draw_barred(plan)
        if outlook.too_large:
            surface.paragraph("odds", inked(tr("fight.too_large"), "muted"))
        if outlook.odds and outlook.odds.life_lost:
            self._draw_chart(outlook.odds)

    def _step_faces(self, plan: Plan) -> list[Face]:
        composer, faces = self.composer, []
        if not composer.reasons or composer.forcing:
            label = tr("fight.go_on") if composer.question else plan.action.confirm or plan.action.label
            faces.append(Face(tr("fight.force") if composer.reasons else label, "Enter", "main"))
        impossible = self._controls.complaint and any(it.problem(roll) for roll, it in composer.dice.lines)
        if composer.forcible and plan.command and (impossible or (composer.reasons and not composer.forcing)):
            faces.append(Face(tr("fight.force"), FORCE_KEY))
        return faces

    def _is_mid_formula(self) -> bool:
        """A formula that ends on a letter or a sign may be only half typed, which is no mistake yet."""
        field = self.surface.focused_field
        if field is None or self._controls.complaint:
            return False
        picks = (pick for pick in self.composer.form.picks if pick.name == field.id)
        last = field.text().rstrip()[-1:]
        return any(isinstance(it, TextPick) and it.formula for it in picks) and last not in "0123456789)"

    def _draw_barred(self, plan: Plan) -> None:
        surface, composer = self.surface, self.composer
        # Only two are shown, and a price that cannot be paid is the least obvious.
        offers = sorted(composer.draft.offers.values(), key=lambda offer: not offer.form.price)
        barred = {
            reasons_text(offer.reasons[:1]): offer.action.label
            for offer in reversed(offers)
            if offer.reasons and offer.action.id != plan.action.id
        }
        lines = self._controls.picks.barred
        if plan.action.group == "turn" and not composer.question:
            lines = [*lines, *(f"{label}: {reason}" for reason, label in reversed(barred.items()))]
        if lines:
            surface.paragraph("barred", cited("\n".join(lines[:2])), "small")

    def _draw_chart(self, odds: Odds) -> None:
        surface, unfolded = self.surface, self._controls.desk.preferences.get("chart", True)
        surface.new_line(2)
        title = f"{'▾' if unfolded else '▸'} {tr('fight.life_lost')}"
        surface.button(Face(title, CHART_KEY, "flat"), self._controls.fold_chart)
        if unfolded:
            surface.new_line(0)
            chart = surface.kept("chart", LossChart)
            chart.show_odds(odds)
            room, self._with_chart = self._controls.height() - surface.top - 2, surface.top + px(52)
            surface.put("chart", chart, surface.take(surface.width(), max(px(48), min(px(120), room))))
