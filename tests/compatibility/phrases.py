"""The phrases that a stored step can name: its events, and the words and reasons among their values.

`kept/phrases.txt` has a line for each: the format that first stored it, `event` or `word`, its key, and
the values that it is stored with.
"""

import re
from typing import NamedTuple

from gm_assistant.text.catalog import LANGUAGES, pieces, section, template
from gm_assistant.text.secrecy import declared
from tests.compatibility.releases import KEPT, ROOT

LIST = KEPT / "phrases.txt"
# Sections that the rules name by a key which they put together.
_WHOLE_SECTIONS = ("term", "share", "anima_term", "event", "irn", "anima")


class Phrase(NamedTuple):
    version: int
    kind: str
    key: str
    values: frozenset[str]

    def __str__(self):
        return " ".join((str(self.version), self.kind, self.key, *sorted(self.values)))


def kept_phrases():
    rows = (line.split() for line in LIST.read_text("utf-8").splitlines())
    return [Phrase(int(version), kind, key, frozenset(values)) for version, kind, key, *values in rows]


def templates_of(kind, key):
    keys = (key, f"{key}_detail") if kind == "event" else (key,)
    return [text for it in keys for language in LANGUAGES if (text := template(it, language))]


def values_needed(kind, key):
    return frozenset(field for text in templates_of(kind, key) for _, field, _ in pieces(text) if field)


def present_phrases(root=ROOT):
    """Kinds by key. A reason that cannot be forced is never stored."""
    source = "".join(file.read_text("utf-8") for file in (root / "gm_assistant/rules").rglob("*.py"))
    named = set(re.findall(r'"(\w+\.\w+)"', source))
    never_stored = set(re.findall(r'(?:meaningless|invalid)\(\s*"([\w.]+)"', source))
    never_stored -= set(re.findall(r'because\(\s*"([\w.]+)"', source))
    whole = {f"{name}.{key}" for name in _WHOLE_SECTIONS for key in section(name)}
    words = {key for key in (named | whole) - never_stored if template(key) and not key.endswith("_detail")}
    events = {f"{name}.{key}" for name, keys in declared.__wrapped__().items() for key in keys}
    return dict.fromkeys(words, "word") | dict.fromkeys(events, "event")
