"""Gives what is open the other theme's colours where it stands, so that nothing in hand is lost."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QApplication, QLabel, QTextBrowser
from shiboken6 import isValid

# Users' text cannot match: its quotes are escaped.
_INK = re.compile(r'(?<=style="color:)#[0-9a-f]{6}')
_OWN_ROLES = (QPalette.ColorRole.WindowText, QPalette.ColorRole.Highlight)


@contextmanager
def recolouring(new: Mapping[str, QColor]) -> Iterator[None]:
    """Around a change of the style sheet, which resets palettes. `new` is by the old colours' names."""
    widgets = QApplication.allWidgets()
    inks = [
        (widget, role, widget.palette().color(QPalette.ColorGroup.Active, role).name())
        for widget in widgets
        for role in _OWN_ROLES
        if widget.palette().isBrushSet(QPalette.ColorGroup.Active, role)
    ]
    yield
    for widget, role, old in inks:
        if old in new and isValid(widget):
            palette = widget.palette()
            palette.setColor(role, new[old])
            widget.setPalette(palette)
    for widget in filter(isValid, widgets):
        if isinstance(widget, QLabel) and widget.textFormat() == Qt.TextFormat.RichText:
            widget.setText(_INK.sub(lambda ink: new.get(ink[0], QColor(ink[0])).name(), widget.text()))
        elif isinstance(widget, QTextBrowser):
            _document(widget.document(), new)


def _document(document: QTextDocument, new: Mapping[str, QColor]) -> None:
    cursor, block = QTextCursor(document), document.begin()
    cursor.beginEditBlock()
    while block.isValid():
        for run in block.textFormats():
            if ink := new.get(run.format.foreground().color().name()):
                inked = QTextCharFormat()
                inked.setForeground(ink)
                cursor.setPosition(block.position() + run.start)
                cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(inked)
        block = block.next()
    cursor.endEditBlock()
