"""The picks of an attack and of a charge: target, answer, Enter; all else is there when wanted.

These forms are preselected, so until the facts are unfolded their keys differ from every action's.
"""

from typing import Any

from gm_assistant.rules.anima import commands, reactions
from gm_assistant.rules.anima.activation import check_ability, check_ap
from gm_assistant.rules.anima.attack import charge_reach
from gm_assistant.rules.anima.contact import engaged_with
from gm_assistant.rules.anima.reactions import Manner, Threat
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.anima.stats import shot_range
from gm_assistant.rules.anima.strike import passes_through, strike_of
from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.on_map import touching
from gm_assistant.text.catalog import tr
from gm_assistant.views.anima import map_picks, picks, unapplied
from gm_assistant.views.anima.sheets import ability_fields
from gm_assistant.views.core.form import Form


def ability_option(fight: AnimaFight, one: AnimaCombatant, ability: Ability) -> Option:
    reasons = (*check_ap(one, ability.cost), *check_ability(fight, one, ability))
    return Option(ability.name, picks.priced(ability.name, ability.cost), "", reasons)


def _ability(
    fight: AnimaFight, one: AnimaCombatant, form: Form, actions: tuple[str, ...], cost: int
) -> Ability | None:
    options = [ability_option(fight, one, it) for it in one.sheet.abilities if it.action in actions]
    if not options:
        return None
    plain = Option("", picks.priced(tr("anima_play.plain"), cost), "", tuple(check_ap(one, cost)))
    affordable = next((option.value for option in (plain, *options) if not option.reasons), "")
    name = form.option("ability", tr("anima_play.with"), [plain, *options], affordable, key="B")
    if not name:
        return None
    form.remark(ability_fields(one.sheet.ability(name)))
    return one.sheet.ability(name)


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
    if manner != "melee":
        title = tr("anima_play.intercepted_by" if manner == "charge" else "anima_play.covered_by")
        interceptor = form.target(f"interceptor:{target.id}", title, key="V", empty=tr("tools.nobody"))
        map_picks.tell_of_interceptors(fight, one, target, manner, form)
    if interceptor:
        defender = fight.get(interceptor)
        defender = defender.but(ap=max(0, defender.ap - fight.rules.costs.intercept))
    options = reactions.answers(fight, defender, Threat(manner, one.hidden))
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
    unapplied.remark(form, fight, [one, defender], [(one, ability), (defender, answered)])
    return unapplied.adjustment(form, one, ability) | {
        "actor": one.id,
        "target": target.id,
        "ability": ability.name if ability else None,
        "interceptor": interceptor or None,
        "defense": answer,
    }


def attack(fight: AnimaFight, one: AnimaCombatant, form: Form) -> Command:
    target = fight.get(form.target("target", tr("tools.target"), picks.likely_target(fight, one)))
    ability = _ability(fight, one, form, ("attack", "ranged"), fight.rules.costs.attack)
    reach = shot_range(fight.rules, one, ability)
    shoots = ability.action == "ranged" if ability else bool(reach) and target.id not in one.contacts
    marks = False
    if (
        target.id not in one.contacts
        and not (ability and shoots)
        and touching(fight, one, target) is not False
    ):
        # One who cannot shoot is attacking in melee, so the bases must be touching.
        expected = not shoots or bool(engaged_with(fight, one))
        marks = form.flag(f"contact:{expected}", tr("anima_play.mark_contact"), expected, key="J")
    manner: Manner = "ranged" if shoots and not marks else "melee"
    if not marks and target.id not in one.contacts:
        map_picks.tell_of_shot(fight, one, target, reach if shoots else 0, form)
    fields = _answer(fight, one, target, ability, manner, form)
    if ability and ability.area:
        others = form.targets("area", tr("anima_play.area"), key="O", empty=tr("tools.nobody"))
        fields["area"] = dict.fromkeys(others, commands.ASK)
    if manner == "ranged" and not map_picks.are_placed(fight, one, target):
        fields |= picks.table_facts(form, tr("anima_play.facts_of_shot", n=reach), moving=False)
    return commands.Attack(**fields, contact=marks)


def charge(fight: AnimaFight, one: AnimaCombatant, form: Form) -> Command:
    target = fight.get(form.target("target", tr("tools.target"), picks.likely_target(fight, one)))
    ability = _ability(fight, one, form, ("charge",), fight.rules.costs.charge)
    at = map_picks.tell_of_charge(fight, one, target, charge_reach(fight.rules, one, ability), form)
    fields = _answer(fight, one, target, ability, "charge", form)
    if map_picks.are_placed(fight, one, target):
        return commands.Charge(**fields, at=at)
    reach = tr("anima_play.facts_of_charge", n=charge_reach(fight.rules, one, ability))
    return commands.Charge(**fields, **picks.table_facts(form, reach, moving=True))
