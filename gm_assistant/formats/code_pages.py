"""Which code page a text that is not Unicode was saved in.

Each page's reading is charged for what real words lack: letters that no one language has together, signs
and capitals inside a word, two alphabets in one word. General detectors need more text than a few names.
"""

import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from gm_assistant.text.collation import searchable

# Of each language: its common letters beyond ASCII, its rare ones, and a charge for being less expected.
_Language = tuple[str, str, float]
_WESTERN: tuple[_Language, ...] = (
    ("éèàç", "êëîïôâûùœÿü", 0),
    ("äöüß", "é", 0),
    ("áéíóñ", "úü", 0),
    ("ãáéçíóê", "õúâôà", 0),
    ("àèòù", "ìé", 0.5),
    ("åæø", "é", 0),
    ("åäö", "é", 0),
    ("àèéíóç", "òúïü", 1),
    ("áéíóúðö", "ýþæ", 2),
)
_CENTRAL: tuple[_Language, ...] = (
    ("łóżęąśń", "ćź", 0),
    ("áíéěřčšžý", "ůúňťďó", 0),
    ("áíéčšžýú", "ľťňďôäóĺŕ", 0.5),
    ("áéöóőü", "íúű", 0),
    ("ăşţâî", "", 0),
    ("čšžć", "đ", 0),
    ("äöüß", "é", 0),
)
_BALTIC: tuple[_Language, ...] = (("ėšžčūų", "ąęį", 0), ("āēīšņ", "ūļķģžč", 0), ("õäöü", "šž", 0))
_TURKISH: tuple[_Language, ...] = (("ışğçöüİ", "âîû", 0),)
_GREEK: tuple[_Language, ...] = (("αοιετνρσςκπμλάίόέηυ", "ήύώωγδθχφβξζψϊϋΐ", 0),)
_CYRILLIC: tuple[_Language, ...] = (
    ("оеаинтсрвлкмдпуя", "ыьгзбчйхжшюцщэфъё", 0),
    ("оеаинтсрвлкмдпуяі", "ьгзбчйхжшюцщфїєґ", 1),
    ("оеантсрвлкмдпуяіы", "ьгзбчйхжшюцэфёў", 2),
    ("оеаинтсрвлкмдпуј", "гзбчхжшцфљњћђџѓќ", 2),
)


class _Page(NamedTuple):
    title: str
    script: str  # the end of its phrase's key
    languages: tuple[_Language, ...]
    charge: float  # for being seldom met


PAGES = {
    "cp1251": _Page("Windows-1251", "cyrillic", _CYRILLIC, 0),
    "cp1252": _Page("Windows-1252", "western", _WESTERN, 0),
    "cp1250": _Page("Windows-1250", "central", _CENTRAL, 0.6),
    "cp1254": _Page("Windows-1254", "turkish", _TURKISH, 1.2),
    "cp1257": _Page("Windows-1257", "baltic", _BALTIC, 1.4),
    "cp1253": _Page("Windows-1253", "greek", _GREEK, 1.5),
    "koi8-u": _Page("KOI8", "cyrillic", _CYRILLIC, 3),
    "cp866": _Page("DOS 866", "cyrillic", _CYRILLIC, 2),
    "mac-cyrillic": _Page("Mac", "cyrillic", _CYRILLIC, 3),
    "mac-roman": _Page("Mac", "western", _WESTERN, 3),
    "mac-latin2": _Page("Mac", "central", _CENTRAL + _BALTIC, 5),
    "iso8859-2": _Page("ISO 8859-2", "central", _CENTRAL, 3),
    "cp850": _Page("DOS 850", "western", _WESTERN, 4),
    "cp852": _Page("DOS 852", "central", _CENTRAL, 5),
}
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_MOST_WORDS = 400
_COMMON, _RARE, _FOREIGN, _IMPOSSIBLE = 1, 2, 6, 12
_PUNCTUATION = "\xa0–—‘’“”„«»…№°×½€•"
_WITHIN_WORDS = "\xa0–—’…"
_VOWELS = set("aeiouyаеиоуыэюяіїєαεηιουω")
_CLEAR_LEAD = 4


class Guess(NamedTuple):
    encoding: str
    # A word as it was read, another page that is about as likely, and the word as that one has it.
    doubt: tuple[str, str, str] | None = None


def guess(data: bytes) -> Guess:
    unplain = (found[0][:60] for found in _WORD.finditer(data) if not found[0].isascii())
    words = list(dict.fromkeys(islice(unplain, _MOST_WORDS * 10)))[:_MOST_WORDS]
    read = {name: [word.decode(name, errors="replace") for word in words] for name in PAGES}
    charges = {name: page.charge + _charge(read[name], page.languages) for name, page in PAGES.items()}
    best, *others = sorted(PAGES, key=charges.__getitem__)
    rival = next((name for name in others if read[name] != read[best]), None)
    # A reading that is itself unlikely may be of a page that is not listed here.
    signs = sum(byte > 127 for word in words for byte in word)
    poor = charges[best] > PAGES[best].charge + 3 * signs
    if rival is None or (charges[rival] - charges[best] >= max(_CLEAR_LEAD, signs / 4) and not poor):
        return Guess(best)
    ours, theirs = next(pair for pair in zip(read[best], read[rival], strict=True) if pair[0] != pair[1])
    return Guess(best, (ours, rival, theirs))


def _charge(words: list[str], languages: tuple[_Language, ...]) -> float:
    signs = Counter(sign for word in words for sign in word if not sign.isascii())
    letters = min(
        charge + sum(count * _sign_charge(sign, common, rare) for sign, count in signs.items())
        for common, rare, charge in languages
    )
    return letters + sum(map(_shape_charge, words))


def _sign_charge(sign: str, common: str, rare: str) -> float:
    if sign in common or sign.lower() in common:
        return _COMMON
    if sign.lower() in rare or sign in _PUNCTUATION:
        return _RARE
    return _FOREIGN if sign.isalpha() else _IMPOSSIBLE


def _is_latin(letter: str) -> bool:
    return letter < "\u0250"


def _shape_charge(word: str) -> float:
    charge = 0.0
    for before, after in pairwise(word):
        if before.isalpha() and after.isalpha() and not (before + after).isascii():
            charge += 6 * (_is_latin(before) != _is_latin(after))
            charge += 5 * (before.islower() and after.isupper())
            charge += 1.5 * (_is_latin(before) and not before.isascii() and not after.isascii())
            charge += 6 * (before == "ς")
            charge += 4 * (before == "ñ" and after not in "aeiouáéíóú")
        elif (before in "»”…" and after.isalpha()) or (before.isalpha() and after in "«„‘№€•"):
            charge += 4
    charge += sum(5 for sign in word[1:-1] if not sign.isalpha() and sign not in _WITHIN_WORDS)
    charge += 4 * (word[0] in "ьыъЬЫЪßğĞ")
    if len(word) > 2 and word.isalpha():
        charge += 3 * _VOWELS.isdisjoint(searchable(word))
        charge += 3 * (word[:2].isupper() and not word.isupper())
        charge += 0.5 * word[0].islower() + 2 * (len(word) > 4 and word.isupper())
    return charge
