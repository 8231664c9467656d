"""Amending an earlier step (GM-8), through scenarios and the services."""

from pathlib import Path
from random import Random
from shutil import copy

import pytest

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.amendment import Amendment, is_amendable
from gm_assistant.services.fights.lineups import join_command
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.scenarios import export_scenario, play_steps, rehearse, set_up
from gm_assistant.services.viewers.audience import audience_of
from gm_assistant.text.sentences import line_of

FIGHT = """
system = "irn"
characters = [
  { name = "Anna", side = "party", kind = "pc", life = 20, skills = [{ name = "Sword", damage = "d8" }] },
  { name = "Thug", side = "foes", life = 7, skills = [{ name = "Club", damage = "d6" }] },
  { name = "Rat", side = "foes", life = 9 },
]
steps = [
  { do = "begin_round", dice = { Anna = 10, Thug = 10, Rat = 9 } },
  { do = "attack", actor = "Anna", target = "Thug", dice.Anna = [{ dice = 15, modifier = 1 }, 2] },
  { do = "attack", actor = "Thug", target = "Anna", dice.Thug = [12, 3] },
  %s
]
"""


@pytest.fixture
def played(tmp_path):
    with Campaign.create(tmp_path / "amend.db", "irn", "Test") as campaign:

        def played(steps=""):
            scenario = parse_scenario(FIGHT % steps)
            play = set_up(campaign, scenario, "Fight")
            assert [it for step in play_steps(play, scenario) for it in step.failures] == []
            assert campaign.system.ruleset.snapshot(rehearse(scenario)) == play.snapshot()
            return play

        yield played


def log_of(play):
    return "\n".join(str(line_of(record)) for entry in play.history.entries() for record in entry.events)


def lives(play):
    return [one.life for one in play.fight.who.values()]


def amend_die(play, number, line, face):
    composer = Session(play.campaign, Random(0)).composer(play)
    composer.amend(number)
    composer.dice.lines[line][1].set_face(0, str(face))
    composer.dice_changed()
    composer.submit()


def refusal_of(play, number):
    with pytest.raises(Refused) as caught:
        Amendment(play, number)
    return caught.value.reasons[0].key


def test_another_target_takes_the_same_dice_and_modifier(played):
    play = played('{ do = "amend", step = 2, target = "Rat", dice.Anna = 14 }')
    assert lives(play) == [17, 7, 7]
    assert "Anna hits Rat: −2 · 15 (die 14 + rank 0 + modifier 1)" in log_of(play)


def test_a_later_step_that_is_now_refused_must_be_forced_or_dropped(played):
    fells = '{ do = "amend", step = 2, dice.Anna = [15, 8], %s },'
    assert lives(played(fells % 'refused = "GM-2"')) == [17, 5, 9]
    forced, dropped = played(fells % "force = true"), played(fells % "dropping = 3")
    assert (lives(forced), lives(dropped)) == ([17, 0, 9], [20, 0, 9])
    assert "The GM overrules GM-2" in log_of(forced)
    assert "Dropped by an amendment: Thug hits Anna" in log_of(dropped)
    assert [step.do for step in parse_scenario(export_scenario(dropped)).steps] == ["begin_round", "attack"]
    audience = audience_of(dropped)
    seen = [line.text for entry in dropped.history.entries() for line in audience.lines(entry)]
    assert seen == ["Round 1", "Anna hits Thug: −8", "Thug is down"]


def test_amending_twice_is_undone_one_amendment_at_a_time(played):
    play = played(
        """{ do = "amend", step = 3, dice.Thug = [12, 6] },
           { do = "hurt", targets = "Rat", amount = 1 },
           { do = "amend", step = 2, dice.Anna = [15, 4] },"""
    )
    states = [[14, 3, 8], [14, 5, 8], [14, 5, 9], [17, 5, 9], [20, 5, 9]]
    for state in states[:-1]:
        assert lives(play) == state
        play.undo()
    for state in states[:0:-1]:
        assert lives(play) == state
        play.redo()
    assert lives(play) == states[0]


def test_the_party_gets_the_amended_wounds_and_a_finished_fight_says_why_not(played):
    play = played('{ do = "amend", step = 3, dice.Thug = [12, 6] }, { do = "end_fight" }')
    party = play.campaign.party()
    assert party.fight.who["Anna"].life == 14
    assert refusal_of(play, 2) == "amend.fight_over"
    assert refusal_of(party, party.history.cursor) == "amend.automatic"


def test_a_step_of_the_apps_own_is_kept_but_cannot_be_amended(played):
    play = played()
    id = play.fight.who["Thug"].sheet_id
    play.campaign.roster.save(id, play.campaign.roster.get(id).but(life=30))
    play.campaign.catch_up(play)
    assert refusal_of(play, 4) == "amend.automatic"
    amend_die(play, 2, 0, 1)
    assert (lives(play), next(play.history.entries(4)).automatic) == ([17, 30, 9], True)
    assert refusal_of(play, 5) == "amend.not_a_step"


def test_one_who_left_and_joined_again_has_the_amended_wound(played):
    play = played()
    sheet_id = play.fight.who["Anna"].sheet_id
    play.do(play.system.ruleset.command("leave", actor="Anna"), ScriptedAnswers(Random(0)))
    play.do(join_command(play, sheet_id, 1, "party"), ScriptedAnswers(Random(0)))
    amend_die(play, 3, 1, 6)
    assert play.fight.who["Anna"].life == 14


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("step = 9", "earlier step"),
        ('step = 2, taget = "Rat"', "target"),
        ('step = 2, target = "Ratt"', "Rat"),
        ('step = 2, defense = "duck"', "dodge"),
    ],
)
def test_a_faulty_amend_step_is_named(step, said):
    with pytest.raises(BadFile) as caught:
        rehearse(parse_scenario(FIGHT % f'{{ do = "amend", {step} }}'))
    assert said in str(caught.value)


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_a_step_that_the_release_stored_is_amended_and_given_back(system, tmp_path):
    kept = Path(__file__).parents[1] / f"compatibility/kept/{system}-v1.gmcampaign"
    with Campaign.open(Path(copy(kept, tmp_path))) as campaign:
        plays = [campaign.play(it.id) for it in campaign.encounters.of("running")]
        steps = [(play, it) for play in plays for it in play.history.entries() if "dice" in it.direction]
        play, entry = next((play, it) for play, it in reversed(steps) if is_amendable(it))
        fight, log = play.fight, list(play.history.entries())
        composer = Session(campaign, Random(0)).composer(play)
        composer.amend(entry.number)
        composer.dice.lines[0][1].modifier = "+1"
        composer.dice_changed()
        while composer.amending:
            composer.force()
            composer.submit()
        assert "modifier 1" in "".join(
            map(str, map(line_of, next(play.history.entries(entry.number)).events))
        )
        play.undo()
        assert (play.fight, list(play.history.entries())) == (fight, log)
