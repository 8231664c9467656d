"""A large campaign that is unchanged since it was closed is read through in the background."""

import pytest

from database.seal import LEAST_BYTES, seal
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.journal.pages import Journal
from tests.database.support import fails
from tests.services.journal.conftest import do, fight, sheet


@pytest.fixture
def reopen(campaign, journal, tmp_path):
    wolf = sheet(campaign, "Wolf")
    for name in "ABC":
        do(fight(campaign, name, wolf), "end_fight")
    journal.add_picture(b"x" * LEAST_BYTES)
    campaign.close()
    return lambda: Campaign.open(campaign.path, backup_root=tmp_path / "backups")


def spoil(path):
    data = path.read_bytes()
    at = len(data) - 40 * 4096
    path.write_bytes(data[:at] + b"\xff" * 4096 + data[at + 4096 :])
    return path.read_bytes()


def test_older_fights_are_there_when_they_are_asked_for(reopen):
    with reopen() as again:
        assert again.store.file.was_sealed and again.current().name == "C"
        again.encounters.delete(3)
        assert again.current().name == "B"
    with reopen() as again:
        assert again.store.file.was_sealed and 1 in again.encounters and 3 not in again.encounters
        again.encounters.change(1, status="running")
        assert [it.name for it in again.encounters.of("running", "finished")] == ["A", "B"]
        assert [it.name for it in again.encounters.chronicle()] == ["B"]


def test_a_file_damaged_since_it_was_closed_is_refused(campaign, reopen):
    spoil(campaign.path)
    with fails("damaged"):
        reopen()


def test_damage_that_left_no_trace_stops_the_first_write_and_the_next_opening(campaign, reopen, tmp_path):
    damaged = spoil(campaign.path)
    seal(campaign.path, tmp_path / "backups")
    with reopen() as again:
        with fails("damaged"):
            Journal(again.store).add("Inn")
        with fails("damaged"):
            again.carry_on_at(tmp_path / "b.db")
    with fails("damaged"):
        reopen()
    assert campaign.path.read_bytes() == damaged
