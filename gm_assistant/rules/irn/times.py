"""Lengths of time, typed in rounds or as `10 min`."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import TYPED, Count, Positive, fold, invalid

ROUND_SECONDS = 10
_UNITS = {"r": 10, "р": 10, "s": 1, "с": 1, "m": 60, "м": 60, "h": 3600, "ч": 3600, "d": 86400, "д": 86400}
_UNIT_WORDS = re.compile(
    r"r|rounds?|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?"
    r"|р|раунд\w*|с|сек\w*|м|мин\w*|ч|час\w*|д|дн\w*|день"
)
_SPAN = re.compile(r"\s*([0-9]{1,9})(?:[.,]([0-9]{1,3}))?\s*([^\W\d]+)\.?")


def _in_rounds(value: object) -> object:
    """A time typed in seconds or minutes rounds up to whole rounds (IRN-17)."""
    if not isinstance(value, str) or not any(letter.isalpha() for letter in value):
        return value
    spans = _SPAN.findall(fold(value))
    if _SPAN.sub("", fold(value)).strip() or not all(_UNIT_WORDS.fullmatch(unit) for _, _, unit in spans):
        raise invalid("problem.time")
    thousandths = sum(int(whole + part.ljust(3, "0")) * _UNITS[unit[0]] for whole, part, unit in spans)
    return -(-thousandths // (1000 * ROUND_SECONDS))


Rounds = Annotated[Count, BeforeValidator(_in_rounds)]
SomeRounds = Annotated[Positive, BeforeValidator(_in_rounds)]
LongRounds = Annotated[int, Field(ge=1, le=limits.ROUNDS_PASSED), TYPED, BeforeValidator(_in_rounds)]
