"""What a strike is made with: the declared Skill, and the items that go with it (IRN-37)."""

from typing import NamedTuple

from gm_assistant.rules.irn.names import folded
from gm_assistant.rules.irn.sheet import Item, Skill
from gm_assistant.rules.irn.state import IrnCombatant


class Arms(NamedTuple):
    damage: str = "0"
    damage_type: str | None = None
    inflicts: tuple[str, ...] = ()
    weapon: str = ""  # the item whose damage it is


BARE = Arms()


def arms_of(one: IrnCombatant, skill: Skill | None) -> Arms:
    """The weapon, anything else worn for this Skill or for none, and what the strike uses up.

    Each of them adds its condition, and the last that has a damage type gives it.
    """
    if skill is None:
        return BARE
    if not one.items:
        return Arms(skill.damage, skill.damage_type, (skill.inflicts,) if skill.inflicts else ())
    key, spent = folded(skill.name), set(map(folded, skill.cost))
    worn = [it for it in one.items if it.worn and (folded(it.skill) == key if it.skill else not it.use)]
    weapons = [item for item in worn if item.damage][-1:]
    parts: list[Skill | Item] = [skill, *weapons, *(item for item in worn if not item.damage)]
    parts += [item for item in one.items if folded(item.name) in spent]
    return Arms(
        (weapons[0].damage if weapons else None) or skill.damage,
        next((part.damage_type for part in reversed(parts) if part.damage_type), None),
        tuple({folded(part.inflicts): part.inflicts for part in parts if part.inflicts}.values()),
        weapons[0].name if weapons else "",
    )
