"""A page as it reads, with links and pictures to click."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QImage, QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from gm_assistant.formats.links import Link
from gm_assistant.formats.prose import Block, Pictures, Span, spans_in
from ui.theme.look import px
from ui.widgets.typesetting import Setting, typeset


class Reader(QTextBrowser):
    clicked = Signal(object)  # the `Span` of a link or a picture

    def __init__(self, name: str, pictures: Pictures, leads_somewhere: Callable[[Link], bool]) -> None:
        super().__init__()
        self.blocks: Sequence[Block] = ()
        self._anchors: list[Span] = []
        self._picture = lru_cache(8)(lambda id: QImage.fromData(pictures(id) or b""))
        self._leads_somewhere = leads_somewhere
        self._refit = QTimer(self, singleShot=True, interval=60)
        self._refit.timeout.connect(self._draw)
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setAcceptDrops(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.anchorClicked.connect(self._clicked)

    def show_blocks(self, blocks: Sequence[Block], *, same_page: bool) -> None:
        self.blocks = blocks
        if not same_page:
            self.verticalScrollBar().setValue(0)
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if any(span.picture is not None for span in spans_in(self.blocks)):
            self._refit.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._refit.start()

    def _draw(self) -> None:
        bar, room = self.verticalScrollBar(), self.viewport().size()
        scrolled, self._anchors = bar.value(), []
        wide, high = max(px(100), room.width() - px(30)), max(px(100), room.height() * 3 // 4)
        setting = Setting(
            px(14), wide, high, self._picture, anchor=self._anchor, ratio=self.devicePixelRatioF()
        )
        typeset(self.document(), self.blocks, setting)
        self.moveCursor(self.textCursor().MoveOperation.Start)
        if scrolled:
            bar.setMaximum(max(0, round(self.document().size().height()) - room.height()))
            bar.setValue(scrolled)

    def _anchor(self, span: Span) -> tuple[str, str]:
        self._anchors.append(span)
        return str(len(self._anchors) - 1), "link" if span.link and self._leads_somewhere(
            span.link
        ) else "harm"

    def _clicked(self, url: QUrl) -> None:
        span = self._anchors[int(url.toString())]
        # What it leads to may draw this page anew, which must wait until the click is done with it.
        QTimer.singleShot(0, self, lambda: self.clicked.emit(span))
