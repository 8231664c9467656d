"""The form of a check: who, by what, and against what (GM-6)."""

from functools import partial

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.chances import TooLarge
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.skill_checks import MakeCheck, SkillChecks
from gm_assistant.rules.core.step import F
from gm_assistant.text.catalog import tr
from gm_assistant.text.percent import percent
from gm_assistant.text.sentences import say
from gm_assistant.views.core.form import Action, Form, FormulaUse

_CHANCES_SHOWN = 12


def check_action(checks: SkillChecks[F], fight: F, actor: str, key: str) -> Action:
    plan = partial(_plan, checks, fight, actor)
    return Action("check", tr("checks.title"), key, plan, "gm", confirm=tr("checks.confirm"))


def _plan(checks: SkillChecks[F], fight: F, actor: str, form: Form) -> Command:
    group = _group(fight, actor, form)
    names = {name: label for one in group for name, label in checks.choices(fight, one).items()}
    options = [
        *(Option(name, label) for name, label in names.items()),
        Option(None, Word("checks.formula"), "F"),
    ]
    by = form.option("by", tr("checks.by_what"), options, next(iter(names), None), key="K")
    formula = None
    if by is None:
        use = FormulaUse(True, group[0].id)
        formula = form.text(
            "formula", tr("tray.formula"), required=True, hint=tr("tools.check_hint"), formula=use
        )
    elif lacking := [one.name for one in group if by not in checks.choices(fight, one)]:
        form.remark(tr("checks.lacking", names=", ".join(lacking), what=say(names[by])))
    rival = form.target("rival", tr("tools.rival"), key="V", empty=tr("tools.nobody")) or None
    rival_by = difficulty = None
    if rival:
        theirs = checks.choices(fight, fight.get(rival))
        options = [Option(None, Word("checks.the_same")), *(Option(*it) for it in theirs.items())]
        rival_by = form.option("rival_by", tr("tools.rival_check"), options, key="B")
    else:
        difficulty = form.number("difficulty", tr("tools.difficulty"), key="D")
    command = MakeCheck(
        actor=group[0].id,
        others=tuple(one.id for one in group[1:]),
        by=by,
        formula=formula,
        difficulty=difficulty,
        rival=rival,
        rival_by=rival_by,
        note=form.text("note", tr("tray.note"), hint=tr("tray.note_hint"), key="N"),
        secret=form.flag("secret", tr("tray.secret"), key="F3"),
    )
    if len(group) > 1:
        form.remark(_chances(checks, fight, command, group))
    return command


def _group(fight: F, actor: str, form: Form) -> list[Combatant]:
    """With nobody selected, as before round 1, it is the player characters."""
    heroes = [one.id for one in fight.who.values() if one.sheet.kind == "pc" and one.standing]
    ids = list(form.targets("targets", tr("tools.who"), [actor] if actor else heroes))
    first = fight.get(ids[0] if ids else "")
    if form.flag("whole_side", tr("away.whole_side"), key="A"):
        ids += [one.id for one in fight.who.values() if one.side == first.side and one.standing]
    return [fight.get(id) for id in dict.fromkeys(ids)]


def _chances(checks: SkillChecks[F], fight: F, command: MakeCheck, group: list[Combatant]) -> str:
    shown = command.but(others=command.others[: _CHANCES_SHOWN - 1])
    try:
        chances = checks.chances(fight, shown, {})
    except TooLarge:
        return tr("fight.too_large")
    each = [f"{one.name} {percent(chance)}" for one, chance in zip(group, chances, strict=False)]
    return tr("checks.chances", each=", ".join(each) + "…" * (len(group) > len(each))) if each else ""
