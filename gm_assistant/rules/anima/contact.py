"""Base contact, and who is engaged by it (ANI-10)."""

from collections.abc import Iterator

from gm_assistant.rules.anima.commands import Contact, Separate
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.events import Reason, meaningless


def touching_enemies(fight: AnimaFight, one: AnimaCombatant) -> list[AnimaCombatant]:
    """In the order of joining."""
    enemies = [other for other in fight.present(one.contacts) if other.side != one.side]
    return sorted(enemies, key=lambda other: other.number)


def engaged_with(fight: AnimaFight, one: AnimaCombatant) -> list[AnimaCombatant]:
    return [] if one.hidden else [other for other in touching_enemies(fight, one) if not other.hidden]


def with_contact(fight: AnimaFight, first: str, second: str) -> AnimaFight:
    one, other = fight.who[first], fight.who[second]
    if second in one.contacts or one is other or not (one.standing and other.standing):
        return fight
    pair = {
        first: one.but(contacts=(*one.contacts, second)),
        second: other.but(contacts=(*other.contacts, first)),
    }
    return fight.but(who=fight.who | pair)


def _part(step: AnimaStep, first: str, second: str) -> None:
    for id, other in ((first, second), (second, first)):
        step.update(id, contacts=tuple(it for it in step.fight.who[id].contacts if it != other))


def end_contacts(step: AnimaStep, id: str) -> None:
    for other in step.fight.present(step.fight.who[id].contacts):
        _part(step, id, other.id)


def follow_map(step: AnimaStep, id: str, *, moved: bool) -> None:
    """Its contacts become the standing enemies that it touches (MAP-3).

    Those with anyone off the map are the GM's word, and last until it is moved.
    """
    one = step.fight.who[id]
    if not on_map.base_of(step.fight, one):
        return
    for other in step.fight.who.values():
        touches = on_map.touching(step.fight, one, other)
        if touches and other.side != one.side and one.standing and other.standing:
            if other.id not in one.contacts:
                touch(step, id, other.id)
        elif other.id in one.contacts and (moved or touches is not None):
            _part(step, id, other.id)


def check(fight: AnimaFight, command: Contact) -> Iterator[Reason]:
    one, other = fight.get(command.actor), fight.get(command.target)
    if one is other:
        yield meaningless("anima_refusal.itself", "ANI-10")
    if not isinstance(command, Separate):
        yield from (meaningless("refusal.down", "GM-2", actor=it) for it in (one, other) if not it.standing)


def touch(step: AnimaStep, first: str, second: str) -> None:
    step.fight = with_contact(step.fight, first, second)
    step.log("anima.contact", "ANI-10", actor=step.fight.who[first], target=step.fight.who[second])


def contact(step: AnimaStep, command: Contact) -> None:
    touch(step, command.actor, command.target)


def separate(step: AnimaStep, command: Separate) -> None:
    _part(step, command.actor, command.target)
    who = step.fight.who
    step.log("anima.separate", "ANI-10", actor=who[command.actor], target=who[command.target])
