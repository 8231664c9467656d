"""Text as the search compares it, and the piece of it to show."""

import re
from collections.abc import Sequence

from gm_assistant.text.collation import searchable

_WORD = re.compile(r"[^\W_]+")
_STRESS_MARKS = re.compile("[\u0300-\u036f\xad]")
_BEFORE, _LONGEST = 24, 110


def folded(text: str) -> str:
    bare = searchable(text)
    return bare if bare.isascii() else _STRESS_MARKS.sub("", bare)


def words_in(folded_text: str) -> list[str]:
    """Each once."""
    return list(dict.fromkeys(_WORD.findall(folded_text)))


def _start(folded_text: str, beginning: str) -> int:
    """Where a word begins so, or -1."""
    at = folded_text.find(beginning)
    while at > 0 and folded_text[at - 1].isalnum():
        at = folded_text.find(beginning, at + 1)
    return at


def best_line(folded_text: str, beginnings: Sequence[str]) -> int | None:
    """The number of the first line that holds the most of them."""
    best, most = None, 0
    for number, line in enumerate(folded_text.split("\n")):
        held = sum(_start(line, word) >= 0 for word in beginnings)
        if held > most:
            best, most = number, held
            if most == len(beginnings):
                break
    return best


def excerpt(line: str, beginnings: Sequence[str]) -> str:
    """From a little before the first word found. Folding moves a place by a letter or two at most."""
    bare = folded(line)
    at = min((at for word in beginnings if (at := _start(bare, word)) >= 0), default=0)
    start = line.find(" ", at - _BEFORE, at) + 1 if at > _BEFORE else 0
    start = start or (at if at > _BEFORE else 0)
    piece = " ".join(line[start : start + _LONGEST].split())
    return f"{'…' if start else ''}{piece}{'…' if start + _LONGEST < len(line) else ''}"
