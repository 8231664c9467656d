"""A handout, laid over the players' window. It is given a `HandoutView` and nothing else."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent, QTextDocument, QWheelEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.formats.prose import heading, spans_in
from gm_assistant.services.viewers.handout_view import HandoutView
from gm_assistant.text.catalog import tr
from ui.theme.look import colour
from ui.widgets.typesetting import Setting, typeset

# Lines to the window's height, tried until the page fits. Past the last, it scrolls.
_LINES = (20, 24, 29, 35, 42)


class HandoutPane(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.view: HandoutView | None = None
        self.document = QTextDocument(self)
        self._alone = QImage()  # a picture that is all there is fills the window
        self._laid_for: object = None
        self._scrolled = 0
        self.setAccessibleName(tr("journal.handout"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        window.installEventFilter(self)
        self.resize(window.size())

    def show_view(self, view: HandoutView | None) -> None:
        self.view, self._laid_for, self._scrolled = view, None, 0
        self.document.clear()
        self.setVisible(view is not None)
        self.raise_()
        self.update()

    def scroll_by(self, pages: float) -> None:
        most = max(0, round(self.document.size().height()) - self._page().height())
        self._scrolled = min(most, max(0, self._scrolled + round(pages * self._page().height())))
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        return False

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_by(-event.angleDelta().y() / 600)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, page = QPainter(self), self._page()
        painter.fillRect(self.rect(), colour("window"))
        if self.view is None:
            return
        if self._laid_for != (state := (self.size(), colour("text").rgb())):
            self._laid_for = state
            self._lay_out(self.view)
        if not self._alone.isNull():
            size = self._alone.deviceIndependentSize().toSize()
            painter.drawImage(self.rect().center() - QPoint(size.width(), size.height()) / 2, self._alone)
            return
        whole = self.document.size().height()
        if whole > page.height():
            top, share = self._scrolled / whole * self.height(), page.height() / whole
            painter.fillRect(QRectF(self.width() - 10, top, 6, share * self.height()), colour("accent"))
        painter.translate(page.x(), page.y() - self._scrolled)
        self.document.drawContents(painter, QRectF(0, self._scrolled, page.width(), page.height()))

    def _page(self) -> QRect:
        return self.rect().adjusted(*(round(self.height() * it) for it in (0.08, 0.05, -0.08, -0.05)))

    def _lay_out(self, view: HandoutView) -> None:
        picture, page = cache(lambda place: QImage.fromData(view.pictures[place])), self._page()
        ratio, self._alone = self.devicePixelRatioF(), QImage()
        if len(view.pictures) == 1 and not view.title and not any(it.text for it in spans_in(view.blocks)):
            keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            self._alone = picture(0).scaled(self.size() * ratio, keep, smooth)
            self._alone.setDevicePixelRatio(ratio)
            return
        blocks = [*([heading(view.title, 1)] if view.title else []), *view.blocks]
        for lines in _LINES:
            high = page.height() * 15 // lines
            setting = Setting(max(8, self.height() // lines), page.width() - 10, high, picture, ratio=ratio)
            typeset(self.document, blocks, setting)
            self.document.setTextWidth(page.width())
            if self.document.size().height() <= page.height():
                break
        self.scroll_by(0)
