"""The phrases. `fight.undo` is the key `undo` of `phrases/fight.toml`, written as `[English, Russian]`.

`{name}` takes a value, `{n:+}` a signed number, and `{n:round|rounds}` the plural form that suits `n`
(Russian gives three: for 1, 2 and 5).

The launcher reads this before anything is installed, so it imports only the standard library.
"""

import json
import locale
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import Any

from gm_assistant.text.keyboard import is_mac, with_written_keys

LANGUAGES = {"en": "English", "ru": "Русский"}

_PHRASES = Path(__file__).parent / "phrases"
_sections: dict[str, Mapping[str, Sequence[str]]] = {}
_language = "en"  # the app's own
# A viewer's, while their view is worded. No other thread or task hears it.
_spoken: ContextVar[str] = ContextVar("language", default="")


def language() -> str:
    return _spoken.get() or _language


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return "ru" if value.lower().startswith("ru") else "en"
    if sys.platform == "win32":
        with suppress(ValueError):
            return "ru" if (locale.getlocale()[0] or "").lower().startswith("ru") else "en"
    return "en"


def set_language(code: str) -> None:
    """For every thread; inside `speaking`, only until that ends."""
    global _language
    if _spoken.get():
        _spoken.set(_known(code))
    else:
        _language = _known(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _spoken.set(_known(code))
    try:
        yield
    finally:
        _spoken.reset(token)


def _known(code: str) -> str:
    return code if code in LANGUAGES else "en"


def add_section(name: str, phrases: Mapping[str, Sequence[str]]) -> None:
    """For a rule system that keeps its phrases elsewhere."""
    _sections[name] = phrases
    _template.cache_clear()


def section(name: str) -> Mapping[str, Sequence[str]]:
    if name not in _sections:
        import tomllib

        _sections[name] = tomllib.loads(_source(name))
    return _sections[name]


def _source(name: str) -> str:
    file = _PHRASES / f"{name}.toml"
    return file.read_text("utf-8") if file.is_file() else ""


@cache
def _lines(name: str) -> dict[str, str]:
    halves = (line.partition(" = ") for line in _source(name).split("\n"))
    return {key.strip('"'): value for key, _, value in halves}


def _phrase(name: str, entry: str) -> Sequence[str] | None:
    """Start-up shows a few phrases of many files, and one line reads as JSON far sooner than its file."""
    if name not in _sections:
        with suppress(ValueError):
            line = _lines(name).get(entry)
            return json.loads(line) if line else None
    return section(name).get(entry)


def template(key: str, code: str | None = None) -> str | None:
    return _template(key, code or _spoken.get() or _language, is_mac())


@lru_cache(maxsize=4096)
def _template(key: str, code: str, mac: bool) -> str | None:
    name, _, entry = key.partition(".")
    both = _phrase(name, entry)
    return with_written_keys(both[code == "ru"]) if both else None


@lru_cache(maxsize=4096)
def pieces(text: str) -> tuple[tuple[str, str | None, str], ...]:
    """The template as runs of literal text, each followed by a field and its format."""
    return tuple((literal, field, spec or "") for literal, field, spec, _ in Formatter().parse(text))


def plural(number: int, forms: Sequence[str]) -> str:
    if len(forms) == 2:
        return forms[abs(number) != 1]
    tens, units = divmod(abs(number) % 100, 10)
    return forms[2 if tens == 1 or not 1 <= units <= 4 else 0 if units == 1 else 1]


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def formatted(value: Any, spec: str = "") -> str:
    if isinstance(value, int):
        if "|" in spec:
            return plural(value, spec.split("|"))
        return signed(value) if spec == "+" else str(value).replace("-", "−")
    return str(value)


def tr(key: str, /, **values: Any) -> str:
    """The phrase in the present language. Values are never read as templates or markup."""
    text = _template(key, _spoken.get() or _language, is_mac())
    if text is None:
        raise KeyError(key)
    if not values and "{" not in text and "}" not in text:
        return text
    said = ""
    for literal, field, spec in pieces(text):
        said += literal if field is None else literal + formatted(values[field], spec)
    return said
