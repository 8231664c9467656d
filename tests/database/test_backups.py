import shutil
import threading
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import insert

import database.file
from database.backups import folder_of, latest_good, list_backups, restore
from database.file import CampaignFile
from database.tables import EncounterRow, SheetRow
from tests.database.support import campaign, fails, keys_at, leave_hot_journal, posix_only, put, snapshot


@pytest.fixture
def path(tmp_path):
    return campaign(tmp_path / "stick" / "a.db")


@pytest.fixture
def root(tmp_path):
    return tmp_path / "backups"


def play(path, root, key):
    with CampaignFile.open(path, backup_root=root) as file:
        put(file, key)


def held(path, root):
    return [keys_at(backup.path) for backup in list_backups(path, root)]


def test_closing_backs_up_only_after_changes(path, root):
    play(path, root, "one")
    with CampaignFile.open(path, backup_root=root) as file:
        assert not file.back_up_if_due()
    play(path, root, "two")
    assert held(path, root) == [{"one", "two"}, {"one"}]


def test_play_is_backed_up_at_most_once_in_the_interval(path, root):
    with CampaignFile.open(path, backup_root=root) as file:
        put(file, "one")
        assert file.back_up_if_due()
        put(file, "two")
        assert not file.back_up_if_due()
    assert held(path, root)[0] == {"one", "two"}


def test_a_write_does_not_wait_for_a_backup(path, root, monkeypatch):
    began, written, make_backup = threading.Event(), threading.Event(), database.file.make_backup

    def slow_backup(*arguments):
        began.set()
        assert written.wait(60)
        make_backup(*arguments)

    monkeypatch.setattr(database.file, "make_backup", slow_backup)
    with CampaignFile.open(path, backup_root=root) as file:
        put(file, "one")
        file.back_up_if_due()
        began.wait()
        put(file, "two")
        written.set()
    assert held(path, root) == [{"one", "two"}, {"one"}]


def test_a_backup_that_fails_is_noted_and_stops_nothing(path, root):
    root.write_text("a file where the folder should be")
    with CampaignFile.open(path, backup_root=root) as file:
        put(file, "one")
    assert file.backup_error.cause == "io"
    assert keys_at(path) == {"one"}
    assert list_backups(path, root) == []


@posix_only
def test_a_lost_stick_is_backed_up_at_close_and_can_be_restored(path, root):
    with CampaignFile.open(path, backup_root=root) as file:
        put(file, "one")
        shutil.rmtree(path.parent)
    assert restore(latest_good(path, root), path) is None
    assert keys_at(path) == {"one"}


def test_files_of_one_name_have_their_own_backups(path, root, tmp_path):
    play(path, root, "one")
    play(campaign(tmp_path / "a.db"), root, "other")
    assert held(path, root) == [{"one"}]


def test_a_backup_says_what_it_holds(path, root):
    with CampaignFile.open(path, backup_root=root) as file, file.write() as connection:
        for deleted in (False, False, False, True):
            connection.execute(
                insert(SheetRow).values(name="", kind="", search_key="", body="", deleted=deleted)
            )
        for name, steps, time, deleted in [("Ford", 4, 9, False), ("Inn", 3, 2, False), ("Cut", 1, 10, True)]:
            row = {"name": name, "status": "", "cursor": steps, "played_at": time, "deleted": deleted}
            connection.execute(insert(EncounterRow), row)
    [backup] = list_backups(path, root)
    assert (backup.sheets, backup.encounters, backup.steps, backup.last_encounter) == (3, 2, 7, "Ford")


def test_a_damaged_backup_is_passed_over_and_cannot_be_restored(path, root):
    play(path, root, "one")
    play(path, root, "two")
    newest = latest_good(path, root).path
    newest.write_bytes(newest.read_bytes()[:9000])
    assert [backup.sound for backup in list_backups(path, root)] == [False, True]
    assert keys_at(latest_good(path, root).path) == {"one"}
    before = snapshot(path.parent)
    with fails("cut_off"):
        restore(newest, path)
    assert snapshot(path.parent) == before


@pytest.mark.parametrize("year", [2020, 2200])
def test_thinning_keeps_the_recent_a_few_of_each_age_and_the_one_just_made(path, root, year):
    folder = folder_of(path, root)
    folder.mkdir(parents=True)
    last = datetime(year, 6, 20, 12, tzinfo=UTC)
    times = [last - timedelta(minutes=5 * n) for n in range(50)] + [
        last - timedelta(n) for n in range(1, 400)
    ]
    for time in times:
        (folder / f"{time:%Y%m%dT%H%M%S.%fZ}.db").touch()
    spared = [folder / "notes.db", folder / "20010101T000000.000000Z.before-migration.db"]
    for file in spared:
        file.touch()
    play(path, root, "one")
    kept = {backup.made_at for backup in list_backups(path, root)}
    assert keys_at(latest_good(path, root).path) == {"one"}
    assert kept >= {*times[:4], *(last - timedelta(days) for days in range(2, 5))}
    assert any(timedelta(250) < last - time < timedelta(400) for time in kept)
    assert len(kept) < 35
    assert all(file.exists() for file in spared)


def test_restoring_keeps_each_file_that_it_replaces(path, root):
    play(path, root, "one")
    backup = latest_good(path, root)
    path.write_bytes(b"damaged")
    first = restore(backup, path)
    play(path, None, "two")
    second = restore(backup, path)
    assert first.read_bytes() == b"damaged"
    assert keys_at(second) == {"one", "two"}
    assert keys_at(path) == {"one"}
    assert set(path.parent.iterdir()) == {path, first, second}


def test_an_open_campaign_is_not_restored_over(path, root):
    play(path, root, "one")
    with CampaignFile.open(path) as file:
        with fails("in_use"):
            restore(latest_good(path, root), path)
        put(file, "two")
    assert keys_at(path) == {"one", "two"}


@pytest.mark.parametrize("damaged", [False, True])
def test_a_crashs_journal_does_not_reach_the_restored_file(path, root, damaged):
    play(path, root, "one")
    play(path, None, "two")
    leave_hot_journal(path)
    if damaged:
        path.write_bytes(b"damaged")
    kept = restore(latest_good(path, root), path)
    assert keys_at(path) == {"one"}
    if damaged:
        assert kept.with_name(f"{kept.name}-journal").exists()
    else:
        assert keys_at(kept) == {"one", "two"}
