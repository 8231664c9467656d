"""What the map fills in and tells in the forms of Anima Tactics."""

from functools import partial
from typing import TYPE_CHECKING

from gm_assistant.rules.anima import commands, measuring, reactions
from gm_assistant.rules.anima.activation import check_action
from gm_assistant.rules.anima.commands import Gait
from gm_assistant.rules.anima.movement import check_may_move
from gm_assistant.rules.anima.reactions import Manner
from gm_assistant.rules.anima.scene import Scene, shoots_unseen
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.anima.stats import amount
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.rules.core.on_map import figure
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import Action, Form
from gm_assistant.views.core.map_picks import dragged_path, must_be_dragged, picked_point, sight_word

if TYPE_CHECKING:
    from gm_assistant.rules.core.geometry.paths import Route


def are_placed(fight: AnimaFight, *characters: AnimaCombatant) -> bool:
    return fight.map is not None and all(on_map.base_of(fight, one) for one in characters)


def route_text(fight: AnimaFight, one: AnimaCombatant, route: "Route", reach: int) -> str:
    cost = route.cost(measuring.difficult_factor(fight, one))
    text = tr("map_play.inches_of", n=figure(cost), reach=reach)
    if cost == route.length:
        return text
    more = float(figure(cost)) - float(figure(route.length))  # so that the rounded figures add up
    return f"{text} ({tr('map_play.slowed', n=figure(route.length), more=figure(more))})"


def walk(fight: AnimaFight, one: AnimaCombatant, form: Form, gait: Gait) -> Command:
    if not form.picked("path"):
        cost = getattr(fight.rules.costs, gait)
        if against := [*check_action(fight, one, cost), *check_may_move(fight, one, gait)]:
            raise form.impossible(against[0])
    path = dragged_path(form)
    if route := on_map.route(fight, one, path):
        form.tell(route_text(fight, one, route, amount(fight.rules, one, gait)))
    return commands.Walk(actor=one.id, gait=gait, path=path)


def tell_of_shot(
    fight: AnimaFight,
    one: AnimaCombatant,
    target: AnimaCombatant,
    reach: int,
    form: Form,
    ability: Ability | None = None,
) -> None:
    shot = Scene(one, target, ability, ability, "ranged")
    apart, seen = on_map.distance(fight, one, target), measuring.sight(fight, one, target)
    if apart is not None and seen:
        far = tr("map_play.inches_of", n=figure(apart), reach=reach) if reach else f"{figure(apart)}″"
        penalty = f" −{fight.rules.cover_penalty}" if reach and measuring.cover_terms(fight, shot) else ""
        form.tell(f"{far} · {sight_word(*seen)}{penalty}")
    elif reach and fight.rules.cover_penalty and shoots_unseen(shot) == "in_cover":
        form.remark(tr("anima_cards.unseen_by_eye", n=fight.rules.cover_penalty))


def tell_of_charge(
    fight: AnimaFight, one: AnimaCombatant, target: AnimaCombatant, reach: int, form: Form
) -> Point | None:
    """Returns the point of contact, if one was picked on the map."""
    at = picked_point(form, f"at:{target.id}")
    route, seen = measuring.charge_route(fight, one, target, at), measuring.sight(fight, one, target)
    if route and seen:
        form.tell(f"{route_text(fight, one, route, reach)} · {sight_word(seen.seen)}")
    return at


def tell_of_interceptors(
    fight: AnimaFight, one: AnimaCombatant, target: AnimaCombatant, manner: Manner, form: Form
) -> None:
    if not are_placed(fight, one, target):
        return
    command: commands.Assault = commands.Attack(actor=one.id, target=target.id)
    if manner == "charge":
        command = commands.Charge(actor=one.id, target=target.id, at=picked_point(form, f"at:{target.id}"))
    able = []
    for friend in fight.standing(target.side):
        apart = on_map.distance(fight, friend, target)
        if apart is None or apart > fight.rules.intercept_reach:
            continue
        made = measuring.interception(fight, command, friend)
        if (
            made
            and not made.reasons
            and not any(reactions.check_interceptor(fight, one, target, friend, manner))
        ):
            able.append(tr("map_play.inches_away", name=friend.name, n=figure(apart)))
    form.remark(
        tr("map_play.can_step_in", names="; ".join(able)) if able else tr("map_play.none_can_step_in")
    )


def is_among_the_placed(fight: AnimaFight, one: AnimaCombatant) -> bool:
    """Whether the map knows where it and all its enemies are."""
    return are_placed(fight, one) and are_placed(
        fight, *(it for it in fight.standing() if it.side != one.side)
    )


def within_zone(fight: AnimaFight, one: AnimaCombatant, ids: list[str]) -> list[str]:
    """Those whom the map does not rule out."""
    others = fight.present(ids)
    return [it.id for it in others if not are_placed(fight, one, it) or measuring.controls(fight, one, it)]


def set_up_action(actor: str) -> Action:
    return Action("set_up", tr("map_play.set_up"), "", partial(_set_up, actor), "gm")


def _set_up(actor: str, form: Form) -> Command:
    if not (actor and (at := picked_point(form, "at"))):
        raise must_be_dragged(form)
    return commands.SetUp(actor=actor, at=at)
