"""The party between fights: what passes between it and a fight. The policy is in `PartyRules`."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import TypeVar
from uuid import uuid4

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.documents import start_document
from gm_assistant.rules.core.events import Event
from gm_assistant.rules.core.fight import AnyFight, Combatant, Entrant, fresh_names
from gm_assistant.rules.core.party import Carried, Stay
from gm_assistant.rules.core.refitting import refitted
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.rules.core.step import Step
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.history import Departure, Twin
from gm_assistant.services.fights.logbook import Logbook, party_of
from gm_assistant.systems.system import System
from gm_assistant.text.records import record_of

_Someone = TypeVar("_Someone", bound=Combatant | Entrant)


def _by_sheet(members: Iterable[_Someone]) -> dict[int, _Someone]:
    """A sheet that several share is nobody in particular."""
    members = list(members)
    uses = Counter(one.sheet_id for one in members)
    return {one.sheet_id: one for one in members if one.sheet_id is not None and uses[one.sheet_id] == 1}


def _named_characters(members: Iterable[_Someone]) -> dict[int, _Someone]:
    """By sheet. A template is nobody in particular."""
    return _by_sheet(one for one in members if one.sheet.kind != "template")


def name_at_home(home: AnyFight, sheet: Sheet) -> str:
    return fresh_names(sheet.name, 1, {*home.who, *(one.name for one in home.who.values())})[0]


def under_number(home: AnyFight, id: str, number: int) -> AnyFight:
    """One who is back has the key, and so the place, that they had."""
    if any(one.number == number for one in home.who.values()):
        return home
    who = home.who | {id: home.who[id].but(number=number)}
    return home.but(who=dict(sorted(who.items(), key=lambda item: item[1].number)))


def departures_by_sheet(play: Logbook) -> dict[int, Departure]:
    """The last leaving of each named character who is not in the fight now."""
    here = {one.sheet_id for one in play.fight.who.values()}
    return {
        it.one.sheet_id: it
        for it in play.history.departures()
        if it.one.sheet_id is not None and it.one.sheet_id not in here and it.one.sheet.kind != "template"
    }


def _once_gone(play: Logbook, left: Departure) -> Combatant:
    """Without what leaving costs, such as a spell under way. A deleted sheet costs nothing."""
    if left.automatic:
        return left.one
    fight = play.fight.but(who=play.fight.who | {left.one.id: left.one})
    step = Step(play.system.ruleset, fight, ScriptedAnswers(Random(0)), force=False)
    play.system.ruleset.leaving(step, left.one.id)
    return step.fight.who[left.one.id]


def _absent(play: Logbook) -> dict[int, Combatant]:
    """By sheet, those who have left. They keep their wounds wherever they are."""
    return {sheet_id: _once_gone(play, left) for sheet_id, left in departures_by_sheet(play).items()}


def _carrying(system: System, entrant: Entrant, one: Combatant, carried: Carried) -> Entrant:
    document = start_document(system.ruleset, one.changed(carried))
    start = {field: document[field] for field in carried if field in document}
    return entrant._replace(start=start | (entrant.start or {}))


def with_wounds(campaign: Contents, entrants: list[Entrant], fight: AnyFight) -> list[Entrant]:
    """The entrants as the party has them, ready to enter this fight."""
    rules, party = campaign.system.party, party_of(campaign)
    if rules is None or party is None:
        return entrants
    members = _absent(party) | _named_characters(party.fight.who.values())
    everyone: list[Combatant | Entrant] = [*fight.who.values(), *entrants]
    coming = _named_characters(everyone)
    ids = {members[sheet_id].id: one.id for sheet_id, one in coming.items() if sheet_id in members}
    ready = []
    for entrant in entrants:
        if entrant.sheet_id in members and entrant.sheet_id in coming:
            member = refitted(members[entrant.sheet_id], entrant.sheet)
            carried = rules.carried(member, party.fight, fight, ids)
            if "life" in (entrant.start or {}):
                carried.pop("life_before_cap", None)
            entrant = _carrying(campaign.system, entrant, member, carried)
        ready.append(entrant)
    return ready


def as_they_left(play: Logbook, entrant: Entrant) -> Entrant:
    """Running out of a fight and back in heals nobody."""
    rules = play.system.party
    left = departures_by_sheet(play).get(entrant.sheet_id or 0) if rules else None
    if rules is None or left is None or entrant.sheet.kind == "template":
        return entrant
    one, fight = refitted(_once_gone(play, left), entrant.sheet), play.fight
    ids = {id: id for id in fight.who} | {one.id: entrant.id}
    carried = rules.carried(one, rules.so_far(fight), fight, ids)
    others = {field: value for field, value in (entrant.start or {}).items() if field not in carried}
    return _carrying(play.system, entrant._replace(start=others), one, carried)


def carry_back(play: Logbook, fight: AnyFight) -> Twin:
    """Store the party's half of a fight's ending, and return the link for the fight's half.

    One whose sheet is deleted comes home too. The caller sends them on, and they keep their wounds.
    """
    rules, party = play.system.party, party_of(play.campaign)
    assert rules and party
    named = play.campaign.roster.named_ids()
    stays = _stays(play, fight, named)
    before, strangers = _with_room_for(party, stays, named)
    after = rules.after_fight(before, fight)
    members = _named_characters(after.who.values())
    stays = {sheet_id: stay for sheet_id, stay in stays.items() if sheet_id in members}
    ids = {stay.last.id: members[sheet_id].id for sheet_id, stay in stays.items()}

    back, clashes = {}, []
    for sheet_id, stay in stays.items():
        member = members[sheet_id]
        if sheet_id in strangers:
            member = member.changed(rules.carried(refitted(stay.last, member.sheet), fight, after, ids))
        else:
            member, clashed = rules.coming_home(stay, member.id, before, after, ids)
            if clashed:
                clashes.append(Event("event.changed_twice", "", {"target": member, "fight": play.name}))
        # One whom the players have met is no secret any more.
        back[member.id] = member.but(gm_only=member.gm_only and stay.last.gm_only)

    names = [one.name for one in back.values() if one.sheet_id in named]
    events = [Event("event.back_from_fight", "", {"fight": play.name, "names": names}), *clashes]
    events += [
        it for id, one in after.who.items() if id not in back for it in rules.stayed_home(one, after, fight)
    ]
    token = uuid4().hex
    party.history.append(
        rules.settled(after.but(who=after.who | back)),
        list(map(record_of, events)),
        {},
        Twin(encounter=play.id, token=token),
    )
    return Twin(encounter=party.id, token=token)


def _stays(play: Logbook, fight: AnyFight, named: set[int]) -> dict[int, Stay]:
    """By sheet, of those who are somebody in particular, or were when they entered."""
    everyone = _by_sheet([*fight.who.values(), *_absent(play).values()])
    stays: dict[int, Stay] = {}
    for then, one in play.history.fittings():
        if one.sheet_id not in everyone:
            continue
        if stay := stays.get(one.sheet_id):
            stays[one.sheet_id] = stay._replace(untouched=refitted(stay.untouched, one.sheet))
        else:
            stays[one.sheet_id] = Stay(then, one, everyone[one.sheet_id], fight)
    return {id: stay for id, stay in stays.items() if id in named or _first_sheet(stay).kind != "template"}


def _first_sheet(stay: Stay) -> Sheet:
    return stay.began.who[stay.untouched.id].sheet


def _with_room_for(party: Logbook, stays: dict[int, Stay], named: set[int]) -> tuple[AnyFight, set[int]]:
    """The party with everyone who returns in it, and the sheets of those who were never there before."""
    home, absent = party.fight, _absent(party)
    here = {one.sheet_id for one in home.who.values()}
    missing = [id for id in stays if id not in here][: max(0, limits.COMBATANTS - len(home.who))]
    sheets = party.campaign.roster.get_many([id for id in missing if id in named])
    for sheet_id in missing:
        stay, known, number = stays[sheet_id], absent.get(sheet_id), home.joined + 1
        sheet = sheets.get(sheet_id) or (known.sheet if known else _first_sheet(stay))
        id = name_at_home(home, sheet)
        if known:
            member = refitted(known, sheet).but(id=id, name=id, number=number)
        else:
            entrant = Entrant(id, sheet, stay.last.side, sheet_id, {"gm_only": True})
            member = party.system.ruleset.enlist(entrant, number)
        home = home.but(who=home.who | {id: member}, joined=number)
        if known:
            home = under_number(home, id, known.number)
    return home, set(missing) - absent.keys()
