"""From an action and the GM's picks to a command, with all that can be said of it before it is taken."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from pydantic import ValidationError

from gm_assistant.rules.core.answers import Question, TableAnswers
from gm_assistant.rules.core.chances import Odds, TooLarge
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll, Tweaks
from gm_assistant.rules.core.events import Reason, Refused, UnknownName
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.text.problems import problems_of
from gm_assistant.views.core.form import Action, Form, OptionPick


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


def plan(ruleset: Ruleset[Any], fight: Any, action: Action, picked: dict[str, Any]) -> Plan:
    made = Plan(action, Form(picked))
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
    ruleset: Ruleset[Any], fight: Any, made: Plan, pick: OptionPick, picked: dict[str, Any]
) -> list[Plan]:
    """The plan as it would be under each option of one pick."""
    return [
        made
        if option.value == pick.value
        else plan(ruleset, fight, made.action, picked | {pick.name: option.value})
        for option in pick.options
    ]


def outlook(ruleset: Ruleset[Any], fight: Any, made: Plan, tweaks: Tweaks) -> Outlook:
    if made.command is None or not made.forcible:
        return Outlook()
    try:
        return Outlook(ruleset.odds(fight, made.command, tweaks))
    except TooLarge:
        return Outlook(too_large=True)


def outlook_midway(question: Question, answer: Any, tweaks: Tweaks) -> Outlook:
    """For a question in the middle of a step, such as the answer to a return strike."""
    try:
        return Outlook(question.forecast(answer, tweaks) if question.forecast else None)
    except TooLarge:
        return Outlook(too_large=True)


def first_rolls(ruleset: Ruleset[Any], fight: Any, command: Command) -> tuple[Roll, ...]:
    """The dice that the command asks for before anything else."""
    try:
        ruleset.run(fight, command, TableAnswers([], Random(0), ask=None), force=True)
    except Question as question:
        return question.rolls
    except Refused:
        pass
    return ()
