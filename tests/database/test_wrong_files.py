import random
import sqlite3
from contextlib import closing

import pytest

from database.errors import StorageError
from database.file import CampaignFile
from database.format import VERSION
from tests.database.support import campaign, fails, keys, posix_only, run, snapshot


def sql(script):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    return spoil


def edit(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


WRONG = {
    "no file": ("missing", lambda path: path.unlink()),
    "a folder": ("not_a_database", lambda path: (path.unlink(), path.mkdir())),
    "no bytes": ("empty", edit(lambda _: b"")),
    "short text": ("not_a_database", edit(lambda _: b"notes")),
    "long text": ("not_a_database", edit(lambda _: b"notes" * 2000)),
    "another program's": ("foreign", sql("PRAGMA application_id=0")),
    "another program's, WAL": ("foreign", sql("PRAGMA application_id=7; PRAGMA journal_mode=WAL")),
    "newer": ("newer", sql(f"PRAGMA user_version={VERSION + 1}")),
    "no version": ("damaged", sql("PRAGMA user_version=0")),
    "half a header": ("cut_off", edit(lambda data: data[:50])),
    "half a page": ("cut_off", edit(lambda data: data[:2000])),
    "a page short": ("cut_off", edit(lambda data: data[:-4096])),
    "a byte short": ("cut_off", edit(lambda data: data[:-1])),
    "bad magic": ("damaged", edit(lambda data: b"XX" + data[2:])),
    "bad page": ("damaged", edit(lambda data: data[:4096] + b"\xff" * 4096 + data[8192:])),
    "bad schema": ("damaged", edit(lambda data: data.replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE"))),
    "lost table": ("damaged", sql("DROP TABLE step")),
    "lost column": ("damaged", sql("ALTER TABLE encounter DROP COLUMN notes")),
}


@pytest.mark.parametrize("writer", [True, False])
@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_file_is_named_and_left_as_it_was(tmp_path, case, writer):
    cause, spoil = WRONG[case]
    spoil(campaign(tmp_path / "a.db", "one", body="x" * 20_000))
    before = snapshot(tmp_path)
    with fails(cause):
        CampaignFile.open(tmp_path / "a.db", writer=writer, backup_root=tmp_path / "backups")
    assert snapshot(tmp_path) == before
    assert not (tmp_path / "backups").exists()


@posix_only
def test_another_programs_crash_is_not_ours_to_repair(tmp_path):
    code = """
        import sqlite3
        other = sqlite3.connect(path)
        other.executescript("CREATE TABLE t (x); PRAGMA cache_size=1")
        other.execute("INSERT INTO t VALUES (?)", ("x" * 500_000,))
        die()
    """
    run(code, tmp_path / "a.db")
    before = snapshot(tmp_path)
    with fails("foreign"):
        CampaignFile.open(tmp_path / "a.db")
    assert "a.db-journal" in before
    assert snapshot(tmp_path) == before


def test_random_damage_is_a_storage_error_or_harmless(tmp_path):
    whole = campaign(tmp_path / "a.db", *"abcdef").read_bytes()
    chance, causes = random.Random(1), set()
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(3):
            data[chance.randrange(chance.choice((100, 4096, len(data))))] = chance.randrange(256)
        (tmp_path / "a.db").write_bytes(data)
        try:
            with CampaignFile.open(tmp_path / "a.db") as file:
                keys(file)
        except StorageError as error:
            if data[:16] != whole[:16] and data[68:72] != whole[68:72]:
                assert error.cause == "not_a_database"  # it has lost both SQLite's mark and ours
            else:
                causes.add(error.cause)
        assert snapshot(tmp_path) == {"a.db": data}
    assert "damaged" in causes
    assert causes <= {"damaged", "cut_off", "foreign", "newer", "not_a_database"}
