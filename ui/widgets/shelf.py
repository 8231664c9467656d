"""How a rule system shows one shelf of its library. See `ui.systems`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ui.widgets.parts import Record


@dataclass(frozen=True)
class Shelf:
    title: str
    form: Callable[[], Record]  # empty, and already laid out
    describe: Callable[[Any], str]  # an entry of the shelf's own type, without its name
    new_name: str = ""
    about: str = ""  # what the shelf is for; shown while it is empty
    first: Mapping[str, object] = field(default_factory=dict)  # the fields that a new entry cannot lack
