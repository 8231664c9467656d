"""Menus made from items. Their keys are only shown here: the window catches them itself."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from ui.widgets.labels import literal

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu


class MenuItem(NamedTuple):
    """Something that the GM can ask for by key, by menu or through Ctrl+K."""

    label: str
    key: str
    run: Callable[[], object]
    group: str = ""  # the phrase of its submenu
    checked: bool | None = None


def run_by_key(items: Iterable[MenuItem], key: str) -> bool:
    """False if no item has this key."""
    item = next((item for item in items if item.key == key), None)
    if item:
        item.run()
    return item is not None


def menu_of(parent: QWidget, items: Iterable[MenuItem]) -> "QMenu":
    from PySide6.QtWidgets import QMenu

    menu = QMenu(parent.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    groups = {"": menu}
    for item in items:
        if item.group not in groups:
            groups[item.group] = menu.addMenu(literal(tr(item.group)))
        action = groups[item.group].addAction(
            literal(item.label) + (f"\t{written(item.key)}" if item.key else "")
        )
        if item.checked is not None:
            action.setCheckable(True)
            action.setChecked(item.checked)
        action.triggered.connect(lambda *_, run=item.run: _run_alone(run))
    return menu


def _run_alone(run: Callable[[], object]) -> None:
    """Qt leaves a menu open when a screen reader presses its item."""
    from PySide6.QtWidgets import QMenu

    while isinstance(menu := QApplication.activePopupWidget(), QMenu):
        menu.close()
    run()
