"""The exact odds of a scenario's last step."""

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.scenario import Scenario
from gm_assistant.rules.core.chances import Odds, TooLarge
from gm_assistant.rules.core.dice import Throw, Tweak
from gm_assistant.services.session.composing import first_rolls
from gm_assistant.services.transfer.scenarios import rehearse
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem
from gm_assistant.text.sentences import reasons_text


def last_step_odds(scenario: Scenario) -> Odds:
    """What its dice show is ignored, but their modifiers and extra dice count. Raises `BadFile`."""
    if not scenario.steps:
        raise BadFile(tr("forecast.no_steps"))
    rehearse(scenario)
    number = len(scenario.steps) - 1
    step, ruleset, fight = scenario.steps[number], scenario.system.ruleset, rehearse(scenario, number)

    def unusable(message: str) -> BadFile:
        return BadFile([Problem(("steps", number), message)])

    if step.command is None:
        raise unusable(tr("forecast.no_odds"))
    reasons = ruleset.check(fight, step.command)
    if reasons and not (step.force and all(reason.forcible for reason in reasons)):
        raise unusable(tr("files.refused", reasons=reasons_text(reasons)))
    best_of = {roll.roller: roll.best_of for roll in first_rolls(ruleset, fight, step.command)}
    tweaks = {
        roller: Tweak(written[0].modifier, max(0, len(written[0].faces) - best_of.get(roller, 1)))
        for roller, written in step.dice.items()
        if written and isinstance(written[0], Throw)
    }
    try:
        odds = ruleset.odds(fight, step.command, tweaks)
    except TooLarge:
        raise unusable(tr("forecast.too_large")) from None
    if odds is None:
        raise unusable(tr("forecast.no_odds"))
    return odds
