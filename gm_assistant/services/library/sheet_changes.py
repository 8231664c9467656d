"""A dated change of a sheet: what it says, and the sheet without it."""

from collections.abc import Iterator, Mapping

from pydantic import JsonValue, ValidationError

from gm_assistant.formats.reading import excerpt
from gm_assistant.formats.tables.columns import words
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.library.annals import SheetChange
from gm_assistant.text.catalog import formatted, tr

# The keys of these tables are the GM's own words.
_OWN_KEYS = ("counters", "stats", "extra", "maxima", "takes", "cost")
_PLAIN_TABLES = ("counters", "stats", "extra")
_PROSE = ("notes", "text")
_USERS_WORDS = ("name", "tags", "extra", "skill", "damage_type", "inflicts")
_LONGEST_VALUE = 40
_Table = dict[str, JsonValue]


def _by_name(entries: JsonValue) -> _Table | None:
    """A list of entries with distinct names, as a table."""
    if not isinstance(entries, list):
        return None
    named: _Table = {str(it["name"]): it for it in entries if isinstance(it, dict) and "name" in it}
    return named if len(named) == len(entries) else None


def _paired(old: _Table, new: _Table) -> _Table:
    """`old` under the new names, where an entry was renamed in its place."""
    if len(old) != len(new):
        return old
    return {
        now if was not in new and now not in old else was: old[was] for was, now in zip(old, new, strict=True)
    }


def change_text(change: SheetChange) -> str:
    """Such as `Fire 4 → 5`, in the present language."""
    if gain := change.gain:
        return tr("annals.gained", counter=gain.counter, amount=gain.amount, fight=gain.fight)
    said = (
        line
        for field, new in change.after.items()
        for line in _lines(_word(field), field, change.before.get(field), new)
    )
    return "; ".join(said) or tr("annals.reordered")


def _word(field: str) -> str:
    return next(iter(words(field)), field.replace("_", " ").capitalize())


def _lines(label: str, field: str, old: JsonValue, new: JsonValue) -> Iterator[str]:
    if old == new:
        return
    was, now = _by_name(old), _by_name(new)
    if was is not None and now is not None:
        was = _paired(was, now)
        for name in was | now:
            if name in was and name in now:
                yield from _lines(name, "", was[name], now[name])
            else:
                yield tr("annals.added" if name in now else "annals.removed", what=label, name=name)
    elif isinstance(old, dict) or isinstance(new, dict):
        was, now = (it if isinstance(it, dict) else {} for it in (old, new))
        for key in was | now:
            if was.get(key) or now.get(key) or field in _OWN_KEYS:
                inner = field if field in _OWN_KEYS else key
                yield from _lines(_label_of(label, field, key), inner, was.get(key), now.get(key))
    elif field in _PROSE:
        yield tr("annals.rewritten", what=label)
    else:
        yield f"{label} {_shown(field, old)} → {_shown(field, new)}"


def _label_of(label: str, field: str, key: str) -> str:
    if field in _OWN_KEYS:
        return key if field in _PLAIN_TABLES else f"{label} {key}"
    if key in ("rank", "count"):
        return label
    return f"{label}, {_word('skills.damage' if key == 'damage' else key).lower()}"


def _shown(field: str, value: JsonValue) -> str:
    if isinstance(value, bool):
        return tr("rules.yes" if value else "rules.no")
    if isinstance(value, int):
        return formatted(value)
    if not value:
        return "–"
    if isinstance(value, list):
        return ", ".join(_shown(field, it.get("name") if isinstance(it, dict) else it) for it in value)
    known = [] if field in _USERS_WORDS else words(f"value.{value}")
    return known[0] if known else excerpt(str(value), _LONGEST_VALUE)


def without(change: SheetChange, sheet: Sheet, counters: Mapping[str, int]) -> Sheet:
    """The sheet with this change taken back, and every later one kept. `counters` are those of the moment."""
    if gain := change.gain:
        if gain.counter not in sheet.counters:
            raise _changed_since()
        left = max(0, counters.get(gain.counter, sheet.counters[gain.counter]) - gain.amount)
        had = change.before.get("counters")
        was_new = isinstance(had, dict) and gain.counter not in had
        kept = sheet.counters | {gain.counter: left}
        if was_new and not left:
            del kept[gain.counter]
        return sheet.but(counters=kept)
    present = sheet.model_dump(mode="json")
    fields = {
        field: _reverted(old, change.after[field], present[field]) for field, old in change.before.items()
    }
    try:
        return type(sheet).model_validate(present | fields)
    except ValidationError:
        raise _changed_since() from None


def _reverted(old: JsonValue, new: JsonValue, present: JsonValue) -> JsonValue:
    """None stands for an entry that is not there."""
    if present == new:
        return old
    if old in (new, present):
        return present
    was, now, has = _by_name(old), _by_name(new), _by_name(present)
    if was is not None and now is not None and has is not None:
        return list(_reverted_table(_paired(was, now), now, has).values())
    if isinstance(old, dict) and isinstance(new, dict) and isinstance(present, dict):
        return _reverted_table(old, new, present)
    raise _changed_since()


def _reverted_table(old: _Table, new: _Table, present: _Table) -> _Table:
    table = {key: _reverted(old.get(key), new.get(key), present.get(key)) for key in present | old}
    return {key: value for key, value in table.items() if value is not None}


def _changed_since() -> Refused:
    return Refused([meaningless("annals.changed_since", "")])
