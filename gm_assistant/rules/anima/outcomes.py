"""Carrying out the clauses whose moment has come (ANI-38)."""

from collections.abc import Sequence

from gm_assistant.rules.anima import moments
from gm_assistant.rules.anima.clause_words import deed_word
from gm_assistant.rules.anima.clauses import Clause, On
from gm_assistant.rules.anima.contact import end_contacts, touch
from gm_assistant.rules.anima.effects import add_effect, drop_upkeep, remove_effects, reveal
from gm_assistant.rules.anima.measuring import zone_of
from gm_assistant.rules.anima.questions import agrees, pick_one, pick_some, pick_state
from gm_assistant.rules.anima.reach import measured, near
from gm_assistant.rules.anima.scene import Scene, number_of
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaEffect, AnimaStep
from gm_assistant.rules.anima.states import not_resisting, put_state
from gm_assistant.rules.anima.stats import amount, die_roll, state_word
from gm_assistant.rules.anima.throwing import slide, throw
from gm_assistant.rules.anima.vocabulary import NEGATIVE, POSITIVE, POWERS, STATES, STATS, Until
from gm_assistant.rules.core.effects import Firing
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.map_moves import put_down


def run_due(step: AnimaStep, firings: Sequence[Firing]) -> None:
    for due in (firing.effect for firing in firings):
        assert isinstance(due, moments.Due)
        scene, own = due.scene, due.scene.own
        one = step.fight.who[scene.one.id]
        if all((it.do, it.on) == ("heal", "self") for it in due.clauses) and not one.gain_from(1):
            continue
        if due.clauses[0].when == "death_near" and not _fell_near(step, scene, due.name):
            continue
        if not own or own.name != due.name:
            step.log("anima.passive", "ANI-38", actor=one, power=due.name)
        carry_out(step, due.name, due.clauses, scene)


def _fell_near(step: AnimaStep, scene: Scene, card: str) -> bool:
    one, dead = scene.one, scene.other
    assert dead
    known = measured(step.fight, one, zone_of(step.fight, one)).get(dead.id)
    if known is not None:
        return known
    prompt = Word("anima_cards.fell_near", {"actor": one, "target": dead, "power": card})
    return dead.id in one.contacts or agrees(step, one.id, prompt, dead.id in one.zone)


def whom(step: AnimaStep, card: str, clause: Clause, scene: Scene) -> list[str]:
    fight = step.fight
    one = fight.who[scene.one.id]
    if clause.on == "self" or (clause.on == "other" and not scene.other):
        return [one.id]
    if clause.on == "other" and scene.other:
        return [scene.other.id] if scene.other.id in fight.who else []
    others = [it for it in fight.standing() if it.id != one.id and not it.off_table]
    if clause.on == "a_friend":
        known = measured(fight, one, zone_of(fight, one))
        friends = [it for it in others if it.side == one.side and known.get(it.id, True)]
        return pick_one(step, one, card, [one, *friends])
    if clause.on == "an_enemy":
        return pick_one(
            step, one, card, [it for it in others if it.side != one.side and it.id in one.contacts]
        )
    among = [it.id for it in others if clause.on == "all_near" or it.side != one.side]
    if clause.when == "hit" and scene.other:
        among = [id for id in among if id != scene.other.id]
    likely = near(fight, one, clause.reach, scene.one.contacts, area=True)
    return pick_some(step, one, card, clause.reach, among, [id for id in likely if id in among])


def carry_out(step: AnimaStep, card: str, clauses: Sequence[Clause], scene: Scene, upkeep: str = "") -> None:
    """Those with one target and one difficulty share a Resistance roll."""
    groups: dict[tuple[On, int | None], list[Clause]] = {}
    for clause in clauses:
        groups.setdefault((clause.on, clause.difficulty), []).append(clause)
    for (_, difficulty), group in groups.items():
        ids = [one.id for one in step.fight.present(whom(step, card, group[0], scene)) if one.life]
        group = [it for it in group if ids and is_wanted(step, card, it, scene)]
        for id in ids if group else ():
            immunities = step.fight.who[id].sheet.immunities
            pointless = all(it.do == "state" and it.name in immunities for it in group)
            if pointless or not_resisting(step, scene.one, [id], difficulty):
                lay_on(
                    step, id, card, [_made_standing(it, scene) for it in group if it.stands], scene, upkeep
                )
                for clause in group:
                    if not clause.stands and step.fight.who[id].life:
                        _do(step, step.fight.who[id], card, clause, scene)


def is_wanted(step: AnimaStep, card: str, clause: Clause, scene: Scene) -> bool:
    prompt = Word("anima_cards.wanted", {"actor": scene.one, "power": card, "what": deed_word(clause)})
    return not clause.optional or agrees(step, scene.one.id, prompt, True)


def _made_standing(clause: Clause, scene: Scene) -> Clause:
    """Its number is fixed as it is put on. Conditions go with it only if no moment has judged them."""
    needs = clause.needs if clause.when == "always" else ()
    return clause.but(when="always", number=number_of(clause, scene), per=None, needs=needs, difficulty=None)


def effects_of(card: str, clauses: Sequence[Clause], source: str, upkeep: str = "") -> list[AnimaEffect]:
    """One for each span. A plain bonus or power is written as the GM's own would be."""
    spans: dict[Until, list[Clause]] = {}
    for clause in clauses:
        until = clause.until if clause.until not in (None, "upkeep") else None
        spans.setdefault(until or ("upkeep" if upkeep else "turn"), []).append(clause)
    effects = []
    for span, some in spans.items():
        plain = [it for it in some if it.when == "always" and not (it.needs or it.aura or it.per)]
        bonus = {
            stat: sum(it.number for it in plain if (it.do, it.name) == ("bonus", stat)) for stat in STATS
        }
        effects.append(
            AnimaEffect(
                name=card,
                source=source,
                until=span,
                upkeep=upkeep if span == "upkeep" else "",
                bonus={stat: value for stat, value in bonus.items() if value},
                gives=tuple(
                    power for power in POWERS if any((it.do, it.name) == ("power", power) for it in plain)
                ),
                clauses=tuple(it for it in some if it not in plain or it.do not in ("bonus", "power")),
            )
        )
    return effects


def lay_on(
    step: AnimaStep, id: str, card: str, clauses: Sequence[Clause], scene: Scene, upkeep: str = ""
) -> None:
    """The same gift of the same character is renewed, not doubled."""
    for effect in effects_of(card, clauses, scene.one.id, upkeep):
        renewed = [old for old in step.fight.who[id].effects if _is_same_gift(old, effect)]
        add_effect(step, id, effect, "ANI-33", replacing=renewed)
        if step.fight.who[id].off_table:
            end_contacts(step, id)
            if step.fight.who[id].at:
                put_down(step, {id: None})


def _is_same_gift(old: AnimaEffect, new: AnimaEffect) -> bool:
    def kinds(effect: AnimaEffect) -> set[object]:
        return {*effect.bonus, *effect.gives, *((it.do, it.name, it.when) for it in effect.clauses)}

    return (old.name, old.source) == (new.name, new.source) and kinds(old) == kinds(new)


def _number(step: AnimaStep, target: AnimaCombatant, clause: Clause, scene: Scene) -> int:
    rules, other = step.fight.rules, scene.other and step.fight.who.get(scene.other.id)
    counted = amount(rules, target, "max_ap")
    if clause.per == "die":
        (rolled,) = step.roll(die_roll(scene.one, "card"))
        counted = rolled.value
    elif clause.per == "other_armor":
        counted = amount(rules, other, "armor") if other else 0
    return number_of(clause, scene._replace(other=other), counted)


def _do(step: AnimaStep, target: AnimaCombatant, card: str, clause: Clause, scene: Scene) -> None:
    id, number = target.id, _number(step, target, clause, scene)
    match clause.do:
        case "state" if number > 0:
            named = [state for state in STATES if state == clause.name]
            state = named[0] if named else pick_state(step, scene.one, target, card, POSITIVE)
            put_state(step, id, state, number, "ANI-32")
        case "heal":
            gained = target.gain_from(number)
            step.log("anima.healed", "ANI-31", target=target, gained=gained, by=card)
            step.add_life(id, gained)
        case "lose_life" if number > 0 and not moments.is_shielded(step, id):
            step.log("anima.direct_damage", "ANI-31", target=target, lost=number)
            own = scene.own if scene.own and scene.own.name == card else None
            moments.hurt(step, id, number, scene._replace(ability=own, own=None, manner=""))
        case "ap":
            ap = max(0, min(target.ap + number, max(target.ap, amount(step.fight.rules, target, "max_ap"))))
            step.update(id, ap=ap)
            step.log("anima.ap_changes", "ANI-38", target=target, change=ap - target.ap, ap=ap, power=card)
        case "token":
            held = max(0, target.counters.get(clause.name, 0) + number)
            step.update(id, counters=target.counters | {clause.name: held})
            step.log("event.counter_set", "ANI-38", target=target, counter=clause.name, value=held)
        case "cleanse":
            _cleanse(step, id, card, clause, scene)
        case "throw":
            throw(step, scene, id, number or scene.amount)
        case "move":
            _move(step, target, clause, scene)
        case "escape" if target.contacts:
            step.log("anima.slips_away", "ANI-38", actor=target)
            end_contacts(step, id)
        case "regain_move":
            step.update(id, moves=0)
            step.log("anima.card_does", "ANI-38", target=target, what=deed_word(clause))
        case "reveal":
            reveal(step, id, "ANI-38")
        case "end_upkeeps":
            sources = {ability.name: ability.source for ability in target.sheet.abilities}
            for upkeep in target.upkeeps:
                if sources.get(upkeep.ability, "other") != "other":
                    drop_upkeep(step, id, upkeep, "anima.upkeep_dropped")


def _cleanse(step: AnimaStep, id: str, card: str, clause: Clause, scene: Scene) -> None:
    """A counter is one level of a state."""
    one = step.fight.who[id]
    kind = NEGATIVE if clause.name == "negative" else POSITIVE
    left = {state: level for state, level in one.states.items() if state in kind}
    if not clause.number or clause.number >= sum(left.values()):
        left = dict.fromkeys(left, 0)
    for _ in range(clause.number if any(left.values()) else 0):
        left[pick_state(step, scene.one, one, card, [state for state in left if left[state]])] -= 1
    step.update(id, states={state: level for state, level in (one.states | left).items() if level})
    for state, level in left.items():
        if level != one.states[state]:
            key = "anima.state" if level else "anima.state_ended"
            step.log(key, "ANI-38", target=one, state=state_word(state), level=level)


def _move(step: AnimaStep, target: AnimaCombatant, clause: Clause, scene: Scene) -> None:
    """Its contacts end. Where the player picks the place, the player moves the miniature or the token."""
    step.log("anima.card_does", "ANI-38", target=target, what=deed_word(clause))
    end_contacts(step, target.id)
    if clause.name == "table":
        remove_effects(step, target.id, lambda effect: any(it.do == "off_table" for it in effect.clauses))
    partner = scene.other if target.id == scene.one.id else scene.one
    if partner and clause.name in ("contact", "away"):
        slide(step, target.id, partner.id, clause.number if clause.name == "away" else None)
    if clause.name == "contact" and partner and partner.id not in step.fight.who[target.id].contacts:
        touch(step, target.id, partner.id)
