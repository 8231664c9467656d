"""What a rule system may put on the fight screen in widgets of its own. See `ui.systems`."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll
from gm_assistant.services.session.attempt import Typed
from gm_assistant.services.session.composer import Composer


class TurnPanel(QWidget):
    # An action's id and its actor ("" keeps whoever is selected): the same as pressing the action's key.
    asked = Signal(str, str)

    def show_fight(self, fight: Any) -> None:
        """Called after every step, so it should be quick."""
        raise NotImplementedError


class ActionForm(QWidget):
    """Keys reach it through `press`; it takes no focus of its own."""

    changed = Signal()

    def attach(self, composer: Composer) -> None:
        """Called first. What a form keeps in the composer, and not in itself, outlives the widget."""

    def load(self, fight: Any) -> None:
        raise NotImplementedError

    def command(self) -> Command:
        raise NotImplementedError

    def show_rolls(self, rolls: Sequence[Roll]) -> None:
        """The dice that `command` needs."""
        raise NotImplementedError

    def typed(self) -> list[Typed] | str:
        """What was entered for each roll; or else it goes to what is lacking, and says what is wrong."""
        raise NotImplementedError

    def press(self, key: str) -> bool:
        raise NotImplementedError

    def click(self, id: str) -> None:
        """A click on a combatant in the tracker."""
        raise NotImplementedError

    def aim_at(self, point: tuple[float, float]) -> bool:
        """A click on the map's ground. False if the form has no use for it."""
        return False

    def targets(self) -> list[str]:
        """Whom the tracker marks."""
        raise NotImplementedError

    def pointed_at(self) -> str:
        """Whom the GM clicked in the form, and so means by a tool such as Hurt."""
        return ""

    def remark(self) -> str:
        """A line under the form."""
        return ""

    def hint(self) -> str:
        raise NotImplementedError
