"""When an ability may be used, what it costs besides AP, and whom it may be aimed at (ANI-37)."""

from collections.abc import Iterator, Sequence

from gm_assistant.rules.anima.clause_words import need_word
from gm_assistant.rules.anima.clauses import Need
from gm_assistant.rules.anima.contact import engaged_with
from gm_assistant.rules.anima.measuring import zone_of
from gm_assistant.rules.anima.reach import measured, reach_of
from gm_assistant.rules.anima.scene import Scene, borne, holds, suits
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, Happening
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.events import Reason, Word, because, meaningless
from gm_assistant.rules.core.model import fold


def occasions(fight: AnimaFight, one: AnimaCombatant, need: Need) -> list[tuple[str, Happening]]:
    """What has just happened of the kind that the need looks back to, each with the other party to it."""
    found = []
    for it in fight.recent:
        who, other = fight.who.get(it.who), fight.who.get(it.other)
        if who is None:
            continue
        own, attack = who.id == one.id, it.what == "attack"
        against_friend = other is not None and other.side == one.side and who.side != one.side
        match need.what:
            case "after_charge":
                party = it.other if own and attack and it.manner == "charge" else ""
            case "after_hit":
                named = fold(need.name) in ("", it.manner, fold(it.ability))
                party = it.other if own and attack and it.result == "hit" and named else ""
            case "after_throw":
                party = it.other if own and it.what == "throw" else ""
            case "after_damage":
                party = it.who if it.what == "damage" and it.other == one.id and against_friend else ""
            case "after_death":
                inside = measured(fight, one, zone_of(fight, one)).get(who.id, True)
                party = it.who if it.what == "death" and who.side == one.side and inside else ""
            case "after_dodge":
                party = it.other if attack and it.result == "dodged" and against_friend else ""
            case _:
                party = it.who if attack and against_friend and it.other != one.id else ""
                party = party if party in one.contacts else ""
        if party:
            found.append((party, it))
    return found


def _looked_back(fight: AnimaFight, scene: Scene, ability: Ability, need: Need) -> bool:
    found = occasions(fight, scene.one, need)
    used = Happening(what="used", who=scene.one.id, ability=ability.name)
    if need.of == "other" and scene.other:
        found = [it for it in found if it[0] == scene.other.id]
    return (len(found) > fight.recent.count(used)) != need.negated


def amount_for(fight: AnimaFight, one: AnimaCombatant, ability: Ability) -> int:
    """The life lost, or the level of whoever fell, in what the ability answers."""
    found = [it for need in ability.needs if need.looks_back for _, it in occasions(fight, one, need)]
    used = fight.recent.count(Happening(what="used", who=one.id, ability=ability.name))
    return found[min(used, len(found) - 1)].amount if found else 0


def _nearer(fight: AnimaFight, scene: Scene, ability: Ability) -> list[AnimaCombatant]:
    """The other possible targets that are known to be nearer. Off the map only base contact is known."""
    one, target = scene.one, scene.other
    assert target
    apart, reach = on_map.distance(fight, one, target), reach_of(fight, one, ability)
    in_reach = measured(fight, one, reach) if reach is not None and ability.within else {}
    aim = ability.aim or ("anyone" if ability.action == "effect" else "enemy")
    rest = ability.but(needs=[it for it in ability.needs if it.of == "other" and it.what != "nearest"])

    def is_nearer(rival: AnimaCombatant) -> bool:
        own = on_map.distance(fight, one, rival)
        if own is None or apart is None:
            return rival.id in one.contacts and target.id not in one.contacts
        return own < apart

    return [
        it
        for it in fight.standing()
        if it.id != one.id and not (it.hidden or it.off_table) and suits(aim, one, it)
        if in_reach.get(it.id, True) and is_nearer(it)
        if not any(check_needs(fight, scene._replace(other=it), rest))
    ]


def _check_nearest(fight: AnimaFight, scene: Scene, ability: Ability, need: Need) -> Iterator[Reason]:
    assert scene.other
    nearer = _nearer(fight, scene, ability)
    if nearer and not need.negated:
        yield because("anima_refusal.nearer", "ANI-38", ability=ability.name, others=nearer)
    elif scene.other.id == scene.one.id or (need.negated and not nearer):
        yield because("anima_refusal.needs", "ANI-38", ability=ability.name, need=need_word(need))


def check_needs(fight: AnimaFight, scene: Scene, ability: Ability) -> Iterator[Reason]:
    """With no other party in the scene, only what does not depend on one."""
    if scene.other:
        scene = scene._replace(engaged=bool(engaged_with(fight, scene.other)))
    for need in ability.needs:
        if need.what == "nearest" and scene.other:
            yield from _check_nearest(fight, scene, ability, need)
            continue
        if need.looks_back:
            fine = _looked_back(fight, scene, ability, need)
        else:
            waits = (need.of == "other" and not scene.other) or (need.what == "manner" and not scene.manner)
            fine = waits or holds(need, scene)
        if not fine:
            yield because("anima_refusal.needs", "ANI-38", ability=ability.name, need=need_word(need))


def check_use(fight: AnimaFight, one: AnimaCombatant, ability: Ability) -> Iterator[Reason]:
    """All that does not depend on the target."""
    yield from check_needs(fight, Scene(one), ability)
    for card, clause in borne(one):
        if (clause.do, clause.when, clause.name) == ("lose", "always", ability.name):
            yield because("anima_refusal.lost", "ANI-38", ability=ability.name, power=card)
    if ability.moment == "turn_start" and (fight.turn or any(it.activated for it in fight.who.values())):
        yield because("anima_refusal.turn_start", "ANI-37", ability=ability.name)
    if ability.sacrifice >= one.life > 0:
        yield because("anima_refusal.no_life", "ANI-38", actor=one, life=ability.sacrifice)
    if one.counters.get(ability.token, 0) < ability.tokens:
        yield because("anima_refusal.no_tokens", "ANI-38", actor=one, token=ability.token, n=ability.tokens)


def check_extra(one: AnimaCombatant, ability: Ability | None, extra: int) -> Iterator[Reason]:
    if not extra:
        return
    if not ability or not ability.extra:
        yield meaningless("anima_refusal.no_extra", "ANI-38")
    elif ability.extra_most and extra > ability.extra_most:
        yield because("anima_refusal.extra_most", "ANI-38", ability=ability.name, n=ability.extra_most)
    elif ability.extra == "life" and ability.sacrifice + extra >= one.life:
        yield because("anima_refusal.no_life", "ANI-38", actor=one, life=ability.sacrifice + extra)


def check_aim(
    fight: AnimaFight, one: AnimaCombatant, ability: Ability, targets: Sequence[AnimaCombatant]
) -> Iterator[Reason]:
    if ability.most and len(targets) > ability.most:
        yield because("anima_refusal.most_targets", "ANI-38", ability=ability.name, n=ability.most)
    reach = reach_of(fight, one, ability)
    known = {} if reach is None or not ability.within else measured(fight, one, reach)
    for target in targets:
        if ability.aim and not suits(ability.aim, one, target):
            aim = Word(f"anima_clause.aim_{ability.aim}")
            yield because("anima_refusal.wrong_aim", "ANI-38", ability=ability.name, target=target, aim=aim)
        touches = ability.within != "contact" or target.id in one.contacts or target.side == one.side
        if target.id != one.id and not known.get(target.id, touches):
            yield because("anima_refusal.out_of_reach", "ANI-38", ability=ability.name, target=target)
        if target.off_table and target.id != one.id:
            yield because("anima_refusal.off_table", "ANI-38", actor=target)
        of_target = (
            ability.but(needs=[it for it in ability.needs if it.of == "other"]) if ability.needs else ability
        )
        yield from check_needs(fight, Scene(one, target), of_target)
