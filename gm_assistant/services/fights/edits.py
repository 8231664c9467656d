"""Bringing edited sheets and house rules into the fights under way, as steps that the app takes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.services.fights import party
from gm_assistant.text.catalog import tr

if TYPE_CHECKING:
    from gm_assistant.services.fights.play import Play
    from gm_assistant.services.storage.store import Store


def note(store: "Store", encounter: int, sheet_ids: Iterable[int | None]) -> None:
    """Noted now and brought in by `catch_up`, so that a minute of typing makes one step."""
    key = f"edited:{encounter}"
    store.set(key, sorted({*store.setting(key, []), *filter(None, sheet_ids)}) or None)


def follow_house_rules(play: "Play") -> None:
    if play.fight.rules != play.campaign.house_rules:
        play.do_by_itself("set_house_rules", rules=play.campaign.house_rules)


def catch_up(play: "Play") -> None:
    store, roster = play.campaign.store, play.campaign.roster
    ids = store.setting(f"edited:{play.id}")
    if not ids or play.fight.over:
        return
    with store.write():
        named = roster.named_ids() if play.is_party else set()
        for sheet_id, sheet in roster.get_many(ids).items():
            holders = [one for one in play.fight.who.values() if one.sheet_id == sheet_id]
            if play.is_party and sheet_id not in named:
                # A template that the GM has put there, such as a summoned beast, stays.
                for one in holders:
                    if one.sheet.kind != "template":
                        play.do_by_itself("leave", actor=one.id)
            elif play.is_party and not holders and len(play.fight.who) < limits.COMBATANTS:
                _join_party(play, sheet_id, sheet)
            if stale := [one.id for one in holders if one.sheet != sheet and one.id in play.fight.who]:
                play.do_by_itself("set_sheet", targets=stale, sheet=sheet)
        store.set(f"edited:{play.id}", None)


def _join_party(play: "Play", sheet_id: int, sheet: Any) -> None:
    """A new player character, or anyone who left only because of a sheet that is now back."""
    left = party.departures_by_sheet(play).get(sheet_id)
    if not (left.automatic if left else sheet.kind == "pc"):
        return
    side = left.one.side if left else tr("app.party_side")
    entrant = Entrant(party.name_at_home(play.fight, sheet), sheet, side, sheet_id)
    start = party.as_they_left(play, entrant).start or {}
    if left and left.one.gm_only:
        start["gm_only"] = True
    play.do_by_itself("join", actor=entrant.id, sheet=sheet, side=side, sheet_id=sheet_id, start=start)
