import pytest
from PySide6.QtWidgets import QApplication, QWidget

from gm_assistant.services.transfer.demos import create_demo
from tests.ui.roster.sheets import click_cross, click_line, parts, rewrite, stored
from ui.roster.entries import Entries


def spells(count):
    return [{"name": f"Spell {number}", "damage": "d6"} for number in range(count)]


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_no_list_makes_widgets_for_its_closed_entries(open_app, system):
    with create_demo(system) as demo:
        path = demo.path
    app = open_app(path)
    app.click("Roster")
    lists = [name for name, part in parts(app).items() if isinstance(part, Entries)]
    widgets = len(app.screen.findChildren(QWidget))
    many = [f"n{number}" for number in range(300)]
    tables = {name for name in lists if isinstance(getattr(stored(app), name), dict)}
    rewrite(
        app,
        **{
            name: dict.fromkeys(many, "1") if name in tables else [{"name": it} for it in many]
            for name in lists
        },
    )
    assert len(lists) >= 4 and {len(parts(app)[name].entries) for name in lists} == {300}
    assert len(app.screen.findChildren(QWidget)) == widgets
    for name in lists:
        click_line(app, parts(app)[name], 299)
        assert parts(app)[name].form.get()["name"] == "n299"
        assert not QApplication.focusWidget().visibleRegion().isEmpty()


def test_a_list_is_edited_by_keys_alone(app):
    rewrite(app, spells=spells(4))
    parts(app)["spells"].book_button.setFocus()
    app.keys("Tab Down Enter Tab 2 Down 3 Esc Home Del Ctrl+Enter")
    app.type("Last")
    assert [(it.name, it.casting_time) for it in stored(app).spells] == [
        ("Spell 1", 2),
        ("Spell 2", 3),
        ("Spell 3", 0),
        ("Last", 0),
    ]
    app.keys("Enter Tab")
    assert parts(app)["stats"].add_button.hasFocus()


def test_lines_below_the_open_entry_are_hit_where_they_are_painted(app):
    rewrite(app, spells=spells(4))
    entries = parts(app)["spells"]
    click_line(app, entries, 1)
    assert entries.lines.cell(1).contains(entries.form.mapTo(entries.lines, entries.form.rect().bottomLeft()))
    click_cross(app, entries, 2)
    assert [it.name for it in stored(app).spells] == ["Spell 0", "Spell 1", "Spell 3"]


def test_an_entry_that_was_only_added_leaves_nothing(app):
    app.click(parts(app)["spells"].add_button)
    app.keys("Esc")
    assert (stored(app).spells, app.campaign.sheet_history.done) == ((), ())
    assert parts(app)["spells"].add_button.hasFocus()


def test_a_rare_field_is_offered_and_shows_wherever_it_holds_a_value(app):
    rewrite(app, spells=spells(2))
    entries = parts(app)["spells"]
    rank = entries.open(0).parts["rank"]
    assert not rank.isVisible()
    app.click(entries.form.more)
    app.keys("Enter 4 Down 5 Backspace")
    assert rank.isVisible() and rank.edit.hasFocus()
    assert [it.rank for it in stored(app).spells] == [4, 0]
    assert [entries.open(index).parts["rank"].isVisible() for index in (0, 1)] == [True, False]


def test_a_bad_value_in_a_closed_entry_is_named_on_its_line(app):
    rewrite(app, spells=spells(2))
    entries = parts(app)["spells"]
    app.fill(entries.open(1).parts["difficulty"], "hard")
    app.workspace.flush()
    app.keys("Esc")
    assert "whole number" in entries.lines.accessibleDescription()
    app.keys("Up")
    assert "whole number" not in entries.lines.accessibleDescription()
