"""Other threads only queue requests, and read finished views."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from database.errors import WrongThread
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.session.inbox import MOST_WAITING
from gm_assistant.services.session.session import Published
from tests.services.night import do
from tests.ui.fights import BEGUN


def elsewhere(work, *arguments):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work, *arguments).result()


def noting(play):
    return lambda session: do(play, "note", text="hello").number


def test_a_request_runs_when_the_owner_drains_and_its_view_is_published(sit_down):
    session, play = sit_down(BEGUN)
    session.composer(play)
    steps = Published(session, lambda: play.history.cursor)
    done = elsewhere(session.post, noting(play))
    assert (done.done(), elsewhere(lambda: steps.value)) == (False, 1)
    assert session.drain()
    assert (done.result(0), elsewhere(lambda: steps.value)) == (2, 2)


def test_another_thread_can_neither_drain_nor_get_the_step_in_hand(sit_down):
    session, play = sit_down(BEGUN)
    for work in (session.drain, lambda: session.composer(play)):
        with pytest.raises(WrongThread):
            elsewhere(work)


def test_a_request_never_joins_a_transaction_that_may_fail(sit_down):
    session, play = sit_down(BEGUN)
    done = session.post(noting(play))
    with pytest.raises(ZeroDivisionError), session.campaign.store.write():
        assert not session.drain()
        raise ZeroDivisionError
    with session.held():
        assert not session.drain()
    assert session.drain()
    assert (done.result(0), play.history.cursor) == (2, 2)


def test_a_refusal_goes_to_the_asker_and_a_bug_to_the_owner_too(sit_down):
    session, play = sit_down(BEGUN)
    refused = session.post(lambda session: play.redo())
    broken = session.post(lambda session: 1 / 0)
    last = session.post(noting(play))
    with pytest.raises(ZeroDivisionError):
        session.drain()
    assert session.drain()
    assert (type(refused.exception(0)), type(broken.exception(0))) == (Refused, ZeroDivisionError)
    assert last.result(0) == 2


def test_the_queue_has_a_limit_and_closing_leaves_nobody_waiting(sit_down):
    session, play = sit_down(BEGUN)
    *waiting, over = (session.post(noting(play)) for _ in range(MOST_WAITING + 1))
    assert over.exception(0).reasons[0].key == "session.busy"
    session.close()
    assert all(it.cancelled() for it in (*waiting, session.post(noting(play))))
