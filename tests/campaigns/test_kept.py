"""Campaigns that were saved in the middle of a fight, in every format so far, still open and play on."""

import json
import shutil
from random import Random

import pytest

from database.format import VERSION
from gm_assistant import systems
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.text.catalog import LANGUAGES, speaking
from gm_assistant.text.sentences import line_of
from tests.campaigns.make import FOLDER
from tests.contract.random_gm import preselected
from ui.cli.main import main

KEPT = [f"{system}-v{version}" for system in systems.names() for version in range(1, VERSION + 1)]


def assert_state(play, recorded):
    """A later version's state may have more keys."""
    state = play.snapshot()
    who = {id: {key: state["who"][id][key] for key in one} for id, one in recorded["who"].items()}
    assert {key: state[key] for key in recorded} | {"who": who} == recorded


@pytest.mark.parametrize("name", KEPT)
def test_it_opens_where_it_was_left_and_plays_on(tmp_path, name):
    record = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    with Campaign.open(shutil.copyfile(FOLDER / f"{name}{SUFFIX}", tmp_path / "kept.db")) as campaign:
        sheets = campaign.roster.get_many([entry.id for entry in campaign.roster.entries()])
        assert [sheet.name for sheet in sheets.values()] == record["sheets"]
        assert [it.name for it in campaign.encounters.chronicle("еж")] == ["Earlier"]
        if campaign.system.party:
            assert campaign.party().fight.who["Ёж <b>"].life == 4

        play = campaign.current()
        assert_state(play, record["states"]["now"])
        events = [it for entry in play.history.entries() for it in entry.events]
        assert [it["key"] for it in events] == record["events"]
        for language in LANGUAGES:
            with speaking(language):
                assert all(str(line_of(it)) for it in events)

        for moves, state in (("r", "redone"), ("uu", "undone"), ("u" * 10, "opening"), ("r" * 11, "now")):
            for move in moves:
                play.undo() if move == "u" else play.redo()
            assert_state(play, record["states"][state])
        before = play.fight
        play.do(preselected(campaign.system, before).command, ScriptedAnswers(Random(0)))
        assert (play.history.cursor, play.history.can_redo) == (12, False)
        assert play.fight != before


@pytest.mark.parametrize("system", systems.names())
def test_changed_bytes_are_harmless_or_exit_2(tmp_path, system):
    whole, random = (FOLDER / f"{system}-v{VERSION}{SUFFIX}").read_bytes(), Random(system)
    used = [at for at, byte in enumerate(whole) if byte]
    codes = set()
    for _ in range(25):
        data = bytearray(whole)
        for at in random.sample(used, 3):
            data[at] ^= 1 << random.randrange(8)
        (tmp_path / "a.db").write_bytes(data)
        codes.add(main(["show", str(tmp_path / "a.db")]))
        assert (tmp_path / "a.db").read_bytes() == data
    assert codes == {0, 2}
