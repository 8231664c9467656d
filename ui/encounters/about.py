"""An encounter's name and notes, stored as they are typed."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_assistant.rules.core import limits
from gm_assistant.services.journal.names import pin_links
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.widgets.autosave import Autosave
from ui.widgets.layout import column
from ui.widgets.parts import Line, Prose


class About(QWidget):
    saved = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.id: int | None = None
        self._desk = desk
        self._opened_as = ""
        self.name = Line("", role="title", hint=tr("tools.name"))
        self.name.edit.setMaxLength(limits.NAME_LENGTH)
        self.notes = Prose("", 2, empty=tr("encounters.notes"))
        self._autosave = Autosave(self, self.flush)
        for part in (self.name, self.notes):
            part.changed.connect(desk.typing)
            part.changed.connect(self._autosave.typed)
        self.setLayout(column(self.name, self.notes))

    def load(self, id: int | None) -> None:
        self.id = id
        if id is not None:
            encounter = self._desk.campaign.encounters[id]
            self._opened_as = encounter.name
            self.name.put(encounter.name)
            self.notes.put(encounter.notes)

    def flush(self) -> bool:
        self._autosave.stop()
        if self.id is None:
            return True
        encounters = self._desk.campaign.encounters
        stored = encounters[self.id]
        name, notes = self.name.get() or stored.name, self.notes.get() or ""
        if (name, notes) == (stored.name, stored.notes):
            self._desk.stored.emit()
            return True
        rename_begins = name != stored.name and stored.name == self._opened_as
        if rename_begins and not self._desk.store(partial(pin_links, self._desk.campaign)):
            return False
        done = self._desk.store(partial(encounters.change, self.id, name=name, notes=notes))
        self.saved.emit()
        return done
