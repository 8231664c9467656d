"""A form for any system's house rules, each with the rule that it belongs to and where that comes from."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.services.library.rulebook import HouseRule, house_rules_of
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import template, tr
from gm_assistant.text.problems import problems_of
from gm_assistant.views.core.formula_help import Scope, house_scope
from ui.theme.look import px
from ui.widgets.formula_field import FormulaLine
from ui.widgets.labels import cited, label, rich_label
from ui.widgets.layout import column
from ui.widgets.parts import Flag, Line, OneOf, Titled


def _control(rule: HouseRule, scope: Callable[[], Scope]) -> Titled:
    if rule.formula:
        return FormulaLine("", scope, empty=rule.shown)
    if isinstance(rule.value, bool):
        return Flag("")
    return OneOf("", rule.choices) if rule.choices else Line("", empty=rule.shown)


class HouseRulesForm(QWidget):
    typed = Signal()
    finished = Signal()  # with one value

    def __init__(
        self, system: System, on_rule: Callable[[str], object], sheets: Callable[[], Iterable[Sheet]] = tuple
    ) -> None:
        """Formula fields offer the names on the `sheets`."""
        super().__init__()
        self._system = system
        self._sheets = sheets
        self._scopes: dict[bool, Scope] = {}
        self.controls: dict[str, Titled] = {}
        grid = QGridLayout()
        grid.setSpacing(px(6))
        grid.setColumnStretch(3, 1)
        grid.setColumnMinimumWidth(0, px(240))
        grid.setColumnMinimumWidth(1, px(320))
        for line, rule in enumerate(house_rules_of(system, system.ruleset.house_rules_type())):
            control = self.controls[rule.key] = _control(rule, partial(self._scope, rule.formula == "check"))
            control.control.setAccessibleName(rule.label)
            control.changed.connect(self.typed if isinstance(control, Line) else self.finished)
            if isinstance(control, Line):
                control.edit.editingFinished.connect(self.finished)
            source = rich_label(on_rule, "small")
            source.setWordWrap(False)
            source.setText(cited(f"[{rule.rule}] " * bool(rule.rule) + tr(f"rules.{rule.mark}")))
            for place, widget in enumerate((label(rule.label), control, source)):
                grid.addWidget(widget, line, place, Qt.AlignmentFlag.AlignVCenter)
        intro, help = (template(f"{system.name}_house.{it}") or "" for it in ("intro", "help"))
        notes = (label(text, "small", "muted", wrap=True) for text in (help, tr("rules.marks")))
        self.setLayout(column(label(intro, wrap=True), grid, *notes, None, gap=10))

    def put(self, rules: HouseRules) -> None:
        self._scopes.clear()
        for rule in house_rules_of(self._system, rules):
            self.controls[rule.key].put(rule.value)
            self.controls[rule.key].blame([])

    def unsettled(self, rules: HouseRules) -> dict[str, str]:
        """By key, the text of each field that was typed in and does not say what these rules do."""
        return {
            it.key: line.get() or ""
            for it in house_rules_of(self._system, rules)
            if isinstance(line := self.controls[it.key], Line)
            and line.edit.isModified()
            and (line.get() or "") != str(it.value)
        }

    def put_unsettled(self, texts: dict[str, str]) -> None:
        for key, text in texts.items():
            if isinstance(line := self.controls.get(key), Line):
                line.put(text)
                line.edit.setModified(True)
                line.setFocus()

    def read(self, last: HouseRules) -> tuple[HouseRules, bool]:
        """The rules, with each bad value marked and left as in `last`; and whether all were good."""
        values = {key: control.get() for key, control in self.controls.items()}
        problems = []
        try:
            rules = self._validated(values, last)
        except ValidationError as error:
            problems = problems_of(error)
            bad = {".".join(map(str, problem.place)) for problem in problems}
            kept = {it.key: it.value for it in house_rules_of(self._system, last) if it.key in bad}
            rules = self._validated(values | kept, last) if len(kept) == len(bad) else last
        for key, control in self.controls.items():
            control.blame([it for it in problems if ".".join(map(str, it.place)) == key])
        return rules, not problems

    def _scope(self, check: bool) -> Scope:
        if check not in self._scopes:
            self._scopes[check] = house_scope(self._system.ruleset, self._sheets(), check=check)
        return self._scopes[check]

    def _validated(self, values: dict[str, Any], last: HouseRules) -> HouseRules:
        nested: dict[str, Any] = {key: value for key, value in last if isinstance(value, dict | tuple)}
        for key, value in values.items():
            *tables, name = key.split(".")
            table = nested
            for part in tables:
                table = table.setdefault(part, {})
            if value not in (None, ""):
                table[name] = value
        return self._system.ruleset.house_rules_type.model_validate(nested)
