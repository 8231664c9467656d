"""The picks and remarks that only some cards call for. A plain card gets none of them."""

from collections.abc import Sequence
from typing import Any

from gm_assistant.rules.anima import aids
from gm_assistant.rules.anima.activation import check_action
from gm_assistant.rules.anima.exchange import swept
from gm_assistant.rules.anima.reach import auras_of, in_zone, is_watched, measured, near
from gm_assistant.rules.anima.scene import Scene, borne, holds
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.anima import picks
from gm_assistant.views.anima.sheets import ability_fields
from gm_assistant.views.core.form import Form

Reactive = tuple[AnimaCombatant, Ability]
_AFTER_THE_DICE = ("hit", "damage", "critical", "after")
_TAKE_LIFE = ("lose_life", "throw", "attack", "attack_each")


def reactives(fight: AnimaFight) -> list[Reactive]:
    """Those that could be used now as a step of their own, the ones that wait for this moment first."""
    known = [
        (one, ability)
        for one in fight.who.values()
        for ability in one.sheet.abilities
        if ability.out_of_turn and ability.action in ("effect", "attack", "ranged", "charge")
        if ability.moment != "defense" or ability.action == "effect"
    ]
    usable = [(one, it) for one, it in known if not any(check_action(fight, one, it.cost, it))]
    return sorted(usable, key=lambda pair: (not is_timely(pair[1]), pair[1].moment is not None))


def is_timely(ability: Ability) -> bool:
    return ability.moment == "turn_start" or any(need.looks_back for need in ability.needs)


def reaction_line(usable: Sequence[Reactive]) -> str:
    names = "; ".join(tr("anima_cards.of", name=one.name, card=ability.name) for one, ability in usable)
    return tr("anima_cards.can_react", names=names) if usable else ""


def extra(form: Form, ability: Ability | None) -> dict[str, Any]:
    if not ability or not ability.extra:
        return {}
    title = tr(f"anima_cards.extra_{ability.extra}")
    return {"extra": form.number(f"extra:{ability.name}", title, empty="0", key="Shift+X") or 0}


def remark_auras(form: Form, fight: AnimaFight) -> None:
    """The app cannot see miniatures move, so it keeps saying whom it takes to be in each aura."""
    for owner in fight.who.values():
        if (
            (owner.sheet.cards or owner.effects)
            and (auras := auras_of(owner))
            and not (fight.map and owner.at)
        ):
            cards = ", ".join(dict.fromkeys(held.card for held in auras))
            names = ", ".join(it.name for it in fight.present(in_zone(fight, owner))) or tr("tools.nobody")
            form.remark(tr("anima_cards.aura_covers", name=owner.name, card=cards, names=names))


def of_attack(form: Form, fight: AnimaFight, scene: Scene) -> dict[str, Any]:
    """`scene` is the attacker's, with whoever takes the attack as the other."""
    one, defender, ability = scene.one, scene.other, scene.own
    assert defender
    fields = extra(form, ability)
    needs = [
        need
        for _, clause in borne(one, ability)
        if all(holds(it, scene) for it in clause.needs if it.what == "ability")
        for need in clause.needs
    ]
    unmeasured = defender.id not in measured(fight, one, 0)
    if one.hidden and unmeasured and any(need.what == "watched" for need in needs):
        fields["watched"] = form.flag(
            "watched", tr("anima_cards.watched"), is_watched(fight, one), key="Shift+W"
        )
    if unmeasured and (nearer := next((need for need in needs if need.what == "nearer_than"), None)):
        fields["distance"] = form.number("distance", tr("anima_cards.nearer", n=nearer.number), key="I")
    declared = _aids(form, fight, scene, defender)
    for aid in declared:
        fields.setdefault("aids", {}).setdefault(aid.one.id, []).append(aid.ability.name)
    sides = (one.side, defender.side)
    others = [
        (it, own) for it, own in reactives(fight) if it.side in sides and not (own.moment or own.innate)
    ]
    form.remark(reaction_line(others))
    if also := [it.name for it in fight.present(swept(fight, scene)) if it.id != defender.id]:
        form.remark(tr("anima_cards.also_struck", names=", ".join(also)))
    _remark_odds(form, scene, declared)
    remark_auras(form, fight)
    return fields


def _aids(form: Form, fight: AnimaFight, scene: Scene, defender: AnimaCombatant) -> list[aids.Aid]:
    declared = []
    for aid in aids.offered(fight, scene.one.id, defender.id, scene.manner):
        title = picks.priced(tr("anima_cards.of", name=aid.one.name, card=aid.ability.name), aid.ability.cost)
        if form.flag(f"aid:{aid.one.id}:{aid.ability.name}", title):
            declared.append(aid)
    if any(not aid.strikes_first for aid in declared) and _strikes_more(fight, scene):
        form.remark(tr("anima_cards.first_strike_only"))
    for aid in declared:
        form.remark(ability_fields(aid.ability))
        if aid.ability.not_applied:
            form.remark(tr("anima_cards.not_applied", text=" ".join(aid.ability.not_applied)))
    return declared


def _strikes_more(fight: AnimaFight, scene: Scene) -> bool:
    own = scene.own
    several = own is not None and (own.attacks > 1 or own.extra_attacks or own.area or own.around)
    return bool(several) or len(swept(fight, scene)) > 1


def _remark_odds(form: Form, scene: Scene, declared: Sequence[aids.Aid]) -> None:
    ability, defender = scene.own, scene.other
    assert defender
    clauses = [
        *borne(scene.one, ability),
        *((aid.ability.name, it) for aid in declared for it in aid.ability.clauses),
    ]
    names = [
        card for card, it in clauses if it.when in _AFTER_THE_DICE and it.do in _TAKE_LIFE and it.on != "self"
    ]
    names += [aid.ability.name for aid in declared if aid.strikes_first]
    names += [it.name for it in defender.sheet.abilities if any(own.do == "late_dodge" for own in it.clauses)]
    if ability and (ability.attacks > 1 or ability.extra_attacks):
        names.append(tr("anima_cards.further_attacks"))
    if names:
        form.remark(tr("anima_cards.odds_leave_out", names=", ".join(dict.fromkeys(names))))


def others_struck(
    form: Form, fight: AnimaFight, one: AnimaCombatant, target: AnimaCombatant, ability: Ability
) -> list[str]:
    """Who else is in an area or around the attacker: preselected as far as the app knows."""
    if ability.around:
        reach = ability.radius or (ability.range or 0 if ability.action == "ranged" else 0)
        among = [it.id for it in fight.standing() if ability.aim == "anyone" or it.side != one.side]
        likely = (
            [id for id in near(fight, one, reach, area=ability.action != "ranged") if id in among]
            if ability.radius
            else []
        )
        title = tr("anima_cards.around", n=reach) if reach else tr("anima_cards.around_contact")
    else:
        known = measured(fight, target, ability.radius, area=True) if ability.radius else {}
        among, likely = (
            [it.id for it in fight.who.values()],
            [it.id for it in fight.standing() if known.get(it.id)],
        )
        title = tr("anima_cards.around", n=ability.radius) if ability.radius else tr("anima_play.area")
    among = [id for id in among if id != one.id or not ability.around]
    likely = [id for id in likely if id != target.id]
    return list(form.targets("area", title, likely, among=among, key="O", empty=tr("tools.nobody")))
