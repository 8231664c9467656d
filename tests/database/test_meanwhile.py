"""Work that is done while a commit waits for the disk."""

import threading

import pytest

from database.file import CampaignFile
from tests.database.support import commit_refused, fails, keys, keys_at, put


@pytest.fixture
def file(tmp_path):
    with CampaignFile.create(tmp_path / "a.db", {"first": ""}) as file:
        yield file


def committers():
    return {it for it in threading.enumerate() if it.name == "commit"}


def test_it_is_done_once_a_write_in_the_owners_thread_and_the_write_is_stored_on_return(file):
    done = []
    with file.meanwhile(lambda: done.append(threading.current_thread())):
        keys(file)
        assert not done
        with file.write():
            put(file, "second")
            put(file, "third")
        assert keys_at(file.path) == {"first", "second", "third"}
    put(file, "fourth")
    assert done == [threading.current_thread()]


def test_work_that_fails_is_not_a_failed_write(file):
    with file.meanwhile(lambda: 1 / 0):
        put(file, "second")
    assert keys_at(file.path) == {"first", "second"}


@pytest.mark.parametrize("use", [keys, lambda file: put(file, "smuggled")])
def test_the_work_cannot_use_the_file(file, use):
    refusals = []

    def work():
        try:
            use(file)
        except RuntimeError as refusal:
            refusals.append(str(refusal))

    with file.meanwhile(work):
        put(file, "second")
    assert len(refusals) == 1 and "inside a commit" in refusals[0]
    assert keys(file) == {"first", "second"}


def test_a_commit_that_fails_is_raised_and_can_be_made_again(file):
    done = []
    with file.meanwhile(lambda: done.append(True)):
        with commit_refused(file), fails("in_use"):
            put(file, "second")
        assert done and keys_at(file.path) == {"first"}
        put(file, "second")
    assert keys_at(file.path) == {"first", "second"}


def test_its_thread_starts_when_needed_and_ends_with_the_file(file):
    others = committers()
    put(file, "second")
    assert committers() <= others
    with file.meanwhile(list):
        put(file, "third")
        put(file, "fourth")
    assert len(committers() - others) == 1
    file.close()
    assert committers() <= others
