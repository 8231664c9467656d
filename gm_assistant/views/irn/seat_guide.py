"""What a player of Irn may do from a seat."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from gm_assistant.rules.core.answers import TargetChoice
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.irn.state import IrnFight
from gm_assistant.views.core.form import Pick
from gm_assistant.views.core.seat_guide import SeatGuide, Use, stem

_OF_A_CHECK: Mapping[str, Use] = {"by": "common", "formula": "common", "note": "rare"}


class IrnSeats(SeatGuide[IrnFight]):
    actions: ClassVar[Mapping[str, Use]] = {
        **dict.fromkeys(("attack", "irn", "cast", "use", "wait", "done", "check"), "common"),
        **dict.fromkeys(("act", "improvise", "wear", "give", "stow", "take"), "rare"),
    }
    picks: ClassVar[Mapping[str, Use]] = dict.fromkeys(
        ("target", "targets", "power", "aim", "item", "find", "count", "note", "cost"), "common"
    )
    ruled_on = ("improvise",)

    def use_of(self, fight: IrnFight, action: str, pick: Pick) -> Use:
        return _OF_A_CHECK.get(stem(pick), "gm") if action == "check" else super().use_of(fight, action, pick)

    def acting(self, fight: IrnFight, mine: Sequence[Combatant]) -> list[str]:
        return [one.id for one in mine if one.id == fight.turn or (fight.at_peace and one.standing)]

    def reacting(self, fight: IrnFight, mine: Sequence[Combatant]) -> list[str]:
        """An other action needs no turn (IRN-10)."""
        return [one.id for one in mine if one.standing and fight.in_round]

    def movers(self, fight: IrnFight, mine: Sequence[Combatant]) -> list[str]:
        return [one.id for one in mine if one.standing and one.at]

    def for_moving(self, fight: IrnFight) -> IrnFight:
        """Before the first round the GM's drag only places. A player's still minds the walls."""
        return fight if fight.round else fight.but(round=1)

    def is_for_each(self, choice: TargetChoice) -> bool:
        return choice.prompt.key == "irn.who_dodges"
