"""For a system whose characters carry their wounds from fight to fight."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from gm_assistant.rules.core.step import F


class PartyRules(ABC, Generic[F]):
    """The party is a fight at peace: it has the same steps, log and undo."""

    @abstractmethod
    def new_party(self, rules: Any) -> F: ...

    @abstractmethod
    def is_party(self, fight: F) -> bool: ...

    @abstractmethod
    def condition(self, one: Any, source: F, goal: F, ids: dict[str, str]) -> dict[str, Any]:
        """The fields that `one` takes from `source` into `goal`; `ids` says who is who there."""

    def so_far(self, fight: F) -> F:
        """A fight as the `source` for one who left it and comes back: its present round is not over."""
        return fight

    @abstractmethod
    def after_fight(self, party: F, fight: F) -> F:
        """The party once the time of the fight has passed for it."""
