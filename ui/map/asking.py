"""The few things about a map that are typed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QLabel, QWidget

from gm_assistant.text.catalog import tr


def ask_text(parent: QWidget, question: str, text: str) -> str | None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(tr("map_ui.map"))
    dialog.setLabelText(question)
    dialog.setTextValue(text)
    for words in dialog.findChildren(QLabel):
        words.setTextFormat(Qt.TextFormat.PlainText)
    answer = dialog.textValue().strip() if dialog.exec() else None
    dialog.deleteLater()
    return answer


def ask_number(parent: QWidget, question: str, usual: float, least: float, most: float) -> float | None:
    """With a point or a comma. It asks again until it gets one, or the GM gives up."""
    text: str | None = f"{round(usual, 2):g}"
    asked = question
    while (text := ask_text(parent, asked, text or "")) is not None:
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            number = least - 1
        if least <= number <= most:
            return number
        asked = f"{question}\n{tr('map_ui.number_between', least=f'{least:g}', most=f'{most:g}')}"
    return None
