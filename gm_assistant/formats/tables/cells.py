"""One cell: from what a person typed to a field's value, and back."""

import json
import re
import unicodedata
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from gm_assistant.formats.reading import excerpt
from gm_assistant.formats.tables.columns import Column, all_words, plain, words
from gm_assistant.rules.core.model import MINUS_SIGNS
from gm_assistant.text.catalog import tr

Written = str | int | None

_FORMULA_SIGNS = ("=", "+", "-", "@")
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0b\x0c\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)"
)
_DATE = re.compile(
    rf"(?:\d{{1,2}}[-./ ]{_MONTH}\.?(?:[-./ ]\d{{2,4}})?|{_MONTH}[-./ ]\d{{1,4}}"
    r"|\d{1,2}([./])\d{1,2}\1\d{2,4}|\d{1,2}-\d{1,2}-\d{4}|\d{4}([-./])\d{1,2}\2\d{1,2})(?:[ T][\d:]+)?",
    re.IGNORECASE,
)
_DATE_SERIALS = range(30_000, 60_000)
_EXPONENT = re.compile(r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,18})?e[+-]?[0-9]{1,2}", re.IGNORECASE)
_INCHES = re.compile(r"(?<=\d) ?(?:\"|′′|”|in\.?|inch(?:es)?|дюйм\w*)$", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}\b)")
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,18})(?:[.,]0{1,2})?")
_SEPARATORS = re.compile(r"[,;\n]")


class Day(str):
    """A workbook's cell that holds a date."""


class Unworked(str):
    """A workbook's formula that was saved without its result."""


class BadCell(Exception):
    """The message names the cause."""


class Value(NamedTuple):
    """`parts` are for the column's fields in order; None leaves one at its default."""

    parts: tuple[Any, ...]
    doubt: str = ""
    keep: bool = False  # the cell said more than the fields hold, so it is kept in the notes


def tidy(cell: str) -> str:
    if cell.isascii() and cell.isprintable():
        return cell.strip()
    lines = _UNSEEN.sub("", cell).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", lines).strip()


def _fragile(text: str) -> bool:
    core = text.lstrip("'")
    return not core or core.startswith(_FORMULA_SIGNS) or tidy(core) != core or bool(_DATE.fullmatch(core))


def _is_guarded(cell: str) -> bool:
    return cell.startswith("'") and _fragile(cell[1:])


def text_of(cell: str) -> str:
    """As in a spreadsheet, an apostrophe in front keeps as it is a text that would be changed."""
    return cell[1:] if _is_guarded(cell) else tidy(cell)


def guarded(text: str, *, typed: bool, formula: bool = False) -> str:
    """The cell that `text_of` reads as this text. A `typed` cell is never taken for a formula."""
    changed = not text or _is_guarded(text) or tidy(text) != text
    risky = (not typed and text.startswith(_FORMULA_SIGNS)) or (formula and _DATE.fullmatch(text))
    return "'" + text if changed or risky else text


def whole(text: str) -> int | None:
    text = unicodedata.normalize("NFKC", text[:60]).translate(MINUS_SIGNS).strip()
    text = _THOUSANDS.sub("", _INCHES.sub("", text))
    if found := _WHOLE.fullmatch(text):
        return int(found[1] + found[2])
    if _EXPONENT.fullmatch(text) and (number := Decimal(text)) == int(number):
        return int(number)
    return None


def read(column: Column, cell: str) -> Value | None:
    """None for a cell that says nothing. Raises `BadCell`."""
    text, exact = text_of(cell), _is_guarded(cell)
    if not text and not exact:
        return None
    if isinstance(cell, Unworked):
        raise BadCell(tr("importing.unworked", cell=excerpt(cell)))
    if column.kind == "text" and not column.many:
        return Value((text,), tr("importing.date_as_text", cell=text) if isinstance(cell, Day) else "")
    if column.kind == "json":
        return Value((_from_json(text),))
    if not exact and text.translate(MINUS_SIGNS) == "-":
        return None
    if column.many:
        return _list(column, text)
    if isinstance(cell, Day) or (not exact and _DATE.fullmatch(text)):
        raise BadCell(tr("importing.date", cell=text))
    if column.kind == "number":
        return _pair(text) if column.role == "pair" else _number(text)
    if column.kind == "formula":
        return Value((text if exact else re.sub(r"^([+−-]?\d+)[.,]0{1,2}$", r"\1", text),))
    if column.kind == "flag":
        return Value((_flag(text),))
    if (choice := choice_of(column.choices, text)) is not None:
        return Value((choice,))
    message = tr("importing.not_a_choice", cell=excerpt(text), choices=_choices_text(column))
    if column.role != "field":
        raise BadCell(message)
    return Value((None,), f"{message} {tr('importing.kept_in_notes')}", keep=True)


def _number(text: str) -> Value:
    if (number := whole(text)) is not None:
        return Value((number,))
    first, slash, rest = text.partition("/")
    if slash and (number := whole(first)) is not None and whole(rest) is not None:
        return Value((number,), tr("importing.first_number", cell=text, number=number), keep=True)
    # The field has the last word: some take a time such as "10 min".
    return Value((text,))


def _pair(text: str) -> Value:
    numbers = tuple(whole(part) for part in re.split(r"[/\\|]", text, maxsplit=2))
    if len(numbers) == 1 and numbers[0] in _DATE_SERIALS:
        raise BadCell(tr("importing.date", cell=text))
    if len(numbers) > 2 or all(number is None for number in numbers):
        raise BadCell(tr("importing.not_a_pair", cell=excerpt(text)))
    if len(numbers) == 1 or None in numbers:
        return Value((*numbers, None)[:2], tr("importing.half_a_pair", cell=excerpt(text)), keep=True)
    return Value(numbers)


def _flag(text: str) -> bool:
    if text in ("+", "✓", "✔") or whole(text) in (0, 1):
        return whole(text) != 0
    if (answer := choice_of(("yes", "no"), text)) is None:
        raise BadCell(tr("importing.not_a_flag", cell=excerpt(text)))
    return answer == "yes"


def _from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _list(column: Column, text: str) -> Value:
    items = _from_json(text) if text.startswith('["') else None
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        items = [item.strip() for item in _SEPARATORS.split(text) if item.strip()]
    if column.kind == "text":
        return Value((items,))
    known = [choice for item in items if (choice := choice_of(column.choices, item))]
    strange = [it for it in items if not choice_of(column.choices, it) and not choice_of(("no",), it)]
    if not strange:
        return Value((known,))
    message = tr("importing.not_a_choice", cell=excerpt(", ".join(strange)), choices=_choices_text(column))
    return Value((known,), f"{message} {tr('importing.kept_in_notes')}", keep=True)


@cache
def spellings(choices: tuple[str, ...]) -> dict[str, str]:
    called = {plain(word): choice for choice in choices for word in all_words(f"value.{choice}")}
    return called | {plain(choice): choice for choice in choices}


def choice_of(choices: tuple[str, ...], text: str) -> str | None:
    return text if text in choices else spellings(choices).get(plain(text))


def choice_word(choices: tuple[str, ...], choice: str) -> str:
    return next((word for word in words(f"value.{choice}") if choice_of(choices, word) == choice), choice)


def _choices_text(column: Column) -> str:
    return ", ".join(choice_word(column.choices, choice) for choice in column.choices)


def write(column: Column, value: Any, *, typed: bool) -> Written:
    """`value` is as the sheet dumps it for JSON."""
    if column.kind == "json":
        return guarded(json.dumps(value, ensure_ascii=False), typed=typed)
    if value is None or (value in ("", []) and column.default in ("", ())):
        return None
    if column.kind == "number":
        return int(value)
    if column.kind == "flag":
        return choice_word(("yes", "no"), "yes" if value else "no")
    items = value if column.many else [value]
    if column.kind == "choice":
        items = [choice_word(column.choices, item) for item in items]
    text = ", ".join(items)
    if column.many and (_list(column, text).parts[0] != value or text.translate(MINUS_SIGNS) == "-"):
        text = json.dumps(items, ensure_ascii=False)
    return guarded(text, typed=typed, formula=column.kind == "formula")
