"""The picks that make up an action, in the order that the table speaks them.

An action's `plan` asks a `Form` for each pick and builds the command from the replies. The form replies
with what the GM has picked so far, or else with the default, and remembers what was asked for the window.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from gm_assistant.rules.core.answers import Option, Shares
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Reason, Refused
from gm_assistant.rules.core.sheet import HouseRules


@dataclass(frozen=True)
class OptionPick:
    name: str
    title: str
    options: tuple[Option, ...]
    value: Any
    key: str = ""  # steps through the options
    weighed: bool = False  # each option shows its odds, or why it is not allowed
    put_to: str = ""  # the combatant whose choice it is, if it is not the actor's


@dataclass(frozen=True)
class FlagPick:
    name: str
    title: str
    value: bool
    key: str = ""


@dataclass(frozen=True)
class TargetPick:
    """Picked by number key, or by a click in the tracker. Digits go to the first such pick."""

    name: str
    title: str
    value: Shares
    among: tuple[str, ...] | None = None  # None is anyone
    many: bool = False
    shares: bool = False
    key: str = ""  # sends the digits to this pick
    required: bool = False
    empty: str = ""  # what it means to pick nobody


class FormulaUse(NamedTuple):
    """What a typed formula is for, so that its field can help."""

    check: bool = False  # or else damage or healing
    roller: str = ""  # whose names it may use


@dataclass(frozen=True)
class TextPick:
    name: str
    title: str
    value: str
    numeric: bool = False  # takes only a number, so that letters still work as keys
    required: bool = False
    hint: str = ""
    key: str = ""
    signed: bool = False  # a + or − in front says which way to change something
    formula: FormulaUse | None = None
    search: bool = False  # has the focus from the start, and leaves digits to pick the targets
    hint_is_default: bool = False  # the hint is what holds while the field is empty


Pick = OptionPick | FlagPick | TargetPick | TextPick

# The entries on one shelf of the campaign's library.
Shelf = Callable[[str], Sequence[object]]


def no_books(shelf: str) -> Sequence[object]:
    return ()


class Form:
    def __init__(self, picked: Mapping[str, Any], selected: str = "", shelf: Shelf = no_books) -> None:
        self.shelf = shelf
        self.looked_at: set[str] = set()
        self._picked = picked
        self.selected = selected  # whom the GM has singled out, as by a right click
        self.picks: list[Pick] = []
        self.remarks: list[str] = []
        self.told: list[str] = []  # the remarks that the actor's player may read too
        self.warnings: list[str] = []  # the remarks that must not be overlooked
        self.remark_places: list[int] = []  # how many picks stand before each remark
        self.price = ""  # what the step costs, for its button
        # What the step also changes in the campaign's house rules.
        self.house_change: Callable[[HouseRules], HouseRules] | None = None

    @property
    def missing(self) -> list[Pick]:
        return [
            pick
            for pick in self.picks
            if isinstance(pick, TargetPick | TextPick) and pick.required and not pick.value
        ]

    def picked(self, name: str, default: object = None) -> object:
        """For a pick that depends on one shown after it, or one that is made on the map."""
        self.looked_at.add(name)
        return self._picked.get(name, default)

    def option(
        self,
        name: str,
        title: str,
        options: Sequence[Option],
        default: Any = None,
        *,
        key: str = "",
        weighed: bool = False,
        put_to: str = "",
    ) -> Any:
        values = [option.value for option in options]
        value = self._picked.get(name, default)
        if value not in values:
            value = default if default in values else values[0]
        self.picks.append(OptionPick(name, title, tuple(options), value, key, weighed, put_to))
        return value

    def flag(self, name: str, title: str, default: bool = False, *, key: str = "") -> bool:
        value = bool(self._picked.get(name, default))
        self.picks.append(FlagPick(name, title, value, key))
        return value

    def target(
        self,
        name: str,
        title: str,
        default: str = "",
        *,
        among: Sequence[str] | None = None,
        key: str = "",
        empty: str = "",
    ) -> str:
        """One combatant, or "" for nobody. Required unless `empty` says what nobody means."""
        value: Shares = self._picked.get(name, {default: "whole"} if default else {})
        allowed = None if among is None else tuple(among)
        self.picks.append(TargetPick(name, title, value, allowed, key=key, required=not empty, empty=empty))
        return next(iter(value), "")

    def targets(
        self,
        name: str,
        title: str,
        default: Sequence[str] = (),
        *,
        among: Sequence[str] | None = None,
        shares: bool = False,
        key: str = "",
        empty: str = "",
    ) -> Shares:
        value: Shares = self._picked.get(name, dict.fromkeys(default, "whole"))
        allowed = None if among is None else tuple(among)
        self.picks.append(TargetPick(name, title, value, allowed, True, shares, key, not empty, empty))
        return value

    def text(
        self,
        name: str,
        title: str,
        default: str = "",
        *,
        required: bool = False,
        hint: str = "",
        empty: str = "",
        key: str = "",
        signed: bool = False,
        formula: FormulaUse | None = None,
    ) -> str:
        """`empty` is what leaving it empty means; a `hint` only asks, or gives an example."""
        value: str = self._picked.get(name, default)
        self.picks.append(
            TextPick(
                name,
                title,
                value,
                False,
                required,
                empty or hint,
                key,
                signed,
                formula,
                hint_is_default=bool(empty),
            )
        )
        return value.strip()

    def search(self, name: str, title: str, *, required: bool = False, hint: str = "") -> str:
        """A few letters that narrow down the options after it."""
        value: str = self._picked.get(name, "")
        self.picks.append(TextPick(name, title, value, required=required, hint=hint, search=True))
        return value.strip()

    def number(
        self,
        name: str,
        title: str,
        default: int | None = None,
        *,
        required: bool = False,
        hint: str = "",
        empty: str = "",
        key: str = "",
        signed: bool = False,
    ) -> Any:
        """As typed, for the command to validate; None while it is empty."""
        value: str = self._picked.get(name, "" if default is None else str(default))
        self.picks.append(
            TextPick(
                name, title, value, True, required, empty or hint, key, signed, hint_is_default=bool(empty)
            )
        )
        return value.strip() or None

    def remark(self, text: str) -> None:
        """A line for the GM to read: a reach, a card's text."""
        if text:
            self.remarks.append(text)
            self.remark_places.append(len(self.picks))

    def tell(self, text: str) -> None:
        """A remark that holds nothing which the actor's player may not know."""
        if text:
            self.remark(text)
            self.told.append(text)

    def warn(self, text: str) -> None:
        """Tells of something that the rules allow, but that is seldom meant."""
        self.tell(text)
        self.warnings.append(text)

    def impossible(self, reason: Reason) -> Refused:
        """For a plan to raise when there is nothing to pick from."""
        return Refused([reason._replace(forcible=False)])


class Action(NamedTuple):
    """`turn` actions stand in the action bar, `flow` ones over the tracker, and `gm` ones in the GM menu.
    An `aside` opens beside the step in hand, and leaves that as it is.

    Keys are Latin letters or Qt's names (`Space`, `F5`). See `RESERVED_KEYS`.
    """

    id: str
    label: str
    key: str
    plan: Callable[[Form], Command]
    group: Literal["turn", "flow", "gm", "aside"] = "turn"
    instant: bool = False  # its key takes the step at once, with no Enter
    confirm: str = ""  # for the Enter button, if the label would not do
    twice: bool = False  # a `flow` action whose key, pressed again, takes the step even with dice to roll


# The window's own, besides those of the GM tools: type the dice, modifier, extra die, next share.
RESERVED_KEYS = ("R", "M", "+", "/")
