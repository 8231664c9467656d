"""Picking one of many by a few of its letters."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from gm_assistant.text.collation import searchable
from gm_assistant.text.keyboard import on_other_layout

T = TypeVar("T")
OFFERED = 8  # options that a form shows at once


def matching(typed: str, among: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """The very name first, then those that begin so. Letters typed on the wrong layout find it too."""
    named = [(searchable(name_of(it)), it) for it in among]
    for text in (searchable(typed), searchable(on_other_layout(typed))):
        if found := [(name, it) for name, it in named if all(word in name for word in text.split())]:
            found.sort(key=lambda pair: (pair[0] != text, not pair[0].startswith(text)))
            return [it for _, it in found]
    return []
