"""A command on its way to being a step, while the table is asked for dice and choices."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from gm_assistant.rules.core.answers import Question, TableAnswers
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import NO_TWEAK, Roll, Tweak, throw
from gm_assistant.services.fights.play import Play


class Typed(NamedTuple):
    """What the GM entered for one roll. The app rolls whichever faces are missing."""

    faces: tuple[int, ...] = ()
    tweak: Tweak = NO_TWEAK


class Attempt:
    def __init__(
        self, play: Play, command: Command, random: Random, *, force: bool = False, ask_all: bool = False
    ) -> None:
        self.command = command
        self.force = force
        self.question: Question | None = None
        self._play = play
        self._random = random
        self._given: list[Any] = []
        self._answered_at: list[int] = []
        self._ask: frozenset[str] | None = None if ask_all else frozenset()

    def give_dice(self, rolls: Sequence[Roll], typed: Sequence[Typed]) -> None:
        pairs = list(zip(rolls, typed, strict=True))
        if self._ask is not None:
            # One whose attack die was typed is holding the damage die too.
            self._ask |= {roll.roller for roll, entered in pairs if entered.faces}
        self.give([throw(roll, self._random, entered.tweak, entered.faces) for roll, entered in pairs])

    def give(self, answer: Any) -> None:
        self._answered_at.append(len(self._given))
        self._given.append(answer)

    def take_back(self) -> bool:
        """Forget the GM's last answer. False if there was none."""
        if not self._answered_at:
            return False
        del self._given[self._answered_at.pop() :]
        return True

    @property
    def answers_given(self) -> int:
        return len(self._answered_at)

    def run(self) -> bool:
        """True once the step is stored; otherwise `question` says what is missing."""
        try:
            self._play.do(self.command, TableAnswers(self._given, self._random, self._ask), force=self.force)
        except Question as question:
            self.question = question
            return False
        self.question = None
        return True
