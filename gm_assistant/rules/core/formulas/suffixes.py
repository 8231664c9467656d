"""What follows the dice in a formula: `ro<=2`, `!`, `kh3`, `>=8`."""

import re

from pydantic_core import PydanticCustomError

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import invalid
from gm_assistant.rules.core.pools import Pool, Threshold

SUFFIXES = (
    r"(?:ro(?P<again>[<>]=|[≤≥])(?P<again_number>-?[0-9]+))?"
    r"(?P<explode>!!?)?"
    r"(?:(?P<keep>[kd][hl])(?P<keep_number>[0-9]*))?"
    r"(?:\s*(?P<counted>[<>]=|[≤≥])\s*(?P<counted_number>-?[0-9]+))?"
)
_SUFFIXES = re.compile(SUFFIXES, re.IGNORECASE)
_LEFT_OVER = re.compile(r"[\w!%][\w!%<>=]*|\s*[<>=≤≥]+\s*[0-9]*")
_ORDER = "ro<=2; ! !!; kh kl dh dl; >=8 <=3"
_SIGNS = {"≤": "<=", "≥": ">="}
# What other tools write, and not all with one meaning. The number that goes with it is group 1.
_SPELLINGS = (
    (r"r[or]?[<=]*([0-9]*)", "ro<={}", "1"),
    (r"k([0-9]*)", "kh{}", ""),
    (r"d([0-9]+)", "dl{}", ""),
    (r"[xeх]([0-9]*)", "!", ""),
    (r"(?:>|=>)\s*([0-9]+)", ">={}", ""),
    (r"(?:<|=<)\s*([0-9]+)", "<={}", ""),
)


def mistake(key: str, at: int, end: int, /, **values: object) -> PydanticCustomError:
    """A ValueError whose `type` is its phrase, and whose `context` has its place, counted from 1."""
    return invalid(key, place=at + 1, length=end - at, **values)


def with_suffixes(pool: Pool, text: str, start: int, at: int) -> tuple[Pool, int]:
    """The dice are written from `start` to `at`. Gives the pool, and where its text ends."""
    found = _SUFFIXES.match(text, at)
    assert found  # every part of it is optional
    if left := _LEFT_OVER.match(text, found.end()):
        raise _misspelt(text[start : found.end()], left)

    def number(group: str) -> int:
        if abs(value := int(found[group] or 1)) > limits.NUMBER:
            raise mistake("formula.number_limit", *found.span(group), most=limits.NUMBER)
        return value

    def threshold(group: str) -> Threshold | None:
        sign = found[group]
        return Threshold(_SIGNS.get(sign, sign), number(f"{group}_number")) if sign else None

    return pool._replace(
        again=threshold("again"),
        explode=found["explode"] or "",
        keep=(found["keep"] or "").lower(),
        keep_number=number("keep_number"),
        counted=threshold("counted"),
    ), found.end()


def _misspelt(dice: str, left: re.Match[str]) -> PydanticCustomError:
    written = left[0].strip()
    at = left.start() + left[0].index(written)
    for pattern, spelling, default in _SPELLINGS:
        if other := re.match(pattern + r"(?![^\W\d]|=)", written, re.IGNORECASE):
            right = dice + spelling.format(other[1] or default)
            return mistake("formula.spelling", at, at + other.end(), written=other[0], right=right)
    return mistake("formula.after_dice", at, at + len(written), written=written, order=_ORDER)
