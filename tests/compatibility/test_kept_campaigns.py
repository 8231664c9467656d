"""Campaigns that every format's own code made still open whole, go back to their first step, and play on."""

import gzip
import json
import shutil
from random import Random

import pytest

from database.format import VERSION
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.fights.rewards import is_reward
from gm_assistant.services.storage.failures import StorageError
from gm_assistant.text.catalog import LANGUAGES, speaking
from gm_assistant.text.sentences import line_of
from tests.compatibility.contents import contents_of, parts_of
from tests.compatibility.phrases import kept_phrases
from tests.compatibility.releases import KEPT, RELEASES, run_in, unpack
from tests.contract.random_gm import preselected
from ui.cli.main import main

NAMES = sorted(file.stem for file in KEPT.glob(f"*{SUFFIX}"))


def record_of(name):
    return json.loads(gzip.decompress((KEPT / f"{name}.json.gz").read_bytes()))


def events_of(record):
    return [event for steps in record["steps"].values() for step in steps for event in step["events"]]


def as_recorded(now, recorded):
    """What `now` has of the recorded fields: a later format may have more."""
    if isinstance(now, dict) and isinstance(recorded, dict):
        return {key: as_recorded(now[key], recorded[key]) for key in recorded if key in now}
    if isinstance(now, list) and isinstance(recorded, list) and len(now) == len(recorded):
        return [as_recorded(*pair) for pair in zip(now, recorded, strict=True)]
    return now


def assert_fight(fight, recorded):
    parts = parts_of(fight)
    assert parts.keys() == recorded.keys()
    assert as_recorded(parts, recorded) == recorded


def states_of(record, id):
    states, parts = [], {}
    for changed in record["states"][id]:
        parts = {key: part for key, part in (parts | changed).items() if part is not None}
        states.append(parts)
    return states


@pytest.fixture(params=NAMES)
def kept(request, tmp_path):
    with Campaign.open(shutil.copyfile(KEPT / f"{request.param}{SUFFIX}", tmp_path / "kept.db")) as campaign:
        yield campaign, record_of(request.param)


@pytest.mark.parametrize("version", set(RELEASES.values()))
def test_a_releases_campaigns_hold_every_event_that_it_had(version):
    events = [it for system in ("irn", "anima") for it in events_of(record_of(f"{system}-v{version}"))]
    listed = {it.key for it in kept_phrases() if it.kind == "event" and it.version <= version}
    assert {it["key"] for it in events} == listed


def test_it_holds_all_that_it_held(kept):
    campaign, record = kept
    recorded = {key: value for key, value in record.items() if key != "states"}
    now = json.loads(json.dumps(contents_of(campaign)))
    assert as_recorded(now, recorded) == recorded
    assert [now[key].keys() for key in ("sheets", "steps")] == [
        record[key].keys() for key in ("sheets", "steps")
    ]
    assert len(record["chronicle"]) > 1
    assert len(set(record["portraits"].values())) > 2
    for language in LANGUAGES:
        with speaking(language):
            assert all(str(line_of(event)) for event in events_of(record))


def test_every_fight_goes_back_to_its_first_step_and_forward_again(kept):
    campaign, record = kept
    for id in record["states"]:
        history, states = campaign.history(int(id)), states_of(record, id)
        with campaign.store.write():
            for state in reversed(states[1:]):
                assert_fight(history.fight, state)
                history.step_back()
            assert_fight(history.fight, states[0])
            assert_fight(history.opening(), states[0])
            for state in states[1:]:
                history.step_forward(history.undone)
                assert_fight(history.fight, state)


def undo_where_it_was_done(campaign, play):
    """The party refuses to undo an ending whose rewards stand, and sends the GM to that fight."""
    link = play.history.last.link
    fight = campaign.play(link["encounter"]) if link and play.is_party else play
    (fight if is_reward(fight.history.last) else play).undo()


def test_the_gm_can_undo_the_whole_campaign(kept):
    """The party and the fights are tied by their endings, so the latest go first."""
    campaign, record = kept
    ids = sorted(record["states"], key=lambda id: (campaign.play(int(id)).is_party, int(id)), reverse=True)
    with campaign.store.write():
        for id in ids:
            play = campaign.play(int(id))
            while play.history.cursor:
                undo_where_it_was_done(campaign, play)
            with pytest.raises(Refused, match="nothing_to_undo"):
                play.undo()
            assert_fight(play.fight, states_of(record, id)[0])
    assert campaign.encounters.chronicle() == []


def test_it_plays_on_from_where_it_was_left(kept):
    play = kept[0].current()
    assert play.redo().events[0]["values"] == {"text": "Undone"}
    before = play.fight
    play.do(preselected(play.system, before).command, ScriptedAnswers(Random(0)))
    assert play.fight != before


@pytest.mark.parametrize("commit", [commit for commit, version in RELEASES.items() if version < VERSION])
def test_a_release_says_that_a_later_format_is_newer(commit, tmp_path, capfd):
    Campaign.create(tmp_path / "new.db", "irn", "").close()
    run_in(unpack(commit, tmp_path), "cause.py", tmp_path / "new.db")
    assert capfd.readouterr().out.strip() == "newer"


def test_a_later_format_is_called_newer(tmp_path):
    data = bytearray((KEPT / f"{NAMES[0]}{SUFFIX}").read_bytes())
    data[60:64] = (VERSION + 1).to_bytes(4)
    (tmp_path / "a.db").write_bytes(data)
    with pytest.raises(StorageError, match="newer"):
        Campaign.open(tmp_path / "a.db")


@pytest.mark.parametrize("name", NAMES)
def test_changed_bytes_are_harmless_or_exit_2(tmp_path, name):
    whole, random = (KEPT / f"{name}{SUFFIX}").read_bytes(), Random(name)
    used = [at for at, byte in enumerate(whole) if byte]
    codes = set()
    for _ in range(15):
        data = bytearray(whole)
        for at in random.sample(used, random.choice((3, 300))):
            data[at] ^= 1 << random.randrange(8)
        (tmp_path / "a.db").write_bytes(data)
        codes.add(main(["show", str(tmp_path / "a.db")]))
        assert (tmp_path / "a.db").read_bytes() == data
    assert codes == {0, 2}
