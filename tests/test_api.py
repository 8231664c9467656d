import doctest
from pathlib import Path

import pytest

from gm_assistant import api, systems

PAGE = Path(__file__).parent.parent / "docs" / "api.md"


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(systems, "_systems", dict(systems._systems))
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 25) == (0, True)


def test_every_name_is_listed():
    assert [name for name in api.__all__ if f"`{name}`" not in PAGE.read_text("utf-8")] == []


def test_a_step_with_no_meaning_is_named(tmp_path):
    with api.Campaign.create(tmp_path / "a.db", "irn", "") as campaign:
        play = api.start_fight(campaign, "", [])
        with pytest.raises(ValueError, match="no step 'atack'"):
            api.take(play, "atack")
        with pytest.raises(api.Refused, match="unknown_name"):
            api.odds(play, "attack", actor="A", target="B")
