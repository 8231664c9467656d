"""Keeping the step in hand true to a fight that moves on, and telling the listeners."""

from gm_assistant.rules.core.events import Word
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.attempt import Attempt
from gm_assistant.services.session.draft import Draft
from gm_assistant.services.session.in_hand import InHand
from gm_assistant.services.session.midway import Midway
from gm_assistant.services.session.notices import Changed, Listener, Notice
from gm_assistant.services.session.set_aside import SetAside


class Following(InHand):
    def __init__(self, play: Play, tell: Listener, draft: Draft | None) -> None:
        super().__init__(play, draft or Draft(play))
        self.revision = 0  # rises with every step, undo and redo, and is never used again
        self.stage = 0  # rises whenever the step in hand starts over, or comes to another question
        self.foes_wait = False  # the foes are to be played on once this step is taken
        self.sent_by = ""  # the key of the place whose player has sent the step in hand
        self.announced = False  # the draft's choices and dice are put to those whose they are
        self.cursor = ""  # the field that the GM is typing in
        self.set_aside: list[SetAside] = []  # the last comes back first
        self._tell = tell
        self._seen = (play.fight, play.history.recent)
        self._forced: object = None
        self._unstored: Attempt | None = None
        self._arriving: dict[int, Group] = {}  # of a wave, to be asked for their dice after this step
        self.draft.begin(self.draft.usual_actor, singled_out=False)

    def reset(self) -> None:
        """Go back to the step that was set aside, or else start afresh from the fight as it stands."""
        self._start_afresh(self._moved())

    def follow(self) -> bool:
        """Catch up with steps that were taken past the composer. True if there were any."""
        moved = self._moved()
        if moved:
            self._carry_on(moved)
        return bool(moved)

    def renew(self) -> None:
        """Work the step out again, for another language or an edited roster."""
        self._carry_on(self._moved())

    def _withdraw(self) -> None:
        """Take back answers that could not be stored, so that others can be handed in."""
        if self._unstored:
            self._unstored.take_back()
            self._unstored = None

    def _carry_on(self, moved: Changed) -> None:
        """What is half picked stays, as long as its actor and its action do."""
        self._withdraw()
        if moved:
            self.amending = None
        elif self.amending:
            self.amending.set(self.amending.choices)
            self._changed(Changed.PICKS)
            return
        draft, choices = self.draft, self.draft.choices
        if draft.own_dice.touched:
            choices = draft.pinned()
        selected = draft.singled_out and not self.play.fight.over
        begun = choices.action or selected
        if not begun or (self.actor and self.actor not in self.play.fight.who):
            self._start_afresh(moved)
            return
        draft.offer()
        if choices.action and draft.action(choices.action) is None:
            self._start_afresh(moved)
            return
        if self.midway:
            self._carry_on_midway(self.midway)
        else:
            draft.set(draft.without_the_departed(choices))
        self._changed(moved | Changed.PICKS)

    def _carry_on_midway(self, midway: Midway) -> None:
        """The command has been handed in and stays as it is; only its action is worded anew."""
        assert self.plan
        self.plan.action = self.draft.action(self.plan.action.id) or self.plan.action
        midway.follow()

    def _stays_singled_out(self) -> bool:
        return self.play.is_party and self.draft.singled_out and self.actor in self.play.fight.who

    def _start_afresh(self, moved: Changed, ahead: Draft | None = None) -> None:
        actor, singled_out = self.draft.usual_actor, self._stays_singled_out()
        while self.set_aside:
            if (kept := self.set_aside.pop()).put_into(self.draft):
                self._put_down()
                self.midway, self.word = kept.midway, kept.word
                self.sent_by, self.foes_wait = kept.sent_by, kept.foes_wait
                self._changed(moved | Changed.STEP, announced=kept.announced)
                return
        self._start_over(actor, singled_out, moved, ahead)

    def _start_over(
        self, actor: str, singled_out: bool, moved: Changed | None = None, ahead: Draft | None = None
    ) -> None:
        moved = moved or self._moved()
        self._put_down()
        if ahead and ahead.actor == actor and not singled_out:
            self.draft.begin_as(ahead)
        else:
            self.draft.begin(actor, singled_out)
        self._changed(moved | Changed.STEP)

    def _store(self, attempt: Attempt) -> tuple[bool, Draft | None]:
        """Whether the step is stored, and the next form if it could be planned while the disk was busy.

        Nobody is shown that form, or told anything, until the step is on the disk.
        """
        planned_in, ahead = None, None

        def plan() -> None:
            nonlocal planned_in, ahead
            if not (self.set_aside or self._arriving or self._stays_singled_out()):
                planned_in, ahead = self.play.fight, self.draft.next_ahead()

        with self.play.campaign.store.file.meanwhile(plan):
            stored = attempt.run()
        return stored, ahead if planned_in is self.play.fight else None

    def _put_down(self) -> None:
        self.midway = self.amending = None
        self.word = Word("session.set_aside") if self.set_aside else None
        self.foes_wait, self.sent_by, self._arriving = False, "", {}

    def _moved(self) -> Changed:
        # A note changes no state, and an undo may bring back the same steps, so both are looked at.
        fight, recent = self.play.fight, self.play.history.recent
        if fight is self._seen[0] and recent is self._seen[1]:
            return Changed(0)
        self._seen = (fight, recent)
        self.revision += 1
        if self.set_aside:
            self.set_aside = [it for it in self.set_aside if it.holds_in(fight)]
        return Changed.FIGHT

    def _changed(self, changed: Changed, *, announced: bool = False) -> None:
        self._withdraw()
        if Changed.STEP in changed:
            self.stage += 1
            self.announced, self.cursor, self._forced = announced, "", None
        self._tell(Notice(self.play.id, self.revision, changed))
