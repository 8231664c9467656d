"""The picks of an attack and of a charge: target, answer, Enter; all else is there when wanted.

These forms are preselected, so until the facts are unfolded their keys differ from every action's.
"""

from typing import Any

from gm_assistant.rules.anima import commands, reactions
from gm_assistant.rules.anima.activation import check_ability, check_ap, price
from gm_assistant.rules.anima.attack import charge_reach, melee_reach, threat_of
from gm_assistant.rules.anima.conditions import occasions
from gm_assistant.rules.anima.reactions import Manner
from gm_assistant.rules.anima.scene import Scene
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.anima.stats import shot_range
from gm_assistant.rules.anima.strike import passes_through, strike_of
from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.on_map import touching
from gm_assistant.text.catalog import tr
from gm_assistant.views.anima import card_picks, map_picks, picks, unapplied
from gm_assistant.views.anima.sheets import ability_fields
from gm_assistant.views.core.form import Form


def ability_option(fight: AnimaFight, one: AnimaCombatant, ability: Ability) -> Option:
    deed = {"charge": "charge", "attack": "attack", "ranged": "attack"}.get(ability.action, "")
    cost = price(one, ability.cost, ability, deed)
    reasons = (*check_ap(one, cost), *check_ability(fight, one, ability))
    return Option(ability.name, picks.priced(ability.name, cost), "", reasons)


def shots(fight: AnimaFight, one: AnimaCombatant) -> list[str]:
    """The ranged abilities that it can use now."""
    ranged = (it for it in one.sheet.abilities if it.action == "ranged")
    return [it.name for it in ranged if not ability_option(fight, one, it).reasons]


def _ability(
    fight: AnimaFight, one: AnimaCombatant, form: Form, actions: tuple[str, ...], cost: int, likely: str = ""
) -> Ability | None:
    known = (it for it in one.sheet.abilities if it.action in actions and it.moment != "defense")
    options = [ability_option(fight, one, it) for it in known]
    if not options:
        return None
    cost = price(one, cost, deed=actions[0])
    plain = Option("", picks.priced(tr("anima_play.plain"), cost), "", tuple(check_ap(one, cost)))
    affordable = next((option.value for option in (plain, *options) if not option.reasons), "")
    name = form.option("ability", tr("anima_play.with"), [plain, *options], likely or affordable, key="B")
    return one.sheet.ability(name) if name else None


def _target(fight: AnimaFight, one: AnimaCombatant, form: Form, reactive: Ability | None) -> AnimaCombatant:
    needs = [need for need in reactive.needs if need.looks_back] if reactive else []
    answered = [id for need in needs for id, _ in occasions(fight, one, need)]
    return fight.get(
        form.target("target", tr("tools.target"), next(iter(answered), picks.likely_target(fight, one)))
    )


def _answer(
    fight: AnimaFight,
    one: AnimaCombatant,
    target: AnimaCombatant,
    ability: Ability | None,
    manner: Manner,
    form: Form,
) -> dict[str, Any]:
    """Who takes the attack, and what it answers with."""
    interceptor, defender = "", target
    if ability:
        form.tell(ability_fields(ability))
        unapplied.remark_ability(form, one, ability)
    if manner != "melee":
        title = tr("anima_play.intercepted_by" if manner == "charge" else "anima_play.covered_by")
        interceptor = form.target(f"interceptor:{target.id}", title, key="V", empty=tr("tools.nobody"))
        map_picks.tell_of_interceptors(fight, one, target, manner, form)
    if interceptor:
        defender = fight.get(interceptor)
        defender = defender.but(ap=max(0, defender.ap - fight.rules.costs.intercept))
    options = reactions.answers(fight, defender, threat_of(one, ability, manner, defender.id))
    title = tr("anima_play.answers_with", name=defender.name, ap=defender.ap)
    # Several answers from the card have no key each.
    stepping_key = "Z" if not all(option.key for option in options) else ""
    habit = reactions.habit(defender, options)
    answer = form.option(
        f"defense:{defender.id}", title, options, habit, key=stepping_key, weighed=True, put_to=defender.id
    )
    if passes_through(fight.rules, strike_of(fight.rules, one, ability), defender):
        form.remark(tr("anima_play.will_pass_through", name=defender.name))
    elif ability:
        picks.remark_resistance(form, fight, one, ability, [defender.id])
    answered = reactions.reaction_of(fight.rules, defender, answer).ability
    unapplied.remark_ability(form, defender, answered)
    fields = card_picks.of_attack(form, fight, Scene(one, defender, ability, ability, manner))
    if ability and (ability.area or ability.around) and manner != "charge":
        others = card_picks.others_struck(form, fight, one, target, ability)
        fields["area"] = dict.fromkeys(others, commands.ASK)
    fields |= unapplied.adjustment(form, one, ability)
    unapplied.remark(form, fight, [one, defender])
    return fields | {
        "actor": one.id,
        "target": target.id,
        "ability": ability.name if ability else None,
        "interceptor": interceptor or None,
        "defense": answer,
    }


def attack(fight: AnimaFight, one: AnimaCombatant, form: Form, reactive: Ability | None = None) -> Command:
    target = _target(fight, one, form, reactive)
    apart, has_range = target.id not in one.contacts, bool(shot_range(fight.rules, one))
    shot = next(iter(shots(fight, one)), "") if apart and not has_range else ""
    ability = reactive or _ability(fight, one, form, ("attack", "ranged"), fight.rules.costs.attack, shot)
    reach = shot_range(fight.rules, one, ability)
    shoots = ability.action == "ranged" if ability else bool(reach) and apart
    marks = False
    may_touch = apart and touching(fight, one, target) is not False
    if may_touch and not (ability and shoots) and (shoots or not melee_reach(one, ability)):
        # One who has no shot at all is attacking in melee, so the bases must be touching.
        expected = not has_range and not any(it.action == "ranged" for it in one.sheet.abilities)
        marks = form.flag(f"contact:{expected}", tr("anima_play.mark_contact"), expected, key="J")
    manner: Manner = "ranged" if shoots and not marks else "melee"
    if apart and not marks:
        map_picks.tell_of_shot(fight, one, target, reach if shoots else 0, form, ability)
    fields = _answer(
        fight, one.but(contacts=(*one.contacts, target.id)) if marks else one, target, ability, manner, form
    )
    if manner == "ranged" and not map_picks.are_placed(fight, one, target):
        title = tr("anima_play.facts_of_shot", n=reach)
        fields |= picks.table_facts(form, title, moving=False, with_distance="distance" not in fields)
    emptied = bool(fight.map) and fields.get("area") == {}
    return commands.Attack(**fields, contact=marks, by_hand=emptied)


def charge(fight: AnimaFight, one: AnimaCombatant, form: Form, reactive: Ability | None = None) -> Command:
    target = _target(fight, one, form, reactive)
    ability = reactive or _ability(fight, one, form, ("charge",), fight.rules.costs.charge)
    at = map_picks.tell_of_charge(fight, one, target, charge_reach(fight.rules, one, ability), form)
    fields = _answer(fight, one, target, ability, "charge", form)
    if map_picks.are_placed(fight, one, target):
        return commands.Charge(**fields, at=at)
    reach = tr("anima_play.facts_of_charge", n=charge_reach(fight.rules, one, ability))
    facts = picks.table_facts(form, reach, moving=True, with_distance="distance" not in fields)
    return commands.Charge(**fields, **facts)
