"""Who is being asked what in one fight, and their answers, which may come one at a time."""

import os
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from gm_assistant.rules.core.answer_keys import allows, key_of
from gm_assistant.rules.core.answers import AnyChoice, Choice
from gm_assistant.rules.core.dice import Roll, can_show
from gm_assistant.rules.core.events import Refused, Word, meaningless
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.step import impossible_throw
from gm_assistant.services.session.composer import Composer
from gm_assistant.services.session.entry import Entries, Entry
from gm_assistant.services.session.gathering import Gathering
from gm_assistant.services.session.midway import ANSWER
from gm_assistant.views.core.form import OptionPick


class OpenQuestion(NamedTuple):
    """A roll is answered with the faces shown, of which the app rolls any that are missing, so `()` leaves
    it all to the app. A choice is answered with an option's value, and a choice of targets with `Shares`.
    """

    id: str
    revision: int
    put_to: str  # a combatant's id, a side, or the GM
    asked: Roll | AnyChoice
    awaited: bool  # the step cannot go on without it


class _Asking(NamedTuple):
    part: object  # tells it from the same thing asked at another point
    asked: Roll | AnyChoice
    awaited: bool
    take: Callable[[object], None]


class Questions:
    """Get them from `Session.questions`. They are worked out only when asked for."""

    def __init__(self, composer: Composer) -> None:
        self.composer = composer
        self._revision = composer.revision
        self._ids: dict[object, str] = {}

    def open(self) -> list[OpenQuestion]:
        return [question for question, _ in self._open()]

    @property
    def ready(self) -> bool:
        """Whether a step that was announced or handed in has all the answers that it waits for."""
        composer = self.composer
        composer.follow()
        if not (composer.announced or composer.midway) or composer.form.missing:
            return False
        return not any(asking.awaited for asking in self._of_the_step())

    def answer(self, id: str, revision: int, answer: object, *, speaks_for: Collection[str] | None) -> None:
        """`speaks_for` names the answerer's combatants and sides; None is the GM. Raises `Refused`."""
        found = [it for it in self._open() if it[0].id == id]
        if revision != self.composer.revision:
            raise Refused([meaningless("session.moved_on", "")])
        if not found:
            raise Refused([meaningless("session.closed", "")])
        question, asking = found[0]
        if speaks_for is not None and not self._is_theirs(question.put_to, speaks_for):
            raise Refused([meaningless("session.not_yours", "")])
        if not isinstance(asking.asked, Roll):
            _check_choice(asking.asked, answer, may_force=speaks_for is None)
        asking.take(answer)

    def _is_theirs(self, put_to: str, speaks_for: Collection[str]) -> bool:
        one = self.composer.play.fight.who.get(put_to)
        return put_to in speaks_for or (one is not None and one.side in speaks_for)

    def _open(self) -> list[tuple[OpenQuestion, _Asking]]:
        composer = self.composer
        composer.follow()
        if self._revision != composer.revision:
            self._revision, self._ids = composer.revision, {}
        found = []
        for asking in (*self._of_the_round(), *self._of_the_step()):
            key = key_of(asking.asked)
            # Not counted up, so that an answer from before a restart meets no question of its id.
            id = self._ids.setdefault((asking.part, key), os.urandom(8).hex())
            found.append((OpenQuestion(id, self._revision, key.who, asking.asked, asking.awaited), asking))
        return found

    def _of_the_round(self) -> Iterator[_Asking]:
        """These stay open while the GM is busy with another form."""
        draft = self.composer.draft
        gathering = draft.gathering
        if gathering is None or (draft.declaring and self.composer.midway):
            return
        action = draft.action(gathering.declarations.action)
        if action and not draft.declaring:
            rolls, _ = draft.try_out(draft.plan_of(action, {}))
            gathering.dice.ask_for(rolls)
        for choice in gathering.declarations.choices():
            yield _Asking("round", choice, False, partial(self._declare, gathering, choice))
        yield from self._of_dice("round", gathering.dice)

    def _of_the_step(self) -> Iterator[_Asking]:
        composer = self.composer
        picked = composer.shown.choices.picked
        if composer.plan and getattr(composer.plan.command, "secret", False):
            return
        if composer.midway:
            choice = composer.midway.question.choice
            if choice and ANSWER not in picked:
                yield _Asking(composer.stage, choice, True, partial(composer.pick, ANSWER))
            yield from self._of_dice(composer.stage, composer.dice)
        elif composer.announced and not composer.draft.declaring and not composer.form.missing:
            for pick in composer.form.picks:
                if isinstance(pick, OptionPick) and pick.put_to and pick.name not in picked:
                    # The answer decides which dice are rolled, so they wait for it.
                    part = (composer.stage, repr(composer.plan and composer.plan.command))
                    yield _Asking(part, self._as_choice(pick), True, partial(composer.pick, pick.name))
                    return
            yield from self._of_dice(composer.stage, composer.dice)

    def _of_dice(self, part: object, dice: Entries) -> Iterator[_Asking]:
        counted: dict[object, int] = {}
        for roll, entry in dice.lines:
            key = key_of(roll)
            counted[key] = counted.get(key, 0) + 1
            if len(entry.shown(roll)) < entry.dice(roll):
                take = partial(self.call_out, roll, entry)
                yield _Asking((part, roll.dice, counted[key]), roll, roll.own, take)

    def _as_choice(self, pick: OptionPick) -> Choice:
        """Each option gets the reasons that it adds to those against the step as a whole."""
        plan = self.composer.plan
        assert plan
        against = [it.reasons for it in self.composer.draft.outlooks.alternatives(plan, pick)]
        common = [reason for reason in against[0] if all(reason in others for others in against)]
        options = []
        for option, reasons in zip(pick.options, against, strict=True):
            added = [it for it in reasons if it not in common and it not in option.reasons]
            options.append(option._replace(reasons=(*option.reasons, *added)))
        prompt = Word("session.how_answers", {"target": self.composer.play.fight.who[pick.put_to]})
        return Choice(pick.put_to, prompt, tuple(options), pick.value, pick.value)

    def _declare(self, gathering: Gathering[AnyFight], choice: AnyChoice, answer: object) -> None:
        gathering.declarations.declare(choice, answer)
        self.composer.declarations_changed()

    def call_out(self, roll: Roll, entry: Entry, answer: object) -> None:
        """Answer a roll as `OpenQuestion` says. The caller has seen to whose it is. Raises `Refused`."""
        faces = tuple(answer) if isinstance(answer, tuple | list) else (answer,)
        numbers = tuple(face for face in faces if type(face) is int)
        if len(numbers) < len(faces) or len(numbers) > entry.dice(roll):
            raise Refused([meaningless("session.not_dice", "GM-5", count=entry.dice(roll))])
        if numbers and not can_show(roll, numbers):
            raise Refused([impossible_throw(roll, numbers)])
        for place in range(entry.dice(roll)):
            if place < len(numbers):
                entry.set_face(place, str(numbers[place]))
            elif not entry.face_text(roll, place):
                entry.roll_face(roll, place, self.composer.random)
        self.composer.dice_changed()


def _check_choice(choice: AnyChoice, answer: object, *, may_force: bool) -> None:
    if allows(choice, answer):
        return
    options = choice.options if isinstance(choice, Choice) else ()
    barred = next((option for option in options if option.value == answer), None)
    if barred is None:
        raise Refused([meaningless("refusal.no_such_answer", answer=str(answer)[:80])])
    if not may_force:
        raise Refused(barred.reasons)
