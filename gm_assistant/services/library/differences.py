"""How two versions of an entry differ, in the words that a spreadsheet's columns go by."""

from collections.abc import Iterator, Mapping

from gm_assistant.formats.reading import excerpt
from gm_assistant.formats.tables.columns import words
from gm_assistant.rules.core.model import Model
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.text.formulas import in_language
from gm_assistant.text.pairs import amounts_text

_FORMULAS = ("damage", "heal")


def field_word(field: str, shelf: str = "") -> str:
    return next(iter(words(f"{shelf}.{field}") or words(field)), field.replace("_", " ")).lower()


def differences(shelf: str, old: Model, new: Model, russian: Mapping[str, str]) -> list[str]:
    """Such as `damage: d8 → d10`. `russian` has the Russian for the names in formulas."""
    before, after = dict(_values(old, ())), dict(_values(new, ()))
    found = []
    for path in {**after, **before}:
        was, now = before.get(path), after.get(path)
        if was != now and (was or now or path in before.keys() & after.keys()):
            label = " ".join(field_word(part, shelf) for part in path)
            found.append(f"{label}: {_shown(path[-1], was, russian)} → {_shown(path[-1], now, russian)}")
    return found


def _values(model: Model, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], object]]:
    for field in type(model).model_fields:
        value = getattr(model, field)
        if isinstance(value, Model):
            yield from _values(value, (*path, field))
        else:
            yield (*path, field), value


def _shown(field: str, value: object, russian: Mapping[str, str]) -> str:
    if isinstance(value, bool):
        return tr("rules.yes" if value else "rules.no")
    if isinstance(value, int):
        return formatted(value)
    if not value:
        return tr("library.absent")
    if isinstance(value, dict):
        return amounts_text(value)
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    if field in _FORMULAS:
        return in_language(str(value), russian)[0]
    return excerpt(str(value), 120) if field == "text" else next(iter(words(f"value.{value}")), str(value))
