"""Files that another program holds, as an antivirus or a sync tool does on Windows."""

from contextlib import contextmanager
from threading import Timer

import pytest

import database.atomic
from database import held
from database.backups import latest_good, restore
from database.file import CampaignFile
from gm_assistant.services.storage.preferences import Preferences, home
from tests.database.support import campaign, fails, keys_at, put, windows_only

pytestmark = windows_only
SHARING = pytest.mark.parametrize("sharing", [0, 1, 3], ids=["alone", "lets read", "lets write"])


def hold(path, sharing):
    """Returns what lets it go."""
    import _winapi

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    return lambda: _winapi.CloseHandle(handle)


def hold_briefly(path, sharing):
    Timer(0.2, hold(path, sharing)).start()


@contextmanager
def holding(path, sharing):
    let_go = hold(path, sharing)
    try:
        yield
    finally:
        let_go()


@pytest.fixture
def backup(tmp_path):
    with CampaignFile.open(campaign(tmp_path / "a.db"), backup_root=tmp_path / "backups") as file:
        put(file, "one")
    with CampaignFile.open(file.path) as file:
        put(file, "two")
    return latest_good(file.path, tmp_path / "backups")


@SHARING
@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_new_file_that_is_scanned_is_created_and_backed_up(tmp_path, monkeypatch, sharing, moment):
    sync_file = database.atomic.sync_file

    def scanned(path):
        if moment == "before":
            hold_briefly(path, sharing)
        sync_file(path)
        if moment == "after":
            hold_briefly(path, sharing)

    monkeypatch.setattr(database.atomic, "sync_file", scanned)
    with CampaignFile.create(tmp_path / "a.db", {}, backup_root=tmp_path / "backups") as file:
        put(file, "one")
    assert keys_at(latest_good(file.path, tmp_path / "backups").path) == {"one"}


@SHARING
def test_opening_and_restoring_wait_for_a_moment(tmp_path, backup, sharing):
    path = tmp_path / "a.db"
    hold_briefly(path, sharing)
    with CampaignFile.open(path) as file:
        put(file, "three")
    hold_briefly(backup.path, sharing)
    hold_briefly(path, sharing)
    assert keys_at(restore(backup, path)) == {"one", "two", "three"}
    assert keys_at(path) == {"one"}


@SHARING
def test_a_file_that_stays_held_is_said_to_be_in_use(tmp_path, backup, monkeypatch, sharing):
    monkeypatch.setattr(held, "PATIENCE_SECONDS", 0.1)
    with holding(tmp_path / "a.db", sharing), fails("in_use"):
        restore(backup, tmp_path / "a.db")
    assert keys_at(tmp_path / "a.db") == {"one", "two"}
    assert not list(tmp_path.glob("*replaced*"))


@SHARING
def test_preferences_wait_for_a_moment(sharing):
    Preferences().set("language", "ru")
    hold_briefly(home() / "preferences.json", sharing)
    Preferences().set("theme", "dark")
    assert (Preferences().language(), Preferences().get("theme", "")) == ("ru", "dark")


def test_preferences_that_stay_held_are_kept_and_added_to_later():
    Preferences().set("language", "ru")
    with holding(home() / "preferences.json", 0):
        preferences = Preferences()
        preferences.set("theme", "dark")
    preferences.set("theme", "dark")
    assert (Preferences().language(), Preferences().get("theme", "")) == ("ru", "dark")
    assert [file.name for file in home().iterdir()] == ["preferences.json"]
