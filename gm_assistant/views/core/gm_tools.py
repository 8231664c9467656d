"""The GM's tools that work in any system."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from gm_assistant.rules.core import commands
from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Word, because
from gm_assistant.rules.core.fight import Combatant, Fight
from gm_assistant.rules.core.model import MINUS_SIGNS
from gm_assistant.text.catalog import template, tr
from gm_assistant.views.core.away import away_action
from gm_assistant.views.core.form import Action, Form, FormulaUse
from gm_assistant.views.core.new_values import Present, new_value
from gm_assistant.views.core.tray import tray_action

# The most that a combatant's counter can hold, if there is a most.
Maximum = Callable[[Combatant, str], int | None]


def actions(
    fight: Fight[Any], actor: str, *, can_end: bool = True, maximum: Maximum | None = None, leader: str = ""
) -> list[Action]:
    """`leader` is the side that would win if the fight ended now."""
    tools: list[tuple[str, str, Callable[..., Command]]] = [
        ("hurt", "H", _hurt),
        ("set_life", "L", _set_life),
        ("counter", "Ctrl+U", partial(_counter, maximum)),
        ("mark", "Ctrl+M", _mark),
        ("note", "Ctrl+J", _note),
        ("leave", "Del", _leave),
    ]
    if any(one.gm_only for one in fight.who.values()):
        tools.append(("reveal", "F3", _reveal))
    if can_end:
        tools.append(("end_fight", "F9", partial(_end_fight, leader)))
    offered = [
        Action(
            id,
            tr(f"tools.{id}"),
            key,
            partial(plan, fight, actor),
            "gm",
            confirm=template(f"tools.{id}_confirm") or "",
        )
        for id, key, plan in tools
    ]
    offered.append(tray_action(fight, actor))
    # Nobody runs from a party at peace, which is the one fight that cannot end.
    return [*offered, away_action(fight, actor)] if can_end else offered


def subject(form: Form, fight: Fight[Any], actor: str, likely: Sequence[str] = ()) -> Any:
    """The combatant that a tool works on: whoever was singled out, or else the actor or one more `likely`."""
    if likely and actor not in likely and not form.selected:
        actor = likely[0]
    return fight.get(form.target("target", tr("tools.who"), actor or next(iter(fight.who), "")))


def _hurt(fight: Fight[Any], actor: str, form: Form) -> Command:
    # The one who only happens to have the turn is seldom the one who is hurt.
    meant = form.selected or ("" if actor == fight.turn else actor)
    targets = form.targets("targets", tr("tools.who"), [meant] if meant else [], shares=True)
    options = [
        Option("damage", Word("tools.damage"), "D"),
        Option("armored", Word("tools.armored"), "B"),
        Option("heal", Word("tools.heal"), "H"),
    ]
    amount = form.text(
        "amount",
        tr("tools.amount"),
        required=True,
        hint=tr("tools.hurt_hint"),
        signed=True,
        formula=FormulaUse(),
    )
    how = form.option("how", tr("tools.what"), options, "heal" if amount.startswith("+") else "damage")
    if amount.translate(MINUS_SIGNS).startswith("-"):
        # Some mean damage by it, and some healing.
        raise form.impossible(because("tools.no_minus", ""))
    return commands.Hurt(targets=targets, amount=amount, how=how)


def _set_life(fight: Fight[Any], actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    life = new_value(form, "life", tr("tools.life"), Present(one.name, one.life, highest=one.sheet.life))
    return commands.SetLife(target=one.id, life=life)


def _counter(maximum: Maximum | None, fight: Fight[Any], actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    maxima = {name: maximum(one, name) for name in one.counters} if maximum else {}
    name, value = pick_counter(form, one.counters, maxima)
    return commands.SetCounter(target=one.id, counter=name, value=value)


def pick_counter(
    form: Form, counters: dict[str, int], maxima: Mapping[str, int | None] | None = None
) -> tuple[str, int]:
    """A counter's name and new value. One less is preselected, since counters are mostly spent."""
    most = maxima or {}
    options = [
        Option(name, name, note=str(value) if most.get(name) is None else f"{value} / {most[name]}")
        for name, value in counters.items()
    ]
    name = form.option(
        "counter", tr("tools.which"), [*options, Option("", Word("tools.new_counter"))], key="N"
    )
    name = name or form.text("name", tr("tools.name"), required=True)
    less = max(0, counters[name] - 1) if name in counters else None
    present = Present(name, counters.get(name), highest=most.get(name))
    return name, new_value(form, f"value:{less}", tr("tools.value"), present, less)


def _mark(fight: Fight[Any], actor: str, form: Form) -> Command:
    one = subject(form, fight, actor)
    return commands.Mark(
        target=one.id,
        own_dice=form.flag(f"own_dice:{one.id}", tr("tools.own_dice"), one.own_dice, key="D"),
        gm_only=form.flag(f"gm_only:{one.id}", tr("tools.gm_only"), one.gm_only, key="F3"),
        name=form.text(f"name:{one.id}", tr("tools.name"), one.name, required=True, key="N"),
        side=form.text(f"side:{one.id}", tr("tools.side"), one.side, required=True, key="F2"),
    )


def _reveal(fight: Fight[Any], actor: str, form: Form) -> Command:
    hidden = [id for id, one in fight.who.items() if one.gm_only]
    meant = [form.selected] if form.selected in hidden else hidden
    first, *others = form.targets("targets", tr("tools.who"), meant, among=hidden) or hidden
    return commands.Mark(target=first, others=tuple(others), gm_only=False)


def _note(fight: Fight[Any], actor: str, form: Form) -> Command:
    return commands.Note(text=form.text("text", tr("tools.note_text"), required=True))


def _leave(fight: Fight[Any], actor: str, form: Form) -> Command:
    return commands.Leave(actor=subject(form, fight, actor).id)


def _end_fight(leader: str, fight: Fight[Any], actor: str, form: Form) -> Command:
    standing = fight.standing_sides()
    likely = fight.winner or (standing.pop() if len(standing) == 1 else leader)
    options = [Option("", Word("tools.no_winner")), *(Option(side, side) for side in fight.sides())]
    return commands.EndFight(winner=form.option("winner", tr("tools.winner"), options, likely, key="N"))


def improvised(form: Form, actor: str) -> dict[str, Any]:
    """The fields that an improvised action has in any system (GM-6)."""
    fields: dict[str, Any] = {"actor": actor}
    fields["targets"] = form.targets("targets", tr("tools.targets"), shares=True, empty=tr("tools.nobody"))
    fields["note"] = form.text("note", tr("tools.what_they_do"), key="N")
    check, damage = FormulaUse(True, actor), FormulaUse(False, actor)
    fields["check"] = (
        form.text("check", tr("tools.check"), hint=tr("tools.check_hint"), key="K", formula=check) or None
    )
    fields["difficulty"] = form.number("difficulty", tr("tools.difficulty"))
    fields["damage"] = (
        form.text("damage", tr("tools.damage"), hint=tr("tools.amount_hint"), key="D", formula=damage) or None
    )
    if fields["check"]:
        fields["rival"] = form.target("rival", tr("tools.rival"), key="V", empty=tr("tools.nobody")) or None
    if fields.get("rival"):
        theirs = FormulaUse(True, fields["rival"])
        fields["rival_check"] = (
            form.text("rival_check", tr("tools.rival_check"), empty=fields["check"], formula=theirs) or None
        )
    if fields["damage"]:
        fields["ignores_armor"] = form.flag("ignores_armor", tr("tools.ignores_armor"), key="B")
    return fields
