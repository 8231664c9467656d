"""What a formula on an Irn sheet may name, while that sheet is being typed."""

from collections.abc import Iterable, Mapping

from pydantic import TypeAdapter, ValidationError

from gm_assistant.rules.core.model import Whole, fold
from gm_assistant.rules.irn.derived import RUSSIAN_NAMES, SHEET_NUMBERS
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.names import Names, names
from gm_assistant.rules.irn.sheet import IrnSheet, Skill
from gm_assistant.views.core.formula_help import Scope


def entry_scope(
    typed: Mapping[str, object],
    rank: object,
    *,
    strike: bool,
    rules: IrnRules | None = None,
    skill: str | None = None,
) -> Scope:
    """For the damage or healing of an entry, at its own rank or else at that of its `skill`.

    A number that is not valid yet counts as 0.
    """
    whole = TypeAdapter[int](Whole)

    def number(value: object) -> int:
        try:
            return whole.validate_python(value)
        except ValidationError:
            return 0

    def table(field: str) -> dict[str, int]:
        written = typed.get(field)
        return {str(name): number(it) for name, it in written.items()} if isinstance(written, Mapping) else {}

    listed = typed.get("skills")
    entries = [it for it in listed if it.get("name")] if isinstance(listed, list) else []
    skills = tuple(Skill.model_construct(name=it["name"], rank=number(it.get("rank"))) for it in entries)
    fields = {
        **{name: number(typed.get(name)) for name in SHEET_NUMBERS},
        **{field: table(field) for field in ("stats", "counters", "maxima")},
        "skills": skills,
    }
    sheet = IrnSheet.model_construct(name="").model_copy(update=fields)
    ranked = next((it.rank for it in skills if skill and fold(it.name) == fold(skill)), number(rank))
    margin = ("margin",) if strike else ()
    return Scope(False, Names(sheet, rules, ranked), (*names(sheet, rules), *margin), RUSSIAN_NAMES, margin)


def library_scope(sheets: Iterable[IrnSheet], rules: IrnRules, *, check: bool, strike: bool = False) -> Scope:
    """For a formula that any sheet may come to have. It offers the names of these."""
    blank = IrnSheet.model_construct(name="")
    known = {name: None for sheet in (blank, *sheets) for name in names(sheet, rules)}
    offered = (*known, *(("margin",) if strike else ()))
    return Scope(check, names=offered, russian=RUSSIAN_NAMES, open_names=offered, any_sheet=True)
