"""Time that passes at once: offering to roll its dice, and keeping its log short (IRN-27, IRN-35)."""

from collections.abc import Iterator, Sequence

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.answers import Choice, Option
from gm_assistant.rules.core.events import Event, Word
from gm_assistant.rules.core.gm import GM
from gm_assistant.rules.irn.state import IrnStep
from gm_assistant.rules.irn.ticks import condition_rolls

# Of a span with more stops than this, the log adds up what conditions did.
_TOLD_STOPS = 6
# The events that are added up: the one that sums them, and the value that is summed.
_SUMS = {
    "irn.condition_damage": ("irn.condition_damage_sum", "lost"),
    "irn.condition_heal": ("irn.condition_heal_sum", "gained"),
    "irn.save_failed": ("irn.save_failed_sum", ""),
}


def offer_to_roll(step: IrnStep) -> bool:
    """Asks once a condition's dice come up, and says whether it did."""
    if not any(roll.dice.groups for roll in condition_rolls(step.fight)):
        return False
    options = (Option("app", Word("irn.roll_all"), "A"), Option("table", Word("irn.roll_each"), "E"))
    step.app_rolls = step.choose(Choice(GM, Word("irn.time_has_dice"), options, "app", "app")) == "app"
    return True


def is_spent(step: IrnStep) -> bool:
    """Whether one more round of conditions could pass the limit of one step."""
    effects = (effect for one in step.fight.who.values() for effect in one.effects if effect.condition)
    due = sum(len(effect.triggers) for effect in effects)
    return bool(due) and step.fired + due > limits.TRIGGERS


def added_up(events: Sequence[Event]) -> Iterator[Event]:
    """Between any two other events, one line for all that a condition did to its bearer."""
    if sum(it.key == "irn.clock" for it in events) <= _TOLD_STOPS or not any(
        it.key in _SUMS for it in events
    ):
        yield from events
        return
    alike: dict[tuple[str, str, str], list[Event]] = {}
    clock: list[Event] = []
    for event in events:
        if event.key in _SUMS:
            alike.setdefault((event.key, event.values["target"].id, event.values["power"]), []).append(event)
        elif event.key == "irn.clock":
            clock = [event]
        elif event.key != "irn.luck":
            yield from (*map(_sum, alike.values()), *clock, event)
            alike, clock = {}, []
    yield from (*map(_sum, alike.values()), *clock)


def _sum(events: list[Event]) -> Event:
    first = events[0]
    if len(events) == 1:
        return first
    key, summed = _SUMS[first.key]
    values = {name: first.values[name] for name in ("target", "power", "source_id")} | {"times": len(events)}
    if summed:
        values[summed] = sum(event.values[summed] for event in events)
    return Event(key, first.rule, values)
