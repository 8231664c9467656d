"""A party, and what can join it, in words."""

from gm_assistant.rules.anima import gnosis
from gm_assistant.rules.anima.additions import Addition
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.parties import Allegiance, Muster
from gm_assistant.rules.anima.sheet import Ability, AnimaSheet, Card
from gm_assistant.text.catalog import tr
from gm_assistant.views.anima import sheets


def character_note(level: int, allegiance: Allegiance) -> str:
    faction, organization, roles = allegiance
    words = (
        tr(f"anima_party.{faction}") if faction else "",
        tr(f"anima_party.of_{organization.lower().replace(' ', '_')}") if organization else "",
        *(tr(f"anima_party.{role}") for role in sorted(roles)),
    )
    return " · ".join((*filter(None, words), str(level)))


def addition_note(addition: Addition) -> str:
    cost = addition.points + addition.levels
    only_for = addition.only_for if addition.is_advantage else ""
    return " · ".join(filter(None, (tr(f"anima_party.kind_{addition.kind}"), only_for, f"+{cost}")))


def sheet_text(sheet: AnimaSheet) -> str:
    numbers, *others = sheets.sections(sheet)
    lines = [" · ".join(f"{fact.label} {fact.value}" for fact in numbers.facts)]
    return "\n".join(lines + [f"{fact.label}: {fact.value}" for part in others for fact in part.facts])


def addition_text(addition: Addition) -> str:
    entries: list[Ability | Card] = [*addition.abilities, *addition.cards]
    left = [line for it in entries for line in it.not_applied]
    if not left:
        return addition.text
    if " ".join(left).split() == addition.text.split():
        return tr("anima_cards.not_applied", text=addition.text)
    return f"{addition.text}\n{tr('anima_cards.not_applied', text=' '.join(left))}"


def totals(rules: AnimaRules, muster: Muster) -> str:
    points = gnosis.points_for(rules, muster.levels)
    parts = (
        tr("anima_party.levels", n=muster.levels, of=muster.party.size),
        tr("anima_party.points", n=muster.points, of=muster.allowance(rules)),
        tr("anima_party.gnosis_of" if rules.gnosis else "anima_party.gnosis_off", n=points),
    )
    return "  ·  ".join(parts)
