"""What is kept for one place between its taps, and all that its card is made from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gm_assistant.rules.core.fight import Combatant
from gm_assistant.services.fights.play import Play
from gm_assistant.services.seats.asking import Asking
from gm_assistant.services.seats.place import Place, name_of
from gm_assistant.services.seats.steps import Sent, Steps
from gm_assistant.services.seats.veil import Veil
from gm_assistant.services.session.draft import Choices


@dataclass
class Hand:
    """A seat's own draft. The GM's form knows nothing of it until it is sent."""

    turn: object = None  # what it is for
    actor: str = ""
    action: str = ""
    picked: dict[str, object] = field(default_factory=dict)
    dragged: dict[str, object] = field(default_factory=dict)  # picks that were made on the map
    more: bool = False  # the rare actions and picks are shown
    out_of_turn: bool = False  # the player has asked what they can do now

    def begin(self, actor: str, action: str) -> None:
        self.actor, self.action, self.picked, self.dragged = actor, action, {}, {}


@dataclass
class Seat:
    hand: Hand = field(default_factory=Hand)
    answering: object = None  # the question that `answers` are for
    answers: dict[str, object] = field(default_factory=dict)
    news: str = ""  # the phrase that says what became of its last step
    sent: int = 0  # how many steps it has sent, so that no card is good for two
    about: object = None  # the question of the card that has `card_id`
    card_id: str = ""


class Sitting(NamedTuple):
    """One seat at one moment of a fight."""

    key: str
    seat: Seat
    mine: list[Combatant]
    veil: Veil
    asking: Asking
    steps: Steps

    @property
    def play(self) -> Play:
        return self.asking.composer.play

    @property
    def ids(self) -> list[str]:
        return [one.id for one in self.mine]

    @property
    def turn(self) -> object:
        """It changes with an undo, a step of the seat's own, and the coming and going of its turn."""
        ids, fight = self.ids, self.play.fight
        steps = (it for it in reversed(self.play.history.recent) if not it.direction.get("secret"))
        last = next((it.number for it in steps if it.direction.get("actor") in ids), 0)
        return (self.asking.undos, last, fight.round, self.asking.guide.acting(fight, self.mine))

    def send(self, actor: str, choices: Choices) -> None:
        self.seat.sent += 1
        self.seat.hand.out_of_turn = False
        place = Place(self.key, name_of(self.play.fight, self.mine[0]))
        self.steps.send(Sent(place, actor, choices, self.turn))
