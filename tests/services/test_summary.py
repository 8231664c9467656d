"""What a fight came to."""

import shutil
from types import SimpleNamespace

import pytest

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.amendment import Amendment
from gm_assistant.services.fights.summary import summary_of
from gm_assistant.services.viewers.summary_view import summary_view
from gm_assistant.services.viewers.viewer import SCREEN
from tests.compatibility.releases import KEPT
from tests.services.night import BARON, HERO, do, edit, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        yield campaign


def tallies(play):
    return {it.one.id: it for it in summary_of(play).tallies}


def test_damage_goes_to_whoever_dealt_it_and_no_further_than_the_life_left(campaign):
    rite = {"name": "Rite", "casting_time": 1, "damage": "4"}
    edit(campaign, HERO, skills=[{"name": "Axe", "damage": "25"}], spells=[rite], counters={"Mana": 5})
    fight = start(campaign)
    do(fight, "begin_round", casts={"Hero": {"spell": "Rite", "targets": ["Baron", "Bandit"]}})
    do(fight, "end_round")
    do(fight, "begin_round")
    do(fight, "attack", actor="Hero", target="Bandit", auto=True)
    do(fight, "improvise", actor="Baron", targets="Hero", damage="3")
    do(fight, "hurt", targets="Hero", amount="2")
    do(fight, "set_life", target="Hero", life=24)
    for mana in (1, 2):
        do(fight, "set_counter", target="Hero", counter="Mana", value=mana)
    do(fight, "leave", actor="Baron")
    found = tallies(fight)
    assert {id: (it.dealt, it.taken, it.falls, it.left) for id, it in found.items()} == {
        "Hero": (14, 6, 0, False),
        "Baron": (3, 4, 0, True),
        "Bandit": (0, 10, 1, False),
    }
    view = summary_view(fight)
    assert (view.length, view.rows[0].spent, summary_of(fight).by_nobody) == ("2 rounds", "Mana −3, Rite", 3)
    assert [row.fate for row in view.rows] == ["", "left", "fell"]


def test_an_undone_step_and_an_edited_sheet_count_for_nothing(campaign):
    edit(campaign, HERO, counters={"Mana": 5})
    fight = start(campaign)
    do(fight, "hurt", targets="Hero", amount="2")
    fight.undo()
    edit(campaign, HERO, life=12, counters={"Mana": 1})
    campaign.catch_up(fight)
    assert (tallies(fight)["Hero"].taken, tallies(fight)["Hero"].spent) == (0, {})


def test_an_amended_step_counts_as_it_was_amended(campaign):
    fight = start(campaign)
    do(fight, "improvise", actor="Baron", targets="Hero", damage="9")
    do(fight, "hurt", targets="Hero", amount="1")
    amendment = Amendment(fight, 1)
    nothing_to_ask = SimpleNamespace(verdict=lambda number: None)
    amendment.store(amendment.replay(amendment.command.but(damage="2"), nothing_to_ask))
    assert (tallies(fight)["Baron"].dealt, tallies(fight)["Hero"].taken) == (2, 3)


def test_the_players_version_keeps_the_secrets(campaign):
    fight = start(campaign, hidden=(BARON,))
    do(fight, "improvise", actor="Baron", targets=["Hero", "Bandit"], damage="3")
    view = summary_view(fight, SCREEN._replace(language="ru"))
    assert [(row.name, row.taken) for row in view.rows] == [("Hero", 3), ("Bandit", None)]
    assert view.length == "0 раундов"


@pytest.mark.parametrize("kept", sorted(KEPT.glob("*-v1.gmcampaign")), ids=lambda path: path.stem)
def test_the_releases_fights_add_up(kept, tmp_path):
    with Campaign.open(shutil.copy(kept, tmp_path / kept.name)) as campaign:
        dealt = 0
        for encounter in campaign.encounters.of("finished", "running"):
            play = campaign.play(encounter.id)
            refitted = [one.id for _, one in play.history.fittings()]
            first, summary = play.history.first_states(), summary_of(play)
            for it in summary.tallies:
                dealt += it.dealt
                if refitted.count(it.one.id) == 1:
                    assert first[it.one.id].life - it.taken + it.healed == it.one.life
            assert summary.by_nobody >= 0 and summary_view(play).rows
        assert dealt
