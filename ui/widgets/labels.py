"""Text on the screen. What users wrote is never read as markup."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QLineEdit, QSizePolicy, QWidget

from ui.theme.look import colour, font, metrics
from ui.widgets.painting import width, write

_CITED = re.compile(r"\[([A-Z]+-[0-9]+)\]")


def tip(text: str) -> str:
    return f"<qt>{markup(text)}</qt>" if text else ""


def markup(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def inked(text: str, ink: str) -> str:
    return f'<span style="color:{colour(ink).name()}">{markup(text)}</span>'


def cited(text: str, ink: str = "muted") -> str:
    """As markup in which each `[IRN-3]` is a link to the rule."""
    return _CITED.sub(
        lambda it: f'<a href="{it[1]}" style="text-decoration:none">{it[1]}</a>', inked(text, ink)
    )


def literal(text: str) -> str:
    """For a menu, check box or stock button, which take & for a mnemonic."""
    return text.replace("&", "&&").replace("\t", " ")


def set_ink(widget: QWidget, ink: str) -> None:
    palette = widget.palette()
    palette.setColor(QPalette.ColorRole.WindowText, colour(ink))
    widget.setPalette(palette)


def show_when_empty(field: QLineEdit, text: str, *, is_default: bool) -> None:
    """A default is in force, so it looks like a value. A prompt or an example is faint."""
    field.setPlaceholderText(text)
    if is_default != bool(field.property("holds_default")):
        field.setProperty("holds_default", is_default)
        if field.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            field.style().polish(field)


def label(text: str = "", role: str = "text", ink: str = "text", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setFont(font(role))
    made.setWordWrap(wrap)
    set_ink(made, ink)
    return made


def caption(text: str = "") -> QLabel:
    return label(text, "caption", "muted")


def rich_label(on_link: Callable[[str], object] | None = None, role: str = "text") -> QLabel:
    """For text built with `markup`, `inked` and `cited`."""
    made = label(role=role, wrap=True)
    made.setTextFormat(Qt.TextFormat.RichText)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if on_link:
        made.linkActivated.connect(on_link)
    return made


class OneLine(QWidget):
    """A label that ends in … when it lacks room, and then shows all in its tooltip."""

    def __init__(self, text: str = "", role: str = "text", ink: str = "text", *, fills: bool = False) -> None:
        """One that `fills` the room that it is given asks for none, so a new text moves nothing."""
        super().__init__()
        self._fills = fills
        self.text, self._role, self._ink = "", role, ink
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set(text)

    def set(self, text: str, ink: str = "") -> None:
        if text != self.text or (ink and ink != self._ink):
            self.text, self._ink = text, ink or self._ink
            self.setAccessibleName(text)
            self.setToolTip(tip(text))
            if not self._fills:
                self.updateGeometry()
            self.update()

    def set_role(self, role: str) -> None:
        if role != self._role:
            self._role = role
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0 if self._fills else width(self.text, self._role), metrics(self._role).height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, metrics(self._role).height())

    def paintEvent(self, event: QPaintEvent) -> None:
        write(QPainter(self), self.rect(), self.text, self._role, self._ink)


class TwoLines(OneLine):
    """One that goes on to a second line before it ends in …."""

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 2 * metrics(self._role).height())

    @property
    def lines(self) -> list[str]:
        if width(self.text, self._role) <= self.width():
            return [self.text]
        words, taken = self.text.split(), 1
        while taken < len(words) and width(" ".join(words[: taken + 1]), self._role) <= self.width():
            taken += 1
        return [" ".join(words[:taken]), " ".join(words[taken:])]

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, lines = QPainter(self), self.lines
        high = self.height() // len(lines)
        for place, line in enumerate(lines):
            write(painter, QRect(0, place * high, self.width(), high), line, self._role, self._ink)
