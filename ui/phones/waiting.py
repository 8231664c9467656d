"""The line over the fight's form: who is being waited for, or the player's step that waits for the GM."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from gm_assistant.services.seats.players import Proposal, Waited
from gm_assistant.text.catalog import tr
from ui.phones.seats import DECLINE_KEY, TAKE_KEY
from ui.widgets.buttons import Button
from ui.widgets.labels import OneLine, label
from ui.widgets.layout import Flow, Panel, column


def waited_text(waited: Sequence[Waited]) -> str:
    """Those who owe the same thing are named together."""
    names: dict[str, list[str]] = {}
    for it in waited:
        names.setdefault(it.what, []).append(it.place.name)
    return "; ".join(f"{', '.join(who)} ({what})" for what, who in names.items())


class Waiting(QWidget):
    """Its line is there even with nobody to wait for, so that the form under it does not jump."""

    def __init__(self, take: Callable[[], object], decline: Callable[[], object]) -> None:
        super().__init__()
        self.line, self.proposed = OneLine("", "bold"), label("", "bold", wrap=True)
        buttons = (
            Button(tr("phones.take"), take, key=TAKE_KEY, tone="main"),
            Button(tr("phones.no"), decline, key=DECLINE_KEY),
        )
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._proposal = Panel(self.proposed, Flow(*buttons), margin=8, fill="accent_fill")
        self.setLayout(column(self.line, self._proposal, gap=4))

    def put_over(self, form: QWidget) -> None:
        layout = parent.layout() if (parent := form.parentWidget()) else None
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, self)
        layout.setStretchFactor(form, 1)

    def tell(self, waited: Sequence[Waited], proposals: Sequence[Proposal], asleep: Sequence[str]) -> None:
        parts = [tr("phones.waiting_for", who=waited_text(waited))] if waited else []
        parts += [tr("phones.asleep", names=", ".join(asleep))] if asleep else []
        self.line.set(" · ".join(parts) or tr("phones.waiting_for_nobody"), "accent" if waited else "muted")
        self.line.setVisible(bool(parts) or not proposals)
        if proposals:
            first, *others = proposals
            more = "\n" + tr("phones.more_steps", count=len(others)) if others else ""
            self.proposed.setText(f"{first.place.name} — {first.what}{more}")
        self._proposal.setVisible(bool(proposals))
