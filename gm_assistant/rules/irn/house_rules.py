"""The formulas and readings that the rulebook leaves to the table."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.formula import CheckText, DicelessText, FormulaText
from gm_assistant.rules.core.geometry.layout import MapRules, Size
from gm_assistant.rules.core.model import MINUS_SIGNS, HashedModel, Memo, Name, Whole, distinct, fold, invalid
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.rules.irn.derived import check_derived
from gm_assistant.rules.irn.effects import Condition
from gm_assistant.rules.irn.times import SomeRounds

_FACES = re.compile(r"(-?[0-9]{1,6})(?:\s*(?:-|\.\.)\s*(-?[0-9]{1,6})|\s*(\+))?")
PLAIN_LOSS = "damage - armor"


def faces_of(text: str | None) -> range:
    """`20`, `19-20`, or `10+` for dice that explode."""
    if text is None:
        return range(0)
    match = _FACES.fullmatch(text.translate(MINUS_SIGNS))
    faces = match and range(int(match[1]), (limits.PRODUCT if match[3] else int(match[2] or match[1])) + 1)
    if not faces:
        raise invalid("problem.faces")
    return faces


def _faces_text(value: object) -> object:
    text = str(value).strip() if isinstance(value, int | str) else value
    if isinstance(text, str):
        faces_of(text)
    return text


def _conditions_differ(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    distinct(fold(condition.name) for condition in conditions)
    return conditions


Faces = Annotated[str, BeforeValidator(_faces_text)]
Derived = Annotated[dict[Name, DicelessText], Field(max_length=limits.DERIVED), AfterValidator(check_derived)]
Conditions = Annotated[
    tuple[Condition, ...], Field(max_length=limits.CONDITIONS), AfterValidator(_conditions_differ)
]


class IrnMapRules(MapRules):
    small_base: Size = 1.0


class IrnRules(HashedModel, HouseRules):
    reaction_check: CheckText = "d20 + reaction + rank"
    attack_check: CheckText = "d20 + rank"
    parry_check: CheckText = "d20 + rank"
    power_check: CheckText = "d20 + rank"
    dodge_check: CheckText = "d20 + dexterity_primary"
    skill_test: Whole = 10
    skill_check: CheckText = "d20 + rank"
    stat_check: CheckText = "d20 + stat"
    tie: Literal["defender", "attacker"] = "defender"
    allowance: Literal["shared", "separate"] = "shared"
    extra_strike: Literal["once_per_round", "every_pass"] = "once_per_round"
    extra_strike_rank: Literal["loser", "winner"] = "loser"
    parry_cost: Literal["action", "free"] = "action"
    damage_breaks_casting: bool = False
    instant_spells: Literal["actions", "intelligence"] = "actions"
    critical: Faces | None = None
    fumble: Faces | None = None
    critical_damage: FormulaText = "damage * 2"
    life_lost: FormulaText = PLAIN_LOSS
    casting_check: CheckText | None = None
    casting_difficulty: FormulaText = "10 + damage"
    dying_rounds: SomeRounds | None = None
    derived: Derived = Field(default_factory=dict)
    conditions: Conditions = ()
    line_width: Size = 1.0
    cone_spread: Size = 1.0  # its width at the far end, for each unit of its length
    map: IrnMapRules = Field(default_factory=IrnMapRules)

    @model_validator(mode="after")
    def _no_face_is_both(self) -> Self:
        first, second = faces_of(self.critical), faces_of(self.fumble)
        if max(first.start, second.start) < min(first.stop, second.stop):
            raise invalid("problem.faces_overlap")
        return self

    def condition(self, name: str) -> Condition | None:
        return self._conditions.get(fold(name))

    def luck_of(self, die: int) -> Literal["", "critical", "fumble"]:
        """What a check's first group of dice means (IRN-30)."""
        critical, fumble = self._faces
        return "critical" if die in critical else "fumble" if die in fumble else ""

    @cached_property
    def life_conditions(self) -> tuple[Condition, ...]:
        return tuple(condition for condition in self.conditions if condition.at_life)

    @cached_property
    def known_odds(self) -> Memo:
        """For `odds.py`: the same few checks meet at every strike."""
        return Memo()

    @cached_property
    def _conditions(self) -> dict[str, Condition]:
        return {fold(condition.name): condition for condition in self.conditions}

    @cached_property
    def _faces(self) -> tuple[range, range]:
        return faces_of(self.critical), faces_of(self.fumble)
