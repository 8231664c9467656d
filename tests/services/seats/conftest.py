from random import Random

import pytest

from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.scenarios import play_steps, set_up
from tests.services.seats.phones import Table


@pytest.fixture
def sit_down(tmp_path):
    """Gives a scenario's fight in a real file, with a phone at each of the places named."""
    opened = []

    def sit_down(text, *names, seed=1):
        scenario = parse_scenario(text) if isinstance(text, str) else text
        path = tmp_path / f"{len(opened)}.gmcampaign"
        opened.append(Campaign.create(path, scenario.system.name, "Test", rules=scenario.rules))
        play = set_up(opened[-1], scenario, "Fight")
        assert not any(played.failures for played in play_steps(play, scenario))
        return Table(Session(opened[-1], Random(seed)), play, names)

    yield sit_down
    for campaign in opened:
        campaign.close()
