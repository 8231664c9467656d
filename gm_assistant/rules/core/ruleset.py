"""What a rule system provides, and the two ways into it: `check` and `run`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter

from gm_assistant.rules.core import limits, triggers
from gm_assistant.rules.core.absence import with_absences
from gm_assistant.rules.core.answers import Answers, Question, ScriptedAnswers
from gm_assistant.rules.core.chances import Odds
from gm_assistant.rules.core.commands import Command, Join
from gm_assistant.rules.core.dice import Roll, Term, Total, Tweaks
from gm_assistant.rules.core.effects import Effect
from gm_assistant.rules.core.events import Reason, Refused, meaningless
from gm_assistant.rules.core.fight import AnyFight, Combatant, Entrant
from gm_assistant.rules.core.formulas.bound import AMOUNTS, Bound, Lookup, bind
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.rules.core.step import F, Step
from gm_assistant.rules.core.triggers import TriggerAction

K = TypeVar("K", bound=Command)


def always_allowed(fight: AnyFight, command: Command) -> Iterable[Reason]:
    return ()


class _MoveParts(NamedTuple, Generic[F]):
    command: type[Command]
    apply: Callable[[Step[F], Command], None]
    check: Callable[[F, Command], Iterable[Reason]] = always_allowed


class Move(_MoveParts[F]):
    """`check` gives every reason against the command, and raises `UnknownName` for any name in it."""

    __slots__ = ()

    def __new__(
        cls,
        command: type[K],
        apply: Callable[[Step[F], K], None],
        check: Callable[[F, K], Iterable[Reason]] = always_allowed,
    ) -> "Move[F]":
        # The kind of command is checked here and then forgotten, so that all moves fit in one table.
        return tuple.__new__(cls, (command, apply, check))


class Ruleset(ABC, Generic[F]):
    name: ClassVar[str]
    sheet_type: ClassVar[type[Sheet]]
    house_rules_type: ClassVar[type[HouseRules]]
    combatant_type: ClassVar[type[Combatant]]
    fight_type: type[F]
    # What the triggers of this system's effects can do, by name.
    trigger_actions: Mapping[str, TriggerAction[F]] = MappingProxyType({})
    # Combatant fields that a scenario may write beside a character's sheet.
    start_keys: ClassVar[tuple[str, ...]] = ("gm_only", "at")
    # Fields of the party's own state that a scenario may write under `party_start`.
    party_keys: ClassVar[tuple[str, ...]] = ()
    # How a formula's names are shown in Russian. `number` must know both.
    russian_names: ClassVar[Mapping[str, str]] = MappingProxyType({})

    @abstractmethod
    def all_moves(self) -> Iterable[Move[F]]:
        """Every move, those of `gm.MOVES` included. A later one replaces an earlier of its name."""

    @abstractmethod
    def snapshot(self, fight: F) -> dict[str, Any]:
        """The state as a scenario's `expect` and `play --json` see it."""

    def armor(self, fight: F, id: str) -> Total:
        return Total.of()

    def number(self, one: Combatant, name: str) -> Term | None:
        """The value of a name in a formula."""
        value = getattr(one.sheet, fold(name), None)
        return Term("", value, name) if type(value) is int else None

    def lookup(self, fight: F, one: Combatant) -> Lookup:
        """`number`, with the names that this fight's house rules add."""
        return partial(self.number, one)

    def loss_roll(self, fight: F, id: str, damage: int) -> Roll | None:
        """The life that this damage costs where armor counts. None if it is just the damage less armor."""
        return None

    def cautions(self, fight: F, command: Command) -> list[Reason]:
        """What the GM should be told before this step, though the rules allow it."""
        return []

    def newly_valued(self, sheet: Sheet, rules: HouseRules) -> list[str]:
        """Names in this sheet's formulas that have a value, and that counted 0 in format 1."""
        return []

    def formula_names(self, sheet: Sheet, rules: HouseRules | None = None) -> tuple[str, ...]:
        """Those that a formula field offers for this sheet."""
        return tuple(name for name, value in sheet if type(value) is int)

    def sheet_warnings(self, sheet: Sheet, rules: HouseRules) -> list[Reason]:
        """What would go wrong if this sheet fought under these house rules."""
        return []

    def odds(self, fight: F, command: Command, tweaks: Tweaks) -> Odds | None:
        """Exact odds where the command has any; `tweaks` go by roller. May raise `TooLarge`."""
        return None

    def effects_on(self, fight: F, id: str) -> Sequence[Effect]:
        """All on a combatant that may have triggers, whether put on it or owed to its sheet or state."""
        return ()

    def joined(self, step: Step[F], ids: Sequence[str], command: Join) -> None:
        """Called once newcomers are in the fight."""

    def leaving(self, step: Step[F], id: str) -> None:
        """Called while the one who leaves is still in the fight."""

    def life_changed(self, step: Step[F], id: str, before: int) -> None:
        """Called after every change of life."""

    def revised(self, step: Step[F], ids: Sequence[str]) -> None:
        """Called after the GM has changed these combatants' sheet or side, or the house rules."""

    def put_down(self, step: Step[F], ids: Sequence[str]) -> None:
        """Called after these bases were put on the map, moved on it, or taken off it."""

    def map_rescaled(self, step: Step[F], scale: float | None) -> None:
        """Called after the map's lengths became so many times what they were; with None, it is gone."""

    def measured(self, fight: F, command: Command) -> Command:
        """Only on a map: the command with the facts and targets that the map gives."""
        return command

    def map_reasons(self, fight: F, command: Command) -> Iterable[Reason]:
        """Only on a map: what it adds to the reasons against the command as written."""
        return ()

    def sight(self, fight: F, one: Combatant, other: Combatant) -> tuple[bool, bool] | None:
        """Whether the other is seen, and whether it is in cover. None unless both are on a map."""
        return None

    def settle(self, step: Step[F]) -> None:
        """Called last in every step: the place to move the turn on."""

    @cached_property
    def moves(self) -> dict[str, Move[F]]:
        return {move.command.do: move for move in self.all_moves()}

    @cached_property
    def combatants(self) -> TypeAdapter[Combatant]:
        return TypeAdapter(self.combatant_type)

    def command(self, do: str, /, **fields: object) -> Command:
        """This system's own kind of a command."""
        return self.moves[do].command(**fields)

    def enlist(self, entrant: Entrant, number: int) -> Combatant:
        sheet = entrant.sheet
        fresh: dict[str, object] = {
            "name": entrant.id,
            "life": sheet.life,
            "own_dice": sheet.own_dice,
            "counters": sheet.counters,
        }
        fixed = {"id": entrant.id, "number": number, "side": entrant.side, "sheet_id": entrant.sheet_id}
        one = self.combatants.validate_python(fresh | (entrant.start or {}) | fixed | {"sheet": sheet})
        return one.but(life=max(0, min(one.life, sheet.life)))

    def new_fight(self, rules: HouseRules, entrants: Sequence[Entrant] = ()) -> F:
        if len(entrants) > limits.COMBATANTS:
            raise Refused([too_many_combatants()])
        who = {entrant.id: self.enlist(entrant, number) for number, entrant in enumerate(entrants, 1)}
        return self.fight_type(rules=rules, who=who, joined=len(who))

    @property
    def has_maps(self) -> bool:
        return "set_map" in self.moves

    def opening_on(self, fight: F, map: BattleMap) -> F:
        """A new fight on a map, with everyone put down where they are `at`."""
        step = Step(self, fight.but(map=map, open_doors=map.doors_open), ScriptedAnswers(Random(0)), False)
        self.put_down(step, [id for id, one in fight.who.items() if one.at])
        _remember_sight(step)
        return step.fight

    def formula_roll(self, one: Combatant, purpose: str, text: str) -> Roll:
        bound = bind(text, partial(self.number, one), check=purpose not in AMOUNTS)
        return bound.roll(one.id, one.name, purpose, one.own_dice)

    def bind_in(self, fight: F, one: Combatant, text: str, check: bool) -> Bound:
        return bind(text, self.lookup(fight, one), check=check)

    def roll_in(self, fight: F, one: Combatant, purpose: str, text: str) -> Roll:
        """`formula_roll`, for a system whose house rules add names."""
        return self.formula_roll(one, purpose, text)

    def check(self, fight: F, command: Command) -> list[Reason]:
        try:
            return self._reasons(fight, command)
        except Refused as refused:
            return list(refused.reasons)

    def run(self, fight: F, command: Command, answers: Answers, force: bool = False) -> Step[F]:
        """Raises `Refused` or `Question`; `fight` is never changed."""
        step = Step(self, fight, answers, force)
        if reasons := self._reasons(fight, command):
            step.require(reasons)
        return self.carry_out(step, command)

    def carry_out(self, step: Step[F], command: Command) -> Step[F]:
        """The rest of `run`, for a command that is known to pass the check."""
        fight = step.fight
        try:
            self.moves[command.do].apply(step, self.measured(fight, command) if fight.map else command)
            if step.due:
                self.run_triggers(step, last=True)
            self.settle(step)
            # Moving the turn on may fire triggers, and those may down the one who was given it.
            while step.due:
                self.run_triggers(step, last=True)
                self.settle(step)
        except Question as question:
            question.thrown = step.thrown
            raise
        if step.fight.map:
            _remember_sight(step)
        return step

    def run_triggers(self, step: Step[F], last: bool) -> None:
        triggers.run(step, self.trigger_actions, last)

    def _reasons(self, fight: F, command: Command) -> list[Reason]:
        if fight.over:
            return [meaningless("refusal.fight_over", "GM-3")]
        check = self.moves[command.do].check
        if fight.map:
            reasons = [*check(fight, self.measured(fight, command)), *self.map_reasons(fight, command)]
        else:
            reasons = [*check(fight, command)]
        return with_absences(fight, command, reasons)


def _remember_sight(step: Step[F]) -> None:
    if step.fight.fog.mode == "sight":
        from gm_assistant.rules.core.heroes_sight import remembered

        step.set(fog=step.fight.fog.but(seen=remembered(step.fight)))


def too_many_combatants() -> Reason:
    return meaningless("refusal.too_many_combatants", limit=limits.COMBATANTS)


def entrants_of(command: Join) -> list[Entrant]:
    return [
        Entrant(id, command.sheet, command.side, command.sheet_id, command.start)
        for id in (command.actor, *command.copies)
    ]
