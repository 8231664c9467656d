"""An Irn sheet in words."""

from gm_assistant.rules.irn.checks import RUSSIAN_NAMES
from gm_assistant.rules.irn.effects import Check, Condition
from gm_assistant.rules.irn.powers import bonus_words
from gm_assistant.rules.irn.sheet import Irn, IrnSheet, Item, Skill, Spell, Working
from gm_assistant.text.catalog import formatted, signed, tr
from gm_assistant.text.formulas import in_language
from gm_assistant.text.pairs import amounts_text
from gm_assistant.text.sentences import say
from gm_assistant.views.core.bases import base_facts
from gm_assistant.views.core.tracker import Fact, Section


def _shown(formula: str) -> str:
    return in_language(formula, RUSSIAN_NAMES)[0]


def _harm(entry: Skill | Working | Item) -> list[str]:
    inflicts = tr("irn_sheet.says_inflicts", name=entry.inflicts) if entry.inflicts else ""
    return [it for it in (entry.damage_type, inflicts) if it]


def _cost(entry: Skill | Working) -> list[str]:
    named = {tr("irn_sheet.life").lower() if name == "life" else name: it for name, it in entry.cost.items()}
    return [tr("irn_sheet.says_cost", cost=amounts_text(named))] if named else []


def skill_text(skill: Skill) -> str:
    if skill.kind == "combat":
        main = tr(
            "irn_play.combat_skill", rank=skill.rank, attacks=skill.attacks, damage=_shown(skill.damage)
        )
    else:
        main = tr("irn_play.plain_skill", rank=skill.rank)
    if skill.range is not None:
        main += ", " + tr("map_play.range", n=f"{skill.range:g}")
    return ", ".join([main, *_harm(skill), *map(say, bonus_words(skill.bonus)), *_cost(skill)])


def power_text(power: Working) -> str:
    parts = []
    if isinstance(power, Spell):
        parts.append(
            tr("irn_play.casting_time", rounds=power.casting_time)
            if power.casting_time
            else tr("irn_play.instant")
        )
    if isinstance(power, Irn) and power.delay:
        parts.append(tr("irn_play.delay", rounds=power.delay))
    if power.difficulty is not None:
        parts.append(tr("irn_play.difficulty", difficulty=power.difficulty))
    if power.skill:
        parts.append(tr("irn_sheet.says_skill", name=power.skill))
    elif power.rank:
        parts.append(tr("irn_play.plain_skill", rank=power.rank))
    if power.range is not None:
        parts.append(tr("map_play.range", n=f"{power.range:g}"))
    if power.area:
        parts.append(tr(f"map_play.area_{power.area.shape}", n=f"{power.area.size:g}"))
    if power.aimed:
        parts.append(tr("irn_play.aimed"))
    if power.damage:
        parts.append(
            tr(
                "irn_play.past_armor" if power.ignores_armor else "irn_play.damage",
                damage=_shown(power.damage),
            )
        )
    parts += _harm(power)
    if power.heal:
        parts.append(tr("irn_play.heal", heal=_shown(power.heal)))
    parts += map(say, bonus_words(power.bonus))
    if power.bonus or power.rounds > 1:
        parts.append(tr("irn.for_rounds", rounds=power.rounds))
    return _sentences([*parts, *_cost(power)], power.text)


def _sentences(parts: list[str], *more: str) -> str:
    return ". ".join(filter(None, (", ".join(parts), *more)))


def thing_text(item: Item) -> str:
    """What an item does, whoever has it."""
    parts = [tr("irn_sheet.says_weapon", name=item.skill)] if item.skill else []
    parts += [tr("irn_play.damage", damage=_shown(item.damage))] if item.damage else []
    parts += [*_harm(item), *map(say, bonus_words(item.bonus))]
    use = (
        tr("irn_sheet.says_use", what=power_text(item.use) or tr("irn_sheet.says_spent")) if item.use else ""
    )
    return _sentences(parts, use, item.text)


def item_text(item: Item) -> str:
    own = [f"×{item.count}"] if item.count != 1 else []
    if item.worn or item.bonus or item.skill:
        own.append(tr("irn_sheet.says_worn" if item.worn else "irn_sheet.says_not_worn"))
    return ", ".join(filter(None, (*own, thing_text(item))))


def _check_text(check: Check) -> str:
    against = f" ({tr('irn_play.difficulty', difficulty=check.difficulty)})" if check.difficulty else ""
    return _shown(check.check) + against


def _at_life_text(formula: str) -> str:
    """The usual formula gets words of its own: “life at most life / 2” reads as nonsense."""
    whole, _, parts = (it.strip() for it in formula.casefold().partition("/"))
    if whole in ("life", RUSSIAN_NAMES["life"]) and parts.isdecimal():
        return tr("irn_sheet.says_at_share_of_life", parts=parts)
    return tr("irn_sheet.says_at_life", formula=_shown(formula))


def condition_text(condition: Condition) -> str:
    parts = list(map(say, bonus_words(condition.bonus)))
    if condition.damage:
        parts.append(tr("irn_sheet.says_damage_each_round", formula=_shown(condition.damage)))
    if condition.heal:
        parts.append(tr("irn_sheet.says_heal_each_round", formula=_shown(condition.heal)))
    parts += [tr(f"irn_sheet.says_bars_{deed}") for deed in condition.bars]
    if condition.at_life:
        parts.append(_at_life_text(condition.at_life))
    if condition.rounds:
        parts.append(tr("irn.for_rounds", rounds=condition.rounds))
    elif not condition.at_life and not condition.save:
        parts.append(tr("irn_sheet.until_ended"))
    parts += [
        tr(f"irn_sheet.says_{flag}") for flag in ("from_next_round", "stacks") if getattr(condition, flag)
    ]
    if condition.resist:
        parts.append(tr("irn_sheet.says_resist", check=_check_text(condition.resist)))
    if condition.save:
        parts.append(tr("irn_sheet.says_save", check=_check_text(condition.save)))
    return _sentences(parts, condition.text)


def _defences(sheet: IrnSheet) -> tuple[Fact, ...]:
    takes = [Fact(kind, tr(f"irn_sheet.takes_{share}")) for kind, share in sheet.takes.items()]
    immune = [Fact(tr("irn_sheet.immunities"), ", ".join(sheet.immunities))] if sheet.immunities else []
    return (*takes, *immune)


def sections(sheet: IrnSheet) -> list[Section]:
    numbers = (
        Fact(tr("irn_sheet.life"), str(sheet.life)),
        Fact(tr("irn_sheet.armor"), formatted(sheet.armor)),
        Fact(tr("irn_sheet.reaction"), formatted(sheet.reaction)),
        Fact(tr("irn_sheet.dexterity_primary"), signed(sheet.dexterity_primary)),
        Fact(tr("irn_sheet.intelligence_secondary"), signed(sheet.intelligence_secondary)),
        *(Fact(name, formatted(value)) for name, value in sheet.stats.items()),
        *base_facts(sheet),
    )
    parts = [
        Section("", numbers),
        Section(tr("irn_sheet.skills"), tuple(Fact(skill.name, skill_text(skill)) for skill in sheet.skills)),
        Section(tr("irn_sheet.irns"), tuple(Fact(irn.name, power_text(irn)) for irn in sheet.irns)),
        Section(tr("irn_sheet.spells"), tuple(Fact(spell.name, power_text(spell)) for spell in sheet.spells)),
        Section(tr("irn_sheet.items"), tuple(Fact(item.name, item_text(item)) for item in sheet.items)),
        Section(tr("irn_sheet.defences"), _defences(sheet)),
    ]
    return [part for part in parts if part.facts]
