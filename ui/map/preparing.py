"""A prepared encounter's map, with the places where everyone starts."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from gm_assistant.formats.map_files import MapFile
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.fights.encounters import Group
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.map.board import Board
from ui.map.choosing import Choice
from ui.map.stage import Preparation
from ui.theme.look import px
from ui.widgets.buttons import Button
from ui.widgets.keys import key_name
from ui.widgets.labels import OneLine, label
from ui.widgets.layout import column, row, scrolling
from ui.widgets.menus import menu_of


def _names(fight: AnyFight, lineup: Sequence[Group], desk: Desk) -> str:
    """Each wave under its round."""
    word = tr("waves.column_turn" if desk.campaign.system.name == "anima" else "waves.column")
    by_round: dict[int, list[str]] = {}
    for one in fight.who.values():
        round = lineup[one.wave - 1].round if 0 < one.wave <= len(lineup) else 0
        by_round.setdefault(round, [f"{word} {round}"] if round else []).append(f"{one.number}  {one.name}")
    return "\n\n".join("\n".join(by_round[round]) for round in sorted(by_round))


class PreparingDialog(QDialog):
    """Every change is stored at once."""

    def __init__(self, parent: QWidget, desk: Desk, encounter: int) -> None:
        super().__init__(parent)
        self._stage = Preparation(desk, encounter)
        self.board = Board(self._stage)
        self._status = OneLine("", "small", "harm")
        self.names = names = label(
            _names(self._stage.fight, desk.campaign.encounters[encounter].lineup, desk)
        )
        key = scrolling(names)
        key.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        names.setAlignment(Qt.AlignmentFlag.AlignTop)
        key.setFixedWidth(px(190))
        done = Button(tr("map_ui.done"), self.accept, key="Esc", tone="main")
        self.setLayout(column((row(key, (self.board, 1)), 1), row((self._status, 1), done), margin=8))
        self.setWindowTitle(tr("map_ui.map"))
        self.resize(desk.window.size() * 0.92)
        desk.stored.connect(self._follow)
        desk.said.connect(self._say)
        self.finished.connect(self.deleteLater)
        self.board.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.board.press_any(key_name(event)):
            super().keyPressEvent(event)

    def _follow(self) -> None:
        self._stage.reload()
        self._status.set("")
        self.board.refresh()
        if self._stage.fight.map is None:
            self.accept()

    def _say(self, text: str) -> None:
        self._status.set(text)


def prepare_map(
    parent: QWidget,
    desk: Desk,
    encounter: int,
    at: QPoint,
    done: Callable[[], object],
    file: Path | None = None,
) -> None:
    """An encounter that has no map yet is first offered one, in a menu `at` that place."""

    def show(read: MapFile | None = None) -> None:
        dialog = PreparingDialog(parent, desk, encounter)
        if read:
            dialog.board.welcome(read)
        dialog.finished.connect(lambda: done())
        dialog.open()
        dialog.setFocus()

    stage = Preparation(desk, encounter)
    if file:
        Choice(stage, show).take_file(file)
    elif stage.fight.map:
        show()
    else:
        menu_of(parent, Choice(stage, show).menu_items()).popup(at)
