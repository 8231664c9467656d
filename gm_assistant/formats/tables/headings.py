"""Headings that compete for one field: HP and Max HP, Monster and Name, DEX and DEX mod."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from gm_assistant.formats.tables import vocabulary
from gm_assistant.formats.tables.columns import Columns, all_words, plain, plain_words

MODIFIERS = ("dexterity_primary", "intelligence_secondary")


class Standing(IntEnum):
    """Of several headings for a field, the first with the lowest standing gets it."""

    SURE = 0
    USUAL = 1
    CHARACTER = 2
    CREATURE = 3
    RACE = 4
    CURRENT = 5
    NEVER = 6


class Claim(NamedTuple):
    key: str
    standing: Standing
    ambiguous: bool = False


def _joined(heading: str) -> str:
    """MaxHP, max_hp and Max. HP are one heading."""
    return plain(heading).replace(" ", "")


def _any_of(words: Sequence[str] | frozenset[str]) -> str:
    return "|".join(sorted({_joined(word) for word in words}, key=len, reverse=True))


@cache
def _life_heading() -> re.Pattern[str]:
    said = _any_of(plain_words(f"{vocabulary.MOST}, {vocabulary.CURRENT}, {vocabulary.PASSING}"))
    # «Максимум здоровья» and «Запас хитов» put the word in another case.
    life = _any_of([*(it for it in all_words("life") if not it.startswith("Max ")), "здоровья", "хитов"])
    return re.compile(f"({said})?({said})?({life})({said})?({said})?")


@cache
def _qualifiers() -> dict[str, Standing]:
    meanings = (
        (vocabulary.MOST, Standing.SURE),
        (vocabulary.CURRENT, Standing.CURRENT),
        (vocabulary.PASSING, Standing.NEVER),
    )
    return {word: standing for listed, standing in meanings for word in plain_words(listed)}


@cache
def _modifier_heading(key: str) -> re.Pattern[str]:
    mod, stat = _any_of(plain_words(vocabulary.MODIFIER)), _any_of(all_words(key))
    other_case = {"dexterity_primary": "ловкости", "intelligence_secondary": "интеллекта"}[key]
    return re.compile(f"(?:{mod})(?:{stat}|{other_case})|(?:{stat})(?:{mod})")


@lru_cache(maxsize=4096)
def _claim(columns: Columns, heading: str) -> Claim | None:
    whole, unbracketed = _joined(heading), _joined(re.sub(r"[(\[].*", "", heading))
    for form in (whole, unbracketed):
        if found := _life_heading().fullmatch(form):
            said = [_qualifiers()[word] for word in found.group(1, 2, 4, 5) if word]
            ambiguous = found[3] in plain_words(vocabulary.AMBIGUOUS)
            return Claim("life", min(said, default=Standing.USUAL), ambiguous)
    for key in MODIFIERS:
        if key in columns.by_key and _modifier_heading(key).fullmatch(whole):
            return Claim(key, Standing.SURE)
    for form in (plain(heading), plain(re.sub(r"[(\[].*", "", heading))):
        column = columns.exact.get(form)
        for standing, listed in enumerate(vocabulary.STAND_INS, Standing.CHARACTER):
            if form in plain_words(listed) and column in (None, columns.name):
                return Claim("name", Standing(standing))
        if column and column.key in ("name", *MODIFIERS):
            return Claim(column.key, Standing.USUAL)
    return None


def claims(columns: Columns, headings: Sequence[str]) -> dict[int, Claim]:
    """By the place of each heading that could be one of those fields."""
    found = {at: claim for at, heading in enumerate(headings) if (claim := _claim(columns, heading[:200]))}
    # A bare "Max" is of the life to its left, or to its right, or of a bare "Current" beside it.
    bare = {at: it for at, heading in enumerate(headings) if (it := _bare_qualifier(heading)) is not None}
    lives = {at for at, claim in found.items() if claim.key == "life"}
    for at, standing in bare.items():
        if lives & {at - 1, at + 1} or (not lives - {at - 2, at + 2} and bare.keys() & {at - 1, at + 1}):
            found[at] = Claim("life", standing)
    return dict(sorted(found.items()))


def _bare_qualifier(heading: str) -> Standing | None:
    word = plain(heading)
    standing = _qualifiers().get(word)
    # "Total" and "Base" may be of anything.
    if standing is Standing.CURRENT or (standing is Standing.SURE and word.startswith(("ma", "ма"))):
        return standing
    return None


def winners(found: dict[int, Claim]) -> dict[str, int]:
    """The place of the heading that gets each field."""
    best: dict[str, int] = {}
    for at, claim in sorted(found.items(), key=lambda item: (item[1].ambiguous, item[1].standing)):
        if claim.standing is not Standing.NEVER:
            best.setdefault(claim.key, at)
    return best
