"""Typing that never pauses is on the disk all the same."""

import time

import pytest
from PySide6.QtTest import QTest

from gm_assistant.services.campaign import Campaign
from tests.ui.roster.sheets import parts
from ui.widgets import autosave


@pytest.fixture(autouse=True)
def no_pause_is_long_enough(monkeypatch):
    monkeypatch.setattr(autosave, "PAUSE_MS", 600_000)
    monkeypatch.setattr(autosave, "LONGEST_MS", 30)


def on_disk(app, read):
    with Campaign.open(app.campaign.path, writer=False) as campaign:
        return read(campaign)


def sheet_field(app, name):
    id = app.screen.editor.id
    return parts(app)[name], lambda campaign: getattr(campaign.roster.get(id), name)


def spell_text(app):
    id = app.screen.editor.id
    parts(app)["spells"].append({"name": "Fire"})
    return parts(app)["spells"].open(0).parts["text"], lambda campaign: campaign.roster.get(id).spells[0].text


def encounter_field(app, name):
    app.keys("Ctrl+4")
    id = app.screen.about.id
    return getattr(app.screen.about, name), lambda campaign: getattr(campaign.encounters[id], name)


def house_rule(app):
    app.keys("Ctrl+6")
    return (
        app.screen.form.controls["attack_check"],
        lambda campaign: campaign.store.setting("draft:house_rules", {}).get("attack_check", ""),
    )


FIELDS = {
    "notes": lambda app: sheet_field(app, "notes"),
    "name": lambda app: sheet_field(app, "name"),
    "spell": spell_text,
    "encounter notes": lambda app: encounter_field(app, "notes"),
    "encounter name": lambda app: encounter_field(app, "name"),
    "house rule": house_rule,
}


@pytest.mark.parametrize("field", FIELDS)
def test_it_is_stored_again_and_again_with_the_cursor_left_alone(app, field):
    part, read = FIELDS[field](app)
    app.fill(part, "<>")
    app.keys("Left")
    typed, seen, give_up = "", set(), time.monotonic() + 20
    while len(seen) < 3 and time.monotonic() < give_up:
        letter = "ab ё"[len(typed) % 4]
        app.type(letter)
        typed += letter
        QTest.qWait(5)
        if (kept := on_disk(app, read)).startswith("<a"):
            seen.add(kept)
    assert len(seen) == 3 and all(typed.startswith(kept[1:-1]) for kept in seen)
    assert part.get() == f"<{typed}>" and part.edit.hasFocus()


def test_a_house_rule_being_typed_reaches_no_fight_and_is_there_after_a_crash(app, open_app, qtbot):
    app.keys("Ctrl+6")
    play, rules = app.campaign.current(), app.campaign.house_rules
    steps = play.history.cursor
    app.fill(app.screen.form.controls["skill_test"], "17")
    qtbot.waitUntil(lambda: app.campaign.store.setting("draft:house_rules") == {"skill_test": "17"})
    assert (play.history.cursor, app.campaign.house_rules) == (steps, rules)
    app.screen.form.blockSignals(True)
    app.workspace.flush = lambda: True  # a crash gives no screen the time to store anything
    app.close()

    app = open_app()
    assert app.screen.form.controls["skill_test"].edit.hasFocus()
    app.keys("Enter")
    assert str(app.campaign.current().fight.rules.skill_test) == "17"
    assert app.campaign.store.setting("draft:house_rules") is None
