"""Clauses and their conditions as phrases, for the log, the refusals and the sheet."""

from gm_assistant.rules.anima.clauses import FACT_NAMES, NAMES, Clause, Need
from gm_assistant.rules.anima.vocabulary import POWERS, STATES, STATS
from gm_assistant.rules.core.events import Word


def name_word(name: str) -> Word:
    """One of the names that the rules know."""
    on_sheet = name in POWERS or name in STATES or name in STATS
    return Word(f"anima_sheet.{name}" if on_sheet else f"anima_clause.name_{name or 'chosen'}")


def need_word(need: Need) -> Word:
    name = name_word(need.name) if need.what in FACT_NAMES else need.name
    if need.what == "after_hit" and need.name in ("", *FACT_NAMES["manner"]):
        name = name_word(need.name or "any_attack")
    word = Word(f"anima_clause.need_{need.what}", {"name": name, "n": need.number})
    if need.negated:
        word = Word("anima_clause.negated", {"what": word})
    if need.of == "other":
        word = Word(
            "anima_clause.same_target" if need.looks_back else "anima_clause.of_other", {"what": word}
        )
    return word


def deed_word(clause: Clause) -> Word:
    """What it does, without its moment or its conditions."""
    name = name_word(clause.name) if clause.do in NAMES else clause.name
    key = f"anima_clause.do_{clause.do}"
    if clause.do == "move":
        key += f"_{clause.name}"
    elif clause.do == "cleanse" and not clause.number:
        key += "_all"
    elif clause.do in ("attack", "attack_each") and clause.name:
        key += "_without"
    word = Word(key, {"name": name, "n": clause.number, "reach": clause.reach})
    if clause.per:
        unit = Word(f"anima_clause.per_{clause.per}")
        word = Word(
            "anima_clause.per" if clause.every > 1 else "anima_clause.times",
            {"what": word, "unit": unit, "n": clause.every},
        )
    return word


def standing_word(clause: Clause) -> Word:
    """For a clause that lies on a character."""
    word = deed_word(clause)
    if clause.needs:
        word = Word("anima_clause.only_if", {"what": word, "needs": [need_word(it) for it in clause.needs]})
    if clause.when != "always":
        word = Word("anima_clause.at", {"when": Word(f"anima_clause.when_{clause.when}"), "what": word})
    if clause.aura:
        word = Word("anima_clause.in_aura", {"aim": Word(f"anima_clause.aura_{clause.aura}"), "what": word})
    return word
