"""Real processes, really killed. STORAGE_KILLS sets how many in the random test."""

import os
import shutil

import pytest

from database.file import CampaignFile
from tests.database.support import campaign, keys, keys_at, leave_hot_journal, posix_only, run

pytestmark = posix_only

# Forked, so that each victim need not import SQLModel again.
_KILLER = """
    import itertools, random, time
    chance = random.Random(1)
    def victim(pipe):
        file = CampaignFile.create(path, {"a": "0", "b": "0"})
        os.write(pipe, b"0 ")
        for step in itertools.count(1):
            with file.write() as connection:
                for key in "ab":
                    body = f"{step:<{step * 7919 % 30000}}"
                    connection.exec_driver_sql("UPDATE setting SET body = ? WHERE key = ?", (body, key))
            os.write(pipe, b"%d " % step)
    folder = path
    CampaignFile.create(folder / "imports-done.db", {"a": ""}).close()
    for number in range(KILLS):
        path = folder / f"{number}.db"
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                victim(writing)
            finally:
                os._exit(1)
        os.close(writing)
        shown = os.read(reading, 2) if number % 3 else b""
        time.sleep(chance.uniform(0, 0.03))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
        with open(reading, "rb") as pipe:
            print(int([-1, *(shown + pipe.read()).split()][-1]))
"""


def test_a_kill_at_any_moment_leaves_the_last_step_shown_or_the_next(tmp_path):
    kills = int(os.environ.get("STORAGE_KILLS", 30))
    shown = [int(word) for word in run(_KILLER.replace("KILLS", str(kills)), tmp_path)]
    assert len(shown) == kills
    for number, last in enumerate(shown):
        path = tmp_path / f"{number}.db"
        if last < 0 and not path.exists():
            campaign(path, "a", "b", body="0")
        with CampaignFile.open(path) as file, file.read() as connection:
            a, b = map(int, connection.exec_driver_sql("SELECT body FROM setting").scalars())
        assert a == b
        assert a in (last, last + 1)
        assert not list(tmp_path.glob(f".{number}.db.*"))


@pytest.mark.parametrize("writer", [True, False])
def test_a_crashs_journal_is_rolled_back(tmp_path, writer):
    path = campaign(tmp_path / "a.db", "first")
    leave_hot_journal(path)
    with CampaignFile.open(path, writer=writer) as file:
        assert keys(file) == {"first"}
    assert not (tmp_path / "a.db-journal").exists()


def test_a_deleted_campaigns_journal_does_not_reach_a_new_one(tmp_path):
    path = campaign(tmp_path / "a.db", "old")
    leave_hot_journal(path)
    path.unlink()
    assert keys_at(campaign(path, "new")) == {"new"}


def test_a_kill_just_before_a_new_file_appears_leaves_none(tmp_path):
    path = tmp_path / "a.db"
    run("Path.replace = die; CampaignFile.create(path, {'lost': ''})", path)
    assert not path.exists()
    assert keys_at(campaign(path, "new")) == {"new"}
    assert os.listdir(tmp_path) == ["a.db"]


def test_a_copy_of_an_open_idle_file_is_whole(tmp_path):
    with CampaignFile.create(tmp_path / "a.db", {"first": ""}) as file:
        with file.write() as connection:
            connection.exec_driver_sql("INSERT INTO setting VALUES ('second', '')")
        assert keys_at(shutil.copyfile(file.path, tmp_path / "copy.db")) == {"first", "second"}
