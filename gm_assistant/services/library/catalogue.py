"""The library: the entries of the books and of the house rules' own lists, and the sheets that have each."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from database import sheets
from database.payloads import to_text
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.fight import fresh_names
from gm_assistant.rules.core.model import Model, fold
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.library.mentions import mentions, renamed
from gm_assistant.services.library.revisions import (
    DRAFTS,
    Holdings,
    Revision,
    Swap,
    draft_key,
    name_of,
    swapped,
)
from gm_assistant.text.catalog import tr
from gm_assistant.text.collation import natural

Typed = Mapping[str, object]


class Holder(NamedTuple):
    sheet_id: int
    sheet: Sheet
    copy: Model | None  # its own entry of that name
    mentions: tuple[tuple[str, str], ...]


class Library:
    """Each change is one transaction, and one edit in the history of the sheets."""

    def __init__(self, campaign: Holdings) -> None:
        self._campaign = campaign
        self._system = campaign.system
        self.shelves = self._system.shelves | self._system.rule_shelves

    def entries(self, shelf: str) -> list[Model]:
        if shelf in self._system.shelves:
            return self._campaign.books.entries(shelf)
        return sorted(getattr(self._campaign.house_rules, shelf), key=lambda it: natural(name_of(it)))

    def entry(self, shelf: str, name: str) -> Model | None:
        return next((it for it in self.entries(shelf) if name_of(it) == name), None)

    def holders(self, shelf: str, name: str) -> list[Holder]:
        """In the roster's order: those who took the entry, and those who only name it."""
        campaign, fields = self._campaign, self._system.mentions.get(shelf, ())
        quoted = fold(to_text(name))
        with campaign.store.reading() as sql:
            likely = set(sheets.matching(sql, lambda body: quoted in fold(body)))
        found = []
        ids = [it.id for it in campaign.roster.entries() if it.id in likely]
        for id, sheet in campaign.roster.get_many(ids).items():
            taken = getattr(sheet, shelf) if shelf in self._system.shelves else ()
            copy = next((it for it in taken if it.name == name), None)
            found.append(Holder(id, sheet, copy, tuple(mentions(sheet, fields, name)) if fields else ()))
        return [it for it in found if it.copy or it.mentions]

    def fitted(self, shelf: str, entry: Model, copy: Model) -> Model:
        """The entry with what is the character's own, such as a rank, kept from its copy."""
        return entry.but(**{field: getattr(copy, field) for field in self._system.own_fields.get(shelf, ())})

    def add(self, shelf: str, fields: Typed) -> Model:
        """Under the name given, with a number if that is taken."""
        (name,) = fresh_names(str(fields["name"]), 1, set(map(name_of, self.entries(shelf))))
        entry = self.shelves[shelf].model_validate({**fields, "name": name})
        Revision(self._campaign, "library.did_add", name, (Swap(shelf, None, entry),)).make()
        return entry

    def delete(self, shelf: str, entry: Model) -> None:
        """Sheets keep their copies."""
        Revision(self._campaign, "library.did_delete", name_of(entry), (Swap(shelf, entry, None),)).make()

    def objection(self, shelf: str, entry: Model, name: str) -> str:
        """Why the entry cannot take this name, or "". Letter case alone does not tell two names apart."""
        was = name_of(entry)
        if name == was:
            return ""
        if any(fold(name_of(it)) == fold(name) for it in self.entries(shelf) if name_of(it) != was):
            return tr("problem.repeated", name=name)
        for _, sheet, copy, _ in self.holders(shelf, was):
            if copy and any(fold(it.name) == fold(name) for it in getattr(sheet, shelf) if it is not copy):
                return tr("library.has_both", sheet=sheet.name, name=name)
        return ""

    def rewrite(self, shelf: str, old: Model, new: Model) -> int:
        """A new name reaches every copy and mention at once. Returns how many sheets that changed."""
        was, now = name_of(old), name_of(new)
        if objection := self.objection(shelf, old, now):
            raise Refused([meaningless("library.clash", "", cause=objection)])
        swaps, changed = [Swap(shelf, old, new)], {}
        if was != now:
            fields = self._system.mentions.get(shelf, ())
            for other in self.shelves:
                pairs = ((it, renamed(it, fields, was, now)) for it in self.entries(other) if it != old)
                swaps += [Swap(other, before, after) for before, after in pairs if after is not before]
            changed = {it.sheet_id: self._renaming(shelf, it, was, now) for it in self.holders(shelf, was)}
        if new != old:
            Revision(self._campaign, "library.did_edit", was, tuple(swaps), sheets=changed).make()
        return len(changed)

    def pass_on(self, shelf: str, entry: Model, sheet_ids: Collection[int]) -> int:
        """Returns how many sheets changed."""
        name, changed = name_of(entry), {}
        for id, sheet, copy, _ in self.holders(shelf, name):
            if id in sheet_ids and copy and (fitted := self.fitted(shelf, entry, copy)) != copy:
                changed[id] = sheet, sheet.but(**{shelf: swapped(getattr(sheet, shelf), copy, fitted)})
        if changed:
            Revision(self._campaign, "library.did_pass_on", name, sheets=changed, shown=(shelf, name)).make()
        return len(changed)

    def draft(self, shelf: str, name: str) -> Typed | None:
        """The entry as it was typed, if that is not stored yet or not valid."""
        draft: Typed | None = self._campaign.store.setting(DRAFTS, {}).get(draft_key(shelf, name))
        return draft

    def set_draft(self, shelf: str, name: str, draft: Typed | None) -> None:
        drafts = self._campaign.store.setting(DRAFTS, {}) | {draft_key(shelf, name): draft}
        self._campaign.store.set(DRAFTS, {key: it for key, it in drafts.items() if it is not None} or None)

    def _renaming(self, shelf: str, holder: Holder, was: str, now: str) -> tuple[Sheet, Sheet]:
        sheet = holder.sheet
        if holder.copy:
            taken = getattr(sheet, shelf)
            sheet = sheet.but(**{shelf: swapped(taken, holder.copy, holder.copy.but(name=now))})
        return holder.sheet, renamed(sheet, self._system.mentions.get(shelf, ()), was, now)
