"""The commands of every system. A command is also a scenario step: `do` and its fields."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny

from gm_assistant.rules.core.answers import Share, Shares
from gm_assistant.rules.core.formula import CheckText, FormulaText
from gm_assistant.rules.core.model import Count, Model, Name, Text, Whole
from gm_assistant.rules.core.sheet import HouseRules, Sheet


def _each_whole(value: object) -> object:
    if isinstance(value, str):
        return {value: "whole"}
    if isinstance(value, list | tuple) and all(isinstance(name, str) for name in value):
        return dict.fromkeys(value, "whole")
    return value


# A list of names, or a table that gives each its share of the damage (GM-6).
Targets = Annotated[dict[Name, Share], BeforeValidator(_each_whole)]


def no_targets() -> Shares:
    return {}


class Command(Model):
    do: ClassVar[str]


class ActorCommand(Command):
    reaches_the_absent: ClassVar[bool] = False  # it may name one who has fled or surrendered
    actor: Name


class Join(ActorCommand):
    """A system subclasses this, `SetSheet` and `SetHouseRules` to name its own types."""

    do = "join"
    reaches_the_absent = True
    sheet: SerializeAsAny[Sheet]
    side: Name
    copies: tuple[Name, ...] = ()  # more who join with the same sheet
    sheet_id: Count | None = None
    start: dict[str, object] = Field(default_factory=dict)


class SetSheet(Command):
    do = "set_sheet"
    targets: tuple[Name, ...]
    sheet: SerializeAsAny[Sheet]


class SetHouseRules(Command):
    do = "set_house_rules"
    rules: SerializeAsAny[HouseRules]


class Leave(ActorCommand):
    do = "leave"
    reaches_the_absent = True


class Flee(ActorCommand):
    do = "flee"
    reaches_the_absent = True
    leaves: ClassVar[Literal["fled"]] = "fled"
    others: tuple[Name, ...] = ()


class Surrender(ActorCommand):
    do = "surrender"
    reaches_the_absent = True
    leaves: ClassVar[Literal["surrendered"]] = "surrendered"
    others: tuple[Name, ...] = ()


class Return(ActorCommand):
    do = "return"
    reaches_the_absent = True
    others: tuple[Name, ...] = ()


class SetLife(Command):
    do = "set_life"
    target: Name
    life: Whole


class Hurt(Command):
    do = "hurt"
    targets: Targets
    amount: FormulaText
    how: Literal["damage", "armored", "heal"] = "damage"


class SetCounter(Command):
    do = "set_counter"
    target: Name
    counter: Name
    value: Whole


class Mark(Command):
    do = "mark"
    target: Name
    others: tuple[Name, ...] = ()  # marked alike, except that they keep their names
    own_dice: bool | None = None
    gm_only: bool | None = None
    side: Name | None = None
    name: Name | None = None


class Note(Command):
    do = "note"
    text: Text


class RollDice(Command):
    do = "roll"
    formula: CheckText
    actor: Name | None = None  # whose names it uses; None is the GM's own roll
    secret: bool = False
    note: Text = ""


class EndFight(Command):
    do = "end_fight"
    winner: Text = ""


class Improvise(ActorCommand):
    """A system subclasses this to add the cost and the effect."""

    do = "improvise"
    note: Text = ""
    check: CheckText | None = None
    difficulty: Whole | None = None
    rival: Name | None = None
    rival_check: CheckText | None = None  # by default the same as `check`
    targets: Targets = Field(default_factory=no_targets)
    damage: FormulaText | None = None
    ignores_armor: bool = False
