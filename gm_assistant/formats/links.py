"""The `[[links]]` of a page: `[[Name]]`, or `[[Name|the words to show]]`.

As stored, the name is followed by its target, `[[Name#s12]]`, which a rename does not change.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

Kind = Literal["page", "sheet", "encounter"]
_KINDS: dict[str, Kind] = {"p": "page", "s": "sheet", "e": "encounter"}
_LINK = re.compile(r"\[\[([^\[\]|\n]{1,250})(?:\|([^\[\]\n]{0,250}))?\]\]")
_PINNED = re.compile(r"(.+)#([pse])([0-9]{1,9})")
_UNWRITABLE = str.maketrans("[]|", "()/")


class Target(NamedTuple):
    kind: Kind
    id: int


class Link(NamedTuple):
    name: str
    target: Target | None = None
    label: str = ""

    @property
    def words(self) -> str:
        return self.label or self.name

    def __str__(self) -> str:
        pin = f"#{self.target.kind[0]}{self.target.id}" if self.target else ""
        return f"[[{self.name}{pin}{'|' if self.label else ''}{self.label}]]"


def writable(name: str) -> str:
    """The name as a link can hold it."""
    return " ".join(name.translate(_UNWRITABLE).split())


def with_links(text: str, rewrite: Callable[[Link], str]) -> str:
    def replaced(found: re.Match[str]) -> str:
        name, label = found[1].strip(), (found[2] or "").strip()
        if pinned := _PINNED.fullmatch(name):
            return rewrite(Link(pinned[1], Target(_KINDS[pinned[2]], int(pinned[3])), label))
        return rewrite(Link(name, None, label)) if name else found[0]

    return _LINK.sub(replaced, text)
