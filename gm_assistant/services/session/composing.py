"""From an action and the GM's picks to a command, with all that can be said of it before it is taken."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from pydantic import ValidationError

from gm_assistant.rules.core.answers import Question, TableAnswers
from gm_assistant.rules.core.chances import Odds, TooLarge
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll, Tweaks
from gm_assistant.rules.core.events import Reason, Refused, UnknownName
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.step import F
from gm_assistant.text.problems import problems_of
from gm_assistant.views.core.form import Action, Form, OptionPick, Shelf, no_books


@dataclass
class Plan:
    action: Action
    form: Form
    command: Command | None = None  # None while a pick is missing or not valid
    reasons: list[Reason] = field(default_factory=list)
    problem: str = ""

    @property
    def forcible(self) -> bool:
        return self.command is not None and all(reason.forcible for reason in self.reasons)


class Outlook(NamedTuple):
    odds: Odds | None = None
    too_large: bool = False


def plan(
    ruleset: Ruleset[F],
    fight: F,
    action: Action,
    picked: Mapping[str, object],
    selected: str = "",
    shelf: Shelf = no_books,
) -> Plan:
    made = Plan(action, Form(picked, selected, shelf))
    try:
        command = action.plan(made.form)
    except ValidationError as error:
        made.problem = "" if made.form.missing else problems_of(error)[0].message
    except UnknownName as unknown:
        made.reasons = [] if made.form.missing else list(unknown.reasons)
    except Refused as refused:
        made.reasons = list(refused.reasons)
    else:
        if not made.form.missing:
            made.command, made.reasons = command, ruleset.check(fight, command)
    return made


def alternatives(
    ruleset: Ruleset[F], fight: F, made: Plan, pick: OptionPick, picked: Mapping[str, object]
) -> list[Plan]:
    """The plan as it would be under each option of one pick."""
    return [
        made
        if option.value == pick.value
        else plan(ruleset, fight, made.action, {**picked, pick.name: option.value}, made.form.selected)
        for option in pick.options
    ]


def outlook(ruleset: Ruleset[F], fight: F, made: Plan, tweaks: Tweaks) -> Outlook:
    if made.command is None or not made.forcible:
        return Outlook()
    try:
        return Outlook(ruleset.odds(fight, made.command, tweaks))
    except TooLarge:
        return Outlook(too_large=True)


def outlook_midway(question: Question, answer: object, tweaks: Tweaks) -> Outlook:
    """For a question in the middle of a step, such as the answer to a return strike."""
    try:
        return Outlook(question.forecast(answer, tweaks) if question.forecast else None)
    except TooLarge:
        return Outlook(too_large=True)


def first_rolls(ruleset: Ruleset[F], fight: F, command: Command) -> tuple[Roll, ...]:
    """The dice that the command asks for before anything else."""
    try:
        ruleset.run(fight, command, TableAnswers([], Random(0), ask=None), force=True)
    except Question as question:
        return question.rolls
    except Refused:
        pass
    return ()


def try_out(ruleset: Ruleset[F], fight: F, made: Plan) -> tuple[tuple[Roll, ...], list[Reason]]:
    """The plan's first dice, and every reason against it that shows before they are rolled."""
    reasons = list(made.reasons)
    if made.command is None or not made.forcible:
        return (), reasons
    # A rule may object on the way to what `check` lets pass, and only a run without force shows that.
    for force in (True,) if reasons else (False, True):
        try:
            ruleset.run(fight, made.command, TableAnswers([], Random(0), ask=None), force)
        except Question as question:
            return question.rolls, reasons
        except Refused as refused:
            reasons += [reason for reason in refused.reasons if reason not in reasons]
        else:
            break
    return (), reasons
