"""What the tracker, the timeline and the sheet card show."""

from typing import Literal, NamedTuple


class Heading(NamedTuple):
    title: str
    subtitle: str = ""


class Chip(NamedTuple):
    """A word beside a name. Players see `public` instead on a foe: "" hides it, None shows it as is."""

    text: str
    tone: Literal["plain", "magic", "effect", "warning"] = "plain"
    public: str | None = None
    about: tuple[str, ...] = ()  # other combatants that it gives away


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


class Span(NamedTuple):
    """A bar of the timeline, over whole rounds. `last` is None for one with no end."""

    owner: str
    name: str
    first: int
    last: int | None
    tone: Literal["magic", "effect"]
    targets: tuple[str, ...] = ()
    source: str = ""


class Fact(NamedTuple):
    label: str
    value: str


class Section(NamedTuple):
    """Part of a sheet as it is read or printed. One with no title holds the main numbers."""

    title: str
    facts: tuple[Fact, ...]
