import pytest


@pytest.fixture
def open_app(qtbot):
    """Opens the window: on a campaign's path, or else where it was left. `scenario` makes the campaign."""
    from tests.ui.driver import Driver, campaign_from

    opened = []

    def open_app(path=None, *, scenario=None, **options):
        opened.append(Driver(campaign_from(scenario) if scenario else path, **options))
        return opened[-1]

    yield open_app
    for driver in opened:
        driver.close()
