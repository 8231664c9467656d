"""Message boxes whose text stays text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_assistant.text.catalog import tr
from ui.widgets.labels import literal


def ask(parent: QWidget | None, text: str, *choices: str, detail: str = "") -> str:
    """`choices` are phrases. The first is the default, and Esc picks the last."""
    from PySide6.QtWidgets import QMessageBox

    box = QMessageBox(parent)
    box.setWindowTitle("GM Assistant")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(detail)
    buttons = [box.addButton(literal(tr(key)), QMessageBox.ButtonRole.ActionRole) for key in choices]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next((key for key, button in zip(choices, buttons, strict=True) if button is clicked), choices[-1])


def tell(parent: QWidget | None, text: str, *, detail: str = "") -> None:
    ask(parent, text, "app.ok", detail=detail)
