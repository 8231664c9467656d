"""What a character can do in its activation."""

from functools import partial
from typing import Any

from gm_assistant.rules.anima import commands
from gm_assistant.rules.anima.contact import engaged_with
from gm_assistant.rules.anima.measuring import zone_of
from gm_assistant.rules.anima.movement import escape_cost, escape_rolls, inches, slowing
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.anima.stats import amount
from gm_assistant.rules.anima.stealth import enemies_of
from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.text.catalog import tr
from gm_assistant.views.anima import abilities, attacks, card_picks, map_picks, picks, unapplied
from gm_assistant.views.core import gm_tools
from gm_assistant.views.core.form import Action, Form


def turn_actions(fight: AnimaFight, one: AnimaCombatant) -> list[Action]:
    """Those that this character, or this table, has no use for are left out."""
    plans: list[tuple[str, str, Any, object]] = [
        ("attack", "A", attacks.attack, True),
        ("charge", "C", attacks.charge, True),
        ("move", "W", _move, True),
        ("ability", "I", abilities.effect, any(it.action == "effect" for it in one.sheet.abilities)),
        ("escape", "E", _escape, engaged_with(fight, one)),
        ("hide", "Y", _hide, one.has("stealth")),
        ("seek", "S", _seek, any(foe.hidden for foe in picks.foes(fight, one))),
        ("improvise", "U", _improvise, True),
        ("done", "Space", _done, True),
    ]
    return [
        Action(id, tr(f"anima_play.{id}"), key, partial(plan, fight, one), instant=id == "done")
        for id, key, plan, offered in plans
        if offered
    ]


def _move(fight: AnimaFight, one: AnimaCombatant, form: Form) -> Command:
    rules = fight.rules
    placed = map_picks.are_placed(fight, one)
    reached = {} if placed else form.targets("contact", tr("anima_play.reaches"), empty=tr("tools.nobody"))
    gaits = [
        Option(
            gait,
            picks.priced(tr(f"anima_play.{gait}", n=amount(rules, one, gait)), getattr(rules.costs, gait)),
        )
        for gait in ("walk", "run")
    ]
    gait = form.option("gait", tr("anima_play.gait"), gaits, key="B")
    if placed:
        unapplied.remark(form, fight, [one])
        return map_picks.walk(fight, one, form, gait)
    facts = picks.table_facts(form, tr("anima_play.facts"), moving=True)
    if (factor := slowing(rules, one, facts.get("terrain", "open"))) > 1:
        form.tell(tr("anima_play.slowed_reach", n=inches(amount(rules, one, gait) / factor)))
    unapplied.remark(form, fight, [one])
    card_picks.remark_auras(form, fight)
    return commands.Walk(actor=one.id, gait=gait, contact=tuple(reached), **facts)


def _escape(fight: AnimaFight, one: AnimaCombatant, form: Form) -> Command:
    if rolls := escape_rolls(fight, one):
        form.tell(tr("anima_play.escape_roll", name=rolls[1].name, ap=escape_cost(fight, one)))
    else:
        form.tell(tr("anima_play.escape_free"))
    unapplied.remark(form, fight, [one, *engaged_with(fight, one)])
    return commands.Escape(actor=one.id)


def _hide(fight: AnimaFight, one: AnimaCombatant, form: Form) -> Command:
    rules = fight.rules
    form.tell(
        tr("anima_play.hide_reach", n=rules.control_zone, ap=rules.costs.hide, upkeep=rules.stealth_upkeep)
    )
    for enemy in enemies_of(fight, one):
        if (zone := zone_of(fight, enemy)) != rules.control_zone:
            form.remark(tr("anima_cards.own_zone", name=enemy.name, n=zone))
    unapplied.remark(form, fight, [one])
    if map_picks.is_among_the_placed(fight, one):
        return commands.Hide(actor=one.id)
    return commands.Hide(actor=one.id, distance=form.number("distance", tr("anima_play.nearest_enemy")))


def _seek(fight: AnimaFight, one: AnimaCombatant, form: Form) -> Command:
    rules = fight.rules
    hidden = [foe.id for foe in picks.foes(fight, one) if foe.hidden]
    title = tr("anima_play.within_zone", n=zone_of(fight, one))
    targets = form.targets(
        "targets", title, map_picks.within_zone(fight, one, hidden), among=hidden, empty=tr("tools.nobody")
    )
    form.tell(tr("anima_play.seek_roll", n=rules.seek_number, ap=rules.costs.seek))
    unapplied.remark(form, fight, [one])
    return commands.Seek(actor=one.id, targets=tuple(targets), by_hand=bool(fight.map) and not targets)


def _improvise(fight: AnimaFight, one: AnimaCombatant, form: Form) -> Command:
    fields = gm_tools.improvised(form, one.id)
    fields["cost"] = form.number("cost", tr("anima_play.cost"), empty="0") or 0
    if form.flag("has_state", tr("anima_play.causes_state"), key="T"):
        fields |= picks.state(form, keyed=False)
    return commands.Improvise(**fields)


def _done(fight: AnimaFight, one: AnimaCombatant, form: Form) -> Command:
    return commands.Done(actor=one.id)
