"""Checks by an Irn character's Skills and stats (GM-6)."""

from gm_assistant.rules.core.dice import Roll, Term, Total
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.formulas.bound import Bound
from gm_assistant.rules.core.skill_checks import SkillChecks, with_stat
from gm_assistant.rules.irn.checks import roll_checks
from gm_assistant.rules.irn.names import Names, skill_named
from gm_assistant.rules.irn.state import IrnFight, IrnStep

_NUMBERS = ("reaction", "dexterity_primary", "intelligence_secondary")


class IrnChecks(SkillChecks[IrnFight]):
    def choices(self, fight: IrnFight, one: Combatant) -> dict[str, Word | str]:
        sheet = fight.who[one.id].sheet
        skills = [skill.name for skill in sorted(sheet.skills, key=lambda skill: skill.kind != "other")]
        own: dict[str, Word | str] = {name: name for name in (*skills, *sheet.stats, *fight.rules.derived)}
        return own | {name: Word(f"irn_sheet.{name}") for name in _NUMBERS}

    def by_name(self, fight: IrnFight, one: Combatant, name: str) -> Bound:
        """A Skill that only others in the fight have is tried at rank 0."""
        who, rules = fight.who[one.id], fight.rules
        if skill := skill_named(who.sheet, name):
            return Names(who, rules, skill.rank).bound(rules.skill_check, check=True)
        names = Names(who, rules)
        stat = names(name)
        if stat is None and any(skill_named(other.sheet, name) for other in fight.who.values()):
            return names.bound(rules.skill_check, check=True)
        bound = with_stat(rules.stat_check, names, stat or Term("", 0, name))
        return bound if stat else bound._replace(missing=(name, *bound.missing))

    def by_formula(self, fight: IrnFight, one: Combatant, text: str) -> Bound:
        who = fight.who[one.id]
        return Names(who, fight.rules, who.rank).bound(text, check=True)

    def throw(self, step: IrnStep, rolls: list[Roll]) -> list[Total]:
        return roll_checks(step, *rolls)


CHECKS = IrnChecks()
