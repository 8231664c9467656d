"""What is wrong with something that a person wrote, and where."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from gm_assistant.text.catalog import tr

Place = tuple[str | int, ...]

_PHRASES = {
    "missing": "missing",
    "extra_forbidden": "unknown_key",
    "unexpected_keyword_argument": "unknown_key",
    "string_too_short": "missing",
    "string_too_long": "too_long",
    "too_long": "too_many",
    "too_short": "too_few",
    "greater_than_equal": "at_least",
    "less_than_equal": "at_most",
    "literal_error": "one_of",
}
_BY_PREFIX = {
    "int": "whole",
    "float": "number",
    "finite": "number",
    "bool": "flag",
    "string": "text",
    "tuple": "list",
    "list": "list",
    "dict": "table",
    "model": "table",
    "dataclass": "table",
}


class Problem(NamedTuple):
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{place_text(self.place)}: {self.message}" if self.place else self.message


def place_text(place: Place) -> str:
    """`skills[2].rank`, counting from 1 as people do."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")


def problems_of(error: ValidationError) -> list[Problem]:
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    details = sorted(error.errors(), key=lambda detail: _PHRASES.get(detail["type"]) != "unknown_key")
    return [
        Problem(tuple(part for part in detail["loc"] if part != "[key]"), _message(detail))
        for detail in details
    ]


def with_suggestion(message: str, word: str, known: list[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word[:200], known, n=1)
    return f"{message} {tr('problem.did_you_mean', word=close[0])}" if close else message


def mistake_text(key: str, values: Mapping[str, object]) -> str:
    """A mistake in a formula, with its place."""
    return tr("formula.at_place", place=values["place"], cause=tr(key, **values))


def _message(detail: ErrorDetails) -> str:
    kind, values = detail["type"], dict(detail.get("ctx", {}))
    if kind.startswith("problem."):
        return tr(kind, **values)
    if kind.startswith("formula."):
        return mistake_text(kind, values)
    if kind == "literal_error":
        values["expected"] = values["expected"].replace(" or ", ", ").replace("'", "")
    return tr("problem." + (_PHRASES.get(kind) or _BY_PREFIX.get(kind.split("_")[0], "invalid")), **values)
