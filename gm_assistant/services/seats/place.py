"""What a seat plays: one player character, or where equals meet, a side."""

from typing import NamedTuple

from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.logbook import party_of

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


def places_in(campaign: Campaign, fight: AnyFight | None) -> list[Place]:
    """Those of the fight, and then the party's who sit it out."""
    found: dict[str, str] = {}
    secret = {one.sheet_id for one in fight.who.values() if one.gm_only} if fight else set()
    party = party_of(campaign)
    for it in filter(None, (fight, party and party.fight)):
        heroes = {one.side for one in it.who.values() if one.sheet.kind == "pc"}
        for one in it.who.values():
            # Where there are heroes, the other sides are the GM's.
            is_players = one.side in heroes or not heroes
            if is_players and (key := place_of(it, one)) and (it is fight or one.sheet_id not in secret):
                found.setdefault(key, one.side if it.between_equals else one.name)
    return [Place(*it) for it in found.items()]
