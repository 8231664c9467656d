"""The step in hand as a view reads it. `Following` and the `Composer` add all that changes it."""

from typing import TYPE_CHECKING

from gm_assistant.rules.core.answers import Question, TargetChoice
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Reason, Word
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session import offers
from gm_assistant.services.session.composing import Outlook, Plan
from gm_assistant.services.session.draft import Draft
from gm_assistant.services.session.entry import Entries
from gm_assistant.services.session.midway import Midway
from gm_assistant.views.core.form import Action, Form, OptionPick, TargetPick

if TYPE_CHECKING:
    from gm_assistant.services.session.amending import Amending


class InHand:
    def __init__(self, play: Play, draft: Draft) -> None:
        self.play = play
        self.draft = draft
        self.midway: Midway | None = None
        self.amending: Amending | None = None  # the draft waits behind it
        self.word: Word | None = None  # why the form is as it is, where the GM did not fill it in

    @property
    def shown(self) -> "Draft | Midway | Amending":
        return self.amending or self.midway or self.draft

    @property
    def fight(self) -> AnyFight:
        """As the step in hand finds it."""
        return self.amending.fight if self.amending else self.play.fight

    @property
    def actor(self) -> str:
        return self.draft.actor

    @property
    def actions(self) -> list[Action]:
        return self.draft.actions

    @property
    def plan(self) -> Plan | None:
        return (self.amending or self.draft).plan

    @property
    def question(self) -> Question | None:
        return self.midway.question if self.midway else None

    @property
    def form(self) -> Form:
        return self.shown.form

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return self.shown.rolls

    @property
    def dice(self) -> Entries:
        """After changing an entry, call `dice_changed`."""
        return self.shown.dice

    @property
    def reasons(self) -> list[Reason]:
        return self.shown.reasons

    @property
    def forcible(self) -> bool:
        return all(reason.forcible for reason in self.reasons)

    @property
    def target_pick(self) -> TargetPick | None:
        picks = [pick for pick in self.form.picks if isinstance(pick, TargetPick)]
        aimed = (pick for pick in picks if pick.name == self.shown.choices.aim)
        return next(aimed, picks[0] if picks else None)

    @property
    def aimed_at(self) -> list[str]:
        """The action's own targets, which a question in the middle of it does not show."""
        if self.midway and self.midway.answered:
            choice, answer = self.midway.answered
            if isinstance(choice, TargetChoice) and isinstance(answer, dict):
                return list(answer)
        return next((list(it.value) for it in self.draft.form.picks if isinstance(it, TargetPick)), [])

    @property
    def preselected(self) -> Action | None:
        """The present action, while the GM has neither chosen it nor picked anything in it."""
        untouched = not self.draft.choices.action and self.shown is self.draft
        return self.plan.action if self.plan and untouched else None

    @property
    def given_back(self) -> Action | None:
        """The present action, while it is just as an undo gave it back."""
        untouched = self.shown is self.draft and self.draft.undone and not self.draft.trail
        return self.plan.action if self.plan and untouched else None

    @property
    def can_go_back(self) -> bool:
        return bool(
            self.shown is not self.draft
            or self.word
            or self.draft.trail
            or self.actor != self.draft.usual_actor
        )

    def offered(self) -> list[Action]:
        """The actions, worded in the language of the moment."""
        return offers.actions_of(self.play, self.actor)

    def outlook(self) -> Outlook:
        if self.amending:
            return Outlook()
        if self.midway:
            return self.midway.outlooks.of_answer(self.midway.question, self.midway.answer, self.dice.tweaks)
        return self.draft.outlooks.of_plan(self.plan, self.dice.tweaks) if self.plan else Outlook()

    def weigh(self, pick: OptionPick) -> list[tuple[Plan | None, Outlook]]:
        """For each option, the plan that it would make and its odds, as far as the pick has any."""
        outlooks, tweaks = self.shown.outlooks, self.dice.tweaks
        if question := self.question:
            return [(None, outlooks.of_answer(question, it.value, tweaks)) for it in pick.options]
        if pick.weighed and self.plan and not self.amending:
            return outlooks.of_options(self.plan, pick, tweaks)
        return [(None, Outlook())] * len(pick.options)
