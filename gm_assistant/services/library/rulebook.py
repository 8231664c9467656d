"""The rules reference, with one table's house rules filled in."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args, get_origin

from gm_assistant.rules.core.formula import formula_kind
from gm_assistant.rules.core.model import Model
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import formatted, pieces, section, template, tr
from gm_assistant.text.formulas import in_language

_MARK = re.compile(r"\[(book|public|house)\] ")


class Rule(NamedTuple):
    number: str
    title: str
    passages: tuple[tuple[str, str], ...]  # mark and text

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.passages)


class HouseRule(NamedTuple):
    key: str  # `costs.walk` for a nested one
    label: str
    value: float | str | bool  # "" for a rule that is off
    choices: dict[str, str]  # labels by value; empty for a number, flag or formula
    rule: str
    mark: str
    formula: str = ""  # `check` or `amount`, if it is one
    formula_shown: str = ""  # in the present language

    @property
    def shown(self) -> str:
        if self.value == "":
            return tr("rules.off")
        if isinstance(self.value, bool):
            return tr("rules.yes" if self.value else "rules.no")
        if isinstance(self.value, float):
            return f"{self.value:g}"
        return self.formula_shown or self.choices.get(str(self.value)) or formatted(self.value)


def house_rules_of(system: System, rules: Model, prefix: str = "") -> Iterator[HouseRule]:
    def phrase(key: str, otherwise: str) -> str:
        return template(f"{system.name}_house.{key}") or template(f"map_house.{key}") or otherwise

    for name, field in type(rules).model_fields.items():
        key, value = prefix + name, getattr(rules, name)
        if isinstance(value, Model):
            yield from house_rules_of(system, value, f"{key}.")
            continue
        if isinstance(value, dict | tuple):
            continue  # a list, such as the conditions, has an editor of its own
        value = "" if value is None else value
        value = int(value) if isinstance(value, float) and value.is_integer() else value
        values = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
        choices = {it: phrase(f"{key}_{it}", it) for it in values}
        rule, mark = system.house_rules.get(key, ("", "house"))
        formula = formula_kind(field)
        shown = in_language(str(value), system.ruleset.russian_names)[0] if formula and value else ""
        yield HouseRule(key, phrase(key, key), value, choices, rule, mark, formula, shown)


def sections_of(system: System) -> tuple[str, ...]:
    """Those of the phrases that hold its rules."""
    return "gm_rules", f"{system.name}_rules", *(["map_rules"] if system.ruleset.has_maps else [])


def rules_of(system: System, rules: Model) -> list[Rule]:
    values = {it.key: it.shown for it in house_rules_of(system, rules)}
    found = []
    for name in sections_of(system):
        for number in section(name):
            if title := template(f"{name}.{number}_title"):
                parts = _MARK.split(template(f"{name}.{number}") or "")
                passages = zip(parts[1::2], (_filled(part, values) for part in parts[2::2]), strict=True)
                found.append(Rule(number, title, tuple(passages)))
    return sorted(found, key=lambda rule: int(rule.number[4:]) if rule.number.startswith("MAP-") else 0)


def _filled(text: str, values: dict[str, str]) -> str:
    return "".join(literal + (values[field] if field else "") for literal, field, _ in pieces(text)).strip()
