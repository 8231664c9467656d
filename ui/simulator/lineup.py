"""The "what if" panel: the fight's troops, each with a number that can be changed."""

from functools import partial

from PySide6.QtCore import Signal

from gm_assistant.services.forecasting.forecasts import Troop
from gm_assistant.services.library.roster import Roster
from gm_assistant.text.catalog import signed, tr
from ui.widgets.buttons import Button
from ui.widgets.finder import Find, Finder
from ui.widgets.labels import caption, label
from ui.widgets.layout import Flow, Panel
from ui.widgets.lists import NameList


class Lineup(Panel):
    changed = Signal()

    def __init__(self, troops: list[Troop], roster: Roster) -> None:
        self.list = NameList(tr("simulator.what_if"))
        buttons = [
            Button(tr("simulator.more"), partial(self.add, 1), key="+"),
            Button(tr("simulator.fewer"), partial(self.add, -1), key="−"),
            Button(tr("simulator.from_roster"), self.find_in_roster, key="Ins"),
            Button(tr("simulator.reset"), self.reset, key="0"),
        ]
        note = label(tr("simulator.nothing_changes"), "small", "muted", wrap=True)
        super().__init__(caption(tr("simulator.what_if")), (self.list, 1), Flow(*buttons), note)
        self._roster = roster
        self.counts = [(troop, len(troop.ids)) for troop in troops]
        # The foes are usually listed last, and it is they whom a GM adds to.
        self._show_troops(len(troops) - 1)

    @property
    def changes(self) -> str:
        """As in "+1 Wolf, −2 Thug"."""
        return ", ".join(
            f"{signed(count - len(troop.ids))} {troop.sheet.name}"
            for troop, count in self.counts
            if count != len(troop.ids)
        )

    def add(self, more: int) -> None:
        troop, count = self.counts[self.list.row]
        if count + more >= 0:
            self.counts[self.list.row] = (troop, count + more)
            self._show_troops(self.list.row)
            self.changed.emit()

    def reset(self) -> None:
        self.counts = [(troop, len(troop.ids)) for troop, _ in self.counts if troop.ids]
        self._show_troops(min(self.list.row, len(self.counts) - 1))
        self.changed.emit()

    def find_in_roster(self) -> None:
        side = self.counts[self.list.row][0].side
        finds = [
            Find(it.name, "", partial(self._bring, it.id, side), it.key) for it in self._roster.entries()
        ]
        Finder(self, tr("simulator.add_to", side=side), finds).open()

    def _bring(self, sheet_id: int, side: str) -> None:
        sheet, place = self._roster.get(sheet_id), self.list.row + 1
        same = [at for at, (troop, _) in enumerate(self.counts) if (troop.side, troop.sheet) == (side, sheet)]
        if not same:
            self.counts.insert(place, (Troop(side, sheet, ()), 0))
        self._show_troops(same[0] if same else place)
        self.add(1)

    def _show_troops(self, current: int) -> None:
        self.list.fill([troop.sheet.name for troop, _ in self.counts], self._note, current)

    def _note(self, row: int) -> str:
        troop, count = self.counts[row]
        return f"{troop.side} · {count if count == len(troop.ids) else f'{len(troop.ids)} → {count}'}"
