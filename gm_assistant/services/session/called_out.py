"""What a player calls out for one group of dice: the number it comes to, the single dice, or the total."""

import re

from gm_assistant.rules.core.dice import Dice, Roll, as_group, can_show
from gm_assistant.rules.core.model import MINUS_SIGNS
from gm_assistant.rules.core.pools import Singles

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
# How many faces are tried for one that gives a total, before a key press would feel it.
_SEARCHED = 1_000


def takes_singles(roll: Roll) -> bool:
    return not isinstance(roll.dice, Dice) or roll.dice.lowest > 1


def shows_minus(roll: Roll) -> bool:
    return any(pool.fudge for pool in as_group(roll.dice).pools)


def takes_total(roll: Roll) -> bool:
    """The total of several groups does not tell what each came to."""
    return roll.shape is None or len(roll.shape.groups) == 1


def face_in(roll: Roll, text: str) -> int | None:
    """One number is what the dice come to. Several are the single dice, which are kept and counted."""
    numbers = [int(number) for number in _NUMBER.findall(text.translate(MINUS_SIGNS))]
    if len(numbers) < 2:
        return numbers[0] if numbers else None
    return Singles.of(numbers, as_group(roll.dice).read(numbers).total)


def face_for(roll: Roll, rolled: int) -> int | None:
    """What the dice came to, if the total less the roll's terms was `rolled`. Of several, the least."""
    shape = roll.shape
    if shape is None:
        return rolled
    (sign, part), *others = shape.sum.parts
    if isinstance(part, int) and not others:
        return sign * rolled
    faces = range(roll.dice.lowest, roll.dice.highest + 1)[:_SEARCHED]
    return next((face for face in faces if shape.value([face]) == rolled and can_show(roll, (face,))), None)
