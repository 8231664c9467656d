"""A drag in Irn is a free move, and a long spell's area lies on the map while it is cast."""

from collections.abc import Sequence

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.geometry.plane import Point, length_of
from gm_assistant.rules.core.on_map import with_unit
from gm_assistant.rules.core.sheet import named
from gm_assistant.rules.irn import commands
from gm_assistant.rules.irn.casting import power_of
from gm_assistant.rules.irn.measuring import lying
from gm_assistant.rules.irn.sheet import Power
from gm_assistant.rules.irn.state import IrnFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.doorways import enemy_at, through_doors, up_to
from gm_assistant.views.core.map_guide import Drag, Lead, MapGuide, Mark
from gm_assistant.views.irn.leading import move_words, plain_lead


class IrnGuide(MapGuide[IrnFight]):
    def moving(self, fight: IrnFight, id: str, path: Sequence[Point], along: Sequence[str]) -> Drag | None:
        one = fight.who[id]
        if not (base := on_map.base_of(fight, one)) or not fight.round:
            return None  # before the first round the GM is only setting the scene
        enemy = None if along else enemy_at(fight, one, path[-1])
        path = path if along else up_to(fight, one, path) or through_doors(fight, one, path)
        points = (base.centre, *path)
        return Drag(
            commands.Go(actor=id, path=tuple(path), along=tuple(along)),
            points,
            *move_words(fight, one)(length_of(points)),
            action="move",
            picks={"path": tuple(path), "along": tuple(along)},
            aims_at=enemy.id if enemy else "",
        )

    def lead(
        self,
        fight: IrnFight,
        id: str,
        waypoints: Sequence[Point],
        along: Sequence[str] = (),
        *,
        free: bool = False,
    ) -> Lead:
        one, ruled = fight.who[id], super().lead(fight, id, waypoints, along, free=free)
        base = on_map.base_of(fight, one)
        plain = fight.round and one.standing and not (free or along)
        return plain_lead(fight, one, base, waypoints, ruled) if base and plain else ruled

    def marks(self, fight: IrnFight) -> list[Mark]:
        return [
            Mark("spell", spread.outline, it.power.name, one.id, it.until - fight.elapsed)
            for one in fight.who.values()
            for it in one.under_way
            if (spread := lying(fight, one, it.power, it.at, it.targets))
        ]

    def aimed(self, fight: IrnFight, command: Command | None) -> list[Mark]:
        aims: list[tuple[str, Power, Point | None]] = []
        if isinstance(command, commands.UsePower):
            aims = [(command.actor, power_of(fight, command)[0], command.at)]
        elif isinstance(command, commands.BeginRound):
            aims = [
                (id, named(fight.who[id].sheet.spells, it.spell), it.at) for id, it in command.casts.items()
            ]
        return [
            Mark("area", spread.outline, power.name, id)
            for id, power, at in aims
            if (spread := lying(fight, fight.who[id], power, at, {}))
        ]

    def reaches(self, fight: IrnFight, id: str) -> list[Mark]:
        skill = fight.who[id].skill
        if not (skill and skill.range):
            return []
        return self.ring(fight, id, skill.range, f"{skill.name} {with_unit(fight, skill.range)}")

    def note(self, fight: IrnFight, id: str) -> str:
        moved = fight.who[id].now.moved
        return tr("map_play.this_round", n=with_unit(fight, moved)) if moved else ""
