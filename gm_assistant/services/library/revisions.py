"""One change to the books, the house rules and any number of sheets, which is undone as a whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar

from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.services.library.books import Books
from gm_assistant.services.library.roster import Roster
from gm_assistant.services.library.sheet_history import Edit, SheetHistory
from gm_assistant.services.storage.store import Store
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr

DRAFTS = "draft:library"
M = TypeVar("M", bound=Model)


class Holdings(Protocol):
    """What the library needs of a campaign."""

    store: Store
    system: System[AnyFight]
    house_rules: HouseRules
    roster: Roster
    books: Books

    @property
    def sheet_history(self) -> SheetHistory: ...

    def set_house_rules(self, rules: HouseRules) -> None: ...


class Swap(NamedTuple):
    """An entry of a shelf, before and after. None: there was no such entry."""

    shelf: str
    old: Model | None
    new: Model | None


def name_of(entry: Model) -> str:
    return str(vars(entry)["name"])


def draft_key(shelf: str, name: str) -> str:
    return f"{shelf}/{name}"


def swapped(entries: tuple[Model, ...], old: Model | None, new: Model | None) -> tuple[Model, ...]:
    """The new entry stands where the old one, or its own namesake, stood."""
    names = {name_of(it) for it in (old, new) if it}
    place = next((at for at, it in enumerate(entries) if name_of(it) in names), len(entries))
    after = (it for it in entries[place:] if name_of(it) not in names)
    return (*entries[:place], *filter(None, [new]), *after)


def _turned(now: M, old: M, new: M) -> M:
    """Only the fields that differ, so that what was changed elsewhere meanwhile stays."""
    fields = (name for name in type(new).model_fields if getattr(old, name) != getattr(new, name))
    return now.but(**{name: getattr(new, name) for name in fields})


@dataclass
class Revision(Edit):
    campaign: Holdings
    phrase: str
    name: str = ""
    swaps: tuple[Swap, ...] = ()
    rules: tuple[HouseRules, HouseRules] | None = None  # for the fields that are no shelves
    sheets: Mapping[int, tuple[Sheet, Sheet]] = field(default_factory=dict)
    shown: tuple[str, str] | None = None  # the shelf and the entry that it is about, if none is swapped

    def make(self) -> None:
        with self.campaign.store.writing():
            self.redo(self.campaign.roster)
            self.campaign.sheet_history.note(self)

    def undo(self, roster: Roster) -> None:
        self._turn([Swap(shelf, new, old) for shelf, old, new in reversed(self.swaps)], 1, 0)

    def redo(self, roster: Roster) -> None:
        self._turn(list(self.swaps), 0, 1)

    def words(self) -> str:
        return tr(self.phrase, name=self.name)

    def _turn(self, swaps: list[Swap], start: int, end: int) -> None:
        campaign = self.campaign
        rules, drafts = campaign.house_rules, dict(campaign.store.setting(DRAFTS, {}))
        if self.rules:
            rules = _turned(rules, self.rules[start], self.rules[end])
        lists = {shelf: getattr(rules, shelf) for shelf in campaign.system.rule_shelves}
        for shelf, old, new in swaps:
            if old:
                drafts.pop(draft_key(shelf, name_of(old)), None)
            if shelf in lists:
                lists[shelf] = swapped(lists[shelf], old, new)
                continue
            if old:
                campaign.books.remove(shelf, name_of(old))
            if new:
                campaign.books.put(shelf, new)
        campaign.store.set(DRAFTS, drafts or None)
        if (rules := rules.but(**lists)) != campaign.house_rules:
            campaign.set_house_rules(rules)
        if self.sheets:
            now = campaign.roster.get_many(list(self.sheets))
            campaign.roster.save_many(
                {id: _turned(now[id], pair[start], pair[end]) for id, pair in self.sheets.items()}
            )
