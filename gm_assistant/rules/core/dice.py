"""Dice, the rolls that rules ask for, and totals that carry their own explanation."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gm_assistant.rules.core import limits


class Dice(NamedTuple):
    groups: tuple[tuple[int, int], ...] = ()  # how many, of how many sides

    @property
    def lowest(self) -> int:
        return sum(count for count, _ in self.groups)

    @property
    def highest(self) -> int:
        return sum(count * sides for count, sides in self.groups)

    def roll(self, random: Random) -> int:
        total = 0
        for count, sides in self.groups:
            for _ in range(count):
                total += int(random.random() * sides) + 1
        return total

    def __str__(self) -> str:
        return " + ".join(f"{count if count > 1 else ''}d{sides}" for count, sides in self.groups)


class Term(NamedTuple):
    """`label` is a phrase; where it is empty, `name` is the user's own word for the number."""

    label: str
    value: int
    name: str = ""


def added(terms: tuple[Term, ...]) -> int:
    total = 0
    for term in terms:
        total += term.value
    return total


class Total(NamedTuple):
    value: int
    terms: tuple[Term, ...]
    die: int = 0  # what the dice showed

    @staticmethod
    def of(*terms: Term) -> "Total":
        return Total(added(terms), terms)


class Roll(NamedTuple):
    """A roll that a rule needs."""

    roller: str  # a combatant's id, or a side
    name: str
    purpose: str  # a phrase
    dice: Dice
    terms: tuple[Term, ...] = ()
    own: bool = False  # the roller throws real dice, so the app must ask
    best_of: int = 1

    @property
    def bonus(self) -> int:
        return added(self.terms)


class Throw(NamedTuple):
    """The answer to a roll. Of several faces the best counts; more than `best_of` are extra dice."""

    faces: tuple[int, ...]
    modifier: int = 0


class Tweak(NamedTuple):
    """What the GM adds to a roll before it is made (GM-5)."""

    modifier: int = 0
    extra_dice: int = 0


NO_TWEAK = Tweak()
Tweaks = Mapping[str, Tweak]  # by roller


def throw(roll: Roll, random: Random, tweak: Tweak = NO_TWEAK, shown: tuple[int, ...] = ()) -> Throw:
    """Roll whichever faces are not `shown` yet."""
    while len(shown) < roll.best_of + tweak.extra_dice:
        shown += (roll.dice.roll(random),)
    return Throw(shown, tweak.modifier)


@lru_cache(maxsize=256)
def _totals_shown(dice: Dice) -> range:
    return range(dice.lowest, dice.highest + 1)


def can_show(roll: Roll, faces: tuple[int, ...]) -> bool:
    possible = _totals_shown(roll.dice)
    if len(faces) == 1:
        return faces[0] in possible
    return 0 < len(faces) <= roll.best_of + limits.EXTRA_DICE and all(face in possible for face in faces)


def total_of(roll: Roll, thrown: Throw) -> Total:
    best = max(thrown.faces)
    if len(thrown.faces) == 1:
        die = Term("term.die" if roll.dice.lowest == 1 else "term.dice", best)
    else:
        die = Term("term.best_die", best, ", ".join(map(str, thrown.faces)))
    terms = (die, *roll.terms)
    if thrown.modifier:
        terms += (Term("term.modifier", thrown.modifier),)
    return Total(added(terms), terms, best)
