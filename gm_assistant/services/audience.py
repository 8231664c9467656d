"""What the players may know of a fight. Their window and their log are made only from this."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from gm_assistant.rules.core.fight import Combatant, Fight
from gm_assistant.rules.core.model import Model
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.history import Entry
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
    def __init__(self, fight: Fight[Any], disclosure: Disclosure) -> None:
        self.disclosure = disclosure
        self._hidden = {id for id, one in fight.who.items() if one.gm_only}
        self._friendly = {
            one.side for one in fight.who.values() if one.sheet.kind == "pc" and not one.gm_only
        }
        self._hidden_numbers = [_stem_and_number(fight.who[id].name) for id in self._hidden]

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
        shown = [
            record for record in entry.events if is_public(record) and not self._is_secret(record["values"])
        ]
        return [line_of(self._masked(record))._replace(detail="") for record in shown]

    def _is_secret(self, value: Any) -> bool:
        return any(one.get("gm_only") or one["who"] in self._hidden for one in _mentioned(value))

    def _masked(self, record: Record) -> Record:
        values = self._renamed(record["values"])
        if "power" in values and not self.disclosure.spell_names:
            owner = next(_mentioned([values.get(role) for role in ("actor", "source", "target")]), None)
            if owner is None or owner["side"] not in self._friendly:
                values["power"] = {"word": "players.unnamed", "values": {}}
        return {"key": record["key"], "rule": record["rule"], "values": values}

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._renamed(item) for item in value]
        if not isinstance(value, dict):
            return value
        if isinstance(value.get("who"), str):
            return value | {"name": self.name(value["name"])}
        return {key: self._renamed(item) for key, item in value.items()}


def _stem_and_number(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)
