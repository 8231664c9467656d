"""What a combatant can do on an Irn turn."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from gm_assistant.rules.core.answers import Option, Shares
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Refused, UnknownName, Word
from gm_assistant.rules.core.sheet import named
from gm_assistant.rules.irn import commands
from gm_assistant.rules.irn.allowance import left
from gm_assistant.rules.irn.checks import check_barred
from gm_assistant.rules.irn.lying import leaning
from gm_assistant.rules.irn.measuring import check_range, within_reach
from gm_assistant.rules.irn.powers import able_to_dodge, likely_dodgers
from gm_assistant.rules.irn.sheet import Power
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.rules.irn.strike import check_defense
from gm_assistant.rules.irn.turns import check_able
from gm_assistant.text.catalog import tr
from gm_assistant.views.core import gm_tools
from gm_assistant.views.core.form import Action, Form
from gm_assistant.views.core.map_picks import nearest_first
from gm_assistant.views.irn import map_picks
from gm_assistant.views.irn.conditions import pick_effect
from gm_assistant.views.irn.prices import first_payable, power_option, show_price
from gm_assistant.views.irn.sheets import power_text


def turn_actions(fight: IrnFight, one: IrnCombatant) -> list[Action]:
    def action(id: str, key: str, plan: Any, instant: bool = False) -> Action:
        return Action(id, tr(f"irn_play.{id}"), key, partial(plan, fight, one), instant=instant)

    offered = [action("attack", "A", partial(_active, _strike))]
    if one.sheet.irns:
        offered.append(action("irn", "I", partial(_active, _irn)))
    if one.sheet.spells:
        offered.append(action("cast", "C", partial(_active, _cast)))
    offered += [action("act", "O", _act), action("improvise", "U", _improvise)]
    if not fight.at_peace:
        wait = action("wait", "W", _wait, instant=True)
        if fight.extra_strike and fight.turn == one.id:
            wait = wait._replace(label=tr("irn_play.decline"))
        offered += [wait, action("done", "Space", _done, instant=True)]
    return offered


def _active(
    plan: Callable[[IrnFight, IrnCombatant, Form], Command], fight: IrnFight, one: IrnCombatant, form: Form
) -> Command:
    """With no foe to preselect there is no command to check, but what bars the actor is known already."""
    try:
        command = plan(fight, one, form)
    except UnknownName:
        _refuse_early(fight, one, form, casts=plan is _cast)
        raise
    _refuse_early(fight, one, form, casts=plan is _cast)
    return command


def _refuse_early(fight: IrnFight, one: IrnCombatant, form: Form, *, casts: bool) -> None:
    if form.missing and (barred := [*check_able(fight, one), *(check_barred(one, "cast") if casts else ())]):
        raise Refused(barred)


def likely_target(fight: IrnFight, one: IrnCombatant, reach: float | None = None) -> str:
    """The last target, an attacker, or the nearest foe. On a map, one within reach comes first."""
    if fight.extra_strike and fight.turn == one.id:
        return fight.extra_strike
    last = fight.who.get(one.last_target)
    again = [last] if last and last.standing else []
    if again and not any(check_range(fight, one, reach, [one.last_target])):
        return one.last_target
    foes = [other for other in fight.who.values() if other.side != one.side and other.standing]
    foes = nearest_first(fight, one, foes)
    if near := within_reach(fight, one, reach, foes):
        again, foes = [], near
    return next((it.id for it in chain(again, (it for it in foes if it.last_target == one.id), foes)), "")


def _strike(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    reach = one.skill.range if one.skill else None
    target = fight.get(form.target("target", tr("tools.target"), likely_target(fight, one, reach)))
    map_picks.tell_of_range(fight, one, reach, [target.id], form)
    dodge_costs_action = fight.in_round and not left(fight, target, "dodges")
    costs = Word("irn_play.costs_action")
    options = [
        Option("dodge", Word("irn_play.dodge"), "D", note=costs if dodge_costs_action else ""),
        Option(
            "parry", Word("irn_play.parry"), "P", note=costs if fight.rules.parry_cost == "action" else ""
        ),
        Option("none", Word("irn_play.nothing"), "N"),
    ]
    habit = next(
        it
        for it in (target.last_defense, "dodge", "none")
        if not any(check_defense(fight, target, it)) or it == "none"
    )
    title = tr("irn_play.answers_with", name=target.name)
    defense = form.option(f"defense:{target.id}", title, options, habit, weighed=True, put_to=target.id)
    auto = defense == "none" and form.flag("auto", tr("irn_play.auto"), key="Y")
    if (skill := one.combat_skill) and skill.cost:
        show_price(form, one, skill.cost)
    return commands.Attack(actor=one.id, target=target.id, defense=defense, auto=auto)


def _power(
    fight: IrnFight, one: IrnCombatant, form: Form, powers: tuple[Power, ...], key: str
) -> tuple[str, Shares]:
    options = [power_option(one, power) for power in powers]
    name = form.option("power", tr("tools.which"), options, first_payable(one, powers).name, key=key)
    return name, aim_power(fight, one, form, named(powers, name))


def aim_power(fight: IrnFight, one: IrnCombatant, form: Form, power: Power) -> Shares:
    shown = power.model_copy(update={"cost": {}, "range": power.range if fight.map else None})
    form.tell(power_text(shown))
    show_price(form, one, power.cost)
    harms = bool(power.damage) or _is_a_curse(fight, power)
    if map_picks.has_area_here(fight, one, power):
        return map_picks.area_targets(fight, one, form, power, likely_target(fight, one) if harms else "")
    if harms:
        foe = likely_target(fight, one, power.range)
        targets = form.targets(
            "targets", tr("tools.targets"), [foe] if foe else [], shares=bool(power.damage)
        )
    else:
        targets = form.targets("targets", tr("tools.targets"), empty=tr("tools.themselves"))
    map_picks.tell_of_range(fight, one, power.range, targets, form)
    return targets


def _is_a_curse(fight: IrnFight, power: Power) -> bool:
    condition = fight.rules.condition(power.inflicts) if power.inflicts and not power.heal else None
    return condition is not None and leaning(condition) == "harms"


def _irn(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    name, targets = _power(fight, one, form, one.sheet.irns, "I")
    irn = named(one.sheet.irns, name)
    dodging = None if irn.delay else pick_dodging(fight, one, form, irn, targets)
    aim = map_picks.aim(fight, one, form, irn, targets)
    return commands.UseIrn(actor=one.id, irn=name, targets=targets, dodging=dodging, **aim)


def _cast(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    instant_first = tuple(sorted(one.sheet.spells, key=lambda spell: spell.casting_time > 0))
    name, targets = _power(fight, one, form, instant_first, "C")
    spell = named(one.sheet.spells, name)
    dodging = None if spell.casting_time else pick_dodging(fight, one, form, spell, targets)
    aim = map_picks.aim(fight, one, form, spell, targets)
    return commands.Cast(actor=one.id, spell=name, targets=targets, dodging=dodging, **aim)


def pick_dodging(
    fight: IrnFight, one: IrnCombatant, form: Form, power: Power, targets: Shares
) -> tuple[str, ...] | None:
    """A single target answers as it does a strike. Of several, the step itself asks who dodges."""
    able = able_to_dodge(fight, one, targets) if power.aimed else []
    if len(able) != 1:
        return None
    (target,) = able
    options = [Option(True, Word("irn_play.dodge"), "D"), Option(False, Word("irn_play.nothing"), "N")]
    title, habit = tr("irn_play.answers_with", name=target.name), bool(likely_dodgers(able))
    dodges = form.option(f"dodges:{target.id}", title, options, habit, weighed=True, put_to=target.id)
    return (target.id,) if dodges else ()


def _act(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    actor = form.target("actor", tr("tools.who"), one.id)
    return commands.Act(actor=actor, note=form.text("note", tr("tools.what_they_do"), key="N"))


def _improvise(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    fields = gm_tools.improvised(form, one.id)
    fields["cost"] = "free"
    if fight.in_round:
        costs = [
            Option(cost, Word(f"irn_play.cost_{cost}")) for cost in ("other_action", "combat_action", "free")
        ]
        fields["cost"] = form.option("cost", tr("tools.cost"), costs, key="U")
    fields["effect"] = pick_effect(form, required=False)
    return commands.Improvise(**fields)


def _wait(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    return commands.Wait(actor=one.id)


def _done(fight: IrnFight, one: IrnCombatant, form: Form) -> Command:
    return commands.Done(actor=one.id)
