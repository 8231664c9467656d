"""Playing a fight to its end through the real rules, again and again, in memory alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gm_assistant import systems
from gm_assistant.rules.core.answers import AnyChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll, Throw, throw
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.step import Step
from gm_assistant.rules.core.tactics import Tactics

# A fight is undecided once this many rounds bring the life on the table to no new low.
STALE_ROUNDS = 50
MOST_ROUNDS = 1000


class Trial(NamedTuple):
    """What to play. `changes` are steps taken first in every playout, such as one more wolf joining."""

    system: str
    fight: AnyFight
    seed: int = 0
    changes: tuple[Command, ...] = ()


@dataclass
class Tally:
    fights: int = 0
    wins: Counter[str] = field(default_factory=Counter)  # by side
    rounds: Counter[int] = field(default_factory=Counter)  # decided fights, by the round they ended in
    falls: Counter[str] = field(default_factory=Counter)  # fights in which this combatant was ever down

    @property
    def undecided(self) -> int:
        return self.fights - self.wins.total()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.wins + other.wins,
            self.rounds + other.rounds,
            self.falls + other.falls,
        )


@lru_cache(maxsize=1024)
def _shown(total: int) -> Throw:
    return Throw((int(total),))


class _Answers:
    def __init__(self, tactics: Tactics, fight: AnyFight, random: Random) -> None:
        self.fight = fight
        self._tactics = tactics
        self._random = random

    def throws(self, rolls: Sequence[Roll]) -> Sequence[Throw]:
        # Nobody reads a playout's log, so the single dice are not kept.
        random, throws = self._random, []
        for roll in rolls:
            throws.append(throw(roll, random) if roll.best_of > 1 else _shown(roll.dice.roll(random)))
        return throws

    def choice(self, choice: AnyChoice) -> object:
        return self._tactics.choice(self.fight, choice, self._random)


class Playouts:
    """Each playout has its own number and its own dice, so it is the same wherever it is played."""

    def __init__(self, trial: Trial, tactics: Tactics | None = None) -> None:
        system = systems.get(trial.system)
        assert system.tactics
        self._trial = trial
        self._ruleset = system.ruleset
        self._tactics = tactics or system.tactics()

    def steps(self, number: int, *, checked: bool = True) -> Iterator[tuple[Command, Step]]:
        """Raises `Refused` for a command that the rules do not allow.

        Unless `checked`, the tactics' commands are taken on trust, and their steps keep no log.
        """
        random = Random(f"{self._trial.seed} {number}")
        ruleset, tactics = self._ruleset, self._tactics
        answers = _Answers(tactics, self._trial.fight, random)
        for command in self._trial.changes:
            step = ruleset.run(answers.fight, command, answers)
            answers.fight = step.fight
            yield command, step
        fight = answers.fight if answers.fight.round else _shuffled(answers.fight, random)
        fight = tactics.opening(fight, random)
        round, last_round = fight.round, fight.round + MOST_ROUNDS
        lowest, lowest_in = _life(fight), round
        undecided = tactics.winner(fight) is None
        while undecided:
            if fight.round != round:
                round, life = fight.round, _life(fight)
                if life < lowest:
                    lowest, lowest_in = life, round
                if round > min(lowest_in + STALE_ROUNDS, last_round):
                    return
            answers.fight = fight
            command = tactics.command(fight, random)
            if checked:
                step = ruleset.run(fight, command, answers)
            else:
                step = Step(ruleset, fight, answers, False)
                step.quiet = True
                ruleset.carry_out(step, command)
            fight = step.fight
            if step.fallen or tactics.has_own_ending:
                undecided = tactics.winner(fight) is None
            yield command, step

    def tally(self, numbers: range) -> Tally:
        tally = Tally(len(numbers))
        for number in numbers:
            fight = self._trial.fight
            fallen = {one.id for one in fight.who.values() if not one.life}
            for _, step in self.steps(number, checked=number % self._tactics.checked_every == 0):
                fight = step.fight
                if step.fallen:
                    fallen.update(step.fallen)
            tally.falls.update(fallen)
            if winner := self._tactics.winner(fight):
                tally.wins[winner] += 1
                tally.rounds[fight.round] += 1
        return tally


def _life(fight: AnyFight) -> int:
    return sum(one.life for one in fight.who.values())


def _shuffled(fight: AnyFight, random: Random) -> AnyFight:
    """Ties go to whoever joined first, which would favour the side that happens to be listed first."""
    numbers = [one.number for one in fight.who.values()]
    random.shuffle(numbers)
    pairs = zip(fight.who.values(), numbers, strict=True)
    return fight.but(who={one.id: one.but(number=number) for one, number in pairs})
