"""A button with nothing to act on is greyed, or says so."""

import pytest

from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.storage.preferences import backup_root, free_campaign_path


@pytest.fixture
def app(open_app):
    path = free_campaign_path("empty", SUFFIX)
    Campaign.create(path, "anima", "Empty", backup_root=backup_root()).close()
    return open_app(path)


@pytest.mark.parametrize("tab", ["roster", "encounters", "library", "journal", "parties"])
def test_delete_and_duplicate_are_greyed_while_the_list_is_empty(app, tab):
    def enabled():
        return {it.isEnabled() for it in app.buttons() if it.face.label in ("Delete", "Duplicate")}

    app.click(app.workspace.tabs[tab])
    assert enabled() == {False}
    app.keys("Ctrl+N")
    assert enabled() == {True}
    app.click("Delete")
    assert enabled() == {False}


def test_back_to_the_defaults_says_when_nothing_differs(app):
    app.click(app.workspace.tabs["rules"])
    app.click("Back to the defaults")
    assert app.status == "These are the defaults already"
