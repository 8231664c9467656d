"""Above the sheet: the wave that is due, the encounter's notes, and those of the monster that acts."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gm_assistant.services.fights import waves
from gm_assistant.services.fights.play import Play
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.theme.look import px
from ui.widgets.buttons import Button
from ui.widgets.labels import inked, label, markup
from ui.widgets.layout import Flow, Panel, column, scrolling
from ui.widgets.menus import MenuItem
from ui.widgets.paragraph import Paragraph

_TALLEST, _TALLEST_UNDER_TRACKER = 200, 96
_LONGEST_NOTES = 5000


def _shortened(notes: str) -> str:
    return markup(notes if len(notes) <= _LONGEST_NOTES else notes[:_LONGEST_NOTES] + "…")


class Prompter(QWidget):
    """It is hidden while it has nothing to say."""

    resized = Signal()
    brought = Signal()

    def __init__(self, desk: Desk, play: Play) -> None:
        super().__init__()
        self._desk, self._play = desk, play
        self._steps: object = None
        self._waves: list[waves.Wave] = []
        self._coming: list[str] = []
        self._tallest = _TALLEST
        self.offer = label("", "bold", wrap=True)
        buttons = (
            Button(tr("waves.bring"), self.bring, key="F2"),
            Button(tr("waves.later"), self.put_off, key="Shift+F2"),
        )
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._due = Panel(self.offer, Flow(*buttons), margin=8, fill="accent_fill")
        self._due.hide()
        self.notes = Paragraph()
        self._scroll = scrolling(self.notes)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._noted = Panel(self._scroll, margin=8)
        self.setLayout(column(self._due, self._noted))

    @staticmethod
    def is_needed(play: Play, actor: str) -> bool:
        encounter, one = play.campaign.encounters[play.id], play.fight.who.get(actor)
        has_notes = encounter.notes or (one and one.sheet.kind != "pc" and one.sheet.notes)
        return bool(has_notes or any(group.round for group in encounter.lineup))

    def stand_in(self, place: QBoxLayout, *, under_tracker: bool) -> None:
        if place.indexOf(self) < 0:
            place.insertWidget(1 if under_tracker else 0, self)
            self._tallest = _TALLEST_UNDER_TRACKER if under_tracker else _TALLEST
            self._fit()

    def forget(self) -> None:
        self._steps = None

    def refresh(self, actor: str) -> None:
        play = self._play
        if play.history.recent is not self._steps:
            self._steps = play.history.recent
            self._read_waves()
        parts, one = list(self._coming), play.fight.who.get(actor)
        if one and one.sheet.kind != "pc" and (notes := one.sheet.notes.strip()):
            parts.insert(0, f"<b>{inked(one.name, 'accent')}</b> {_shortened(notes)}")
        if notes := play.campaign.encounters[play.id].notes.strip():
            parts.append(_shortened(notes))
        text = "".join(f'<p style="margin:0 0 4px 0">{part}</p>' for part in parts)
        if text != self.notes.text():
            self.notes.setText(text)
            self._fit()
        self._noted.setVisible(bool(parts))
        self.setVisible(bool(parts) or not self._due.isHidden())

    def menu_items(self) -> list[MenuItem]:
        if not self._waves:
            return []
        return [
            MenuItem(tr("waves.bring_next"), "F2", self.bring, "menu.fight"),
            MenuItem(tr("waves.put_off_next"), "Shift+F2", self.put_off, "menu.fight"),
        ]

    def bring(self) -> None:
        if self._desk.store(self._desk.session.composer(self._play).bring_wave):
            self.brought.emit()

    def put_off(self) -> None:
        self._desk.store(partial(waves.put_off, self._play))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self.resized.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.resized.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.resized.emit()

    def _read_waves(self) -> None:
        had, self._waves, self._coming = self._waves, waves.waiting(self._play), []
        if not (had or self._waves):
            return
        coming = "waves.coming_turn" if self._play.system.name == "anima" else "waves.coming"
        for wave in self._waves:
            who = waves.groups_text(self._play.campaign, wave.groups.values())
            if wave.due:
                self.offer.setText(tr("waves.due", who=who))
            else:
                self._coming.append(inked(tr(coming, round=wave.round, who=who), "muted"))
        self._due.setVisible(any(wave.due for wave in self._waves))
        self._fit()

    def _fit(self) -> None:
        wanted = self.notes.heightForWidth(self.width() - px(16)) if self.notes.text() else 0
        self._scroll.setFixedHeight(min(px(self._tallest), wanted))
        # A crowded column would squeeze the offer's last line out.
        self._due.setMinimumHeight(max(0, self._due.heightForWidth(self.width())))
