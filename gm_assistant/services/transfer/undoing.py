"""An import, and taking one back, as edits in the history of the sheets."""

from collections.abc import Callable
from typing import Any

from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.library.roster import Roster
from gm_assistant.services.library.sheet_history import Edit
from gm_assistant.services.transfer import importing
from gm_assistant.text.catalog import tr

_LAST = "last_import"


class _Imported(Edit):
    """The campaign's last import, which can be taken out and put in again any number of times."""

    def __init__(self, campaign: Campaign, earlier: dict[str, Any] | None) -> None:
        self._campaign = campaign
        self._earlier = earlier
        self._record: dict[str, Any] = campaign.store.setting(_LAST)
        self._added: list[int] = []
        self._sheets: dict[int, Sheet] = {}
        self._drafts: dict[int, dict[str, object] | None] = {}
        self._portraits: dict[int, bytes | None] = {}
        self._shelved: list[tuple[str, Any]] = []

    def take_out(self) -> list[str]:
        campaign, record = self._campaign, self._record
        roster, present = campaign.roster, {entry.id for entry in campaign.roster.entries()}
        self._added = [id for id in record["added"] if id in present]
        self._sheets = roster.get_many([id for id, *_ in record["updated"]])
        self._drafts = {id: roster.draft(id) for id in self._sheets}
        self._portraits = {id: roster.portrait(id) for id, _ in record["portraits"]}
        shelved = self._books()
        campaign.store.set(_LAST, record)
        kept = importing.take_back(campaign)
        campaign.store.set(_LAST, self._earlier)
        left = self._books()
        self._shelved = [(shelf, it) for (shelf, name), it in shelved.items() if (shelf, name) not in left]
        return kept

    def put_in(self) -> None:
        campaign, roster = self._campaign, self._campaign.roster
        roster.restore(*self._added)
        roster.save_many(self._sheets)
        for id, draft in self._drafts.items():
            roster.set_draft(id, draft)
        for id, image in self._portraits.items():
            roster.set_portrait(id, image)
        for shelf, entry in self._shelved:
            campaign.books.put(shelf, entry)
        campaign.store.set(_LAST, self._record)

    def undo(self, roster: Roster) -> None:
        self.take_out()

    def redo(self, roster: Roster) -> None:
        self.put_in()

    def words(self) -> str:
        return tr("roster.did_import")

    def _books(self) -> dict[tuple[str, str], Any]:
        books = self._campaign.books
        return {(shelf, entry.name): entry for shelf in books.kinds for entry in books.entries(shelf)}


class _TakenBack(_Imported):
    def undo(self, roster: Roster) -> None:
        self.put_in()

    def redo(self, roster: Roster) -> None:
        self.take_out()

    def words(self) -> str:
        return tr("roster.did_take_back")


def noting_import(campaign: Campaign, bring_in: Callable[[], bool]) -> bool:
    """Runs `bring_in`, and gives its answer. An import that it stores joins the history."""
    earlier = campaign.store.setting(_LAST)
    done = bring_in()
    if campaign.store.setting(_LAST) != earlier:
        campaign.sheet_history.note(_Imported(campaign, earlier))
    return done


def take_back(campaign: Campaign) -> list[str]:
    """As `importing.take_back`, but it can be undone."""
    if not importing.can_take_back(campaign):
        return []
    edit = _TakenBack(campaign, None)
    with campaign.store.writing():
        kept = edit.take_out()
        campaign.sheet_history.note(edit)
    return kept
