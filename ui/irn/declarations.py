"""What the table says as a round begins: Skills and spells, who is surprised, and the Reaction dice."""

from collections import defaultdict
from typing import NamedTuple

from gm_assistant.rules.core.answers import Shares
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.irn.commands import BeginRound, Declaration
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, Surprise
from gm_assistant.text.catalog import formatted, tr
from ui.fight.entry import Entry

_NEXT_SURPRISE: dict[Surprise | None, Surprise | None] = {
    None: "sits_out",
    "sits_out": "helpless",
    "helpless": None,
}


class Way(NamedTuple):
    """A Skill to act by, or a spell to begin."""

    name: str
    label: str
    spell: bool = False


def ways_of(one: IrnCombatant) -> list[Way]:
    skills = [Way(skill.name, f"{skill.name} {formatted(skill.rank)}") for skill in one.sheet.skills]
    spells = [
        Way(spell.name, f"✦ {spell.name} ({spell.casting_time})", True)
        for spell in one.sheet.spells
        if spell.casting_time
    ]
    return [*skills, *spells, Way("", tr("irn.no_skill"))]


class Declarations:
    def __init__(self, fight: IrnFight) -> None:
        self.fight = fight
        self.targets: dict[str, Shares] = defaultdict(dict)
        self.surprise: dict[str, Surprise | None] = {}
        self.entries: dict[str, Entry] = defaultdict(Entry)
        self.rolls: dict[str, Roll] = {}
        self.chosen: dict[str, Way] = {}

    def way(self, one: IrnCombatant) -> Way:
        """Until another is chosen, that of the last round."""
        ways = ways_of(one)
        if one.id in self.chosen and self.chosen[one.id] in ways:
            return self.chosen[one.id]
        name = one.skill.name if one.skill else ""
        return next(way for way in ways if way.name == name and not way.spell)

    def step_way(self, one: IrnCombatant, by: int) -> None:
        if not one.casting:
            ways = ways_of(one)
            self.chosen[one.id] = ways[(ways.index(self.way(one)) + by) % len(ways)]

    def step_surprise(self, one: IrnCombatant, *, whole_side: bool = False) -> None:
        surprise = _NEXT_SURPRISE[self.surprise.get(one.id)]
        for other in self.fight.who.values():
            if other is one or (whole_side and other.side == one.side):
                self.surprise[other.id] = surprise

    def aims(self, one: IrnCombatant) -> bool:
        return not one.casting and self.way(one).spell

    def command(self) -> BeginRound:
        who = self.fight.who
        free = [one for one in self.fight.present(self.chosen) if one.standing and not one.casting]
        ways = {one.id: self.way(one) for one in free}
        casts = {
            id: Declaration(
                spell=way.name, targets={it: share for it, share in self.targets[id].items() if it in who}
            )
            for id, way in ways.items()
            if way.spell
        }
        return BeginRound(
            skills={id: way.name for id, way in ways.items() if not way.spell},
            casts=casts,
            surprised={id: surprise for id, surprise in self.surprise.items() if surprise and id in who},
        )
