"""A GM, players and steps from elsewhere, all at random: the step in hand always fits the fight."""

from contextlib import suppress
from random import Random

import pytest

from gm_assistant.rules.core.answers import Choice
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.demos import create_demo
from gm_assistant.views.core.form import OptionPick, TargetPick, TextPick
from tests.services.night import do


def pick_something(composer, random):
    if not composer.form.picks:
        return
    pick = random.choice(composer.form.missing or composer.form.picks)
    if isinstance(pick, OptionPick):
        composer.pick(pick.name, random.choice(pick.options).value)
    elif isinstance(pick, TargetPick):
        among = pick.among or list(composer.play.fight.who)
        composer.pick(pick.name, {random.choice(among): "whole"})
    elif isinstance(pick, TextPick):
        composer.pick(pick.name, random.choice(("2", "-1", "+3", "d6")))


def answer_something(questions, question, random):
    asked = question.asked
    if isinstance(asked, Roll):
        value = ()
    else:
        value = random.choice(asked.options).value if isinstance(asked, Choice) else asked.suggested
    questions.answer(question.id, question.revision, value, speaks_for={question.put_to})


def step_from_elsewhere(play, random):
    one = random.choice(list(play.fight.who))
    roll = random.random()
    if roll < 0.3:
        play.undo()
    elif roll < 0.35 and len(play.fight.who) > 3:
        do(play, "leave", actor=one)
    else:
        do(play, "set_life", target=one, life=random.choice((0, 9, 30)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", ["irn", "anima"])
def test_random_use_breaks_nothing_and_only_a_submission_stores(system, seed):
    random = Random(seed)
    with create_demo(system) as campaign:
        play, session = campaign.current(), Session(campaign, Random(seed))
        questions, composer = session.questions(play), session.composer(play)
        usable = lambda: [it.id for it in composer.actions if it.id not in ("end_fight", "leave")]  # noqa: E731
        quiet = [
            lambda: composer.choose(random.choice(usable())),
            lambda: composer.select(random.choice(list(play.fight.who))),
            lambda: pick_something(composer, random),
            lambda: pick_something(composer, random),
            composer.back,
            composer.announce,
            composer.force,
            composer.renew,
        ]
        stored = 0
        for _ in range(300):
            if play.fight.over:
                composer.undo()
            before, roll = play.history.recent, random.random()
            with suppress(Refused):
                if roll < 0.08:
                    step_from_elsewhere(play, random)
                elif roll < 0.4:
                    composer.submit(ask_all=roll < 0.2)
                    stored += play.history.recent is not before
                elif roll < 0.7 and (asked := questions.open()):
                    answer_something(questions, random.choice(asked), random)
                else:
                    random.choice(quiet)()
            asked = questions.open()
            assert roll < 0.4 or play.history.recent is before
            assert len({it.id for it in asked}) == len(asked)
            assert composer.actor in ("", *play.fight.who)
            assert tuple(roll for roll, _ in composer.dice.lines) == composer.rolls
            composer.outlook()
        assert stored > 5
