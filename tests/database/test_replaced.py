"""The open file is overwritten, replaced or moved by someone else."""

import shutil

import pytest

from database.file import CampaignFile
from tests.database.support import campaign, fails, keys, keys_at, put, run, unmoved_on_windows

MINE = {f"mine {number:02}" for number in range(40)}


@pytest.fixture
def copy(tmp_path):
    with CampaignFile.open(shutil.copyfile(campaign(tmp_path / "a.db"), tmp_path / "copy.db")) as file:
        for number in range(40):
            put(file, f"them {number:02}")
    return file.path


@pytest.fixture
def file(tmp_path, copy):
    """As many steps on as its copy, so SQLite's own counters are the same in both."""
    with CampaignFile.open(tmp_path / "a.db") as file:
        for key in sorted(MINE):
            put(file, key)
        assert file.path.read_bytes()[:100] == copy.read_bytes()[:100]
        yield file


def overwrite(copy, path):
    path.write_bytes(copy.read_bytes())


def swap(copy, path):
    shutil.copyfile(copy, path.with_name("synced")).replace(path)


@pytest.mark.parametrize("put_over", [overwrite, pytest.param(swap, marks=unmoved_on_windows)])
@pytest.mark.parametrize("first", [keys, lambda file: put(file, "step")], ids=["read", "write"])
def test_two_histories_are_never_mixed(file, copy, tmp_path, put_over, first):
    put_over(copy, file.path)
    with fails("changed"):
        first(file)
    assert keys(file) == MINE
    with fails("changed"):
        put(file, "step")
    assert file.path.read_bytes() == copy.read_bytes()
    file.carry_on_at(tmp_path / "b.db")
    put(file, "step")
    assert (keys_at(tmp_path / "b.db"), file.trouble) == (MINE | {"step"}, None)


@pytest.mark.parametrize("put_over", [overwrite, pytest.param(swap, marks=unmoved_on_windows)])
def test_a_copy_of_the_same_revision_is_no_change(file, tmp_path, put_over):
    put_over(shutil.copyfile(file.path, tmp_path / "same.db"), file.path)
    put(file, "step")
    assert keys_at(file.path) == MINE | {"step"}


@unmoved_on_windows
def test_a_file_that_is_moved_away_is_reported_once_and_read_on(file, tmp_path):
    away = file.path.rename(tmp_path / "away.db")
    with fails("gone"):
        keys(file)
    with file.read() as connection:
        assert keys(file) == MINE
        connection.exec_driver_sql("DELETE FROM setting")  # a slip, which a read takes back
    assert (keys(file), file.trouble.cause) == (MINE, "gone")
    away.rename(file.path)
    put(file, "step")
    assert (keys_at(file.path), file.trouble) == (MINE | {"step"}, None)


def test_a_folder_that_refuses_new_files_is_tried_once(tmp_path):
    code = """
        file = CampaignFile.open(path)
        file._mirror.wait()
        Path(f"{path}-journal").mkdir()  # so that SQLite cannot make its file either
        tries = []
        def refuse(event, arguments):
            if event == "open" and str(path.parent) in str(arguments[0]):
                tries.append(arguments[0])
                assert len(tries) < 50
                raise PermissionError(13, "Access is denied")
        sys.addaudithook(refuse)
        attempt(put, file, "step")
        print(len(tries))
    """
    assert run(code, campaign(tmp_path / "a.db")) == ["read_only", "1"]
