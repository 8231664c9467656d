"""Under a sheet's name: the character as they are now, and the dated history of the sheet."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gm_assistant.services.fights.present import present_of
from gm_assistant.services.library.annals import Dated
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.theme.look import px
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import inked, label, markup, rich_label
from ui.widgets.layout import column, holder, row
from ui.widgets.lists import NameList

HISTORY_KEY = "F3"
_ROWS_IN_SIGHT = 6


class PresentAndPast(QWidget):
    taking_back = Signal(object)  # a `Dated`

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._id: int | None = None
        self._entries: list[Dated] = []
        self._texts: list[str] = []
        self.now = rich_label()
        self._button = Button(tr("annals.title"), self.toggle, key=HISTORY_KEY, tone="flat")
        self._button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list = NameList(tr("annals.title"), self._spell_out)
        self._whole = label("", "small", "muted", wrap=True)
        back = Button(tr("annals.take_back"), self.take_back, key="Del")
        self._past = holder(column(self.list, row((self._whole, 1), back)))
        self._past.hide()
        self.setLayout(column(row((self.now, 1), self._button), self._past, gap=2))

    def show_sheet(self, id: int | None) -> None:
        self._id = id
        if id is None:
            return
        campaign, is_open = self._desk.campaign, not self._past.isHidden()
        text = ""
        if present := present_of(campaign, id):
            marks = [*map(markup, present.facts), *(inked(it, "accent") for it in present.conditions)]
            text = f"{inked(present.place, 'muted')} {' · '.join(marks)}"
            if present.items:
                text += "<br>" + inked(tr("annals.holds", items=", ".join(present.items)), "muted")
        self.now.setText(text)
        self._entries = campaign.roster.annals.of(id, None if is_open else 1)
        self._button.wear(Face(tr("annals.title"), HISTORY_KEY, "chosen" if is_open else "flat"))
        self._button.setVisible(bool(self._entries) or is_open)
        self.setVisible(bool(text or self._entries) or is_open)
        if is_open:
            self._fill()

    def toggle(self) -> None:
        if not self._desk.flush():
            return
        opening = self._past.isHidden()
        self._past.setVisible(opening)
        self.show_sheet(self._id)
        if opening:
            self.list.setFocus()

    def take_back(self) -> None:
        if self.list.row >= 0:
            self.taking_back.emit(self._entries[self.list.row])

    def text_of(self, entry: Dated) -> str:
        from gm_assistant.services.library.sheet_changes import change_text

        return change_text(entry.change)

    def _fill(self) -> None:
        self._texts = [self.text_of(entry) for entry in self._entries]
        current = min(max(0, self.list.row), len(self._texts) - 1)
        self.list.fill(self._texts, partial(_date, self._entries), current)
        self.list.setFixedHeight(px(28) * max(1, min(len(self._texts), _ROWS_IN_SIGHT)) + px(4))
        self._spell_out(current)

    def _spell_out(self, place: int) -> None:
        self._whole.setText(self._texts[place] if place >= 0 else tr("annals.empty"))


def _date(entries: list[Dated], place: int) -> str:
    return f"{datetime.fromtimestamp(entries[place].at):%Y-%m-%d %H:%M}"
