"""One entry of the library. A field is stored when it is left, and until then is safe in a draft."""

from collections.abc import Mapping
from functools import partial

from pydantic import ValidationError
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gm_assistant.rules.core.model import Model
from gm_assistant.services.library.catalogue import Library, Typed
from gm_assistant.services.library.revisions import name_of
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem, problems_of
from ui.desk import Desk
from ui.library.holders import Holders
from ui.roster.entries import chain_tabs
from ui.widgets.autosave import Autosave
from ui.widgets.labels import caption, label
from ui.widgets.layout import Panel, column
from ui.widgets.parts import Record
from ui.widgets.shelf import Shelf


class EntryEditor(QWidget):
    saved = Signal()

    def __init__(self, desk: Desk, library: Library, shelves: Mapping[str, Shelf]) -> None:
        super().__init__()
        self.shelf = ""
        self.entry: Model | None = None
        self._desk, self._library, self._shelves = desk, library, shelves
        self._forms: dict[str, Record] = {}
        self._unsaved = False
        self._autosave = Autosave(self, self._keep_draft)
        self._title = caption()
        self._frame = Panel(margin=8, fill="raised")
        self.summary = label("", ink="muted", wrap=True)
        self.problems = label("", ink="harm", wrap=True)
        self.holders = Holders(desk, library, self.pass_on)
        self.setLayout(
            column(self._title, self._frame, self.problems, self.summary, (self.holders, 1), gap=8)
        )
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focus_moved)

    @property
    def form(self) -> Record:
        return self._forms[self.shelf]

    def load(self, shelf: str, entry: Model | None) -> None:
        """Call `flush` first."""
        self._autosave.stop()
        self.shelf, self.entry, self._unsaved = shelf, entry, False
        if entry is None:
            return
        if shelf not in self._forms:
            self._make_form(shelf)
        for name, form in self._forms.items():
            form.setVisible(name == shelf)
        draft = self._library.draft(shelf, name_of(entry))
        self._title.setText(self._shelves[shelf].title)
        self.form.put(draft or entry.model_dump(mode="json", exclude_defaults=True))
        self.holders.load(shelf, entry, afresh=True)
        self._unsaved = draft is not None
        self._point_out(*self._read())

    def flush(self) -> bool:
        self._autosave.stop()
        old = self.entry
        if not self._unsaved or old is None:
            return True
        entry, problems = self._read()
        renamed: list[int] = []

        def write() -> None:
            with self._desk.campaign.store.writing():
                renamed[:] = [self._library.rewrite(self.shelf, old, entry)]
                self._library.set_draft(self.shelf, name_of(entry), self._typed() if problems else None)

        self._unsaved = False  # a message about the disk takes the focus, which comes back here
        if not self._desk.store(write):
            self._unsaved = True
            return False
        self.entry = entry
        if renamed[0]:
            self.holders.load(self.shelf, entry, afresh=False)
            self._desk.said.emit(tr("library.renamed", name=name_of(entry), count=renamed[0]), False)
        self._point_out(entry, problems)
        self.saved.emit()
        return True

    def pass_on(self) -> None:
        if not self.flush() or self.entry is None:
            return
        entry, chosen = self.entry, self.holders.chosen
        if not chosen:
            self._desk.said.emit(tr("library.nothing_to_pass_on"), True)
        elif self._desk.store(partial(self._library.pass_on, self.shelf, entry, set(chosen))):
            self.holders.load(self.shelf, entry, afresh=False)
            self.holders.compare(entry)
            self._desk.said.emit(tr("library.passed_on", name=name_of(entry), count=len(chosen)), False)

    def _make_form(self, shelf: str) -> None:
        form = self._forms[shelf] = self._shelves[shelf].form()
        form.changed.connect(self._changed)
        for field in form.findChildren(QLineEdit):
            field.returnPressed.connect(self.flush)
        if layout := self._frame.layout():
            layout.addWidget(form)
        chain_tabs(self)

    def _typed(self) -> Typed:
        return self.form.get() or {}

    def _read(self) -> tuple[Model, list[Problem]]:
        """Each bad field is as it is stored."""
        assert self.entry is not None
        stored, typed = self.entry, dict(self._typed())
        entry, problems = _validated(type(stored), typed)
        if objection := self._library.objection(self.shelf, stored, str(typed.get("name", ""))):
            problems.append(Problem(("name",), objection))
        if problems:
            bad = {str(problem.place[0]) for problem in problems if problem.place}
            entry, _ = _validated(type(stored), typed | stored.model_dump(mode="json", include=bad))
        return entry or stored, problems

    def _point_out(self, entry: Model, problems: list[Problem]) -> None:
        assert self.entry is not None
        left = [str(problem) for problem in self.form.blame(problems)]
        self.problems.setText("\n".join(left))
        self.problems.setVisible(bool(left))
        self.summary.setText(self._shelves[self.shelf].describe(entry)[:600])
        self.holders.compare(entry.but(name=name_of(self.entry)))

    def _changed(self) -> None:
        self._unsaved = True
        if self.form.last_change().typed:
            self._desk.typing.emit()
            self._autosave.typed()
        else:
            self.flush()

    def _keep_draft(self) -> None:
        if self.entry is not None:
            self._point_out(*self._read())
            if self._desk.store(
                partial(self._library.set_draft, self.shelf, name_of(self.entry), self._typed())
            ):
                self._desk.typing.emit()

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        # With no new widget the GM has only looked at another window, perhaps in the middle of a name.
        if self._unsaved and old and new and self.isVisible() and self._frame.isAncestorOf(old):
            self.flush()


def _validated(kind: type[Model], typed: Typed) -> tuple[Model | None, list[Problem]]:
    try:
        return kind.model_validate(typed), []
    except ValidationError as error:
        return None, problems_of(error)
