from random import Random

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tests.ui.roster.sheets import click_cross, click_line, names, parts, rewrite, stored
from ui.transfer.preview import Preview


def paste(app, cells):
    QApplication.clipboard().setText(cells)
    app.screen.search.setFocus()
    timer = QTimer(app.window, interval=5)

    def update_namesakes():
        if isinstance(preview := app.dialog, Preview):
            timer.stop()
            preview.existing["update"].click()
            preview.go.click() if preview.go.isEnabled() else preview.reject()

    timer.timeout.connect(update_namesakes)
    timer.start()
    app.keys("Ctrl+V")


def everything(app):
    app.screen.editor.flush()
    roster = app.campaign.roster
    return {
        it.id: (roster.get(it.id), roster.draft(it.id), roster.portrait(it.id)) for it in roster.entries()
    }


@pytest.mark.parametrize("opened", [False, True])
def test_a_removed_spell_comes_back_in_its_place(app, opened):
    paste(app, "Name\tLife\nWolf\t9\n")
    rewrite(app, spells=[{"name": "Ice"}, {"name": "Fire", "damage": "2d6"}, {"name": "Air"}])
    before, spells = stored(app), parts(app)["spells"]
    if opened:
        click_line(app, spells, 1)
        app.click("✕")
    else:
        click_cross(app, spells, 1)
    assert [it.name for it in stored(app).spells] == ["Ice", "Air"]
    app.keys("Ctrl+Z")
    assert stored(app) == before and "Wolf" in names(app)
    assert spells.lines.hasFocus() and spells.lines.current == 1
    app.keys("Ctrl+Y")
    assert [it.name for it in stored(app).spells] == ["Ice", "Air"]


def test_a_run_of_typing_is_one_edit_however_often_it_was_stored(app):
    app.fill(parts(app)["armor"], "7")
    app.fill(parts(app)["notes"], "Afraid")
    app.screen.editor.flush()
    app.type(" of rats")
    app.keys("Ctrl+Z")
    assert (stored(app).armor, stored(app).notes, parts(app)["notes"].get()) == (7, "", None)
    app.keys("Ctrl+Z")
    assert (stored(app).armor, parts(app)["armor"].edit.hasFocus()) == (1, True)
    app.keys("Ctrl+Z")
    assert app.status == "There is no change to the sheets to undo."
    app.keys("Ctrl+Y Ctrl+Shift+Z")
    assert (stored(app).armor, stored(app).notes) == (7, "Afraid of rats")


def test_a_new_edit_ends_what_could_be_redone(app):
    app.fill(parts(app)["armor"], "7")
    app.keys("Ctrl+Z 3 Ctrl+Y")
    assert stored(app).armor == 3


def test_the_history_outlives_a_change_of_theme_and_shows_the_sheet_that_it_changes(app):
    app.screen.open(app.screen.found[2].id)
    app.fill(parts(app)["reaction"], "9")
    app.window.prefer("theme", "light")
    app.activate()
    app.keys("Ctrl+Z")
    assert stored(app).name == "Orc" and stored(app).reaction != 9
    assert app.status == "Undone: an edit of Orc. Ctrl+Y redoes it."


def test_an_import_from_before_the_campaign_was_opened_is_asked_about_and_can_come_back(app, open_app):
    paste(app, "Name\tLife\nWolf\t9\n")
    app.close()
    app = open_app()
    app.answer("Take back the last import")
    app.keys("Ctrl+Z")
    assert "Wolf" not in names(app)
    app.keys("Ctrl+Z")
    assert "Wolf" in names(app)


@pytest.mark.parametrize("seed", range(2))
def test_edits_of_every_kind_are_undone_and_redone_in_order(app, seed):
    random = Random(seed)

    def add_to(field, name):
        app.click(parts(app)[field].add_button)
        app.type(name)

    def add_and_remove_spell(n):
        add_to("spells", f"x{n}")
        states.append(everything(app))
        app.click("✕")

    def change_kind(n):
        parts(app)["kind"].setFocus()
        app.keys("Down" if parts(app)["kind"].get() == "pc" else "Up")

    def import_and_take_back(n):
        paste(app, f"Name\tLife\nMag\t{100 + n}\nBat {n}\t3\n")
        states.append(everything(app))
        app.answer("Take back the last import")
        app.find("take back the last import")

    edits = [
        lambda n: app.fill(parts(app)["armor"], str(50 + n)),
        lambda n: app.fill(parts(app)["life"], f"bad{n}"),
        lambda n: add_to("counters", f"c{n}"),
        lambda n: app.keys("Ctrl+N"),
        lambda n: app.keys("Ctrl+D"),
        lambda n: app.click("Delete"),
        lambda n: app.screen.editor.portrait.chosen.emit(bytes([n + 1])),
        lambda n: paste(app, f"Name\tLife\nOrc\t{100 + n}\nWolf {n}\t9\n"),
        lambda n: paste(app, f"Name\tLife\nOrc\t{100 + n}\n"),
        add_and_remove_spell,
        change_kind,
        import_and_take_back,
    ]
    states = [everything(app)]
    for number, edit in enumerate(random.sample(edits, len(edits))):
        app.screen.open(random.choice(app.screen.found).id)
        edit(number)
        states.append(everything(app))
    for state in reversed(states[:-1]):
        app.keys("Ctrl+Z")
        assert everything(app) == state
    for state in states[1:]:
        app.keys("Ctrl+Y")
        assert everything(app) == state
