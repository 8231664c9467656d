"""A character's card in words."""

from gm_assistant.rules.anima.abilities import own_bonus
from gm_assistant.rules.anima.sheet import Ability, AnimaSheet, Card
from gm_assistant.text.catalog import formatted, signed, tr
from gm_assistant.views.anima.clauses import clause_text, terms_of_use
from gm_assistant.views.core.bases import base_facts
from gm_assistant.views.core.tracker import Fact, Section


def term(name: str) -> str:
    """A stat, power, state or any other word of the card."""
    return tr(f"anima_sheet.{name}")


def _with_text(fields: str, entry: Ability | Card) -> str:
    """What is not applied comes first, where a short line still shows it."""
    if not entry.not_applied:
        return ". ".join(filter(None, (fields, entry.text)))
    left = tr("anima_cards.not_applied", text=" ".join(entry.not_applied))
    partly = entry.unapplied and entry.unapplied.split() != entry.text.split()
    return ". ".join(filter(None, (left.rstrip("."), fields))) + (f" ({entry.text})" if partly else "")


def ability_text(ability: Ability) -> str:
    return _with_text(ability_fields(ability), ability)


def card_text(card: Card) -> str:
    return card.text if card.scope == "party" else _with_text("; ".join(map(clause_text, card.clauses)), card)


def ability_fields(ability: Ability) -> str:
    """What the app applies."""
    parts = [tr("anima_play.ap_cost", ap=ability.cost), term(f"action_{ability.action}").lower()]
    if ability.source != "other":
        parts.append(term(f"source_{ability.source}"))
    parts += [f"{term(stat)} {signed(value)}" for stat, value in own_bonus(ability).items()]
    for field in ("extra_dice", "range", "area", "heal", "direct_damage"):
        if value := getattr(ability, field):
            parts.append(tr(f"anima_play.has_{field}", n=value))
    if ability.state:
        parts.append(f"{term(ability.state)} {ability.level}")
    if ability.difficulty is not None:
        parts.append(tr("anima_play.has_difficulty", n=ability.difficulty))
    if ability.upkeep:
        parts.append(tr("anima_play.has_upkeep", n=ability.upkeep))
    if ability.limit:
        parts.append(term(f"limit_{ability.limit}").lower())
    return "; ".join([", ".join([*parts, *terms_of_use(ability)]), *map(clause_text, ability.clauses)])


def _values(sheet: AnimaSheet, name: str) -> list[int]:
    """A stat, and its secondary value if it has one."""
    return [getattr(sheet, name), *(value for stat, value in sheet.secondary.items() if stat == name)]


def sections(sheet: AnimaSheet) -> list[Section]:
    numbers = (
        *(
            Fact(term(name), "/".join(map(formatted, _values(sheet, name))))
            for name in ("attack", "damage", "defense", "armor", "life", "resistance")
        ),
        Fact(term("movement"), f"{sheet.walk}/{sheet.run}"),
        Fact(term("action_points"), f"+{sheet.recovery}/{sheet.max_ap}"),
        Fact(term("level"), str(sheet.level)),
        Fact(term("category"), term(sheet.category)),
    )
    shoots = [tr("anima_play.ranged_attack", n=sheet.range)] if sheet.range else []
    traits = (
        Fact(term("powers"), ", ".join([*shoots, *map(term, sheet.powers)])),
        Fact(term("immunities"), ", ".join(map(term, sheet.immunities))),
        *base_facts(sheet),
    )
    parts = [
        Section("", numbers),
        Section(term("traits"), tuple(fact for fact in traits if fact.value)),
        Section(term("abilities"), tuple(Fact(it.name, ability_text(it)) for it in sheet.abilities)),
        Section(term("cards"), tuple(Fact(card.name, card_text(card)) for card in sheet.cards)),
    ]
    return [part for part in parts if part.facts]
