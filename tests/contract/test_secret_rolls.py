"""A secret roll reaches no player, in any system."""

import pytest

from gm_assistant.services.viewers.audience import audience_of, set_disclosure
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.services.viewers.viewer import GM, SCREEN, seat
from tests.contract.random_gm import SYSTEMS, RandomGm
from tests.contract.test_players import DISCLOSURES


@pytest.fixture(params=SYSTEMS)
def gm(request, tmp_path):
    with RandomGm(tmp_path / "rolls.db", request.param, 0) as gm:
        gm.start_fight()
        gm.play_on(10)
        yield gm


def all_seen(play, viewer):
    audience = audience_of(play, viewer)
    return player_view(play, viewer), [line for it in play.history.entries() for line in audience.lines(it)]


def roll(gm, **fields):
    assert gm.take(gm.system.ruleset.command("roll", note="ambush", **fields), force=True)


def test_nothing_that_a_player_sees_changes(gm):
    ids = list(gm.play.fight.who)
    viewers = [SCREEN, seat(ids[0]), seat(*ids, language="ru")]
    for disclosure in DISCLOSURES:
        set_disclosure(gm.campaign, disclosure)
        before = [all_seen(gm.play, viewer) for viewer in viewers]
        roll(gm, formula="d20 / 0", secret=True)
        roll(gm, formula="d100 under life + luck", actor=ids[0], secret=True)
        assert [all_seen(gm.play, viewer) for viewer in viewers] == before
    assert "ambush" in repr(all_seen(gm.play, GM))


def test_an_open_roll_shows_its_total_alone_and_a_hidden_ones_nothing(gm):
    first = next(iter(gm.play.fight.who))
    gm.take(gm.system.ruleset.command("mark", target=first, gm_only=True))
    before = all_seen(gm.play, SCREEN)
    roll(gm, formula="d20", actor=first)
    assert all_seen(gm.play, SCREEN) == before
    roll(gm, formula="700 + 77")
    assert [str(line) for line in player_view(gm.play).last] == ["GM rolls 777 (ambush) [GM-7]"]
