"""Qt's accessibility tree as a screen reader walks it, and the text that widgets paint."""

import re
from typing import NamedTuple
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAccessible, QPainter, QPixmap, QRegion, QStaticText, QTextDocument
from PySide6.QtWidgets import QAbstractItemView, QAbstractScrollArea, QApplication, QFileDialog, QWidget

from tests.ui.driver import settle
from ui.screen_reader import factory
from ui.screen_reader.reading import role_of
from ui.widgets import stamps

Role, Text = QAccessible.Role, QAccessible.Text


class Node(NamedTuple):
    interface: object
    role: Role
    name: str
    description: str
    value: str
    state: QAccessible.State
    children: list

    def all(self, role=None):
        found = [self] if role in (None, self.role) else []
        return found + [it for child in self.children for it in child.all(role)]

    def named(self, start, role=None):
        found = [it for it in self.all(role) if it.name.startswith(start)]
        assert found, [it.name for it in self.all(role)]
        return found[0]

    @property
    def text(self):
        return "\n".join(filter(None, (text for it in self.all() for text in it[2:5])))

    @property
    def can_be_pressed(self):
        actions = self.interface.actionInterface()
        return bool(actions) and "Press" in actions.actionNames()

    def press(self):
        assert self.can_be_pressed
        self.interface.actionInterface().doAction("Press")
        settle()


def _node(interface):
    children = (interface.child(place) for place in range(interface.childCount()))
    shown = [_node(it) for it in children if it and not it.state().invisible]
    texts = (interface.text(it) for it in (Text.Name, Text.Description, Text.Value))
    return Node(interface, interface.role(), *texts, interface.state(), shown)


def tree(widget):
    # Qt tells a table's interface of new rows only while a real screen reader is on.
    for table in [widget, *widget.findChildren(QAbstractItemView)]:
        if isinstance(table, QAbstractItemView) and table.isVisible() and not role_of(table):
            QAccessible.deleteAccessibleInterface(
                QAccessible.uniqueId(QAccessible.queryAccessibleInterface(table))
            )
    return _node(QAccessible.queryAccessibleInterface(widget))


def follow():
    """What comes a moment after each paint."""
    factory.follower().follow()


def painted(widget):
    """What its own Python code writes, without its children."""
    texts = []

    def note(_, *arguments):
        texts.extend(it.text() if isinstance(it, QStaticText) else it for it in arguments[-1:])

    with (
        patch.object(QPainter, "drawText", note),
        patch.object(QPainter, "drawStaticText", note),
        patch.object(QTextDocument, "drawContents", lambda it, *_: texts.append(it.toPlainText())),
    ):
        _paint_anew(widget)
    _paint_anew(widget)  # so that no picture is kept without its words
    return texts


def _paint_anew(widget):
    stamps._kept.clear()
    stamps._kept.pixels = 0
    QApplication.sendEvent(widget, QEvent(QEvent.Type.PaletteChange))
    widget.render(QPixmap(widget.size()), QPoint(), QRegion(), QWidget.RenderFlag.DrawWindowBackground)


def _unheard(text, heard):
    """The words of it that are not there. One that is cut short must begin one that is."""
    return [
        word
        for word, cut in re.findall(r"(\w+)(…?)", text.casefold())
        if word not in heard and not (cut and any(it.startswith(word) for it in heard))
    ]


# What only measures the picture: a ruler, a scale, or the count of what a row has no room for.
_RULERS = {"Timeline": r"\+?\d+|now|сейчас", "Canvas": r"[\d.]+\D*", "Tracker": r"\+\d+"}


def faults(root):
    """All that the eye gets in this widget and a screen reader does not."""
    found = []
    if isinstance(root, QFileDialog) or root.windowType() == Qt.WindowType.Popup:
        return []  # these are Qt's own
    for widget in [root, *root.findChildren(QWidget)]:
        if not widget.isVisible() or widget.size().isEmpty() or widget.window() is not root.window():
            continue
        area = widget.parent()
        owner = area if isinstance(area, QAbstractScrollArea) and area.viewport() is widget else widget
        if (
            not type(owner).__module__.startswith(("ui.", "tests."))
            and owner is widget
            and not _is_a_stop(widget)
        ):
            continue
        kind = type(owner).__name__
        if _is_a_stop(widget) and not QAccessible.queryAccessibleInterface(widget).text(Text.Name).strip():
            found.append(f"{kind} in {type(area).__name__} takes the focus and has no name")
        ruler = next((_RULERS[it.__name__] for it in type(owner).__mro__ if it.__name__ in _RULERS), "")
        if texts := [it for it in painted(widget) if not re.fullmatch(ruler, it)]:
            heard = set(re.findall(r"\w+", tree(owner).text.casefold()))
            found += [
                f"{kind} paints {it!r}, but not {lost} is read"
                for it in texts
                if (lost := _unheard(it, heard))
            ]
    for node in tree(root).all():
        if node.role == Role.Button and not node.name.strip():
            found.append(f"a button has no name: {node.description!r}")
        if "<qt>" in node.name + node.description:
            found.append(f"{node.role.name} {node.name!r} is read with its markup")
    return found


def _is_a_stop(widget):
    return widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy()
