"""The columns that a sheet has in a table, worked out from its model, and the headings they go by."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator
from pydantic.fields import FieldInfo

from gm_assistant.formats.reading import FieldPath
from gm_assistant.formats.tables.vocabulary import SYNONYMS
from gm_assistant.rules.core.formula import FormulaText
from gm_assistant.rules.core.model import Whole
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.text.catalog import LANGUAGES, language, section, template
from gm_assistant.text.collation import searchable

# amounts: "mana 3, arrow 1". choices: "fire: half".
Kind = Literal["text", "formula", "number", "flag", "choice", "amounts", "choices", "json"]
# entry: a field of a list's entries, one entry to a row. named: one key of a table, named by the heading.
# pair: two numbers in one cell, as 8/12. mark: no field, but says that a row starts a sheet.
Role = Literal["field", "entry", "named", "pair", "mark"]


@dataclass(frozen=True, eq=False)
class Column:
    path: FieldPath
    kind: Kind
    role: Role = "field"
    many: bool = False
    choices: tuple[str, ...] = ()
    required: bool = False
    default: Any = None
    leads: bool = False  # the first field of an entry or of a nested model
    has_units: bool = False  # a number whose field reads words of its own, as in "10 min"
    capped_by: str = ""  # the table that has the maximum of each of its numbers, as in "4/12"

    @property
    def key(self) -> str:
        return ("/" if self.role == "pair" else ".").join(self.path)

    @property
    def names_entry(self) -> bool:
        return self.role == "entry" and self.leads and len(self.path) == 2

    @property
    def has_usual_number(self) -> bool:
        """One of the sheet's own numbers, which is not 0 when nothing is given."""
        return self.kind == "number" and self.role == "field" and len(self.path) == 1 and bool(self.default)

    @property
    def paths(self) -> list[FieldPath]:
        """The sheet's fields that it fills."""
        if self.capped_by:
            return [self.path, (self.capped_by,)]
        return [(name,) for name in self.path] if self.role == "pair" else [self.path]


_UNWRITTEN = "*"  # in place of a language: the words that are only read
NEW_SHEET = Column(("new sheet",), "flag", "mark")


@lru_cache(maxsize=8192)
def plain(heading: str) -> str:
    """The form in which headings and keywords are compared."""
    return " ".join(re.findall(r"[^\W_]+", searchable(heading[:200])))


@cache
def plain_words(listed: str) -> frozenset[str]:
    return frozenset(map(plain, listed.split(", ")))


def words(key: str, code: str | None = None) -> list[str]:
    """What a field or a value is called, the usual word first."""
    listed = SYNONYMS.get(key) if code == _UNWRITTEN else template(f"columns.{key}", code)
    return listed.split(", ") if listed else []


def all_words(key: str) -> list[str]:
    return [word for code in (*LANGUAGES, _UNWRITTEN) for word in words(key, code)]


def _called(key: str, code: str) -> list[str]:
    return words(key, code) or [key.replace("_", " ").capitalize()]


def _word_key(column: Column) -> str:
    """A nested field has words of its own, or those of any field of its name."""
    of_its_list = f"{column.path[0]}.{column.path[-1]}"
    return next((key for key in (column.key, of_its_list) if words(key)), column.path[-1])


def _bare(annotation: Any) -> tuple[Any, list[Any], bool]:
    """The type without `Annotated` and `| None`, its metadata, and whether it may be None."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner, metadata, optional = _bare(arguments[0])
        return inner, [*metadata, *arguments[1:]], optional
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        inner, metadata, _ = _bare(next(it for it in arguments if it is not NoneType))
        return inner, metadata, True
    return annotation, [], False


def _scalar(path: FieldPath, annotation: Any, metadata: list[Any]) -> Column:
    bare, more, _ = _bare(annotation)
    if get_origin(bare) is Literal and all(isinstance(it, str) and plain(it) for it in get_args(bare)):
        return Column(path, "choice", choices=get_args(bare))
    if bare is str:
        return Column(path, "formula" if get_args(FormulaText)[-1] in (*metadata, *more) else "text")
    if bare is int:
        readers = [it for it in (*metadata, *more) if isinstance(it, BeforeValidator)]
        return Column(path, "number", has_units=any(it not in get_args(Whole) for it in readers))
    return Column(path, "flag" if bare is bool else "json")


def _is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _of_model(model: type[BaseModel], path: FieldPath, role: Role) -> Iterator[Column]:
    fields = model.model_fields
    # A nested model with nothing in it is told from none at all by a cell that is never empty.
    leader = next((name for name, it in fields.items() if len(path) < 2 or it.default is not None), "")
    for name, info in fields.items():
        for column in _of_field(info, (*path, name), role):
            yield replace(column, leads=True) if path and name == leader else column


def _in_one_cell(path: FieldPath, values: Any) -> Column | None:
    """A table by name that people have a way of writing. One of a sheet's own numbers has its own columns."""
    value = _scalar(path, values, [])
    if value.kind == "choice" and words(path[-1]):
        return replace(value, kind="choices")
    return Column(path, "amounts") if value.kind == "number" and len(path) > 1 and words(path[-1]) else None


def _of_field(info: FieldInfo, path: FieldPath, role: Role) -> Iterator[Column]:
    bare, metadata, optional = _bare(info.annotation)
    default = None if info.is_required() else info.get_default(call_default_factory=True)
    origin, arguments = get_origin(bare), get_args(bare)
    listed = origin is list or (origin is tuple and arguments[1:] == (...,))
    # Empty cells can only stand for an empty default. What has no plainer form is written as JSON.
    spreads = len(path) == 1 and not default and not optional and not info.is_required()
    column = Column(path, "json")
    if _is_model(bare) and len(path) < (4 if words(path[-1]) else 3) and not default:
        yield from _of_model(bare, path, role)
        return
    if listed and spreads and _is_model(arguments[0]):
        yield from _of_model(arguments[0], path, "entry")
        return
    if origin is dict and default == {} and (table := _in_one_cell(path, arguments[1])):
        yield replace(table, role=role, default={})
        return
    if origin is dict and spreads and _bare(arguments[0])[0] is str:
        yield replace(_scalar(path, arguments[1], []), role="named")
        return
    if listed and not optional and (item := _scalar(path, arguments[0], [])).kind in ("text", "choice"):
        column = replace(item, many=True)
    elif not listed and not (optional and default is not None):
        column = _scalar(path, bare, [*metadata, *info.metadata])
    yield replace(column, role=role, required=info.is_required() and len(path) == 1, default=default)


class Columns:
    def __init__(self, sheet_type: type[Sheet]) -> None:
        own = list(_of_model(sheet_type, (), "field"))
        if "maxima" in sheet_type.model_fields:
            own = [replace(it, capped_by="maxima") if it.key == "counters" else it for it in own]
            own = [it for it in own if it.key != "maxima"]
        numbers = {column.key for column in own if column.kind == "number" and column.role == "field"}
        pairs = [key.split("/") for key in section("columns") if "/" in key]
        own += [Column(tuple(pair), "number", "pair") for pair in pairs if numbers.issuperset(pair)]
        self.all = [*sorted(own, key=_rank), NEW_SHEET]
        self.by_key = {column.key: column for column in self.all}
        self.name, self.extra = self.by_key["name"], self.by_key["extra"]
        self.required = [column for column in self.all if column.required]
        # Headings that mean one column, and those such as "Rank" that suit the entries of several lists.
        self.exact = {plain(column.key): column for column in self.all}
        self.loose: dict[str, list[Column]] = {}
        for column in self.all:
            for code in LANGUAGES:
                for heading in self._headings(column, code):
                    self.exact.setdefault(plain(heading), column)
            if column.role == "entry" and not column.leads and len(column.path) == 2:
                for word in {plain(it) for it in (column.path[1], *all_words(_word_key(column)))}:
                    self.loose.setdefault(word, []).append(column)
        for column in self.all:
            if len(column.path) == 1 or column.role == "pair" or column.names_entry:
                for word in words(column.path[0] if column.names_entry else column.key, _UNWRITTEN):
                    self.exact.setdefault(plain(word), column)

    def heading(self, column: Column) -> str:
        """In the present language, and such that it is read back as this column."""
        usual = self._headings(column, language())[0]
        return usual if self.exact[plain(usual)] is column else column.key

    def _headings(self, column: Column, code: str) -> list[str]:
        if len(column.path) == 1 or column.role == "pair":
            return _called(column.key, code)
        holders = column.path[:-1]
        own = _called(holders[0], code)
        middle = [_called(holder, code)[0].lower() for holder in holders[1:]]
        full = [
            f"{start}: {' '.join([*middle, end if end.isupper() else end.lower()])}"
            for start in own
            for end in _called(_word_key(column), code)
        ]
        return [*(own if column.names_entry else ()), *full]


def _rank(column: Column) -> int:
    """Name and numbers first, as on a sheet; lists and notes after them."""
    if column.key in ("name", "life"):
        return 0
    if column.key in ("notes", "extra"):
        return 4
    return 3 if column.role == "entry" else 2 if column.key in Sheet.model_fields else 1


@cache
def _columns_of(sheet_type: type[Sheet]) -> Columns:
    return Columns(sheet_type)


def columns_of(sheet_type: Any) -> Columns:
    return _columns_of(sheet_type)
