"""Bases and field types: `Model` for what people write, `State` for what the rules make."""

import hashlib
import json
import re
import sys
import unicodedata
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints
from pydantic_core import PydanticCustomError

from gm_assistant.rules.core import limits

MINUS_SIGNS = str.maketrans("−–—", "---")
_new, _set = object.__new__, object.__setattr__
_WHOLE = re.compile(r"([+-]?)\s*([0-9]{1,18})(?:[.,]0{1,2})?")


def _interned(fields: dict[str, object]) -> dict[str, object]:
    """CPython finds an attribute quickest when its key is the very string that the code holds."""
    return {sys.intern(name): value for name, value in fields.items()}


class Model(BaseModel):
    """Validated and immutable. A misspelt key is an error."""

    # Schemas are built on first use, which keeps them out of start-up.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    def __iter__(self) -> Generator[tuple[str, Any], None, None]:
        """Its fields alone. Pydantic would also give whatever a cached property has worked out."""
        fields = type(self).model_fields
        yield from [pair for pair in self.__dict__.items() if pair[0] in fields]

    def __setstate__(self, state: dict[Any, Any]) -> None:
        super().__setstate__(state | {"__dict__": _interned(state["__dict__"])})

    def but(self, **changes: object) -> Self:
        """A validated copy with some fields changed."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return type(self)(**fields | changes)


class HashedModel(Model):
    """A model that can be a key although some of its fields are tables."""

    def __hash__(self) -> int:
        return hash(tuple(value for _, value in self if not isinstance(value, dict)))


@dataclass(frozen=True, kw_only=True)
class State:
    """A subclass is a frozen dataclass too."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # `dataclass` would write one from the signature, which slows the start.
        cls.__doc__ = cls.__doc__ or cls.__name__

    def __post_init__(self) -> None:
        # Copies inherit the kind of table, and CPython reads a plain one thrice as fast as an instance's own.
        _set(self, "__dict__", dict(self.__dict__))

    def __setstate__(self, fields: dict[str, object]) -> None:
        """An unpickled one must be as quick to read as the original."""
        self.__dict__.update(_interned(fields))
        self.__post_init__()

    def but(self, **changes: object) -> Self:
        """A copy that shares what did not change; far quicker than `dataclasses.replace`.

        tools/mypy_plugin.py checks the changes against the fields.
        """
        return self.changed(changes)

    def changed(self, changes: dict[str, object]) -> Self:
        """`but`, for a caller that has the changes as a table already."""
        own = self.__dict__
        fields = own | changes
        if len(fields) != len(own):
            raise TypeError(f"{type(self).__name__} has no {sorted(fields.keys() - own.keys())}")
        copy: Self = _new(type(self))
        _set_fields(copy, fields)
        return copy


S = TypeVar("S", bound=State)
_set_fields = vars(State)["__dict__"].__set__


def with_field(state: S, name: str, value: object) -> S:
    """The quickest copy. It checks nothing, and passes over a subclass's own `changed`."""
    fields = state.__dict__.copy()
    fields[name] = value
    copy: S = _new(type(state))
    _set_fields(copy, fields)
    return copy


class Memo(dict[Any, Any]):
    """Results kept to save time. A copy or a pickle of it is empty."""

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()


def digest_of(model: Model) -> str:
    """Campaigns store it, to tell later whether a sheet or entry has changed."""
    body = json.dumps(model.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
    return hashlib.sha256(body.encode()).hexdigest()[:16]


def fold(text: str) -> str:
    """The form in which text is searched, sorted and matched."""
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


def invalid(key: str, **values: object) -> PydanticCustomError:
    """An error for a validator to raise; `key` is its phrase."""
    return PydanticCustomError(key, key, values)


def distinct(names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if name in seen:
            raise invalid("problem.repeated", name=name)
        seen.add(name)


def _as_typed(value: object) -> object:
    if isinstance(value, bool):
        raise invalid("problem.whole")
    if isinstance(value, str):
        match = _WHOLE.fullmatch(value.strip().translate(MINUS_SIGNS))
        if not match:
            raise invalid("problem.whole")
        return int(match[1] + match[2])
    return value


TYPED = BeforeValidator(_as_typed)
Whole = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), TYPED]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER), TYPED]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER), TYPED]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, StringConstraints(max_length=limits.TEXT_LENGTH)]
