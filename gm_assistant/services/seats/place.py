"""What a seat plays: one player character, or where equals meet, a side."""

from collections.abc import Collection
from typing import NamedTuple

from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.logbook import Logbook, party_of
from gm_assistant.services.viewers.audience import audience_of

SCREEN_PLACE = "screen"  # the key of the players' screen, which has no seat


class Place(NamedTuple):
    key: str  # the same in every fight and after a restart; it is stored, and never sent
    name: str


def place_of(fight: AnyFight, one: Combatant) -> str:
    """The key of the place that would play them. Empty for one who is the GM's alone."""
    if one.gm_only:
        return ""
    if fight.between_equals:
        return f"side:{one.side}"
    if one.sheet.kind != "pc":
        return ""
    return f"sheet:{one.sheet_id}" if one.sheet_id else f"guest:{one.id}"


def played(fight: AnyFight, key: str) -> list[Combatant]:
    return [one for one in fight.who.values() if key and place_of(fight, one) == key]


def place_asked(fight: AnyFight, who: str) -> str:
    """The key of the place that answers for a combatant or a side."""
    if one := fight.who.get(who):
        return place_of(fight, one)
    members = (place_of(fight, one) for one in fight.who.values() if one.side == who)
    return next(filter(None, members), "") if fight.between_equals else ""


def name_of(fight: AnyFight, one: Combatant) -> str:
    """The name of their place."""
    return one.side if fight.between_equals else one.name


def places_in(campaign: Campaign, play: Logbook | None, seated: Collection[str] = ()) -> list[Place]:
    """Those of the fight, then the party's who sit it out. A side under the fog is named only if `seated`."""
    found: dict[str, str] = {}
    secret = {one.sheet_id for one in play.fight.who.values() if one.gm_only} if play else set()
    for it in filter(None, (play, party_of(campaign))):
        fight = it.fight
        unseen = audience_of(it).hidden_sides if fight.between_equals else ()
        for one in fight.who.values():
            key = place_of(fight, one)
            is_known = key in seated or one.side not in unseen
            if key and is_known and (it is play or one.sheet_id not in secret):
                found.setdefault(key, name_of(fight, one))
    return [Place(*it) for it in found.items()]
