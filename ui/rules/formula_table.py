"""A house rule that is a table of formulas by name, as the derived numbers are."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from gm_assistant.text.catalog import tr
from gm_assistant.text.formulas import in_language
from gm_assistant.text.problems import Problem
from gm_assistant.views.core.formula_help import Scope
from ui.roster.entries import Entry
from ui.roster.lists import Pairs
from ui.widgets.formula_field import FormulaLine
from ui.widgets.labels import label
from ui.widgets.parts import Line, Record

_WIDE = 280


class FormulaTable(Pairs):
    finished = Signal()  # with one whole entry

    def __init__(self, title: str, scope: Callable[[], Scope]) -> None:
        super().__init__(title, _WIDE)
        self._scope = scope
        self.problem = label("", "small", "harm", wrap=True)
        self.problem.hide()
        if layout := self.layout():
            layout.addWidget(self.problem)

    def describe(self, entry: Entry) -> str:
        return "= " + in_language(super().describe(entry), self._scope().russian)[0]

    def blame(self, problems: list[Problem]) -> list[Problem]:
        whole = [it.message for it in problems if not it.place and isinstance(self.get(), dict)]
        self.problem.setText("\n".join(whole))
        self.problem.setVisible(bool(whole))
        return super().blame(problems)

    def value_field(self) -> Line:
        return FormulaLine("", self._scope, _WIDE, prompt=tr("rules.formula"), hint=tr("rules.formula"))

    def make_form(self) -> Record:
        form = super().make_form()
        for line in form.findChildren(Line):
            line.edit.editingFinished.connect(self._left_field)
        return form

    def _left_field(self) -> None:
        if self.form.parts["value"].filled():
            self.finished.emit()
