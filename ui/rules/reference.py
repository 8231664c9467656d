"""F1: the keys, and the rules as this table plays them."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import QDialog, QFrame, QTextBrowser, QWidget

from gm_assistant.services.library.rulebook import Rule
from gm_assistant.text.catalog import section, tr
from gm_assistant.text.collation import searchable
from gm_assistant.text.keyboard import written
from ui.rules.manual import Manual
from ui.theme.look import px
from ui.widgets.buttons import Button
from ui.widgets.keys import key_name
from ui.widgets.labels import caption, inked, markup, rich_label
from ui.widgets.layout import column, row
from ui.widgets.lists import SearchBox
from ui.widgets.menus import MenuItem


def rule_markup(rule: Rule) -> str:
    passages = " ".join(
        f"<b>{inked(tr(f'rules.{mark}') + ':', 'accent')}</b> {markup(text)}" for mark, text in rule.passages
    )
    return f"<p><b>{inked(rule.number, 'link')} {markup(rule.title)}</b><br>{passages}</p>"


class RuleCard(QFrame):
    """One rule by the pointer, gone at the next key or click."""

    def __init__(self, parent: QWidget, rule: Rule) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.Box)
        self.text = rich_label()
        self.text.setText(rule_markup(rule))
        self.setLayout(column(self.text, margin=12))
        self.setFixedSize(px(460), self.text.heightForWidth(px(430)) + px(30))
        room, at = parent.geometry(), QCursor.pos() + QPoint(0, px(12))
        if not room.contains(at):
            at = room.center() - self.rect().center()
        self.move(min(at.x(), room.right() - self.width()), min(at.y(), room.bottom() - self.height()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event):
            self.close()


class Reference(QDialog):
    lets_play_go_on = True

    def __init__(self, parent: QWidget, items: Sequence[MenuItem], rules: Sequence[Rule]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("menu.help"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fixed = [tr(f"keys.{name}").split(" — ", 1) for name in section("keys")]
        self._keys = [
            *((key, what) for key, what in fixed),
            *((written(it.key), it.label) for it in items if it.key),
        ]
        self._window, self._rules = parent, rules
        self.keys, self.rules = QTextBrowser(), QTextBrowser()
        self.keys.setAccessibleName(tr("rules.keys"))
        self.rules.setAccessibleName(tr("rules.reference"))
        self.search = SearchBox(tr("rules.search"), self.rules)
        self.search.textChanged.connect(self._fill)
        pages = row(
            (column(caption(tr("rules.keys")), self.keys), 2),
            (column(caption(tr("rules.reference")), self.rules), 3),
            gap=14,
        )
        manual = Button(tr("manual.title"), self._go_to_the_manual, key="F1")
        top = row((self.search, 1), manual, Button(tr("app.close"), self.reject, key="Esc"))
        self.setLayout(column(top, pages, margin=12))
        self.resize(parent.size() * 0.88)
        self._fill()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "F1":
            self._go_to_the_manual()
        else:
            super().keyPressEvent(event)

    def _go_to_the_manual(self) -> None:
        self.reject()
        Manual(self._window, self.search.text()).open()

    def _fill(self) -> None:
        words = searchable(self.search.text()).split()

        def wanted(*texts: str) -> bool:
            return all(word in searchable(" ".join(texts)) for word in words)

        lines = (
            f"<tr><td><b>{inked(key, 'accent')}</b></td><td>{markup(what)}</td></tr>"
            for key, what in self._keys
            if wanted(key, what)
        )
        self.keys.setHtml(f'<table cellpadding="3">{"".join(lines)}</table>')
        rules = "".join(rule_markup(it) for it in self._rules if wanted(it.number, it.title, it.text))
        self.rules.setHtml(rules + inked(tr("rules.marks" if rules else "app.nothing_found"), "muted"))
