"""Writes that really fail, the retry, and carrying on in a copy."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from sqlalchemy import delete, insert, update
from sqlalchemy.exc import DBAPIError

from database.file import CampaignFile
from database.tables import PortraitRow, Setting, SheetRow
from tests.database.support import campaign, fails, keys, keys_at, posix_only, put, run, unmoved_on_windows


@pytest.fixture
def file(tmp_path):
    with CampaignFile.create(tmp_path / "stick" / "a.db", {"first": ""}) as file:
        put(file, "second")
        yield file


def limit_pages(file, pages):
    with file.read() as connection:
        connection.exec_driver_sql(f"PRAGMA max_page_count={pages}").all()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [line for line in connection.iterdump() if "revision" not in line]


def test_a_full_database_refuses_the_step_and_takes_it_once_there_is_room(file):
    limit_pages(file, 1)
    with fails("disk_full"):
        put(file, "big", "x" * 100_000)
    assert keys(file) == {"first", "second"}
    limit_pages(file, 100_000)
    put(file, "big", "x" * 100_000)
    assert keys_at(file.path) == {"first", "second", "big"}


@posix_only
@pytest.mark.parametrize("limit", ["0", "6000", "path.stat().st_size"])
def test_a_write_that_the_system_refuses_for_its_size(tmp_path, limit):
    code = f"""
        from resource import RLIM_INFINITY, RLIMIT_FSIZE, setrlimit
        file = CampaignFile.open(path)
        setrlimit(RLIMIT_FSIZE, ({limit}, RLIM_INFINITY))
        attempt(put, file, "lost", "x" * 100_000)
        attempt(CampaignFile.create, path.with_name("b.db"), {{"big": "x" * 100_000}})
        setrlimit(RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        attempt(put, file, "kept", "x" * 100_000)
        file.close()
    """
    path = campaign(tmp_path / "a.db")
    assert run(code, path) == ["disk_full", "disk_full", "ok"]
    assert keys_at(path) == {"kept"}
    assert list(tmp_path.iterdir()) == [path]


@posix_only
@pytest.mark.parametrize("protected", ["path", "path.parent"])
def test_a_protected_file_reads_and_writes_once_it_is_allowed(protected):
    code = f"""
        CampaignFile.create(path.with_name("imports-done.db"), {{"a": ""}}).close()
        if os.geteuid() == 0:  # root may write anything
            for owned in (path, path.parent):
                os.chown(owned, 65534, 65534)
            os.setuid(65534)
        {protected}.chmod(0o555)
        file = CampaignFile.open(path)
        with file.read() as connection:
            print(connection.exec_driver_sql("SELECT key FROM setting").scalar())
        attempt(put, file, "lost")
        {protected}.chmod(0o755)
        attempt(put, file, "kept")
    """
    # Not tmp_path, whose parents are closed to other users.
    with tempfile.TemporaryDirectory() as folder:
        path = campaign(Path(folder, "a.db"), "first")
        assert run(code, path) == ["first", "read_only", "ok"]
        assert keys_at(path) == {"first", "kept"}


@unmoved_on_windows
def test_a_pulled_stick_refuses_the_step_and_takes_it_when_plugged_back(file, tmp_path):
    shutil.copytree(tmp_path / "stick", tmp_path / "pocket")
    shutil.rmtree(tmp_path / "stick")
    for _ in range(2):
        with fails("gone"):
            put(file, "third")
    assert not (tmp_path / "stick").exists()
    (tmp_path / "pocket").rename(tmp_path / "stick")
    put(file, "third")
    assert keys_at(file.path) == {"first", "second", "third"}
    with fails("in_use"):
        CampaignFile.open(file.path)


@unmoved_on_windows
def test_a_file_deleted_during_a_write_is_not_taken_for_written(file):
    with fails("gone"), file.write():
        put(file, "third")
        file.path.unlink()
    file.carry_on_at(file.path)
    assert keys_at(file.path) == {"first", "second"}


@unmoved_on_windows
def test_a_file_replaced_by_an_older_copy_is_not_written_to(file, tmp_path):
    shutil.copy(file.path, tmp_path / "old.db")
    put(file, "third")
    (tmp_path / "old.db").replace(file.path)
    with fails("changed"):
        put(file, "fourth")
    assert keys_at(file.path) == {"first", "second"}


@pytest.mark.parametrize("loss", [pytest.param("deleted", marks=unmoved_on_windows), "overwritten"])
def test_carrying_on_keeps_every_committed_step_and_no_other(file, tmp_path, loss):
    sheet = {"name": "Ёж\0", "kind": "pc", "search_key": "", "deleted": False, "body": ""}
    for number in range(210):
        with file.write() as connection:
            sheet_id = connection.scalar(insert(SheetRow).returning(SheetRow.id), sheet)
            connection.execute(insert(PortraitRow), {"sheet_id": sheet_id, "image": bytes([number])})
            connection.execute(update(Setting).values(body=Setting.body + "."))
            connection.execute(delete(PortraitRow).where(PortraitRow.sheet_id == sheet_id - 2))
    with file.write() as connection, suppress(DBAPIError):
        connection.execute(insert(Setting), [{"key": key, "body": ""} for key in ("a", "b", "a", "c")])
    with suppress(ValueError), file.write():
        put(file, "rolled back")
        raise ValueError
    expected = dump(file.path)
    if loss == "deleted":
        shutil.rmtree(file.path.parent)
    else:
        file.path.write_bytes(bytes(50_000))
    with fails("gone" if loss == "deleted" else "damaged"):
        put(file, "refused")

    file.carry_on_at(tmp_path / "disk" / "b.db")
    assert dump(tmp_path / "disk" / "b.db") == expected
    put(file, "later")
    file.path.write_bytes(b"")
    file.carry_on_at(tmp_path / "c.db")
    assert keys_at(tmp_path / "c.db") == {"first", "second", "a", "b", "later"}


@unmoved_on_windows
def test_carrying_on_works_straight_after_opening(tmp_path):
    with CampaignFile.open(campaign(tmp_path / "a.db", "first")) as file:
        file.path.unlink()
        file.carry_on_at(tmp_path / "b.db")
        assert keys(file) == {"first"}


def test_carrying_on_moves_the_lock_and_never_overwrites(file, tmp_path):
    old = file.path
    with fails("exists"):
        file.carry_on_at(campaign(tmp_path / "taken.db", "theirs"))
    put(file, "third")
    file.carry_on_at(tmp_path / "b.db")
    put(file, "fourth")
    with CampaignFile.open(old) as original:
        assert keys(original) == {"first", "second", "third"}
    with fails("in_use"):
        CampaignFile.open(tmp_path / "b.db")
    assert keys_at(tmp_path / "taken.db") == {"theirs"}
