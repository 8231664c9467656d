"""What the heroes inflict is no secret from them, and what they take is counted with what they have."""

import pytest

from gm_assistant.services.fights.logbook import party_of
from gm_assistant.services.session.joining import likely_sheets
from gm_assistant.services.transfer.exporting import log_text
from gm_assistant.services.viewers.player_view import player_view
from tests.services.night import BANDIT, BARON, HERO, do, edit, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "c.db") as campaign:
        yield campaign


@pytest.mark.parametrize(
    ("actor", "target", "named"),
    [("Hero", "Bandit", True), ("Baron", "Hero", True), ("Baron", "Bandit", False)],
)
def test_a_condition_is_named_to_those_who_inflict_or_bear_it(campaign, actor, target, named):
    rules = campaign.house_rules
    venom = {"name": "Venom", "damage": "1", "rounds": 2, "resist": {"check": "1", "difficulty": 5}}
    campaign.set_house_rules(type(rules).model_validate(rules.model_dump() | {"conditions": [venom]}))
    for id in (HERO, BARON):
        edit(campaign, id, spells=[{"name": "Sting", "inflicts": "Venom"}])
    play = start(campaign)
    do(play, "begin_round")
    do(play, "cast", actor=actor, spell="Sting", targets=[target])
    assert ("Venom" in repr(player_view(play).rows)) == named
    for step in ("end_round", "begin_round", "end_round"):
        do(play, step)
    told = log_text(play, players=True)
    assert "Venom" in log_text(play, players=False)
    assert ("Venom" in told, "an effect" in told.lower()) == (named, not named)


@pytest.mark.parametrize(
    ("item", "maxima", "coins", "items"),
    [({}, {}, 12, 0), ({}, {"Coins": 8}, 5, 1), ({"text": "False ones"}, {}, 5, 1)],
)
def test_plain_coins_from_the_bag_join_the_counter_if_they_fit(campaign, item, maxima, coins, items):
    edit(campaign, HERO, counters={"Coins": 5}, maxima=maxima)
    party = campaign.play(party_of(campaign).id)
    (hero,) = party.fight.who
    do(party, "add_item", item={"name": "coins", "count": 10} | item)
    do(party, "take", actor=hero, item="coins", count=7)
    one = party.fight.who[hero]
    assert (one.counters["Coins"], len(one.items), party.fight.bag[0].count) == (coins, items, 3)


@pytest.mark.parametrize(
    ("typed", "found"),
    [("болотных пса", ["Болотный пёс"]), ("псов", ["Болотный пёс"]), ("львов", ["Лев"]), ("псарь", [])],
)
def test_a_russian_name_is_found_without_the_vowel_that_it_loses(campaign, typed, found):
    edit(campaign, BANDIT, name="Болотный пёс")
    edit(campaign, BARON, name="Лев")
    assert [it.name for it in likely_sheets(campaign.roster, typed)] == found
