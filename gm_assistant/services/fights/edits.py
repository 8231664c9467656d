"""Bringing edited sheets and house rules into the fights under way, as steps that the app takes."""

from collections.abc import Collection, Iterable

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.documents import touched
from gm_assistant.rules.core.events import Event
from gm_assistant.rules.core.fight import Combatant, Entrant
from gm_assistant.rules.core.model import digest_of
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.fights import party
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.storage.store import Store
from gm_assistant.text.catalog import tr

_RULES = "rules"


def note(store: Store, encounter: int, sheet_ids: Iterable[int | None]) -> None:
    """Noted now and brought in by `catch_up`, so that a minute of typing makes one step."""
    store.set(f"edited:{encounter}", sorted({*noted(store, encounter), *filter(None, sheet_ids)}) or None)


def noted(store: Store, encounter: int) -> list[int]:
    return list(store.setting(f"edited:{encounter}", []))


def follow_house_rules(play: Logbook) -> None:
    if play.fight.rules != play.campaign.house_rules:
        play.do_by_itself("set_house_rules", rules=play.campaign.house_rules)


def catch_up(play: Logbook) -> None:
    store = play.campaign.store
    if (ids := noted(store, play.id)) and not play.fight.over:
        with store.writing():
            follow_sheets(play, ids)
            store.set(f"edited:{play.id}", None)


def follow_sheets(play: Logbook, sheet_ids: Iterable[int | None], *, just_home: bool = False) -> None:
    roster = play.campaign.roster
    named = roster.named_ids() if play.is_party else set()
    for sheet_id, sheet in roster.get_many(sorted(set(filter(None, sheet_ids)))).items():
        holders = [one for one in play.fight.who.values() if one.sheet_id == sheet_id]
        if play.is_party and sheet_id not in named:
            # A template that the GM has put there, such as a summoned beast, stays.
            for one in holders:
                if one.sheet.kind != "template":
                    _leave_party(play, one, just_home)
        elif play.is_party and not holders and len(play.fight.who) < limits.COMBATANTS:
            _join_party(play, sheet_id, sheet)
        if stale := [one.id for one in holders if one.sheet != sheet and one.id in play.fight.who]:
            play.do_by_itself("set_sheet", targets=stale, sheet=sheet)


def follow_at_once(home: Logbook, sheet_ids: Collection[int]) -> None:
    """The party follows each edit as it is stored. Edits in a row make one step."""
    history = home.history
    while history.last and history.last.automatic and _RULES not in history.last.change:
        concerned = touched(home.system.ruleset, history.last.change, home.fight)
        if not concerned or any(one.sheet_id not in sheet_ids for one in concerned):
            break
        history.drop_last()
    follow_sheets(home, sheet_ids)


def declined(play: Logbook) -> dict[str, str]:
    """Digests of the sheets and house rules that the fight does not follow, as when the GM undid that."""
    waiting = set(map(str, noted(play.campaign.store, play.id)))
    return {key: digest for key, digest in _not_followed(play).items() if key not in waiting}


def follow_since(play: Logbook, was_declined: dict[str, str]) -> None:
    """Bring in all that has changed since `declined` was asked."""
    changed = [key for key, digest in _not_followed(play).items() if was_declined.get(key) != digest]
    if _RULES in changed:
        follow_house_rules(play)
    follow_sheets(play, (int(key) for key in changed if key != _RULES))


def _not_followed(play: Logbook) -> dict[str, str]:
    who, rules = play.fight.who.values(), play.campaign.house_rules
    sheets = play.campaign.roster.get_many(list({one.sheet_id for one in who if one.sheet_id}))
    stale = {one.sheet_id for one in who if one.sheet_id and one.sheet != sheets[one.sheet_id]}
    found = {str(sheet_id): digest_of(sheets[sheet_id]) for sheet_id in sorted(stale)}
    return found if play.fight.rules == rules else found | {_RULES: digest_of(rules)}


def _leave_party(play: Logbook, one: Combatant, just_home: bool) -> None:
    """One who came home only to leave their wounds there was not seen to arrive."""
    step = play.own_step("leave", actor=one.id)
    play.store_own(
        step._replace(events=[Event("event.wounds_kept", "", {"actor": one})]) if just_home else step
    )


def _join_party(play: Logbook, sheet_id: int, sheet: Sheet) -> None:
    """A new player character, or anyone who left only because of a sheet that is now back."""
    left = party.departures_by_sheet(play).get(sheet_id)
    if not (left.automatic if left else sheet.kind == "pc"):
        return
    side = left.one.side if left else tr("app.party_side")
    entrant = Entrant(party.name_at_home(play.fight, sheet), sheet, side, sheet_id)
    start = party.as_they_left(play, entrant).start or {}
    if left and left.one.gm_only:
        start["gm_only"] = True
    step = play.own_step("join", actor=entrant.id, sheet=sheet, side=side, sheet_id=sheet_id, start=start)
    if left:
        step = step._replace(fight=party.under_number(step.fight, entrant.id, left.one.number))
    play.store_own(step)
