"""A form for any system's house rules, each with the rule that it belongs to and where that comes from."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.services.library.rulebook import HouseRule, house_rules_of
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import template, tr
from gm_assistant.text.problems import Problem, problems_of
from gm_assistant.views.core.formula_help import Scope, house_scope
from ui.roster.entries import chain_tabs
from ui.rules.formula_table import FormulaTable
from ui.theme.look import px
from ui.widgets.buttons import Button, Face
from ui.widgets.formula_field import FormulaLine
from ui.widgets.labels import cited, label, rich_label
from ui.widgets.layout import column, holder, row
from ui.widgets.parts import Flag, Line, OneOf, Part, Titled


def _control(rule: HouseRule, scope: Callable[[], Scope]) -> Titled:
    if rule.formula:
        return FormulaLine("", scope, empty=rule.shown)
    if isinstance(rule.value, bool):
        return Flag("")
    return OneOf("", rule.choices) if rule.choices else Line("", empty=rule.shown)


def _fields(rules: HouseRules, kind: type) -> dict[str, Any]:
    """Those of one kind. Going over the model itself would give what it has cached too."""
    return {key: it for key in type(rules).model_fields if isinstance(it := getattr(rules, key), kind)}


class _Fold(QWidget):
    """Rules that take no room until they are asked for or used."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self._title, self.content = title, content
        self.button = Button("", lambda: self.set_open(self.content.isHidden()))
        self.setLayout(column(row(self.button, None), content, gap=2))
        self.set_open(False)

    def set_open(self, opened: bool) -> None:
        self.content.setVisible(opened)
        self.button.wear(Face(f"{'▾' if opened else '▸'} {self._title}", tone="flat"))


class HouseRulesForm(QWidget):
    typed = Signal()
    finished = Signal()  # with one value

    def __init__(
        self,
        system: System,
        on_rule: Callable[[str], object],
        sheets: Callable[[], Iterable[Sheet]] = tuple,
        *below: QWidget,
    ) -> None:
        """Formula fields offer the names on the `sheets`."""
        super().__init__()
        self._system, self._on_rule, self._sheets = system, on_rule, sheets
        self._scopes: dict[bool, Scope] = {}
        self._last_changed = ""
        self.controls: dict[str, Part] = {}
        self._defaults = self._values_of(defaults := system.ruleset.house_rules_type())
        self._tables = list(_fields(defaults, dict))
        rules = {it.key: it for it in house_rules_of(system, defaults)}
        folded = {key for keys in system.house_groups.values() for key in keys}
        main = self._grid([key for key in (*rules, *self._tables) if key not in folded], rules)
        self.folds = {
            group: _Fold(self._phrase(f"group_{group}"), self._grid(keys, rules))
            for group, keys in system.house_groups.items()
        }
        groups = column(*self.folds.values(), *below, gap=0)
        notes = (
            label(text, "small", "muted", wrap=True) for text in (self._phrase("help"), tr("rules.marks"))
        )
        self.setLayout(column(label(self._phrase("intro"), wrap=True), main, groups, *notes, None, gap=10))
        chain_tabs(self)

    def put(self, rules: HouseRules) -> None:
        self._scopes.clear()
        values = self._values_of(rules)
        for key, value in values.items():
            self.controls[key].put(value)
            self.controls[key].blame([])
        self._unfold(key for key, value in values.items() if value != self._defaults[key])

    def unsettled(self, rules: HouseRules) -> dict[str, object]:
        """By key, what was typed in each field that does not say what these rules do."""
        found: dict[str, object] = {}
        for key, value in self._values_of(rules).items():
            control = self.controls[key]
            if (
                isinstance(control, Line)
                and control.edit.isModified()
                and (control.get() or "") != str(value)
            ):
                found[key] = control.get() or ""
            elif key in self._tables and (control.get() or {}) != value:
                found[key] = control.get() or {}
        return found

    def put_unsettled(self, typed: Mapping[str, object]) -> None:
        self._unfold(typed)
        for key in typed.keys() & self.controls.keys():
            control = self.controls[key]
            control.put(typed[key])
            if isinstance(control, Line):
                control.edit.setModified(True)
                control.setFocus()

    def read(self, last: HouseRules) -> tuple[HouseRules, bool]:
        """The rules, with each bad value marked and left as in `last`; and whether all were good."""
        values = {key: control.get() for key, control in self.controls.items()}
        kept = self._values_of(last)
        blamed: dict[str, list[Problem]] = {}
        while True:
            try:
                rules = self._validated(values | {key: kept[key] for key in blamed}, last)
                break
            except ValidationError as error:
                changed = [
                    key
                    for key in values
                    if key not in blamed and str(values[key] or "") != str(kept[key] or "")
                ]
                placed = [self._placed(problem, changed) for problem in problems_of(error)]
            for key, problem in placed:
                blamed.setdefault(key, []).append(problem)
        for key, control in self.controls.items():
            control.blame(blamed.get(key, []))
        self._unfold(blamed)
        return rules, not blamed

    def _placed(self, problem: Problem, changed: list[str]) -> tuple[str, Problem]:
        """Two rules that do not go together are the fault of the one that was changed last."""
        for size in range(len(problem.place), 0, -1):
            if (key := ".".join(map(str, problem.place[:size]))) in self.controls:
                return key, Problem(problem.place[size:], problem.message)
        return self._last_changed if self._last_changed in changed else changed[-1], problem

    def _phrase(self, key: str) -> str:
        return template(f"{self._system.name}_house.{key}") or ""

    def _values_of(self, rules: HouseRules) -> dict[str, Any]:
        return {it.key: it.value for it in house_rules_of(self._system, rules)} | _fields(rules, dict)

    def _grid(self, keys: Iterable[str], rules: Mapping[str, HouseRule]) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(px(6))
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(0, px(240))
        grid.setColumnMinimumWidth(1, px(380))
        for key in keys:
            line = grid.rowCount()
            if key in rules:
                for place, widget in enumerate(self._row(rules[key])):
                    grid.addWidget(widget, line, place, Qt.AlignmentFlag.AlignVCenter)
            else:
                table = self.controls[key] = FormulaTable(self._phrase(key), partial(self._scope, key, False))
                table.finished.connect(self.finished)
                table.rearranged.connect(partial(chain_tabs, self))
                grid.addWidget(table, line, 0, 1, 3)
            self.controls[key].changed.connect(partial(self._changed, key))
            if hint := self._phrase(f"{key}_hint"):
                start = int(key in rules)
                grid.addWidget(label(hint, "small", "muted", wrap=True), line + 1, start, 1, 3 - start)
        return holder(grid)

    def _row(self, rule: HouseRule) -> tuple[QWidget, ...]:
        control = _control(rule, partial(self._scope, rule.key, rule.formula == "check"))
        self.controls[rule.key] = control
        control.control.setAccessibleName(rule.label)
        if isinstance(control, Line):
            control.edit.editingFinished.connect(self.finished)
        source = rich_label(self._on_rule, "small")
        source.setText(cited(f"[{rule.rule}] " * bool(rule.rule) + tr(f"rules.{rule.mark}")))
        return label(rule.label), control, source

    def _changed(self, key: str) -> None:
        self._last_changed = key
        (self.typed if self.controls[key].last_change().typed else self.finished).emit()

    def _unfold(self, keys: Iterable[str]) -> None:
        wanted = set(keys)
        for group, fold in self.folds.items():
            if not wanted.isdisjoint(self._system.house_groups[group]):
                fold.set_open(True)

    def _scope(self, key: str, check: bool) -> Scope:
        if check not in self._scopes:
            self._scopes[check] = house_scope(self._system.ruleset, self._sheets(), check=check)
        tables = (self.controls[table].get() for table in self._tables)
        derived = (name for table in tables if isinstance(table, dict) for name in table)
        names = (*self._system.house_names.get(key, ()), *self._scopes[check].names, *derived)
        return self._scopes[check]._replace(names=names, open_names=names)

    def _validated(self, values: dict[str, Any], last: HouseRules) -> HouseRules:
        nested = _fields(last, tuple)
        for key, value in values.items():
            *tables, name = key.split(".")
            table = nested
            for part in tables:
                table = table.setdefault(part, {})
            if value not in (None, ""):
                table[name] = value
        return self._system.ruleset.house_rules_type.model_validate(nested)
