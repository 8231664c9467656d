"""What the player of a side in Anima Tactics may do from a seat."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from gm_assistant.rules.anima import gnosis
from gm_assistant.rules.anima.state import AnimaFight
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.text.catalog import tr
from gm_assistant.views.anima.card_picks import reactives
from gm_assistant.views.core.form import OptionPick, Pick
from gm_assistant.views.core.seat_guide import SeatGuide, Use, stem

_COMMON = ("target", "targets", "ability", "reactive", "gait", "contact", "area", "extra", "note", "cost")
_OF_A_SIDE = ("aid", "pays", "drop", "hidden")
# What a player reads off a table with no map.
_FACTS = ("facts", "distance", "terrain", "stops_inside", "through", "watched")


class AnimaSeats(SeatGuide[AnimaFight]):
    actions: ClassVar[Mapping[str, Use]] = {
        **dict.fromkeys(("attack", "charge", "move", "ability", "escape", "react", "done"), "common"),
        **dict.fromkeys(("hide", "seek", "activate", "improvise"), "rare"),
    }
    picks: ClassVar[Mapping[str, Use]] = {
        **dict.fromkeys((*_COMMON, *_OF_A_SIDE), "common"),
        **dict.fromkeys(_FACTS, "rare"),
    }
    ruled_on = ("improvise",)
    everyones = ("react",)

    def use_of(self, fight: AnimaFight, action: str, pick: Pick) -> Use:
        measured = stem(pick) in (*_FACTS, "area", "contact") or action == "seek"
        return "gm" if fight.map and measured else super().use_of(fight, action, pick)

    def acting(self, fight: AnimaFight, mine: Sequence[Combatant]) -> list[str]:
        if fight.turn or not (fight.round and fight.side):
            return super().acting(fight, mine)
        ready = {one.id for one in fight.ready(fight.side)}
        return [one.id for one in mine if one.id in ready]

    def reacting(self, fight: AnimaFight, mine: Sequence[Combatant]) -> list[str]:
        """One is enough, since the form lists the Reactive abilities of them all."""
        able = {one.id for one, _ in reactives(fight)} if fight.round else ()
        return [one.id for one in mine if one.id in able][:1]

    def movers(self, fight: AnimaFight, mine: Sequence[Combatant]) -> list[str]:
        if not fight.round:
            return [one.id for one in mine if one.standing]
        return [id for id in self.acting(fight, mine) if fight.who[id].at]

    def put_to(self, fight: AnimaFight, pick: Pick) -> str:
        about = pick.name.partition(":")[2]
        if stem(pick) in ("aid", "pays"):
            # An id and a card's name follow, and either may hold a colon.
            return max((id for id in fight.who if about.startswith(f"{id}:")), key=len)
        return about if stem(pick) == "interceptor" else super().put_to(fight, pick)

    def owner_of(self, pick: OptionPick, value: object) -> str:
        return str(value[0]) if pick.name == "reactive" and isinstance(value, tuple) else ""

    def joint_action(self, fight: AnimaFight) -> str:
        if not fight.round:
            return "begin_turn" if fight.deployment else "deploy"
        return "" if fight.side or fight.decided else "begin_turn"

    def held_by_side(self, fight: AnimaFight, side: str) -> list[tuple[str, str]]:
        return [(card.name, card.text) for card in fight.side_cards.get(side, ())]

    def extra_die(self, fight: AnimaFight, roll: Roll) -> str:
        if not (side := gnosis.payer(fight, roll)):
            return ""
        # Initiative is rolled in the step that renews the points.
        renewed = roll.purpose == "anima_term.roll_initiative"
        points = gnosis.of_a_turn(fight, side) if renewed else gnosis.left(fight, side)
        return tr("seat_play.for_gnosis", n=points) if points else ""
