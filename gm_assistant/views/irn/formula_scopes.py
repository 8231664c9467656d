"""What a formula on an Irn sheet may name, while that sheet is being typed."""

from collections.abc import Mapping
from functools import partial

from pydantic import TypeAdapter, ValidationError

from gm_assistant.rules.core.model import Whole
from gm_assistant.rules.irn import checks
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.views.core.formula_help import Scope


def entry_scope(typed: Mapping[str, object], rank: object, *, strike: bool) -> Scope:
    """For the damage or healing of a Skill or power. A number that is not valid yet counts as 0."""
    whole = TypeAdapter[int](Whole)

    def number(value: object) -> int:
        try:
            return whole.validate_python(value)
        except ValidationError:
            return 0

    stats = typed.get("stats")
    numbers = {name: number(typed.get(name)) for name in checks.SHEET_NUMBERS}
    named = {str(name): number(it) for name, it in stats.items()} if isinstance(stats, Mapping) else {}
    sheet = IrnSheet.model_construct(name="").model_copy(update={**numbers, "stats": named})
    margin = ("margin",) if strike else ()
    lookup = partial(checks.number, sheet, rank=number(rank))
    return Scope(False, lookup, (*checks.names(sheet), *margin), checks.RUSSIAN_NAMES, margin)
