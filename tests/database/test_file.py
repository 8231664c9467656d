import os
import pickle
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import insert

from database.errors import PayloadError, StorageError
from database.file import CampaignFile
from database.tables import PortraitRow, Setting
from tests.database.support import campaign, fails, keys, keys_at, posix_only, put, run, snapshot, start


@pytest.mark.parametrize("name", ["a.db", "Ёж и 100% #1 &mode=ro'.db"])
def test_a_new_campaign_keeps_its_settings_and_writes_and_leaves_one_file(tmp_path, name):
    path = tmp_path / "new" / "folders" / name
    with CampaignFile.create(path, {"system": "irn"}) as file:
        put(file, "step")
    assert keys_at(path) == {"system", "step"}
    assert os.listdir(path.parent) == [name]


def test_create_never_overwrites(tmp_path):
    (tmp_path / "a.db").write_text("notes")
    with fails("exists"):
        CampaignFile.create(tmp_path / "a.db", {})
    assert snapshot(tmp_path) == {"a.db": b"notes"}


def test_the_connection_is_set_for_durability(tmp_path):
    with CampaignFile.create(tmp_path / "a.db", {}) as file, file.write() as connection:
        names = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names] == ["delete", 3, 1]


def test_a_file_that_another_tool_left_in_wal_mode_goes_back_to_the_journal(tmp_path):
    path = campaign(tmp_path / "a.db")
    with closing(sqlite3.connect(path)) as tool:
        tool.execute("PRAGMA journal_mode=WAL")
    with CampaignFile.open(path) as file:
        put(file, "step")
        assert keys_at(shutil.copyfile(path, tmp_path / "copy.db")) == {"step"}


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_any_exception_rolls_the_whole_write_back(tmp_path, error):
    with CampaignFile.create(tmp_path / "a.db", {}) as file:
        with pytest.raises(error), file.write() as connection:
            connection.exec_driver_sql("CREATE TABLE extra (x)")
            put(file, "nested")
            assert keys(file) == {"nested"}
            raise error
        with file.write() as connection:
            connection.exec_driver_sql("CREATE TABLE extra (x)")
        assert keys(file) == set()


def test_a_broken_foreign_key_is_refused(tmp_path):
    with CampaignFile.create(tmp_path / "a.db", {}) as file:
        with fails("io"), file.write() as connection:
            connection.execute(insert(PortraitRow), {"sheet_id": 7, "image": b""})
        put(file, "next")
        assert keys(file) == {"next"}


def test_an_undecodable_payload_is_damage(tmp_path):
    with CampaignFile.create(tmp_path / "a.db", {}) as file:
        with pytest.raises(StorageError) as caught, file.read():
            raise PayloadError("step 4")
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.cause, error.path, error.detail) == ("damaged", file.path, "step 4")


def test_reading_changes_no_byte(tmp_path):
    path = campaign(tmp_path / "a.db", "one")
    before = snapshot(tmp_path)
    with CampaignFile.open(path) as file:
        with file.read() as connection:
            connection.execute(insert(Setting), {"key": "slip", "body": ""})
        with file.write():
            assert keys(file) == {"one"}
    assert snapshot(tmp_path) == before


def test_a_closed_file_stays_closed(tmp_path):
    file = CampaignFile.create(tmp_path / "a.db", {})
    file.close()
    file.close()
    with pytest.raises(RuntimeError):
        put(file, "late")


def test_a_reader_follows_the_writer_and_cannot_write(tmp_path):
    path = tmp_path / "a.db"
    with CampaignFile.create(path, {}) as writer, CampaignFile.open(path, writer=False) as reader:
        put(writer, "one")
        assert keys(reader) == {"one"}
        with fails("read_only"):
            put(reader, "two")


def test_a_second_writer_is_told_until_the_first_is_killed(tmp_path):
    path = campaign(tmp_path / "a.db")
    with start("file = CampaignFile.open(path); print('open'); input()", path) as child:
        assert child.stdout.readline() == "open\n"
        with fails("in_use"):
            CampaignFile.open(path)
        child.kill()
    with CampaignFile.open(path) as file:
        put(file, "mine")
    assert os.listdir(tmp_path) == ["a.db"]


@posix_only
def test_the_lock_holds_within_a_process_and_through_a_symlink(tmp_path):
    with CampaignFile.create(tmp_path / "a.db", {}):
        (tmp_path / "link.db").symlink_to("a.db")
        for name in ("a.db", "link.db", "a.db"):
            with fails("in_use"):
                CampaignFile.open(tmp_path / name)


@posix_only
def test_without_a_lock_the_revision_check_stops_the_slower_writer(tmp_path):
    with CampaignFile.create(tmp_path / "a.db", {}) as slow:
        put(slow, "shared")
        (tmp_path / ".a.db.lock").unlink()
        with CampaignFile.open(slow.path) as fast:
            put(fast, "fast")
        for _ in range(2):
            with fails("changed"):
                put(slow, "slow")
        slow.carry_on_at(tmp_path / "b.db")
        put(slow, "slow")
    assert keys_at(tmp_path / "a.db") == {"shared", "fast"}
    assert keys_at(tmp_path / "b.db") == {"shared", "slow"}


def test_a_current_file_never_imports_alembic(tmp_path):
    code = """
        CampaignFile.create(path, {}).close()
        put(CampaignFile.open(path), "step")
        print("alembic" in sys.modules)
    """
    assert run(code, tmp_path / "a.db") == ["False"]
