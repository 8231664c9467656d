"""All that the app needs to know of a rule system."""

from dataclasses import dataclass, field
from typing import Any

from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.party import PartyRules
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.tactics import Tactics
from gm_assistant.views.core.presenter import Presenter


@dataclass(frozen=True)
class System:
    """Its phrase sections are `<name>_play` (with `title`), `<name>_rules` and `<name>_house`."""

    ruleset: Ruleset[Any]
    presenter: Presenter[Any]
    # Which rule each house rule belongs to, and its mark: "costs.walk" -> ("ANI-5", "public").
    house_rules: dict[str, tuple[str, str]] = field(default_factory=dict)
    # The sheet's lists whose entries the campaign's books keep, and the type of an entry.
    shelves: dict[str, type[Model]] = field(default_factory=dict)
    party: PartyRules[Any] | None = None
    tactics: type[Tactics[Any]] | None = None  # without them there is no simulator

    @property
    def name(self) -> str:
        return self.ruleset.name
