"""What an upgrade with no text of its own does, worded from the modifiers that it sets off."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from gm_assistant.formats.battlescribe.library import Library

_OWN = ("modifiers/modifier", "modifierGroups//modifier")
_TESTS = ("conditions/*", "conditionGroups//condition", "repeats/*")
_SIGNS = {"set": "= ", "increment": "+", "decrement": "−", "multiply": "×", "append": "+ "}


def changes(library: Library, entry: Element, *upgrade: Element) -> list[str]:
    """Lines such as "LP +4". `upgrade` is its entry, and the link by which `entry` offers it."""
    ids = {id for it in upgrade if (id := it.get("id"))}
    own = [it for part in upgrade for path in _OWN for it in part.iterfind(path)]
    linked = (library.target(link) for link in entry.iterfind("infoLinks/*"))
    holders = [entry, *(it for it in linked if it is not None)]
    set_off = [modifier for holder in holders for modifier in _waiting_for(holder, ids)]
    labels = {
        it.get("typeId"): it.get("name", "") for holder in holders for it in holder.iter("characteristic")
    }
    lines = []
    for modifier in (*own, *set_off):
        field = library.by_id.get(modifier.get("field", ""))
        named = field is not None and field.tag == "characteristicType"
        label = field.get("name") if field is not None and named else labels.get(modifier.get("field", ""))
        if label:
            lines.append(f"{label} {_SIGNS.get(modifier.get('type', ''), '')}{modifier.get('value', '')}")
    return list(dict.fromkeys(lines))


def _waiting_for(holder: Element, ids: set[str]) -> Iterator[Element]:
    for guarded in (*holder.iter("modifier"), *holder.iter("modifierGroup")):
        tests = (it for path in _TESTS for it in guarded.iterfind(path))
        if any(it.get("childId") in ids and _asks_for_one(it) for it in tests):
            yield from guarded.iter("modifier")


def _asks_for_one(test: Element) -> bool:
    kind, none = test.get("type"), test.get("value") in ("0", "0.0")
    return kind not in ("lessThan", "atMost", "notInstanceOf") and not (kind == "equalTo" and none)
