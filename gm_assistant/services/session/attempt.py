"""A command on its way to being a step, while the table is asked for dice and choices."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from gm_assistant.rules.core.answers import Question
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import NO_TWEAK, Roll, Tweak, throw
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.given import Given, KeyedAnswers, given_throws


class Typed(NamedTuple):
    """What the GM entered for one roll. The app rolls whichever faces are missing."""

    faces: tuple[int, ...] = ()
    tweak: Tweak = NO_TWEAK


class Attempt:
    def __init__(
        self,
        play: Play,
        command: Command,
        random: Random,
        *,
        force: bool = False,
        ask_all: bool = False,
        ask: frozenset[str] = frozenset(),
    ) -> None:
        """`ask` names rollers to ask besides those with their own dice."""
        self.command = command
        self.force = force
        self.question: Question | None = None
        self._play = play
        self._random = random
        self._given: list[Given] = []
        self._batches = 0
        self._unanswered: Question | None = None
        self._ask: frozenset[str] | None = None if ask_all else ask

    def give_dice(self, rolls: Sequence[Roll], typed: Sequence[Typed]) -> None:
        """For any of the rolls that are asked for, or that will be. The rest are asked for again."""
        pairs = list(zip(rolls, typed, strict=True))
        if self._ask is not None:
            # One whose attack die was typed is holding the damage die too.
            self._ask |= {roll.roller for roll, entered in pairs if entered.faces}
        throws = [throw(roll, self._random, entered.tweak, entered.faces) for roll, entered in pairs]
        self._hand_in(given_throws(rolls, throws, self._batches + 1))

    def give(self, answer: object) -> None:
        """To the present question; with none, or once it is answered, to the next one."""
        question, batch = self._unanswered, self._batches + 1
        if question and question.rolls:
            self._hand_in(given_throws(question.rolls, answer, batch))
        else:
            self._hand_in([Given(question.choice if question else None, answer, batch)])

    def take_back(self) -> bool:
        """Forget the GM's last answer, and what the app has rolled since. False if there was none."""
        if not self._batches:
            return False
        self._given = [it for it in self._given if it.batch < self._batches]
        self._batches -= 1
        self._unanswered = None
        return True

    @property
    def answers_given(self) -> int:
        return self._batches

    def run(self) -> bool:
        """True once the step is stored; otherwise `question` says what is missing."""
        try:
            self._play.do(self.command, self._answers(), force=self.force)
        except Question as question:
            self.question = self._unanswered = question
            return False
        self.question = self._unanswered = None
        return True

    def look_ahead(self) -> None:
        """Find what is missing in the fight as it stands, and store nothing. Raises `Refused`.

        If nothing is, `question` asks for nothing, and holds the dice so far.
        """
        self.question, self._unanswered = Question(), None
        try:
            step = self._play.system.ruleset.run(self._play.fight, self.command, self._answers(), self.force)
        except Question as question:
            self.question = self._unanswered = question
        else:
            self.question.thrown = step.thrown

    def _hand_in(self, answers: list[Given]) -> None:
        self._given += answers
        self._batches += 1
        self._unanswered = None

    def _answers(self) -> KeyedAnswers:
        return KeyedAnswers(self._given, self._random, self._ask, self._batches)
