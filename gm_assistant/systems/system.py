"""All that the app needs to know of a rule system."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.party import PartyRules
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.rules.core.step import F
from gm_assistant.rules.core.tactics import Tactics
from gm_assistant.views.core.presenter import Presenter


class Start(NamedTuple):
    """A ready set of house rules."""

    title: str
    about: str
    rules: HouseRules
    keys: tuple[str, ...]  # those that it replaces in a campaign under way
    if_used: Mapping[str, object]  # it replaces these too, where the first of them is not off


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
    # The house rules that are lists of named entries. The library keeps them beside the books.
    rule_shelves: dict[str, type[Model]] = field(default_factory=dict)
    # By shelf: the fields that are a character's own, which passing an entry on leaves alone.
    own_fields: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # By shelf: the fields, at any depth of a sheet, that name its entries and so follow a new name.
    mentions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # House rules that are folded away until they are used, by the group's phrase `group_<name>`.
    house_groups: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # By house rule: the names that its formula has besides a sheet's.
    house_names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    starts: Callable[[], Sequence[Start]] | None = None  # the first has the default rules
    # What an import brings besides sheets, and the books keep though no sheet has a list of it.
    stock: dict[str, type[Model]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.ruleset.name


# The rule and the mark of each of `MapRules`, for a system that has them as `map`.
MAP_RULES: dict[str, tuple[str, str]] = {
    "map.small_base": ("MAP-2", "house"),
    "map.medium_base": ("MAP-2", "house"),
    "map.large_base": ("MAP-2", "public"),
    "map.touch_margin": ("MAP-2", "house"),
    "map.sight_margin": ("MAP-5", "house"),
    "map.table_width": ("MAP-8", "house"),
    "map.table_height": ("MAP-8", "house"),
}
