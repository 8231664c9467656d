"""What every scene of the manual's pictures needs: a demo in the real window, and a way to save it."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from gm_assistant.manual.pages import FOLDER
from tests.ui.driver import Driver

_LIKE = 0xF8F8F8


def demo(system: str) -> Driver:
    app = Driver()
    app.window.prefer("theme", "dark")
    app.window.open_demo(system)
    app.workspace.desk.random.seed(8)
    app.activate()
    return app


def save(widget: QWidget, name: str, language: str) -> None:
    keep(widget.grab().toImage(), f"{name}-{language}.png")


def keep(image: QImage, file: str) -> None:
    """In 256 colours, because the pictures ship with the app."""
    small = image.convertToFormat(
        QImage.Format.Format_Indexed8, _palette(image), Qt.ImageConversionFlag.ThresholdDither
    )
    small.save(str(FOLDER / "pictures" / file), quality=0)


def _palette(image: QImage) -> list[int]:
    """One colour for each common group of like colours. Qt's own palette is a coarse cube."""
    plain = image.convertToFormat(QImage.Format.Format_RGB32)
    groups: Counter[int] = Counter()
    first: dict[int, int] = {}
    for colour, count in Counter(plain.constBits().cast("I")).most_common():
        groups[colour & _LIKE] += count
        first.setdefault(colour & _LIKE, colour)
    return [first[group] for group, _ in groups.most_common(256)]
