"""The GM's tool for fleeing, surrendering and returning (GM-9), and how it shows beside a name."""

from functools import partial

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command, Flee, Return, Surrender
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import Action, Form
from gm_assistant.views.core.tracker import Chip

_KEYS: dict[type[Flee | Surrender | Return], str] = {Flee: "F", Surrender: "S", Return: "B"}


def away_chips(one: Combatant) -> tuple[Chip, ...]:
    return (Chip(tr(f"away.chip_{one.away}"), "warning"),) if one.away else ()


def away_action(fight: AnyFight, actor: str) -> Action:
    return Action(
        "away", tr("away.tool"), "Shift+F", partial(_plan, fight, actor), "gm", confirm=tr("away.confirm")
    )


def _plan(fight: AnyFight, actor: str, form: Form) -> Command:
    ids = list(form.targets("targets", tr("tools.who"), [actor] if actor else []))
    first = fight.get(ids[0] if ids else "")
    options = [Option(kind.do, Word(f"away.{kind.do}"), key) for kind, key in _KEYS.items()]
    do = form.option("how", tr("tools.what"), options, "return" if first.away else "flee")
    if form.flag("side", tr("away.whole_side"), key="A"):
        side = [one for one in fight.who.values() if one.side == first.side and one.life]
        ids += [one.id for one in side if bool(one.away) == (do == "return") and one.id not in ids]
    kind = next(kind for kind in _KEYS if kind.do == do)
    return kind(actor=first.id, others=tuple(ids[1:]))
