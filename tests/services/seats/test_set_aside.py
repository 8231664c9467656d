"""The GM opens another form while players are in the middle of a step."""

import pytest

from gm_assistant.rules.core.events import Refused
from gm_assistant.services.session.foes import Foes
from tests.services.seats.fights import anima, irn, round_of, strike_at_mira


@pytest.fixture
def hit(sit_down):
    """Mira has hit with a 19, and is asked for her damage."""
    table = sit_down(irn(round_of("Mira")), "Mira", "Zlata")
    table.phones[0].press()
    table.phones[0].roll(19)
    assert table.phones[0].card["title"].startswith("Damage")
    return table


def command(table, name, **fields):
    return table.play.system.ruleset.command(name, **fields)


def write_a_note(table):
    table.composer.choose("note")
    table.composer.pick("text", "Rain")
    table.enter()


def look_at_a_foe(table):
    table.composer.select("Thug")
    table.composer.back()


def open_a_tool(table):
    table.composer.choose("note")
    table.composer.back()


def drag_something(table):
    table.composer.take(command(table, "set_life", target="Zlata", life=7))


def choose_the_same(table):
    table.composer.choose("attack")


@pytest.mark.parametrize("other", [write_a_note, look_at_a_foe, open_a_tool, drag_something, choose_the_same])
def test_a_players_step_comes_back_with_every_die(hit, other):
    thrown = list(hit.composer.question.thrown)
    other(hit)
    assert list(hit.composer.question.thrown) == thrown
    hit.phones[0].roll(2, 3)
    assert (hit.last["do"], hit.last["dice"]["Mira"], hit.fight.who["Thug"].life) == ("attack", [19, 5], 771)


def test_meanwhile_both_are_told_and_the_player_cannot_roll_anew(hit):
    mira = hit.phones[0]
    hit.composer.select("Thug")
    assert (mira.kind, mira.card["buttons"]) == ("wait", [])
    assert "dice are kept" in mira.text and hit.composer.word.key == "session.set_aside"
    assert not hit.waited


def test_anothers_step_waits_behind_it(hit):
    mira, zlata = hit.phones
    hit.composer.select("Thug")
    zlata.press("open")
    zlata.do("act")
    zlata.press()
    assert zlata.kind == "proposed"
    hit.composer.back()
    assert zlata.kind == "proposed"
    mira.roll(2, 3)
    assert hit.last["dice"]["Mira"] == [19, 5]


def test_it_lapses_when_the_gm_acts_for_that_player(hit):
    hit.composer.choose("done")
    hit.enter()
    assert hit.composer.question is None and "moved on" in hit.phones[0].card["notes"][0]


def test_it_lapses_when_its_target_leaves(hit):
    hit.composer.take(command(hit, "leave", actor="Thug"))
    assert (hit.composer.question, hit.composer.set_aside, hit.composer.sent_by) == (None, [], "")


def test_it_lapses_with_an_undo(hit):
    hit.composer.select("Thug")
    hit.composer.undo()
    hit.composer.reset()
    assert (hit.composer.question, hit.composer.plan.action.id) == (None, "begin_round")


def test_playing_the_foes_does_not_throw_it_away(hit):
    with pytest.raises(Refused):
        Foes(hit.composer).play()
    assert hit.phones[0].card["title"].startswith("Damage")


def test_a_die_given_against_the_gms_strike_is_kept(sit_down):
    table = sit_down(irn(round_of("Thug")).replace("life = 777", "life = 777\nown_dice = true"), "Mira")
    strike_at_mira(table)
    table.phones[0].play_on()
    table.phones[0].roll(17)
    write_a_note(table)
    assert {roll.roller: entry.shown(roll) for roll, entry in table.composer.dice.lines}["Mira"] == (17,)


def test_a_sides_initiative_die_is_kept(sit_down):
    table = sit_down(anima(), "Red", "Blue")
    red, blue = table.phones
    while table.composer.plan.action.id != "begin_turn":
        assert red.play_on() or blue.play_on()
    red.roll(9)
    write_a_note(table)
    assert red.kind == "wait"
    blue.roll(2)
    assert table.last["dice"] == {"Red": [9], "Blue": [2]}
