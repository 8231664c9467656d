"""What a system tells the shared screens."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.rules.core.step import F
from gm_assistant.views.core.declarations import Declarations
from gm_assistant.views.core.form import Action
from gm_assistant.views.core.scores import Score
from gm_assistant.views.core.tracker import Heading, Row, Section, Shared, Span

if TYPE_CHECKING:
    from gm_assistant.views.core.map_guide import MapGuide
    from gm_assistant.views.core.seat_guide import SeatGuide


class Presenter(ABC, Generic[F]):
    """Called after every key press, so nothing here may grow faster than the number of combatants."""

    # Phrases for the tracker's columns: the one before the name, and one for each meter.
    lead_title: ClassVar[str] = ""
    meter_titles: ClassVar[tuple[str, ...]] = ()

    def __init__(self, ruleset: Ruleset[F]) -> None:
        self.ruleset = ruleset

    @abstractmethod
    def heading(self, fight: F) -> Heading: ...

    def public_heading(self, fight: F) -> Heading:
        """The heading for players, who must learn nothing from it of a GM-only combatant."""
        return Heading(self.heading(fight).title)

    def scores(self, fight: F) -> list[Score]:
        """In the order that the sides joined; none in a system that keeps no score."""
        return []

    def score_of(self, fight: F, id: str) -> int | None:
        """What a combatant is worth to its side's score."""
        return None

    def order(self, fight: F) -> Sequence[str]:
        """Everyone, as the tracker lists them."""
        return list(fight.who)

    def upcoming(self, fight: F) -> Iterable[str]:
        """Who acts after the present turn, where the rules say."""
        return ()

    @abstractmethod
    def row(self, fight: F, id: str) -> Row: ...

    def row_setting(self, fight: F) -> F:
        """The fight, less what rows do not read. While it is equal, an unchanged combatant keeps its row."""
        return fight

    def chip_meanings(self, fight: F, id: str) -> Mapping[str, str]:
        """For the tooltip and the card, by the chip's text."""
        return {}

    def card(self, fight: F, id: str) -> list[Section]:
        """A combatant's sheet, as it stands in this fight."""
        return self.sections(fight.who[id].sheet)

    def shared(self, fight: F) -> Shared | None:
        return None

    def roll_note(self, fight: F, roll: Roll, die: int | None) -> str:
        """What this face means beyond its total; with None, which faces would mean something."""
        return ""

    def timeline(self, fight: F) -> list[Span]:
        return []

    def present_round(self, fight: F) -> int:
        """The round that the timeline marks as now."""
        return fight.round

    @abstractmethod
    def sections(self, sheet: Any) -> list[Section]:
        """A sheet for reading: the card beside the resolver, and the printed page."""

    def actor_line(self, fight: F, id: str) -> str:
        """What stands beside the name of whoever acts."""
        return ""

    def side_line(self, sheets: Sequence[Any]) -> str:
        """What a prepared side adds up to."""
        return ""

    @abstractmethod
    def actions(self, fight: F, actor: str) -> list[Action]:
        """All that is offered while `actor` ("" for nobody) is selected, `gm_tools.actions` included."""

    def declarations(self, fight: F) -> Declarations[F] | None:
        """Empty ones for the coming round, if the system has everyone declare at once."""
        return None

    @abstractmethod
    def preferred(self, fight: F, actor: str) -> Sequence[str]:
        """Action ids, best first. The first that is allowed is preselected, so that Enter plays on."""

    def map_guide(self) -> "MapGuide[F] | None":
        """For a system that is played on maps."""
        return None

    def seat_guide(self) -> "SeatGuide[F]":
        """What players may do from their phones."""
        from gm_assistant.views.core.seat_guide import SeatGuide

        return SeatGuide()

    def dropped(self, fight: F, dragged: str, onto: str) -> Command | None:
        """What dragging one tracker row onto another means."""
        return None

    @abstractmethod
    def quick_sheet(self, name: str, life: int) -> Sheet:
        """Enough of a sheet to throw someone into a fight: a plain attack and a dodge."""
