"""The party between fights: what passes between it and a fight."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.documents import combatant_document
from gm_assistant.rules.core.events import Event
from gm_assistant.rules.core.fight import Entrant, fresh_names
from gm_assistant.rules.core.step import Step
from gm_assistant.services.fights.history import Departure
from gm_assistant.systems.system import System
from gm_assistant.text.records import record_of

if TYPE_CHECKING:
    from gm_assistant.services.campaign import Campaign
    from gm_assistant.services.fights.play import Play


def _named_characters(members: Iterable[Any]) -> dict[int, Any]:
    """By sheet. A template is nobody in particular, and neither is a sheet that several share."""
    members = [one for one in members if one.sheet_id is not None and one.sheet.kind != "template"]
    uses = Counter(one.sheet_id for one in members)
    return {one.sheet_id: one for one in members if uses[one.sheet_id] == 1}


def name_at_home(home: Any, sheet: Any) -> str:
    return fresh_names(sheet.name, 1, {*home.who, *(one.name for one in home.who.values())})[0]


def departures_by_sheet(play: "Play") -> dict[int, Departure]:
    """The last leaving of each named character who is not in the fight now."""
    here = {None, *(one.sheet_id for one in play.fight.who.values())}
    return {
        it.one.sheet_id: it
        for it in play.history.departures()
        if it.one.sheet_id not in here and it.one.sheet.kind != "template"
    }


def _once_gone(play: "Play", left: Departure) -> Any:
    """Without what leaving costs, such as a spell under way. A deleted sheet costs nothing."""
    if left.automatic:
        return left.one
    fight = play.fight.but(who=play.fight.who | {left.one.id: left.one})
    step = Step(play.system.ruleset, fight, ScriptedAnswers(Random(0)), force=False)
    play.system.ruleset.leaving(step, left.one.id)
    return step.fight.who[left.one.id]


def _carrying(system: System, entrant: Entrant, one: Any, condition: dict[str, Any]) -> Entrant:
    document = combatant_document(system.ruleset, one.but(**condition))
    carried = {field: document[field] for field in condition if field in document}
    if one.life == one.sheet.life:
        # One who is unhurt stays so under a new maximum.
        carried.pop("life", None)
    return entrant._replace(start=carried | (entrant.start or {}))


def with_wounds(campaign: "Campaign", entrants: list[Entrant], fight: Any) -> list[Entrant]:
    """The entrants as the party has them, ready to enter this fight."""
    rules = campaign.system.party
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
            entrant = _carrying(campaign.system, entrant, member, rules.condition(member, home, fight, ids))
        ready.append(entrant)
    return ready


def as_they_left(play: "Play", entrant: Entrant) -> Entrant:
    """Running out of a fight and back in heals nobody."""
    rules = play.system.party
    left = departures_by_sheet(play).get(entrant.sheet_id or 0) if rules else None
    if rules is None or left is None or entrant.sheet.kind == "template":
        return entrant
    one, fight = _once_gone(play, left), play.fight
    ids = {id: id for id in fight.who} | {one.id: entrant.id}
    condition = rules.condition(one, rules.so_far(fight), fight, ids)
    others = {field: value for field, value in (entrant.start or {}).items() if field not in condition}
    return _carrying(play.system, entrant._replace(start=others), one, condition)


def carry_back(play: "Play", fight: Any) -> dict[str, Any]:
    """Store the party's half of a fight's ending, and return the link for the fight's half."""
    rules, ruleset, roster = play.system.party, play.system.ruleset, play.campaign.roster
    assert rules
    party = play.campaign.party()
    home = rules.after_fight(party.fight, fight)
    fled = [_once_gone(play, left) for left in departures_by_sheet(play).values()]
    named = roster.named_ids()
    returning = _named_characters(one for one in (*fight.who.values(), *fled) if one.sheet_id in named)

    members = _named_characters(home.who.values())
    at_home = {one.sheet_id for one in home.who.values()}
    for sheet_id, sheet in roster.get_many([id for id in returning if id not in at_home]).items():
        if len(home.who) < limits.COMBATANTS:
            entrant = Entrant(name_at_home(home, sheet), sheet, returning[sheet_id].side, sheet_id)
            members[sheet_id] = ruleset.enlist(entrant, home.joined + 1).but(gm_only=True)
            home = home.but(who=home.who | {entrant.id: members[sheet_id]}, joined=home.joined + 1)
    returning = {sheet_id: one for sheet_id, one in returning.items() if sheet_id in members}
    ids = {one.id: members[sheet_id].id for sheet_id, one in returning.items()}
    entered = play.history.first_states() if at_home & returning.keys() else {}
    back = {}
    for sheet_id, one in returning.items():
        member, condition = members[sheet_id], rules.condition(one, fight, home, ids)
        if sheet_id in at_home:
            condition = _news(condition, entered.get(one.id, one), one)
        if "life" in condition:
            most = member.sheet.life
            condition["life"] = most if one.life == one.sheet.life else min(one.life, most)
        # One whom the players have met is no secret any more.
        back[member.id] = member.but(**condition, gm_only=member.gm_only and one.gm_only)

    token = uuid4().hex
    event = Event(
        "event.back_from_fight", "", {"fight": play.name, "names": [one.name for one in back.values()]}
    )
    party.history.append(
        home.but(who=home.who | back), [record_of(event)], {}, {"encounter": play.id, "token": token}
    )
    return {"encounter": party.id, "token": token}


def _news(condition: dict[str, Any], entered: Any, one: Any) -> dict[str, Any]:
    """What a fight left untouched must not wipe out a rest, or another fight, that came meanwhile."""

    def untouched(field: str) -> bool:
        value = getattr(one, field)
        # Anything else may be timed, and then the fight's rounds have changed what is left of it.
        return value == getattr(entered, field) and (field in ("life", "counters") or not value)

    return {field: value for field, value in condition.items() if not untouched(field)}
