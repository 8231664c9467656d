"""What a GM with a game of their own would otherwise have to guess."""

import pytest

from tests.ui.irn.own_table import BEGUN, put_on
from tests.ui.roster.sheets import parts, rewrite, stored

BLEEDS = '{ name = "Bleeding", damage = "d6", stacks = true, save = { check = "d20", difficulty = 11 } },'
WITH_BLEEDING = BEGUN.replace("conditions = [", f"conditions = [{BLEEDS}")


def test_a_sheet_says_when_its_instant_spells_cannot_be_cast(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+3")
    rewrite(app, intelligence_secondary=0, spells=[{"name": "Storm", "casting_time": 2}])
    assert "Instant spells need" not in app.labels()
    rewrite(app, spells=[{"name": "Spark"}])
    assert "Instant spells need" in app.labels()
    for typed, said in (("2", False), ("-1", True), ("10", False), ("0", True)):
        app.fill(parts(app)["intelligence_secondary"], typed)
        assert ("Instant spells need" in app.labels()) == said


def test_the_timeline_says_that_a_save_ends_it(open_app):
    app = open_app(scenario=WITH_BLEEDING)
    put_on(app, "3", "blee")
    assert [bar.text for bar in app.panes.timeline.bars] == ["Bleeding · until a save"]


@pytest.mark.parametrize("key", ["F6", "F7"])
def test_a_form_that_lets_time_pass_names_the_poisons(open_app, key):
    app = open_app(scenario=BEGUN)
    app.keys("F5 Enter", key)
    assert "meanwhile" not in app.labels()
    app.keys("Esc")
    put_on(app, "2", "poi")
    app.keys(key)
    assert "if someone goes down: Poison (Mag)" in app.labels()


def open_skill(app):
    app.keys("Ctrl+3")
    rewrite(app, skills=[{"name": "Sling", "damage": "d4"}])
    return parts(app)["skills"].open(0)


def test_a_half_typed_name_draws_no_warning_until_it_is_left(open_app):
    app = open_app(scenario=BEGUN)
    app.fill(open_skill(app).parts["damage"], "d4 + ra")
    stored(app)
    assert "“ra”" not in app.screen.editor.problems.text()
    parts(app)["life"].edit.setFocus()
    assert "“ra”" in app.screen.editor.problems.text()


@pytest.mark.parametrize(("edited_in_the_book", "kept"), [(False, "d12"), (True, "7")])
def test_the_library_follows_an_entry_that_was_left_half_written(open_app, edited_in_the_book, kept):
    app = open_app(scenario=BEGUN)
    books = app.campaign.books

    def sling():
        return next(it for it in books.entries("skills") if it.name == "Sling")

    app.fill(open_skill(app).parts["damage"], "d6")
    app.keys("Ctrl+7")
    assert sling().damage == "d6"
    if edited_in_the_book:
        books.put("skills", sling().but(damage="7"))
    app.keys("Ctrl+3")
    app.fill(parts(app)["skills"].open(0).parts["damage"], "d12")
    app.keys("Ctrl+7")
    assert sling().damage == kept


@pytest.mark.parametrize("name", ["слабость", "благо", "эх жуть", "любовь", "объём"])
def test_a_russian_letter_on_the_key_of_a_sign_is_typed_into_an_effects_name(open_app, name):
    app = open_app(scenario=BEGUN)
    put_on(app, "3", name)
    assert app.who("Orc")["effects"] == [name]


def test_a_conditions_dice_go_by_its_name(open_app):
    app = open_app(scenario=WITH_BLEEDING)
    put_on(app, "3", "blee")
    put_on(app, "2", "poi")
    app.keys("F5")
    assert {"Mag · Poison", "Orc · Bleeding"} <= set(app.painted())
    app.keys("Shift+Enter")
    assert "Orc: damage (Bleeding)" in app.labels() and "Now roll: save (Bleeding)" in app.labels()
