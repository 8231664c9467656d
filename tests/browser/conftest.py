import os

import pytest

from tests.browser.browsers import NAME, PROGRAMS, Browsers, why_not


@pytest.fixture(scope="package")
def browsers():
    started = Browsers()
    yield started
    started.close()


@pytest.fixture(params=PROGRAMS)
def engine(request):
    return request.param


@pytest.fixture
def new_phone(browsers, qapp):
    from tests.browser.phone import Phone

    lent = []

    def new_phone(engine):
        if reason := why_not(engine):
            (pytest.fail if os.environ.get("GM_TEST_BROWSERS") == "required" else pytest.skip)(reason)
        lent.append(Phone(engine, browsers.lend(engine)))
        return lent[-1]

    yield new_phone
    faults = [fault for phone in lent for fault in phone.faults()]
    for phone in lent:
        browsers.take_back(phone.engine, phone.driver)
    assert faults == []


@pytest.fixture
def table(new_phone, monkeypatch):
    """Opens the window with phones on: on a scenario's text, or on a campaign's path."""
    from tests.browser.table import Table
    from tests.ui.driver import campaign_from

    monkeypatch.setenv("GM_ASSISTANT_PHONE_NAMES", NAME)
    opened = []

    def table(campaign):
        opened.append(Table(campaign_from(campaign) if isinstance(campaign, str) else campaign, new_phone))
        return opened[-1]

    yield table
    for one in opened:
        one.close()
