"""A fight as plain JSON parts, and a step as the difference that it makes to them."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from gm_assistant.rules.core.fight import AnyFight, Combatant, Entrant
from gm_assistant.rules.core.fog import NO_FOG, Fog
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.step import F

# Fields at their default are left out, so a default is part of the stored format.
Document = dict[str, Any]
Documents = dict[str, Document]
# For each part, the fields that changed as they were and as they became. None: there was no such part.
Change = dict[str, list[Document | None]]

_TABLE, _RULES, _WHO = "table", "rules", "who:"


_MAP, _FOG = "map", "fog"
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _table(fight: AnyFight) -> Document:
    table: Document = _adapter(type(fight)).dump_python(
        fight, mode="json", exclude={"who", "rules", _MAP, _FOG}, exclude_defaults=True
    )
    return table


def party_start(ruleset: Ruleset[F], party: F) -> Document:
    """What the party has besides its members, such as a shared bag."""
    return {key: value for key, value in _table(party).items() if key in ruleset.party_keys}


def with_party_start(ruleset: Ruleset[F], party: F, start: Document) -> F:
    """Raises `ValidationError`."""
    return fight_of(ruleset, {_TABLE: _table(party) | start}, party) if start else party


def combatant_document(ruleset: Ruleset[F], one: Combatant) -> Document:
    document: Document = ruleset.combatants.dump_python(one, mode="json", exclude_defaults=True)
    return document


def start_document(ruleset: Ruleset[F], one: Combatant) -> Document:
    """Also spells out an empty field that joining would fill from the sheet, such as items all used up."""
    document = combatant_document(ruleset, one)
    fresh = combatant_document(ruleset, ruleset.enlist(Entrant(one.id, one.sheet, one.side), one.number))
    emptied: Document = ruleset.combatants.dump_python(
        one, mode="json", include=fresh.keys() - document.keys()
    )
    return document | emptied


def documents_of(
    ruleset: Ruleset[F], fight: F, before: F | None = None, stored: Documents | None = None
) -> dict[str, Document | None]:
    """Every part, or only those that may differ from `before`. Its `stored` parts lend their sheets."""
    parts: dict[str, Document | None] = {_TABLE: _table(fight)}
    if before is None or before.rules is not fight.rules:
        parts[_RULES] = fight.rules.model_dump(mode="json")
    old_map, old_fog = (before.map, before.fog) if before else (None, NO_FOG)
    if fight.map is not old_map:
        parts[_MAP] = fight.map.model_dump(mode="json", exclude_defaults=True) if fight.map else None
    if fight.fog is not old_fog and fight.fog != old_fog:
        parts[_FOG] = None if fight.fog == NO_FOG else fight.fog.document()
    earlier = before.who if before else {}
    for id, one in fight.who.items():
        if (was := earlier.get(id)) is one:
            continue
        if stored and was and was.sheet is one.sheet:
            rest = ruleset.combatants.dump_python(one, mode="json", exclude={"sheet"}, exclude_defaults=True)
            parts[_WHO + id] = rest | {"sheet": stored[_WHO + id]["sheet"]}
        else:
            parts[_WHO + id] = combatant_document(ruleset, one)
    for id in earlier.keys() - fight.who.keys():
        parts[_WHO + id] = None
    return parts


def fight_of(ruleset: Ruleset[F], parts: Mapping[str, Document | None], before: F | None = None) -> F:
    """The fight that these parts make, on their own or laid over `before`."""
    who = dict(before.who) if before else {}
    newcomers = False
    for key, document in parts.items():
        if key.startswith(_WHO):
            id = key.removeprefix(_WHO)
            if document is None:
                who.pop(id, None)
            else:
                newcomers |= id not in who
                who[id] = ruleset.combatants.validate_python(document)
    if newcomers:
        who = dict(sorted(who.items(), key=lambda item: item[1].number))
    keep_rules = before and _RULES not in parts
    rules = before.rules if before and keep_rules else ruleset.house_rules_type.model_validate(parts[_RULES])
    map, fog = (before.map, before.fog) if before else (None, NO_FOG)
    if _MAP in parts:
        map = BattleMap.model_validate(parts[_MAP]) if parts[_MAP] else None
    if _FOG in parts:
        fog = Fog.of(document) if (document := parts[_FOG]) else NO_FOG
    if before and _TABLE not in parts:
        return before.but(who=who, rules=rules, map=map, fog=fog)
    fight: F = _adapter(ruleset.fight_type).validate_python({**(parts[_TABLE] or {}), "rules": rules})
    return fight.but(who=who, map=map, fog=fog)


def departed(ruleset: Ruleset[F], change: Change) -> list[Combatant]:
    """Those who left in this step, as they were when they left."""
    gone = [old for key, (old, new) in change.items() if key.startswith(_WHO) and new is None]
    return [ruleset.combatants.validate_python(document) for document in gone]


def arrived(ruleset: Ruleset[F], change: Change) -> list[Combatant]:
    """Those who joined in this step, as it left them."""
    return departed(ruleset, {key: pair[::-1] for key, pair in change.items()})


def touched(ruleset: Ruleset[F], change: Change, after: F) -> list[Combatant]:
    """Everyone whom this step changed, brought or sent away."""
    ids = [key.removeprefix(_WHO) for key in change if key.startswith(_WHO)]
    return [*after.present(ids), *departed(ruleset, change)]


def fitted(change: Change) -> list[str]:
    """The ids of those who joined in this step, or were given another sheet."""
    halves = {key.removeprefix(_WHO): new for key, (_, new) in change.items() if key.startswith(_WHO)}
    return [id for id, new in halves.items() if new and "sheet" in new]


def with_parts(documents: Documents, parts: Mapping[str, Document | None]) -> Documents:
    return {key: part for key, part in {**documents, **parts}.items() if part is not None}


def change_to(documents: Documents, parts: dict[str, Document | None]) -> Change:
    change: Change = {}
    for key, new in parts.items():
        old = documents.get(key)
        if old is None or new is None:
            change[key] = [old, new]
        elif old != new:
            change[key] = [_differing(old, new), _differing(new, old)]
    return change


def _differing(document: Document, other: Document) -> Document:
    return {field: value for field, value in document.items() if field not in other or other[field] != value}


def parts_after(
    documents: Documents, change: Change, *, backwards: bool = False
) -> dict[str, Document | None]:
    """The changed parts, whole, once the change is made or taken back."""
    parts: dict[str, Document | None] = {}
    for key, pair in change.items():
        old, new = reversed(pair) if backwards else pair
        if old is None or new is None:
            parts[key] = new
        else:
            parts[key] = {field: value for field, value in documents[key].items() if field not in old} | new
    return parts
