"""Which clauses hold for a character in a given situation, and what they come to."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_assistant.rules.anima.clauses import Clause, Need, Standing
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant
from gm_assistant.rules.anima.vocabulary import POWERS, Aim, Power
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.model import fold


class Scene(NamedTuple):
    """A situation as `one` sees it. With no `manner` it is not an attack."""

    one: AnimaCombatant
    other: AnimaCombatant | None = None
    ability: Ability | None = None  # of the attack or the effect, whoever's it is
    own: Ability | None = None  # the one that `one` is using
    manner: str = ""
    critical: bool = False
    dodging: bool = False
    nth: int = 1  # of an ability's attacks
    extra: int = 0  # AP or life paid over the cost
    amount: int = 0  # the life lost, or the level of whoever fell
    distance: float | None = None
    watched: bool = False  # `one` is in an enemy's control zone
    engaged: bool = False  # the other is

    def seen_by(self, other: AnimaCombatant, own: Ability | None = None) -> "Scene":
        return self._replace(one=other, other=self.one, own=own, extra=0)


class Held(NamedTuple):
    card: str
    clause: Clause


def suits(aim: Aim, user: AnimaCombatant, other: AnimaCombatant) -> bool:
    if aim in ("self", "anyone"):
        return aim == "anyone" or other.id == user.id
    if aim == "enemy":
        return other.side != user.side
    return other.side == user.side and (aim == "friend" or other.id != user.id)


def holds(need: Need, scene: Scene) -> bool:
    """What cannot be known in this scene does not hold, and neither does its opposite."""
    subject = scene.one if need.of == "self" else scene.other
    found = None if subject is None else _fact(need, subject, scene)
    return found is not None and found != need.negated


def _fact(need: Need, subject: AnimaCombatant, scene: Scene) -> bool | None:
    name, sheet = fold(need.name), subject.sheet
    match need.what:
        case "hidden":
            return subject.hidden
        case "life_at_most":
            return subject.life <= need.number
        case "has_ap":
            return subject.ap > 0
        case "state":
            return name in subject.states
        case "power":
            return any(power == name and subject.has(power) for power in POWERS)
        case "kind":
            return name == sheet.category or name in map(fold, sheet.tags)
        case "tokens":
            return subject.counters.get(need.name, 0) >= need.number
        case "level_at_most":
            return sheet.level <= need.number
        case "level_not_lower":
            return sheet.level >= scene.one.sheet.level
        case "enemy":
            return subject.side != scene.one.side
        case "engaged":
            return scene.engaged
        case "off_table":
            return subject.off_table
        case "source":
            return scene.ability is not None and scene.ability.source == name
        case "ability":
            return scene.ability is not None and fold(scene.ability.name) == name
    return _fact_of_attack(need, scene) if scene.manner else None


def _fact_of_attack(need: Need, scene: Scene) -> bool | None:
    match need.what:
        case "manner":
            # A charge is a melee attack too.
            return need.name == scene.manner or (need.name, scene.manner) == ("melee", "charge")
        case "basic":
            return scene.ability is None or scene.ability.innate
        case "critical":
            return scene.critical
        case "dodging":
            return scene.dodging
        case "nth":
            return scene.nth == need.number
        case "nearer_than":
            return None if scene.distance is None else scene.distance < need.number
        case "watched":
            return scene.watched
    return None


def borne(one: AnimaCombatant, own: Ability | None = None) -> list[Held]:
    """Every clause that lies on a character, whether or not its conditions hold."""
    found = [Held(it.name, clause) for it in (*one.effects, *one.auras) for clause in it.clauses]
    if one.sheet.cards or one.cards:
        found += [Held(card.name, clause) for card in one.hand for clause in card.clauses]
    if own and own.action != "effect":
        found += [Held(own.name, clause) for clause in own.clauses]
    lost = {it.clause.name for it in found if it.clause.do == "lose" and it.clause.when == "always"}
    return [it for it in found if it.card not in lost] if lost else found


def met(clause: Clause, scene: Scene) -> bool:
    return all(holds(need, scene) for need in clause.needs)


def in_force(scene: Scene, do: Standing, name: str | None = None) -> Iterator[Held]:
    one = scene.one
    if not (one.effects or one.auras or one.sheet.cards or one.cards or scene.own):
        return
    for held in borne(one, scene.own):
        clause = held.clause
        is_own = clause.do == do and clause.when == "always" and not clause.aura
        if is_own and name in (None, clause.name) and met(clause, scene):
            yield held


def first(scene: Scene, do: Standing, name: str | None = None) -> Held | None:
    return next(in_force(scene, do, name), None)


def number_of(clause: Clause, scene: Scene, counted: int = 0) -> int:
    """`counted` is what only the caller can know: a die, or a stat as it stands."""
    match clause.per:
        case None:
            return clause.number
        case "extra":
            counted = scene.extra
        case "amount":
            counted = scene.amount
        case "life_missing":
            counted = scene.one.sheet.life - scene.one.life
        case "other_life":
            counted = scene.other.life if scene.other else 0
    return clause.number * (counted // clause.every)


def terms(scene: Scene, do: Standing, name: str | None = None) -> tuple[Term, ...]:
    return tuple(Term("", number_of(it.clause, scene), it.card) for it in in_force(scene, do, name))


def shoots_unseen(scene: Scene) -> str:
    """How a shot that needs no sight treats a target that it cannot see. Empty for any other attack."""
    held = in_force(scene, "shoot_unseen") if scene.manner == "ranged" else ()
    names = {it.clause.name for it in held}
    return "in_the_open" if "in_the_open" in names else "in_cover" if names else ""


def has_power(scene: Scene, power: Power) -> bool:
    return scene.one.has(power) or first(scene, "power", power) is not None
