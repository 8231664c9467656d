import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from gm_assistant.rules.core import limits
from gm_assistant.rules.irn import sheet as irn
from tests.ui.roster.sheets import names, parts, stored


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    none = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    app.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *none))
    app.activate()


def test_the_sheet_has_every_field_of_the_rules(app):
    assert parts(app).keys() | {"maxima"} == irn.IrnSheet.model_fields.keys()
    for shelf, entry in (("skills", irn.Skill), ("irns", irn.Irn), ("spells", irn.Spell)):
        app.click(parts(app)[shelf].add_button)
        record = parts(app)[shelf].form
        assert record.parts.keys() == entry.model_fields.keys()
        assert record.parts["bonus"].parts.keys() == irn.Bonus.model_fields.keys()


def test_showing_a_sheet_and_storing_it_changes_nothing(app):
    for entry in list(app.screen.found):
        app.screen.open(entry.id)
        assert irn.IrnSheet(**app.screen.editor.record.get()) == app.campaign.roster.get(entry.id)


def test_search_ignores_alphabet_case_and_finds_tags(app):
    app.keys("Ctrl+N")
    app.type("Ёжик")
    app.fill(parts(app)["tags"], "Лес, small")
    app.workspace.flush()
    for text, found in (("ЕЖ", ["Ёжик"]), ("лЕС", ["Ёжик"]), ("r", ["Orc", "Rat"]), ("zz", [])):
        app.fill(app.screen.search, text)
        assert names(app) == found


def test_what_is_typed_is_stored_after_a_pause(app, qtbot):
    app.fill(parts(app)["armor"], "+4")
    assert app.status == "Editing…"
    qtbot.waitUntil(lambda: app.status == "Saved")
    assert app.campaign.roster.get(app.screen.editor.id).armor == 4


def test_a_bad_value_is_shown_in_place_and_survives_a_restart_with_the_rest(app, open_app):
    app.fill(parts(app)["life"], "lots")
    app.fill(parts(app)["reaction"], "7")
    app.close()
    app = open_app()
    assert (parts(app)["life"].get(), stored(app).life, stored(app).reaction) == ("lots", 20, 7)
    assert parts(app)["life"].problem.isVisible() and not parts(app)["reaction"].problem.isVisible()
    app.fill(parts(app)["life"], "25")
    assert (stored(app).life, parts(app)["life"].problem.isVisible()) == (25, False)


def test_a_bad_formula_is_marked_on_its_own_skill(app):
    skills = parts(app)["skills"]
    app.fill(skills.open(1).parts["damage"], "2d")
    assert stored(app).skills[1].damage == "d6"
    assert not skills.open(0).parts["damage"].problem.isVisible()
    assert skills.open(1).parts["damage"].problem.isVisible()
    app.fill(skills.form.parts["damage"], "2к6 + luck")
    assert stored(app).skills[1].damage == "2к6 + luck"
    assert "luck" in app.screen.editor.problems.text()


def test_stats_with_one_name_are_pointed_out(app):
    for _ in range(2):
        app.click(parts(app)["stats"].add_button)
        app.type("luck")
        app.keys("Tab 3")
        assert stored(app).stats == {"luck": 3}
    assert parts(app)["stats"].form.parts["name"].problem.isVisible()


def test_a_spell_typed_once_is_taken_from_the_grimoire(app):
    app.click(parts(app)["spells"].add_button)
    app.type("Fireball")
    app.keys("Tab")
    app.type("1 min")
    app.keys("Ctrl+N")
    app.click("Grimoire…")
    app.type("fire")
    app.keys("Enter")
    assert stored(app).spells == (irn.Spell(name="Fireball", casting_time=6),)


def test_duplicate_delete_and_take_back(app):
    app.keys("Ctrl+D")
    assert names(app) == ["Ann", "Ann 2", "Mag", "Orc", "Rat"]
    app.click("Delete")
    app.keys("Del")
    assert names(app) == ["Ann", "Orc", "Rat"]
    app.keys("Ctrl+Z")
    app.find("restore deleted")
    app.keys("Enter")
    assert names(app) == ["Ann", "Ann 2", "Mag", "Orc", "Rat"]


def test_an_edit_reaches_the_fight_as_one_step_that_can_be_undone(app):
    app.fill(parts(app)["armor"], "5")
    app.keys("Ctrl+1")
    assert (app.fight.who["Ann"].sheet.armor, app.steps) == (5, 2)
    app.keys("Ctrl+Z")
    assert app.fight.who["Ann"].sheet.armor == 1


def test_a_dropped_picture_is_scaled_down_into_the_portrait(app, tmp_path):
    picture = QImage(2000, 3000, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "face.png"))
    drop(app, tmp_path / "face.png")
    kept = app.campaign.roster.portrait(app.screen.editor.id)
    assert QImage.fromData(kept).height() == limits.PORTRAIT_PIXELS

    (tmp_path / "text.png").write_text("no picture")
    said = app.answer("OK")
    drop(app, tmp_path / "text.png")
    assert "text.png is not a picture" in said[0]
    assert app.campaign.roster.portrait(app.screen.editor.id) == kept


@pytest.mark.parametrize("how", ["drop", "paste"])
def test_a_table_is_imported_and_taken_back(app, tmp_path, how):
    cells = "Имя\tЖизнь\nВолк\t9\n"
    app.accept_dialog()
    if how == "drop":
        (tmp_path / "wolves.tsv").write_text(cells, "utf-8")
        drop(app, tmp_path / "wolves.tsv")
    else:
        QApplication.clipboard().setText(cells)
        app.keys("Ctrl+V")
    assert "Волк" in names(app)
    app.keys("Ctrl+Z")
    assert "Волк" not in names(app)
    app.keys("Ctrl+Y")
    assert "Волк" in names(app)
