"""A migration of payloads reaches every place where a part of a fight is stored."""

import shutil
from itertools import pairwise

import pytest

import database.format
from database import encounters, settings, sheets
from database.file import CampaignFile
from database.migrations import payloads, runner
from gm_assistant.rules.core.documents import parts_after, with_parts
from tests.compatibility.releases import KEPT


def reshaped(key, part):
    """Renames one field, and makes another out of two that steps change separately."""
    if key.startswith("who:"):
        part["lost"] = part["sheet"]["life"] - part.pop("life")
        if "last_defense" in part:
            part["last_answer"] = part.pop("last_defense")
    return part


def upgrade():
    payloads.rewrite_fights(reshaped, lambda step: step | {"system": payloads.system()})
    payloads.rewrite_sheets(lambda sheet: sheet | {"marked": True})
    payloads.rewrite_book_entries(lambda shelf, entry: entry | {"shelf": shelf})
    payloads.rewrite_settings(lambda key, value: "Moved" if key == "title" else value)
    payloads.rewrite_lineups(lambda lineup: lineup[:1])


def every_state(sql, row):
    """Forwards from the opening by the steps' second halves; the first halves must lead back."""
    steps = encounters.steps(sql, row["id"], 1, encounters.step_count(sql, row["id"]))
    states = [encounters.opening(sql, row["id"])]
    for step in steps:
        states.append(with_parts(states[-1], parts_after(states[-1], step["change"])))
    for step, (before, after) in zip(steps, pairwise(states), strict=True):
        assert with_parts(after, parts_after(after, step["change"], backwards=True)) == before
    assert encounters.parts(sql, row["id"]) == states[row["cursor"]]
    return states


def all_states(path):
    with CampaignFile.open(path) as file, file.read() as sql:
        return [every_state(sql, row) for row in encounters.everything(sql) if row["status"] != "prepared"]


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_both_halves_of_every_step_are_rewritten(tmp_path, monkeypatch, system):
    path = shutil.copyfile(KEPT / f"{system}-v1.gmcampaign", tmp_path / "a.db")
    before = all_states(path)
    monkeypatch.setattr(runner, "MIGRATIONS", [*runner.MIGRATIONS, upgrade])
    monkeypatch.setattr(database.format, "VERSION", len(runner.MIGRATIONS))
    after = all_states(path)
    assert after == [
        [{key: reshaped(key, dict(part)) for key, part in state.items()} for state in fight]
        for fight in before
    ]
    assert "last_answer" in str(after)
    with CampaignFile.open(path) as file, file.read() as sql:
        assert sheets.bodies(sql, [1])[1]["marked"]
        shelf = "skills" if system == "irn" else "abilities"
        assert {entry["shelf"] for entry in sheets.shelf(sql, shelf)} == {shelf}
        assert settings.everything(sql)["title"] == "Moved"
        rows = encounters.everything(sql)
        assert max(len(row["lineup"]) for row in rows) == 1
        assert encounters.steps(sql, rows[0]["id"], 1, 1)[0]["system"] == system
