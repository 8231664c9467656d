"""The resolver as it stands, put on its surface from top to bottom."""

from functools import partial
from typing import TYPE_CHECKING

from gm_assistant.rules.core.answers import Question
from gm_assistant.rules.core.chances import Odds
from gm_assistant.rules.core.dice import total_of
from gm_assistant.services.session import composing
from gm_assistant.services.session.composing import Outlook, Plan
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.text.percent import percent
from gm_assistant.text.sentences import reasons_text, terms_text
from gm_assistant.views.core.form import Action, TargetPick
from ui.fight.chart import LossChart
from ui.theme.look import px
from ui.widgets.buttons import Face
from ui.widgets.labels import cited, inked

if TYPE_CHECKING:
    from ui.fight.resolver import Resolver

CHART_KEY = "Ctrl+G"


class Drawing:
    def __init__(self, resolver: "Resolver", *, tight: bool = False) -> None:
        """A `tight` one leaves out what can be spared, to keep the dice and Enter in sight."""
        self._tight = tight
        self._resolver = resolver
        self.surface, self.composer = resolver.surface, resolver.composer
        self._needed = self._with_chart = 0

    def draw(self) -> tuple[int, int]:
        """Returns the height that it needs with the smallest chart, and that down to its Enter button."""
        surface, composer, plan = self.surface, self.composer, self.composer.plan
        surface.begin()
        if composer.question and plan:
            self._draw_so_far(plan.action, composer.question)
        elif plan and (plan.action.group != "turn" or (not composer.actor and len(composer.offers) == 1)):
            if composer.preselected and composer.actor:
                self._draw_actor()
                surface.new_line(12)
            surface.text(plan.action.label, "title")
        else:
            self._draw_actor()
        if self._resolver.own_form:
            surface.paragraph("hint", inked(self._resolver.own_form.hint(), "muted"), "small")
            wanted, room = (
                self._resolver.own_form.sizeHint().height(),
                self._resolver.height() - surface.top - px(80),
            )
            surface.put(
                "own", self._resolver.own_form, surface.take(surface.width(), max(px(120), min(wanted, room)))
            )
        self._resolver.picks.draw(self._resolver.dice.tweaks)
        self._resolver.dice.draw()
        self._needed = surface.top + px(40)
        if plan:
            self._draw_ending(plan)
        elif not composer.play.fight.over:
            surface.paragraph("select", inked(tr("fight.select_hint"), "muted"))
        surface.end()
        return max(self._needed, self._with_chart), self._needed

    def _draw_actor(self) -> None:
        surface, composer = self.surface, self.composer
        play = composer.play
        if play.fight.over:
            winner = play.fight.winner
            surface.text(tr("fight.won_by", side=winner) if winner else tr("fight.is_over"), "title")
            surface.paragraph("hint", inked(tr("fight.over_hint"), "muted"))
        elif composer.actor:
            surface.text(play.fight.who[composer.actor].name, "title")
            surface.text(play.system.presenter.actor_line(play.fight, composer.actor), ink="muted")
        surface.new_line()
        for offer in composer.offers.values():
            action = offer.action
            if (
                self._tight
                and not composer.preselected
                and composer.plan
                and composer.plan.action.id != action.id
            ):
                continue
            tone = "chosen" if composer.plan and composer.plan.action.id == action.id else "plain"
            face = Face(action.label, action.key, tone, bool(offer.reasons), hint=reasons_text(offer.reasons))  # type: ignore[arg-type]
            surface.button(face, partial(self._resolver.choose, action))

    def _draw_so_far(self, action: Action, question: Question) -> None:
        self.surface.text(action.label, "title")
        if aimed_at := self.composer.play.fight.present(self.composer.aimed_at):
            self.surface.text("→ " + ", ".join(one.name for one in aimed_at), "large")
        lines = [inked(pick.title, "text") for pick in self.composer.answered if isinstance(pick, TargetPick)]
        for roll, thrown in question.thrown:
            total = total_of(roll, thrown)
            said = f"{roll.name or tr('fight.gm')}: {tr(roll.purpose)} {formatted(total.value)} "
            lines.append(inked(said, "text") + inked(f"({terms_text(total.terms)})", "muted"))
        if lines:
            self.surface.paragraph("so_far", "<br>".join(lines[-6:]))
        if question.rolls:
            wanted = ", ".join(dict.fromkeys(tr(roll.purpose) for roll in question.rolls))
            self.surface.paragraph("wanted", inked(tr("fight.now_roll", what=wanted), "accent"), "large")

    def _draw_ending(self, plan: Plan) -> None:
        surface, composer = self.surface, self.composer
        complaint = self._resolver.complaint or reasons_text(composer.reasons) or plan.problem
        if complaint:
            surface.paragraph("complaint", cited(complaint, "harm"))
        surface.new_line(8)
        self._needed = surface.top + px(32)
        if not composer.reasons or self._resolver.forcing:
            label = tr("fight.go_on") if composer.question else plan.action.confirm or plan.action.label
            surface.button(
                Face(tr("fight.force") if composer.reasons else label, "Enter", "main"), self._resolver.enter
            )
        elif self._resolver.forcible and plan.command:
            surface.button(Face(tr("fight.force"), "Ctrl+Enter"), partial(self._resolver.enter, force=True))
        if composer.can_go_back:
            surface.button(Face(tr("fight.back"), "Esc", "flat"), self._resolver.back)
        outlook = self._outlook(plan)
        if outlook.odds and not any(getattr(pick, "weighed", False) for pick in composer.form.picks):
            surface.text(tr("fight.chance", chance=percent(outlook.odds.hit)), "bold")
        self._draw_barred(plan)
        if outlook.too_large:
            surface.paragraph("odds", inked(tr("fight.too_large"), "muted"))
        if outlook.odds and outlook.odds.life_lost:
            self._draw_chart(outlook.odds)

    def _outlook(self, plan: Plan) -> Outlook:
        play, tweaks = self.composer.play, self._resolver.dice.tweaks
        if question := self.composer.question:
            return composing.outlook_midway(
                question, self.composer.answer if question.choice else None, tweaks
            )
        return composing.outlook(play.system.ruleset, play.fight, plan, tweaks)

    def _draw_barred(self, plan: Plan) -> None:
        surface, composer = self.surface, self.composer
        barred = {
            reasons_text(offer.reasons[:1]): offer.action.label
            for offer in reversed(composer.offers.values())
            if offer.reasons and offer.action.id != plan.action.id
        }
        lines = self._resolver.picks.barred
        if plan.action.group == "turn" and not composer.question:
            lines = [*lines, *(f"{label}: {reason}" for reason, label in reversed(barred.items()))]
        if lines:
            surface.paragraph("barred", cited("\n".join(lines[:2])), "small")

    def _draw_chart(self, odds: Odds) -> None:
        surface, unfolded = self.surface, self._resolver.desk.preferences.get("chart", True)
        surface.new_line(2)
        title = f"{'▾' if unfolded else '▸'} {tr('fight.life_lost')}"
        surface.button(Face(title, CHART_KEY, "flat"), self._resolver.fold_chart)
        if unfolded:
            surface.new_line(0)
            chart = surface.kept("chart", LossChart)
            chart.show_odds(odds)
            room, self._with_chart = self._resolver.height() - surface.top - 2, surface.top + px(52)
            surface.put("chart", chart, surface.take(surface.width(), max(px(48), min(px(120), room))))
