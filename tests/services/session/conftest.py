from random import Random

import pytest

from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.scenarios import play_steps, set_up


@pytest.fixture
def sit_down(tmp_path):
    """Gives the session and the fight of a scenario, in a real file."""
    opened = []

    def sit_down(text):
        scenario = parse_scenario(text)
        path = tmp_path / f"{len(opened)}.gmcampaign"
        opened.append(Campaign.create(path, scenario.system.name, "Test", rules=scenario.rules))
        play = set_up(opened[-1], scenario, "Fight")
        assert not any(played.failures for played in play_steps(play, scenario))
        return Session(opened[-1], Random(1)), play

    yield sit_down
    for campaign in opened:
        campaign.close()
