"""What reading a roster gives, whatever the format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gm_assistant.formats.files import BadFile
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr

FieldPath = tuple[str, ...]
# Hears how much is done, and of how much (0 when that is unknown). It may raise to stop the work.
Progress = Callable[[int, int], None]


def unwatched(done: int, total: int) -> None:
    """The progress that nobody is shown."""


class CellAt(NamedTuple):
    table: int
    row: int  # among the rows that are not empty
    column: int


class Remark(NamedTuple):
    """A fault keeps a character out; any other remark says what was guessed or passed over."""

    message: str
    place: str = ""
    who: str = ""
    fault: bool = False
    cell: CellAt | None = None
    changes_number: bool = False  # a guess that the rules will count with, and so is shown first

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.place, self.who, self.message)))


class Condition(NamedTuple):
    """How a character is at present, for printing."""

    life: int
    counters: dict[str, int]
    marks: tuple[str, ...]  # effects, and the like


class WithItems(Condition):
    """Of one who has other than the sheet's items. It is still a tuple of three, as programs expect."""

    items: tuple[Model, ...] = ()


class Found(NamedTuple):
    sheet: Sheet
    # The fields that the file speaks of, and so an update replaces. None is all of them.
    given: frozenset[FieldPath] | None = None
    portrait: bytes | None = None
    condition: Condition | None = None


@dataclass
class Reading:
    system: System
    found: list[Found] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    stock: dict[str, Sequence[Model]] = field(default_factory=dict)  # by a shelf of `System.stock`

    @property
    def sheets(self) -> list[Sheet]:
        return [one.sheet for one in self.found]

    @property
    def faults(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.fault]


def counters_in_words(sheet: Sheet, now: Condition | None = None) -> dict[str, str]:
    """Each out of its maximum. Failing that, one that has been spent is out of the sheet's number."""
    maxima: dict[str, int] = getattr(sheet, "maxima", {})
    left = now.counters if now else maxima | sheet.counters
    full = {name: it for name, it in sheet.counters.items() if left.get(name, it) < it} | maxima
    return {name: f"{it} / {full[name]}" if name in full else str(it) for name, it in left.items()}


def check_count(sheets: int) -> None:
    if sheets > limits.SHEETS:
        raise BadFile(tr("importing.too_many", limit=limits.SHEETS))


def other_system(campaign: System, file: System) -> BadFile:
    return BadFile(tr("files.other_system", campaign=system_title(campaign), file=system_title(file)))


def system_title(system: System) -> str:
    return tr(f"{system.name}_play.title")


def excerpt(text: str, length: int = 60) -> str:
    """Short enough to quote in a message, and on one line."""
    line = " ".join(text[: length * 2].split())
    return line if len(line) <= length else line[: length - 1] + "…"
