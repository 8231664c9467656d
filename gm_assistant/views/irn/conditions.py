"""Putting a condition or an effect on someone, and taking it off."""

from functools import partial

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Word, because
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.rules.irn import commands
from gm_assistant.rules.irn.conditions import is_immune
from gm_assistant.rules.irn.effects import Bonus, Condition
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.lying import leaning, lying_on
from gm_assistant.rules.irn.state import IrnFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.finding import OFFERED, matching
from gm_assistant.views.core.form import Form
from gm_assistant.views.core.gm_tools import subject
from gm_assistant.views.irn.chips import MARKS, effect_chip, length_text
from gm_assistant.views.irn.sheets import condition_text


def pick_bonus(form: Form, present: Bonus | None = None, suffix: str = "") -> dict[str, object] | None:
    numbers = {
        kind: form.number(kind + suffix, tr(f"irn_sheet.bonus_{kind}"), value or None, empty="±0")
        for kind, value in present or Bonus()
    }
    return {kind: value for kind, value in numbers.items() if value} or None


def pick_effect(form: Form, *, required: bool) -> dict[str, object] | None:
    name = form.text("effect", tr("irn_play.effect"), required=required, hint=tr("irn_play.effect_hint"))
    return _typed_effect(form, name) if name or required else None


def _typed_effect(form: Form, name: str) -> dict[str, object]:
    rounds = form.text("rounds", tr("irn_play.lasts"), empty=tr("irn_play.until_ended"))
    return {"name": name, "rounds": rounds or None, "bonus": pick_bonus(form)}


def add_effect(fight: IrnFight, actor: str, form: Form) -> Command:
    targets = tuple(form.targets("targets", tr("tools.who"), [actor] if actor else []))
    if fight.rules.conditions:
        name, condition = _pick_condition(fight, form)
        if condition:
            return _add_condition(fight, form, targets, condition)
        typed = _typed_effect(form, name) if name else None
    else:
        typed = pick_effect(form, required=True)
        name = str(typed and typed["name"])
    keep = bool(name) and not fight.rules.condition(name) and form.flag("keep", tr("irn_own.keep"), key="F3")
    command = commands.AddEffect.model_validate({"targets": targets, "effect": typed})
    if keep:
        form.house_change = partial(_with_condition, Condition(**dict(command.effect)))
        form.house_change(fight.rules)  # a full list is refused here, in the form
    return command


def _with_condition(condition: Condition, rules: HouseRules) -> HouseRules:
    assert isinstance(rules, IrnRules)
    return rules if rules.condition(condition.name) else rules.but(conditions=(*rules.conditions, condition))


def _pick_condition(fight: IrnFight, form: Form) -> tuple[str, Condition | None]:
    """Until a letter is typed or a condition clicked, none is chosen, so that Enter puts on nothing."""
    clicked = bool(form.picked("condition"))
    typed = form.search(
        "effect", tr("irn_own.condition"), required=not clicked, hint=tr("irn_own.condition_hint")
    )
    # Those that life brings on are seldom put on by hand.
    known = sorted(fight.rules.conditions, key=lambda it: bool(it.at_life))
    found = (matching(typed, known, lambda it: it.name) if typed else known)[:OFFERED]
    options = [Option(it.name, MARKS[leaning(it)] + it.name) for it in found]
    new = Option("", Word("irn_own.new_effect"))
    name = form.option("condition", tr("irn_own.which"), [*options, new] if typed else [new, *options])
    return typed, fight.rules.condition(name) if name else None


def _add_condition(fight: IrnFight, form: Form, targets: tuple[str, ...], condition: Condition) -> Command:
    form.remark(condition_text(condition))
    usual = length_text(condition.rounds) if condition.rounds else tr("irn_play.until_ended")
    rounds = form.text("rounds", tr("irn_play.lasts"), empty=usual, key="F2")
    immune = [one.name for one in fight.present(targets) if is_immune(one, condition)]
    resisted = bool(immune or condition.resist) and form.flag("resisted", tr("irn_own.resisted"), key="F4")
    if immune:
        form.remark(tr("irn_own.is_immune" if resisted else "irn_own.immune_anyway", names=", ".join(immune)))
    return commands.AddCondition.model_validate(
        {"targets": targets, "condition": condition.name, "rounds": rounds or None, "resisted": resisted}
    )


def end_effect(fight: IrnFight, actor: str, form: Form) -> Command:
    affected = [one.id for one in fight.who.values() if one.effects]
    one = subject(form, fight, actor, affected)
    if not one.effects:
        raise form.impossible(because("irn_play.no_effects", "GM-3", actor=one))
    lying = {it.effect.name: it for it in sorted(lying_on(fight, one), key=lambda it: it.effect.by_life)}
    options = [
        Option(name, effect_chip(fight, it).text if it.effect.condition else name)
        for name, it in lying.items()
    ]
    name = form.option("effect", tr("tools.which"), options, key="X")
    one_dose = lying[name].doses > 1 and form.flag("one_dose", tr("irn_own.one_dose"), key="D")
    return commands.EndEffect(target=one.id, effect=name, doses=1 if one_dose else None)
