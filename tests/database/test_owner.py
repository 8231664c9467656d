"""One thread owns a campaign."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.storage.failures import WrongThread
from tests.database.support import keys, put


@pytest.fixture
def other():
    """Runs a function in a second thread, which stays alive."""
    with ThreadPoolExecutor(1) as pool:
        yield lambda *call: pool.submit(*call).result(60)


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.db", "irn", "First") as campaign:
        yield campaign


def stored_title(campaign):
    with Campaign.open(campaign.path, writer=False) as reader:
        return reader.title


USES = {
    "write": lambda it: it.rename("Theirs"),
    "write to the file": lambda it: put(it.store.file, "theirs"),
    "read": lambda it: keys(it.store.file),
    "remember": lambda it: it.store.remember(it, "house_rules", None),
    "carry on": lambda it: it.carry_on_at(it.path.with_name("b.db")),
    "let go": lambda it: it.store.file.let_go(),
}


@pytest.mark.parametrize("use", USES)
def test_another_thread_is_refused_inside_and_outside_the_owners_transaction(campaign, other, use):
    with pytest.raises(ZeroDivisionError), campaign.store.write():
        campaign.rename("Taken back")
        with pytest.raises(WrongThread):
            other(USES[use], campaign)
        raise ZeroDivisionError
    with pytest.raises(WrongThread, match="MainThread"):
        other(USES[use], campaign)
    assert campaign.title == stored_title(campaign) == "First"
    assert campaign.house_rules and campaign.path.name == "a.db"
    assert "theirs" not in keys(campaign.store.file)


def test_a_campaign_opened_here_can_be_used_elsewhere_and_closed_here(campaign, other):
    other(campaign.rename, "Theirs")
    with pytest.raises(WrongThread):
        campaign.rename("Mine")
    campaign.close()
    assert stored_title(campaign) == "Theirs"


def test_it_passes_on_when_its_owner_ends_or_lets_go(campaign, other):
    with ThreadPoolExecutor(1) as brief:
        brief.submit(campaign.rename, "Brief").result()
    campaign.rename("Mine")
    with campaign.store.write(), pytest.raises(RuntimeError, match="inside a transaction"):
        campaign.store.file.let_go()
    campaign.store.file.let_go()
    other(campaign.rename, "Theirs")
    assert stored_title(campaign) == "Theirs"


def test_closing_from_another_thread_waits_for_the_step(campaign):
    with ThreadPoolExecutor(1) as pool, campaign.store.write():
        closed = pool.submit(campaign.close)
        with pytest.raises(TimeoutError):
            closed.result(0.05)
        campaign.rename("Mine")
    closed.result()
    assert stored_title(campaign) == "Mine"
