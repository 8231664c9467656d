"""Strikes one after another: all around, repeated, returned and free (ANI-18, ANI-23, ANI-37)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

from gm_assistant.rules.anima import moments, reactions
from gm_assistant.rules.anima.adjusting import call_for_resistance
from gm_assistant.rules.anima.clauses import Clause
from gm_assistant.rules.anima.commands import ASK
from gm_assistant.rules.anima.contact import engaged_with
from gm_assistant.rules.anima.effects import remove_effects, reveal
from gm_assistant.rules.anima.measuring import cover_terms
from gm_assistant.rules.anima.outcomes import is_wanted, whom
from gm_assistant.rules.anima.questions import pick_one
from gm_assistant.rules.anima.reach import measured
from gm_assistant.rules.anima.reactions import Manner, Reaction, Threat
from gm_assistant.rules.anima.scene import Scene, first, shoots_unseen
from gm_assistant.rules.anima.sheet import Ability, Adjustment
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, AnimaStep
from gm_assistant.rules.anima.states import inflict
from gm_assistant.rules.anima.strike import Strike, defense_roll, land, strike_of, total_against
from gm_assistant.rules.anima.strike_odds import before_answer, before_dice
from gm_assistant.rules.anima.trigger_actions import with_poison_due
from gm_assistant.rules.core.answers import at_risk
from gm_assistant.rules.core.dice import Term, Total
from gm_assistant.rules.core.effects import Firing
from gm_assistant.rules.core.events import Word

_HIT_RULES = {"none": "ANI-14", "dodge": "ANI-17", "counter": "ANI-18"}
Written = Iterator[str | None]  # the answers that a command gives ahead, and then None for ever
Results = dict[str, int | None]  # the life that each victim lost; None for a miss


class Blow(NamedTuple):
    """An attack that is paid for, whoever it falls on."""

    actor: str
    ability: Ability | None = None
    manner: Manner = "melee"
    adjust: Adjustment | None = None
    terms: tuple[Term, ...] = ()  # added to each attack roll
    extra: int = 0
    distance: float | None = None
    watched: bool = False
    nth: int = 1
    blocked: str = ""  # the target, if the GM has said that someone stands in the way

    def scene(self, one: AnimaCombatant, target: AnimaCombatant | None) -> Scene:
        facts = Scene(one, target, self.ability, self.ability, self.manner, nth=self.nth, extra=self.extra)
        return facts._replace(distance=self.distance, watched=self.watched)


def strike_at(fight: AnimaFight, blow: Blow, one: AnimaCombatant, target: AnimaCombatant) -> Strike:
    rules, ability, extra = fight.rules, blow.ability, blow.terms
    if blow.manner == "ranged" and rules.engaged_penalty and engaged_with(fight, target):
        extra = (Term("anima_term.into_melee", -rules.engaged_penalty), *extra)
    if blow.manner == "ranged" and (fight.map or blow.blocked):
        extra = (*cover_terms(fight, blow.scene(one, target), blow.blocked == target.id), *extra)
    dice = rules.charge_dice if blow.manner == "charge" else 1
    # A counterattack's extra dice are for its defence.
    dice += ability.extra_dice if ability and ability.action != "counter" else 0
    return strike_of(rules, one, ability, dice, extra, blow.adjust, blow.scene(one, target))


def swept(fight: AnimaFight, scene: Scene) -> list[str]:
    """Those in base contact whom a melee attack strikes whether they are named or not."""
    ability, sweep = scene.own, first(scene, "sweep")
    around = ability is not None and ability.around
    if scene.manner == "ranged" or not (around or sweep):
        return []
    friends_too = (around and ability and ability.aim == "anyone") or (sweep and sweep.clause.name == "all")
    touching = fight.present(fight.who[scene.one.id].contacts)
    return [it.id for it in touching if it.standing and (friends_too or it.side != scene.one.side)]


def threat_to(blow: Blow, one: AnimaCombatant, id: str) -> Threat:
    """A melee attack that reaches past base contact cannot be countered."""
    return Threat("area" if blow.manner == "melee" and id not in one.contacts else blow.manner, one.hidden)


def answer_of(step: AnimaStep, strike: Strike, id: str, threat: Threat, written: str | None) -> Reaction:
    nth = strike.scene.nth if strike.scene else 1
    key = "anima_cards.answer_again" if nth > 1 else "anima_cards.answer"
    prompt = Word(key, {"actor": strike.attacker, "n": nth})
    with at_risk(id, before_answer(step, strike, id)):
        return reactions.ask(step, id, None if written == ASK else written, threat, prompt)


def volley(step: AnimaStep, strike: Strike, answered: dict[str, Reaction]) -> tuple[Total, Results]:
    """One attack die, against all who have answered it."""
    rules, main = step.fight.rules, next(iter(answered))
    late = {id: reactions.late_dodges(step.fight, strike.attacker, id, it) for id, it in answered.items()}
    at_once = [id for id in answered if not late[id]]
    defenses = [defense_roll(rules, step.fight.who[id], answered[id], strike) for id in at_once]
    with at_risk(main, before_dice(with_poison_due(step), strike, main, answered[main])):
        attack, *totals = step.roll(strike.roll, *defenses)
    rolled = dict(zip(at_once, totals, strict=True))
    results: Results = {}
    for id, reaction in answered.items():
        victim = step.fight.who[id]
        if id != main and not victim.standing:
            continue
        if late[id]:
            results[id] = _known_total(step, strike, attack, id, None, Threat("area"), "ANI-17", late[id])
        elif id == main:
            results[id] = land(step, strike, id, attack, rolled[id], reaction, _HIT_RULES[reaction.kind])
        else:
            own = total_against(rules, strike, attack, victim)
            results[id] = land(step, strike, id, own, rolled[id], reaction, "ANI-37")
    _after_strike(step, strike, results)
    return attack, results


def _known_total(
    step: AnimaStep,
    strike: Strike,
    attack: Total,
    id: str,
    written: str | None,
    threat: Threat,
    rule: str,
    only: Sequence[str] = (),
) -> int | None:
    """The victim answers once it has heard the attack total."""
    rules, one = step.fight.rules, step.fight.who[id]
    attack = total_against(rules, strike, attack, one)
    known = {"attack": attack.value, "defense": defense_roll(rules, one, Reaction("none"), strike).bonus}
    prompt = Word("anima_cards.answer_late" if only else "anima_play.answer_area", known)
    with at_risk(id, before_answer(step, strike, id, attack)):
        reaction = reactions.ask(step, id, written, threat, prompt, only)
    with at_risk(id, before_dice(with_poison_due(step), strike, id, reaction, attack)):
        (defense,) = step.roll(defense_roll(rules, step.fight.who[id], reaction, strike))
    return land(step, strike, id, attack, defense, reaction, rule)


def _after_strike(step: AnimaStep, strike: Strike, results: Results) -> None:
    inflict(step, strike.attacker, [id for id, lost in results.items() if lost], strike.ability)
    hit = [id for id, lost in results.items() if lost is not None]
    call_for_resistance(step, strike.attacker, hit, strike.adjust)
    step.run_triggers()
    for one in step.fight.present([strike.attacker.id, *results]):
        if one.effects:
            remove_effects(step, one.id, lambda effect: effect.until == "attack")


def spread(step: AnimaStep, strike: Strike, attack: Total, victims: Mapping[str, str]) -> None:
    threat = Threat("area", strike.attacker.hidden)
    results = {
        id: _known_total(step, strike, attack, id, None if answer == ASK else answer, threat, "ANI-23")
        for id, answer in victims.items()
    }
    _after_strike(step, strike, results)


def strike_back(
    step: AnimaStep, attacker: str, answered: dict[str, Reaction], results: Results, written: Written
) -> None:
    for id, lost in results.items():
        one, foe = step.fight.who[id], step.fight.who[attacker]
        if lost is None and answered[id].kind == "counter" and one.standing and foe.standing:
            step.log("anima.strikes_back", "ANI-18", actor=one, target=foe)
            blow = Blow(id, answered[id].ability)
            hit = attack(step, blow, [attacker], written, returned=True)
            go_on(step, blow, [attacker], hit, written)


def attack(
    step: AnimaStep, blow: Blow, ids: Sequence[str], written: Written, *, returned: bool = False
) -> bool:
    """One more strike, whose answers are yet to be given. Returns whether it hit the first of `ids`."""
    one, target = step.fight.who[blow.actor], step.fight.who[ids[0]]
    strike = strike_at(step.fight, blow, one, target)
    answered: dict[str, Reaction] = {}
    apart = blow.ability is not None and blow.ability.separately
    for id in dict.fromkeys((*ids, *(() if apart else swept(step.fight, blow.scene(one, target))))):
        answer = next(written) if id == target.id else None
        if returned and id == target.id:
            prompt = Word("anima_play.answer_return", {"actor": one})
            with at_risk(id, before_answer(step, strike, id)):
                answered[id] = reactions.ask(step, id, answer, Threat("melee"), prompt)
        else:
            answered[id] = answer_of(step, strike, id, threat_to(blow, one, id), answer)
    _, results = volley(step, strike, answered)
    strike_back(step, one.id, answered, results, written)
    return results[target.id] is not None


def attacks_of(blow: Blow) -> int:
    ability = blow.ability
    return ability.attacks + ability.extra_attacks * blow.extra if ability else 1


def go_on(step: AnimaStep, blow: Blow, ids: Sequence[str], hit: bool, written: Written) -> None:
    """The attacks of an ability after its first, and then what follows them all."""
    ability, struck = blow.ability, list(ids)
    for nth in range(2, attacks_of(blow) + 1):
        assert ability
        one = step.fight.who[blow.actor]
        if not one.standing or (ability.while_hitting and not hit):
            break
        later = blow._replace(nth=nth, manner="ranged" if blow.manner == "ranged" else "melee")
        victims = _next_victims(step, later, ability, one, struck)
        if not victims:
            break
        step.log("anima.attacks_again", "ANI-38", actor=one, target=step.fight.present(victims), n=nth)
        struck += [id for id in victims if id not in struck]
        for some in [[id] for id in victims] if ability.separately else [victims]:
            hit = attack(step, later, some, written)
    if ability and ability.clauses:
        one = step.fight.who[blow.actor]
        moments.announce(step, "after", blow.scene(one, step.fight.who[ids[0]]))
        step.run_triggers()


def _next_victims(
    step: AnimaStep, blow: Blow, ability: Ability, one: AnimaCombatant, struck: list[str]
) -> list[str]:
    fight = step.fight
    afar = blow.manner == "ranged" or ability.radius or first(blow.scene(one, None), "reach")
    # The one who was attacked may have been thrown out of reach.
    thrown = {it.other for it in fight.recent if it.what == "throw"}
    there = [
        it
        for it in fight.standing()
        if afar or it.id in one.contacts or (it.id in struck and it.id not in thrown)
    ]
    if ability.around:
        return [it.id for it in there if it.id in struck]
    foes = [it for it in there if it.side != one.side and not it.hidden and not it.off_table]
    if ability.further == "same":
        among = [it for it in there if it.id == struck[0]]
    elif ability.further == "any":
        among = sorted(foes, key=lambda it: it.id != struck[-1])
    else:
        origin, reach = (fight.who[struck[-1]], ability.radius) if ability.radius else (one, ability.range)
        unseen = bool(shoots_unseen(blow.scene(one, None)))
        known = measured(fight, origin, reach, unseen=unseen) if reach else {}
        among = [it for it in foes if it.id not in struck and known.get(it.id, True)]
    return pick_one(step, one, ability.name, among, or_nobody=ability.may_stop or ability.further == "other")


def free_attacks(step: AnimaStep, firings: Sequence[Firing]) -> None:
    for due in (firing.effect for firing in firings):
        assert isinstance(due, moments.Due)
        for clause in due.clauses:
            _free_attack(step, due.name, clause, due.scene)


def _free_attack(step: AnimaStep, card: str, clause: Clause, scene: Scene) -> None:
    one = step.fight.who[scene.one.id]
    if not one.standing and clause.when != "dies":
        return
    victims = [
        it for it in step.fight.present(whom(step, card, clause, scene)) if it.standing and it is not one
    ]
    if not victims or not is_wanted(step, card, clause, scene):
        return
    step.log("anima.free_attack", "ANI-38", actor=one, target=victims, power=card)
    reveal(step, one.id, "ANI-27")
    # It is a basic attack. The ability only carries what the clause says of it.
    without = (Clause(do="lose", name=clause.name),) if clause.name else ()
    own = scene.own if scene.own and scene.own.name == card else None
    shoots = clause.when == "dodges" and own is not None and own.range is not None
    apart = clause.do == "attack_each"
    source = own.source if own and not apart else "other"
    ability = Ability(
        name=card, source=source, action="attack", innate=True, separately=apart, clauses=without
    )
    blow = Blow(one.id, ability, "ranged" if shoots else "melee")
    for some in [[it] for it in victims] if apart else [victims]:
        if standing := [it.id for it in some if step.fight.who[it.id].standing]:
            attack(step, blow, standing, repeat(None))
