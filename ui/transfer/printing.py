"""Choosing between sheets and cards, with the first page as it will be printed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QRadioButton, QWidget

from gm_assistant.formats.reading import Found
from gm_assistant.services.campaign import Campaign
from gm_assistant.text.catalog import tr
from ui.theme.look import px
from ui.transfer.pages import PAGE, Options, Part, draw_page, font_warning, pages
from ui.widgets.buttons import Button
from ui.widgets.keys import key_name
from ui.widgets.labels import label
from ui.widgets.layout import column, row


class Paper(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._page: list[Part] = []
        self._options = Options()
        room = self.screen().availableSize()
        high = min(px(560), room.height() * 3 // 4, room.width() // 2)
        self.setFixedSize(round(high * PAGE.width() / PAGE.height()), high)

    def lay(self, page: list[Part], options: Options) -> None:
        self._page, self._options = page, options
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            painter.scale(self.width() / PAGE.width(), self.width() / PAGE.width())
            draw_page(painter, self._page, self._title, self._options)


class PrintDialog(QDialog):
    def __init__(self, parent: QWidget, campaign: Campaign, characters: Sequence[Found]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("exporting.print"))
        self._system, self._characters = campaign.system, characters
        self._paper = Paper(campaign.title)
        sheets = QRadioButton(tr("exporting.as_sheets"))
        self.cards = QRadioButton(tr("exporting.as_cards"))
        self.notes = QCheckBox(tr("exporting.with_notes"))
        self.now = QCheckBox(tr("exporting.as_they_are"))
        if not any(one.condition for one in characters):
            self.now.hide()
        self._title, self.warning = campaign.title, label(ink="harm", wrap=True)
        for button in (sheets, self.notes):
            button.setChecked(True)
        for button in (self.cards, self.notes, self.now):
            button.toggled.connect(self._show)
        buttons = row(
            Button(tr("exporting.save_pdf"), self.accept, key="Enter", tone="main"),
            Button(tr("app.cancel"), self.reject, key="Esc"),
        )
        count = label(tr("exporting.chosen", count=len(characters)), "bold")
        choices = column(count, sheets, self.cards, self.notes, self.now, self.warning, None, buttons, gap=10)
        self.setLayout(row(self._paper, choices, gap=16, margin=12))
        self.setMinimumWidth(px(600))
        self._show()

    @property
    def options(self) -> Options:
        return Options(self.cards.isChecked(), self.notes.isChecked(), self.now.isChecked())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Enter":
            self.accept()
        else:
            super().keyPressEvent(event)

    def _show(self) -> None:
        self.warning.setText(font_warning(self._title, self._characters, self.options))
        self._paper.lay(next(pages(self._system, self._characters, self.options)), self.options)
