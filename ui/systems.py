"""The one place where a rule system's own widgets are registered. All of them are optional."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from ui.desk import Desk
    from ui.widgets.own_parts import ActionForm, TurnPanel
    from ui.widgets.parts import Record
    from ui.widgets.shelf import Shelf


@dataclass(frozen=True)
class Screens:
    # Adds the system's fields to the record, and lays them out. Without it, each plain field gets a box.
    sheet: "Callable[[Record, Desk], QWidget] | None" = None
    # Stands under the tracker, in place of the timeline.
    turn_panel: "Callable[[], TurnPanel] | None" = None
    # By action id: a form that takes the place of the action's picks and dice.
    forms: "Mapping[str, Callable[[], ActionForm]]" = field(default_factory=dict)
    # By shelf: its form in the library. Without one, each plain field of an entry gets a box.
    shelves: "Callable[[Desk], Mapping[str, Shelf]] | None" = None


_MODULES = {"irn": "ui.irn", "anima": "ui.anima"}


def screens_of(system: str) -> Screens:
    screens: Screens = import_module(_MODULES[system]).SCREENS if system in _MODULES else Screens()
    return screens
