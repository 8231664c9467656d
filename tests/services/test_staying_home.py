"""Nobody rolls for those who are not in a fight, and the party's log says so (IRN-35)."""

import pytest

from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.transfer.exporting import log_text
from tests.services.night import BANDIT, do, lives, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        conditions = [
            {"name": "Poison", "damage": "2", "rounds": 5},
            {"name": "Brave", "bonus": {"attack": 1}},
        ]
        campaign.set_house_rules(type(campaign.house_rules)(conditions=conditions, dying_rounds=3))
        for it in conditions:
            do(campaign.party(), "add_condition", targets=["Hero"], condition=it["name"])
        yield campaign


def without_hero(campaign):
    return campaign.start(campaign.encounters.add("Mill", [Group(sheet_id=BANDIT, side="foes")]))


def party_log_after(campaign, fight, rounds):
    for _ in range(rounds):
        do(fight, "begin_round")
        do(fight, "end_round")
    do(fight, "end_fight")
    return log_text(campaign.party(), players=False)


def test_a_poison_waits(campaign):
    log = party_log_after(campaign, without_hero(campaign), 2)
    assert "stood still for 2 rounds: Poison" in log and "Poison, Brave" not in log
    assert lives(campaign.party())["Hero"] == 30


def test_dying_waits(campaign):
    do(campaign.party(), "set_life", target="Hero", life=0)
    assert "stood still for 1 round: dying" in party_log_after(campaign, without_hero(campaign), 1)


def test_nothing_is_said_of_one_who_fought_or_of_a_fight_of_no_rounds(campaign):
    party_log_after(campaign, without_hero(campaign), 0)
    assert "stood still" not in party_log_after(campaign, start(campaign), 2)
