"""What a viewer may know of a fight. Every view and log for players is made only from this."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import JsonValue

from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.model import Model
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.history import Entry
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.viewers.felt import change_of_life, is_of_the_victim
from gm_assistant.services.viewers.viewer import SCREEN, Viewer
from gm_assistant.text.catalog import language, speaking, template
from gm_assistant.text.records import Record
from gm_assistant.text.results import heaped
from gm_assistant.text.secrecy import seen_by
from gm_assistant.text.sentences import Line, line_of

_NUMBERED = re.compile(r"(.*) ([0-9]+)")
_MOVES = ("map.moves", "map.placed", "map.lifted")
_Values = dict[str, JsonValue]


class Disclosure(Model):
    """What the GM shows of foes: anyone on a side with no player character."""

    life: Literal["exact", "word", "nothing"] = "word"
    spell_names: bool = False


_EVERYTHING = Disclosure.model_construct(life="exact", spell_names=True)


def _chose_to_hide(disclosure: Disclosure) -> bool:
    return bool(disclosure.model_fields_set) and not (disclosure.life == "exact" and disclosure.spell_names)


def disclosure_of(campaign: Contents) -> Disclosure:
    return Disclosure.model_validate(campaign.store.setting("disclosure", {}))


def set_disclosure(campaign: Contents, disclosure: Disclosure) -> None:
    campaign.store.set("disclosure", disclosure.model_dump())


def masked_key(event: str) -> str:
    return "masked." + event.replace(".", "_")


def _mentioned(value: JsonValue) -> Iterator[_Values]:
    """The combatants among an event's values."""
    if isinstance(value, dict) and isinstance(value.get("who"), str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _mentioned(item)


class Audience:
    def __init__(
        self, fight: AnyFight, disclosure: Disclosure, gone: Iterable[Combatant] = (), viewer: Viewer = SCREEN
    ) -> None:
        """One who was GM-only on leaving stays a secret."""
        self.viewer = viewer
        self.disclosure = _EVERYTHING if viewer.role == "gm" else disclosure
        self._everyone = {one.id: one for one in gone} | fight.who
        self._under_fog: set[str] = set()
        self._foggy = bool(fight.map) and fight.fog.mode != "none" and viewer.role != "gm"
        if self._foggy:
            from gm_assistant.rules.core.heroes_sight import unseen

            left = (one for id, one in self._everyone.items() if id not in fight.who)
            self._under_fog = unseen(fight, left) - viewer.plays
        seen = [one for one in self._everyone.values() if self.sees(one)]
        hidden = [one for one in self._everyone.values() if not self.sees(one)]
        self._hidden = {one.id for one in hidden}
        self.hidden_sides = {one.side for one in hidden} - {one.side for one in seen}
        self._friendly = {one.side for one in seen if one.sheet.kind == "pc"}
        has_heroes = any(one.sheet.kind == "pc" for one in self._everyone.values())
        if fight.between_equals and not has_heroes and not _chose_to_hide(disclosure):
            self._friendly = {one.side for one in seen}
        # Only for the GM-only: numbers that shifted with the fog would name someone else after each move.
        names = {one.name for one in hidden if one.gm_only} - {one.name for one in seen}
        self._hidden_numbers = [_stem_and_number(name) for name in names]

    @property
    def knowledge(self) -> object:
        """While this stays equal, a step's lines for one viewer stay the same."""
        sides = {id: one.side for id, one in self._everyone.items()}
        return self.disclosure, self._hidden, self._friendly, sorted(self._hidden_numbers), sides, self._foggy

    def sees(self, one: Combatant) -> bool:
        return self.viewer.role == "gm" or not (one.gm_only or one.id in self._under_fog)

    def is_foe(self, one: Combatant) -> bool:
        return one.side not in self._friendly and one.id not in self.viewer.plays

    def name(self, name: str) -> str:
        """With Bandit 2 hidden, Bandit 3 is the players' Bandit 2."""
        if not self._hidden_numbers:
            return name
        stem, number = _stem_and_number(name)
        gaps = sum(other == stem and lower < number for other, lower in self._hidden_numbers)
        return f"{stem} {max(1, number - gaps)}" if gaps else name

    def lines(self, entry: Entry) -> list[Line]:
        """The step in the viewer's language. Players get the arithmetic of their own events alone."""
        with speaking(self.viewer.language or language()):
            if self.viewer.role == "gm":
                return [line_of(record) for record in entry.events]
            return [self._line(record) for record in heaped(self.records(entry))]

    def records(self, entry: Entry) -> list[Record]:
        """The events that the viewer may know of. Their values still hold secrets, so they are no view."""
        if self.viewer.role == "gm":
            return entry.events
        # A secret roll hides all that it sets off, such as the note of a critical.
        if entry.direction.get("secret") or self._is_a_hidden_ones_step(entry):
            return list(filter(None, map(self._felt, entry.events)))
        return list(filter(None, (it if self._is_shown(it) else self._felt(it) for it in entry.events)))

    def knows_numbers_of(self, one: _Values) -> bool:
        """`one` is a combatant as an event names them."""
        return self.viewer.role == "gm" or self._is_friend(one)

    def _is_a_hidden_ones_step(self, entry: Entry) -> bool:
        if "actor" not in entry.direction:
            return False
        first_actor = next((it["values"]["actor"] for it in entry.events if "actor" in it["values"]), None)
        return entry.direction["actor"] in self._hidden or self._is_secret(first_actor)

    def _felt(self, record: Record) -> Record | None:
        """What is left of a secret event, so that no life that the viewer can read changes unexplained."""
        values = record["values"]
        victim = next(_mentioned(values.get("target") or values.get("actor")), None)
        if victim is None or self._is_secret(victim) or not self._knows_life_of(victim):
            return None
        if is_of_the_victim(record) and self._is_shown(record):
            return record
        return change_of_life(record) if seen_by(record["key"]) == "all" else None

    def _line(self, record: Record) -> Line:
        line = line_of(self._masked(record))
        return line if seen_by(record["key"]) == "own" else line._replace(detail="")

    def _is_shown(self, record: Record) -> bool:
        values, seen = record["values"], seen_by(record["key"])
        if seen == "gm" or (seen == "own" and not self._is_own(values)):
            return False
        if self._foggy and record["key"] in _MOVES and not all(map(self._is_friend, _mentioned(values))):
            return False  # a foe who is in sight now may have gone that way under the fog
        names_hidden_side = "actor" not in values and values.get("side") in self.hidden_sides
        return not (self._is_secret(values) or values.get("source_id") in self._hidden or names_hidden_side)

    def _is_own(self, values: _Values) -> bool:
        about = [one["who"] for one in _mentioned(values)]
        return bool(about) and all(id in self.viewer.plays for id in about)

    def _is_secret(self, value: JsonValue) -> bool:
        return any(one.get("gm_only") or one["who"] in self._hidden for one in _mentioned(value))

    def _masked(self, record: Record) -> Record:
        values = {name: self._renamed(value) for name, value in record["values"].items()}
        key = record["key"]
        if "power" in values and not self.disclosure.spell_names and not self._is_friendly_power(values):
            # A system that has no sentence of its own for this gets a stand-in for the name.
            values["power"] = {"word": "players.unnamed", "values": {}}
            key = masked_key(key) if template(masked_key(key)) else key
        if key == "event.healed" and not self._knows_life_of(record["values"]["target"]):
            # A gain short of the healing would tell how much life the foe was missing.
            key, values["healing"] = "players.given_healing", max(0, record["values"]["amount"]["total"])
        return {"key": key, "rule": record["rule"], "values": values}

    def _knows_life_of(self, one: _Values) -> bool:
        return self.disclosure.life == "exact" or self._is_friend(one)

    def _is_friend(self, one: _Values) -> bool:
        return one["side"] in self._friendly or one["who"] in self.viewer.plays

    def _is_friendly_power(self, values: _Values) -> bool:
        source_id = values.get("source_id")
        if not values.get("source") and isinstance(source_id, str) and source_id in self._everyone:
            return not self.is_foe(self._everyone[source_id])
        owner = next(_mentioned([values.get(role) for role in ("actor", "payer", "source", "target")]), None)
        return owner is not None and self._is_friend(owner)

    def _renamed(self, value: JsonValue) -> JsonValue:
        if isinstance(value, list):
            return [self._renamed(item) for item in value]
        if not isinstance(value, dict):
            return value
        if isinstance(value.get("who"), str):
            return value | {"name": self.name(str(value["name"]))}
        return {key: self._renamed(item) for key, item in value.items()}


def audience_of(play: Logbook, viewer: Viewer = SCREEN) -> Audience:
    gone = (it.one for it in play.history.departures())
    return Audience(play.fight, disclosure_of(play.campaign), gone, viewer)


def _stem_and_number(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)
