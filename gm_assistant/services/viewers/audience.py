"""What the players may know of a fight. Their window and their log are made only from this."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from gm_assistant.rules.core.fight import Combatant, Fight
from gm_assistant.rules.core.model import Model
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.history import Entry
from gm_assistant.services.fights.play import Play
from gm_assistant.text.records import Record
from gm_assistant.text.sentences import Line, is_public, line_of

_NUMBERED = re.compile(r"(.*) ([0-9]+)")


class Disclosure(Model):
    """What the GM shows of foes: anyone on a side with no player character."""

    life: Literal["exact", "word", "nothing"] = "word"
    spell_names: bool = False


def disclosure_of(campaign: Campaign) -> Disclosure:
    return Disclosure.model_validate(campaign.store.setting("disclosure", {}))


def set_disclosure(campaign: Campaign, disclosure: Disclosure) -> None:
    campaign.store.set("disclosure", disclosure.model_dump())


def _mentioned(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and isinstance(value.get("who"), str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _mentioned(item)


class Audience:
    def __init__(self, fight: Fight[Any], disclosure: Disclosure, gone: Iterable[Combatant] = ()) -> None:
        """One who was GM-only on leaving stays a secret."""
        self.disclosure = disclosure
        self._everyone = {one.id: one for one in gone} | fight.who
        seen = [one for one in self._everyone.values() if not one.gm_only]
        hidden = [one for one in self._everyone.values() if one.gm_only]
        self._hidden = {one.id for one in hidden}
        self.hidden_sides = {one.side for one in hidden} - {one.side for one in seen}
        self._friendly = {one.side for one in seen if one.sheet.kind == "pc"}
        names = {one.name for one in hidden} - {one.name for one in seen}
        self._hidden_numbers = [_stem_and_number(name) for name in names]

    def is_foe(self, one: Combatant) -> bool:
        return one.side not in self._friendly

    def name(self, name: str) -> str:
        """With Bandit 2 hidden, Bandit 3 is the players' Bandit 2."""
        if not self._hidden_numbers:
            return name
        stem, number = _stem_and_number(name)
        gaps = sum(other == stem and lower < number for other, lower in self._hidden_numbers)
        return f"{stem} {max(1, number - gaps)}" if gaps else name

    def lines(self, entry: Entry) -> list[Line]:
        """The step's headlines, without arithmetic and without anything GM-only."""
        first_actor = next((it["values"]["actor"] for it in entry.events if "actor" in it["values"]), None)
        if "actor" in entry.direction and (
            entry.direction["actor"] in self._hidden or self._is_secret(first_actor)
        ):
            return []
        return [line_of(self._masked(it))._replace(detail="") for it in entry.events if self._is_shown(it)]

    def _is_shown(self, record: Record) -> bool:
        values = record["values"]
        return is_public(record) and not (
            self._is_secret(values)
            or values.get("source_id") in self._hidden
            or ("actor" not in values and values.get("side") in self.hidden_sides)
            # An encounter's name is the GM's own.
            or "fight" in values
        )

    def _is_secret(self, value: Any) -> bool:
        return any(one.get("gm_only") or one["who"] in self._hidden for one in _mentioned(value))

    def _masked(self, record: Record) -> Record:
        values = self._renamed(record["values"])
        unnamed = "power" in values and not self.disclosure.spell_names
        if unnamed and self._side_of_power(values) not in self._friendly:
            values["power"] = {"word": "players.unnamed", "values": {}}
        key = record["key"]
        if key == "event.healed" and not self._life_is_shown(values["target"]["side"]):
            # A gain short of the healing would tell how much life the foe was missing.
            key, values["healing"] = "players.given_healing", max(0, values["amount"]["total"])
        return {"key": key, "rule": record["rule"], "values": values}

    def _life_is_shown(self, side: str) -> bool:
        return side in self._friendly or self.disclosure.life == "exact"

    def _side_of_power(self, values: dict[str, Any]) -> str:
        if not values.get("source") and values.get("source_id") in self._everyone:
            return self._everyone[values["source_id"]].side
        roles = [values.get(role) for role in ("actor", "payer", "source", "target")]
        return next((str(one["side"]) for one in _mentioned(roles)), "")

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._renamed(item) for item in value]
        if not isinstance(value, dict):
            return value
        if isinstance(value.get("who"), str):
            return value | {"name": self.name(value["name"])}
        return {key: self._renamed(item) for key, item in value.items()}


def audience_of(play: Play) -> Audience:
    return Audience(play.fight, disclosure_of(play.campaign), (it.one for it in play.history.departures()))


def _stem_and_number(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)
