"""The manual in a window: its pages on the left, and the one being read on the right."""

import re
from urllib.parse import unquote

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QKeyEvent, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from gm_assistant.manual import pages
from gm_assistant.text.catalog import language, tr
from ui.theme.look import colour, px
from ui.widgets.buttons import Button
from ui.widgets.labels import inked
from ui.widgets.layout import column, row
from ui.widgets.lists import NameList, SearchBox

_LIST_WIDTH = 270
_WIDEST_PICTURE = 900


class Manual(QDialog):
    lets_play_go_on = True

    def __init__(self, parent: QWidget, search: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("manual.title"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.found: list[pages.Page] = []
        self.contents = NameList(tr("manual.pages"), self._show)
        self.contents.setFixedWidth(px(_LIST_WIDTH))
        self.reader = QTextBrowser()
        self.reader.setAccessibleName(tr("manual.title"))
        self.reader.setOpenLinks(False)
        self.reader.anchorClicked.connect(self.follow)
        self.reader.document().setDocumentMargin(px(14))
        self.reader.document().setDefaultStyleSheet(_style())
        self.search = _Search(self.contents, self.reader)
        self.search.setText(search)
        self.search.textChanged.connect(self._fill)
        top = row((self.search, 1), Button(tr("app.close"), self.reject, key="Esc"))
        self.setLayout(column(top, row(self.contents, (self.reader, 1), gap=14), margin=12))
        self.resize(parent.size() * 0.92)
        self._fill()
        self.search.setFocus()

    def follow(self, link: QUrl) -> None:
        file, _, heading = unquote(link.toString()).partition("#")
        if file:
            self.search.clear()
            files = [page.file for page in self.found]
            if file in files:
                self.contents.setCurrentIndex(self.contents.names.index(files.index(file)))
        self.reader.scrollToAnchor(heading)

    def _fill(self) -> None:
        self.found = pages.find(self.search.text())
        self.contents.fill([page.title for page in self.found], lambda row: "", 0)
        if self.found:
            self._show(0)
        else:
            self.reader.setHtml(inked(tr("app.nothing_found"), "muted"))

    def _show(self, place: int) -> None:
        self.reader.clear()
        self.reader.setHtml(re.sub(r'<img src="([^"]+)"', self._fitted, self.found[place].html))
        for word in self.search.text().split()[:1]:
            self.reader.find(word)

    def _fitted(self, tag: re.Match[str]) -> str:
        """Qt would show a picture at its full size, or shrink it roughly."""
        image = QImage(pages.FOLDER / language() / tag[1])
        room = min(self.width() - px(_LIST_WIDTH + 100), px(_WIDEST_PICTURE), px(image.width()))
        sharp = round(room * self.devicePixelRatio())
        image = image.scaledToWidth(sharp, Qt.TransformationMode.SmoothTransformation)
        self.reader.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(tag[1]), image)
        return f'{tag[0]} width="{room}"'


class _Search(SearchBox):
    """Up and Down choose the page, and Page Up and Page Down scroll it."""

    def __init__(self, contents: NameList, reader: QTextBrowser) -> None:
        super().__init__(tr("manual.search"), contents)
        self._reader = reader

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._reader.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


def _style() -> str:
    line = f"border-bottom: 1px solid {colour('line').name()}"
    return f"th {{ text-align: left; {line} }} td {{ {line} }} p, li {{ margin-bottom: {px(6)}px }}"
