"""Menus made from orders. Their keys are only shown here: the window catches them itself."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from gm_assistant.text.catalog import tr
from ui.desk import Order
from ui.widgets.labels import literal


def menu_of(parent: QWidget, orders: Iterable[Order]) -> QMenu:
    menu = QMenu(parent.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    groups = {"": menu}
    for order in orders:
        if order.group not in groups:
            groups[order.group] = menu.addMenu(literal(tr(order.group)))
        item = groups[order.group].addAction(literal(order.label) + (f"\t{order.key}" if order.key else ""))
        if order.checked is not None:
            item.setCheckable(True)
            item.setChecked(order.checked)
        item.triggered.connect(lambda *_, run=order.run: run())
    return menu
