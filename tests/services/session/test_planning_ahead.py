"""The next form is planned while a step is on its way to the disk."""

from random import Random

import pytest

from gm_assistant.rules.core.events import Refused
from gm_assistant.services.session.draft import Draft
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.demos import create_demo
from tests.database.support import commit_refused, fails
from tests.services.session.test_random_use import pick_something


def seen(composer):
    plan, draft = composer.plan, composer.draft
    return (
        composer.actor,
        [(it.id, it.label) for it in composer.actions],
        plan and (plan.action.id, plan.command, plan.form.picks),
        (composer.rolls, composer.reasons, draft.cautions, draft.choices, draft.trail),
        (composer.dice.typed(), composer.outlook(), composer.word, composer.play.fight.who),
    )


def forms_of_a_game(system, seed):
    random, forms = Random(seed), []
    with create_demo(system) as campaign:
        composer = Session(campaign, Random(seed)).composer(campaign.current())
        for _ in range(120):
            roll = random.random()
            try:
                if roll < 0.08 or composer.play.fight.over:
                    composer.undo()
                elif roll < 0.2 or composer.form.missing:
                    pick_something(composer, random)
                else:
                    composer.force()
                    composer.submit()
            except Refused:
                usable = [it.id for it in composer.actions if it.id not in ("end_fight", "leave")]
                composer.choose(random.choice(usable))
            forms.append(seen(composer))
    return forms


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", ["irn", "anima"])
def test_a_form_planned_ahead_is_the_one_that_would_have_been_planned_afterwards(system, seed, monkeypatch):
    taken, begin_as = [], Draft.begin_as
    monkeypatch.setattr(Draft, "begin_as", lambda *them: taken.append(begin_as(*them)))
    ahead = forms_of_a_game(system, seed)
    assert len(taken) > 15
    monkeypatch.setattr(Draft, "next_ahead", lambda self: None)
    assert forms_of_a_game(system, seed) == ahead


def test_a_commit_that_fails_leaves_the_form_as_it_was_and_tells_nobody_of_the_step():
    with create_demo("irn") as campaign:
        play, session, notices = campaign.current(), Session(campaign, Random(1)), []
        composer = session.composer(play)
        for _, entry in composer.dice.lines:
            entry.set_face(0, "3")
        before, fight, cursor = seen(composer), play.fight, play.history.cursor
        session.listen(notices.append)
        with commit_refused(campaign.store.file), fails("in_use"):
            composer.submit()
        assert play.fight is fight and seen(composer) == before and not notices
        composer.submit()
        assert play.history.cursor == cursor + 1 and len(notices) == 1
