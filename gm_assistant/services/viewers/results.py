"""The last few steps with their dice. A foe's die is shown bare: its total would give away a bonus."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from pydantic import JsonValue

from gm_assistant.services.fights.history import Entry
from gm_assistant.services.viewers.audience import Audience
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.text.records import Record
from gm_assistant.text.sentences import Line

MOST_RESULTS = 4
_MOST_LINES = 10
_MOST_DICE = 6
_DICE_TERMS = ("die", "dice", "best_die", "single_dice", "successes", "single_successes")
# Whose each roll among an event's values is. Damage is left out, since it would tell a foe's armor.
_ROLLERS = {
    "attack": ("actor",),
    "check": ("actor", "target"),
    "defense": ("target",),
    "against": ("target",),
}
_IDLE = ("wait", "done", "activate")


class Result(NamedTuple):
    lines: tuple[Line, ...]
    dice: tuple[str, ...]


def last_results(recent: Sequence[Entry], audience: Audience) -> tuple[Result, ...]:
    """The newest first. A step in which someone only waited is shown until the next."""
    return tuple(islice(_results(recent, audience), MOST_RESULTS))


def _results(recent: Sequence[Entry], audience: Audience) -> Iterator[Result]:
    is_newest = True
    for entry in reversed(recent):
        if not (lines := audience.lines(entry)):
            continue
        if is_newest or len(lines) > 1 or entry.direction.get("do") not in _IDLE:
            yield Result(tuple(lines[:_MOST_LINES]), dice_of(entry, audience))
        is_newest = False


def dice_of(entry: Entry, audience: Audience) -> tuple[str, ...]:
    dice = (die for record in audience.records(entry) for die in _dice(record, audience))
    return tuple(dict.fromkeys(dice))[:_MOST_DICE]


def _flat(values: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
    """With the values of the words among them, as a strike's `how` has its rolls."""
    flat: dict[str, JsonValue] = {}
    for value in values.values():
        if isinstance(value, dict) and "word" in value and isinstance(inner := value["values"], dict):
            flat |= _flat(inner)
    return flat | dict(values)


def _dice(record: Record, audience: Audience) -> Iterator[str]:
    values = _flat(record["values"])
    for role, rollers in _ROLLERS.items():
        total, one = values.get(role), next((values[it] for it in rollers if it in values), None)
        if not (isinstance(total, dict) and isinstance(one, dict) and "who" in one):
            continue
        terms = total.get("terms")
        dice = [
            formatted(-term[1] if "rolled" in total and isinstance(term[1], int) else term[1])
            for term in (terms if isinstance(terms, list) else ())
            if isinstance(term, list) and str(term[0]).removeprefix("term.") in _DICE_TERMS
        ]
        if dice:
            yield tr(
                "players.own_die" if audience.knows_numbers_of(one) else "players.bare_die",
                name=audience.name(str(one["name"])),
                die=", ".join(dice),
                total=total["total"],
            )
