"""Menus made from items. Their keys are only shown here: the window catches them itself."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from ui.desk import MenuItem
from ui.widgets.labels import literal


def menu_of(parent: QWidget, items: Iterable[MenuItem]) -> QMenu:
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
        action.triggered.connect(lambda *_, run=item.run: run())
    return menu
