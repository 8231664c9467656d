"""The lists that edit a card's clauses and conditions."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from gm_assistant.rules.anima import clauses
from gm_assistant.rules.anima.clause_words import name_word
from gm_assistant.rules.anima.clauses import Clause, Need
from gm_assistant.rules.anima.vocabulary import AIMS, LIMITS, Until
from gm_assistant.rules.core.model import Model
from gm_assistant.text.catalog import template, tr
from gm_assistant.text.problems import Problem
from gm_assistant.text.sentences import say
from gm_assistant.views.anima.clauses import clause_text, need_text
from gm_assistant.views.anima.sheets import term
from ui.roster.entries import Entries, Entry
from ui.roster.entry_form import EntryForm
from ui.widgets.layout import Flow, column
from ui.widgets.parts import Flag, Line, OneOf, Part

M = TypeVar("M", bound=Model)
_NUMBERLESS = (
    *(
        "secondary",
        "power",
        "sure_critical",
        "ignore_armor",
        "no_damage",
        "spare",
        "harm_intangible",
        "sweep",
    ),
    *("shoot_engaged", "no_intercept", "stay_hidden", "move_again", "late_dodge", "unharmed", "keeps_life"),
    *(
        "free",
        "bar",
        "lose",
        "off_table",
        "throw",
        "attack",
        "attack_each",
        "escape",
        "regain_move",
        "reveal",
    ),
    "end_upkeeps",
    "shoot_unseen",
)
_NUMBERED_FACTS = ("life_at_most", "tokens", "level_at_most", "nth", "nearer_than")


def _title(key: str) -> str:
    key = f"anima_clause.{key}"
    return tr(f"{key}_title" if template(f"{key}_title") else key)


def choice(title: str, values: tuple[str, ...], prefix: str, optional: bool = False) -> OneOf:
    options: dict[str | None, str] = {None: "–"} if optional else {}
    return OneOf(term(title), options | {it: tr(prefix + it) for it in values})


class _Name(Part):
    """One of the names that the rules know for this kind of clause, or else the card's own word."""

    def __init__(self, known: Mapping[str, tuple[str, ...]]) -> None:
        super().__init__()
        self._known = known
        self._names: tuple[str, ...] = ()
        self.listed = OneOf(term("clause_name"), {"": ""})
        self.typed = Line(term("clause_name"), 150)
        for part in (self.listed, self.typed):
            part.changed.connect(self.changed)
        self.setLayout(column(self.listed, self.typed, gap=0))

    def suit(self, kind: str) -> None:
        self._names = self._known.get(kind, ())
        self.listed.box.clear()
        self.listed.box.addItems([say(name_word(name)) for name in self._names])
        self.listed.box.setSizeAdjustPolicy(self.listed.box.SizeAdjustPolicy.AdjustToContents)
        self.typed.put(None)
        self.listed.setVisible(bool(self._names))
        self.typed.setVisible(not self._names)
        self.setFocusProxy(self.listed if self._names else self.typed)

    def get(self) -> Any:
        return self._names[self.listed.box.currentIndex()] if self._names else self.typed.get()

    def put(self, value: Any) -> None:
        self.listed.box.setCurrentIndex(self._names.index(value) if value in self._names else 0)
        self.typed.put(value)

    def blame(self, problems: list[Problem]) -> list[Problem]:
        return self.typed.blame(problems)


class _KindForm(EntryForm):
    """A form whose first field decides what its `name` may be."""

    def __init__(self, field: str, kinds: OneOf, known: Mapping[str, tuple[str, ...]]) -> None:
        super().__init__()
        self._field, self._kinds, self._name = field, kinds, _Name(known)
        # Connected before the form's own listener, which reads the name.
        kinds.changed.connect(self._kind_changed)
        self.add(field, kinds)
        self.offer("name", self._name, term("clause_name"))
        self.offer("number", Line(term("clause_number"), 52, empty="0"), term("clause_number"))

    def _kind_changed(self) -> None:
        self._name.suit(self._kinds.get())
        self._asked.discard("name")

    def put(self, value: Mapping[str, Any] | None) -> None:
        self._kinds.put((value or {}).get(self._field))
        self._name.suit(self._kinds.get())
        super().put(value)

    def touched(self) -> bool:
        return True


class _NeedForm(_KindForm):
    def __init__(self) -> None:
        kinds = OneOf(term("need_what"), {it: _title(f"need_{it}") for it in clauses.FACTS})
        super().__init__("what", kinds, clauses.FACT_NAMES)
        self.add("of", choice("need_of", ("self", "other"), "anima_clause.on_"))
        self.add("negated", Flag(term("need_negated"), level=True))
        self.setLayout(Flow(*self.parts.values(), self.more))

    def applies(self, name: str) -> bool:
        what = self.parts["what"].get()
        named = what in (*clauses.FACT_NAMES, *clauses.OWN_NAMES, "after_hit")
        return named if name == "name" else what in _NUMBERED_FACTS

    def is_common(self, name: str) -> bool:
        return True


class _ClauseForm(_KindForm):
    def __init__(self) -> None:
        kinds = OneOf(term("clause_do"), {it: _title(f"do_{it}") for it in clauses.DOS})
        super().__init__("do", kinds, clauses.NAMES)
        self.add("when", choice("clause_when", clauses.WHENS, "anima_clause.when_"))
        rest: dict[str, Part] = {
            "on": choice("clause_on", clauses.ONS, "anima_clause.on_"),
            "reach": Line(term("clause_reach"), 52, empty="0"),
            "per": choice("clause_per", clauses.PERS, "anima_clause.per_", optional=True),
            "every": Line(term("clause_every"), 52, empty="1"),
            "difficulty": Line(term("clause_difficulty"), 52, empty="–"),
            "until": choice("clause_until", get_args(Until), "anima.until_", optional=True),
            "aura": choice("clause_aura", AIMS, "anima_clause.aura_", optional=True),
            "limit": choice("clause_limit", LIMITS, "anima_sheet.limit_", optional=True),
            "optional": Flag(term("clause_optional"), level=True),
        }
        for field, part in rest.items():
            self.offer(field, part, term(f"clause_{field}"))
        fields = Flow(*self.parts.values(), self.more)
        self.setLayout(column(fields, self.offer("needs", need_list(), term("needs")), gap=4))

    def applies(self, name: str) -> bool:
        do = self.parts["do"].get()
        if name == "name":
            return do in (*clauses.NAMES, *clauses.OWN_NAMES, "attack", "attack_each")
        if name in ("number", "per", "every"):
            return do not in _NUMBERLESS
        return name != "until" or do in clauses.STANDING

    def is_common(self, name: str) -> bool:
        if name == "name":
            return self.parts["do"].get() not in ("attack", "attack_each")
        return name == "number" or (name == "on" and self.parts["when"].filled())


class _Worded(Entries):
    """Its entries have no name of their own, and each line is the whole entry in words."""

    def __init__(
        self, title: str, make: Callable[[], EntryForm], model: type[M], words: Callable[[M], str]
    ) -> None:
        super().__init__(title, make)
        self._words: Callable[[Entry], str] = lambda entry: words(model.model_validate(entry))
        self.rearranged.connect(self._tell_outer_list)

    def _tell_outer_list(self) -> None:
        outer = self.parentWidget()
        while outer and not isinstance(outer, Entries):
            outer = outer.parentWidget()
        if isinstance(outer, Entries):
            outer.rearranged.emit()

    def name_of(self, entry: Entry) -> str:
        return _title(f"do_{entry['do']}" if "do" in entry else f"need_{entry.get('what', 'hidden')}")

    def describe(self, entry: Entry) -> str:
        try:
            return self._words(entry)
        except ValidationError:
            return ""

    def append(self, entry: Entry | None = None) -> None:
        """The first choice of each list makes a whole entry, so it joins the card at once."""
        super().append(entry)
        if not entry:
            self.form.changed.emit()


def need_list() -> Entries:
    return _Worded(term("needs"), _NeedForm, Need, need_text)


def clause_list() -> Entries:
    return _Worded(term("clauses"), _ClauseForm, Clause, clause_text)
