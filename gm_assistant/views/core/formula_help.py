"""What a field says of the formula in it: a mistake, or its range, mean and chart; and names to complete."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from pydantic_core import PydanticCustomError

from gm_assistant.rules.core.chances import TooLarge, Ways, count, totals
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.formulas.bound import Bound, Lookup, bind_tree, no_names
from gm_assistant.rules.core.formulas.faults import check_products, never_above_zero
from gm_assistant.rules.core.formulas.odds import ends_of, may_divide_by_zero
from gm_assistant.rules.core.formulas.syntax import UNDER, read
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.shapes import BY_ZERO
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.rules.core.step import F
from gm_assistant.text.catalog import language, tr
from gm_assistant.text.formulas import range_text

BARS = 24
_OFFERED = 5
# The words before the cursor, unless they are the tail of some dice.
_BEGUN = re.compile(r"(?<![\w!%)])[^\W\d]\w*(?: +[^\W\d]\w*)* ?$")
_PLAIN_NUMBER = re.compile(r"\s*[+\-−]?[0-9]{0,6}\s*")
# A rarer total than this would only stretch the chart, as the tail of exploding dice does.
_CHARTED = 1_000


class Scope(NamedTuple):
    """What a field's formula may name. One that is no `check` is damage or healing."""

    check: bool
    lookup: Lookup = no_names
    names: tuple[str, ...] = ()
    russian: Mapping[str, str] = MappingProxyType({})
    # Those of `names` that get a value only in play, or on a sheet. Here they count as 0.
    open_names: tuple[str, ...] = ()
    any_sheet: bool = False  # as in a house rule: every name is open


def scope_of(ruleset: Ruleset[F], one: Combatant | None, *, check: bool) -> Scope:
    """For a formula that this combatant rolls; with None, for the GM's own, which names nothing."""
    if one is None:
        return Scope(check)
    return Scope(check, partial(ruleset.number, one), ruleset.formula_names(one.sheet), ruleset.russian_names)


def fight_scope(ruleset: Ruleset[F], fight: F, roller: str, *, check: bool) -> Scope:
    """`scope_of`, with the names that this fight's house rules add."""
    one = fight.who.get(roller)
    if one is None:
        return Scope(check)
    names = ruleset.formula_names(one.sheet, fight.rules)
    return Scope(check, ruleset.lookup(fight, one), names, ruleset.russian_names)


def house_scope(ruleset: Ruleset[F], sheets: Iterable[Sheet], *, check: bool) -> Scope:
    """For a formula that any sheet may come to roll. It offers the names of these."""
    blank = ruleset.sheet_type.model_construct()
    names = tuple(dict.fromkeys(name for sheet in (blank, *sheets) for name in ruleset.formula_names(sheet)))
    return Scope(check, no_names, names, ruleset.russian_names, names, any_sheet=True)


class Help(NamedTuple):
    said: str = ""  # the range and mean, or the mistake
    wrong: tuple[int, int] | None = None  # where the mistake is
    warnings: tuple[str, ...] = ()
    note: str = ""
    bars: tuple[float, ...] = ()  # from the least total up; the tallest is 1


class Completion(NamedTuple):
    at: int  # the text from here to the cursor is replaced
    names: tuple[str, ...]


def help_for(text: str, scope: Scope) -> Help:
    """A plain number needs none."""
    if _PLAIN_NUMBER.fullmatch(text):
        return Help()
    open_names = set(map(fold, scope.open_names))
    open_names |= {fold(scope.russian[name]) for name in open_names & scope.russian.keys()}

    def known(name: str) -> bool:
        return fold(name) in open_names or scope.lookup(name) is not None

    try:
        tree = read(text, known, check=scope.check)
        check_products(tree)
    except PydanticCustomError as error:
        values = error.context or {}
        at = values["place"] - 1
        return Help(tr(error.type, **values), (at, at + values["length"]))
    bound = bind_tree(tree, scope.lookup)
    as_zero = [name for name in bound.missing if scope.any_sheet or known(name)]
    warnings = _warnings(text, bound, scope, [name for name in bound.missing if name not in as_zero])
    note = tr("formula.as_zero", names=", ".join(as_zero)) if as_zero else ""
    roll = bound.roll("", "", "")
    try:
        ways = totals(roll)
    except TooLarge:
        low, high = ends_of(roll)
        return Help(tr("formula.rough", low=low, high=high), None, warnings, note)
    return Help(range_text(roll, ways), None, warnings, note, _bars(ways))


def _warnings(text: str, bound: Bound, scope: Scope, unknown: list[str]) -> tuple[str, ...]:
    if unknown:
        return (tr("formula.unknown", names=", ".join(unknown)),)
    if bound.missing:
        return ()  # a 0 that stands in for a name proves nothing
    keys = [*bound.warnings, *([BY_ZERO] if may_divide_by_zero(bound.roll("", "", "")) else [])]
    warnings = [said[0].upper() + said[1:] for said in map(tr, dict.fromkeys(keys))]
    if not scope.check and never_above_zero(text, bound):
        warnings.append(tr("formula.never_above_zero", formula=text.strip()))
    return tuple(warnings)


def _bars(ways: Ways) -> tuple[float, ...]:
    tallest = max(ways.values())
    common = [total for total, weight in ways.items() if weight * _CHARTED >= tallest]
    low, high = min(common), max(common)
    if low == high:
        return ()
    step, whole = (high - low) // BARS + 1, count(ways)
    bars = [0.0] * ((high - low) // step + 1)
    for total in common:
        bars[(total - low) // step] += ways[total] / whole
    return tuple(bar / max(bars) for bar in bars)


def completion(text: str, cursor: int, scope: Scope) -> Completion | None:
    """The names that begin as the words before the cursor do, those of the present language first."""
    begun = _BEGUN.search(text[max(0, cursor - 200) : cursor])
    if not begun or text[cursor : cursor + 1].isalnum():
        return None
    russian = [scope.russian.get(name, name) for name in scope.names]
    names = dict.fromkeys([*russian, *scope.names] if language() == "ru" else [*scope.names, *russian])
    words = list(re.finditer(r"\w+", begun[0]))
    for start in [0, *(after.start() for word, after in pairwise(words) if word[0].lower() in UNDER)]:
        typed = fold(begun[0][start:])
        if typed.strip() in map(fold, names) or re.fullmatch(r"[dкд]([0-9]+|f)", typed):
            return None
        if found := [name for name in names if fold(name).startswith(typed)]:
            return Completion(cursor - len(begun[0]) + start, tuple(found[:_OFFERED]))
    return None
