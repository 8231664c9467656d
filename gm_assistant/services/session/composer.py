"""The step in hand in one fight, from the choice of an action until it is stored."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Refused, Word, meaningless
from gm_assistant.services.fights import waves
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.at_phones import AtPhones
from gm_assistant.services.session.attempt import Attempt, Typed
from gm_assistant.services.session.draft import Choices, Draft
from gm_assistant.services.session.entry import Entries
from gm_assistant.services.session.following import Following
from gm_assistant.services.session.midway import Midway
from gm_assistant.services.session.notices import Changed, Listener
from gm_assistant.services.session.set_aside import SetAside
from gm_assistant.services.session.undone import FilledForms

if TYPE_CHECKING:
    from gm_assistant.rules.core.replay import Verdict


class Composer(Following):
    """Get one from `Session.composer`. Every method that changes something sends one notice."""

    def __init__(self, play: Play, random: Random, tell: Listener, draft: Draft | None = None) -> None:
        super().__init__(play, tell, draft)
        self.random = random
        self.phones = AtPhones()
        self._filled = FilledForms(play)

    @property
    def forcing(self) -> bool:
        """The GM's overruling holds while the dice are typed, and lapses if a pick changes."""
        return self.forcible and self._forced == self._at_stake()

    @property
    def is_shared(self) -> bool:
        """Whether players would lose a step or a die with the form. A round's declarations outlive it."""
        if self.plan is None or self.draft.declaring or not (self.sent_by or self.phones.ids()):
            return False
        has_dice = self.draft.own_dice.touched
        if self.phones.joint:
            return has_dice or bool(self.draft.choices.picked)
        return bool(self.sent_by or self.midway or (self.announced and has_dice))

    def select(self, actor: str) -> None:
        self._put_aside()
        self._start_over(actor if actor in self.play.fight.who else "", singled_out=True)

    def choose(self, action: str) -> None:
        self.follow()
        is_put_aside = self._put_aside()
        if self.set_aside and (self.set_aside[-1].actor, self.set_aside[-1].choices.action) == (
            self.actor,
            action,
        ):
            self.reset()
            return
        self._put_down()
        if is_put_aside:
            self.draft.trail.clear()
        else:
            # Going back does not bring up a form that an undo gave back, since its dice are gone.
            self.draft.trail.append(Choices("", {}) if self.draft.undone else self.draft.choices)
        self.draft.undone = None
        self.draft.own_dice.clear()
        self.draft.set(Choices(action, {}))
        self._changed(Changed.STEP)

    def fill(self, actor: str, choices: Choices) -> None:
        """Put a whole step in the form."""
        self._put_aside()
        self._put_down()
        self.draft.begin(actor, singled_out=False)
        self.draft.set(choices)
        self._changed(self._moved() | Changed.STEP)

    def say(self, word: Word, *, foes_wait: bool = False) -> None:
        self.word, self.foes_wait = word, foes_wait
        self._changed(Changed.PICKS)

    def amend(self, number: int | None) -> None:
        """Open an earlier step (GM-8), or with None close it. Raises `Refused`."""
        from gm_assistant.services.session.amending import Amending

        self.follow()
        if self.midway:
            raise Refused([meaningless("amend.midway", "")])
        self.amending = None if number is None else Amending(self.play, number)
        self._changed(Changed.STEP)

    def judge(self, numbers: list[int], verdict: "Verdict") -> None:
        """Force or drop later steps that the amendment makes the rules refuse."""
        if self.amending:
            self.amending.judge(numbers, verdict)
            self._changed(Changed.PICKS)

    def pick(self, name: str, value: object, *, remember: bool = True) -> None:
        """Unless `remember`, going back skips this pick, as it does each letter of a text."""
        self.follow()
        shown = self.shown
        if remember:
            shown.trail.append(shown.choices)
        choices = self.draft.pinned() if shown is self.draft else shown.choices
        shown.set(choices._replace(picked={**choices.picked, name: value}))
        self._changed(Changed.PICKS)

    def aim(self, name: str) -> None:
        """Send the digits to this pick."""
        self.shown.choices = self.shown.choices._replace(aim=name)
        self._changed(Changed.PICKS)

    def back(self) -> None:
        self.follow()
        shown = self.shown
        if shown.trail:
            self._clear_own_dice()
            shown.set(shown.trail.pop())
        elif self.amending:
            self.amending = None
        elif self.midway is None:
            self.reset()
            return
        elif not self.midway.step_back():
            self.midway, self._arriving = None, {}
            self.draft.own_dice.clear()
            self.draft.set(self.draft.choices._replace(aim=""))
        self._changed(Changed.STEP)

    def announce(self) -> None:
        """Put the choices that the GM has not answered ahead, and then the dice, to those whose they are."""
        self.draft.choices, self.announced = self.draft.pinned(), True
        self._changed(Changed.PICKS)

    def put_to_phones(self) -> bool:
        """Announce the step if it lacks an answer that a phone can give. False if it is to be handed in."""
        if self.announced or self.shown is not self.draft or not (names := self.phones.awaited()):
            return False
        self.word = Word("session.phones_asked", {"names": names})
        self.announce()
        return True

    def force(self) -> None:
        """Overrule the reasons that stand against the step now (GM-1)."""
        if self.amending:
            self.amending.force()
        else:
            self._forced = self._at_stake()
        for roll, entry in self.dice.lines:
            entry.overrule(roll)
        self._changed(Changed.PICKS)

    def clear_dice(self) -> None:
        self._clear_own_dice()
        self.dice_changed()

    def dice_changed(self) -> None:
        if self.amending:
            self.amending.set(self.amending.choices)
        self._changed(Changed.DICE)

    def declarations_changed(self) -> None:
        if self.draft.declaring and not self.midway:
            self.draft.set(self.draft.choices)
        self._changed(Changed.PICKS)

    def plan_with(self, command: Callable[[], Command]) -> None:
        """Let a system's own form say what the present action's command is. It sends no notice."""
        self._withdraw()
        self.draft.plan_with(command)

    def submit(self, typed: Sequence[Typed] | None = None, *, ask_all: bool = False) -> None:
        """Hand in the form, with `typed` or else its own dice. The step is stored, or stops at a question.

        Raises `Refused`. After a `StorageError`, calling it again stores the step with the same dice.
        """
        if self.follow():
            raise Refused([meaningless("session.moved_on", "")])
        if self.amending:
            if self.amending.hand_in(self.random):
                self.reset()
            else:
                self._changed(Changed.DICE)
            return
        self._run(self._unstored or self._hand_in(typed, ask_all))

    def _run(self, attempt: Attempt) -> None:
        self._unstored = attempt
        try:
            stored, ahead = self._store(attempt)
        except Refused as refused:
            self._withdraw()
            self.shown.reasons = list(refused.reasons)
            self._changed(Changed.PICKS)
            raise
        self._unstored = None
        if stored:
            self._filled.keep(self.draft)
            if self.draft.plan and self.draft.plan.action.group == "turn":
                # The GM has acted for them in its place.
                self.set_aside = [it for it in self.set_aside if it.actor != self.actor]
            self._go_on(self._arriving, ahead)
            return
        if self.midway:
            self.midway.ask()
        else:
            self.draft.choices = self.draft.pinned()
            self.midway = Midway(self.play, attempt)
        if self.draft.undone:
            self.midway.suggest_from(self.draft.undone.chosen)
        else:
            self.word = None  # it spoke of the form that has been handed in
        self._changed(Changed.STEP)

    def take(self, command: Command) -> None:
        """A step that needs no form, such as a dragged row."""
        stored, ahead = self._store(Attempt(self.play, command, self.random))
        if stored:
            self._put_aside()
            self._start_afresh(self._moved(), ahead)

    def bring_wave(self) -> None:
        """Those who roll their own dice on joining come last, and are asked in turn. Raises `Refused`."""
        arriving = waves.bring(self.play, self.random)
        self._put_aside()
        self._go_on(arriving)

    def _go_on(self, arriving: dict[int, Group], ahead: Draft | None = None) -> None:
        if not arriving:
            self._start_afresh(self._moved(), ahead)
        else:
            self._start_over(self.draft.usual_actor, self._stays_singled_out())
            (place, group), *others = arriving.items()
            command = waves.joining(self.play, place, group)
            self.draft.set(Choices("join", {}))
            self.draft.plan_with(lambda: command)
            self._arriving = dict(others)
            self._run(Attempt(self.play, command, self.random))

    def undo(self) -> None:
        after = self.play.fight
        undone = self.play.undo()
        self.set_aside.clear()
        self._put_down()
        if self._filled.bring_back(self.draft, undone, after):
            self.word = Word("session.as_undone")
            self._changed(self._moved() | Changed.STEP)
        else:
            self.reset()

    def redo(self) -> None:
        self.play.redo()
        self.set_aside.clear()
        self.reset()

    def _put_aside(self) -> bool:
        """Keep a shared step for when the form is free again. The caller then fills the form anew."""
        if not self.is_shared:
            return False
        draft = self.draft
        kept = SetAside(
            actor=draft.actor,
            singled_out=draft.singled_out,
            choices=draft.pinned(),
            dice=draft.own_dice,
            midway=self.midway,
            announced=self.announced,
            sent_by=self.sent_by,
            foes_wait=self.foes_wait,
            word=self.word,
            fight=self._seen[0],
        )
        self.set_aside.append(kept)
        draft.own_dice = Entries()
        return True

    def _hand_in(self, typed: Sequence[Typed] | None, ask_all: bool) -> Attempt:
        if self.reasons and not self.forcing:
            raise Refused(self.reasons)
        if self.plan is None or self.plan.command is None:
            raise Refused([meaningless("session.incomplete", "")])
        if typed is None:
            self._require_own_dice()
            typed = self.dice.typed()
        if change := self.form.house_change:
            # Before the step, so that an undo takes back the step and not what is kept for later.
            campaign = self.play.campaign
            campaign.set_house_rules(change(campaign.house_rules))
        midway = self.midway
        attempt = (
            midway.attempt
            if midway
            else Attempt(self.play, self.plan.command, self.random, ask_all=ask_all, ask=self.phones.ids())
        )
        attempt.force |= self.forcing
        if midway and midway.question.choice:
            attempt.give(midway.answer)
            midway.answered = (midway.question.choice, midway.answer)
        else:
            attempt.give_dice(self.rolls, typed if self.rolls else ())
        return attempt

    def _require_own_dice(self) -> None:
        names = [roll.name for roll, entry in self.dice.lines if entry.lacking(roll) is not None]
        if names:
            raise Refused([meaningless("session.dice_lacking", "GM-5", names=", ".join(names))])

    def _clear_own_dice(self) -> None:
        """Not those of a gathering, which outlive the form, nor those of a step being amended."""
        if self.midway:
            self.midway.dice.clear()
        elif not self.amending:
            self.draft.own_dice.clear()
            self.word = None if self.draft.undone else self.word

    def _at_stake(self) -> object:
        return (self.plan and self.plan.command, self.reasons)
