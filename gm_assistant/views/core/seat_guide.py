"""What a system lets players do from their seats. Whatever it does not name is the GM's alone."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar, Generic, Literal

from gm_assistant.rules.core.answers import TargetChoice
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.step import F
from gm_assistant.views.core.form import OptionPick, Pick

# A rare one is behind the card's "more" button.
Use = Literal["common", "rare", "gm"]


def stem(pick: Pick) -> str:
    """Its name, less whom or what it is about."""
    return pick.name.partition(":")[0]


class SeatGuide(Generic[F]):
    """As it stands, a seat answers questions and rolls its dice, and the GM enters its turns."""

    actions: ClassVar[Mapping[str, Use]] = MappingProxyType({})
    picks: ClassVar[Mapping[str, Use]] = MappingProxyType({})  # by their stems
    # Actions whose outcome is the GM's to decide, so that a seat only suggests them.
    ruled_on: ClassVar[tuple[str, ...]] = ()
    # Actions whose first pick lists what anyone in the fight could do. See `owner_of`.
    everyones: ClassVar[tuple[str, ...]] = ()

    def use_of(self, fight: F, action: str, pick: Pick) -> Use:
        return self.picks.get(stem(pick), "gm")

    def acting(self, fight: F, mine: Sequence[Combatant]) -> list[str]:
        """Those of a seat's who may take a turn now."""
        return [one.id for one in mine if one.id == fight.turn]

    def reacting(self, fight: F, mine: Sequence[Combatant]) -> list[str]:
        """Those who may have something to do out of turn."""
        return []

    def movers(self, fight: F, mine: Sequence[Combatant]) -> list[str]:
        """Those whose tokens the seat may move now."""
        return self.acting(fight, mine)

    def for_moving(self, fight: F) -> F:
        """The fight in which a seat's drag is read."""
        return fight

    def put_to(self, fight: F, pick: Pick) -> str:
        """The combatant whose player makes this pick, if it is not simply the actor's."""
        return pick.put_to if isinstance(pick, OptionPick) else ""

    def owner_of(self, pick: OptionPick, value: object) -> str:
        """The combatant who would act under this option, where the options are several combatants'."""
        return ""

    def is_for_each(self, choice: TargetChoice) -> bool:
        """Whether each of those it is about says for themselves if they are in."""
        return False

    def joint_action(self, fight: F) -> str:
        """The action that is due and that every place has a part in, in a system without declarations."""
        return ""

    def held_by_side(self, fight: F, side: str) -> list[tuple[str, str]]:
        """The names and texts of the cards that a side holds as a whole. Only its own seat reads them."""
        return []

    def extra_die(self, fight: F, roll: Roll) -> str:
        """What one more die would cost, where its roller may buy one."""
        return ""
