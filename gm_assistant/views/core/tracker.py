"""What the tracker, the timeline and the sheet card show."""

from typing import Literal, NamedTuple


class Heading(NamedTuple):
    title: str
    subtitle: str = ""


class Chip(NamedTuple):
    """A word beside a name. Players see `public` instead on a foe: "" hides it, None shows it as is."""

    text: str
    tone: Literal["plain", "magic", "effect", "warning", "helps", "harms", "mixed"] = "plain"
    public: str | None = None
    about: tuple[str, ...] = ()  # other combatants that it gives away
    tail: str = ""  # the end of `text`, which stays when the rest is cut short


class Meter(NamedTuple):
    left: int
    full: int


class Row(NamedTuple):
    """A system's part of a tracker row; the key, name, side and life are the same everywhere."""

    lead: str = ""  # the number in front of the name
    note: str = ""
    chips: tuple[Chip, ...] = ()
    meters: tuple[Meter, ...] = ()
    spent: bool = False  # has nothing more to do this round
    stocks: tuple[Chip, ...] | None = None  # the GM's alone; None shows each counter as it is
    says_down: bool = False  # one of its chips stands for "down"


class Span(NamedTuple):
    """A bar of the timeline, over whole rounds. `last` is None for one with no end."""

    owner: str
    name: str
    first: int
    last: int | None
    tone: Literal["magic", "effect"]
    targets: tuple[str, ...] = ()
    source: str = ""
    left: str = ""  # the time that it has left, if a count of rounds would not do


class Fact(NamedTuple):
    label: str
    value: str


class Section(NamedTuple):
    """Part of a sheet as it is read or printed. One with no title holds the main numbers."""

    title: str
    facts: tuple[Fact, ...]


class Shared(NamedTuple):
    """What a whole party holds. A click on a fact opens `action`, with that name as its pick `item`."""

    section: Section
    names: tuple[str, ...]
    action: str
