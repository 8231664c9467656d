"""A drag in Anima Tactics: deployment before the game, a charge onto an enemy, and else a walk or a run."""

from collections.abc import Sequence
from contextlib import suppress
from math import dist

from gm_assistant.rules.anima import commands, deployment, measuring, reactions
from gm_assistant.rules.anima.attack import charge_reach, threat_of
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.anima.stats import amount, shot_range
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.chances import TooLarge
from gm_assistant.rules.core.geometry.paths import Route
from gm_assistant.rules.core.geometry.plane import Point, corners
from gm_assistant.text.catalog import tr
from gm_assistant.text.percent import percent
from gm_assistant.text.sentences import say
from gm_assistant.views.anima.map_picks import route_text
from gm_assistant.views.anima.picks import priced
from gm_assistant.views.core.map_guide import Drag, MapGuide, Mark


class AnimaGuide(MapGuide[AnimaFight]):
    charges = True

    def chances(self, fight: AnimaFight, drag: Drag) -> str:
        """Against the answer that the form will offer first, and against none."""
        if drag.reasons or not isinstance(charge := drag.command, commands.Charge):
            return ""
        target = fight.who[charge.target]
        threat = threat_of(fight.who[charge.actor], None, "charge", target.id)
        options = reactions.answers(fight, target, threat)
        shown, each = (reactions.habit(target, options), "none"), []
        with suppress(TooLarge):
            for it in options:
                if it.value in shown and (odds := self.ruleset.odds(fight, charge.but(defense=it.value), {})):
                    each.append(f"{percent(odds.hit)} ({say(it.label)})")
        return tr("map_play.chances", each=", ".join(each)) if each else ""

    def moving(self, fight: AnimaFight, id: str, path: Sequence[Point], along: Sequence[str]) -> Drag | None:
        one, end = fight.who[id], path[-1]
        if along:
            return None  # characters move one at a time
        if not fight.round:
            command = commands.SetUp(actor=id, at=end)
            points = (one.at, end) if one.at else (end,)
            return Drag(command, points, tr("map_play.set_up"), action="set_up", picks={"at": end})
        if not (route := on_map.route(fight, one, path)):
            return None
        return _charge(fight, one, end) or _walk(fight, one, route)

    def marks(self, fight: AnimaFight) -> list[Mark]:
        zones = {} if fight.round else deployment.zones(fight)
        return [Mark("zone", corners(box), side, side) for side, box in zones.items()]

    def reaches(self, fight: AnimaFight, id: str) -> list[Mark]:
        one, rules = fight.who[id], fight.rules
        if not fight.round:
            box = deployment.limit(fight, one)
            return [Mark("reach", corners(box), tr("map_play.set_up"), id)] if box else []
        lengths = {"walk": amount(rules, one, "walk"), "run": amount(rules, one, "run")}
        lengths |= {"shot": shot_range(rules, one), "control": measuring.zone_of(fight, one)}
        return [
            mark._replace(kind="control") if name == "control" else mark
            for name, far in lengths.items()
            for mark in self.ring(fight, id, far, tr(f"map_play.ring_{name}", n=far))
        ]

    def is_in_stealth(self, fight: AnimaFight, id: str) -> bool:
        return fight.who[id].hidden


def _charge(fight: AnimaFight, one: AnimaCombatant, end: Point) -> Drag | None:
    """Dropped on the middle of an enemy's base it runs straight; on the near rim, to that side of it."""
    for id, base in on_map.bases(fight, only=measuring.blocks).items():
        if (off_centre := dist(end, base.centre)) <= base.radius and fight.who[id].side != one.side:
            at = measuring.contact_point(fight, one, base, end) if off_centre > 0.75 * base.radius else None
            route = measuring.charge_route(fight, one, fight.who[id], at)
            if route and id in route.bases:  # the far rim, which no straight run can reach
                at, route = None, measuring.charge_route(fight, one, fight.who[id], None)
            if route:
                return Drag(
                    commands.Charge(actor=one.id, target=id, at=at),
                    route.points,
                    priced(tr("anima_play.charge"), fight.rules.costs.charge),
                    route_text(fight, one, route, charge_reach(fight.rules, one, None)),
                    difficult=route.difficult,
                    action="charge",
                    picks={"target": {id: "whole"}, f"at:{id}": at},
                    asks=True,
                )
    return None


def _walk(fight: AnimaFight, one: AnimaCombatant, route: Route) -> Drag:
    cost, path = route.cost(measuring.difficult_factor(fight, one)), route.points[1:]
    gait: commands.Gait = "walk" if cost <= amount(fight.rules, one, "walk") else "run"
    return Drag(
        commands.Walk(actor=one.id, gait=gait, path=path),
        route.points,
        priced(tr(f"map_play.{gait}"), getattr(fight.rules.costs, gait)),
        route_text(fight, one, route, amount(fight.rules, one, gait)),
        difficult=route.difficult,
        action="move",
        picks={"path": path, "gait": gait},
    )
