"""One fight, as the GM, the shared screen and a seat each see it."""

from threading import Barrier, Thread

import pytest

from gm_assistant.rules.irn.sheet import Skill
from gm_assistant.services.journal.pages import Journal
from gm_assistant.services.journal.recap import recap
from gm_assistant.services.viewers.audience import audience_of
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.services.viewers.viewer import GM, SCREEN, seat
from gm_assistant.text import catalog
from gm_assistant.text.catalog import language, speaking, tr
from tests.services.night import BANDIT, do, edit, new_campaign, start


@pytest.fixture
def play(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        yield start(campaign, hidden=[BANDIT])


def log(play, viewer):
    audience = audience_of(play, viewer)
    return [line.text for entry in play.history.entries() for line in audience.lines(entry)]


def test_each_viewer_sees_what_is_theirs(play):
    do(play, "set_life", target="Hero", life=9)
    do(play, "set_life", target="Baron", life=9)
    do(play, "hurt", targets=["Baron", "Bandit"], amount="2")
    assert log(play, SCREEN) == ["Baron: −2"]
    assert log(play, seat("Hero")) == ["Hero: life set to 9", "Baron: −2"]
    assert len(log(play, GM)) == 4

    def lives(viewer):
        return {row.name: row.life for row in player_view(play, viewer).rows}

    assert lives(SCREEN) == lives(seat("Hero")) == {"Hero": "9 / 30", "Baron": "wounded"}
    assert lives(seat("Baron"))["Baron"] == "7 / 20"
    assert lives(GM) == {"Hero": "9 / 30", "Baron": "7 / 20", "Bandit": "8 / 10"}


def test_a_hidden_foes_victim_is_told_what_they_felt_and_no_more(play):
    do(play, "begin_round")
    edit(play.campaign, BANDIT, skills=[Skill(name="Claw", damage="16")])
    play.campaign.catch_up(play)
    before = log(play, SCREEN)
    for target in ("Baron", "Hero", "Hero"):
        do(play, "attack", actor="Bandit", target=target, auto=True)
    hurt = "Hero is hurt by something unseen: −16"
    for viewer in (SCREEN, seat("Hero")):
        newest = player_view(play, viewer).results[0]
        assert (str(newest.lines[0]), newest.lines[1].text, newest.dice) == (hurt, "Hero is down", ())
    do(play, "mark", target="Bandit", gm_only=False)
    assert log(play, SCREEN) == [*before, hurt, hurt, "Hero is down"]
    journal = Journal(play.campaign.store)
    assert "hurt by something unseen" in recap(play.campaign, journal.tonight(), players=True).markdown()


def test_an_event_that_declares_nothing_is_secret(play, monkeypatch):
    monkeypatch.setitem(catalog.section("event"), "whisper", ["A whisper", "Шёпот"])
    play.history.append(play.fight, [{"key": "event.whisper", "rule": "", "values": {}}], {})
    assert [log(play, it) for it in (GM, SCREEN, seat("Hero"))] == [["A whisper"], [], []]


def test_each_viewer_has_a_language(play):
    do(play, "leave", actor="Baron")
    said = [player_view(play, seat("Hero", language=code)).last[0].text for code in ("ru", "en", "")]
    assert said == ["Baron уходит", "Baron leaves", "Baron leaves"]


def test_a_viewers_language_reaches_no_other_thread():
    both_speak, said = Barrier(2), []

    def speak_russian():
        with speaking("ru"):
            both_speak.wait()
            said.append(tr("players.down"))
            both_speak.wait()

    thread = Thread(target=speak_russian)
    thread.start()
    both_speak.wait()
    heard = language()
    both_speak.wait()
    thread.join()
    with speaking("ru"):
        assert (heard, said) == ("en", [tr("players.down")])
