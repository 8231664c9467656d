from pathlib import Path

import pytest

from database.errors import StorageError
from tests.services.seats.fights import irn, round_of


def test_a_step_waits_while_the_gm_types_and_then_goes_in(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    table.composer.choose("note")
    table.composer.pick("text", "Rain")
    mira.press()
    assert (mira.kind, table.composer.plan.command.text) == ("proposed", "Rain")
    table.enter()
    assert (table.last["do"], mira.kind, table.players.proposals) == ("note", "roll", [])


def test_a_step_with_no_question_passes_beside_the_gms_form(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    table.composer.choose("note")
    table.composer.pick("text", "Rain")
    table.phones[0].do("done")
    table.phones[0].press()
    assert (table.last["do"], table.composer.plan.command.text) == ("done", "Rain")


def test_steps_may_wait_for_the_gms_key_or_no(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    table.players.steps_wait = True
    mira.press()
    assert [(it.place.name, it.what) for it in table.players.proposals] == [("Mira", "Strike: Thug")]
    table.players.decline()
    assert mira.card["notes"][0] == "The GM has said no to your step."
    mira.press()
    mira.press("withdraw")
    assert not table.players.proposals
    mira.press()
    table.players.approve()
    mira.roll(1)
    assert table.last["do"] == "attack"


def test_a_waiting_step_lapses_when_the_gm_takes_that_turn(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    table.players.steps_wait = True
    table.phones[0].press()
    table.composer.choose("done")
    table.enter()
    assert not table.players.proposals
    assert "moved on" in table.phones[0].card["notes"][0]


def test_a_step_that_the_gm_clears_is_told_of(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    table.phones[0].press()
    table.composer.back()
    assert "cleared your step" in table.phones[0].card["notes"][0]


def test_an_improvised_action_is_only_a_suggestion(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    mira.do("improvise")
    assert {it["name"] for it in mira.card["groups"]} == {"action", "targets", "note", "cost"}
    mira.must(group="note", value="I swing on the <b>rope</b>")
    mira.press()
    table.players.approve()
    assert table.last["do"] == "begin_round"
    assert table.composer.plan.command.note == "I swing on the <b>rope</b>"


@pytest.mark.parametrize("action", ["done", "attack"])
def test_a_step_that_the_disk_fails_is_left_for_the_gm(sit_down, monkeypatch, action):
    def fail(*_):
        raise StorageError("disk_full", Path("campaign"))

    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    with monkeypatch.context() as patch:
        patch.setattr(table.play.history, "append", fail)
        mira.do(action)
        mira.press()
        if action == "attack":
            assert "not be stored" in mira.send(roll=mira.card["roll"]["name"], faces=[1])["says"]
            table.composer.pick("defense:Thug", "none")
    table.players.approve()
    assert table.composer.word.key == "seat_play.store_again"
    table.enter()
    assert table.last["do"] == action
