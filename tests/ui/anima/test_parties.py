import pytest

from gm_assistant.services.campaign import Campaign
from tests.services.club.catalogue import club


@pytest.fixture
def app(open_app, tmp_path):
    """On the Parties tab, with Blue (Marshal and Porter) and Red, which is selected."""
    club(tmp_path / "club.gmcampaign").close()
    app = open_app(tmp_path / "club.gmcampaign")
    app.click("Parties")
    for name, typed in (("Blue", ("marsh", "port")), ("Red", ("ward", "crown", "stok", "spoon", "fog"))):
        app.keys("Ctrl+N")
        for text in (name, *typed):
            app.type(text)
            app.keys("Enter")
    return app


def test_a_party_is_built_by_typing_and_each_change_can_be_undone(app):
    def titles():
        return [line.title.strip() for line in app.screen.members.lines]

    assert titles() == ["Warden", "+ Tin Crown", "Stoker", "+ Lucky Spoon", "Fog Bank"]
    assert app.screen.members.lines[0].note == "Light · Empire · Leader · 55"
    app.click("100")
    assert "Levels 100 of 100" in app.labels()
    assert "Leaders: 1, and 100 levels allow 0" in app.labels()
    app.keys("Del")
    assert titles() == ["Warden", "+ Tin Crown", "Fog Bank"]
    app.keys("Ctrl+Z Ctrl+Z")
    assert (len(titles()), app.screen.party.size) == (5, 300)


def test_a_search_that_finds_nothing_says_so_in_place_of_the_last_card(app):
    app.type("plot card")
    assert [it.title for it in app.screen.offers.shown] == ["Fog Bank"]
    app.type("zz")
    assert app.screen.text.text().startswith("Nothing matches.")


def test_two_keys_start_a_game_whatever_the_breaches(app):
    app.click("100")
    app.keys("F5 Enter")
    assert app.state["levels"] == {"Red": 100, "Blue": 80}
    assert "Red: Leaders" in app.status
    app.keys("F8 F5 Enter")
    assert not app.workspace.players.window.grab().isNull()
    assert sum(it.to_act for it in app.workspace.players.window.view.scores) == 1


def test_the_app_plays_its_side_of_a_solo_game(app):
    app.keys("Shift+F5 Enter F5 1 Enter")
    before = {id: one.at for id, one in app.fight.who.items()}
    assert app.fight.side == "Blue"
    app.keys("Shift+P")
    assert "It is the turn of Red." in app.labels()
    moved = [one.side for id, one in app.fight.who.items() if one.at != before[id]]
    assert (moved, app.fight.side) == (["Blue"], "Red")


def test_an_irn_campaign_has_no_such_tab(open_app, tmp_path):
    Campaign.create(tmp_path / "irn.gmcampaign", "irn", "Irn").close()
    assert "parties" not in open_app(tmp_path / "irn.gmcampaign").workspace.tabs


def test_a_club_game_ends_without_rewards(app):
    app.keys("F5 Enter F5 Enter F9 Enter")
    assert app.screen.ending
    assert not [it for it in app.buttons() if it.face.key in ("E", "L")]
    app.keys("E")
    assert app.screen.ending.open is None
