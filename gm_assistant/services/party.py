"""The party between fights: who is in it, and what passes between it and a fight."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.documents import combatant_document, departed
from gm_assistant.rules.core.events import Event
from gm_assistant.rules.core.fight import Entrant, fresh_names
from gm_assistant.text.records import record_of

if TYPE_CHECKING:
    from gm_assistant.services.campaign import Campaign
    from gm_assistant.services.play import Play


def _named_characters(members: Iterable[Any]) -> dict[int, Any]:
    """By sheet. A template is nobody in particular, and neither is a sheet that several share."""
    members = [one for one in members if one.sheet_id is not None and one.sheet.kind != "template"]
    uses = Counter(one.sheet_id for one in members)
    return {one.sheet_id: one for one in members if uses[one.sheet_id] == 1}


def with_wounds(campaign: "Campaign", entrants: list[Entrant], fight: Any) -> list[Entrant]:
    """The entrants as the party has them, ready to enter this fight."""
    rules, ruleset = campaign.system.party, campaign.system.ruleset
    if rules is None:
        return entrants
    home = campaign.party().fight
    members = _named_characters(home.who.values())
    coming = _named_characters([*fight.who.values(), *entrants])
    ids = {members[sheet_id].id: one.id for sheet_id, one in coming.items() if sheet_id in members}
    ready = []
    for entrant in entrants:
        if entrant.sheet_id in members and entrant.sheet_id in coming:
            member = members[entrant.sheet_id]
            condition = rules.condition(member, home, fight, ids)
            document = combatant_document(ruleset, member.but(**condition))
            carried = {field: document[field] for field in condition if field in document}
            entrant = entrant._replace(start=carried | (entrant.start or {}))
        ready.append(entrant)
    return ready


def carry_back(play: "Play", fight: Any) -> dict[str, Any]:
    """Store the party's half of a fight's ending, and return the link for the fight's half."""
    rules, ruleset = play.system.party, play.system.ruleset
    assert rules
    party = play.campaign.party()
    home = rules.after_fight(party.fight, fight)
    fled = {one.sheet_id: one for entry in play.history.entries() for one in departed(ruleset, entry.change)}
    stayed = {one.sheet_id for one in fight.who.values()}
    returning = _named_characters(
        [*fight.who.values(), *(one for id, one in fled.items() if id not in stayed)]
    )

    members = _named_characters(home.who.values())
    for sheet_id, one in returning.items():
        if sheet_id not in members and len(home.who) < limits.COMBATANTS:
            (id,) = fresh_names(one.sheet.name, 1, {*home.who})
            members[sheet_id] = ruleset.enlist(Entrant(id, one.sheet, one.side, sheet_id), home.joined + 1)
            members[sheet_id] = members[sheet_id].but(gm_only=one.gm_only)
            home = home.but(who=home.who | {id: members[sheet_id]}, joined=home.joined + 1)
    returning = {sheet_id: one for sheet_id, one in returning.items() if sheet_id in members}
    ids = {one.id: members[sheet_id].id for sheet_id, one in returning.items()}
    back = {}
    for sheet_id, one in returning.items():
        member = members[sheet_id].but(**rules.condition(one, fight, home, ids))
        back[member.id] = member.but(life=min(member.life, member.sheet.life))

    token = uuid4().hex
    event = Event(
        "event.back_from_fight", "", {"fight": play.name, "names": [one.name for one in back.values()]}
    )
    party.history.append(
        home.but(who=home.who | back), [record_of(event)], {}, {"encounter": play.id, "token": token}
    )
    return {"encounter": party.id, "token": token}
