"""One cell: from what a person typed to a field's value, and back."""

import json
import re
import unicodedata
from decimal import Decimal
from functools import cache, partial
from typing import Any, NamedTuple

from gm_assistant.formats.reading import excerpt
from gm_assistant.formats.tables import vocabulary
from gm_assistant.formats.tables.columns import Column, all_words, plain, plain_words, words
from gm_assistant.formats.tables.headings import MODIFIERS
from gm_assistant.rules.core import formula as formulas
from gm_assistant.rules.core.geometry.layout import BASE_SIZES
from gm_assistant.rules.core.model import MINUS_SIGNS
from gm_assistant.text import pairs
from gm_assistant.text.catalog import tr

Written = str | int | None

DICE = re.compile(r"(?<![^\W\d])[dдкkw]\d", re.IGNORECASE)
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
_LENGTH = re.compile(r"([0-9]+(?:[.,][0-9]+)?)(\D*)")
_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}\b)")
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,18})(?:[.,]0{1,2})?")
_BRACKETS = re.compile(r"([^()\[\]]+?) *[(\[](.*)[)\]][^\d]*", re.DOTALL)
_WITH_WORDS = re.compile(r"([+−–-]?\d+)(?:[,;:]? *[^\W\d]\D*| *[*†'])")
_OUT_OF = re.compile(rf" *[/\\|] *| (?:{vocabulary.OUT_OF.replace(', ', '|')}) | *\(", re.IGNORECASE)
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
    if not exact and text.translate(MINUS_SIGNS) == "-":
        return None
    if column.kind == "json":
        if column.key == "base" or column.path[1:] in (("range",), ("area", "size")):
            return _length(column, text)
        return Value((_from_json(text),))
    if column.kind in ("amounts", "choices"):
        return _table(column, text)
    if column.many:
        return _list(column, text)
    if isinstance(cell, Day) or (not exact and _DATE.fullmatch(text)):
        raise BadCell(tr("importing.date", cell=text))
    if column.kind == "number":
        if column.role == "pair":
            return _pair(text)
        if column.capped_by:
            return _capped(text)
        return _time(text) if column.has_units else _number(text, scored=column.key in MODIFIERS)
    if column.kind == "formula":
        return Value((text,)) if exact else _formula(text)
    if column.kind == "flag":
        return Value((_flag(text),))
    if (choice := choice_of(column.choices, text)) is not None:
        return Value((choice,))
    message = tr("importing.not_a_choice", cell=excerpt(text), choices=_choices_text(column))
    if column.role != "field":
        raise BadCell(message)
    return Value((None,), f"{message} {tr('importing.kept_in_notes')}", keep=True)


def _number(text: str, *, scored: bool = False) -> Value:
    if (number := whole(text)) is not None:
        return Value((number,))
    first, slash, rest = text.partition("/")
    if slash and (number := whole(first)) is not None and whole(rest) is not None:
        return _part(text, number)
    if found := _BRACKETS.fullmatch(text[:500]):
        outside, inside = _leading(found[1]), whole(found[2])
        # In "14 (+2)" the signed one is the modifier.
        signed = found[2].translate(MINUS_SIGNS).startswith(("+", "-")) and found[1][0].isdigit()
        number = inside if outside is None or (signed and inside is not None and scored) else outside
    else:
        number = _leading(text)
    return Value((text,)) if number is None else _part(text, number)


def _leading(text: str) -> int | None:
    """The number of "2", "2 leather" or "59 hp"."""
    found = _WITH_WORDS.fullmatch(text[:500])
    return whole(found[1] if found else text)


def _part(text: str, taken: int | str) -> Value:
    return Value((taken,), tr("importing.first_number", cell=excerpt(text), number=taken), keep=True)


def read_life(column: Column, cell: str) -> Value | None:
    """As `read`, but of "12/20" the larger number is taken: a sheet holds the maximum."""
    value = read(column, cell)
    if value is None or (type(value.parts[0]) is int and not value.keep):
        return value
    text = text_of(cell)
    parts = _OUT_OF.split(text[:500].removesuffix(")"), maxsplit=2)[:2]
    numbers = [
        number for part in parts if not part.startswith("+") and (number := _leading(part)) is not None
    ]
    if len(numbers) < 2 or re.search(r"\(\s*[-−]", text):
        return value
    return Value(
        (max(numbers),), tr("importing.larger_life", cell=excerpt(text), number=max(numbers)), keep=True
    )


def _length(column: Column, text: str) -> Value:
    """Of "30 ft" the number is taken. Only a map needs it, so words such as "touch" cost no sheet."""
    if size := column.key == "base" and choice_of(BASE_SIZES, text):
        return Value((size,))
    found = _LENGTH.fullmatch(text[:500])
    if found and not found[2]:
        return Value((found[1],))
    # A base of "30 mm" is not one of 30 inches.
    if found and column.key != "base":
        return _part(text, found[1])
    doubt = "" if text == "null" else tr("importing.not_a_stat", cell=excerpt(text))
    return Value((None,), doubt, keep=bool(doubt))


def _time(text: str) -> Value:
    """The field itself reads "10 min". What is instant keeps the default, which is the least there is."""
    found = _BRACKETS.fullmatch(text[:500])
    time = found[1] if found else text
    if plain(time) in plain_words(vocabulary.INSTANT):
        return Value((None,), _part(text, time).doubt if found else "", keep=bool(found))
    if found:
        return _part(text, time)
    return _number(text) if "/" in text or whole(text) is not None else Value((text,))


def _formula(text: str) -> Value:
    """Of "7 (2d6)" and "d8 (slashing)" the dice are taken."""
    if (found := _BRACKETS.fullmatch(text[:500])) and _dice_in(text) is None:
        outside, inside = _dice_in(found[1]), _dice_in(found[2])
        if outside is not None and not found[2].startswith(("+", "-")):
            return _part(text, found[2].strip() if inside and not outside else found[1])
    return Value((re.sub(r"^([+−-]?\d+)[.,]0{1,2}$", r"\1", text),))


def _dice_in(text: str) -> bool | None:
    """None for what is no formula."""
    try:
        formulas.parse(text)
    except ValueError:
        return None
    return bool(DICE.search(text))


def _pair(text: str) -> Value:
    if (found := _BRACKETS.fullmatch(text[:500])) and "/" in found[1]:
        return _part(text, found[1])._replace(parts=_pair(found[1]).parts)
    numbers = tuple(whole(part) for part in re.split(r"[/\\|]", text, maxsplit=2))
    if len(numbers) == 1 and numbers[0] in _DATE_SERIALS:
        raise BadCell(tr("importing.date", cell=text))
    if len(numbers) > 2 or all(number is None for number in numbers):
        raise BadCell(tr("importing.not_a_pair", cell=excerpt(text)))
    if len(numbers) == 1 or None in numbers:
        return Value((*numbers, None)[:2], tr("importing.half_a_pair", cell=excerpt(text)), keep=True)
    return Value(numbers)


def _capped(text: str) -> Value:
    now, most = pairs.out_of(text)
    if whole(most) is not None and (not now or whole(now) is not None):
        return Value((whole(now), whole(most)))
    value = _number(text)
    return value._replace(parts=(*value.parts, None))


def _table(column: Column, text: str) -> Value:
    table = _from_json(text) if text.startswith("{") else None
    if not isinstance(table, dict) and column.kind == "amounts":
        table = {} if choice_of(("no",), text) else pairs.read_amounts(text)
    elif not isinstance(table, dict):
        table = pairs.read_choices(text, partial(choice_of, column.choices))
    if table is not None:
        return Value((table or None,))
    message = tr(f"importing.not_{column.kind}", cell=excerpt(text), choices=_choices_text(column))
    return Value((None,), f"{message} {tr('importing.kept_in_notes')}", keep=True)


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
    if column.key == "base" and value in BASE_SIZES:
        return choice_word(BASE_SIZES, value)
    if column.kind == "json":
        return guarded(json.dumps(value, ensure_ascii=False), typed=typed)
    if value in (None, {}) or (value in ("", []) and column.default in ("", ())):
        return None
    if column.kind in ("amounts", "choices"):
        return guarded(_table_text(column, value), typed=typed)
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


def _table_text(column: Column, table: dict[str, Any]) -> str:
    if column.kind == "amounts":
        text = pairs.amounts_text(table)
    else:
        text = pairs.choices_text(table, partial(choice_word, column.choices))
    return text if _table(column, text).parts[0] == table else json.dumps(table, ensure_ascii=False)


def write_capped(now: int | None, most: int, *, typed: bool) -> str:
    """Where cells have no types it is in words, since a spreadsheet would open 4/12 as a date."""
    return f"{'' if now is None else now}{'/' if typed else tr('importing.out_of')}{most}".strip()
