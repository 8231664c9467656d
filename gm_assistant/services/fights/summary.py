"""What a fight came to, worked out from its stored steps. No rule is run, so any fight can be summed up."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from gm_assistant.rules.core.documents import Document, documents_of, parts_after, with_parts
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.services.fights.history import Entry
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.text.records import Record

_WHO = "who:"
_REPEATS_A_LOSS = "anima.wound"
# Damage logged under these rules is that of the power or the improvised action before it.
_BY_THE_ACTOR = ("IRN-20", "ANI-31", "GM-6")
_LANDINGS = ("irn.spell_finishes", "irn.irn_lands")
_USES = (
    *("irn.irn_used", "irn.irn_delayed", "irn.instant_spell", "irn.instant_prayer"),
    *("irn.begins_spell", "irn.begins_prayer", "anima.ability", "anima.ability_at"),
)
_NO_SPENDING = ("set_sheet", "give", "stow", "take")
_CORRECTIONS = ("set_counter", "add_item", "set_item")


@dataclass
class Tally:
    """One combatant's part. Damage is the life really lost, so a blow counts no further than 0."""

    one: Combatant  # as the fight, or their leaving, left them
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    falls: int = 0
    left: bool = False
    life_paid: int = 0
    spent: Counter[str] = field(default_factory=Counter)  # counters and items
    used: Counter[str] = field(default_factory=Counter)  # powers, abilities and cards


class Summary(NamedTuple):
    rounds: int
    winner: str
    tallies: tuple[Tally, ...]  # in the order of joining
    by_nobody: int  # damage from the GM's hand, a poison and the like


def summary_of(play: Logbook) -> Summary:
    """Of the steps in force."""
    fight = play.fight
    everyone = {it.one.id: it.one for it in play.history.departures()} | fight.who
    tallies = {id: Tally(one, left=id not in fight.who) for id, one in everyone.items()}
    documents = with_parts({}, documents_of(play.system.ruleset, play.history.opening()))
    for entry in play.history.entries():
        parts = parts_after(documents, entry.change)
        before = {id: documents[_WHO + id] for id in tallies if _WHO + id in documents}
        lives = _count_events(entry, tallies, before)
        if entry.direction.get("do") not in _NO_SPENDING:
            for id, old in before.items():
                if new := parts.get(_WHO + id):
                    _count_change(tallies[id], old, new, lives[id], entry)
        documents = with_parts(documents, parts)
    in_order = sorted(tallies.values(), key=lambda it: it.one.number)
    by_nobody = sum(it.taken - it.dealt for it in in_order)
    return Summary(fight.round, fight.winner, tuple(in_order), by_nobody)


def _id(record: Record, role: str) -> str:
    value = record["values"].get(role)
    return str(value.get("who", "")) if isinstance(value, dict) else ""


def _count_events(entry: Entry, tallies: dict[str, Tally], before: dict[str, Document]) -> dict[str, int]:
    """Returns the life that the events leave each, to which every blow and healing is held on the way."""
    lives: dict[str, int] = {id: one["life"] for id, one in before.items()}
    acting = str(entry.direction.get("actor", ""))
    for record in entry.events:
        key, values = record["key"], record["values"]
        actor, target = _id(record, "actor"), _id(record, "target")
        if key in _LANDINGS:
            acting = actor
        if target in lives and "lost" in values and key != _REPEATS_A_LOSS:
            lost = min(values["lost"], lives[target])
            lives[target] -= lost
            tallies[target].taken += lost
            dealer = actor or (acting if record["rule"] in _BY_THE_ACTOR else "")
            if dealer in tallies:
                tallies[dealer].dealt += lost
        elif target in lives and "gained" in values:
            gained = min(values["gained"], before[target]["sheet"]["life"] - lives[target])
            lives[target] += gained
            tallies[target].healed += gained
        elif key == "event.down" and target in tallies:
            tallies[target].falls += 1
        elif key == "irn.paid" and actor in lives and isinstance(values["what"], dict):
            lives[actor] -= values["paid"]
            tallies[actor].life_paid += values["paid"]
        elif key in _USES and actor in tallies:
            tallies[actor].used[values["power"]] += 1
        elif key == "anima.card_discarded" and (holder := _id(record, "holder")) in tallies:
            tallies[holder].used[values["name"]] += 1
    return lives


def _count_change(tally: Tally, old: Document, new: Document, life_by_events: int, entry: Entry) -> None:
    """What no event gave a number for, such as life that the GM set."""
    tally.taken += max(0, life_by_events - new["life"])
    tally.healed += max(0, new["life"] - life_by_events)
    had, has = _holdings(old), _holdings(new)
    tally.spent += had - has
    if entry.direction.get("do") in _CORRECTIONS:
        tally.spent -= has - had


def _holdings(one: Document) -> Counter[str]:
    items = Counter({item["name"]: item.get("count", 1) for item in one.get("items", ())})
    return Counter[str](one.get("counters", {})) + items
