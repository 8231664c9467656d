"""Writes rules.md and house-rules.md from the app's own reference: `python docs/make_rules.py`."""

from pathlib import Path

from gm_assistant import systems
from gm_assistant.services.library.rulebook import Rule, house_rules_of, rules_of
from gm_assistant.text.catalog import section, speaking, tr

_MADE = "This page is written by `docs/make_rules.py`."


def _rule_text(rule: Rule) -> str:
    passages = " ".join(f"*{tr(f'rules.{mark}')}:* {text}" for mark, text in rule.passages)
    return f"**{rule.number}. {rule.title}.** {passages}"


def rules_page() -> str:
    parts = [
        "# The rules as implemented",
        "The log, the refusals and the tests cite these numbers. F1 shows the same text in the app, in either"
        f" language and with your own [house rules](house-rules.md) in place of the defaults. {_MADE}",
        tr("rules.marks"),
    ]
    for place, name in enumerate(systems.names()):
        system = systems.get(name)
        rules = rules_of(system, system.ruleset.house_rules_type())
        shared = [
            rule for rule in rules if rule.number.startswith("GM-") or rule.number in section("map_rules")
        ]
        if not place:
            parts += ["## Both systems", *map(_rule_text, shared)]
        parts += [
            f"## {tr(f'{name}_play.title')}",
            *(_rule_text(rule) for rule in rules if rule not in shared),
        ]
    return "\n\n".join(parts) + "\n"


def house_rules_page() -> str:
    parts = [
        "# House rules",
        "A new campaign shows these, and the House rules tab changes them at any time. A change reaches each"
        " running fight as a step, which can be undone; a finished fight keeps the rules it was played under."
        f" A [scenario](scenarios.md) sets them by key. {_MADE}",
        "[Your table's own game](own-game.md) shows conditions, costs and items in play."
        " [Formulas](formulas.md) says how to write a formula. A name that a sheet lacks is pointed"
        " out before the fight, and counts as 0 in it.",
    ]
    for name in systems.names():
        system = systems.get(name)
        table = ["| Key | Meaning | Default | Other values | Rule | Source |", "|---|---|---|---|---|---|"]
        for it in house_rules_of(system, system.ruleset.house_rules_type()):
            others = ", ".join(
                f"`{value}`: {said}" for value, said in it.choices.items() if value != it.value
            )
            default = f"`{str(it.value).lower()}`" + (f": {it.shown}" if it.choices else "")
            default = it.shown if it.value == "" else default
            table.append(
                f"| `{it.key}` | {it.label} | {default} | {others} | {it.rule} | {tr(f'rules.{it.mark}')} |"
            )
        parts += [f"## {tr(f'{name}_play.title')}", tr(f"{name}_house.help"), "\n".join(table)]
    return "\n\n".join(parts) + "\n"


def pages() -> dict[str, str]:
    with speaking("en"):
        return {"rules.md": rules_page(), "house-rules.md": house_rules_page()}


if __name__ == "__main__":
    for file, text in pages().items():
        Path(__file__).with_name(file).write_text(text, "utf-8", newline="\n")
