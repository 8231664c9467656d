"""The next form is planned while a step is on its way to the disk."""

import os
import shutil
from random import Random

import pytest

from benchmarks.fights import melee, record
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.session.draft import Draft
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.demos import create_demo
from tests.database.support import commit_refused, fails, run
from tests.database.victims import CAN_FORK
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


_KILLER = """
    import random
    from tests.database.victims import run_and_kill
    chance = random.Random(1)
    for file in sorted(path.glob("*.db")):
        victim = "tests.services.session.playing_on", "press_enter_for_ever", [file]
        shown, killed = run_and_kill(*victim, 1, chance.uniform(0, 0.03))
        assert killed
        print(int(shown[-1]))
"""


def test_a_kill_at_any_moment_leaves_the_last_step_that_was_told_of_or_the_next(tmp_path):
    """STORAGE_KILLS sets how many kills."""
    kills = int(os.environ.get("STORAGE_KILLS", 12 if CAN_FORK else 2))
    record(first := tmp_path / "first", melee(8, life=10_000), 1)
    paths = sorted(shutil.copyfile(first, tmp_path / f"{number}.db") for number in range(kills))
    for path, told in zip(paths, map(int, run(_KILLER, tmp_path)), strict=True):
        with Campaign.open(path) as campaign:
            assert campaign.current().history.cursor in (told, told + 1)
