"""The dice tray's form."""

from functools import partial

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command, RollDice
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.finding import OFFERED, matching
from gm_assistant.views.core.form import Action, Form, FormulaUse

TRAY_KEY = "Ctrl+E"


def tray_action(fight: AnyFight, likely: str) -> Action:
    """`likely` is offered first, after nobody."""
    plan = partial(_roll, fight, likely)
    return Action("roll", tr("tray.title"), TRAY_KEY, plan, "aside", confirm=tr("tray.confirm"))


def _roll(fight: AnyFight, likely: str, form: Form) -> Command:
    everyone = sorted(fight.who.values(), key=lambda one: one.id != likely)
    sought = str(form.picked("find", "")).strip()
    found = matching(sought, everyone, lambda one: f"{one.name} {one.number}") if sought else everyone
    options = [Option(one.id, one.name) for one in found[:OFFERED]]
    options.insert(len(options) if sought else 0, Option("", Word("tray.nobody")))
    # The field comes first, and must know whose names to offer.
    actor = str(form.picked("roller", options[0].value))
    if actor not in [option.value for option in options]:
        actor = str(options[0].value)
    formula = form.text(
        "formula", tr("tray.formula"), tr("tray.plain"), required=True, formula=FormulaUse(True, actor)
    )
    note = form.text("note", tr("tray.note"), hint=tr("tray.note_hint"))
    if everyone:
        actor = form.option("roller", tr("tray.who"), options, actor, key="F2")
    if len(everyone) > OFFERED:
        form.text("find", tr("tray.find"), hint=tr("tray.find_hint"), key="F4")
    secret = form.flag("secret", tr("tray.secret"), key="F3")
    return RollDice(formula=formula, actor=actor or None, secret=secret, note=note)
