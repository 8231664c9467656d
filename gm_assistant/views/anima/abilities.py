"""The forms of an ability that causes an effect, and of a Reactive one."""

from typing import Any

from gm_assistant.rules.anima import commands
from gm_assistant.rules.anima.abilities import likely_targets
from gm_assistant.rules.anima.conditions import check_aim, occasions
from gm_assistant.rules.anima.reach import reach_of
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight, Until
from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import because
from gm_assistant.text.catalog import tr
from gm_assistant.views.anima import attacks, card_picks, map_picks, picks, unapplied
from gm_assistant.views.anima.sheets import ability_fields
from gm_assistant.views.core.form import Form


def effect(fight: AnimaFight, one: AnimaCombatant, form: Form) -> Command:
    options = [attacks.ability_option(fight, one, it) for it in one.sheet.abilities if it.action == "effect"]
    usable = next((option.value for option in options if not option.reasons), None)
    ability = one.sheet.ability(form.option("ability", tr("anima_play.ability"), options, usable, key="I"))
    return _effect(fight, one, ability, form)


def react(fight: AnimaFight, actor: str, form: Form) -> Command:
    usable = {(one.id, ability.name): (one, ability) for one, ability in card_picks.reactives(fight)}
    if not usable:
        raise form.impossible(because("anima_cards.no_reaction", "ANI-37"))
    options = [
        Option(key, picks.priced(tr("anima_cards.of", name=one.name, card=ability.name), ability.cost))
        for key, (one, ability) in usable.items()
    ]
    timely = [key for key, (_, ability) in usable.items() if card_picks.is_timely(ability)]
    likely = next(iter(timely or [key for key in usable if key[0] == actor]), None)
    one, ability = usable[form.option("reactive", tr("anima_play.ability"), options, likely, key="Shift+R")]
    if ability.action == "effect":
        return _effect(fight, one, ability, form)
    return (attacks.charge if ability.action == "charge" else attacks.attack)(fight, one, form, ability)


def _likely(fight: AnimaFight, one: AnimaCombatant, ability: Ability) -> list[str]:
    if ability.everyone:
        return likely_targets(fight, one, ability)
    if ability.aim is None:
        foe = (
            picks.likely_target(fight, one) if ability.direct_damage or ability.difficulty is not None else ""
        )
        return [foe] if foe else []
    answered = [
        id
        for need in ability.needs
        if need.of == "other"
        for id, _ in occasions(fight, one, need)
        if need.looks_back
    ]
    likely = fight.present([*answered, one.id, picks.likely_target(fight, one)])
    fitting = (it for it in (*likely, *fight.standing()) if it.standing and (it is one or not it.hidden))
    return next(([it.id] for it in fitting if not any(check_aim(fight, one, ability, [it]))), [])


def _targets(fight: AnimaFight, one: AnimaCombatant, ability: Ability, form: Form) -> list[str]:
    if ability.aim == "self":
        return []
    name = f"targets:{ability.name}" if ability.aim else "targets"
    likely, reach = _likely(fight, one, ability), reach_of(fight, one, ability)
    title = tr("tools.targets")
    if ability.most == 1:
        return list(filter(None, [form.target(name, tr("tools.target"), next(iter(likely), ""))]))
    if ability.everyone and reach and ability.within != "sight":
        title = tr("anima_cards.targets_within", n=f"{reach:g}")
    return list(
        form.targets(
            name, title, likely, empty=tr("tools.nobody" if ability.everyone else "tools.themselves")
        )
    )


def _effect(fight: AnimaFight, one: AnimaCombatant, ability: Ability, form: Form) -> Command:
    form.tell(ability_fields(ability))
    unapplied.remark_ability(form, one, ability)
    targets = _targets(fight, one, ability, form)
    if any(it.what == "nearest" for it in ability.needs) and not map_picks.is_among_the_placed(fight, one):
        form.remark(tr("anima_cards.nearest_by_eye"))
    picks.remark_resistance(form, fight, one, ability, targets or [one.id])
    fields = card_picks.extra(form, ability)
    fields |= unapplied.adjustment(form, one, ability)
    gift: Any = None
    if form.flag("gift", tr("anima_play.gift"), key="G"):
        lasts: tuple[Until, ...] = ("turn", "activation", "game")
        gift = picks.gift(form, ("upkeep", *lasts) if ability.upkeep else lasts)
    unapplied.remark(form, fight, [one, *fight.present(targets)])
    if ability.everyone and not targets:
        fields["by_hand"] = True
    return commands.UseAbility(
        actor=one.id, ability=ability.name, targets=tuple(targets), gift=gift, **fields
    )
