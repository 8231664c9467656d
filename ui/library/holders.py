"""Who has the open entry, how their copies differ from it, and the button that passes it on."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from gm_assistant.rules.core.model import Model
from gm_assistant.services.library.catalogue import Holder, Library
from gm_assistant.services.library.differences import differences, field_word
from gm_assistant.services.library.revisions import name_of
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import label
from ui.widgets.layout import column, row
from ui.widgets.ticks import Ticks


class Holders(QWidget):
    def __init__(self, desk: Desk, library: Library, pass_on: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._library = desk, library
        self._shelf = ""
        self._holders: list[Holder] = []
        self._fitted: dict[int, Model] = {}  # by row: what its copy would become, if that differs
        self._spared: set[int] = set()
        self._opened: Model | None = None  # as it was opened, until it is edited or a tick is turned
        self.title = label("", "bold", "accent")
        self.note = label("", "small", "muted", wrap=True)
        self.button = Button("", pass_on)
        self.table = Ticks(tr("library.holders"), ("", ""))
        self.table.turned.connect(self._turned)
        self.table.doubleClicked.connect(self._open_sheet)
        self.table.activated.connect(self._open_sheet)
        self.setLayout(column(row(self.title, None, self.button), self.note, (self.table, 1), gap=4))

    @property
    def chosen(self) -> list[int]:
        """The ids of the sheets that the entry would be passed on to."""
        return [self._holders[row].sheet_id for row in self.table.ticked]

    def load(self, shelf: str, entry: Model, *, afresh: bool) -> None:
        self._shelf, self._holders = shelf, self._library.holders(shelf, name_of(entry))
        if afresh:
            self._spared, self._opened, self._fitted = set(), entry, {}
            self.compare(entry)

    def compare(self, entry: Model) -> None:
        if self._opened and entry != self._opened:
            # A copy that differed before this edit was most likely changed for its character.
            self._spared, self._opened = self._differing(), None
        copies = {row: it.copy for row, it in enumerate(self._holders) if it.copy}
        fitted = {row: self._library.fitted(self._shelf, entry, copy) for row, copy in copies.items()}
        self._fitted = {row: it for row, it in fitted.items() if it != copies[row]}
        ticks = ((row, self._holders[row].sheet_id not in self._spared) for row in self._fitted)
        self.table.fill(len(self._holders), self._texts, ticks)
        count = len(self._holders)
        phrase = "named_by" if self._is_rule() else "held_by"
        self.title.setText(tr(f"library.{phrase}", count=count) if count else tr(f"library.{phrase}_none"))
        self.note.setText(self._note())
        self._show_button()

    def _is_rule(self) -> bool:
        return self._shelf in self._desk.campaign.system.rule_shelves

    def _note(self) -> str:
        if self._is_rule():
            return tr("library.rule_hint")
        if not self._fitted:
            return tr("library.open_hint") if self._holders else ""
        own = self._desk.campaign.system.own_fields.get(self._shelf, ())
        kept = tr("library.kept_own", fields=", ".join(map(field_word, own))) if own else ""
        return f"{tr('library.pass_on_hint')} {kept}".strip()

    def _texts(self, row: int) -> Sequence[str]:
        _, sheet, copy, mentions = self._holders[row]
        said = [f"{entry}: {field_word(field)}" if entry else field_word(field) for field, entry in mentions]
        if copy and row in self._fitted:
            russian = self._desk.campaign.system.ruleset.russian_names
            said = differences(self._shelf, copy, self._fitted[row], russian)
        elif copy:
            said = [tr("library.same")]
        return sheet.name, "; ".join(said)

    def _differing(self) -> set[int]:
        return {self._holders[row].sheet_id for row in self._fitted}

    def _turned(self) -> None:
        self._spared, self._opened = self._differing().difference(self.chosen), None
        self._show_button()

    def _show_button(self) -> None:
        count = len(self.chosen)
        self.button.wear(Face(tr("library.pass_on_to", count=count), "Ctrl+Enter", "main"))
        self.button.setEnabled(bool(count))
        self.button.setVisible(bool(self._fitted))

    def _open_sheet(self, index: QModelIndex) -> None:
        if index.isValid():
            self._desk.went.emit("roster", self._holders[index.row()].sheet_id)
