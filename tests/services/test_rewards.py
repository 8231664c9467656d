"""Experience, loot and a rest after a fight."""

from random import Random

import pytest

from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.rules.anima.sheet import AnimaSheet
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.irn.sheet import Item
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights import rewards
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.fights.treasure import Rewards, set_rewards
from gm_assistant.services.library.sheet_changes import change_text
from gm_assistant.services.library.sheet_history import Written
from gm_assistant.services.transfer.scenarios import export_scenario
from gm_assistant.services.viewers.summary_view import summary_view
from tests.services.night import BANDIT, BARON, HERO, do, edit, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        edit(campaign, BANDIT, counters={"Coins": 5, "Rage": 2}, items=[{"name": "Knife", "worn": True}])
        edit(campaign, BARON, counters={"Gold": 40}, items=[{"name": "Ring"}])
        yield campaign


@pytest.fixture
def won(campaign):
    fight = start(campaign, bandits=3)
    do(fight, "hurt", targets="Hero", amount="7")
    do(fight, "hurt", targets=["Baron", "Bandit 1", "Bandit 2"], amount="99")
    do(fight, "end_fight")
    return fight


def loot(fight):
    return {lot.name: lot.amount for lot in rewards.loot_of(fight)}


def give(fight, name, amount, to):
    rewards.give_loot(fight, [(next(it.key for it in rewards.loot_of(fight) if it.name == name), amount, to)])


def at_home(campaign, name="Hero"):
    return campaign.party().fight.who[name]


def history(campaign):
    return [change_text(it.change) for it in campaign.roster.annals.of(HERO)]


def test_experience_goes_to_the_sheet_and_its_history_and_undo_takes_it_back(campaign, won):
    rewards.give_experience(won, 100, [HERO], each=False)
    assert at_home(campaign).counters == campaign.roster.get(HERO).counters == {"Experience": 100}
    assert history(campaign) == ["Experience +100 from “Ford”"]
    assert len(parse_scenario(export_scenario(won)).steps) == 3
    won.undo()
    assert (at_home(campaign).counters, history(campaign), won.fight.over) == ({}, [], True)
    won.undo()
    assert not won.fight.over
    won.redo()
    won.redo()
    assert at_home(campaign).counters == {"Experience": 100}


@pytest.mark.parametrize("gains", [(10,), (5, 5), (30,)])
def test_experience_adds_to_the_gms_own_counter_as_it_stands(campaign, gains):
    edit(campaign, HERO, counters={"Опыт": 50})
    fight = start(campaign)
    do(fight, "set_counter", target="Hero", counter="Опыт", value=40)
    do(fight, "end_fight")
    for gain in gains:
        rewards.give_experience(fight, gain, [HERO], each=True)
    edit(campaign, HERO, armor=1)
    assert at_home(campaign).counters == {"Опыт": 40 + sum(gains)}
    for _ in gains:
        fight.undo()
    assert at_home(campaign).counters == {"Опыт": 40}


def test_experience_taken_back_on_the_sheet_is_not_taken_twice(campaign, won):
    edit(campaign, HERO, counters={"XP": 500})
    rewards.give_experience(won, 100, [HERO], each=True)
    campaign.sheet_history.take_back(campaign.roster.annals.of(HERO)[0])
    won.undo()
    assert at_home(campaign).counters == {"XP": 500}


def test_undoing_an_earlier_edit_of_the_counters_keeps_the_experience(campaign, won):
    campaign.sheet_history.write(HERO, Written(campaign.roster.get(HERO).but(counters={"Luck": 1})))
    rewards.give_experience(won, 100, [HERO], each=True)
    campaign.sheet_history.undo()
    assert campaign.roster.get(HERO).counters == {"Experience": 100}


def test_a_prisoners_things_are_loot_and_a_runaways_are_not(campaign):
    fight = start(campaign)
    do(fight, "surrender", actor="Baron")
    do(fight, "flee", actor="Bandit")
    do(fight, "end_fight")
    set_rewards(campaign, fight.id, Rewards(treasure={"Potions": 2}))
    campaign.books.put("items", Item(name="Potion", use={"heal": "5"}))
    assert loot(fight) == {"Potion": 2, "Gold": 40, "Ring": 1}
    give(fight, "Potion", 2, HERO)
    give(fight, "Ring", 1, HERO)
    assert (at_home(campaign).items[0].use.heal, at_home(campaign, "Baron").items) == ("5", ())
    assert [row.fate for row in summary_view(fight).rows] == ["", "surrendered", "fled"]


@pytest.mark.parametrize(("typed", "kept"), [("Монет", "Монеты"), ("Зелья", "Зелье"), ("Torches", "Torch")])
def test_treasure_is_known_by_the_name_that_the_heroes_keep_it_under(campaign, typed, kept):
    edit(campaign, HERO, counters={kept: 3})
    fight = start(campaign)
    do(fight, "end_fight")
    set_rewards(campaign, fight.id, Rewards(treasure={typed: 50}))
    give(fight, kept, 50, HERO)
    assert at_home(campaign).counters == {kept: 53}


def test_coins_leave_the_fallen_once(campaign, won):
    give(won, "Gold", 30, HERO)
    give(won, "Coins", 10, HERO)
    assert (at_home(campaign).counters, at_home(campaign, "Baron").counters) == (
        {"Gold": 30, "Coins": 10},
        {"Gold": 10},
    )
    assert "Coins" not in loot(won) and "Rage" not in loot(won)
    with pytest.raises(Refused, match="not_there"):
        give(won, "Gold", 11, HERO)
    campaign.party().undo()
    assert (loot(won)["Coins"], at_home(campaign).counters) == (10, {"Gold": 30})


def test_a_refused_undo_says_where_to_go(campaign, won):
    rewards.rest(won)
    assert (at_home(campaign).life, at_home(campaign, "Baron").life) == (30, 0)
    do(campaign.party(), "note", text="Camp")
    with pytest.raises(Refused, match=r"reward\.party_moved_on"):
        won.undo()
    campaign.party().undo()
    won.undo()
    rewards.give_experience(won, 1, [HERO], each=True)
    campaign.party().undo()  # the sheet's edit
    with pytest.raises(Refused, match="undo_in_fight"):
        campaign.party().undo()
    assert at_home(campaign).life == 23


@pytest.mark.parametrize("seed", range(6))
def test_nothing_is_lost_or_doubled_whatever_is_undone_and_redone(campaign, won, seed):
    random, at_first = Random(seed), loot(won)

    def hand_out():
        lot = random.choice(rewards.loot_of(won))
        rewards.give_loot(won, [(lot.key, 1, random.choice([HERO, rewards.BAG]))])

    def experience():
        rewards.give_experience(won, 10, [HERO], each=True)

    for _ in range(40):
        moves = [won.undo, won.redo, won.redo, campaign.party().redo, experience, lambda: rewards.rest(won)]
        try:
            random.choice([*moves, hand_out, hand_out, won.undo] if won.fight.over else [won.redo])()
        except Refused:
            continue
        if won.fight.over:
            hero, bag = at_home(campaign), campaign.party().fight.bag
            for name, amount in at_first.items():
                held = hero.counters.get(name, 0) + sum(
                    it.count for it in (*hero.items, *bag) if it.name == name
                )
                assert held + loot(won).get(name, 0) == amount
            given = rewards.given_in(won)
            assert hero.counters.get("Experience", 0) == given.experience
            assert hero.life == (30 if given.rested else 23)


def test_an_anima_game_rewards_the_cards_themselves(tmp_path):
    with Campaign.create(tmp_path / "a.db", "anima", "Night") as campaign:
        card = AnimaSheet(name="A", life=9, attack=1, damage=1, defense=1)
        campaign.roster.add_many([card, card.but(name="B"), card.but(name="C", counters={"Coins": 4})])
        lineup = [Group(sheet_id=id, side=side) for id, side in ((1, "Red"), (2, "Red"), (3, "Blue"))]
        game = campaign.start(campaign.encounters.add("Duel", lineup))
        do(game, "hurt", targets="C", amount="99")
        do(game, "end_fight", winner="Red")
        rewards.give_experience(game, 25, [1, 2], each=False)
        give(game, "Coins", 4, 2)
        assert campaign.roster.get(2).counters == {"Experience": 12, "Coins": 4}
        assert not loot(game) and not rewards.can_rest(game)
        game.undo()
        game.undo()
        assert (campaign.roster.get(2).counters, loot(game)) == ({}, {"Coins": 4})
