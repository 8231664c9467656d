"""The rolls that rules ask for and their answers, with the dice and terms that they are made of."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.pools import NO_DICE, AnyDice, Dice, Group, Singles, as_group
from gm_assistant.rules.core.shapes import Shape
from gm_assistant.rules.core.terms import Term, Total, Worked, added, negated

__all__ = [
    "NO_DICE", "NO_TWEAK", "AnyDice", "Dice", "KeptRoll", "Roll", "Term", "Throw", "Total", "Tweak", "Tweaks",
    "Worked", "added", "as_group", "can_show", "negated", "throw", "total_of",
]  # fmt: skip


class Roll(NamedTuple):
    """A roll that a rule needs."""

    roller: str  # a combatant's id, or a side
    name: str
    purpose: str  # a phrase
    dice: AnyDice
    terms: tuple[Term, ...] = ()
    own: bool = False  # the roller throws real dice, so the app must ask
    best_of: int = 1
    shape: Shape | None = None  # None where the total is just the dice plus the terms
    part: int = 0  # which of the shape's groups `dice` is
    by_app: bool = False  # the GM has told the app to roll it, whoever's it is
    about: str = ""  # the name of the condition that it is rolled for

    @property
    def under(self) -> bool:
        """Whether it is rolled under a target, and so fails below 0 (IRN-29)."""
        return self.shape is not None and self.shape.under

    @property
    def bonus(self) -> int:
        return added(self.terms)


class Throw(NamedTuple):
    """The answer to a roll. Of several faces the best counts; more than `best_of` are extra dice."""

    faces: tuple[int, ...]
    modifier: int = 0


class KeptRoll(Roll):
    """A roll of dice with no `shape`, which a system keeps and asks for again and again."""

    def __init__(self, *fields: object) -> None:
        self.totals: dict[Throw, tuple[Throw, Total]] = {}  # `Step.roll` fills this in

    def _replace(self, /, **changes: Any) -> Roll:  # type: ignore[override]
        return Roll(*self)._replace(**changes)


class Tweak(NamedTuple):
    """What the GM adds to a roll before it is made (GM-5)."""

    modifier: int = 0
    extra_dice: int = 0


NO_TWEAK = Tweak()
Tweaks = Mapping[str, Tweak]  # by roller


def throw(roll: Roll, random: Random, tweak: Tweak = NO_TWEAK, shown: tuple[int, ...] = ()) -> Throw:
    """Roll whichever faces are not `shown` yet."""
    while len(shown) < roll.best_of + tweak.extra_dice:
        shown += (rolled(roll.dice, random),)
    return Throw(shown, tweak.modifier)


def rolled(dice: AnyDice, random: Random) -> int:
    """What `dice.roll` gives, with the single dice behind it for the log."""
    one_die = isinstance(dice, Dice) and dice.lowest == 1
    return dice.roll(random) if one_die else as_group(dice).roll(random)


@lru_cache(maxsize=256)
def _totals_shown(dice: Dice) -> range:
    return range(dice.lowest, dice.highest + 1)


def can_show(roll: Roll, faces: tuple[int, ...]) -> bool:
    dice = roll.dice
    if len(faces) == 1 and type(faces[0]) is int and type(dice) is Dice:
        return faces[0] in _totals_shown(dice)
    return 0 < len(faces) <= roll.best_of + limits.EXTRA_DICE and all(_possible(dice, face) for face in faces)


def _possible(dice: AnyDice, face: int) -> bool:
    if isinstance(face, Singles):
        return as_group(dice).read(face.faces).possible
    return dice.can_show(face) if isinstance(dice, Group) else int(face) in _totals_shown(dice)


def _singles_written(dice: AnyDice, face: int) -> str:
    return as_group(dice).read(face.faces).written if isinstance(face, Singles) and face.telling else ""


@lru_cache(maxsize=2048)
def _plain_die(dice: Dice, face: int) -> Term:
    return Term("term.die" if dice.lowest == 1 else "term.dice", face)


def kept_die(roll: Roll, thrown: Throw) -> Term:
    """What this group of dice came to: of several throws, the one that is best for the total."""
    dice, faces = roll.dice, thrown.faces
    if len(faces) > 1:
        best = min(faces) if roll.shape and roll.shape.wants_low(roll.part) else max(faces)
        each = [f"{face} [{it}]" if (it := _singles_written(dice, face)) else str(face) for face in faces]
        return Term("term.best_die", int(best), ", ".join(each))
    face = faces[0]
    if type(face) is int and type(dice) is Dice:
        return _plain_die(dice, face)
    pools, singles = as_group(dice).pools, _singles_written(dice, face)
    if all(pool.counted for pool in pools):
        return Term("term.single_successes" if singles else "term.successes", int(face), singles)
    several = sum(pool.dice for pool in pools) > 1
    return Term("term.single_dice" if singles else "term.dice" if several else "term.die", int(face), singles)


def total_of(roll: Roll, thrown: Throw) -> Total:
    """One group among several gives just its dice; `throws.joint_total` puts those together."""
    die, shape = kept_die(roll, thrown), roll.shape
    if shape and len(shape.groups) > 1:
        return Total(die.value, (die,), die.value)
    terms = (shape.sum.dice_terms([die], []) if shape else (die,)) + roll.terms
    if thrown.modifier:
        terms += (Term("term.modifier", thrown.modifier),)
    return Total(added(terms), terms, die.value)
