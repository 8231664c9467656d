"""The dice tray: a card over whichever screen is shown, there until it has rolled or loses the focus."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.notices import Notice
from gm_assistant.services.session.tray import TrayComposer, Unlogged, place_to_roll
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import line_of
from gm_assistant.views.core.tray import TRAY_KEY
from ui.desk import Desk
from ui.fight.resolver import Resolver
from ui.fight.surface import Field
from ui.theme.look import colour, px
from ui.widgets.buttons import Button
from ui.widgets.labels import label
from ui.widgets.layout import column, row
from ui.widgets.painting import box

_WIDE = 500
_REMEMBERED = ("formula", "secret")


def _is_the_search(widget: QWidget) -> bool:
    return isinstance(widget, Field) and widget.id == "find"


class Tray(QWidget):
    def __init__(self, workspace: QWidget, desk: Desk) -> None:
        super().__init__(workspace)
        self.resolver: Resolver | None = None
        self._workspace, self._desk = workspace, desk
        self._composer: TrayComposer | None = None
        self._remembered: dict[str, object] = {}
        self._came_from: QWidget | None = None
        self._hint = label("", "small", "muted", wrap=True)
        close = Button(tr("app.close"), self.put_away, key="Esc", tone="flat")
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._column = column(row((self._hint, 1), close), gap=2, margin=10)
        self.setLayout(self._column)
        self.setAccessibleName(tr("tray.title"))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        desk.stored.connect(self._stored)
        workspace.installEventFilter(self)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._focus_moved)

    def open(self, shown: Play | None) -> None:
        desk, found = self._desk, list[Play]()
        self.put_away()
        if not desk.flush() or not desk.store(lambda: found.append(place_to_roll(desk.campaign, shown))):
            return
        play, picked, likely = found[-1], dict(self._remembered), ""
        if not isinstance(play, Unlogged):
            draft = desk.session.composer(play).draft
            likely = draft.actor
            if draft.singled_out and play is shown:
                picked["roller"] = likely
        self._came_from = QApplication.focusWidget()
        self._composer = TrayComposer(play, desk.random, self._noticed, likely, picked)
        self.resolver = Resolver(desk, play, self._composer)
        self.resolver.changed.connect(self._place)
        self._hint.setText(tr("tray.unlogged" if isinstance(play, Unlogged) else "tray.real_dice"))
        self._column.insertWidget(0, self.resolver, 1)
        self._place()
        self.show()
        self.raise_()
        self.resolver.resume()
        self.resolver.surface.focus("formula")

    def put_away(self, *, refocus: bool = True) -> None:
        resolver, self.resolver, self._composer = self.resolver, None, None
        if resolver is None:
            return
        if refocus and self._came_from and isValid(self._came_from):
            self._came_from.setFocus()
        self.hide()
        self._column.removeWidget(resolver)
        resolver.hide()
        resolver.deleteLater()

    def press(self, key: str) -> bool:
        resolver = self.resolver
        if resolver is None:
            return False
        if key == TRAY_KEY or (key == "Esc" and not resolver.composer.question):
            self.put_away()
            return True
        if key in ("Up", "Down") and not resolver.surface.focused_field:
            return resolver.picks.step_option(1 if key == "Down" else -1)
        return resolver.press(key)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab goes round within the tray. It skips the search, which has a key and would swallow a die."""
        fields = self.resolver.surface.shown if self.resolver else {}
        shown = [it for it in fields.values() if it.hasFocus() or not _is_the_search(it)]
        stops = [it for it in shown if it.focusPolicy() & Qt.FocusPolicy.TabFocus]
        if stops:
            place = stops.index(focus) if (focus := self.focusWidget()) in stops else -1
            stops[(place + (1 if next else -1)) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        box(QPainter(self), self.rect(), colour("panel"), colour("accent"), 6)

    def _noticed(self, notice: Notice) -> None:
        if self.resolver:
            self.resolver.notice(notice)

    def _stored(self) -> None:
        composer = self._composer
        if composer is None or composer.rolled is None:
            return
        self._remembered = {name: it for name, it in composer.last_picked.items() if name in _REMEMBERED}
        self.put_away()
        line = line_of(composer.rolled.events[-1])
        self._desk.said.emit(f"{line.text} · {line.detail}", False)

    def _focus_moved(self, before: QWidget | None, now: QWidget | None) -> None:
        composer = self._composer
        if composer is None or composer.rolled or now is None or self.isAncestorOf(now):
            return
        if now.window() is self.window():
            self.put_away(refocus=False)

    def _place(self) -> None:
        if self.resolver:
            room = self._workspace.rect().adjusted(px(8), px(40), -px(8), -px(36))
            wide, high = min(px(_WIDE), room.width()), min(self.resolver.needed + px(60), room.height())
            self.setGeometry(room.left(), room.bottom() - high, wide, high)
