"""The one path for every die and choice: a rule asks, and an `Answers` object replies."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, Literal, NamedTuple, Protocol

from gm_assistant.rules.core.chances import Odds
from gm_assistant.rules.core.dice import Roll, Throw, Tweaks, throw
from gm_assistant.rules.core.events import Reason, Word

Share = Literal["whole", "half", "none"]
Shares = dict[str, Share]
Forecast = Callable[[Any, Tweaks], Odds]  # under an option's value, or None when dice are asked for


def share_of(damage: int, share: Share) -> int:
    return damage if share == "whole" else damage // 2 if share == "half" else 0


class Option(NamedTuple):
    value: object
    label: Word | str
    key: str = ""  # the Latin letter that picks it
    reasons: tuple[Reason, ...] = ()
    note: Word | str = ""


class Choice(NamedTuple):
    """One of `options`, asked in the middle of a step."""

    chooser: str
    prompt: Word
    options: tuple[Option, ...]
    default: object  # what a scenario that says nothing gets
    suggested: object  # what the window preselects


class TargetChoice(NamedTuple):
    """Some combatants, asked in the middle of a step. The answer is `Shares`."""

    chooser: str
    prompt: Word
    among: tuple[str, ...]
    default: Shares
    suggested: Shares
    shares: bool = False


AnyChoice = Choice | TargetChoice


class Question(Exception):
    """An answer is missing. Add it, and run the command again from the same state."""

    def __init__(self, rolls: Sequence[Roll] = (), choice: AnyChoice | None = None) -> None:
        super().__init__()
        self.rolls = tuple(rolls)
        self.choice = choice
        self.thrown: Sequence[tuple[Roll, Throw]] = ()  # earlier in the same step
        self.defender = ""
        self.forecast: Forecast | None = None


@contextmanager
def at_risk(defender: str, forecast: Forecast) -> Iterator[None]:
    """A question asked within is about this defender. The odds are worked out only if they are shown."""
    try:
        yield
    except Question as question:
        question.defender, question.forecast = defender, forecast
        raise


class Answers(Protocol):
    def throws(self, rolls: Sequence[Roll]) -> Sequence[Throw]: ...

    def choice(self, choice: AnyChoice) -> object: ...


class ScriptedAnswers:
    """Answers written down beforehand, by roller. What is missing is rolled, or takes its default."""

    def __init__(
        self,
        random: Random,
        dice: Mapping[str, Sequence[int | Throw]] | None = None,
        choices: Mapping[str, Sequence[object]] | None = None,
    ) -> None:
        self._random = random
        self._dice = {roller: deque(rolls) for roller, rolls in (dice or {}).items()}
        self._choices = {chooser: deque(picks) for chooser, picks in (choices or {}).items()}

    def throws(self, rolls: Sequence[Roll]) -> Sequence[Throw]:
        return [self._throw(roll) for roll in rolls]

    def choice(self, choice: AnyChoice) -> object:
        written = self._choices.get(choice.chooser)
        return written.popleft() if written else choice.default

    def _throw(self, roll: Roll) -> Throw:
        written = self._dice.get(roll.roller)
        shown: tuple[int, ...] = ()
        while written and len(shown) < roll.best_of:
            face = written.popleft()
            if isinstance(face, Throw):
                return face
            shown += (face,)
        return throw(roll, self._random, shown=shown)


def must_ask(rolls: Sequence[Roll], ask: frozenset[str] | None) -> bool:
    """Whether the app may not roll these by itself (GM-5)."""
    if rolls and all(roll.by_app for roll in rolls):
        return False
    return ask is None or any(roll.own or roll.roller in ask for roll in rolls)


class TableAnswers:
    """Answers at a live table: those `given` so far, then the app's dice where it may roll them.

    The app's own rolls are added to `given`, so that running the command again does not roll again.
    """

    def __init__(self, given: list[Any], random: Random, ask: frozenset[str] | None = frozenset()) -> None:
        """`ask` names rollers to ask besides those with their own dice; None asks for every roll."""
        self._given = given
        self._random = random
        self._ask = ask
        self._position = 0

    def throws(self, rolls: Sequence[Roll]) -> Sequence[Throw]:
        if self._position == len(self._given):
            if must_ask(rolls, self._ask):
                raise Question(rolls)
            self._given.append([throw(roll, self._random) for roll in rolls])
        thrown: Sequence[Throw] = self._next()
        return thrown

    def choice(self, choice: AnyChoice) -> object:
        if self._position == len(self._given):
            raise Question(choice=choice)
        return self._next()

    def _next(self) -> Any:
        self._position += 1
        return self._given[self._position - 1]
