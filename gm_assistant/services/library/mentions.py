"""Where a sheet or an entry names another entry, as a Skill does the condition that it inflicts."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from gm_assistant.rules.core.model import Model, fold

M = TypeVar("M", bound=Model)


def _names(value: object) -> list[str]:
    """Such a field holds a name, a list of names, or a table by name."""
    if isinstance(value, tuple | dict):
        return [it for it in value if isinstance(it, str)]
    return [value] if isinstance(value, str) else []


def mentions(model: Model, fields: Collection[str], name: str) -> Iterator[tuple[str, str]]:
    """Each field that names it, with the name of the entry which has that field; "" for the model's own."""
    for field in type(model).model_fields:
        value = getattr(model, field)
        if field in fields and fold(name) in map(fold, _names(value)):
            yield field, ""
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Model):
                yield from ((it, vars(inner).get("name", "")) for it, _ in mentions(inner, fields, name))


def renamed(model: M, fields: Collection[str], old: str, new: str) -> M:
    """The same object if it names no such thing."""

    def called(name: str) -> str:
        return new if fold(name) == fold(old) else name

    def changed(field: str, value: object) -> object:
        if isinstance(value, Model):
            return renamed(value, fields, old, new)
        if isinstance(value, tuple):
            return tuple(changed(field, it) for it in value)
        if field in fields and isinstance(value, dict):
            return {called(name): it for name, it in value.items()}
        return called(value) if field in fields and isinstance(value, str) else value

    if not any(mentions(model, fields, old)):
        return model
    return model.but(**{field: changed(field, getattr(model, field)) for field in type(model).model_fields})
