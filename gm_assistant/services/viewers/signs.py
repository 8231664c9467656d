"""Two or three letters on a token, by which the players tell it from the others."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, count

_NUMBERED = re.compile(r"(.+?) ?(\d+)")


def _ways_to_sign(name: str) -> Iterator[str]:
    """`Thug 2` is `T2`, `Miller Gorm` is `MG` and `Mira` is `Mi`. Then come ways for when that is taken."""
    stem, number = found.groups() if (found := _NUMBERED.fullmatch(name)) else (name, "")
    first, *others = stem.split() or [stem]
    seconds = [*(word[0] for word in others), *first[1:]]
    yield first[:1] + (number[-2:] or "".join(seconds[:1]))
    yield from (first[:1] + second + number[-2:] for second in seconds)


@lru_cache(maxsize=8)
def signs_for(names: frozenset[str]) -> Mapping[str, str]:
    """No two are alike. They depend on the names alone, and so stay as the order of turns changes."""
    signs, taken = dict[str, str](), set[str]()
    for name in sorted(names):
        ways = chain(_ways_to_sign(name), (f"{name[:1]}·{it}" for it in count(1)))
        signs[name] = next(it for it in ways if it not in taken)
        taken.add(signs[name])
    return signs
