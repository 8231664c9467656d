import doctest
from pathlib import Path

import pytest

from gm_assistant import api, systems

PAGE = Path(__file__).parent.parent / "docs" / "api.md"


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(systems, "_systems", dict(systems._systems))
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 25) == (0, True)


def test_every_name_is_listed():
    assert [name for name in api.__all__ if f"`{name}`" not in PAGE.read_text("utf-8")] == []


def test_a_step_with_no_meaning_is_named(tmp_path):
    with api.Campaign.create(tmp_path / "a.db", "irn", "") as campaign:
        play = api.start_fight(campaign, "", [])
        with pytest.raises(ValueError, match="no step 'atack'"):
            api.take(play, "atack")
        with pytest.raises(api.Refused, match="unknown_name"):
            api.odds(play, "attack", actor="A", target="B")


@pytest.fixture
def duel(tmp_path):
    with api.Campaign.create(str(tmp_path / "a.db"), "irn", "") as campaign:
        skills = [{"name": "Bow", "damage": "d6"}]
        ids = [api.add_sheet(campaign, name=name, kind="pc", life=20, skills=skills) for name in "AB"]
        yield api.start_fight(campaign, "", [api.Group(sheet_id=id, side=f"side {id}") for id in ids])


def test_dice_are_written_as_in_a_scenario(duel):
    api.take(duel, "begin_round", dice={"A": 15, "B": (4,)})
    assert [one.now.reaction for one in duel.fight.who.values()] == [15, 4]
    api.take(duel, "attack", actor="A", target="B", dice={"A": [{"dice": [3, 18], "modifier": -2}, 4]})
    assert duel.fight.who["B"].life == 16


def test_a_misspelt_roller_is_refused(duel):
    with pytest.raises(api.Refused) as refused:
        api.take(duel, "begin_round", dice={"Ay": [15]})
    assert "Ay" in api.reasons_text(refused.value.reasons)
    assert not duel.fight.order


def test_an_unknown_sheet_is_not_called_damage(duel):
    with pytest.raises(ValueError, match="no sheet with the id 99"):
        api.start_fight(duel.campaign, "", [api.Group(sheet_id=99, side="Foes")])


def test_an_edit_reaches_a_fight_that_catches_up(duel):
    campaign, id = duel.campaign, duel.fight.who["A"].sheet_id
    campaign.roster.save(id, api.sheets(campaign)[id].but(armor=2))
    campaign.catch_up(duel)
    assert duel.fight.who["A"].sheet.armor == 2
