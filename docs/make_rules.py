"""Writes the manual's rules and its tables of house rules from the app: `python docs/make_rules.py`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from gm_assistant import systems
from gm_assistant.services.library.rulebook import HouseRule, Rule, house_rules_of, rules_of
from gm_assistant.text.catalog import LANGUAGES, language, section, speaking, tr

MANUAL = Path(__file__).parents[1] / "gm_assistant" / "manual"
_WORDS = {
    "en": {
        "rules": "# The rules as implemented\n\n"
        "The log and the refusals cite these numbers. This page gives the default numbers and formulas."
        " F1 shows the same rules with your own [house rules](house-rules.md) in their place.",
        "both": "Both systems",
        "list": "# Every house rule\n\n"
        "These are the settings of the [House rules](house-rules.md) tab, with their defaults."
        " The numbers are those of [the rules](rules.md). You need a key only to write a file by hand.",
        "list_columns": "Setting|Default|Other choices|Rule|Source|Key",
        "set_columns": "Set|Attack|Dodge|How it plays",
    },
    "ru": {
        "rules": "# Правила, по которым считает программа\n\n"
        "На эти номера ссылаются журнал и отказы. Числа и формулы здесь исходные."
        " По F1 видны те же правила, но уже с вашими [домашними](house-rules.md).",
        "both": "Обе системы",
        "list": "# Все домашние правила\n\n"
        "Это настройки вкладки [«Домашние правила»](house-rules.md) и их исходные значения."
        " Номера отсылают к [правилам](rules.md). Ключ нужен, только если вы пишете файл вручную.",
        "list_columns": "Настройка|Исходно|Другие варианты|Правило|Источник|Ключ",
        "set_columns": "Набор|Атака|Уклонение|Как играется",
    },
}


def _words(key: str) -> str:
    return _WORDS[language()][key]


def _table(columns: str, rows: Iterable[Sequence[str]]) -> str:
    heads = _words(columns).split("|")
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def _rule_text(rule: Rule) -> str:
    passages = " ".join(f"*{tr(f'rules.{mark}')}:* {text}" for mark, text in rule.passages)
    return f"**{rule.number}. {rule.title}.** {passages}"


def rules_page() -> str:
    parts = [_words("rules"), tr("rules.marks")]
    for place, name in enumerate(systems.names()):
        system = systems.get(name)
        rules = rules_of(system, system.ruleset.house_rules_type())
        shared = [
            rule for rule in rules if rule.number.startswith("GM-") or rule.number in section("map_rules")
        ]
        if not place:
            parts += [f"## {_words('both')}", *map(_rule_text, shared)]
        parts += [
            f"## {tr(f'{name}_play.title')}",
            *(_rule_text(rule) for rule in rules if rule not in shared),
        ]
    return "\n\n".join(parts) + "\n"


def _value(rule: HouseRule) -> str:
    return f"`{rule.shown}`" if rule.formula_shown else rule.shown


def _set_rows() -> Iterable[Sequence[str]]:
    system = systems.get("irn")
    assert system.starts
    for start in system.starts():
        values = {it.key: _value(it) for it in house_rules_of(system, start.rules)}
        yield start.title, values["attack_check"], values["dodge_check"], start.about


def house_rules_page() -> str:
    """Its prose is written by hand, and only its one table anew."""
    page = (MANUAL / language() / "house-rules.md").read_text("utf-8")
    table = _table("set_columns", _set_rows()) + "\n"
    return re.sub(r"^(?:\|.*\n)+", lambda _: table, page, count=1, flags=re.MULTILINE)


def _setting_row(rule: HouseRule) -> Sequence[str]:
    choices = {value: f"{said} (`{value}`)" for value, said in rule.choices.items()}
    default = choices.pop(str(rule.value), _value(rule))
    others = ", ".join(choices.values())
    return rule.label, default, others, rule.rule, tr(f"rules.{rule.mark}"), f"`{rule.key}`"


def list_page() -> str:
    parts = [_words("list")]
    for name in systems.names():
        system = systems.get(name)
        rows = map(_setting_row, house_rules_of(system, system.ruleset.house_rules_type()))
        parts += [f"## {tr(f'{name}_play.title')}", tr(f"{name}_house.help"), _table("list_columns", rows)]
    return "\n\n".join(parts) + "\n"


def pages() -> dict[str, str]:
    makers = {"rules.md": rules_page, "house-rules.md": house_rules_page, "house-rules-list.md": list_page}
    texts = {}
    for code in LANGUAGES:
        with speaking(code):
            texts |= {f"{code}/{file}": make() for file, make in makers.items()}
    return texts


if __name__ == "__main__":
    for file, text in pages().items():
        (MANUAL / file).write_text(text, "utf-8", newline="\n")
