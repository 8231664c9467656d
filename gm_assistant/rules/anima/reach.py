"""Who is near whom: measured on the map, or else as the GM has stated. Auras follow from it."""

from collections.abc import Iterator

from gm_assistant.rules.anima import measuring
from gm_assistant.rules.anima.clauses import Clause
from gm_assistant.rules.anima.commands import SetZone
from gm_assistant.rules.anima.measuring import zone_of
from gm_assistant.rules.anima.scene import Held, borne, suits
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaEffect, AnimaFight, AnimaStep
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.events import Reason


def measured(
    fight: AnimaFight, one: AnimaCombatant, inches: float, *, area: bool = False, unseen: bool = False
) -> dict[str, bool]:
    """Whether each character on the map is so near, and in sight. It says nothing of the others.

    An `area` needs no sight, though walls stop it (MAP-7). With `unseen` only the distance counts.
    """
    if not on_map.base_of(fight, one):
        return {}
    placed = fight.present(on_map.bases(fight, one.id))
    if not inches:
        return {other.id: bool(on_map.touching(fight, one, other)) for other in placed}
    if unseen:
        return {other.id: (on_map.distance(fight, one, other) or 0) <= inches for other in placed}
    if area:
        inside = on_map.within(fight, one, inches) or ()
        return {other.id: other.id in inside for other in placed}

    def is_seen(other: AnimaCombatant) -> bool:
        seen = (on_map.distance(fight, one, other) or 0) <= inches and measuring.sight(fight, one, other)
        return bool(seen and seen.seen)

    return {other.id: is_seen(other) for other in placed}


def near(
    fight: AnimaFight, one: AnimaCombatant, inches: float, stated: tuple[str, ...] = (), *, area: bool = False
) -> list[str]:
    """Those standing who are known to be so near, `one` itself left out."""
    known = measured(fight, one, inches, area=area)
    return [
        other.id
        for other in fight.standing()
        if other.id != one.id
        and not other.off_table
        and known.get(other.id, other.id in one.contacts or other.id in stated)
    ]


def in_zone(fight: AnimaFight, one: AnimaCombatant) -> list[str]:
    return near(fight, one, zone_of(fight, one), one.zone)


def is_watched(fight: AnimaFight, one: AnimaCombatant) -> bool:
    return any(one.id in in_zone(fight, other) for other in fight.standing() if other.side != one.side)


def reach_of(fight: AnimaFight, one: AnimaCombatant, ability: Ability) -> float | None:
    """How far an effect's targets may be. None if the card does not say."""
    match ability.within:
        case "zone":
            return zone_of(fight, one) + sum(it.reach for it in ability.clauses if it.do == "seek")
        case "contact":
            return 0
        case "sight":
            return ability.range or float("inf")
    return ability.range


def auras_of(one: AnimaCombatant) -> list[Held]:
    return [held for held in borne(one) if held.clause.aura] if one.standing and not one.off_table else []


def spread_auras(step: AnimaStep) -> None:
    """Put each aura on those who are in it, and take it off the rest."""
    fight = step.fight
    under: dict[str, list[AnimaEffect]] = {}
    for owner in fight.who.values():
        if (owner.sheet.cards or owner.effects) and (auras := auras_of(owner)):
            for other in (owner, *fight.present(in_zone(fight, owner))):
                under.setdefault(other.id, []).extend(_reaching(owner, other, auras))
    for one in fight.who.values():
        if (one.auras or one.id in under) and one.auras != (now := tuple(under.get(one.id, ()))):
            step.update(one.id, auras=now)


def _reaching(owner: AnimaCombatant, other: AnimaCombatant, auras: list[Held]) -> Iterator[AnimaEffect]:
    by_card: dict[str, list[Clause]] = {}
    for card, clause in auras:
        if clause.aura and suits(clause.aura, owner, other):
            by_card.setdefault(card, []).append(clause.model_copy(update={"aura": None}))
    for card, clauses in by_card.items():
        yield AnimaEffect(name=card, source=owner.id, until="game", clauses=tuple(clauses))


def check_zone(fight: AnimaFight, command: SetZone) -> list[Reason]:
    for id in (command.target, *command.inside):
        fight.get(id)
    return []


def set_zone(step: AnimaStep, command: SetZone) -> None:
    inside = tuple(id for id in dict.fromkeys(command.inside) if id != command.target)
    step.update(command.target, zone=inside)
    key = "anima.zone_holds" if inside else "anima.zone_empty"
    step.log(key, "ANI-38", target=step.fight.who[command.target], inside=step.fight.present(inside))
