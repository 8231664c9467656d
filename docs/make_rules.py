"""Writes rules.md and the tables of house-rules.md from the app: `python docs/make_rules.py`."""

import re
from pathlib import Path

from gm_assistant import systems
from gm_assistant.services.library.rulebook import Rule, house_rules_of, rules_of
from gm_assistant.text.catalog import section, speaking, tr

MANUAL = Path(__file__).parents[1] / "gm_assistant" / "manual"
_MADE = "This page is written by `docs/make_rules.py`."
_EVERY_RULE = "## Every house rule"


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


def _starts_table() -> str:
    starts = systems.get("irn").starts
    assert starts
    rows = ["| Set | Attack | Dodge | How it plays |", "|---|---|---|---|"]
    for it in starts():
        checks = it.rules.model_dump()
        rows.append(f"| {it.title} | `{checks['attack_check']}` | `{checks['dodge_check']}` | {it.about} |")
    return "\n".join(rows)


def house_rules_page() -> str:
    """Its prose is kept as it stands in the page, and only the tables are written anew."""
    page = (MANUAL / "en" / "house-rules.md").read_text("utf-8")
    prose = re.sub(r"^\| Set \|.*\n(?:\|.*\n)+", lambda _: _starts_table() + "\n", page, flags=re.MULTILINE)
    parts = [
        prose.partition(_EVERY_RULE)[0] + _EVERY_RULE,
        "A scenario file sets them by key. `docs/make_rules.py` writes this part and the sets.",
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
        parts += [f"### {tr(f'{name}_play.title')}", tr(f"{name}_house.help"), "\n".join(table)]
    return "\n\n".join(parts) + "\n"


def pages() -> dict[str, str]:
    with speaking("en"):
        return {"en/rules.md": rules_page(), "en/house-rules.md": house_rules_page()}


if __name__ == "__main__":
    for file, text in pages().items():
        (MANUAL / file).write_text(text, "utf-8", newline="\n")
