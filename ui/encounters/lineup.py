"""Who will be in an encounter, how many of each, and on which side."""

from collections.abc import Sequence
from functools import partial

from pydantic import ValidationError
from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from gm_assistant.rules.core import limits
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.library.roster import RosterEntry
from gm_assistant.services.session.arrivals import Arrival, arrival_of, without_unfinished
from gm_assistant.services.session.joining import count_and_name, likely_sheets, usual_side
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import problems_of
from gm_assistant.views.core.new_values import changed
from ui.desk import Desk
from ui.theme.look import font, px
from ui.widgets.buttons import Button
from ui.widgets.labels import caption, label, tip
from ui.widgets.layout import column, row
from ui.widgets.lists import NameList, SearchBox
from ui.widgets.parts import Line

_NAME, _COUNT, _SIDE, _ROUND, _HIDDEN, _REMOVE = range(6)
_TYPED = (_COUNT, _SIDE, _ROUND)
_ROOMY = QSize(700, 300)


class Lineup(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._id = 0
        self._found: list[RosterEntry] = []
        self.offered = NameList(tr("app.roster"))
        self.offered.clicked.connect(self._add_found)
        self.offered.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.search = SearchBox(tr("encounters.add_hint"), self.offered)
        self.search.textChanged.connect(self._offer)
        self.search.returnPressed.connect(self._add_found)
        self.side = Line("", empty=tr("encounters.side_hint"), hint=tr("tools.side"))
        self.side.edit.setMaxLength(limits.NAME_LENGTH)
        self.side.edit.returnPressed.connect(self.search.setFocus)
        self.nothing = label("", ink="muted", wrap=True)
        self.table = QTableWidget(0, 6)
        self.table.setAccessibleName(tr("encounters.lineup"))
        when = "waves.column_turn" if desk.campaign.system.name == "anima" else "waves.column"
        titles = ("tools.who", "encounters.how_many", "tools.side", when, "encounters.hidden")
        self._titles = [*map(tr, titles), ""]
        for place, title in enumerate(self._titles):
            item = QTableWidgetItem(title)
            item.setFont(font("small"))
            self.table.setHorizontalHeaderItem(place, item)
        header = self.table.horizontalHeader()
        header.setMinimumSectionSize(px(20))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(px(28))
        self.table.setShowGrid(False)
        self.table.setAlternatingRowColors(True)
        self.table.setTabKeyNavigation(False)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setEditTriggers(
            QAbstractItemView.EditTrigger.EditKeyPressed | QAbstractItemView.EditTrigger.AnyKeyPressed
        )
        self.table.itemChanged.connect(self._edited)
        self.table.cellClicked.connect(self._clicked)
        self._party = Button(tr("encounters.add_party"), self.add_party)
        adding = column(
            caption(tr("fight.join")), self.search, self.side, self.nothing, (self.offered, 1), self._party
        )
        self._hint = label(tr("encounters.table_hint"), "small", "muted", wrap=True)
        self.table.setToolTip(tip(self._hint.text()))
        self.table.setAccessibleDescription(self._hint.text())
        listing = column(caption(tr("encounters.lineup")), self.table, self._hint)
        self.setLayout(row((adding, 1), (listing, 2), gap=10))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a small screen the rows come before the help, and the names before the titles."""
        self._hint.setVisible(self.height() >= px(_ROOMY.height()))
        narrow = self.width() < px(_ROOMY.width())
        self.table.setHorizontalHeaderLabels([it.replace(" ", "\n") if narrow else it for it in self._titles])
        self._party.set_small(narrow)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(_SIDE, header.ResizeMode.Fixed if narrow else header.ResizeMode.Stretch)
        if narrow:
            header.resizeSection(_SIDE, px(74))

    @property
    def groups(self) -> tuple[Group, ...]:
        return self._desk.campaign.encounters[self._id].lineup

    def load(self, id: int) -> None:
        self._id = id
        self.side.put("")
        self._offer()
        self._show()

    def add_party(self) -> None:
        present = {group.sheet_id for group in self.groups}
        players = [it for it in self._desk.campaign.roster.search("", "pc") if it.id not in present]
        players.sort()  # by age, as on the party screen, so that each keeps one number key
        self._set([*self.groups, *(Group(sheet_id=it.id, side=self._side_for("pc")) for it in players)])

    def remove_current(self) -> None:
        self._clicked(self.table.currentRow(), _REMOVE)

    def _side_for(self, kind: str) -> str:
        """That of the last one of its sort, so that a side renamed once stays renamed."""
        kinds = {entry.id: entry.kind for entry in self._desk.campaign.roster.entries()}
        alike = (
            it.side for it in reversed(self.groups) if (kinds.get(it.sheet_id) == "pc") == (kind == "pc")
        )
        return next(alike, usual_side(kind))

    def _typed(self) -> tuple[Arrival, int, list[RosterEntry]]:
        """With how many, and the sheets that may be meant. A sheet's own name is never taken apart."""
        roster, text = self._desk.campaign.roster, self.search.text()
        arrival = arrival_of(text)
        readings = (Arrival(text), arrival, arrival._replace(who=without_unfinished(arrival.who)))
        for reading in dict.fromkeys(readings):
            count, name = count_and_name(roster, reading.who)
            if found := likely_sheets(roster, name):
                break
        return reading, count, found

    def _offer(self) -> None:
        roster = self._desk.campaign.roster
        found = self._found = self._typed()[2]
        self.offered.fill([it.name for it in found], lambda place: tr(f"roster.{found[place].kind}_short"), 0)
        self.nothing.setText(tr("encounters.no_such_sheet" if roster.entries() else "encounters.no_sheets"))
        self.nothing.setVisible(not found)

    def _add_found(self) -> None:
        if self.offered.row < 0:
            return
        entry = self._found[self.offered.row]
        arrival, count, _ = self._typed()
        if arrival.who not in (self.search.text(), arrival_of(self.search.text()).who):
            self._desk.said.emit(tr("waves.not_understood"), True)
            return
        side = self.side.get() or self._side_for(entry.kind)
        new = Group(sheet_id=entry.id, side=side, count=count, round=arrival.round, gm_only=arrival.gm_only)
        groups = list(self.groups)
        same = next((place for place, it in enumerate(groups) if it.but(count=count) == new), None)
        if same is None:
            groups.append(new)
        else:
            groups[same] = new.but(count=groups[same].count + count)
        if self._set(groups):
            self.search.clear()

    def _set(self, groups: Sequence[Group]) -> bool:
        done = self._desk.store(partial(self._desk.campaign.encounters.set_lineup, self._id, groups))
        self._show()
        self.changed.emit()
        return done

    def _show(self) -> None:
        sheets = self._desk.campaign.roster.get_many([group.sheet_id for group in self.groups])
        self.table.blockSignals(True)
        self.table.setRowCount(len(self.groups))
        plain = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        for place, group in enumerate(self.groups):
            when = str(group.round or tr("waves.at_start"))
            texts = (sheets[group.sheet_id].name, str(group.count), group.side, when, "", "✕")
            for cell, text in enumerate(texts):
                item = QTableWidgetItem(text)
                item.setFlags(plain | Qt.ItemFlag.ItemIsEditable if cell in _TYPED else plain)
                if cell == _HIDDEN:
                    item.setFlags(plain | Qt.ItemFlag.ItemIsUserCheckable)
                    item.setCheckState(Qt.CheckState.Checked if group.gm_only else Qt.CheckState.Unchecked)
                self.table.setItem(place, cell, item)
        self.table.blockSignals(False)

    def _edited(self, item: QTableWidgetItem) -> None:
        groups = list(self.groups)
        field = {_COUNT: "count", _SIDE: "side", _ROUND: "round", _HIDDEN: "gm_only"}[item.column()]
        value: object = item.checkState() == Qt.CheckState.Checked if field == "gm_only" else item.text()
        try:
            if field == "count":
                value = changed(groups[item.row()].count, item.text())
            elif field == "round" and item.text().strip() in ("", tr("waves.at_start")):
                value = 0
            groups[item.row()] = groups[item.row()].but(**{field: value})
        except ValidationError as error:
            self._desk.said.emit(f"{item.text()}: {problems_of(error)[0].message}", True)
            QTimer.singleShot(0, self, self._show)
        else:
            # Not at once: the table is still using the item.
            QTimer.singleShot(0, self, partial(self._set, groups))

    def _clicked(self, place: int, cell: int) -> None:
        if cell == _REMOVE and place >= 0:
            self._set([group for other, group in enumerate(self.groups) if other != place])
        elif cell in _TYPED and self.table.state() != QAbstractItemView.State.EditingState:
            self.table.edit(self.table.model().index(place, cell))
