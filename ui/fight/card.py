"""The sheet of whoever is aimed at, or else of whoever acts."""

from typing import Any

from PySide6.QtWidgets import QBoxLayout, QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.views.core.presenter import Presenter
from ui.fight.tracker_row import chips_of
from ui.theme.look import px
from ui.widgets.labels import OneLine, inked, markup
from ui.widgets.layout import Panel, column, scrolling
from ui.widgets.paragraph import Paragraph

_SHARE = 0.3
_LEAST, _MOST = 104, 260
_ROOMY = 600  # a column this tall has room for it whatever the crowd
_SHORT_LABEL = 20  # a longer one must wrap, or it would widen the card


def _unbroken(label: str) -> str:
    return label.replace(" ", "\u00a0") if len(label) <= _SHORT_LABEL else label


class SheetCard(QWidget):
    def __init__(self, presenter: Presenter[Any]) -> None:
        super().__init__()
        self.sheet_id: int | None = None
        self.title = OneLine("", "caption", "muted", fills=True)
        self.title.setAutoFillBackground(True)  # so that a new title repaints nothing behind it
        self.body = Paragraph(role="small")
        self._presenter = presenter
        self._shown: object = None
        self.setLayout(column(self.title, scrolling(self.body), gap=3))

    def show_combatant(self, fight: Any, id: str) -> None:
        one = fight.who.get(id)
        chips = chips_of(one, self._presenter.row(fight, id)) if one else ()
        self.sheet_id = one.sheet_id if one else None
        self.title.set(
            tr("fight.card_title", name=one.name, life=one.life, full=one.sheet.life, side=one.side)
            if one
            else tr("fight.card")
        )
        if (shown := (one and (one.sheet, getattr(one, "items", ())), chips)) == self._shown:
            return
        self._shown = shown
        if one is None:
            self.body.setText(inked(tr("fight.card_hint"), "muted"))
            return
        meanings = self._presenter.chip_meanings(fight, id) if chips else {}
        # Only a marked chip is spelt out, so the card of a simple table stays short.
        told = [chip for chip in chips if chip.tone in ("helps", "harms", "mixed") and chip.text in meanings]
        plain = [chip.text for chip in chips if chip not in told]
        lines = [inked(" · ".join(plain), "accent")] if plain else []
        lines += [f"{inked(chip.text, 'accent')}&nbsp; {markup(meanings[chip.text])}" for chip in told]
        for section in self._presenter.card(fight, id):
            facts = (f"{inked(_unbroken(name), 'muted')}&nbsp;{markup(it)}" for name, it in section.facts)
            lines.append(("<br>" if section.title else " &nbsp; ").join(facts))
        if one.sheet.notes:
            lines.append(f"<i>{markup(one.sheet.notes[:2000])}</i>")
        self.body.setText("<br>".join(lines))


class CardPanel(Panel):
    """Its height follows the window, and not the sheet or the form, so nothing moves between steps."""

    def __init__(self, card: SheetCard) -> None:
        super().__init__(card, margin=8)

    def stand_in(self, place: QBoxLayout, height: int, *, spare: int, shared: int = 0) -> None:
        """Second from the bottom of a column of this height. `shared` of its room goes to the notes."""
        if moved := place.indexOf(self) < 0:
            place.insertWidget(place.count() - 1, self)
        high = max(px(_LEAST), min(round(height * _SHARE), px(_MOST), spare) - shared)
        if high != self.maximumHeight():
            self.setFixedHeight(high)
        hidden = spare - shared < px(_LEAST) and height < px(_ROOMY)
        # One that has moved is hidden only until its new layout shows it.
        if moved or self.isHidden() != hidden:
            self.setHidden(hidden)
