"""What the table says as a round begins: Skills and spells, their targets, and who is surprised."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from gm_assistant.rules.core.answers import AnyChoice, Choice, Option, Shares, TargetChoice
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.rules.core.sheet import named
from gm_assistant.rules.irn.commands import BeginRound, Declaration
from gm_assistant.rules.irn.costs import can_pay
from gm_assistant.rules.irn.sheet import Skill
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, Surprise
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.views.core.declarations import Declarations
from gm_assistant.views.irn.prices import price_tag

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
    cost: Mapping[str, int] | None = None

    @property
    def value(self) -> tuple[str, bool]:
        """The same in any language."""
        return self.name, self.spell


def _priced(one: IrnCombatant, label: str, cost: Mapping[str, int]) -> str:
    if not cost:
        return label
    return f"{'' if can_pay(one, cost) else '⚠ '}{label} · {price_tag(one, cost)}"


def _skill_way(one: IrnCombatant, skill: Skill) -> Way:
    return Way(
        skill.name, _priced(one, f"{skill.name} {formatted(skill.rank)}", skill.cost), False, skill.cost
    )


def ways_of(one: IrnCombatant) -> list[Way]:
    skills = [_skill_way(one, skill) for skill in one.sheet.skills]
    spells = [
        Way(spell.name, _priced(one, f"✦ {spell.name} ({spell.casting_time})", spell.cost), True, spell.cost)
        for spell in one.sheet.spells
        if spell.casting_time
    ]
    return [*skills, *spells, Way("", tr("irn.no_skill"))]


class IrnDeclarations(Declarations[IrnFight]):
    action = "begin_round"

    def __init__(self, fight: IrnFight) -> None:
        super().__init__(fight)
        self.targets: dict[str, Shares] = defaultdict(dict)
        self.points: dict[str, Point] = {}  # picked on the map, for a spell with an area
        self.surprise: dict[str, Surprise | None] = {}
        self._chosen: dict[str, tuple[str, bool]] = {}

    def way(self, one: IrnCombatant) -> Way:
        """Until another is chosen, that of the last round."""
        if one.skill and one.id not in self._chosen:
            return _skill_way(one, one.skill)
        ways = {way.value: way for way in ways_of(one)}
        if one.id in self._chosen and self._chosen[one.id] in ways:
            return ways[self._chosen[one.id]]
        return ways[one.skill.name if one.skill else "", False]

    def choose(self, one: IrnCombatant, way: Way) -> None:
        self._chosen[one.id] = way.value

    def step_way(self, one: IrnCombatant, by: int) -> None:
        if not one.casting:
            ways = ways_of(one)
            self.choose(one, ways[(ways.index(self.way(one)) + by) % len(ways)])

    def step_surprise(self, one: IrnCombatant, *, whole_side: bool = False) -> None:
        surprise = _NEXT_SURPRISE[self.surprise.get(one.id)]
        for other in self.fight.who.values():
            if other is one or (whole_side and other.side == one.side):
                self.surprise[other.id] = surprise

    def sits_out(self, id: str) -> bool:
        return bool(self.surprise.get(id))

    def aims(self, one: IrnCombatant) -> bool:
        return not one.casting and self.way(one).spell

    def aims_at_ground(self, id: str) -> bool:
        one = self.fight.who[id]
        return bool(one.at and self.aims(one) and named(one.sheet.spells, self.way(one).name).area)

    def aim_at(self, id: str, point: Point) -> None:
        self.points[id], self.targets[id] = point, {}

    def choices(self) -> list[AnyChoice]:
        choices: list[AnyChoice] = []
        for one in filter(_is_free, self.fight.who.values()):
            way = self.way(one)
            options = tuple(Option(it.value, it.label) for it in ways_of(one))
            choices.append(Choice(one.id, Word("irn_round.way"), options, way.value, way.value))
            if way.spell:
                aimed_at, everyone = self._aimed_at(one.id), tuple(self.fight.who)
                choices.append(TargetChoice(one.id, Word("tools.targets"), everyone, {}, aimed_at, True))
        return choices

    def declare(self, choice: AnyChoice, answer: object) -> None:
        one = self.fight.who[choice.chooser]
        if isinstance(answer, dict):
            self.targets[one.id] = dict(answer)
            self.points.pop(one.id, None)
        else:
            self.choose(one, next(way for way in ways_of(one) if way.value == answer))

    def command(self) -> BeginRound:
        skills, casts = {}, {}
        for one in filter(_is_free, self.fight.present(self._chosen)):
            way = self.way(one)
            if way.spell:
                casts[one.id] = Declaration(
                    spell=way.name, targets=self._aimed_at(one.id), at=self._point(one, way.name)
                )
            else:
                skills[one.id] = way.name
        surprised = {id: how for id, how in self.surprise.items() if how and id in self.fight.who}
        return BeginRound(skills=skills, casts=casts, surprised=surprised)

    def _point(self, one: IrnCombatant, spell: str) -> Point | None:
        """The one picked on the map, or else where the first target stands."""
        if not (self.fight.map and named(one.sheet.spells, spell).area):
            return None
        return self.points.get(one.id) or next(
            (it.at for it in self.fight.present(self._aimed_at(one.id))), None
        )

    def _aimed_at(self, id: str) -> Shares:
        return {target: share for target, share in self.targets[id].items() if target in self.fight.who}


def _is_free(one: IrnCombatant) -> bool:
    return one.standing and not one.casting
