"""What a card's data does, in words."""

from gm_assistant.rules.anima.clause_words import deed_word, need_word
from gm_assistant.rules.anima.clauses import Clause, Need
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import say

_NUMBERS_AND_FLAGS = (
    *("reactive", "innate", "moves", "sacrifice", "tokens", "extra_most", "most", "everyone", "around"),
    *("radius", "separately", "attacks", "extra_attacks", "while_hitting", "may_stop", "shares_limit"),
)


def need_text(need: Need) -> str:
    return say(need_word(need))


def clause_text(clause: Clause) -> str:
    text = say(deed_word(clause))
    if clause.on != "other" or clause.when in ("is_damaged", "dodges", "death_near"):
        whom = tr(f"anima_clause.on_{clause.on}")
        whom = (
            tr("anima_clause.within_inches", whom=whom, n=clause.reach)
            if clause.on.endswith("near")
            else whom
        )
        text = tr("anima_clause.on_whom", whom=whom, what=text)
    if clause.when != "always":
        text = tr("anima_clause.at", when=tr(f"anima_clause.when_{clause.when}"), what=text)
    if clause.aura:
        text = tr("anima_clause.in_aura", aim=tr(f"anima_clause.aura_{clause.aura}"), what=text)
    notes = [
        tr("anima_cards.has_needs", needs=", ".join(map(need_text, clause.needs))) if clause.needs else "",
        "" if clause.difficulty is None else tr("anima_play.has_difficulty", n=clause.difficulty),
        tr(f"anima.until_{clause.until}") if clause.until else "",
        tr(f"anima_sheet.limit_{clause.limit}").lower() if clause.limit else "",
        tr("anima_clause.optional") if clause.optional else "",
    ]
    return f"{text} ({'; '.join(filter(None, notes))})" if any(notes) else text


def terms_of_use(ability: Ability) -> list[str]:
    """When, at what further cost, on whom and how often."""
    parts = [tr(f"anima_clause.aim_{ability.aim}")] if ability.aim else []
    for field in ("moment", "within", "extra", "further"):
        if (value := getattr(ability, field)) not in (None, "same"):
            word = tr(f"anima_sheet.{field}_{value}")
            parts.append(word if field == "within" else word[0].lower() + word[1:])
    for field in _NUMBERS_AND_FLAGS:
        value = getattr(ability, field)
        if value != Ability.model_fields[field].default and (field, ability.most) != ("most", 1):
            parts.append(tr(f"anima_cards.has_{field}", n=value, token=ability.token))
    if ability.needs:
        parts.append(tr("anima_cards.has_needs", needs=", ".join(map(need_text, ability.needs))))
    return parts
