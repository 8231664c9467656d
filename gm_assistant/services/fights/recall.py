"""A stored step as it was played. Its dice are stored by roller, so it is run again to learn what for."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import ValidationError

from gm_assistant.formats.directions import command_in, throws_in
from gm_assistant.rules.core.answers import AnyChoice, Question
from gm_assistant.rules.core.dice import Roll, Throw
from gm_assistant.rules.core.documents import Document
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.replay import Taken, taken_of
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.throws import counted


class Recalled(NamedTuple):
    taken: Taken
    faithful: bool  # False if a rule has been corrected since, so that it would come out otherwise


def recall(ruleset: Ruleset, direction: Document, before: AnyFight, after: AnyFight) -> Recalled | None:
    """None for a step that no rule made."""
    try:
        command = command_in(ruleset, direction)
    except (KeyError, ValidationError):
        return None
    answers, force = _Stored(direction), "force" in direction
    try:
        step = ruleset.run(before, command, answers, force)
    except (Question, Refused):
        taken = Taken(command, before, after, answers.thrown, answers.chosen, force, frozenset())
        return Recalled(taken, False)
    faithful = step.fight == after or ruleset.snapshot(step.fight) == ruleset.snapshot(after)
    return Recalled(taken_of(command, before, step)._replace(after=after), faithful)


class _Stored:
    """It makes up no die that was not stored."""

    def __init__(self, direction: Document) -> None:
        self.thrown: list[tuple[Roll, Throw]] = []
        self.chosen: list[tuple[AnyChoice, object]] = []
        self._dice = {roller: deque(throws) for roller, throws in throws_in(direction).items()}
        self._choices = {chooser: deque(said) for chooser, said in direction.get("choices", {}).items()}

    def throws(self, rolls: Sequence[Roll]) -> Sequence[Throw]:
        found = [
            (roll, counted(roll, left.popleft())) for roll in rolls if (left := self._dice.get(roll.roller))
        ]
        self.thrown += found
        if len(found) < len(rolls):
            raise Question(rolls)
        return [thrown for _, thrown in found]

    def choice(self, choice: AnyChoice) -> object:
        left = self._choices.get(choice.chooser)
        answer = left.popleft() if left else choice.default
        self.chosen.append((choice, answer))
        return answer
