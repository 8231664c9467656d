"""What was read from a file, shown before anything is stored."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QSplitter, QTextBrowser, QWidget

from gm_assistant.formats.code_pages import PAGES
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.reading import Reading, Remark, counters_in_words, excerpt
from gm_assistant.formats.rosters import Source, encoding_title, open_file
from gm_assistant.formats.tables.columns import columns_of
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.storage.failures import StorageError, failure_text
from gm_assistant.services.transfer import importing
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from gm_assistant.views.core.tracker import Fact
from ui.theme.look import px
from ui.transfer.arrivals import Arrivals, Problems, listing, wrap_rows_in_sight
from ui.transfer.cells import CellsPane, marked
from ui.transfer.progress import watched
from ui.widgets.buttons import Button, Face
from ui.widgets.keys import key_name
from ui.widgets.labels import OneLine, caption, inked, label, markup
from ui.widgets.layout import Panel, column, holder, row
from ui.widgets.messages import tell
from ui.widgets.parts import Combo

_LONG = 1000  # sheets, from which storing takes long enough to say so


class Preview(QDialog):
    """Accepted once the roster has changed. A failed write leaves it open, with every correction."""

    def __init__(self, parent: QWidget, campaign: Campaign, name: str, source: Source) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{tr('importing.title')}: {name}")
        self._campaign, self._name, self._source = campaign, name, source
        # Read again only after the editor of a cell has closed.
        self._pending = QTimer(self, singleShot=True, interval=0)
        self._pending.timeout.connect(self._read_again)

        self.arrivals, self.problems = Arrivals(), Problems()
        self.arrivals.dataChanged.connect(self._show_choices)
        self.names = listing(self.arrivals, tr("importing.name"))
        self.names.setWordWrap(False)
        self.names.setColumnWidth(1, px(135))
        self.names.selectionModel().currentRowChanged.connect(self._show_sheet)
        self.names.clicked.connect(self._clicked)
        self.sheet = QTextBrowser()
        self.sheet.setAccessibleName(tr("screen_reader.arriving_sheet"))
        self.sheet.setOpenLinks(False)
        self.causes = listing(self.problems, tr("importing.warning"))
        self.causes.selectionModel().currentRowChanged.connect(self._go_to)
        self.causes.verticalScrollBar().valueChanged.connect(self._wrap)
        self._count, self._tally, self._hint = caption(), caption(), OneLine(ink="muted")
        self.cells = None
        if source.tables:
            columns = columns_of(campaign.system.ruleset.sheet_type)
            self.cells = CellsPane(source.tables, columns, self._pending.start)
        self.encoding = self._encoding_picker() if source.encoding else None
        self._encoding_label = label()
        for part in (self.names, self.causes, self.causes.viewport()):
            part.installEventFilter(self)

        self.existing = {
            choice: Button(
                tr("importing.choice_again" if choice == "add" else f"importing.choice_{choice}"),
                partial(self.arrivals.set_existing, choice),
            )
            for choice in importing.CHOICES
        }
        self._existing_label = label()
        self._existing_bar = holder(row(self._existing_label, *self.existing.values()))
        self.go = Button("", self._store)
        self._arrange()
        self._show_reading()
        self.names.setFocus()

    def _encoding_picker(self) -> Combo:
        picker = Combo()
        picker.setAccessibleName(tr("importing.encoding"))
        picker.setMaxVisibleItems(len(PAGES))
        for name in PAGES:
            picker.addItem(encoding_title(name), name)
        picker.setCurrentIndex(picker.findData(self._source.encoding))
        picker.activated.connect(self._decode_again)
        return picker

    def _decode_again(self) -> None:
        """The file is read anew, so its corrections go."""
        assert self.encoding and self._source.path
        try:
            with watched(self, tr("importing.reading", name=self._name), stoppable=False) as progress:
                self._source = open_file(
                    self._source.path, self._campaign.system, progress, encoding=self.encoding.currentData()
                )
        except BadFile as error:
            tell(self, str(error))
            self.encoding.setCurrentIndex(self.encoding.findData(self._source.encoding))
            return
        if self.cells and self._source.tables:
            self.cells.show_tables(self._source.tables)
        self._show_reading()

    def _arrange(self) -> None:
        lists = QSplitter()
        lists.addWidget(
            Panel(self._count, self.names, label(tr("importing.choice_hint"), "small", "muted", wrap=True))
        )
        lists.addWidget(Panel(self.sheet))
        encoding = [holder(row(self._encoding_label, (self.encoding, 1)))] if self.encoding else []
        lists.addWidget(Panel(self._tally, self.causes, *encoding))
        lists.setSizes([440, 360, 400])
        panes = QSplitter(Qt.Orientation.Vertical)
        if self.cells:
            panes.addWidget(Panel(self.cells))
        panes.addWidget(lists)
        panes.setSizes([280, 300])
        cancel = Button(tr("app.cancel"), self.reject, key="Esc")
        self.setLayout(
            column((panes, 1), row(self._existing_bar, (self._hint, 1), self.go, cancel, gap=10), margin=10)
        )
        room = self.screen().availableGeometry()
        self.resize(min(px(1240), room.width() - 40), min(px(660), room.height() - 60))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.causes.viewport():
            self._wrap()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            key = key_name(event)
            if watched is self.names and key == "Space":
                if rows := sorted(index.row() for index in self.names.selectionModel().selectedRows()):
                    self.arrivals.step(rows)
                return True
            if watched is self.causes and key == "Enter" and self.cells and self._current_remark().cell:
                self._go_to()
                self.cells.view.setFocus()
                self.cells.view.edit(self.cells.view.currentIndex())
                return True
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        # Enter that ends a correction, or that is pressed over errors, must not import.
        correcting = isinstance(self.focusWidget(), QLineEdit)
        if key == "Ctrl+Enter" or (key == self.go.face.key and not correcting):
            self.go.click()
        else:
            super().keyPressEvent(event)

    def _read_again(self) -> None:
        self._pending.stop()
        try:
            with watched(self, tr("importing.reading", name=self._name), stoppable=False) as progress:
                self._source.read_again(progress)
        except BadFile as error:
            self._source.reading = Reading(self._campaign.system, remarks=[Remark(str(error), fault=True)])
        self._show_reading()

    def _show_reading(self) -> None:
        reading, current = self._source.reading, max(0, self.names.currentIndex().row())
        remarks = importing.all_remarks(reading, self._campaign.house_rules)
        faults = len(reading.faults)
        taken = [id is not None for id in importing.namesakes(self._campaign, reading.found)]
        self.problems.fill(remarks)
        self.arrivals.fill(reading.found, taken)
        self.names.selectRow(min(current, len(taken) - 1))
        if self.cells:
            self.cells.show_remarks(remarks)
        self._count.setText(tr("importing.characters", count=len(taken)))
        tally = tr("importing.problems", faults=faults, warnings=len(remarks) - faults)
        self._tally.setText(tally if remarks else tr("importing.no_problems"))
        # Its warning may be far down the list, below the guesses that change a number.
        self._encoding_label.setText("⚠ " * bool(self._source.doubts) + tr("importing.encoding"))
        self._existing_label.setText(tr("importing.existing", count=sum(taken)))
        self._existing_bar.setVisible(any(taken))
        self._hint.set(tr("importing.faulty_stay_out" if faults else "importing.can_be_undone"))
        self._wrap()
        self._show_sheet()
        self._show_choices()

    def _show_choices(self) -> None:
        count = sum(choice != "skip" for choice in self.arrivals.choices())
        if self._source.reading.faults:
            self.go.wear(Face(tr("importing.go_without", count=count), "Ctrl+Enter"))
        else:
            self.go.wear(Face(tr("importing.go", count=count), "Enter", "main"))
        self.go.setEnabled(count > 0 or bool(self._source.reading.stock))
        for choice, button in self.existing.items():
            button.wear(button.face._replace(tone="chosen" if choice == self.arrivals.existing else "plain"))

    def _show_sheet(self) -> None:
        at = self.names.currentIndex().row()
        if at < 0:
            self.sheet.clear()
            return
        sheet = self.arrivals.found[at].sheet
        parts = [f"<h3>{markup(sheet.name)}</h3>"]
        if sheet.tags:
            parts.append(inked(", ".join(sheet.tags), "muted"))
        for title, facts in self._campaign.system.presenter.sections(sheet):
            parts.append(_section(title, facts))
        kept = [Fact(*it) for it in (*counters_in_words(sheet).items(), *sheet.extra.items())]
        parts.append(_section(tr("exporting.details"), kept) if kept else "")
        parts.append(_section(tr("exporting.notes"), [Fact("", sheet.notes)]) if sheet.notes else "")
        who = excerpt(sheet.name)
        own = [it for it in self.problems.remarks if it.who == who][:50]
        parts += [f"<p>{inked(marked(it, it.message), 'muted')}</p>" for it in own]
        self.sheet.setHtml("".join(parts))

    def _clicked(self, index: QModelIndex) -> None:
        if index.column():
            self.arrivals.step([index.row()])

    def _current_remark(self) -> Remark:
        at = self.causes.currentIndex().row()
        return self.problems.remarks[at] if at >= 0 else Remark("")

    def _go_to(self) -> None:
        remark = self._current_remark()
        if remark.cell and self.cells:
            self.cells.go_to(remark.cell)
        for at, one in enumerate(self.arrivals.found if remark.who else ()):
            if excerpt(one.sheet.name) == remark.who:
                self.names.selectRow(at)
                return

    def _wrap(self) -> None:
        wrap_rows_in_sight(self.causes)

    def _store(self) -> None:
        self.go.setFocus()  # takes in a cell that is still being typed
        if self._pending.isActive():
            faults = self._source.reading.faults
            self._read_again()
            if any(fault not in faults for fault in self._source.reading.faults):
                return
        found, stock = self.arrivals.found, self._source.reading.stock
        try:
            fresh = importing.fresh_stock(self._campaign, stock)
            with watched(self, tr("importing.storing"), at_once=len(found) >= _LONG, stoppable=False):
                outcome = importing.store(self._campaign, found, self.arrivals.choices(), stock)
        except Refused as error:
            tell(self, f"{reasons_text(error.reasons)}\n\n{tr('importing.nothing_stored')}")
        except StorageError as error:
            tell(self, f"{failure_text(error)}\n\n{tr('importing.nothing_stored')}")
        else:
            if outcome.added or outcome.updated or fresh:
                self.accept()
            else:
                tell(self, tr("importing.unchanged"))
                self.reject()


def _section(title: str, facts: Iterable[Fact]) -> str:
    if not title:
        return (
            "<p>"
            + " · ".join(f"{inked(name, 'muted')}&nbsp;<b>{markup(value)}</b>" for name, value in facts)
            + "</p>"
        )
    lines = (f"<b>{markup(name)}</b> {markup(value)}" for name, value in facts)
    return f"<p>{inked(title, 'accent')}<br>{'<br>'.join(lines)}</p>"
