import pytest


@pytest.fixture
def table(qapp, monkeypatch):
    """Opens a `Table`: on a scenario's text, a campaign or its path, or else the Irn demo.

    Rates are lifted. `limits` replace the constants of `ui.web.limits`.
    """
    from gm_assistant.services.transfer.demos import create_demo
    from tests.ui.driver import campaign_from
    from tests.ui.web.table import Table, lift_rates

    opened = []
    lift_rates(monkeypatch)

    def table(campaign=None, **limits):
        for name, value in limits.items():
            monkeypatch.setattr(f"ui.web.limits.{name}", value)
        campaign = campaign_from(campaign) if isinstance(campaign, str) else campaign
        opened.append(Table(campaign or create_demo("irn")))
        return opened[-1]

    yield table
    for one in opened:
        one.close()
