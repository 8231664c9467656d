"""Checks by the numbers of an Anima Tactics card (GM-6)."""

from functools import partial

from gm_assistant.rules.anima.state import AnimaFight, Stat
from gm_assistant.rules.anima.stats import stat
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.events import UnknownName, Word
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.formulas.bound import Bound, bind
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.skill_checks import SkillChecks, with_stat

_CHECKED: tuple[Stat, ...] = ("resistance", "attack", "defense", "damage", "armor")


class AnimaChecks(SkillChecks[AnimaFight]):
    def __init__(self, ruleset: Ruleset[AnimaFight]) -> None:
        self._ruleset = ruleset

    def choices(self, fight: AnimaFight, one: Combatant) -> dict[str, Word | str]:
        return {name: Word(f"anima_sheet.{name}") for name in _CHECKED}

    def by_name(self, fight: AnimaFight, one: Combatant, name: str) -> Bound:
        """The number counts as it stands, with states and effects."""
        checked = next((it for it in _CHECKED if it == name), None)
        if checked is None:
            raise UnknownName(name)
        value = Term(f"anima_term.{checked}", stat(fight.rules, fight.who[one.id], checked).value)
        return with_stat(fight.rules.stat_check, partial(self._ruleset.number, one), value)

    def by_formula(self, fight: AnimaFight, one: Combatant, text: str) -> Bound:
        return bind(text, partial(self._ruleset.number, one))
