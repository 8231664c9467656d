"""Many people answer one step, in any order, while the fight changes."""

import subprocess
import sys
from random import Random

import pytest

from gm_assistant.rules.core.answers import Choice
from gm_assistant.rules.core.dice import Roll, Throw
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.session.attempt import Attempt, Typed
from gm_assistant.services.session.notices import Changed
from gm_assistant.text.catalog import LANGUAGES, speaking
from gm_assistant.text.sentences import reasons_text
from tests.services.night import do
from tests.ui.fights import OWN_DICE, READY, STORM

THREE = """
system = "irn"
characters = [
  { name = "Ann", side = "Party", kind = "pc", life = 9, own_dice = true },
  { name = "Bea", side = "Party", kind = "pc", life = 9, own_dice = true },
  { name = "Cal", side = "Party", kind = "pc", life = 9, own_dice = true },
  { name = "Orc", side = "Foes", life = 9 },
]
"""


def asked(questions, kind=Roll):
    return {it.put_to: it for it in questions.open() if isinstance(it.asked, kind)}


def answer(questions, question, value, by=None):
    questions.answer(question.id, question.revision, value, speaks_for={by or question.put_to})


def refusal(run, *arguments):
    with pytest.raises(Refused) as caught:
        run(*arguments)
    for language in LANGUAGES:
        with speaking(language):
            assert "session." not in reasons_text(caught.value.reasons)
    return caught.value.reasons[0].key


def reactions(play):
    return {id: one.now.reaction for id, one in play.fight.who.items() if id != "Orc"}


def test_three_answer_a_round_out_of_order_while_one_goes_down(sit_down):
    session, play = sit_down(THREE)
    questions, composer = session.questions(play), session.composer(play)
    first = asked(questions)
    assert [id for id, it in first.items() if it.awaited] == ["Ann", "Bea", "Cal"]
    answer(questions, first["Cal"], 3)
    answer(questions, first["Ann"], 20)

    composer.choose("hurt")
    composer.pick("targets", {"Ann": "whole"})
    composer.pick("amount", "9")
    assert asked(questions)["Bea"] == first["Bea"]
    composer.submit()

    assert refusal(answer, questions, first["Bea"], 17) == "session.moved_on"
    assert refusal(composer.submit) == "session.dice_lacking"
    assert list(asked(questions)) == ["Bea", "Orc"]
    answer(questions, asked(questions)["Bea"], 11)
    composer.submit()
    assert reactions(play) == {"Ann": None, "Bea": 11, "Cal": 3}


def test_the_session_loads_no_qt():
    code = "import sys, gm_assistant.services.session.session; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_attempt_keeps_each_die_with_its_roller(sit_down):
    _, play = sit_down(THREE)
    attempt = Attempt(play, play.system.ruleset.command("begin_round"), Random(0))
    assert not attempt.run()
    ann, bea, cal, orc = attempt.question.rolls
    attempt.give_dice([cal, ann], [Typed((3,)), Typed((20,))])
    assert not attempt.run()
    assert attempt.question.rolls == (bea, orc)
    attempt.give([Throw((11,)), Throw((1,))])
    do(play, "set_life", target="Ann", life=0)
    assert attempt.run()
    assert reactions(play) == {"Ann": None, "Bea": 11, "Cal": 3}


def test_an_attempt_takes_answers_given_ahead_in_order(sit_down):
    _, play = sit_down(OWN_DICE)
    attempt = Attempt(play, play.system.ruleset.command("attack", actor="Ann", target="Orc"), Random(0))
    attempt.give([Throw((15,))])
    attempt.give([Throw((1,))])
    assert attempt.take_back()
    attempt.give([Throw((8,))])
    assert attempt.run()
    assert play.fight.who["Orc"].life == 18


def test_a_die_is_asked_for_again_when_the_rules_want_another_kind(sit_down):
    session, play = sit_down(THREE)
    attempt = Attempt(play, play.system.ruleset.command("begin_round"), Random(0))
    attempt.run()
    attempt.give_dice(attempt.question.rolls, [Typed((20,))] * 4)
    session.campaign.set_house_rules(session.campaign.house_rules.but(reaction_check="d6"))
    assert not attempt.run()
    assert [str(roll.dice) for roll in attempt.question.rolls] == ["d6"] * 4


def test_an_answer_from_before_an_undo_is_stale_though_the_cursor_is_the_same(sit_down):
    session, play = sit_down(THREE)
    questions = session.questions(play)
    before, cursor = asked(questions)["Ann"], play.history.cursor
    do(play, "note", text="rain")
    play.undo()
    assert play.history.cursor == cursor
    assert refusal(answer, questions, before, 5) == "session.moved_on"


@pytest.mark.parametrize(
    ("value", "by", "reason"),
    [
        (5, "Bea", "session.not_yours"),
        (5, "Foes", "session.not_yours"),
        (21, "Ann", "refusal.impossible_roll"),
        ((5, 20), "Ann", "session.not_dice"),
        ("5", "Ann", "session.not_dice"),
        (True, "Ann", "session.not_dice"),
    ],
)
def test_a_wrong_answer_is_refused_and_the_question_stays(sit_down, value, by, reason):
    session, play = sit_down(THREE)
    questions = session.questions(play)
    question = asked(questions)["Ann"]
    assert refusal(answer, questions, question, value, by) == reason
    answer(questions, question, 5, by="Party")
    assert refusal(answer, questions, question, 6) == "session.closed"


def test_players_declare_for_themselves_and_a_caster_rolls_nothing(sit_down):
    session, play = sit_down(READY)
    questions = session.questions(play)
    ways = asked(questions, Choice)
    answer(questions, ways["Mag"], ("Storm", True))
    answer(questions, ways["Ann"], ("Bow", False))
    assert refusal(answer, questions, ways["Ann"], ("Axe", False)) == "refusal.no_such_answer"
    *_, targets = (it for it in questions.open() if it.put_to == "Mag")
    answer(questions, targets, {"Orc": "half"})
    session.composer(play).submit()
    who = play.fight.who
    assert (who["Ann"].skill.name, who["Mag"].casting.targets) == ("Bow", {"Orc": "half"})


def test_the_defender_is_asked_and_then_each_roller(sit_down):
    session, play = sit_down(OWN_DICE)
    questions, composer = session.questions(play), session.composer(play)
    composer.pick("target", {"Orc": "whole"})
    assert questions.open() == []
    composer.announce()
    (defence,) = questions.open()
    assert (defence.put_to, defence.asked.suggested, questions.ready) == ("Orc", "dodge", False)
    answer(questions, defence, "parry")
    dice = asked(questions)
    answer(questions, dice["Orc"], 1)
    assert not questions.ready
    answer(questions, dice["Ann"], 20)
    assert questions.ready
    composer.submit()
    (damage,) = questions.open()
    answer(questions, damage, 7)
    composer.submit()
    assert (play.fight.who["Orc"].life, play.history.last.direction["defense"]) == (19, "parry")


def test_the_gm_answers_the_defence_ahead_and_only_the_gm_may_pick_a_barred_one(sit_down):
    session, play = sit_down(OWN_DICE)
    questions, composer = session.questions(play), session.composer(play)
    composer.pick("target", {"Mag": "whole"})
    composer.announce()
    assert refusal(answer, questions, questions.open()[0], "parry") == "irn.no_parry_skill"
    composer.pick("defense:Mag", "none")
    assert [it.asked.purpose for it in questions.open()] == ["roll.attack"]


def test_a_step_that_stopped_half_way_outlives_a_correction(sit_down):
    session, play = sit_down(OWN_DICE)
    questions, composer = session.questions(play), session.composer(play)
    composer.pick("defense:Orc", "none")
    composer.submit([Typed((15,))])
    answer(questions, questions.open()[0], 8)
    do(play, "set_life", target="Orc", life=10)
    assert refusal(composer.submit) == "session.moved_on"
    composer.submit()
    assert play.fight.who["Orc"].life == 4


def test_a_step_that_lost_its_sense_half_way_says_why_and_can_be_forced(sit_down):
    session, play = sit_down(OWN_DICE)
    composer = session.composer(play)
    composer.pick("defense:Orc", "none")
    composer.submit([Typed((15,))])
    do(play, "wait", actor="Ann")
    session.follow()
    assert [reason.rule for reason in composer.reasons] == ["IRN-7"]
    composer.force()
    composer.submit()
    composer.submit([Typed((8,))])
    assert play.fight.who["Orc"].life == 18


def test_a_choice_half_way_is_put_to_its_chooser_and_following_stores_nothing(sit_down):
    session, play = sit_down(STORM)
    questions, composer = session.questions(play), session.composer(play)
    do(play, "set_casting", target="Mag", rounds=1)
    composer.choose("end_round")
    composer.submit()
    (targets,) = questions.open()
    answer(questions, targets, {"Rat": "whole"}, by="Mag")
    do(play, "cancel_cast", actor="Mag")
    assert (questions.open(), questions.ready, play.fight.in_round) == ([], True, True)
    composer.submit()
    assert (play.fight.in_round, play.fight.who["Rat"].life) == (False, 6)


def test_each_change_sends_one_notice_that_says_what_changed(sit_down):
    session, play = sit_down(OWN_DICE)
    questions, composer, heard = session.questions(play), session.composer(play), []
    stop = session.listen(lambda notice: heard.append((notice.revision, notice.changed)))
    composer.pick("defense:Orc", "none")
    composer.submit([Typed((15,))])
    answer(questions, questions.open()[0], ())
    composer.submit()
    stop()
    composer.undo()
    stored = Changed.FIGHT | Changed.STEP
    assert heard == [(0, Changed.PICKS), (0, Changed.STEP), (0, Changed.DICE), (1, stored)]
