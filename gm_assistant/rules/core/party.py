"""For a system whose characters carry their wounds from fight to fight."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, NamedTuple

from gm_assistant.rules.core.events import Event
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.refitting import refitted
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.rules.core.step import F

# A combatant's fields by name, and who is who in another fight.
Carried = dict[str, object]
Ids = dict[str, str]


class Stay(NamedTuple, Generic[F]):
    """One character's time in a fight."""

    began: F  # the fight as they entered it
    untouched: Combatant  # as they would be had no step touched them, but for edits of their sheet
    last: Combatant
    ended: F


class Homecoming(NamedTuple):
    member: Combatant
    # The fight and the party had both changed the same thing, and the fight's value was kept.
    clashed: bool


class PartyRules(ABC, Generic[F]):
    """The party is a fight at peace: it has the same steps, log and undo."""

    @abstractmethod
    def new_party(self, rules: HouseRules) -> F: ...

    @abstractmethod
    def is_party(self, fight: F) -> bool: ...

    @abstractmethod
    def condition(self, one: Combatant, source: F, goal: F, ids: Ids) -> Carried:
        """The fields that `one` takes from `source` into `goal`; `ids` says who is who there."""

    def so_far(self, fight: F) -> F:
        """A fight as the `source` for one who left it and comes back: its present round is not over."""
        return fight

    @abstractmethod
    def after_fight(self, party: F, fight: F) -> F:
        """The party once the time of the fight has passed for it."""

    def stayed_home(self, one: Combatant, party: F, fight: F) -> list[Event]:
        """What `after_fight` skipped for a member who was not in the fight, for the party's log."""
        return []

    def settled(self, party: F) -> F:
        """The party, with all that follows from members who were changed outside a step."""
        return party

    def carried(self, one: Combatant, source: F, goal: F, ids: Ids) -> Carried:
        """`condition`, with a wound that a lower maximum hides."""
        fields = self.condition(one, source, goal, ids)
        return fields | {"life_before_cap": one.life_before_cap} if "life" in fields else fields

    def coming_home(self, stay: Stay[F], id: str, before: F, after: F, ids: Ids) -> Homecoming:
        """A fight carries back what changed in it, never what it merely held.

        Life, each counter and each named entry of a list count separately, so that an ending does not wipe
        out a rest or another fight that came meanwhile. `after` is `before` once the fight's time has passed.
        """
        member = after.who[id]
        untouched = refitted(stay.untouched, member.sheet)
        last = self.carried(refitted(stay.last, member.sheet), stay.ended, after, ids)
        held = self.carried(untouched, stay.ended, after, ids)
        taken = self.carried(untouched, self.so_far(stay.began), before, ids)
        states = (last, held, taken, vars(before.who[id]), vars(member))
        merged: Carried = {}
        clashed = False
        for field in last.keys() - {"life_before_cap"}:
            versions = _Versions(*_split([_value(state, field) for state in states]))
            merged[field] = _joined(versions.merged(), like=last[field])
            clashed |= field in ("life", "counters", "items") and versions.clash()
        life = merged.pop("life", None)
        if isinstance(life, _Life):
            merged |= life._asdict()
        return Homecoming(member.changed(merged), clashed)


class _Life(NamedTuple):
    life: object
    life_before_cap: object


# What counts separately in a field: a table's entries, a list's by name, or else the whole under `_WHOLE`.
_Pieces = dict[object, object]
_WHOLE = object()


class _Versions(NamedTuple):
    last: _Pieces  # as the fight ended
    held: _Pieces  # had the fight not touched it
    taken: _Pieces  # what the fight took from the party
    at_home: _Pieces  # what the party has
    aged: _Pieces  # the same, once the fight's time has passed

    def merged(self) -> _Pieces:
        merged = {}
        for key in self.last | self.aged:
            only_at_home = self._changed_at_home(key) and not self._changed_in_fight(key)
            source = self.aged if only_at_home else self.last
            if key in source:
                merged[key] = source[key]
        return merged

    def clash(self) -> bool:
        return any(self._changed_in_fight(key) and self._changed_at_home(key) for key in self.last)

    def _changed_in_fight(self, key: object) -> bool:
        return self.last.get(key) != self.held.get(key)

    def _changed_at_home(self, key: object) -> bool:
        return self.at_home.get(key) != self.taken.get(key)


def _value(state: Mapping[str, object], field: str) -> object:
    return _Life(state["life"], state["life_before_cap"]) if field == "life" else state[field]


def _split(values: list[object]) -> list[_Pieces]:
    tables = [value for value in values if isinstance(value, dict)]
    if len(tables) == len(values):
        return tables
    lists = [value for value in values if type(value) is tuple and all(hasattr(it, "name") for it in value)]
    if len(lists) == len(values):
        return [
            {entry.name: tuple(it for it in entries if it.name == entry.name) for entry in entries}
            for entries in lists
        ]
    return [{_WHOLE: value} for value in values]


def _joined(pieces: _Pieces, like: object) -> object:
    if _WHOLE in pieces:
        return pieces[_WHOLE]
    if isinstance(like, dict):
        return pieces
    return tuple(entry for entries in pieces.values() if isinstance(entries, tuple) for entry in entries)
