"""What a character sheet and a set of house rules have in every system."""

from typing import Literal, Protocol, TypeVar

from pydantic import Field

from gm_assistant.rules.core.events import UnknownName
from gm_assistant.rules.core.geometry.layout import Diameter
from gm_assistant.rules.core.model import Count, Model, Name, Positive, Text

SheetKind = Literal["pc", "npc", "template"]
SHEET_KINDS: tuple[SheetKind, ...] = ("pc", "npc", "template")


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def named(entries: tuple[N, ...], name: str) -> N:
    for entry in entries:
        if entry.name == name:
            return entry
    raise UnknownName(name)


class Sheet(Model):
    name: Name
    life: Positive
    kind: SheetKind = "npc"
    own_dice: bool = False
    tags: tuple[Name, ...] = ()
    notes: Text = ""
    counters: dict[Name, Count] = Field(default_factory=dict)
    base: Diameter | None = None  # on a map; None is a small one
    # Spreadsheet columns that the app does not know.
    extra: dict[Name, Text] = Field(default_factory=dict)


class HouseRules(Model):
    """A field may be a number, a flag, a `Literal`, a formula, or a `Model` of those."""
