"""The answers given for one step, each kept by who gave it and what for."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from gm_assistant.rules.core.answer_keys import AnswerKey, allows, key_of
from gm_assistant.rules.core.answers import AnyChoice, Question, must_ask
from gm_assistant.rules.core.dice import Roll, Throw, throw


@dataclass(eq=False)
class Given:
    asked: Roll | AnyChoice | None  # None for an answer given ahead, to whatever is asked next
    answer: object
    batch: int  # answers that were handed in together are taken back together

    def suits(self, asked: Roll | AnyChoice) -> bool:
        """False if the fight has changed so that the answer has lost its sense."""
        if isinstance(self.asked, Roll) or isinstance(asked, Roll):
            return isinstance(self.asked, Roll) and isinstance(asked, Roll) and self.asked.dice == asked.dice
        was_allowed = self.asked is not None and allows(self.asked, self.answer)
        return allows(asked, self.answer) or not was_allowed


class KeyedAnswers:
    """The `Answers` for one run of a command. A die goes to its own roller, whoever else has dropped out.

    The app's own rolls are added to `given`, so that running the command again does not roll again.
    """

    def __init__(self, given: list[Given], random: Random, ask: frozenset[str] | None, batch: int) -> None:
        """`ask` names rollers to ask besides those with their own dice; None asks for every roll."""
        self._given = given
        self._random = random
        self._ask = ask
        self._batch = batch
        self._unused: dict[AnswerKey | None, list[Given]] = {}
        for it in given:
            self._unused.setdefault(key_of(it.asked) if it.asked else None, []).append(it)

    def throws(self, rolls: Sequence[Roll]) -> Sequence[Throw]:
        found = [self._take(roll) for roll in rolls]
        missing = [roll for roll, it in zip(rolls, found, strict=True) if it is None]
        fresh = iter(self._throw(missing) if missing else ())
        answers = [(it or next(fresh)).answer for it in found]
        return [answer for answer in answers if isinstance(answer, Throw)]

    def choice(self, choice: AnyChoice) -> object:
        found = self._take(choice) or self._take_ahead()
        if found is None:
            raise Question(choice=choice)
        found.asked = found.asked or choice
        return found.answer

    def _take(self, asked: Roll | AnyChoice) -> Given | None:
        unused = self._unused.get(key_of(asked))
        if not unused:
            return None
        if unused[0].suits(asked):
            return unused.pop(0)
        # Later answers under this key followed from the one that is lost.
        while unused:
            self._given.remove(unused.pop())
        return None

    def _take_ahead(self) -> Given | None:
        ahead = self._unused.get(None)
        return ahead.pop(0) if ahead else None

    def _throw(self, rolls: list[Roll]) -> list[Given]:
        if ahead := self._take_ahead():
            self._given.remove(ahead)
            thrown = given_throws(rolls, ahead.answer, ahead.batch)
        elif must_ask(rolls, self._ask):
            raise Question(rolls)
        else:
            thrown = [Given(roll, throw(roll, self._random), self._batch) for roll in rolls]
        self._given += thrown
        return thrown


def given_throws(rolls: Sequence[Roll], throws: object, batch: int) -> list[Given]:
    if not isinstance(throws, Sequence) or not all(isinstance(it, Throw) for it in throws):
        raise TypeError(f"dice were asked for, and the answer is {throws!r}")
    return [Given(roll, thrown, batch) for roll, thrown in zip(rolls, throws, strict=True)]
