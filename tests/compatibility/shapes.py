"""The shape of everything that a campaign stores as JSON, a line for each field: `path: type = default`.

A default is part of the format, since a field at its default is not stored. Names of classes are not.
As a script this writes the shapes to a file, and it runs on the code of any release.
"""

import dataclasses
import json
import sys
from contextlib import suppress
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from gm_assistant.services.audience import Disclosure
from gm_assistant.services.encounters import Group
from gm_assistant.services.history import Entry
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from gm_assistant import systems

_REQUIRED = object()


def roots():
    found = {"step": Entry, "lineup": Group, "disclosure": Disclosure}
    with suppress(ImportError):  # format 1 has neither
        from gm_assistant.services.fights.treasure import Rewards
        from gm_assistant.services.library.annals import SheetChange

        found |= {"reward": Rewards, "sheet_change": SheetChange}
    with suppress(ImportError):  # nor maps
        from gm_assistant.rules.core.geometry.layout import BattleMap
        from gm_assistant.services.maps.atlas import Staging

        found |= {"map": BattleMap, "staging": Staging}
    with suppress(ImportError):  # nor parties
        from gm_assistant.rules.anima.additions import Addition
        from gm_assistant.rules.anima.parties import Party

        found |= {"anima.additions": Addition, "anima.parties": Party}
    for name in ("irn", "anima"):
        system = systems.get(name)
        ruleset = system.ruleset
        found |= {f"{name}.{shelf}": entry for shelf, entry in system.shelves.items()}
        found |= {
            f"{name}.sheet": ruleset.sheet_type,
            f"{name}.rules": ruleset.house_rules_type,
            f"{name}.who": ruleset.combatant_type,
            f"{name}.table": ruleset.fight_type,
        }
        found |= {f"{name}.do.{do}": move.command for do, move in ruleset.moves.items()}
    return found


def fields_of(kind):
    """Name, type and default of each; None for a type that has no fields."""
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return [
            (
                name,
                it.annotation,
                _REQUIRED if it.is_required() else it.get_default(call_default_factory=True),
            )
            for name, it in kind.model_fields.items()
        ]
    if dataclasses.is_dataclass(kind):
        hints = get_type_hints(kind)
        return [(it.name, hints[it.name], _default_of(it)) for it in dataclasses.fields(kind)]
    if is_typeddict(kind) or hasattr(kind, "_fields"):
        defaults = getattr(kind, "_field_defaults", {})
        return [(name, hint, defaults.get(name, _REQUIRED)) for name, hint in get_type_hints(kind).items()]
    return None


def _default_of(field):
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    return _REQUIRED if field.default is dataclasses.MISSING else field.default


def _written(default):
    """A nested default is written as what differs from its own fields' defaults, which have their lines."""
    if fields := fields_of(type(default)):
        own = {name: getattr(default, name) for name, _, usual in fields if getattr(default, name) != usual}
        return json.dumps(to_jsonable_python(own), ensure_ascii=False)
    return json.dumps(to_jsonable_python(default), ensure_ascii=False)


class Shapes:
    def __init__(self):
        self.lines = []
        self._roots = roots()
        self._labels = {kind: f"<{label}>" for label, kind in reversed(self._roots.items())}
        for label, kind in self._roots.items():
            self._describe(label, kind, {})

    def _describe(self, path, kind, above):
        self.lines.append(f"{path}: object")
        for name, hint, default in fields_of(kind):
            # A fight's combatants are stored as parts of their own.
            said = "parts" if name == "who" else self._type(f"{path}.{name}", hint, above | {kind: path})
            self.lines.append(
                f"{path}.{name}: {said}" + ("" if default is _REQUIRED else f" = {_written(default)}")
            )

    def _type(self, path, hint, above):
        origin, inner = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self._type(path, inner[0], above)
        if origin is Literal:
            return " | ".join(sorted(map(json.dumps, inner)))
        if origin in (Union, UnionType):
            return " | ".join(sorted({self._type(path, it, above) for it in inner}))
        if origin:
            named = ", ".join(self._type(path, it, above) for it in inner if it is not ...)
            return f"[{named}]" if origin in (list, tuple) else f"{{{named}}}"
        if fields_of(hint) is None:
            return "null" if hint is NoneType else getattr(hint, "__name__", str(hint))
        if hint in self._labels or hint in above:
            return self._labels.get(hint) or f"<{above[hint]}>"
        self._describe(path + "[]", hint, above)
        return "object"


def shapes_text():
    return "".join(f"{line}\n" for line in sorted(set(Shapes().lines)))


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(shapes_text(), "utf-8", newline="\n")
