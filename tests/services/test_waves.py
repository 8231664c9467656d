"""Waves: when they are offered, and that the players learn nothing of them before they come."""

from random import Random

import pytest

from gm_assistant import systems
from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights import waves
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.fights.treasure import Rewards, copy_encounter, rewards_of, set_rewards
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.exporting import log_text
from gm_assistant.services.transfer.scenarios import export_scenario, rehearse
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.services.viewers.summary_view import summary_view
from gm_assistant.services.viewers.viewer import SCREEN, seat
from tests.services.night import BANDIT, BARON, HERO, do, new_campaign


def ambush(path, system, *, hidden=True, with_waves=True):
    campaign = Campaign.create(path, system, "Night")
    sheet = systems.get(system).presenter.quick_sheet
    campaign.roster.add_many([sheet("Hero", 30).but(kind="pc"), sheet("Bandit", 9), sheet("SECRET", 9)])
    lineup = [Group(sheet_id=1, side="party"), Group(sheet_id=2, side="foes", count=2)]
    late = [
        Group(sheet_id=3, side="SECRETS", count=2, round=2, gm_only=hidden),
        Group(sheet_id=2, side="foes", round=2, gm_only=hidden),
        Group(sheet_id=3, side="foes", round=4),
    ]
    return campaign.start(campaign.encounters.add("Ford", lineup + late * with_waves))


def next_round(play):
    if play.system.name == "irn":
        do(play, "begin_round")
    else:
        if not play.fight.deployment:
            do(play, "deploy")
        do(play, "begin_turn")


def offered(play):
    return [(wave.round, list(wave.groups), wave.due) for wave in waves.waiting(play)]


@pytest.fixture(params=["irn", "anima"])
def system(request):
    return request.param


def test_a_wave_is_offered_when_due_and_stays_right_through_undo_and_a_restart(tmp_path, system):
    play = ambush(tmp_path / "c.db", system)
    assert len(play.fight.who) == 3
    next_round(play)
    assert offered(play) == [(2, [3, 4], False), (4, [5], False)]
    with pytest.raises(Refused):
        waves.put_off(play)
    next_round(play)
    waves.put_off(play)
    assert offered(play)[0] == (3, [3, 4], False)
    play.undo()
    assert offered(play)[0] == (2, [3, 4], True)
    waves.bring(play, Random(0))
    assert (len(play.fight.who), offered(play)) == (6, [(4, [5], False)])
    play.campaign.close()
    with Campaign.open(tmp_path / "c.db") as campaign:
        play = campaign.current()
        play.undo()
        assert (len(play.fight.who), offered(play)[0]) == (3, (2, [3, 4], True))
        play.redo()
        assert len(play.fight.who) == 6
        do(play, "leave", actor="SECRET A")
        do(play, "leave", actor="SECRET B")
        assert offered(play) == [(4, [5], False)]


@pytest.mark.parametrize("viewer", [SCREEN, seat("Hero", language="ru")])
def test_a_fight_with_waves_waiting_looks_to_the_players_like_one_without(tmp_path, system, viewer):
    plays = [ambush(tmp_path / f"{it}.db", system, hidden=False, with_waves=it) for it in (True, False)]
    for _ in range(4):
        for play in plays:
            next_round(play)
        if waves.waiting(plays[0])[0].due:
            waves.put_off(plays[0])
        seen = [
            (player_view(it, viewer), summary_view(it, viewer), log_text(it, players=True)) for it in plays
        ]
        assert seen[0] == seen[1]
    waves.bring(plays[0], Random(0))
    assert "SECRET" in repr(player_view(plays[0], viewer))
    for play in plays:
        play.campaign.close()


def test_a_gm_only_wave_stays_a_secret_once_it_has_come(tmp_path, system):
    play = ambush(tmp_path / "c.db", system)
    with play.campaign:
        next_round(play)
        waves.bring(play, Random(0))
        next_round(play)
        do(play, "end_fight")
        shown = repr((player_view(play), summary_view(play, SCREEN))) + log_text(play, players=True)
        assert "SECRET" not in shown and "Bandit A" not in shown


def test_a_copy_has_the_waves_and_the_rewards(tmp_path, system):
    with ambush(tmp_path / "c.db", system).campaign as campaign:
        set_rewards(campaign, 1, Rewards(experience=90, treasure={"Coins": 5}))
        copy = copy_encounter(campaign, 1, "Again")
        assert rewards_of(campaign, copy) == rewards_of(campaign, 1)
        text = waves.groups_text(campaign, waves.yet_to_come(campaign, copy))
        assert text == "2 × SECRET (GM only), Bandit (GM only), SECRET"


def test_two_waves_in_a_row_are_two_undos_and_stay_so_when_amended(tmp_path):
    play = ambush(tmp_path / "c.db", "irn")
    with play.campaign:
        do(play, "hurt", targets=["Hero"], amount="d6")
        waves.bring(play, Random(0))
        waves.bring(play, Random(0))
        assert rehearse(parse_scenario(export_scenario(play))).who.keys() == play.fight.who.keys()
        composer = Session(play.campaign, Random(0)).composer(play)
        composer.amend(1)
        composer.dice.lines[0][1].set_face(0, "1")
        composer.dice_changed()
        composer.submit()
        assert (play.fight.who["Hero"].life, len(play.fight.who), offered(play)) == (29, 7, [])
        sizes = []
        for _ in range(3):
            play.undo()
            sizes.append(len(play.fight.who))
        assert sizes == [7, 6, 3]


def test_a_wave_whose_joining_an_amendment_drops_is_offered_again(tmp_path):
    with new_campaign(tmp_path / "c.db") as campaign:
        lineup = [Group(sheet_id=HERO, side="party"), Group(sheet_id=BARON, side="foes")]
        lineup += [Group(sheet_id=id, side="foes", round=1) for id in (BARON, BANDIT)]
        play = campaign.start(campaign.encounters.add("Ford", lineup))
        do(play, "leave", actor="Baron")
        waves.bring(play, Random(0))
        composer = Session(campaign, Random(0)).composer(play)
        composer.amend(1)
        composer.pick(composer.target_pick.name, {"Hero": "whole"})
        with pytest.raises(Refused):
            composer.submit()
        composer.judge([2], "drop")
        composer.submit()
        assert (list(play.fight.who), offered(play)) == (["Baron", "Bandit"], [(1, [3], True)])
        play.undo()
        assert (set(play.fight.who), offered(play)) == ({"Hero", "Baron", "Bandit"}, [])
