"""Playing steps again after the first of them is amended (GM-8). Every other die stays as it fell."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from gm_assistant.rules.core.answer_keys import AnswerKey, key_of
from gm_assistant.rules.core.answers import AnyChoice, Choice, Question
from gm_assistant.rules.core.commands import Command, Join
from gm_assistant.rules.core.dice import Roll, Throw
from gm_assistant.rules.core.events import Reason, Refused
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.step import Step

Verdict = Literal["", "force", "drop"]


class Taken(NamedTuple):
    """A step as it was played."""

    command: Command
    before: AnyFight
    after: AnyFight
    thrown: Sequence[tuple[Roll, Throw]]
    chosen: Sequence[tuple[AnyChoice, object]]
    force: bool
    overruled: frozenset[str]  # the keys of the reasons that it was forced past


def taken_of(command: Command, before: AnyFight, step: Step) -> Taken:
    overruled = frozenset(reason.key for reason in _overruled(step))
    return Taken(command, before, step.fight, step.thrown, step.chosen, step.force, overruled)


def _overruled(step: Step) -> list[Reason]:
    return [event.values["reason"] for event in step.events if event.key == "event.forced"]


class Slot(NamedTuple):
    """One roll or choice of one step."""

    number: int
    key: AnswerKey
    repeat: int  # how often the step has asked the same before


class Corrections(Protocol):
    """What the GM says. `place` counts one roller's rolls, or one chooser's choices, within the step."""

    def throw(self, slot: Slot, place: int, roll: Roll, old: Throw | None) -> Throw | None:
        """`old` is None for a roll that is newly needed. None stops the replay, to ask for it."""

    def answer(self, slot: Slot, place: int, choice: AnyChoice, old: object) -> object:
        """`old` is None for a choice that is new, or whose answer has lost its sense."""

    def verdict(self, number: int) -> Verdict: ...


class Replayed(NamedTuple):
    taken: Taken | None  # None for one that is left out
    step: Step | None = None  # None too for one that the amendment does not reach
    reasons: tuple[Reason, ...] = ()  # against it now, and not before
    verdict: Verdict = ""

    @property
    def forcible(self) -> bool:
        return all(reason.forcible for reason in self.reasons)

    @property
    def undecided(self) -> bool:
        """It is left out meanwhile, so that all the steps in doubt show at once."""
        return bool(self.reasons) and not self.verdict


class Replay(NamedTuple):
    steps: dict[int, Replayed]
    fight: AnyFight
    stopped_at: int | None = None  # the step that lacks a die


def replay(ruleset: Ruleset, steps: Mapping[int, Taken], command: Command, said: Corrections) -> Replay:
    """`steps` go by number, from the amended one on. That one is played with `command`."""
    first = next(iter(steps))
    fight = steps[first].before
    played: dict[int, Replayed] = {}
    leavers: dict[int | None, tuple[Combatant, Combatant]] = {}
    for number, old in steps.items():
        wanted = command if number == first else _as_they_left(old.command, leavers)
        if number != first and wanted == old.command and fight == old.before:
            played[number], fight = Replayed(old), old.after
            continue
        try:
            played[number] = _again(ruleset, fight, wanted, number, old, said)
        except Question:
            return Replay(played, fight, number)
        if new := played[number].taken:
            for id in (old.before.who.keys() & fight.who.keys()) - new.after.who.keys():
                leavers[fight.who[id].sheet_id] = (old.before.who[id], fight.who[id])
            fight = new.after
    return Replay(played, fight)


def _as_they_left(command: Command, leavers: Mapping[int | None, tuple[Combatant, Combatant]]) -> Command:
    """One who joins again brings the life and counters that they left with, which may be others now."""
    if not isinstance(command, Join) or command.sheet_id is None or command.sheet_id not in leavers:
        return command
    was, now = map(vars, leavers[command.sheet_id])
    carried = {field: now[field] for field in ("life", "counters") if command.start.get(field) == was[field]}
    return command.but(start=command.start | carried)


def _again(
    ruleset: Ruleset, fight: AnyFight, command: Command, number: int, old: Taken, said: Corrections
) -> Replayed:
    def run(force: bool) -> Step:
        return ruleset.run(fight, command, _AsItFell(number, old, said), force)

    def unheard_of(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
        return tuple(it for it in reasons if not it.forcible or it.key not in old.overruled)

    # A step that was forced stays so, but only past what the GM saw then.
    reasons = unheard_of(ruleset.check(fight, command))
    try:
        if not reasons:
            step = run(old.force)
            if not (reasons := unheard_of(_overruled(step))):
                return Replayed(taken_of(command, fight, step), step)
    except Refused as refused:
        reasons = refused.reasons
    verdict = said.verdict(number)
    if verdict == "force" and all(reason.forcible for reason in reasons):
        try:
            step = run(True)
        except Refused as refused:
            reasons = refused.reasons
        else:
            return Replayed(taken_of(command, fight, step), step, reasons, verdict)
    return Replayed(None, None, reasons, verdict if verdict == "drop" else "")


class _AsItFell:
    """The `Answers` for one run of one step."""

    def __init__(self, number: int, old: Taken, said: Corrections) -> None:
        self._number = number
        self._said = said
        self._thrown, self._chosen = list(old.thrown), list(old.chosen)
        self._repeats = Counter[AnswerKey]()
        self._places = Counter[tuple[str, bool]]()

    def throws(self, rolls: Sequence[Roll]) -> Sequence[Throw]:
        found = [self._said.throw(*self._slot(roll), roll, self._old_throw(roll)) for roll in rolls]
        if missing := [roll for roll, thrown in zip(rolls, found, strict=True) if thrown is None]:
            raise Question(missing)
        return [thrown for thrown in found if thrown]

    def choice(self, choice: AnyChoice) -> object:
        return self._said.answer(*self._slot(choice), choice, self._old_answer(choice))

    def _slot(self, asked: Roll | AnyChoice) -> tuple[Slot, int]:
        key = key_of(asked)
        whose = (key.who, isinstance(asked, Roll))
        self._repeats[key] += 1
        self._places[whose] += 1
        return Slot(self._number, key, self._repeats[key] - 1), self._places[whose] - 1

    def _old_throw(self, roll: Roll) -> Throw | None:
        for place, (was, _) in enumerate(self._thrown):
            if (key_of(was), was.dice, was.best_of) == (key_of(roll), roll.dice, roll.best_of):
                return self._thrown.pop(place)[1]
        return None

    def _old_answer(self, choice: AnyChoice) -> object:
        for place, (was, answer) in enumerate(self._chosen):
            if key_of(was) == key_of(choice):
                del self._chosen[place]
                return answer if _is_offered(choice, answer) else None
        return None


def _is_offered(choice: AnyChoice, answer: object) -> bool:
    if isinstance(choice, Choice):
        return any(option.value == answer for option in choice.options)
    return isinstance(answer, dict) and all(id in choice.among for id in answer)
