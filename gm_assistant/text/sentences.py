"""Events and refusals as sentences.

An event's phrase is its headline, and the phrase `<key>_detail` its arithmetic; it may have either or
both. Players see headlines only, so a foe's exact life belongs in the detail. A headline may begin with
`# ` (a heading), and mark runs as `**bold**`, `!!harm!!` or `++good++`. `secrecy.py` says who sees it.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from gm_assistant.rules.core.dice import Roll, Term, Worked, added, negated
from gm_assistant.rules.core.events import Reason, Word
from gm_assistant.text.catalog import formatted, pieces, template, tr
from gm_assistant.text.records import Record, plain, term_of
from gm_assistant.text.secrecy import seen_by

Style = Literal["", "bold", "harm", "good"]
_STYLES: dict[str, Style] = {"**": "bold", "!!": "harm", "++": "good"}
_MARKS = re.compile(r"(\*\*|!!|\+\+)")


class Run(NamedTuple):
    text: str
    style: Style = ""


class _Gap(NamedTuple):
    """Where a phrase takes a value."""

    field: str
    spec: str
    style: Style


class Line(NamedTuple):
    headline: tuple[Run, ...]
    detail: str
    rule: str
    heading: bool = False

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.headline)

    def __str__(self) -> str:
        said = " · ".join(filter(None, (self.text, self.detail)))
        return f"{said} [{self.rule}]" if self.rule else said


def clock(seconds: int) -> str:
    minutes, second = divmod(seconds, 60)
    hours, minute = divmod(minutes, 60)
    days, hour = divmod(hours, 24)
    time = f"{hour}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
    return tr("term.days_and_time", days=days, time=time) if days else time


def purpose_text(roll: Roll) -> str:
    """save (Poison)"""
    return f"{tr(roll.purpose)} ({roll.about})" if roll.about else tr(roll.purpose)


def terms_text(terms: Iterable[Term]) -> str:
    """die 12 + rank 4 − Blind 4"""
    parts: list[str] = []
    for term in terms:
        label, value, name = term
        size = abs(value)
        if isinstance(term, Worked):
            name = _operands_text(term)
        said = tr(label, value=size, name=name) if label else f"{name} {size}".strip()
        parts.append(("− " if value < 0 else "+ " if parts else "") + said)
    return " ".join(parts)


def _under_text(terms: list[Term], rolled: int) -> str:
    """die 81, needing 65 or less: 25 [5 × rank 5] + 40"""
    target = (*terms[:rolled], *terms[rolled + 1 :])
    said = tr("term.under", dice=terms_text([negated(terms[rolled])]), target=added(target))
    return (
        f"{said}: {terms_text(target)}"
        if len(target) > 1 or any(it.label or it.name for it in target)
        else said
    )


def _operands_text(term: Worked) -> str:
    operands = [terms_text(operand) or "0" for operand in term.operands]
    if term.label in ("term.min", "term.max"):
        return ", ".join(operands)
    bare = [len(operand) < 2 and added(operand) >= 0 for operand in term.operands]
    sign = " × " if term.label == "term.product" else " / "
    return sign.join(text if alone else f"({text})" for text, alone in zip(operands, bare, strict=True))


def formula_text(formula: str) -> str:
    """With its dice as the present language writes them."""
    from gm_assistant.text.formulas import in_language

    return in_language(formula, {})[0]


def _irn_formula_text(formula: str) -> str:
    # On first use, so that start-up does not pay for it.
    from gm_assistant.rules.irn.derived import RUSSIAN_NAMES
    from gm_assistant.text.formulas import in_language

    return in_language(formula, RUSSIAN_NAMES)[0]


def _house_rule_label(key: str) -> str:
    """An event does not say its system, but the systems' keys differ or mean the same."""
    phrases = (f"{system}_house.{entry}" for entry in (key, f"group_{key}") for system in ("irn", "anima"))
    return next(filter(None, map(template, phrases)), key)


def _value_text(value: Any, spec: str = "") -> str:
    if spec == "formula":
        return formula_text(value)
    if spec == "irn_formula":
        return _irn_formula_text(value)
    if spec == "house_rules":
        return ", ".join(map(_house_rule_label, value))
    if isinstance(value, list):
        return ", ".join(map(_value_text, value))
    if not isinstance(value, dict):
        return formatted(value, spec)
    if "who" in value:
        return str(value["name"])
    if "word" in value:
        return _unmarked(template(value["word"]) or value["word"], value["values"])
    if "seconds" in value:
        return clock(value["seconds"])
    terms = list(map(term_of, value["terms"]))
    if "rolled" in value and spec != "value":
        said = _under_text(terms, value["rolled"])
        return said if spec == "terms" else f"{formatted(value['total'])} ({said})"
    if spec == "terms":
        return terms_text(terms)
    if spec == "value" or all(not term.label and not term.name for term in terms):
        return formatted(value["total"])
    if len(terms) == 1 and isinstance(terms[0], Worked) and terms[0].value == value["total"] >= 0:
        return terms_text(terms)  # it begins with its value
    return f"{formatted(value['total'])} ({terms_text(terms)})"


@lru_cache(maxsize=2048)
def _outline(text: str) -> tuple[Run | _Gap, ...]:
    runs: list[Run | _Gap] = []
    style: Style = ""
    for literal, field, spec in pieces(text.removeprefix("# ").removeprefix("~ ")):
        for part in _MARKS.split(literal):
            if part in _STYLES:
                style = "" if style else _STYLES[part]
            elif part:
                runs.append(Run(part, style))
        if field is not None:
            runs.append(_Gap(field, spec, style))
    return tuple(runs)


def _runs(text: str, values: dict[str, Any]) -> tuple[Run, ...]:
    return tuple(
        it if isinstance(it, Run) else Run(_value_text(values[it.field], it.spec), it.style)
        for it in _outline(text)
    )


def _unmarked(text: str, values: dict[str, Any]) -> str:
    said = ""
    for it in _outline(text):
        said += it.text if isinstance(it, Run) else _value_text(values[it.field], it.spec)
    return said


def line_of(record: Record) -> Line:
    key, values = record["key"], record["values"]
    headline, detail = template(key), template(key + "_detail")
    if headline is None and detail is None:
        raise KeyError(key)
    return Line(
        _runs(headline or "", values),
        _unmarked(detail or "", values),
        record["rule"],
        bool(headline and headline.startswith("# ")),
    )


def is_public(record: Record) -> bool:
    return seen_by(record["key"]) == "all"


def say(value: Word | Reason | str) -> str:
    return value if isinstance(value, str) else _value_text(plain(value))


def reasons_text(reasons: Iterable[Reason]) -> str:
    return "; ".join(f"{say(reason)} [{reason.rule}]" if reason.rule else say(reason) for reason in reasons)


def summary(records: Iterable[Record]) -> str:
    """A step in a line: its first headline, unless that only says it was forced."""
    told = [record for record in records if record["key"] != "event.forced"]
    for record in told:
        if headline := template(record["key"]):
            return _unmarked(headline, record["values"])
    return line_of(told[0]).detail if told else ""
