"""Bringing sheets into the roster, whole or not at all, and taking the last import back."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from gm_assistant.formats.reading import FieldPath, Found, Reading, Remark, excerpt
from gm_assistant.formats.tables.columns import columns_of
from gm_assistant.rules.core.formulas.faults import grouped
from gm_assistant.rules.core.model import Model, digest_of, fold
from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import say

Choice = Literal["update", "skip", "add"]
CHOICES: tuple[Choice, ...] = ("update", "skip", "add")
Stock = Mapping[str, Sequence[Model]]
_LAST = "last_import"


class Outcome(NamedTuple):
    added: int
    updated: int
    skipped: int  # also those that an update would leave as they are


def rule_remarks(reading: Reading, rules: HouseRules | None = None) -> list[Remark]:
    """What would go wrong in a fight, such as a formula that names a stat which the sheet lacks."""
    ruleset = reading.system.ruleset
    rules = rules or ruleset.house_rules_type()
    warnings = grouped(it for sheet in reading.sheets for it in ruleset.sheet_warnings(sheet, rules))
    return [Remark(say(reason), who=excerpt(reason.values.get("sheet", ""))) for reason in warnings]


def all_remarks(reading: Reading, rules: HouseRules | None = None) -> list[Remark]:
    """Errors first, then the guesses that change a number, then the rest."""
    remarks = [*reading.remarks, *_usual_numbers(reading), *rule_remarks(reading, rules)]
    return sorted(remarks, key=lambda remark: (not remark.fault, not remark.changes_number))


def _usual_numbers(reading: Reading) -> list[Remark]:
    columns = columns_of(reading.system.ruleset.sheet_type)
    given = {one.given for one in reading.found if one.given is not None}
    lacking = [
        it for it in columns.all if it.has_usual_number and any(it.path not in paths for paths in given)
    ]
    numbers = ", ".join(f"{columns.heading(it)} {it.default}" for it in lacking)
    return [Remark(tr("importing.usual_numbers", numbers=numbers), changes_number=True)] if lacking else []


def namesakes(campaign: Campaign, found: Sequence[Found]) -> list[int | None]:
    """For each, the roster's sheet of that name. Several of one name pair off in order."""
    free: dict[str, list[int]] = {}
    for entry in reversed(campaign.roster.entries()):
        free.setdefault(fold(entry.name), []).append(entry.id)
    return [ids.pop() if (ids := free.get(fold(one.sheet.name))) else None for one in found]


def fresh_stock(campaign: Campaign, stock: Stock | None) -> list[tuple[str, Model]]:
    """Those of its entries that the books lack, or hold in another form."""
    kept = {shelf: set(map(digest_of, campaign.books.entries(shelf))) for shelf in stock or ()}
    return [
        (shelf, it)
        for shelf, entries in (stock or {}).items()
        for it in entries
        if digest_of(it) not in kept[shelf]
    ]


def store(
    campaign: Campaign, found: Sequence[Found], choices: Sequence[Choice], stock: Stock | None = None
) -> Outcome:
    """One transaction. An update with no namesake to update adds the sheet."""
    roster = campaign.roster
    new: list[Found] = []
    renewing: dict[int, Found] = {}
    for one, choice, id in zip(found, choices, namesakes(campaign, found), strict=True):
        if choice == "update" and id is not None:
            renewing[id] = one
        elif choice != "skip":
            new.append(one)
    before = roster.get_many(list(renewing))
    merged = {id: _renewed(before[id], one.sheet, one.given) for id, one in renewing.items()}
    changed = {id: sheet for id, sheet in merged.items() if sheet != before[id]}
    # A portrait that the GM has chosen is never replaced.
    portraits = {id: one.portrait for id, one in renewing.items() if one.portrait and not roster.portrait(id)}
    updated = len({*changed, *portraits})
    fresh = fresh_stock(campaign, stock)
    if new or updated or fresh:
        with campaign.store.writing():
            added = roster.add_many([one.sheet for one in new])
            roster.save_many(changed)
            record = {
                "added": added,
                "updated": [[id, _body(before[id]), digest_of(sheet)] for id, sheet in changed.items()],
                "portraits": [[id, hashlib.sha256(image).hexdigest()] for id, image in portraits.items()],
                "shelved": _shelve(campaign, [*(one.sheet for one in new), *changed.values()], fresh),
            }
            portraits |= {id: one.portrait for id, one in zip(added, new, strict=True) if one.portrait}
            for id, image in portraits.items():
                roster.set_portrait(id, image)
            campaign.store.set(_LAST, record)
    return Outcome(len(new), updated, len(found) - len(new) - updated)


def can_take_back(campaign: Campaign) -> bool:
    return campaign.store.setting(_LAST) is not None


def take_back(campaign: Campaign) -> list[str]:
    """Added sheets go to the deleted ones. Returns the names of updated sheets that stay, as edited since."""
    record, roster, books = campaign.store.setting(_LAST), campaign.roster, campaign.books
    if record is None:
        return []
    sheet_type = campaign.system.ruleset.sheet_type
    with campaign.store.writing():
        now = roster.get_many([id for id, _, _ in record["updated"]])
        untouched = {id: body for id, body, digest in record["updated"] if digest_of(now[id]) == digest}
        roster.save_many({id: sheet_type.model_validate(body) for id, body in untouched.items()})
        roster.delete(*record["added"])
        for id, digest in record["portraits"]:
            if hashlib.sha256(roster.portrait(id) or b"").hexdigest() == digest:
                roster.set_portrait(id, None)
        for shelf, digests in record["shelved"].items():
            learnt = set(digests)
            for entry in books.entries(shelf):
                if digest_of(entry) in learnt:
                    books.remove(shelf, entry.name)
        campaign.store.set(_LAST, None)
    return [sheet.name for id, sheet in now.items() if id not in untouched]


def _shelve(
    campaign: Campaign, sheets: Sequence[Sheet], stock: Sequence[tuple[str, Model]]
) -> dict[str, list[str]]:
    """Puts new Skills and spells in the books, and says which they were."""
    books = campaign.books
    known = {shelf: {entry.name for entry in books.entries(shelf)} for shelf in books.kinds}
    books.learn_from(sheets)
    for shelf, entry in stock:
        books.put(shelf, entry)
    return {
        shelf: [digest_of(entry) for entry in books.entries(shelf) if entry.name not in names]
        for shelf, names in known.items()
    }


def _renewed(old: Any, new: Any, given: frozenset[FieldPath] | None) -> Any:
    """The old sheet or entry, with what the file speaks of taken from the new one."""
    if given is None or () in given:
        return new
    changes = {}
    for field in {path[0] for path in given}.intersection(type(new).model_fields):
        was, now = getattr(old, field), getattr(new, field)
        inner = frozenset(path[1:] for path in given if path[0] == field)
        if isinstance(now, dict):
            now = was | now
        elif isinstance(was, Model) and isinstance(now, Model):
            now = _renewed(was, now, inner)
        elif isinstance(now, tuple) and ("name",) in inner:
            earlier = {entry.name: entry for entry in was}
            now = tuple(_renewed(earlier.get(entry.name, entry), entry, inner) for entry in now)
        changes[field] = now
    if isinstance(new, Sheet) and "notes" not in changes:
        # What the reader could put nowhere but in the notes joins the GM's own.
        kept = [line for line in new.notes.splitlines() if line not in old.notes]
        changes["notes"] = "\n".join(filter(None, (old.notes, *kept)))
    try:
        return old.but(**changes)
    except ValueError:
        # The two do not go together, as when a stat differs only in letter case.
        return old.but(**{field: getattr(new, field) for field in changes})


def _body(model: Model) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_defaults=True)
