"""Real processes, really killed. STORAGE_KILLS sets how many in the random test."""

import os
import shutil

import pytest

from database.file import CampaignFile
from tests.database.support import campaign, keys, keys_at, leave_hot_journal, run
from tests.database.victims import CAN_FORK

_KILLER = """
    import random
    from tests.database.victims import run_and_kill
    chance = random.Random(1)
    CampaignFile.create(path / "imports-done.db", {"a": ""}).close()
    for number in range(KILLS):
        victim = "tests.database.counting", "count_for_ever", [path / f"{number}.db"]
        shown, killed = run_and_kill(*victim, min(1, number % 3), chance.uniform(0, 0.03))
        assert killed
        print(int([-1, *shown][-1]))
"""


def test_a_kill_at_any_moment_leaves_the_last_step_shown_or_the_next(tmp_path):
    kills = int(os.environ.get("STORAGE_KILLS", 30 if CAN_FORK else 6))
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
