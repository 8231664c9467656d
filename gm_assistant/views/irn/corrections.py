"""The GM's tools for an Irn fight, and for the time between fights."""

from functools import partial
from typing import Any

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Word, because
from gm_assistant.rules.irn import commands
from gm_assistant.rules.irn.allowance import left
from gm_assistant.rules.irn.belongings import maximum_of
from gm_assistant.rules.irn.state import IrnFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import Action, Form, FormulaUse
from gm_assistant.views.core.gm_tools import subject
from gm_assistant.views.core.new_values import Present, new_value, shown_result
from gm_assistant.views.irn.conditions import add_effect, end_effect
from gm_assistant.views.irn.conditions import pick_effect as pick_effect
from gm_assistant.views.irn.item_tool import change_item


def tools(fight: IrnFight, actor: str) -> list[Action]:
    plans = [
        ("add_effect", "E", add_effect),
        ("end_effect", "X", end_effect),
        ("set_skill", "S", _set_skill),
        ("set_casting", "Ctrl+T", _set_casting),
        ("cancel_cast", "Ctrl+B", _cancel),
    ]
    if fight.in_round:
        plans += [
            ("set_left", "Ctrl+L", _set_left),
            ("set_reaction", "Ctrl+R", _set_reaction),
            ("reorder", "Q", _reorder),
        ]
    offered = [
        Action(id, tr(f"irn_play.{id}"), key, partial(plan, fight, actor), "gm") for id, key, plan in plans
    ]
    item = partial(change_item, fight, actor)
    offered.append(
        Action("item", tr("irn_own.item_tool"), "J", item, "gm", confirm=tr("irn_own.wear_confirm"))
    )
    for id, key, plan in (("pass_time", "F6", _pass_time), ("rest", "F7", _rest)):
        offered.append(
            Action(id, tr(f"irn_play.{id}"), key, partial(plan, fight), "flow" if fight.at_peace else "gm")
        )
    return offered


def _set_skill(fight: IrnFight, actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    options = [
        *(Option(skill.name, skill.name) for skill in one.sheet.skills),
        Option("", Word("irn.no_skill")),
    ]
    other = next((skill.name for skill in one.sheet.skills if skill != one.skill), "")
    return commands.SetSkill(
        target=one.id, skill=form.option("skill", tr("irn_play.skill"), options, other, key="S")
    )


def _caster(form: Form, fight: IrnFight, actor: str) -> Any:
    busy = [one.id for one in fight.who.values() if one.under_way]
    return subject(form, fight, actor, busy)


def _in_rounds(time: str) -> int:
    return commands.PassTime.model_validate({"rounds": time}).rounds


def _set_casting(fight: IrnFight, actor: str, form: Form) -> Command:
    one = _caster(form, fight, actor)
    under_way = {pending.power.name: pending for pending in one.under_way}
    times = {spell.name: spell.casting_time for spell in one.sheet.spells if spell.casting_time}
    times = (
        dict.fromkeys(under_way, 0)
        | times
        | {name: it.until - fight.elapsed for name, it in under_way.items()}
    )
    if not times:
        raise form.impossible(because("irn.nothing_under_way", "GM-3", actor=one))
    name = form.option("power", tr("tools.which"), [Option(name, name) for name in times], key="N")
    aimed_at = [id for id in under_way[name].targets if id in fight.who] if name in under_way else []
    targets = form.targets(
        f"targets:{name}", tr("tools.targets"), aimed_at, key="T", empty=tr("tools.nobody")
    )
    typed = form.text("rounds", tr("irn_play.rounds_left"), required=True, hint=str(times[name]), signed=True)
    rounds = shown_result(form, Present(name, times[name], lowest=1), typed, _in_rounds)
    unchanged = list(targets) == aimed_at and name in under_way
    return commands.SetCasting(
        target=one.id, power=name, rounds=rounds, targets=None if unchanged else targets
    )


def _cancel(fight: IrnFight, actor: str, form: Form) -> Command:
    one = _caster(form, fight, actor)
    names = dict.fromkeys(pending.power.name for pending in one.under_way)
    options = [Option(name, name) for name in names]
    power = form.option("power", tr("tools.which"), options, key="N") if options else None
    return commands.CancelCast(actor=one.id, power=power)


def _set_left(fight: IrnFight, actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    options = [Option(it, Word(f"irn.{it}"), note=str(left(fight, one, it))) for it in commands.COUNTERS]
    counter = form.option("counter", tr("tools.what"), options, key="N")
    present = Present(tr(f"irn.{counter}"), left(fight, one, counter))
    value = new_value(form, "left", tr("tools.value"), present)
    return commands.SetLeft(target=one.id, counter=counter, left=value)


def _set_reaction(fight: IrnFight, actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    present = Present(one.name, one.now.reaction, lowest=None)
    return commands.SetReaction(target=one.id, total=new_value(form, "total", tr("tools.value"), present))


def _reorder(fight: IrnFight, actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    place = fight.order.index(one.id) + 1 if one.id in fight.order else None
    present = Present(one.name, place, lowest=1, highest=len({*fight.order, one.id}))
    return commands.Reorder(target=one.id, place=new_value(form, "place", tr("irn_play.place"), present))


def _pass_time(fight: IrnFight, form: Form) -> Command:
    rounds: Any = form.text("rounds", tr("irn_play.how_long"), tr("irn_play.ten_minutes"), required=True)
    form.remark(tr("irn_play.time_hint"))
    _remark_on_poisons(fight, form)
    return commands.PassTime(rounds=rounds)


def _remark_on_poisons(fight: IrnFight, form: Form) -> None:
    lines = []
    for one in fight.who.values():
        names = dict.fromkeys(it.name for it in one.effects if it.condition and it.condition.damage)
        if names and one.life:
            lines.append(f"{', '.join(names)} ({one.name})")
    if lines:
        form.remark(tr("irn_own.hurts_meanwhile", what="; ".join(lines)))


def _party(fight: IrnFight) -> list[str]:
    """All who share a side with a player character. With no such character there is no telling a foe."""
    sides = {one.side for one in fight.who.values() if one.sheet.kind == "pc"}
    return [one.id for one in fight.who.values() if one.side in sides or not sides]


def _rest(fight: IrnFight, form: Form) -> Command:
    # At peace someone is nearly always selected, and Rest is the whole party's button.
    meant = [form.selected] if form.selected and not fight.at_peace else []
    targets = list(form.targets("targets", tr("tools.who"), meant, empty=tr("irn_play.the_party")))
    if not targets:
        targets = _party(fight)
        if others := [one.name for one in fight.who.values() if one.id not in targets]:
            form.remark(tr("irn_play.not_resting", names=", ".join(others)))
    heal = (
        form.text("heal", tr("irn_play.heals"), empty=tr("irn_play.fully"), key="H", formula=FormulaUse())
        or None
    )
    rounds: Any = form.text("rounds", tr("irn_play.how_long"), tr("irn_play.eight_hours"), key="F2") or None
    if rounds:
        _remark_on_poisons(fight, form)
    if refilled := _refilled(fight, targets):
        form.remark(tr("irn_own.refills_nothing") if heal else tr("irn_own.refills", what=refilled))
    return commands.Rest(targets=tuple(targets), heal=heal, rounds=rounds)


def _refilled(fight: IrnFight, targets: list[str]) -> str:
    lines = []
    for one in fight.present(targets):
        counters = ((name, value, maximum_of(one.sheet, name) or 0) for name, value in one.counters.items())
        short = [f"{name} {value} → {most}" for name, value, most in counters if value < most]
        if short and not one.dead:
            lines.append(f"{one.name}: {', '.join(short)}")
    return "; ".join(lines)
