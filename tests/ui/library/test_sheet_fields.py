"""Costs, conditions, maxima and items on a sheet."""

import pytest

from gm_assistant.rules.irn.sheet import IrnSheet
from tests.ui.library.conftest import SHEETS, sheet


def opened(app, name):
    app.keys("Ctrl+3")
    app.type(name)
    app.keys("Enter")
    return app.screen.editor.record


def test_a_sheet_that_uses_none_of_it_shows_none_of_it(app):
    record = opened(app, "Boris")
    form = record.parts["skills"].open(0)
    hidden = [record.parts[it] for it in ("items", "takes", "immunities")]
    hidden += [form.parts[it] for it in ("cost", "damage_type", "inflicts")]
    assert not any(it.isVisible() for it in hidden)
    assert record.more.isVisible() and form.more.isVisible()


@pytest.mark.parametrize("written", SHEETS, ids=lambda it: it["name"])
def test_opening_and_touching_every_entry_changes_nothing(app, written):
    record = opened(app, written["name"])
    for shelf in ("skills", "spells", "items"):
        if written.get(shelf):
            app.fill(record.parts[shelf].open(0).parts["name"], written[shelf][0]["name"])
    app.screen.flush()
    assert sheet(app, written["name"]) == IrnSheet(**written)


def test_a_counter_is_typed_with_its_maximum(app):
    counters = opened(app, "Anna").parts["counters"]
    value = counters.open(0).parts["value"]
    assert value.edit.text() == "4 / 12"
    app.fill(value, "6/14")
    app.screen.flush()
    assert (sheet(app, "Anna").counters, sheet(app, "Anna").maxima) == ({"Mana": 6}, {"Mana": 14})
    app.keys("Tab")
    app.fill(value, "7/lots")
    app.screen.flush()
    assert value.problem.isVisible() and sheet(app, "Anna").maxima == {"Mana": 14}


def test_names_are_completed_and_one_that_the_campaign_lacks_is_pointed_out(app):
    skills = opened(app, "Anna").parts["skills"]
    parts = skills.open(0, ("cost",)).parts
    app.type("ma")
    app.keys("Tab")
    app.type(" 2, vial, grit 1")
    for field, letters in (("damage_type", "ac"), ("inflicts", "po")):
        skills.form.reveal((field,))
        app.type(letters)
        app.keys("Tab")
    app.screen.flush()
    (sword,) = sheet(app, "Anna").skills
    assert (sword.cost, sword.damage_type, sword.inflicts) == (
        {"Mana": 2, "Vial": 1, "grit": 1},
        "acid",
        "Poison",
    )
    assert parts["cost"].problem.text() == "This sheet has no counter or item “grit”."
    app.fill(parts["inflicts"], "Fear")
    assert "no condition “Fear”" in parts["inflicts"].edit.accessibleDescription()
    app.keys("Tab")
    assert parts["inflicts"].problem.text() == "The Library has no condition “Fear”."


def test_damage_taken_is_typed_in_words(app):
    record = opened(app, "Boris")
    record.reveal(("takes",))
    app.type("fire: half, cold")
    app.screen.flush()
    assert "half, none or double" in record.parts["takes"].problem.text()
    app.type(": d")
    app.keys("Tab")
    app.screen.flush()
    assert sheet(app, "Boris").takes == {"fire": "half", "cold": "double"}


def test_an_item_from_the_library_comes_without_its_first_owners_count(app):
    record = opened(app, "Boris")
    record.reveal(("items",))
    app.click(record.parts["items"].book_button)
    app.keys("Enter")
    assert [(it.name, it.count, it.use.inflicts) for it in sheet(app, "Boris").items] == [
        ("Vial", 1, "poison")
    ]


def test_a_formula_knows_the_counters_and_the_rank_of_its_skill(app):
    damage = opened(app, "Anna").parts["spells"].open(0).parts["damage"]
    app.fill(damage, "rank + Mana")
    assert damage.edit.accessibleDescription() == "always 7"
