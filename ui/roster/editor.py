"""A character sheet, stored as it is typed. A bad value is shown in place and kept in a draft."""

from functools import partial
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from gm_assistant.rules.core.sheet import SHEET_KINDS, Sheet
from gm_assistant.text.catalog import template, tr
from gm_assistant.text.problems import Problem, problems_of
from gm_assistant.text.sentences import reasons_text
from ui.desk import PAUSE_MS, Desk
from ui.roster.lists import Entries, Pairs, chain_tabs
from ui.roster.portrait import Portrait
from ui.systems import screens_of
from ui.widgets.labels import label
from ui.widgets.layout import Flow, column, holder, row
from ui.widgets.parts import Flag, Line, OneOf, Prose, Record, Words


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
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.flush)
        self._dirty = False
        record = self.record = Record()
        self.portrait = Portrait()
        self.portrait.chosen.connect(self._set_portrait)
        self.problems = label("", ink="harm", wrap=True)

        name = record.add("name", Line(tr("roster.name"), role="title"))
        kind = record.add("kind", OneOf(tr("roster.kind"), {it: tr(f"roster.{it}") for it in SHEET_KINDS}))
        own = record.add("own_dice", Flag(tr("tools.own_dice"), level=True, hint=tr("roster.own_dice_hint")))
        tags = record.add("tags", Words(tr("roster.tags"), empty=tr("roster.tags_hint")))
        counters = record.add("counters", Pairs(tr("roster.counters")))
        notes = record.add("notes", Prose(tr("roster.notes"), 4))
        self._extra = record.add("extra", Pairs(tr("roster.extra"), 200))
        body = (screens_of(desk.campaign.system.name).sheet or _plain_fields)(record, desk)
        head = row(column(name, row(kind, own, (tags, 1), gap=10)), self.portrait, gap=10)
        record.setLayout(column(head, self.problems, body, counters, notes, self._extra, None, gap=8))
        self.setLayout(column(record, margin=2))
        kind.changed.connect(self._kind_changed)
        record.changed.connect(self._changed)
        for entries in record.findChildren(Entries):
            entries.grew.connect(partial(chain_tabs, record))
        chain_tabs(record)

    def load(self, id: int | None) -> None:
        """Call `finish` first."""
        self.id, self._dirty, self._edited = id, False, False
        if id is None:
            return
        roster = self._desk.campaign.roster
        self._stored = roster.get(id)
        written = self._stored.model_dump(mode="json", exclude_defaults=True) | {"kind": self._stored.kind}
        self.record.put(roster.draft(id) or written)
        self.portrait.show_image(roster.portrait(id))
        self._extra.setVisible(self._extra.get() is not None)
        self._check()

    def flush(self) -> bool:
        self._pause.stop()
        if not self._dirty or self.id is None:
            return True
        sheet, draft = self._check()
        if not self._desk.store(partial(self._write, self.id, sheet, draft)):
            return False
        self._stored, self._dirty = sheet, False
        self.saved.emit()
        return True

    def finish(self) -> bool:
        """The books learn only from a sheet that the GM has left, so never a half-typed name."""
        if not self.flush():
            return False
        edited, self._edited = self._edited, False
        return not edited or self._desk.store(partial(self._desk.campaign.books.learn_from, [self._stored]))

    def _write(self, id: int, sheet: Sheet, draft: dict[str, Any] | None) -> None:
        campaign = self._desk.campaign
        with campaign.store.write():
            if sheet != self._stored:
                campaign.roster.save(id, sheet)
            campaign.roster.set_draft(id, draft)

    def _check(self) -> tuple[Sheet, dict[str, Any] | None]:
        """The sheet with each bad field as it last was, and the draft if there is such a field."""
        campaign, typed = self._desk.campaign, self.record.get() or {}
        ruleset = campaign.system.ruleset
        sheet, problems = _validated(ruleset.sheet_type, typed)
        if problems:
            bad = {problem.place[0] for problem in problems if problem.place}
            kept = {
                name: value for name, value in self._stored.model_dump(mode="json").items() if name in bad
            }
            sheet, _ = _validated(ruleset.sheet_type, typed | kept)
        sheet = sheet or self._stored
        said = [str(problem) for problem in self.record.blame(problems)]
        said += [reasons_text([it]) for it in ruleset.sheet_warnings(sheet, campaign.house_rules)]
        self.problems.setText("\n".join(said))
        self.problems.setVisible(bool(said))
        return sheet, typed if problems else None

    def _changed(self) -> None:
        self._dirty = self._edited = True
        self._desk.typing.emit()
        self._pause.start()

    def _kind_changed(self) -> None:
        self.record.parts["own_dice"].put(self.record.parts["kind"].get() == "pc")

    def _set_portrait(self, image: bytes | None) -> None:
        if self.id is not None and self._desk.store(
            partial(self._desk.campaign.roster.set_portrait, self.id, image)
        ):
            self.portrait.show_image(image)


def _validated(sheet_type: type[Sheet], typed: dict[str, Any]) -> tuple[Sheet | None, list[Problem]]:
    try:
        return sheet_type.model_validate(typed), []
    except ValidationError as error:
        return None, problems_of(error)
