"""Names as they are listed and searched. Whether two names are the same is for `fold` to say."""

import re
import unicodedata
from functools import lru_cache

from gm_assistant.rules.core.model import fold

# Й, Ї and Ў are letters of their own, though Unicode builds them from an accent.
_MAY_BE_ACCENTED = re.compile("[\xc0-\u03ff\u0450\u045d\u1e00-\u1fff’]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSPLIT = {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_APOSTROPHES = "’ʼ"
# Unicode puts these after Я. Each belongs after the letter given.
_FOLLOWS = {
    "ґ": "г",
    "ђ": "д",
    "є": "е",
    "і": "и",
    "ї": "и",
    "ј": "й",
    "љ": "л",
    "њ": "н",
    "ћ": "т",
    "ў": "у",
}
_OUT_OF_ORDER = re.compile(f"[0-9]+|[{''.join(_FOLLOWS)}]")


def _bare_letter(found: re.Match[str]) -> str:
    if found[0] in _APOSTROPHES:
        return "'"
    letter = _ACCENTS.sub("", unicodedata.normalize("NFD", found[0]))
    return _UNSPLIT.get(letter, letter)


@lru_cache(maxsize=2**15)  # each key press in a search asks about the same texts
def unaccented(folded: str) -> str:
    return folded if folded.isascii() else _MAY_BE_ACCENTED.sub(_bare_letter, folded)


def searchable(text: str) -> str:
    """Without letter case and accents, so that `elodie` finds Élodie."""
    return text.lower() if text.isascii() else unaccented(fold(text))


def _sortable(found: re.Match[str]) -> str:
    piece = found[0]
    return f"{_FOLLOWS[piece]}\uffff{piece}" if piece in _FOLLOWS else piece.zfill(12)


def in_order(unaccented_text: str) -> str:
    return _OUT_OF_ORDER.sub(_sortable, unaccented_text)


def natural(name: str) -> str:
    """A sorting key that puts É with E, and Goblin 2 before Goblin 10."""
    return in_order(searchable(name))
