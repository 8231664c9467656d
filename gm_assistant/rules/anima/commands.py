"""The steps of an Anima Tactics game."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.sheet import Adjustment, AnimaSheet, Power, StateName
from gm_assistant.rules.anima.state import Stat, Until
from gm_assistant.rules.core import commands, limits
from gm_assistant.rules.core.commands import ActorCommand, Command
from gm_assistant.rules.core.geometry.layout import Path, Spot
from gm_assistant.rules.core.model import Count, Model, Name, Positive, Text, Whole, invalid

Gait = Literal["walk", "run"]
Terrain = Literal["open", "difficult", "obstacle", "impassable"]
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)

ASK = "ask"  # as an answer to an area attack: the victim is asked once the attack total is known


def _listed(value: object) -> object:
    return (value,) if isinstance(value, str) else value


def _inches(value: object) -> object:
    if isinstance(value, bool):
        raise invalid("problem.number")
    return value.replace(",", ".") if isinstance(value, str) else value


Names = Annotated[tuple[Name, ...], BeforeValidator(_listed)]
Inches = Annotated[float, Field(ge=0, le=limits.NUMBER), BeforeValidator(_inches)]


class Deploy(Command):
    do = "deploy"
    hidden: Names = ()  # infiltrators who start hidden


class SetUp(ActorCommand):
    do = "set_up"
    at: Spot


class BeginTurn(Command):
    do = "begin_turn"
    drop: Names = ()  # who stop paying all upkeep
    release: dict[Name, Names] = Field(default_factory=dict)  # single upkeeps to stop paying, by payer


class Activate(ActorCommand):
    do = "activate"


class Done(ActorCommand):
    do = "done"


class Travel(ActorCommand):
    """The facts of the table that a move, a charge or a shot may state."""

    distance: Inches | None = None
    through: Name | None = None


class Walk(Travel):
    do = "move"
    gait: Gait = "walk"
    terrain: Terrain = "open"
    stops_inside: bool = False
    contact: Names = ()
    path: Path = ()  # on a map; it leaves out its start


class Assault(Travel):
    target: Name
    ability: Name | None = None
    defense: Names = ()  # answers the attack, and then each return strike
    interceptor: Name | None = None
    modifier: Whole = 0
    adjust: Adjustment | None = None
    extra: Count = 0  # AP or life paid over the ability's cost
    aids: dict[Name, Names] = Field(default_factory=dict)  # the Reactive abilities that each declares with it
    watched: bool = False  # the attacker is in an enemy's control zone


class Attack(Assault):
    do = "attack"
    area: dict[Name, Name] = Field(default_factory=dict)  # each other victim's answer
    contact: bool = False  # first mark the two as in base contact
    by_hand: bool = False  # on a map: an empty `area` means nobody, and not those within its radius


class Charge(Assault):
    do = "charge"
    at: Spot | None = None  # on a map: where the base ends, if not on the line between the centres
    terrain: Terrain = "open"
    stops_inside: bool = False


class Escape(ActorCommand):
    do = "escape"


class Hide(ActorCommand):
    do = "hide"
    distance: Inches | None = None  # to the nearest enemy


class Seek(ActorCommand):
    do = "seek"
    targets: Names = ()
    by_hand: bool = False  # on a map: no targets means nobody, and not those in the control zone


class Gift(Model):
    """What the GM reads from a card's text."""

    bonus: dict[Stat, Whole] = Field(default_factory=dict)
    gives: tuple[Power, ...] = ()
    takes: tuple[Power, ...] = ()
    until: Until = "turn"


class UseAbility(ActorCommand):
    do = "ability"
    ability: Name
    targets: Names = ()
    by_hand: bool = False  # no targets means nobody, and not all who are known to be within reach
    gift: Gift | None = None
    extra: Count = 0
    adjust: Adjustment | None = None


class Improvise(commands.Improvise):
    cost: Count = 0
    state: StateName | None = None
    level: Positive = 1


class Contact(ActorCommand):
    do = "contact"
    target: Name


class Separate(Contact):
    do = "separate"


class AddState(Command):
    do = "add_state"
    target: Name
    state: StateName
    level: Positive = 1


class EndState(Command):
    do = "end_state"
    target: Name
    state: StateName


class AddEffect(Command):
    do = "add_effect"
    targets: Names
    name: Name
    gift: Gift
    source: Name | None = None  # with `upkeep`: whose upkeep holds it
    upkeep: Name | None = None


class EndEffect(Command):
    do = "end_effect"
    target: Name
    effect: Name


class DropUpkeep(ActorCommand):
    do = "drop_upkeep"
    upkeep: Name


class SetZone(Command):
    do = "set_zone"
    target: Name
    inside: Names = ()


class SetAp(Command):
    do = "set_ap"
    target: Name
    ap: Whole


class SetHidden(Command):
    do = "set_hidden"
    target: Name
    hidden: bool


class SetActivated(Command):
    do = "set_activated"
    target: Name
    activated: bool


class Reorder(Command):
    do = "reorder"
    side: Name
    place: Whole  # from 1


class SetSideCounter(Command):
    do = "set_side_counter"
    side: Name
    counter: Name
    value: Whole


class CardCommand(Command):
    """The card is a character's if `target` is given, and otherwise the side's."""

    name: Name
    target: Name | None = None
    side: Name | None = None


class AddCard(CardCommand):
    do = "add_card"
    text: Text = ""


class DiscardCard(CardCommand):
    do = "discard_card"


class Join(commands.Join):
    sheet: AnimaSheet


class SetSheet(commands.SetSheet):
    sheet: AnimaSheet


class SetHouseRules(commands.SetHouseRules):
    rules: AnimaRules
