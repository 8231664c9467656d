"""A whole sheet as a form. Where a system has maxima, a counter and its maximum are one field: `4 / 12`."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal

from gm_assistant.text.catalog import tr
from gm_assistant.text.pairs import out_of
from gm_assistant.text.problems import Place, Problem
from ui.roster.entry_form import EntryForm
from ui.roster.lists import Pairs
from ui.widgets.name_fields import Known
from ui.widgets.parts import Line

_WIDE = 96


class _WithMaxima(Pairs):
    def __init__(self, title: str, *, known: Known) -> None:
        super().__init__(title, _WIDE, known=known)

    def value_field(self) -> Line:
        return Line("", _WIDE, prompt=tr("roster.counter_empty"), hint=tr("roster.counter_hint"))


class SheetForm(EntryForm):
    loaded = Signal()

    def __init__(self, has_maxima: bool, counters: Known) -> None:
        super().__init__()
        self._has_maxima = has_maxima
        self.counters = (_WithMaxima if has_maxima else Pairs)(tr("roster.counters"), known=counters)

    def get(self) -> dict[str, Any] | None:
        values = super().get() or {}
        if self._has_maxima and isinstance(typed := values.get("counters"), dict):
            halves = {name: out_of(str(text)) for name, text in typed.items()}
            # One that has only a maximum starts full.
            values["counters"] = {name: now for name, (now, most) in halves.items() if now or not most}
            values["maxima"] = {name: most for name, (_, most) in halves.items() if most}
        return {field: it for field, it in values.items() if it != {}} or None

    def put(self, value: Mapping[str, Any] | None) -> None:
        values = dict(value or {})
        if self._has_maxima and (maxima := values.pop("maxima", None)):
            counters = values.get("counters", {})
            joined = {name: f"{counters.get(name, '')} / {most}".strip() for name, most in maxima.items()}
            values["counters"] = counters | joined
        super().put(values)
        self.loaded.emit()

    def blame(self, problems: list[Problem]) -> list[Problem]:
        return super().blame(
            [*(Problem(_shown_at(it.place), it.message) for it in problems), *self._too_high()]
        )

    def _too_high(self) -> list[Problem]:
        typed = self.counters.get()
        halves = {name: out_of(str(it)) for name, it in typed.items()} if isinstance(typed, dict) else {}
        return [
            Problem(("counters", name), tr("roster.over_maximum", most=most))
            for name, (now, most) in halves.items()
            if self._has_maxima and now.isdecimal() and most.isdecimal() and int(now) > int(most)
        ]


def _shown_at(place: Place) -> Place:
    return ("counters", *place[1:]) if place[:1] == ("maxima",) else place
