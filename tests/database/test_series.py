"""Backups follow a campaign to another path, and copies that went different ways are kept apart."""

import hashlib
import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from database.backups import latest_good, list_backups, restore
from database.file import CampaignFile
from database.lineage import led_to, next_token
from tests.database.support import campaign, keys_at, put


@pytest.fixture
def root(tmp_path):
    return tmp_path / "backups"


@pytest.fixture
def stick(tmp_path):
    return campaign(tmp_path / "E" / "game.db")


def play(path, root, *steps):
    """A sitting for each step."""
    for step in steps:
        with CampaignFile.open(path, backup_root=root) as file:
            put(file, step)


def replug(path, letter):
    return path.parent.rename(path.parent.with_name(letter)) / path.name


def play_as_format_1(path, root, step):
    """A new random token, and a backup in the folder of the path with nothing beside it."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO setting VALUES (?, '')", (step,))
        connection.execute("UPDATE revision SET token = ?", (os.urandom(8).hex(),))
    real = os.path.normcase(os.path.realpath(path))
    folder = root / f"{path.stem}-{hashlib.sha256(os.fsencode(real)).hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, folder / f"2025010{len(os.listdir(folder)) + 1}T000000.000000Z.db")


def listed(path, root):
    return [(max(keys_at(it.path)), it.elsewhere, it.apart) for it in list_backups(path, root)]


def test_backups_follow_a_stick_and_a_new_name_even_after_play_on_another_computer(stick, root):
    play(stick, root, "1", "2")
    play(stick, None, "3")
    moved = replug(stick, "F")
    moved = moved.rename(moved.with_name("renamed.db"))
    play(moved, root, "4")
    assert listed(moved, root) == [("4", None, False), ("2", str(stick), False), ("1", str(stick), False)]


@pytest.mark.parametrize("loss", [b"", b"damaged", None])
@pytest.mark.parametrize("played_there", [False, True])
def test_a_damaged_or_lost_file_finds_them_under_its_new_letter(stick, root, loss, played_there):
    play(stick, root, "1")
    moved = replug(stick, "F")
    if played_there:
        play(moved, root, "2")
    moved.unlink() if loss is None else moved.write_bytes(loss)
    assert listed(moved, root)[-1] == ("1", str(stick), False)
    restore(latest_good(moved, root), moved)
    assert keys_at(moved) == ({"1", "2"} if played_there else {"1"})


def test_backups_of_format_1_are_found_in_place_and_after_a_move(stick, root):
    for step in "12":
        play_as_format_1(stick, root, step)
    assert listed(stick, root) == [("2", None, False), ("1", None, False)]
    moved = stick.rename(stick.with_name("renamed.db"))
    play(moved, root, "3")
    assert listed(moved, root) == [("3", None, False), ("2", "", False), ("1", "", False)]
    damaged = replug(stick, "F")
    damaged.write_bytes(b"damaged")
    assert listed(damaged, root) == [("2", "", False), ("1", "", False)]


def test_another_campaign_of_the_same_name_is_not_offered(stick, root, tmp_path):
    play(stick, root, "1")
    other = campaign(tmp_path / "F" / "game.db")
    assert listed(other, root) == []
    other.write_bytes(b"damaged")
    assert listed(other, root) == []


@pytest.mark.parametrize("same_path", [False, True])
def test_copies_that_went_different_ways_keep_their_own_backups(stick, root, tmp_path, same_path):
    play(stick, root, "0")
    copy = shutil.copyfile(stick, tmp_path / "copy.db")
    play(stick, root, "a1", "a2")
    pocket = shutil.copyfile(stick, tmp_path / "pocket.db")
    if same_path:
        copy = shutil.copyfile(copy, stick)
    play(copy, root, *(f"b{number}" for number in range(9)))
    assert [step for step, _, apart in listed(copy, root) if apart] == ["a2", "a1"]
    assert "b0" not in [step for step, _, _ in listed(copy, root)]

    shutil.copyfile(pocket, stick)
    assert all(apart == step.startswith("b") for step, _, apart in listed(stick, root))
    assert keys_at(latest_good(stick, root).path) == {"0", "a1", "a2"}
    if not same_path:
        stick.write_bytes(b"damaged")
        assert keys_at(latest_good(stick, root).path) == {"0", "a1", "a2"}


def test_tokens_tell_ancestors_as_a_whole_history_would():
    random = Random(1)
    copies = [("family", "f00", frozenset())]
    revisions = []
    for number in range(200):
        place = random.randrange(len(copies))
        token, sitting, writes = copies[place]
        if random.random() < 0.2:
            place, sitting = len(copies), f"{number:x}"
            copies.append(None)
        copies[place] = next_token(token, sitting), sitting, writes | {number}
        revisions.append(copies[place])
    for earlier, _, its_writes in revisions:
        for later, _, writes in revisions:
            assert led_to(earlier, later) == (its_writes <= writes)


def test_a_token_stays_short_and_takes_what_it_has_forgotten_for_its_own_past():
    first = token = next_token("family", "0")
    for sitting in range(1, 500):
        token = next_token(token, f"{sitting:012x}")
    assert len(token) < 800
    assert led_to(first, token) and not led_to(token, first)
