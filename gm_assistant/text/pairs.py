"""Small tables as people write them in one line: `mana 3, arrow`, `fire: half`, `4 / 12`."""

import re
from collections.abc import Callable, Mapping

_BETWEEN = re.compile(r"[,;\n]")
_NUMBER_LAST = re.compile(r"(.*?\S)(?:\s*[:=×*]\s*|\s+[xх]\s*|\s+[-–—]\s+|\s+)\(?([0-9]{1,9})\)?")
_NUMBER_FIRST = re.compile(r"([0-9]{1,9})(?:\s*[×*]\s*|\s*[xх]\s+|\s*)([^\W\d].*)")
_NAME_AND_WORD = re.compile(r"\s*(?:[:=(]|\s[-–—]\s)\s*")
_OUT_OF = re.compile(r"\s*(?:[/\\]|(?<![^\W\d])(?:out of|of|из)(?![^\W\d]))\s*", re.IGNORECASE)
_LONGEST = 300  # of one name with its value


def listed(text: str) -> list[str]:
    return [" ".join(piece.split()) for piece in _BETWEEN.split(text) if piece.strip()]


def amounts_text(amounts: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {number}" for name, number in amounts.items())


def amount_of(piece: str) -> tuple[str, int] | None:
    """`mana 3`, `3 mana`, `mana: 3` or `potion x2`. A name alone is 1, and a number alone is nothing."""
    if len(piece) > _LONGEST or not any(map(str.isalpha, piece)):
        return None
    if found := _NUMBER_LAST.fullmatch(piece):
        return found[1], int(found[2])
    if found := _NUMBER_FIRST.fullmatch(piece):
        return found[2], int(found[1])
    return piece, 1


def read_amounts(text: str) -> dict[str, int] | None:
    """None if a piece cannot be read, or a name is repeated."""
    pieces = listed(text)
    amounts = dict(filter(None, map(amount_of, pieces)))
    return amounts if len(amounts) == len(pieces) else None


def choices_text(choices: Mapping[str, str], word_for: Callable[[str], str]) -> str:
    return ", ".join(f"{name}: {word_for(choice)}" for name, choice in choices.items())


def read_choices(text: str, choice_of: Callable[[str], str | None]) -> dict[str, str] | None:
    """`fire: half`, `fire (half)` or `fire half`. None if a piece cannot be read, or a name is repeated."""
    choices = {}
    for piece in listed(text):
        parts = _NAME_AND_WORD.split(piece[:_LONGEST].removesuffix(")"))
        name, _, word = (parts[0], "", parts[1]) if len(parts) == 2 else piece.rpartition(" ")
        if not name or name in choices or (choice := choice_of(word)) is None:
            return None
        choices[name] = choice
    return choices


def out_of(text: str) -> tuple[str, str]:
    """The two halves of `4 / 12` or `4 of 12`. Either may be empty."""
    now, *most = _OUT_OF.split(text[:_LONGEST].strip(), maxsplit=1)
    return now, "".join(most)
