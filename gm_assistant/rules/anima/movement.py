"""Walking, running, terrain and escape (ANI-7 to ANI-9, ANI-11 to ANI-13)."""

from collections.abc import Iterator

from gm_assistant.rules.anima import measuring, moments
from gm_assistant.rules.anima.activation import act, check_action
from gm_assistant.rules.anima.commands import Charge, Escape, Gait, Terrain, Walk
from gm_assistant.rules.anima.contact import end_contacts, engaged_with, touch
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.scene import Scene, first, terms
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.anima.stats import amount, die_roll
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Reason, Word, because, meaningless
from gm_assistant.rules.core.geometry.plane import length_of


def inches(distance: float) -> str:
    return f"{distance:g}"


def slowing(rules: AnimaRules, one: AnimaCombatant, terrain: Terrain) -> int:
    """How many inches each inch of this terrain counts as."""
    slowed = terrain == "difficult" and not one.has("pathfinder") and not measuring.crosses_anything(one)
    return rules.difficult_factor if slowed else 1


def blocks(one: AnimaCombatant) -> bool:
    return one.standing and not one.hidden


def check_may_move(fight: AnimaFight, one: AnimaCombatant, way: str) -> Iterator[Reason]:
    """`way` is walk, run or charge, or move for a card's own way."""
    if one.moves >= fight.rules.moves_per_turn:
        yield because("anima_refusal.moved", "ANI-7", actor=one)
    if enemies := engaged_with(fight, one):
        yield because("anima_refusal.engaged_move", "ANI-11", actor=one, enemies=enemies)
    if held := first(Scene(one), "bar", "move") or first(Scene(one), "bar", way):
        yield because("refusal.barred", "ANI-38", actor=one, effect=held.card)


def check_path(
    fight: AnimaFight, one: AnimaCombatant, command: Walk | Charge, gait: Gait, reach: int
) -> Iterator[Reason]:
    yield from check_may_move(fight, one, "charge" if isinstance(command, Charge) else gait)
    if command.distance is not None:
        counted = command.distance * slowing(fight.rules, one, command.terrain)
        if command.distance > reach:
            yield because("anima_refusal.too_far", "ANI-7", distance=inches(command.distance), reach=reach)
        elif counted > reach:
            yield because("anima_refusal.slowed", "ANI-8", distance=inches(counted), reach=reach)
    if not measuring.crosses_anything(one):
        if command.terrain == "obstacle" and gait == "run":
            yield because("anima_refusal.obstacle", "ANI-8", actor=one)
        elif command.terrain == "impassable":
            yield because("anima_refusal.impassable", "ANI-8", actor=one)
    if command.terrain == "impassable" and command.stops_inside:
        yield because("anima_refusal.stops_inside", "ANI-8")
    if command.through and blocks(fight.get(command.through)) and not one.has("flight"):
        yield because("anima_refusal.in_the_way", "ANI-9", other=fight.who[command.through])


def set_off(step: AnimaStep, id: str) -> None:
    step.update(id, moves=step.fight.who[id].moves + 1)
    end_contacts(step, id)


def check_move(fight: AnimaFight, command: Walk) -> Iterator[Reason]:
    one = fight.get(command.actor)
    yield from check_action(fight, one, getattr(fight.rules.costs, command.gait))
    yield from check_path(fight, one, command, command.gait, amount(fight.rules, one, command.gait))
    if command.path and not on_map.base_of(fight, one):
        yield meaningless("map.not_on_map", "MAP-1", actor=one)
    for other in map(fight.get, command.contact):
        if other is one:
            yield meaningless("anima_refusal.itself", "ANI-10")
        elif not other.standing:
            yield meaningless("refusal.down", "GM-2", actor=other)


def move(step: AnimaStep, command: Walk) -> None:
    one, rules = step.fight.who[command.actor], step.fight.rules
    spent = act(step, one.id, getattr(rules.costs, command.gait))
    if command.path and one.at:
        far = Word("anima.exactly", {"inches": on_map.figure(length_of((one.at, *command.path)))})
    elif command.distance is None:
        reach = amount(rules, one, command.gait) / slowing(rules, one, command.terrain)
        far = Word("anima.up_to", {"inches": inches(reach)})
    else:
        far = Word("anima.exactly", {"inches": inches(command.distance)})
    step.log(f"anima.{command.gait}", "ANI-7", actor=one, far=far, ap=spent)
    set_off(step, one.id)
    measuring.walk(step, one.id, command.path)
    for id in dict.fromkeys(command.contact):
        if id not in step.fight.who[one.id].contacts:
            touch(step, one.id, id)


def slips_away(fight: AnimaFight, one: AnimaCombatant) -> bool:
    return one.has("intangible") and not any(enemy.has("intangible") for enemy in engaged_with(fight, one))


def escape_cost(fight: AnimaFight, one: AnimaCombatant) -> int:
    return 0 if slips_away(fight, one) else fight.rules.costs.escape


def escape_rolls(fight: AnimaFight, one: AnimaCombatant) -> tuple[Roll, Roll] | None:
    """Its own roll and the enemy's; None where it gets away without any."""
    enemies = engaged_with(fight, one)
    if not enemies or slips_away(fight, one):
        return None
    held = tuple(it._replace(value=-it.value) for enemy in enemies for it in terms(Scene(enemy, one), "hold"))
    return die_roll(one, "escape", held), die_roll(enemies[0], "hold")


def escapes(own: int, enemy: int) -> bool:
    return own > enemy


def check_escape(fight: AnimaFight, command: Escape) -> Iterator[Reason]:
    one = fight.get(command.actor)
    yield from check_action(fight, one, escape_cost(fight, one))
    if not engaged_with(fight, one):
        yield because("anima_refusal.not_engaged", "ANI-12", actor=one)


def escape(step: AnimaStep, command: Escape) -> None:
    fight = step.fight
    one = fight.who[command.actor]
    act(step, one.id, escape_cost(fight, one))
    rolls = escape_rolls(fight, one)
    if rolls:
        own, held = step.roll(*rolls)
        free = escapes(own.value, held.value)
        key = "anima.escapes" if free else "anima.held"
        step.log(key, "ANI-12", actor=one, check=own, against=held, enemy=rolls[1].name)
    else:
        free = True
        step.log("anima.slips_away", "ANI-13", actor=one)
    for enemy in engaged_with(fight, one):
        moments.announce(step, "foe_escapes", Scene(enemy, step.fight.who[one.id]))
    if free:
        end_contacts(step, one.id)
