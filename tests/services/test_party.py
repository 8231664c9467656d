"""What passes between fights and the party."""

import pytest

from gm_assistant.rules.anima.sheet import AnimaSheet
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.storage.failures import StorageError
from tests.services.night import BANDIT, BARON, HERO, SHEETS, do, edit, lives, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        yield campaign


def fought(campaign, damage=4):
    fight = start(campaign)
    do(fight, "hurt", targets=list(fight.fight.who), amount=str(damage))
    do(fight, "end_fight")
    return fight


def test_wounds_go_back_to_named_characters_and_into_the_next_fight(campaign):
    fought(campaign)
    assert lives(campaign.party()) == {"Hero": 26, "Baron": 16}
    assert lives(start(campaign)) == {"Hero": 26, "Baron": 16, "Bandit": 10}
    assert tuple(campaign.roster.get_many([HERO, BARON, BANDIT]).values()) == SHEETS


def test_effects_and_spells_keep_the_time_that_they_have_left(campaign):
    do(campaign.party(), "pass_time", rounds="10 min")
    fight = start(campaign)
    do(fight, "begin_round", casts={"Hero": {"spell": "Rite", "targets": ["Baron"]}})
    do(fight, "add_effect", targets=["Hero"], effect={"name": "Brief", "rounds": 2})
    do(fight, "add_effect", targets=["Hero"], effect={"name": "Long", "rounds": 4})
    do(fight, "begin_round")
    do(fight, "end_fight")
    party = campaign.party()
    assert party.snapshot()["seconds"] == 620
    assert (party.snapshot()["who"]["Hero"]["casting"], party.snapshot()["who"]["Hero"]["effects"]) == (
        3,
        ["Long"],
    )
    do(party, "pass_time", rounds=1)
    fight = start(campaign)
    do(fight, "pass_time", rounds=1)
    assert (fight.snapshot()["who"]["Hero"]["effects"], lives(fight)["Baron"]) == ([], 20)
    do(fight, "pass_time", rounds=1)
    assert lives(fight)["Baron"] == 16


@pytest.mark.parametrize("screen", ["fight", "party"])
def test_an_ending_is_undone_and_redone_from_either_screen_and_counts_once(campaign, screen):
    fight, party = fought(campaign), campaign.party()
    for _ in range(2):
        (fight if screen == "fight" else party).undo()
        assert (lives(party), fight.fight.over, campaign.encounters.chronicle()) == ({"Hero": 30}, False, [])
        (fight if screen == "fight" else party).redo()
        assert (lives(party), fight.fight.over) == ({"Hero": 26, "Baron": 16}, True)


def test_an_ending_is_not_undone_over_what_the_party_has_done_since(campaign):
    fight = fought(campaign)
    do(campaign.party(), "rest", targets=["Hero"], heal="1")
    edit(campaign, HERO, armor=1)
    before = campaign.party().fight
    with pytest.raises(Refused, match="party_moved_on"):
        fight.undo()
    assert (fight.fight.over, campaign.party().fight) == (True, before)


def test_edited_sheets_and_house_rules_do_not_stand_in_the_way_of_undoing_an_ending(campaign):
    fight = fought(campaign)
    edit(campaign, HERO, life=40)
    campaign.roster.add(SHEETS[0].but(name="Squire"))
    campaign.party()
    campaign.set_house_rules(campaign.house_rules.but(skill_test=5))
    fight.undo()
    assert (lives(campaign.party()), campaign.party().fight.rules.skill_test) == (
        {"Hero": 40, "Squire": 30},
        5,
    )
    fight.redo()
    assert lives(campaign.party()) == {"Hero": 26, "Squire": 30, "Baron": 16}


def test_an_ending_that_cannot_be_stored_reaches_neither_side(campaign, tmp_path):
    fight, party = start(campaign), campaign.party()
    do(fight, "hurt", targets="Hero", amount="4")
    campaign.path.write_bytes(b"")  # Windows lets nobody move an open file
    with pytest.raises(StorageError):
        do(fight, "end_fight")
    assert (fight.fight.over, lives(party)) == (False, {"Hero": 30})
    campaign.carry_on_at(tmp_path / "copy.db")
    do(fight, "end_fight")
    assert lives(party) == {"Hero": 26, "Baron": 20}


def test_of_two_open_fights_the_later_ending_replaces_only_what_it_changed(campaign):
    first, second = start(campaign), start(campaign)
    do(first, "hurt", targets=["Hero", "Baron"], amount="9")
    do(first, "add_effect", targets=["Hero"], effect={"name": "Limp"})
    do(second, "hurt", targets="Baron", amount="2")
    do(first, "end_fight")
    do(second, "end_fight")
    assert lives(campaign.party()) == {"Hero": 21, "Baron": 18}
    assert campaign.party().snapshot()["who"]["Hero"]["effects"] == ["Limp"]


def test_a_wound_healed_during_an_open_fight_does_not_come_back(campaign):
    fought(campaign)
    paused = start(campaign)
    do(campaign.party(), "rest", targets=["Hero"])
    do(paused, "end_fight")
    assert lives(campaign.party())["Hero"] == 30


def test_one_who_flees_takes_the_wounds_home_but_not_the_lost_spell(campaign):
    fight = start(campaign)
    do(fight, "begin_round", casts={"Hero": {"spell": "Rite"}})
    do(fight, "hurt", targets="Hero", amount="7")
    do(fight, "leave", actor="Hero")
    do(fight, "end_fight")
    hero = campaign.party().fight.who["Hero"]
    assert (hero.life, hero.casting) == (23, None)


def test_leaving_a_fight_and_coming_back_heals_nobody(campaign):
    fight = start(campaign)
    do(fight, "begin_round")
    do(fight, "hurt", targets="Hero", amount="7")
    do(fight, "add_effect", targets=["Hero"], effect={"name": "Dazed", "rounds": 1})
    before = fight.fight.who["Hero"]
    do(fight, "leave", actor="Hero")
    do(fight, campaign.join_command(fight, HERO, 1, "party"))
    assert (fight.fight.who["Hero"].life, fight.fight.who["Hero"].effects) == (23, before.effects)


@pytest.mark.parametrize(("id", "name", "life"), [(HERO, "Hero", 26), (BARON, "Baron", 16)])
@pytest.mark.parametrize("how", ["deleted", "template"])
def test_one_whose_sheet_goes_leaves_the_party_and_returns_with_it_as_they_were(
    campaign, how, id, name, life
):
    fought(campaign)
    campaign.roster.delete(id) if how == "deleted" else edit(campaign, id, kind="template")
    assert name not in lives(campaign.party())
    campaign.roster.restore(id) if how == "deleted" else campaign.roster.save(id, SHEETS[id - 1])
    assert lives(campaign.party())[name] == life


def test_an_ending_does_not_bring_a_deleted_character_to_the_party(campaign):
    fight = start(campaign)
    campaign.roster.delete(HERO)
    campaign.catch_up(fight)
    assert "Hero" in lives(fight)
    do(fight, "end_fight")
    assert lives(campaign.party()) == {"Baron": 20}
    fight.undo()
    campaign.roster.delete(BARON)
    campaign.party()
    fight.redo()
    assert lives(campaign.party()) == {}


def test_an_edit_neither_calls_back_one_sent_away_nor_sends_away_a_summoned_template(campaign):
    party = campaign.party()
    do(party, "leave", actor="Hero")
    do(party, campaign.join_command(party, BANDIT, 1, "party"))
    edit(campaign, HERO, life=31)
    edit(campaign, BANDIT, life=11)
    assert lives(campaign.party()) == {"Bandit": 11}


def test_a_sheet_edited_during_the_fight_is_the_one_that_goes_home(campaign):
    fight = start(campaign)
    edit(campaign, BARON, name="Count", life=25)
    do(fight, "end_fight")
    assert lives(campaign.party()) == {"Hero": 30, "Count": 25}


def test_anima_games_always_start_fresh(tmp_path):
    with Campaign.create(tmp_path / "anima.db", "anima", "") as campaign:
        ann = AnimaSheet(name="Ann", life=9, kind="pc", attack=4, damage=3, defense=8)
        lineup = [Group(sheet_id=campaign.roster.add(ann), side="a")]
        first = campaign.start(campaign.encounters.add("One", lineup))
        do(first, "set_life", target="Ann", life=2)
        do(first, "end_fight")
        assert lives(campaign.start(campaign.encounters.add("Two", lineup))) == {"Ann": 9}
