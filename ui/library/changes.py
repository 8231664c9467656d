"""What a file or a ready set would change in the campaign, to be ticked or unticked before it does."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from gm_assistant.rules.core.model import Model
from gm_assistant.services.library.packs import Change, RuleChange
from gm_assistant.services.library.revisions import name_of
from gm_assistant.text.catalog import tr
from ui.theme.look import px
from ui.widgets.buttons import Button, Face
from ui.widgets.keys import key_name
from ui.widgets.labels import label
from ui.widgets.layout import column, row
from ui.widgets.shelf import Shelf
from ui.widgets.ticks import Ticks


class ChangesDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, shelves: Mapping[str, Shelf], head: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title.rstrip("…"))
        self._shelves = shelves
        self._changes: Sequence[Change] = ()
        self.table = Ticks(title, (tr("library.what"), tr("library.now"), tr("library.then")))
        self.table.turned.connect(self._count)
        self._note = label("", "small", "muted", wrap=True)
        self._apply = Button("", self._accept)
        foot = row((self._note, 1), Button(tr("app.cancel"), self.reject, key="Esc"), self._apply)
        self.setLayout(column(head, (self.table, 1), foot, margin=14, gap=10))
        self.resize(min(px(980), parent.width()), min(px(640), parent.height()))
        self.table.setFocus()

    @property
    def chosen(self) -> list[Change]:
        return [self._changes[row] for row in self.table.ticked]

    def show_changes(self, changes: Sequence[Change], replaces: Callable[[Model], bool] = bool) -> None:
        """An entry that the campaign has already starts ticked only if `replaces` says so of it."""
        self._changes = changes
        ticks = (isinstance(it, RuleChange) or it.old is None or replaces(it.old) for it in changes)
        self.table.fill(len(changes), self._texts, enumerate(ticks))
        self._note.setText(tr("library.changes_hint" if changes else "library.no_changes"))
        self._count()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Enter":
            self._accept()
        else:
            super().keyPressEvent(event)

    def _accept(self) -> None:
        if self.chosen:
            self.accept()

    def _count(self) -> None:
        count = len(self.table.ticked)
        self._apply.wear(Face(tr("library.apply", count=count), "Enter", "main"))
        self._apply.setEnabled(bool(count))

    def _texts(self, row: int) -> Sequence[str]:
        change = self._changes[row]
        if isinstance(change, RuleChange):
            return change.label, change.old, change.new
        shelf = self._shelves[change.shelf]
        old, new = (shelf.describe(it) if it else tr("library.absent") for it in (change.old, change.new))
        assert change.new is not None
        return f"{shelf.title}: {name_of(change.new)}", old, new
