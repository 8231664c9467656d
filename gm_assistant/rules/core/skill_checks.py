"""A check by a Skill or stat: for one or a group, against a number or a rival, open or secret (GM-6)."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import Generic, Self

from pydantic import model_validator

from gm_assistant.rules.core.chances import Odds, at_least, count, tweaked_totals
from gm_assistant.rules.core.commands import ActorCommand
from gm_assistant.rules.core.dice import Roll, Term, Total, Tweaks
from gm_assistant.rules.core.events import Reason, Word, because, meaningless
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.formula import CheckText
from gm_assistant.rules.core.formulas.bound import Bound, Lookup, bind
from gm_assistant.rules.core.formulas.faults import missing_name
from gm_assistant.rules.core.improvise import wins
from gm_assistant.rules.core.improvised_odds import contest_chance
from gm_assistant.rules.core.model import Name, Text, Whole, fold, invalid
from gm_assistant.rules.core.ruleset import Move
from gm_assistant.rules.core.step import F, Step

STAT, STAT_IN_RUSSIAN = "stat", "параметр"


class MakeCheck(ActorCommand):
    do = "check"
    others: tuple[Name, ...] = ()  # each rolls the same check
    by: Name | None = None
    formula: CheckText | None = None  # instead of `by`
    difficulty: Whole | None = None
    rival: Name | None = None  # rolls once, against all
    rival_by: Name | None = None  # by default the same check
    secret: bool = False
    note: Text = ""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.by is None) == (self.formula is None):
            raise invalid("problem.one_of", expected="by, formula")
        return self

    @property
    def rollers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.actor, *self.others)))


def with_stat(text: str, lookup: Lookup, stat: Term) -> Bound:
    """A house rule's formula, in which `stat` is the one that is checked."""
    return bind(text, lambda name: stat if fold(name) in (STAT, STAT_IN_RUSSIAN) else lookup(name))


class SkillChecks(ABC, Generic[F]):
    """A system says what can be checked and with which dice. A check costs nothing and needs no turn."""

    @abstractmethod
    def choices(self, fight: F, one: Combatant) -> dict[str, Word | str]:
        """What this one can be checked by: each name with its label, the likeliest first."""

    @abstractmethod
    def by_name(self, fight: F, one: Combatant, name: str) -> Bound: ...

    @abstractmethod
    def by_formula(self, fight: F, one: Combatant, text: str) -> Bound: ...

    def throw(self, step: Step[F], rolls: list[Roll]) -> list[Total]:
        return step.roll(*rolls)

    @property
    def move(self) -> Move[F]:
        return Move(MakeCheck, self._apply, self._reasons)

    def chances(self, fight: F, command: MakeCheck, tweaks: Tweaks) -> list[Fraction]:
        """Of each roller; none if there is nothing to reach. May raise `TooLarge`."""
        rolls = self._rolls(fight, command)
        if command.rival:
            return [contest_chance([roll, rolls[-1]], tweaks) for roll in rolls[:-1]]
        goals = [(roll, goal) for roll in rolls if (goal := _goal(command, roll)) is not None]
        ways = [(tweaked_totals(roll, tweaks), goal) for roll, goal in goals]
        return [Fraction(count(at_least(totals, goal)), count(totals)) for totals, goal in ways]

    def odds(self, fight: F, command: MakeCheck, tweaks: Tweaks) -> Odds | None:
        """A group has no one chance."""
        chances = [] if len(command.rollers) > 1 else self.chances(fight, command, tweaks)
        return Odds(chances[0]) if chances else None

    def _bound(self, fight: F, command: MakeCheck) -> Iterator[tuple[Combatant, str, Bound]]:
        """Each roller and then the rival, with what they are checked by."""
        checked = [(id, command.by) for id in command.rollers]
        if command.rival:
            checked.append((command.rival, command.rival_by or command.by))
        for id, name in checked:
            one = fight.get(id)
            if name:
                yield one, name, self.by_name(fight, one, name)
            else:
                yield one, command.formula or "", self.by_formula(fight, one, command.formula or "")

    def _rolls(self, fight: F, command: MakeCheck) -> list[Roll]:
        # Asking a player for the die would give a secret check away, so it is the GM's to roll.
        return [
            bound.roll(one.id, one.name, "roll.check", one.own_dice and not command.secret)
            for one, _, bound in self._bound(fight, command)
        ]

    def _reasons(self, fight: F, command: MakeCheck) -> Iterator[Reason]:
        if command.rival in command.rollers:
            yield meaningless("checks.own_rival", "GM-6", actor=fight.get(command.rival))
        for one, _, bound in self._bound(fight, command):
            if not one.standing:
                yield because("refusal.down", "GM-2", actor=one)
            yield from (missing_name("GM-6", one.name, name) for name in bound.missing)

    def _apply(self, step: Step[F], command: MakeCheck) -> None:
        fight = step.fight
        if command.note:
            step.log(_key(command, "about"), "GM-6", note=command.note, actor=fight.who[command.actor])
        rolls = self._rolls(fight, command)
        totals = self.throw(step, rolls)
        passed = []
        for (one, name, _), roll, total in zip(self._bound(fight, command), rolls, totals, strict=True):
            worked, against = None, None
            if command.rival and one.id != command.rival:
                worked, against = wins([roll, rolls[-1]], total.value, totals[-1].value), totals[-1].value
            elif not command.rival and (against := _goal(command, roll)) is not None:
                worked = total.value >= against
            passed += [] if worked is None else [worked]
            choices = self.choices(fight, one)
            # Players see the headline, so only a hero's own Skill is named there.
            is_open = one.sheet.kind == "pc" and name in choices
            step.log(
                _key(command, "made"),
                "GM-6",
                actor=one,
                what=Word("checks.by", {"name": choices[name]}) if is_open else "",
                by=choices.get(name, name),
                check=total,
                outcome=Word(f"checks.{_OUTCOMES[worked]}", {"total": total.value}),
                against="" if against is None else Word("checks.against", {"number": against}),
            )
        if len(passed) > 1:
            step.log("checks.group", "GM-6", passed=sum(passed), count=len(passed))


_OUTCOMES = {True: "passed", False: "failed", None: "total"}


def _key(command: MakeCheck, event: str) -> str:
    return f"checks.{event}_secretly" if command.secret else f"checks.{event}"


def _goal(command: MakeCheck, roll: Roll) -> int | None:
    """A roll under a target can fail without a difficulty (IRN-29)."""
    return max(0, command.difficulty or 0) if roll.under else command.difficulty
