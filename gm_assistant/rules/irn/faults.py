"""What would go wrong if a sheet fought under some house rules (GM-7, IRN-28)."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from gm_assistant.rules.core.events import Reason, because, meaningless
from gm_assistant.rules.core.formulas.bound import Bound, bind
from gm_assistant.rules.core.formulas.faults import SHEET_NEVER_ABOVE_ZERO, missing_name, never_above_zero
from gm_assistant.rules.irn.house_rules import PLAIN_LOSS, IrnRules
from gm_assistant.rules.irn.names import Names, folded, number, power_rank, skill_named
from gm_assistant.rules.irn.sheet import IrnSheet, Power

# By what a GM would call the two modifiers. They are no aliases, since a sheet may have such a stat too.
_ADVICE = {
    ("dexterity", "dex", "ловкость"): meaningless("irn.write_dexterity_primary", ""),
    ("intelligence", "int", "интеллект"): meaningless("irn.write_intelligence_secondary", ""),
}


class _Formula(NamedTuple):
    text: str
    check: bool = False
    margin: int | None = None
    own: tuple[str, ...] = ()  # the rule's own names

    def bound(self, sheet: IrnSheet, rules: IrnRules) -> Bound:
        names = Names(sheet, rules, 0, self.margin, dict.fromkeys(self.own, 0))
        return names.bound(self.text, check=self.check)


def _powers(sheet: IrnSheet) -> list[Power]:
    return [*sheet.irns, *sheet.spells, *(item.power for item in sheet.items if item.use)]


def _formulas(sheet: IrnSheet, rules: IrnRules) -> list[_Formula]:
    """All that this sheet may come to roll."""
    checks: list[str | None] = [rules.reaction_check, rules.dodge_check]
    amounts: list[_Formula] = []
    for skill in sheet.skills:
        if skill.kind == "combat":
            checks += [rules.attack_check, rules.parry_check]
            amounts.append(_Formula(skill.damage, margin=0))
            if rules.critical:
                amounts.append(_Formula(rules.critical_damage, margin=0, own=("damage",)))
    amounts += [_Formula(item.damage, margin=0) for item in sheet.items if item.damage]
    for power in _powers(sheet):
        if power.aimed or power.difficulty is not None:
            checks.append(rules.power_check)
        amounts += [_Formula(text) for text in (power.damage, power.heal) if text]
    if rules.life_lost != PLAIN_LOSS:
        amounts.append(_Formula(rules.life_lost, own=("damage",)))
    if rules.casting_check and any(spell.casting_time for spell in sheet.spells):
        amounts.append(_Formula(rules.casting_check, check=True, own=("damage",)))
        amounts.append(_Formula(rules.casting_difficulty, own=("damage",)))
    immunities = set(map(folded, sheet.immunities))
    for it in rules.conditions:
        if folded(it.name) not in immunities:
            checks += [check.check for check in (it.resist, it.save) if check]
            amounts += [_Formula(text) for text in (it.damage, it.heal, it.at_life) if text]
    return list(dict.fromkeys([*(_Formula(text, check=True) for text in checks if text), *amounts]))


def missing_names(sheet: IrnSheet, rules: IrnRules) -> list[Reason]:
    """Names that this sheet's rolls would need and that it lacks. In play they count as 0."""
    missing = [name for formula in _formulas(sheet, rules) for name in formula.bound(sheet, rules).missing]
    found = [missing_name("", sheet.name, name) for name in dict.fromkeys(missing)]
    return found + [it for names, it in _ADVICE.items() if any(folded(name) in names for name in missing)]


def newly_valued(sheet: IrnSheet, rules: IrnRules) -> list[str]:
    """Names that have a value only by IRN-28, and so counted 0 before that rule was there."""
    found: list[str] = []
    for formula in _formulas(sheet, rules):
        before = bind(formula.text, lambda name: number(sheet, name, 0, 0), check=formula.check).missing
        if before and not formula.own:
            still = formula.bound(sheet, rules).missing
            found += [name for name in before if name not in still]
    return list(dict.fromkeys(found))


def harmless_formulas(sheet: IrnSheet) -> Iterator[Reason]:
    """Damage or healing that can never be above 0, such as a range written `1-6`."""
    amounts = [(skill.name, skill.rank, skill.damage) for skill in sheet.skills if skill.kind == "combat"]
    for item in sheet.items:
        if item.damage and (skill := skill_named(sheet, item.skill)):
            amounts.append((item.name, skill.rank, item.damage))
    for power in _powers(sheet):
        rank = power_rank(sheet, power)
        amounts += [(power.name, rank, text) for text in (power.damage, power.heal) if text]
    for name, rank, text in amounts:
        # One that names the margin, or a number that play changes, has a missing name and is passed over.
        if never_above_zero(text, bind(text, partial(number, sheet, rank=rank), check=False)):
            yield because(SHEET_NEVER_ABOVE_ZERO, "GM-7", sheet=sheet.name, name=name, formula=text)


def loose_ends(sheet: IrnSheet, rules: IrnRules) -> Iterator[Reason]:
    """A condition that the campaign lacks, and a power's Skill that the sheet lacks."""
    inflicted = [it.inflicts for entries in (sheet.skills, sheet.items, _powers(sheet)) for it in entries]
    for name in dict.fromkeys(filter(None, inflicted)):
        if not rules.condition(name):
            yield because("irn.no_such_condition", "IRN-34", sheet=sheet.name, name=name)
    for name in dict.fromkeys(filter(None, (power.skill for power in _powers(sheet)))):
        if not skill_named(sheet, name):
            yield because("irn.no_such_skill", "IRN-28", sheet=sheet.name, name=name)
