"""The Irn table's own game in a campaign: the party, older campaigns and the simulator."""

from random import Random

import pytest

from gm_assistant import systems
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.services import new_names
from gm_assistant.services.forecasting.playouts import Playouts, Trial
from tests.contract import own_game
from tests.contract.random_gm import cast_of
from tests.contract.test_fights import assert_replays
from tests.services.night import HERO, do, edit, new_campaign, start

CONDITIONS = [{"name": "Poison", "damage": "1", "rounds": 3}, {"name": "Wounded", "at_life": "life / 2"}]


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        edit(campaign, HERO, life=20, items=[{"name": "Potion", "use": {"heal": "1"}}])
        campaign.set_house_rules(campaign.house_rules.but(conditions=CONDITIONS, dying_rounds=3))
        yield campaign


def hero(play, *keys):
    return tuple(play.snapshot()["who"]["Hero"][key] for key in keys)


def test_the_last_potion_stays_drunk(campaign):
    do(campaign.party(), "use", actor="Hero", item="Potion")
    fight = start(campaign)
    do(fight, "end_fight")
    assert hero(fight, "items") == hero(campaign.party(), "items") == ({},)


def test_an_exported_party_has_its_bag_and_lacks_what_was_used_up(campaign, tmp_path, capsys):
    party = campaign.party()
    do(party, "stow", actor="Hero", item="Potion")
    do(start(campaign), "end_fight")
    do(party, "take", actor="Hero", item="Potion")
    assert hero(party, "items") == ({"Potion": 1},)
    assert_replays(party, tmp_path, capsys)


def test_a_poison_comes_home_and_runs_its_course_there(campaign):
    fight = start(campaign)
    do(fight, "set_life", target="Hero", life=13)
    do(fight, "begin_round")
    do(fight, "add_condition", targets=["Hero"], condition="Poison")
    do(fight, "end_round")
    do(fight, "end_fight")
    do(campaign.party(), "pass_time", rounds="1 h")
    assert (
        hero(campaign.party(), "life", "effects")
        == hero(start(campaign), "life", "effects")
        == (10, ["Wounded"])
    )


def test_a_threshold_follows_the_life_that_comes_home(campaign):
    first, second = start(campaign), start(campaign)
    for fight, life in ((first, 5), (second, 15)):
        do(fight, "set_life", target="Hero", life=life)
        do(fight, "end_fight")
    assert hero(campaign.party(), "life", "effects") == (15, [])


def test_dying_goes_on_at_home(campaign):
    fight = start(campaign)
    do(fight, "begin_round")
    do(fight, "set_life", target="Hero", life=0)
    do(fight, "end_fight")
    for dead in (False, True):
        do(campaign.party(), "pass_time", rounds=1)
        assert hero(campaign.party(), "dead") == (dead,)
    assert hero(start(campaign), "dead") == (True,)


def test_an_older_campaign_lists_the_names_that_gained_a_value_once(campaign):
    edit(campaign, HERO, counters={"Rage": 2}, skills=[{"name": "Axe", "damage": "rage + Axe + luck + rank"}])
    assert not new_names.newly_valued(campaign)
    campaign.store.set(new_names.NAMES_TOLD, None)
    assert new_names.newly_valued(campaign) == {"rage": ["Hero"], "Axe": ["Hero"]}
    new_names.mark_told(campaign)
    assert not new_names.newly_valued(campaign)


@pytest.mark.parametrize(
    "more", [{}, {"instant_spells": "intelligence", "attack_check": "d20 under 9 + rank + might"}]
)
def test_the_simulator_plays_all_of_it_and_a_playout_owes_nothing_to_those_before(more):
    random, cast = Random(1), cast_of("irn")
    entrants = [Entrant(sheet.name, own_game.equipped(sheet, random), side) for sheet, side in cast]
    trial = Trial(
        "irn", systems.get("irn").ruleset.new_fight(IrnRules(**own_game.HOUSE_RULES | more), entrants)
    )
    shared = Playouts(trial)
    played = [[command for command, _ in shared.steps(number)] for number in range(8)]
    assert played == [[command for command, _ in Playouts(trial).steps(number)] for number in range(8)]
    assert {"attack", "cast", "use"} <= {command.do for commands in played for command in commands}
