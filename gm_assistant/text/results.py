"""A step as the log first shows it: what came of it, without the working."""

from collections.abc import Sequence
from typing import Any

from gm_assistant.text.catalog import formatted, tr
from gm_assistant.text.records import Record
from gm_assistant.text.sentences import Line, Run, line_of

_REACTION = "irn.reaction"
_REACTIONS_NAMED = 4
# Events that are nothing but working. Any other event without a headline is a result.
_WORKING = frozenset(
    {
        "anima.answer_paid",
        "anima.recovers",
        "anima.side_rolls",
        "anima.tied",
        "anima.upkeep_paid",
        "anima.wound",
        "irn.dodge_costs_action",
        "irn.hit_damage",
        "irn.hit_loss",
        "map.charge_measured",
        "map.charge_run",
    }
)
_LOOT = ("reward.to_bag", "reward.to_hero")
# Their details are no arithmetic: the GM has to know them, or to act on them.
_TOLD_WHOLE = frozenset(
    {
        "anima.card_discarded",
        "anima.effect",
        "event.back_from_fight",
        "event.forced",
        "event.house_rules",
        "irn.effect_added",
        "irn.waited_at_home",
    }
)


def heaped(records: Sequence[Record]) -> Sequence[Record]:
    """Loot is stored lot by lot, and told as one sum for each thing and taker."""
    if not all(record["key"] in _LOOT for record in records):
        return records
    heaps: dict[tuple[str, object], Record] = {}
    for record in records:
        values = record["values"]
        heap = (values["item"], values.get("target", {}).get("who"))
        before = heaps[heap]["values"]["amount"] if heap in heaps else 0
        heaps[heap] = record | {"values": values | {"amount": before + values["amount"]}}
    return list(heaps.values())


def results_of(records: Sequence[Record]) -> list[Line]:
    """A round's Reaction checks are one line."""
    reactions = [record for record in records if record["key"] == _REACTION]
    lines = []
    for record in heaped(records):
        if record["key"] == _REACTION:
            if record is reactions[0]:
                lines.append(_reactions_line(reactions))
        elif record["key"] not in _WORKING:
            lines.append(_result(record))
    return lines or [line_of(record) for record in records]


def _result(record: Record) -> Line:
    line, values = line_of(record), record["values"]
    if not line.headline:
        return line._replace(rule="")
    if record["key"] in _TOLD_WHOLE or record["key"].startswith("event.warning"):
        return line
    # A power's own text may hold what the app leaves to the GM.
    return line._replace(detail=line.detail if "power" in values and values.get("text") else "", rule="")


def _reactions_line(records: Sequence[Record]) -> Line:
    """They come in the order of the round, and the tracker has every total."""
    named = records if len(records) <= _REACTIONS_NAMED + 1 else records[:_REACTIONS_NAMED]
    said = ", ".join(_reaction(record["values"]) for record in named)
    if more := len(records) - len(named):
        said += " " + tr("players.more", count=more)
    return Line((Run(tr("fight.reactions")),), said, "")


def _reaction(values: dict[str, Any]) -> str:
    return f"{values['actor']['name']}:\u00a0{formatted(values['check']['total'])}"
