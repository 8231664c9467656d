"""Checks by a Skill or stat (GM-6), and those who flee or surrender (GM-9), outside the rules proper."""

from fractions import Fraction

import pytest

from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.forecasting.playouts import Playouts, Trial
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.scenarios import play_steps, set_up
from gm_assistant.services.viewers.audience import audience_of
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.services.viewers.viewer import SCREEN, seat
from gm_assistant.text.sentences import line_of

FIGHT = """
system = "irn"
house_rules = { %s }
steps = [%s]

[[characters]]
name = "Anna"
side = "party"
kind = "pc"
own_dice = true
life = 20
stats = { Wits = 12 }
skills = [{ name = "Sword", damage = "d8" }, { name = "Stealth", kind = "other", rank = 3 }]

[[characters]]
name = "Boris"
side = "party"
kind = "pc"
life = 20

[[characters]]
name = "Thug"
side = "foes"
life = 9
stats = { Wits = 2 }
skills = [{ name = "Club", damage = "d6" }]
"""


@pytest.fixture
def played(tmp_path):
    with Campaign.create(tmp_path / "checks.db", "irn", "Test") as campaign:

        def played(steps="", rules=""):
            scenario = parse_scenario(FIGHT % (rules, steps))
            play = set_up(campaign, scenario, "Fight")
            assert [it for step in play_steps(play, scenario) for it in step.failures] == []
            return play

        yield played


def last_lines(play):
    return [f"{line.text} · {line.detail}" for line in map(line_of, play.history.last.events)]


def test_a_group_rolls_against_a_number_and_an_untrained_one_has_rank_0(played):
    step = '{ do = "check", actor = "Anna", others = ["Boris"], by = "Stealth", difficulty = 12, dice = %s }'
    assert last_lines(played(step % "{ Anna = 9, Boris = 11 }")) == [
        "Anna makes a check (Stealth): success · Stealth: 12 (die 9 + rank 3) against 12",
        "Boris makes a check: failure · Stealth: 11 (die 11 + rank 0) against 12",
        "Successes: 1 of 2 · ",
    ]


def test_a_rival_rolls_their_own_check_and_wins_a_tie(played):
    step = '{ do = "check", actor = "Anna", by = "Stealth", rival = "Thug", rival_by = "Wits", dice = %s }'
    assert last_lines(played(step % "{ Anna = 9, Thug = 10 }")) == [
        "Anna makes a check (Stealth): failure · Stealth: 12 (die 9 + rank 3) against 12",
        "Thug makes a check: 12 · Wits: 12 (die 10 + Wits 2)",
    ]


def test_a_stat_that_the_sheet_lacks_is_refused(played):
    assert not played('{ do = "check", actor = "Boris", by = "Wits", refused = "GM-6" }').history.last


@pytest.mark.parametrize(
    ("rules", "fields", "chance"),
    [
        ("", {"by": "Stealth", "difficulty": 12}, Fraction(12, 20)),
        ('stat_check = "d20 under stat"', {"by": "Wits"}, Fraction(12, 20)),
        ('stat_check = "к20 + параметр"', {"by": "Wits", "difficulty": 32}, Fraction(1, 20)),
        ('skill_check = "(rank)d6>=4"', {"by": "Stealth", "difficulty": 3}, Fraction(1, 8)),
        ("", {"formula": "d2", "rival": "Thug"}, Fraction(1, 4)),
    ],
)
def test_the_odds_follow_the_tables_dice(played, rules, fields, chance):
    play = played(rules=rules)
    ruleset = play.system.ruleset
    assert ruleset.odds(play.fight, ruleset.command("check", actor="Anna", **fields), {}).hit == chance


def test_a_secret_check_reaches_no_player_not_even_as_a_critical_or_a_question(played):
    step = '{ do = "check", actor = "Anna", by = "Wits", secret = true, note = "Ambush", dice.Anna = 20 }'
    play = played(step, 'critical = "20"')
    assert len(play.history.last.events) == 3
    for viewer in (SCREEN, seat("Anna")):
        assert audience_of(play, viewer).lines(play.history.last) == []
        assert player_view(play, viewer).last == ()
    questions = Session(play.campaign).questions(play)
    questions.composer.choose("check")
    questions.composer.pick("secret", True)
    questions.composer.announce()
    assert "roll.check" not in repr(questions.open())
    questions.composer.pick("secret", False)
    assert "roll.check" in repr(questions.open())


def test_one_who_fled_is_shown_so_and_comes_home_with_her_wounds(played):
    play = played('{ do = "hurt", targets = "Anna", amount = 5 }, { do = "flee", actor = "Anna" }')
    assert next((row.name, row.down, row.chips) for row in player_view(play).rows) == (
        "Anna",
        False,
        ("fled",),
    )
    composer = Session(play.campaign).composer(play)
    composer.take(play.system.ruleset.command("end_fight"))
    anna = play.campaign.party().fight.who["Anna"]
    assert (anna.life, anna.away) == (15, "")


def test_the_simulator_neither_plays_nor_strikes_one_who_has_surrendered(played):
    play = played('{ do = "surrender", actor = "Anna" }')
    playouts = Playouts(Trial("irn", play.fight))
    tally = playouts.tally(range(10))
    assert (tally.wins, tally.falls) == ({"foes": 10}, {"Boris": 10})
