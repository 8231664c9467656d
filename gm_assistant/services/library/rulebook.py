"""The rules reference, with one table's house rules filled in."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args, get_origin

from gm_assistant.rules.core.model import Model
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import formatted, pieces, section, template, tr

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
    value: int | str | bool
    choices: dict[str, str]  # labels by value; empty for a number, flag or formula
    rule: str
    mark: str

    @property
    def shown(self) -> str:
        if isinstance(self.value, bool):
            return tr("rules.yes" if self.value else "rules.no")
        return self.choices.get(str(self.value)) or formatted(self.value)


def house_rules_of(system: System, rules: Model, prefix: str = "") -> Iterator[HouseRule]:
    def phrase(key: str, otherwise: str) -> str:
        return template(f"{system.name}_house.{key}") or otherwise

    for name, field in type(rules).model_fields.items():
        key, value = prefix + name, getattr(rules, name)
        if isinstance(value, Model):
            yield from house_rules_of(system, value, f"{key}.")
            continue
        values = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
        choices = {it: phrase(f"{key}_{it}", it) for it in values}
        yield HouseRule(key, phrase(key, key), value, choices, *system.house_rules.get(key, ("", "house")))


def rules_of(system: System, rules: Model) -> list[Rule]:
    values = {it.key: it.shown for it in house_rules_of(system, rules)}
    found = []
    for name in ("gm_rules", f"{system.name}_rules"):
        for number in section(name):
            if title := template(f"{name}.{number}_title"):
                parts = _MARK.split(template(f"{name}.{number}") or "")
                passages = zip(parts[1::2], (_filled(part, values) for part in parts[2::2]), strict=True)
                found.append(Rule(number, title, tuple(passages)))
    return found


def _filled(text: str, values: dict[str, str]) -> str:
    return "".join(literal + (values[field] if field else "") for literal, field, _ in pieces(text)).strip()
