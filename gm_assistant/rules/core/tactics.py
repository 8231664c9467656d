"""For a system whose fights can be played out with nobody at the table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import ClassVar, Generic

from gm_assistant.rules.core.answers import AnyChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.step import F


class Tactics(ABC, Generic[F]):
    """Only decides; the rules play each command as they would the GM's.

    One object serves many playouts of one fight. What it remembers must never change what it decides,
    or a seed's result would depend on how the playouts were shared among cores.
    """

    # Phrases that tell the GM what was assumed.
    assumptions: ClassVar[tuple[str, ...]]
    # The most that the window plays unasked. These bring even a chance of a half within two points.
    usual_fights: ClassVar[int] = 2500
    # Tactics that weigh only what the rules allow may have the check made in one playout of so many.
    checked_every: ClassVar[int] = 1
    has_own_ending: ClassVar[bool] = False  # its `assumptions` say how a fight is won
    plays_on_maps: ClassVar[bool] = False

    @abstractmethod
    def command(self, fight: F, random: Random) -> Command:
        """The next step of a fight in which two sides still stand."""

    @abstractmethod
    def choice(self, fight: F, choice: AnyChoice, random: Random) -> object:
        """`fight` is as it was before the step that asks."""

    def objection(self, fight: F) -> Word | None:
        """Why it cannot take a step of this fight at a real table."""
        return None

    def caveat(self, fight: F) -> Word | None:
        """What the GM sees in this fight and the tactics take no account of."""
        return Word("foes.ignores_map") if fight.map and not self.plays_on_maps else None

    def arena(self, fight: F) -> F:
        """The fight as the simulator takes it. Raises `Refused` if it cannot."""
        return fight.but(map=None)

    def opening(self, fight: F, random: Random) -> F:
        """The arena as one playout begins."""
        return fight

    def winner(self, fight: F) -> str | None:
        """None while the fight goes on, and "" if nobody has won it."""
        standing = fight.standing_sides()
        return None if len(standing) > 1 else next(iter(standing), "")

    def left_out(self, fight: F) -> Iterable[Word]:
        """What these combatants' sheets say and the rules do not apply."""
        return ()
