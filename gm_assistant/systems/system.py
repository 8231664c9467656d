"""All that the app needs to know of a rule system."""

from dataclasses import dataclass, field
from typing import Generic

from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.party import PartyRules
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.step import F
from gm_assistant.rules.core.tactics import Tactics
from gm_assistant.views.core.presenter import Presenter


@dataclass(frozen=True)
class System(Generic[F]):
    """Its phrase sections are `<name>_play` (with `title`), `<name>_rules` and `<name>_house`."""

    ruleset: Ruleset[F]
    presenter: Presenter[F]
    # Which rule each house rule belongs to, and its mark: "costs.walk" -> ("ANI-5", "public").
    house_rules: dict[str, tuple[str, str]] = field(default_factory=dict)
    # The sheet's lists whose entries the campaign's books keep, and the type of an entry.
    shelves: dict[str, type[Model]] = field(default_factory=dict)
    party: PartyRules[F] | None = None
    tactics: type[Tactics[F]] | None = None  # without them there is no simulator

    @property
    def name(self) -> str:
        return self.ruleset.name
