import time
from datetime import datetime
from random import Random

import pytest

from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.journal.pages import Journal


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.db", "irn", "Test", backup_root=tmp_path / "backups") as made:
        yield made


@pytest.fixture
def journal(campaign):
    return Journal(campaign.store)


@pytest.fixture
def clock(monkeypatch):
    return lambda moment: monkeypatch.setattr(time, "time", datetime.fromisoformat(moment).timestamp)


def sheet(campaign, name, **fields):
    return campaign.roster.add(campaign.system.presenter.quick_sheet(name, 90).but(**fields))


def fight(campaign, name, *sheets):
    lineup = [Group(sheet_id=id, side=f"Side {place}") for place, id in enumerate(sheets)]
    return campaign.start(campaign.encounters.add(name, lineup))


def do(play, command, **fields):
    play.do(play.system.ruleset.command(command, **fields), ScriptedAnswers(Random(0)))


def note(play, text):
    do(play, "note", text=text)
