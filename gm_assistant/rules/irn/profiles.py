"""What a combatant's sheet, declared Skill, effects and gear add up to. It is worked out once."""

from collections.abc import Sequence

from gm_assistant.rules.core.dice import Roll, Term, Total, added
from gm_assistant.rules.core.effects import modifier_terms
from gm_assistant.rules.irn.effects import Bonus, IrnEffect
from gm_assistant.rules.irn.sheet import IrnSheet

_KINDS = tuple(Bonus.model_fields)


class Profile:
    """Nothing in it depends on life, counters or the round, so it outlives most steps."""

    def __init__(self, sheet: IrnSheet, declared: str | None, effects: Sequence[IrnEffect]) -> None:
        """`effects` are all that lie on the combatant, those of its Skills and items included."""
        declared = declared if declared in sheet.declarable else None
        self.skill = skill = sheet.declarable[declared]
        self.combat_skill = skill if skill and skill.kind == "combat" else None
        self.strike_cost = skill.cost if skill else {}
        self.rank = skill.rank if skill else 0
        self.barred = frozenset(deed for effect in effects for deed in effect.bars)
        self.has_triggers = any(effect.triggers for effect in effects)
        self.follows_life = any(effect.by_life for effect in effects)
        # Both go by the kind of bonus.
        self.terms = {kind: modifier_terms(effects, kind) for kind in _KINDS}
        self.bonuses = {kind: added(terms) for kind, terms in self.terms.items()}
        armor = (Term("", sheet.armor), *self.terms["armor"])
        self.armor = Total(max(0, added(armor)), armor)
        # What a round gives it.
        usual = sheet.usual_actions[declared]
        self.combat_actions = 0 if usual is None else max(0, usual + self.bonuses["combat_actions"])
        self.casts = max(0, sheet.intelligence_secondary)
        self.allowance = sheet.dexterity_primary
        # Those of its rolls that are the same every time. `checks.formula_roll` fills this in.
        self.rolls: dict[tuple[object, ...], Roll] = {}
