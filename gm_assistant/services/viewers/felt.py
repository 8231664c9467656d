"""What the victim of a secret knows of it: what happened to them, and nothing of who did it, or how."""

from gm_assistant.text.records import Record

# Each tells only of the one whom it names.
_OF_THE_VICTIM = frozenset(
    {
        "anima.answer_paid",
        "anima.poisoned",
        "event.down",
        "event.raised",
        "irn.condition_damage",
        "irn.condition_heal",
        "irn.dead",
        "irn.dodge_costs_action",
        "irn.dying",
        "irn.power_lost",
        "irn.spell_held",
        "irn.spell_not_held",
    }
)
_CHANGES = {"lost": "players.unseen_harm", "gained": "players.unseen_healing"}


def is_of_the_victim(record: Record) -> bool:
    return record["key"] in _OF_THE_VICTIM


def change_of_life(record: Record) -> Record | None:
    """It has no rule, which would tell a strike from a spell."""
    values = record["values"]
    for name, key in _CHANGES.items():
        if values.get(name) and "target" in values:
            return {"key": key, "rule": "", "values": {"target": values["target"], name: values[name]}}
    return None
