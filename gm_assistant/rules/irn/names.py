"""What each name in a formula stands for (IRN-28)."""

from collections.abc import Mapping
from functools import lru_cache

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.formulas.bound import Bound, bind
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.irn.derived import FROM_RUSSIAN, SHEET_NUMBERS
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.sheet import IrnSheet, Power, Skill
from gm_assistant.rules.irn.state import IrnCombatant

folded = lru_cache(maxsize=4096)(fold)


def names(sheet: IrnSheet, rules: IrnRules | None = None) -> tuple[str, ...]:
    """Those that any formula of this sheet may use, each once."""
    skills = [skill.name for skill in sheet.skills]
    later = ("life_left", *sheet.counters, *sheet.maxima, *skills, *(rules.derived if rules else ()))
    found: dict[str, str] = {}
    for name in ("rank", *SHEET_NUMBERS, *sheet.stats, *later):
        found.setdefault(folded(name), name)
    return tuple(found.values())


def number(sheet: IrnSheet, name: str, rank: int = 0, margin: int | None = None) -> Term | None:
    """The names that come first, and that neither play nor the house rules can change."""
    key = folded(name)
    if key not in SHEET_NUMBERS and key not in ("rank", "margin"):
        if stat := _entry(sheet.stats, key):
            return stat
        key = FROM_RUSSIAN.get(key, key)
    if key == "rank":
        return Term("term.rank", rank)
    if key == "margin" and margin is not None:
        return Term("term.margin", margin)
    return Term(f"term.{key}", getattr(sheet, key)) if key in SHEET_NUMBERS else None


def skill_named(sheet: IrnSheet, name: str | None) -> Skill | None:
    return (
        next((skill for skill in sheet.skills if folded(skill.name) == folded(name)), None) if name else None
    )


def power_rank(sheet: IrnSheet, power: Power) -> int:
    skill = skill_named(sheet, power.skill) if power.skill else None
    return skill.rank if skill else power.rank


def _entry(table: Mapping[str, int], key: str) -> Term | None:
    for name, value in table.items():
        if folded(name) == key:
            return Term("", value, name)
    return None


@lru_cache(maxsize=1024)
def _bound_for_anyone(text: str, own: tuple[tuple[str, int], ...], check: bool) -> Bound | None:
    """None if the formula may name anything but the rule's own numbers."""
    terms, asked = {name: Term(f"term.{name}", value) for name, value in own}, set[str]()

    def look_up(name: str) -> Term | None:
        asked.add(folded(name))
        return terms.get(folded(name))

    bound = bind(text, look_up, check=check)
    return bound if asked <= terms.keys() else None


def names_only(text: str, name: str) -> bool:
    """Whether an amount's formula is the same for everyone, given this one number."""
    return _bound_for_anyone(text, ((name, 0),), False) is not None


class Names:
    """A lookup of every name, for one combatant at one moment, or for a sheet as it starts."""

    def __init__(
        self,
        who: IrnCombatant | IrnSheet,
        rules: IrnRules | None,
        rank: int = 0,
        margin: int | None = None,
        own: Mapping[str, int] | None = None,
    ) -> None:
        """`own` are the rule's own names, such as `damage`."""
        if isinstance(who, IrnSheet):
            self._sheet, self._counters = who, who.maxima | who.counters
        else:
            self._sheet, self._counters = who.sheet, who.counters
        self._life, self._rank, self._margin, self._own = who.life, rank, margin, own or {}
        self._formulas = rules.derived if rules else {}
        self._derived: dict[str, Term] = {}
        self._missing: list[str] = []  # within derived numbers

    def __call__(self, name: str) -> Term | None:
        key = folded(name)
        english = FROM_RUSSIAN.get(key, key)
        if english in self._own and (english == key or not _entry(self._sheet.stats, key)):
            return Term(f"term.{english}", self._own[english])
        if term := number(self._sheet, name, self._rank, self._margin):
            return term
        if english == "life_left":
            return Term("term.life_left", self._life)
        if counter := _entry(self._counters, key):
            return counter
        if skill := skill_named(self._sheet, name):
            return Term("", skill.rank, skill.name)
        return self._derived.get(key) or self._work_out(key)

    def bound(self, text: str, *, check: bool = False) -> Bound:
        """Its `missing` includes what the derived numbers that it names lack."""
        if self._own and (bound := _bound_for_anyone(text, tuple(self._own.items()), check)):
            return bound
        bound = bind(text, self, check=check)
        if self._missing:
            return bound._replace(missing=tuple(dict.fromkeys((*bound.missing, *self._missing))))
        return bound

    def _work_out(self, key: str) -> Term | None:
        for name, text in self._formulas.items():
            if folded(name) == key:
                # Reading its own formula may ask whether a part of a longer name is known.
                self._derived[key] = Term("", 0, name)
                bound = bind(text, self, check=False)
                self._missing += bound.missing
                value = max(-limits.PRODUCT, min(bound.total.value, limits.PRODUCT))
                self._derived[key] = Term("", value, name)
                return self._derived[key]
        return None
