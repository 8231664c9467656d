"""Wrong files, failing disks and bugs of ours, as the GM meets them."""

import shutil
import sys

import pytest

from gm_assistant.services.campaign import Campaign
from tests.ui.driver import campaign_from, settle
from tests.ui.fights import BEGUN, OWN_DICE
from ui.window.faults import FaultCatcher, log_path

MARKED_UP = "&amp;notes.txt" if sys.platform == "win32" else "<b>notes.txt"
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in place")


@posix
def test_a_full_disk_is_named_and_the_step_is_retried_with_its_dice(open_app):
    import resource
    import signal

    app = open_app(scenario=OWN_DICE)
    app.keys("3 N Enter 1 5 Enter 8")
    limit, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    seen = []

    def free_some_room(text):
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        seen.append(app.log)

    said = app.answer("Try again", before=free_some_room)
    try:
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, limit[1]))
        app.keys("Enter")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        signal.signal(signal.SIGXFSZ, handler)
    assert "is full" in said[0]
    assert "hits" not in seen[0]
    assert (app.who("Orc")["life"], app.status) == (18, "Saved")


@posix
def test_when_the_stick_is_pulled_the_gm_carries_on_in_a_copy(open_app, tmp_path):
    (tmp_path / "stick").mkdir()
    app = open_app(campaign_from(BEGUN).rename(tmp_path / "stick" / "ours.gmcampaign"))
    app.keys("W")
    shutil.rmtree(tmp_path / "stick")
    said = app.answer("Cancel")
    app.keys("W")
    assert "no longer there" in said[0]
    assert (app.state["turn"], app.status) == ("Mag", "The last change was not stored.")

    copy = tmp_path / "copy.gmcampaign"
    app.choose_file(copy)
    app.answer("Carry on in a copy…")
    app.keys("W")
    app.close()
    app = open_app()
    assert (app.campaign.path, app.state["turn"], app.steps) == (copy, "Orc", 3)


def test_a_damaged_campaign_is_offered_its_backup_and_kept(open_app):
    path = campaign_from(BEGUN)
    damaged = path.read_bytes()[:5000]
    path.write_bytes(damaged)
    app = open_app()
    said = app.answer("Restore", "OK")
    app.window.open_campaign(path)
    app.activate()
    assert "cut off" in said[0] and "4 sheets" in said[0]
    assert app.state["turn"] == "Ann"
    assert [kept.read_bytes() for kept in path.parent.glob("*replaced*")] == [damaged]


def test_a_wrong_or_busy_file_is_refused_and_the_open_campaign_stays(open_app, tmp_path):
    app = open_app(scenario=BEGUN)
    wrong, busy = tmp_path / MARKED_UP, campaign_from(BEGUN)
    wrong.write_text("not a campaign " * 20)
    said = app.answer("OK", "OK")
    with Campaign.open(busy):
        assert not app.window.open_campaign(wrong)
        assert not app.window.open_campaign(busy)
    assert f"{MARKED_UP} is not a campaign file" in said[0]
    assert "open in another window" in said[1]
    app.activate()
    app.keys("W")
    assert app.steps == 2


def test_a_backup_is_chosen_by_what_it_holds(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("W W")
    app.find("backup")
    assert [find.note for find in app.dialog.shown] == ["4 sheets, 1 encounter, 1 step · Fight"]
    app.answer("Restore", "OK")
    app.keys("Enter")
    assert app.steps == 1
    (kept,) = app.campaign.path.parent.glob("*replaced*")
    with Campaign.open(kept, writer=False) as replaced:
        assert replaced.current().history.cursor == 3


@pytest.mark.qt_no_exception_capture
def test_a_bug_is_shown_and_logged_and_the_fight_goes_on(open_app, monkeypatch):
    app = open_app(scenario=BEGUN)
    monkeypatch.setattr(sys, "excepthook", FaultCatcher(app.window, app.window.recover).caught)
    said = app.answer("OK")
    with monkeypatch.context() as broken:
        broken.setattr(type(app.campaign.system.ruleset), "settle", lambda *_: 1 / 0)
        app.click("Wait")
    settle()
    assert str(log_path()) in said[0]
    assert "ZeroDivisionError" in log_path().read_text()
    app.keys("W")
    assert (app.steps, app.state["turn"]) == (2, "Mag")


def test_a_fight_is_exported_as_a_scenario_that_plays_to_the_same_state(open_app, tmp_path):
    app = open_app(scenario=BEGUN)
    app.keys("3 D Enter W 1 P Enter")
    app.choose_file(tmp_path / "fight")
    app.find("scenario")
    with Campaign.open(campaign_from((tmp_path / "fight.toml").read_text("utf-8"))) as again:
        assert again.current().snapshot() == app.state
