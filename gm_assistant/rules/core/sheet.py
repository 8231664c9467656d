"""What a character sheet and a set of house rules have in every system."""

from typing import Literal

from pydantic import Field

from gm_assistant.rules.core.model import Count, Model, Name, Positive, Text

SheetKind = Literal["pc", "npc", "template"]
SHEET_KINDS: tuple[SheetKind, ...] = ("pc", "npc", "template")


class Sheet(Model):
    name: Name
    life: Positive
    kind: SheetKind = "npc"
    own_dice: bool = False
    tags: tuple[Name, ...] = ()
    notes: Text = ""
    counters: dict[Name, Count] = Field(default_factory=dict)
    # Spreadsheet columns that the app does not know.
    extra: dict[Name, Text] = Field(default_factory=dict)


class HouseRules(Model):
    """A field may be a number, a flag, a `Literal`, a formula, or a `Model` of those."""
