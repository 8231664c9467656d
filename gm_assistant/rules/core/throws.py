"""From the answers for a roll's groups of dice to its total (GM-5, GM-7)."""

from collections.abc import Iterable, Iterator, Sequence

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Roll, Term, Throw, Total, added, as_group, can_show, kept_die
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.pools import Group, Singles
from gm_assistant.rules.core.terms import UnderTotal


def parts_of(roll: Roll) -> list[Roll]:
    """A roll for each group of dice, since each is asked for by itself."""
    if roll.shape is None or len(roll.shape.groups) < 2:
        return [roll] if roll.dice.groups else []
    later = enumerate(roll.shape.groups[1:], 1)
    return [roll, *(roll._replace(dice=dice, best_of=1, part=part) for part, dice in later)]


def counted(roll: Roll, thrown: Throw) -> Throw:
    """Single dice are kept and counted as this roll says."""
    if not any(isinstance(face, Singles) for face in thrown.faces):
        return thrown
    read = as_group(roll.dice).read
    faces = [
        Singles.of(it.faces, read(it.faces).total) if isinstance(it, Singles) else it for it in thrown.faces
    ]
    return thrown._replace(faces=tuple(faces))


def joint_total(roll: Roll, throws: Sequence[Throw], warnings: list[str]) -> Total:
    """`throws` answer `parts_of(roll)`. What went wrong on the way is added to `warnings`, as phrases."""
    dice = [kept_die(part, thrown) for part, thrown in zip(parts_of(roll), throws, strict=True)]
    rolled = tuple(dice)
    if roll.shape:
        warnings += roll.shape.warnings
        rolled = roll.shape.sum.dice_terms(dice, warnings)
    terms = roll.terms + rolled if roll.under else rolled + roll.terms
    if modifier := sum(thrown.modifier for thrown in throws):
        terms += (Term("term.modifier", modifier),)
    total = Total(added(terms), terms, dice[0].value if dice else 0)
    # With dice in the target too, a plain sum is clearer.
    if roll.under and len(dice) == 1 and roll.shape and roll.shape.sum.parts == ((-1, 0),):
        total = UnderTotal(*total)
        total.rolled = len(roll.terms)
    return total


def totals_so_far(thrown: Iterable[tuple[Roll, Throw]]) -> Iterator[tuple[Roll, Total]]:
    """The rolls of a step under way. One that still lacks a group shows just the dice that it has."""
    rolls: list[tuple[Roll, list[Throw]]] = []
    for part, answer in thrown:
        if not part.part:
            rolls.append((part, []))
        whole = (part.roller, part.purpose)
        next(given for roll, given in reversed(rolls) if (roll.roller, roll.purpose) == whole).append(answer)
    for roll, given in rolls:
        if len(parts := parts_of(roll)) == len(given):
            yield roll, joint_total(roll, given, [])
        else:
            yield from ((part, Total.of(kept_die(part, it))) for part, it in zip(parts, given, strict=False))


def impossible_throw(roll: Roll, faces: tuple[int, ...]) -> Reason:
    """The GM can force any number through, but not a roll with no answer, or with too many."""
    dice, shown = roll.dice, ", ".join(map(str, faces))
    key, low, high = "refusal.impossible_roll", dice.lowest, dice.highest
    wrong = next((face for face in faces if not can_show(roll, (face,))), None)
    if isinstance(wrong, Singles):
        key, shown = "formula.impossible_singles", ", ".join(map(str, wrong.faces))
    elif isinstance(dice, Group) and dice.endless:
        key = "formula.impossible_exploding"
    forcible = 0 < len(faces) <= roll.best_of + limits.EXTRA_DICE
    return Reason(key, "GM-5", {"dice": str(dice), "shown": shown, "low": low, "high": high}, forcible)
