"""Lists of items and tables of counters, and what an edit of the sheet does to them (IRN-32, IRN-37)."""

from collections.abc import Mapping
from itertools import count

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.core.refitting import renamed_counters
from gm_assistant.rules.irn.sheet import IrnSheet, Item

Items = tuple[Item, ...]


def find(items: Items, name: str) -> Item | None:
    return next((item for item in items if item.name == name), None)


def replaced(items: Items, name: str, new: Item) -> Items:
    """What is used up leaves the list."""
    return tuple(it for it in (new if item.name == name else item for item in items) if it.count)


def with_count(items: Items, name: str, how_many: int) -> Items:
    item = find(items, name)
    return replaced(items, name, item.model_copy(update={"count": how_many})) if item else items


def _alike(first: Item, second: Item) -> bool:
    """Whether they do the same, and so can lie in one heap."""
    return all(
        value == getattr(second, it) for it, value in first if it not in ("name", "count", "worn", "text")
    )


def name_among(items: Items, item: Item) -> str:
    """Its own, unless something that does otherwise has it: then `Potion (2)`."""
    name, numbers = item.name, count(2)
    while (there := find(items, name)) and not _alike(there, item):
        name = f"{item.name[: limits.NAME_LENGTH - 7]} ({next(numbers)})"
    return name


def has_room(items: Items, item: Item) -> bool:
    there = find(items, name_among(items, item))
    return there.count + item.count <= limits.NUMBER if there else len(items) < limits.ITEMS


def with_added(items: Items, item: Item) -> Items:
    name = name_among(items, item)
    if there := find(items, name):
        return with_count(items, name, there.count + item.count)
    return (*items, item.but(name=name)) if item.count else items


def maximum_of(sheet: IrnSheet, counter: str) -> int | None:
    return next((most for name, most in sheet.maxima.items() if fold(name) == fold(counter)), None)


def within_maxima(counters: Mapping[str, int], sheet: IrnSheet) -> dict[str, int]:
    """A counter that only `maxima` names starts full."""
    maxima, present = {fold(name): most for name, most in sheet.maxima.items()}, set(map(fold, counters))
    capped = {name: min(value, maxima.get(fold(name), value)) for name, value in counters.items()}
    return capped | {name: most for name, most in sheet.maxima.items() if fold(name) not in present}


def counters_under(
    had: Mapping[str, int], refitted: Mapping[str, int], old: IrnSheet, new: IrnSheet
) -> dict[str, int]:
    """`refitted` is what the edit of `counters` made of `had`. An edit of `maxima` fills nothing."""
    counters = dict(refitted)
    was = {now: before for before, now in renamed_counters(old.maxima, new.maxima).items()}
    for name in new.maxima:
        before = was.get(name, name)
        if name not in counters and before in had:
            counters[name] = had[before]
            if before != name and before not in new.counters:
                counters.pop(before, None)
    return within_maxima(counters, new)


def _renamed(old: Items, new: Items) -> dict[str, str]:
    """New names by old. An item that appears as one like it goes is that one, renamed."""
    appeared = [item for item in new if not find(old, item.name)]
    renamed = {}
    for gone in (item for item in old if not find(new, item.name)):
        alike = [item for item in appeared if _alike(item, gone)]
        if alike:
            heir = min(alike, key=lambda item: item.count != gone.count)
            appeared.remove(heir)
            renamed[gone.name] = heir.name
    return renamed


def items_under(held: Items, owed: Mapping[str, int], old: Items, new: Items) -> tuple[Items, dict[str, int]]:
    """What one holds and owes once the sheet's list goes from `old` to `new`.

    A count changes by as much as the sheet's did, so what was used or handed over stays gone.
    """
    renamed = _renamed(old, new)
    holding: dict[str, Item] = {}
    for item in held:
        name = renamed.get(item.name, item.name)
        more = holding[name].count if name in holding else 0
        holding[name] = item.but(name=name, count=min(item.count + more, limits.NUMBER))
    owing = {renamed.get(name, name): debt for name, debt in owed.items()}
    before = {renamed.get(item.name, item.name): item for item in old}
    after = {item.name: item for item in new}
    for name, written in (before | after).items():
        was, has = before.get(name), holding.get(name)
        if was and was.but(name=name) == after.get(name):
            continue
        change = (written.count if name in after else 0) - (was.count if was else 0)
        if change > 0:
            change -= owing.pop(name, 0)
            gained, debt = max(0, change), max(0, -change)
        else:
            gained = max(change, -has.count if has else 0)
            debt = owing.pop(name, 0) + gained - change
        if debt:
            owing[name] = debt
        edited = {field: value for field, value in written if not was or getattr(was, field) != value}
        how_many = min((has.count if has else 0) + gained, limits.NUMBER)
        fields = dict(has or written) | edited | {"name": name, "count": how_many}
        # A weapon's damage and Skill go together, so an edit of either takes both from the sheet.
        if edited.keys() & {"damage", "skill"}:
            fields |= {"damage": written.damage, "skill": written.skill}
        holding[name] = Item.model_validate(fields)
    in_order = [
        *(holding[name] for name in after if name in holding),
        *(it for it in holding.values() if it.name not in after),
    ]
    return tuple(item for item in in_order if item.count), owing
