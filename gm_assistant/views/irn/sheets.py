"""An Irn sheet in words."""

from gm_assistant.rules.irn.checks import RUSSIAN_NAMES
from gm_assistant.rules.irn.powers import bonus_words
from gm_assistant.rules.irn.sheet import Irn, IrnSheet, Power, Skill, Spell
from gm_assistant.text.catalog import formatted, signed, tr
from gm_assistant.text.formulas import in_language
from gm_assistant.text.sentences import say
from gm_assistant.views.core.tracker import Fact, Section


def _shown(formula: str) -> str:
    return in_language(formula, RUSSIAN_NAMES)[0]


def skill_text(skill: Skill) -> str:
    if skill.kind == "combat":
        main = tr(
            "irn_play.combat_skill", rank=skill.rank, attacks=skill.attacks, damage=_shown(skill.damage)
        )
    else:
        main = tr("irn_play.plain_skill", rank=skill.rank)
    return ", ".join([main, *map(say, bonus_words(skill.bonus))])


def power_text(power: Power) -> str:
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
    if power.rank:
        parts.append(tr("irn_play.plain_skill", rank=power.rank))
    if power.aimed:
        parts.append(tr("irn_play.aimed"))
    if power.damage:
        parts.append(
            tr(
                "irn_play.past_armor" if power.ignores_armor else "irn_play.damage",
                damage=_shown(power.damage),
            )
        )
    if power.heal:
        parts.append(tr("irn_play.heal", heal=_shown(power.heal)))
    parts += map(say, bonus_words(power.bonus))
    if power.bonus or power.rounds > 1:
        parts.append(tr("irn.for_rounds", rounds=power.rounds))
    return ". ".join(filter(None, (", ".join(parts), power.text)))


def sections(sheet: IrnSheet) -> list[Section]:
    numbers = (
        Fact(tr("irn_sheet.life"), str(sheet.life)),
        Fact(tr("irn_sheet.armor"), formatted(sheet.armor)),
        Fact(tr("irn_sheet.reaction"), formatted(sheet.reaction)),
        Fact(tr("irn_sheet.dexterity_primary"), signed(sheet.dexterity_primary)),
        Fact(tr("irn_sheet.intelligence_secondary"), signed(sheet.intelligence_secondary)),
        *(Fact(name, formatted(value)) for name, value in sheet.stats.items()),
    )
    parts = [
        Section("", numbers),
        Section(tr("irn_sheet.skills"), tuple(Fact(skill.name, skill_text(skill)) for skill in sheet.skills)),
        Section(tr("irn_sheet.irns"), tuple(Fact(irn.name, power_text(irn)) for irn in sheet.irns)),
        Section(tr("irn_sheet.spells"), tuple(Fact(spell.name, power_text(spell)) for spell in sheet.spells)),
    ]
    return [part for part in parts if part.facts]
