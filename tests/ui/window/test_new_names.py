from gm_assistant.services.new_names import NAMES_TOLD
from tests.services.night import HERO, edit, new_campaign


def test_an_older_campaign_tells_of_names_that_gained_a_value_once(open_app, tmp_path):
    with new_campaign(tmp_path / "old.gmcampaign") as campaign:
        edit(campaign, HERO, counters={"Rage": 2}, skills=[{"name": "Axe", "damage": "d6 + Rage"}])
        campaign.store.set(NAMES_TOLD, None)
    app = open_app()
    told = app.answer("OK", "OK")
    for _ in range(2):
        assert app.window.open_campaign(campaign.path)
        app.window.show_welcome()
    assert [text.splitlines()[-1] for text in told] == ["Rage: Hero"]
