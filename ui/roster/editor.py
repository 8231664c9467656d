"""A character sheet, stored as it is typed. A bad value is shown in place and kept in a draft."""

from functools import partial
from typing import Any, NamedTuple

from pydantic import ValidationError
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from gm_assistant.rules.core.sheet import SHEET_KINDS, Sheet
from gm_assistant.services.journal.names import pin_links
from gm_assistant.services.library.books import Learnt
from gm_assistant.services.library.sheet_history import Written
from gm_assistant.services.library.survey import counter_names
from gm_assistant.text.catalog import template, tr
from gm_assistant.text.problems import Place, Problem, problems_of
from gm_assistant.text.sentences import reasons_text
from ui.desk import Desk
from ui.roster.entries import Entries, chain_tabs
from ui.roster.lists import Pairs
from ui.roster.past import PresentAndPast
from ui.roster.portrait import Portrait
from ui.roster.sheet_form import SheetForm
from ui.roster.summaries import bring_into_view
from ui.systems import screens_of
from ui.widgets.autosave import Autosave
from ui.widgets.formula_field import is_completing
from ui.widgets.labels import label
from ui.widgets.layout import Flow, column, holder, row
from ui.widgets.parts import Flag, Line, OneOf, Prose, Record, Words

_MOST_WARNINGS = 5


class _Typed(NamedTuple):
    """The form as it was after a change that is not stored yet."""

    values: dict[str, Any]
    place: Place
    run: object


def _plain_fields(record: Record, desk: Desk) -> QWidget:
    system = desk.campaign.system
    fields = system.ruleset.sheet_type.model_fields
    plain = [name for name, it in fields.items() if it.annotation in (int, str) and name not in record.parts]
    return holder(
        Flow(*(record.add(name, Line(template(f"{system.name}_sheet.{name}") or name, 80)) for name in plain))
    )


class SheetEditor(QWidget):
    saved = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.id: int | None = None
        self._desk = desk
        self._stored: Any = None
        self._edited = False
        self._learnt: list[Learnt] = []  # what the books took from this sheet since it was opened
        self._warnings_held = False
        self._autosave = Autosave(self, self.flush)
        self._unsaved: _Typed | None = None
        # A run of typing in one field is one edit. It ends with a change or a focus anywhere else.
        self._run = object()
        self._run_at: Place | None = None
        self._before_run: Any = None
        has_maxima = "maxima" in desk.campaign.system.ruleset.sheet_type.model_fields
        record = self.record = SheetForm(has_maxima, partial(counter_names, desk.campaign.roster))
        self.portrait = Portrait()
        self.portrait.chosen.connect(self._set_portrait)
        self.past = PresentAndPast(desk)
        self.problems = label("", ink="harm", wrap=True)

        name = record.add("name", Line(tr("roster.name"), role="title"))
        kind = OneOf(tr("roster.kind"), {it: tr(f"roster.{it}") for it in SHEET_KINDS})
        kind.changed.connect(self._kind_changed)  # before the record hears, so that both make one edit
        record.add("kind", kind)
        own = record.add("own_dice", Flag(tr("tools.own_dice"), level=True, hint=tr("roster.own_dice_hint")))
        tags = record.add("tags", Words(tr("roster.tags"), prompt=tr("roster.tags_hint")))
        counters = record.add("counters", record.counters)
        notes = record.add("notes", Prose(tr("roster.notes"), 4))
        self._extra = record.add("extra", Pairs(tr("roster.extra"), 200))
        body = (screens_of(desk.campaign.system.name).sheet or _plain_fields)(record, desk)
        head = row(column(name, row(kind, own, (tags, 1), gap=10)), self.portrait, gap=10)
        more = row(record.more, None)
        record.setLayout(
            column(head, self.past, self.problems, body, counters, more, notes, self._extra, None, gap=8)
        )
        self.setLayout(column(record, margin=2))
        record.changed.connect(self._changed)
        for entries in record.findChildren(Entries):
            entries.rearranged.connect(self._chain_tabs)
        chain_tabs(record)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._end_run)
        app.focusChanged.connect(self._release_warnings)

    def load(self, id: int | None) -> None:
        """Call `finish` first."""
        if id != self.id:
            self._learnt = []
        self.id, self._edited = id, False
        self.reload()

    def reload(self) -> None:
        """Show the sheet as it is stored. Call `flush` first."""
        self._unsaved = None
        self._end_run()
        if self.id is None:
            return
        roster = self._desk.campaign.roster
        self._stored = self._before_run = roster.get(self.id)
        written = self._stored.model_dump(mode="json", exclude_defaults=True) | {"kind": self._stored.kind}
        self.record.put(roster.draft(self.id) or written)
        self.portrait.show_image(roster.portrait(self.id))
        self.past.show_sheet(self.id)
        self._extra.setVisible(self._extra.get() is not None)
        self._point_out(*self._read(self.record.get() or {}))

    def reveal(self, place: Place) -> None:
        self.record.reveal(place)
        if place and (part := self.record.parts.get(str(place[0]))) and not isinstance(part, Entries):
            bring_into_view(part, part.rect)

    def flush(self) -> bool:
        self._autosave.stop()
        if self._unsaved is None:
            return True
        sheet, problems = self._read(self._unsaved.values)
        self._point_out(sheet, problems)
        return self._store(self._unsaved, sheet, problems)

    def finish(self) -> bool:
        """The books learn only from a sheet that the GM has left, so never a half-typed name."""
        if not self.flush():
            return False
        edited, self._edited = self._edited, False
        return not edited or self._desk.store(self._teach_books)

    def _teach_books(self) -> None:
        self._learnt = self._desk.campaign.books.learn_more(self._stored, self._learnt)

    def _store(self, typed: _Typed, sheet: Sheet, problems: list[Problem]) -> bool:
        assert self.id is not None
        # Only as a rename begins: a link to Mar must not be tied to Marta while her name is typed.
        rename_begins = sheet.name != self._stored.name and self._stored.name == self._before_run.name
        if rename_begins and not self._desk.store(partial(pin_links, self._desk.campaign)):
            return False
        written = Written(sheet, typed.values if problems else None)
        write = partial(self._desk.campaign.sheet_history.write, self.id, written, typed.place, typed.run)
        if not self._desk.store(write):
            return False
        self._stored, self._unsaved = sheet, None
        self.past.show_sheet(self.id)
        self.saved.emit()
        return True

    def _read(self, typed: dict[str, Any]) -> tuple[Sheet, list[Problem]]:
        """Each bad field is as it was before this run of typing, so Life rubbed out is 20 and not 2."""
        sheet_type = self._desk.campaign.system.ruleset.sheet_type
        sheet, problems = _validated(sheet_type, typed)
        if problems:
            bad = {str(problem.place[0]) for problem in problems if problem.place}
            bad |= {"counters", "maxima"} if bad & {"counters", "maxima"} else set()  # they share a field
            sheet, _ = _validated(sheet_type, typed | self._before_run.model_dump(mode="json", include=bad))
        return sheet or self._before_run, problems

    def _point_out(self, sheet: Sheet, problems: list[Problem]) -> None:
        campaign = self._desk.campaign
        said = [str(problem) for problem in self.record.blame(problems)]
        # A name that Tab would complete is no mistake yet, and a warning would move the field.
        self._warnings_held = is_completing(QApplication.focusWidget())
        if self._warnings_held:
            return
        warnings = campaign.system.ruleset.sheet_warnings(sheet, campaign.house_rules)
        said += [reasons_text([it]) for it in warnings[:_MOST_WARNINGS]]
        if len(warnings) > _MOST_WARNINGS:
            said.append(tr("roster.more_warnings", count=len(warnings) - _MOST_WARNINGS))
        self.problems.setText("\n".join(said))
        self.problems.setVisible(bool(said))

    def _release_warnings(self) -> None:
        if self._warnings_held and self.id is not None:
            self._point_out(*self._read(self.record.get() or {}))

    def _changed(self) -> None:
        if self.id is None:
            return
        change = self.record.last_change()
        if change.place != self._run_at or not change.typed:
            if self._unsaved:
                self._store(self._unsaved, *self._read(self._unsaved.values))
            self._run, self._before_run = object(), self._stored
        self._run_at = change.place if change.typed else None
        self._unsaved, self._edited = _Typed(self.record.get() or {}, change.place, self._run), True
        if change.typed:
            self._desk.typing.emit()
            self._autosave.typed()
        else:
            self.flush()

    def _end_run(self) -> None:
        self._run_at = None

    def _chain_tabs(self) -> None:
        chain_tabs(self.record)

    def _kind_changed(self) -> None:
        self.record.parts["own_dice"].put(self.record.parts["kind"].get() == "pc")

    def _set_portrait(self, image: bytes | None) -> None:
        if (
            self.id is not None
            and self.flush()
            and self._desk.store(partial(self._desk.campaign.sheet_history.set_portrait, self.id, image))
        ):
            self.portrait.show_image(image)


def _validated(sheet_type: type[Sheet], typed: dict[str, Any]) -> tuple[Sheet | None, list[Problem]]:
    try:
        return sheet_type.model_validate(typed), []
    except ValidationError as error:
        return None, problems_of(error)
