"""The open file is moved, replaced or damaged, and the GM is told once."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.storage.failures import StorageError
from gm_assistant.services.storage.preferences import backup_root
from tests.database.support import unmoved_on_windows
from tests.ui.driver import campaign_from, settle
from tests.ui.fights import BEGUN
from ui.window.faults import FaultCatcher

pytestmark = pytest.mark.qt_no_exception_capture
# More than are wanted, so that a message that returns is counted and does not hang the test.
SPARE = ["Cancel"] * 4


@pytest.fixture
def start(open_app, monkeypatch):
    def start(path):
        app = open_app(path)
        monkeypatch.setattr(sys, "excepthook", FaultCatcher(app.window, app.window.recover).caught)
        return app

    return start


def retitled_copy(path, title):
    with Campaign.open(shutil.copyfile(path, path.with_name("theirs.db"))) as theirs:
        theirs.rename(title)
    return theirs.path


def press(app, key):
    """QTest raises what Qt's own loop would hand to the hook."""
    try:
        app.keys(key)
    except StorageError:
        sys.excepthook(*sys.exc_info())
    calm(app)


def calm(app):
    for _ in range(5):
        settle()
    app.activate()


@unmoved_on_windows
def test_a_moved_file_gives_one_message_and_every_screen_can_still_be_read(start, tmp_path):
    app = start(campaign_from(BEGUN))
    away = app.campaign.path.rename(tmp_path / "away.db")
    said = app.answer(*SPARE)
    press(app, "Ctrl+3")
    assert len(app.screen.found) == 4
    app.keys("Ctrl+4 Ctrl+5 Ctrl+1")
    assert len(said) == 1 and "no longer there" in said[0]
    assert "no longer there" in app.status
    away.rename(app.campaign.path)
    app.keys("W")
    assert (len(said), app.steps, app.status) == (1, 2, "Saved")


@pytest.mark.parametrize("how", ["overwritten", pytest.param("swapped", marks=unmoved_on_windows)])
def test_a_replaced_file_is_opened_anew_though_an_edit_is_pending(start, how):
    app = start(campaign_from(BEGUN))
    path = app.campaign.path
    app.keys("W Ctrl+3")
    theirs = retitled_copy(path, "Theirs")
    app.fill(app.screen.editor.record.parts["name"], "Renamed")
    theirs.replace(path) if how == "swapped" else path.write_bytes(theirs.read_bytes())
    said = app.answer("Open the file anew", *SPARE)
    press(app, "Ctrl+1")
    assert len(said) == 1 and "changed by someone else" in said[0]
    assert (app.campaign.title, app.status) == ("Theirs", "The file is open anew, without the last change.")


def test_a_screen_that_cannot_be_read_is_left_after_one_message(start):
    path = campaign_from(BEGUN)
    with closing(sqlite3.connect(path)) as tool, tool:
        tool.execute("UPDATE sheet SET body = '{'")
    app = start(path)
    said = app.answer(*SPARE)
    press(app, "Ctrl+3")
    assert len(said) == 1 and "damaged" in said[0]
    assert app.workspace.tab == "fight"


def test_a_backup_from_another_place_or_another_copy_is_never_offered_in_silence(open_app, tmp_path):
    first = campaign_from(BEGUN)
    second = shutil.copyfile(first, tmp_path / "second.gmcampaign")
    for path in (first, second):
        with Campaign.open(path, backup_root=backup_root()) as campaign:
            campaign.rename(path.stem)
    first.write_bytes(b"")
    app = open_app()
    said = app.answer("Choose another…", "Restore", "OK")
    app.window.open_campaign(first)
    calm(app)
    assert "went another way" in said[0] and "made of the file" not in said[0]
    assert [find.note.startswith("went another way") for find in app.dialog.shown] == [True, False, False]
    app.keys("Enter")
    assert "steps that this file never had" in said[1] and str(second) in said[1]
    assert (app.campaign.path, app.campaign.title) == (first, "second")
