from PySide6.QtGui import QTextDocument

from gm_assistant.text.catalog import speaking
from tests.ui.fights import BEGUN
from ui.fight.card import SheetCard


def test_a_label_stays_on_one_line_with_its_number(open_app):
    app = open_app(scenario=BEGUN)
    card, text = SheetCard(app.campaign.system.presenter), QTextDocument()
    with speaking("ru"):
        card.show_combatant(app.fight, "Ann")
    text.setHtml(card.body.text())
    for width in range(200, 500, 10):
        text.setTextWidth(width)
        text.documentLayout().documentSize()
        block = text.firstBlock()
        start = block.text().index("ВМ")
        first, last = (block.layout().lineForTextPosition(start + it) for it in (0, len("ВМ Интеллекта +")))
        assert first.lineNumber() == last.lineNumber()
