"""A scenario's `amend` step, as the corrections of a GM (GM-8)."""

from collections.abc import Collection
from random import Random

from pydantic import ValidationError

from gm_assistant.formats.scenario import ScenarioStep
from gm_assistant.rules.core.answers import AnyChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll, Throw, throw
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.replay import Slot, Verdict


class WrittenAmendment:
    """Written dice replace a roller's first rolls in the amended step. Any that is newly needed is rolled."""

    def __init__(self, step: ScenarioStep, number: int, dropping: Collection[int], random: Random) -> None:
        """`number` and `dropping` count steps as the replay does, which need not be as the file does."""
        self._step = step
        self._number = number
        self._dropping = dropping
        self._random = random
        self._rolled: dict[tuple[Slot, object], Throw] = {}

    def command(self, old: Command) -> Command:
        assert self._step.amends
        try:
            return old.but(**self._step.amends.fields)
        except ValidationError:
            # The fields were sound beside the step as the file has it, but an earlier amendment changed that.
            raise Refused([meaningless("amend.bad_fields", "GM-8")]) from None

    def throw(self, slot: Slot, place: int, roll: Roll, old: Throw | None) -> Throw:
        written = self._step.dice.get(roll.roller, []) if slot.number == self._number else []
        if place < len(written):
            face = written[place]
            if isinstance(face, Throw):
                return face
            if old:
                return old._replace(faces=(face, *old.faces[1:]))
            return self._new(slot, roll, (face,))
        return old or self._new(slot, roll, ())

    def answer(self, slot: Slot, place: int, choice: AnyChoice, old: object) -> object:
        written = self._step.choices.get(choice.chooser, []) if slot.number == self._number else []
        return written[place] if place < len(written) else choice.default if old is None else old

    def verdict(self, number: int) -> Verdict:
        return "drop" if number in self._dropping else "force" if self._step.force else ""

    def _new(self, slot: Slot, roll: Roll, shown: tuple[int, ...]) -> Throw:
        if (slot, roll.dice) not in self._rolled:
            self._rolled[slot, roll.dice] = throw(roll, self._random, shown=shown)
        return self._rolled[slot, roll.dice]
