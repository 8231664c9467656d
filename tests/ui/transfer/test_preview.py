import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QProgressDialog, QStyle, QStyleOptionComboBox

from gm_assistant.formats.rosters import open_file, open_text
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.text.catalog import LANGUAGES, set_language
from tests.formats.rosters.support import SAMPLES, workbook
from ui.theme import look
from ui.transfer import progress
from ui.transfer.importing import import_file, import_pasted
from ui.transfer.preview import Preview

Key = Qt.Key


def roster(campaign):
    found = campaign.roster.get_many([entry.id for entry in campaign.roster.entries()])
    return [(sheet.name, sheet.life) for sheet in found.values()]


def shown(model, column=0):
    return [model.index(row, column).data() for row in range(model.rowCount())]


@pytest.fixture
def preview_of(qtbot, parent, campaign):
    def opened(source, campaign=campaign):
        source = open_text(source, campaign.system) if isinstance(source, str) else source
        preview = Preview(parent, campaign, "foes.csv", source)
        with qtbot.waitActive(preview):
            preview.show()
        return preview

    return opened


def choose(picker, text):
    picker.setCurrentText(text)
    assert picker.currentText() == text
    picker.activated.emit(picker.currentIndex())


def test_enter_imports_and_escape_does_not(qtbot, parent, campaign, answering):
    answering(
        lambda it: qtbot.keyClick(it.names, Key.Key_Escape),
        lambda it: qtbot.keyClick(it.names, Key.Key_Return),
    )
    assert not import_file(parent, campaign, SAMPLES / "irn-roster-from-excel.csv")
    assert roster(campaign) == []
    assert import_file(parent, campaign, SAMPLES / "irn-roster-from-excel.csv")
    assert roster(campaign) == [("Отец Фёдор", 18), ("Ратибор", 30)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_column_s_meaning_is_shown_whole(preview_of, language):
    set_language(language)
    look.apply("dark", 100)
    preview = preview_of(open_file(SAMPLES / "irn-roster-from-excel.csv"))
    assert len(preview.cells.pickers) == 10
    for picker in preview.cells.pickers.values():
        option = QStyleOptionComboBox()
        picker.initStyleOption(option)
        room = picker.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, picker
        )
        assert picker.fontMetrics().horizontalAdvance(picker.currentText()) + 2 <= room.width()


def test_the_file_is_asked_for(parent, campaign, answering):
    def pick(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(SAMPLES / "irn-roster.csv"))
        dialog.accept()

    answering(pick, lambda preview: preview.go.click())
    assert import_file(parent, campaign)
    assert len(roster(campaign)) == 3


def test_a_file_that_cannot_be_read_gets_a_message(parent, campaign, answering):
    messages = []
    answering(lambda box: (messages.append(box.text()), box.accept()))
    assert not import_file(parent, campaign, SAMPLES / "anima-roster.csv")
    assert "this file is for Anima" in messages[0]


def test_cells_pasted_without_headings_are_named_by_hand(qtbot, parent, campaign, answering):
    def name_columns(preview):
        assert not preview.go.isEnabled() and "Life" in shown(preview.problems)[0]
        choose(preview.cells.pickers[2], "Life")
        choose(preview.cells.pickers[1], "Life")
        assert preview.cells.pickers[2].currentText() == "Keep as text"
        choose(preview.cells.pickers[2], "(leave out)")
        qtbot.waitUntil(preview.go.isEnabled)
        preview.go.click()

    answering(name_columns)
    assert import_pasted(parent, campaign, "Orc\t12\t3\nElf\t7\t1\n")
    assert roster(campaign) == [("Elf", 7), ("Orc", 12)]
    assert campaign.roster.get(1).extra == {}


def test_a_bad_cell_is_corrected_from_its_problem_by_keys(qtbot, campaign, preview_of):
    preview = preview_of("Name,Life\nElf,4\nOrc,12-Aug")
    assert shown(preview.problems)[0].startswith("✖ row 3, Life: Orc: “12-Aug” is a date")
    qtbot.keyClick(preview.names, Key.Key_Return)
    assert roster(campaign) == []
    preview.causes.selectRow(0)
    qtbot.keyClick(preview.causes, Key.Key_Return)
    qtbot.keyClicks(QApplication.focusWidget(), "8")
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Return)
    qtbot.waitUntil(lambda: shown(preview.arrivals) == ["Elf · NPC", "Orc · NPC"])
    assert (shown(preview.problems), roster(campaign)) == ([], [])
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Return)
    assert roster(campaign) == [("Elf", 4), ("Orc", 8)]


def test_the_sound_characters_can_be_imported_without_the_faulty(qtbot, campaign, preview_of):
    preview = preview_of("Name,Life\nElf,4\nOrc,12-Aug")
    assert preview.causes.rowHeight(0) > 2 * preview.causes.fontMetrics().height(), "the cause is shown whole"
    qtbot.keyClick(preview.names, Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert roster(campaign) == [("Elf", 4)]


def test_a_cell_still_being_typed_counts(qtbot, campaign, preview_of):
    preview = preview_of("Name,Life\nElf,4")
    view = preview.cells.view
    view.edit(view.model().index(1, 1))
    qtbot.keyClicks(QApplication.focusWidget(), "9")
    qtbot.mouseClick(preview.go, Qt.MouseButton.LeftButton)
    assert roster(campaign) == [("Elf", 9)]


def test_names_in_the_roster_get_a_choice_together_and_each(qtbot, campaign, preview_of):
    campaign.roster.add_many([IrnSheet(name=name, life=1) for name in ("Ant", "Bat", "Cat")])
    preview = preview_of("Name,Life\nAnt,2\nBat,2\nCat,2\nDog,2")
    assert shown(preview.arrivals, 1) == ["Skip", "Skip", "Skip", "Add"]
    preview.existing["update"].click()
    for row in (1, 2, 2, 3):
        preview.names.selectRow(row)
        qtbot.keyClick(preview.names, Key.Key_Space)
    assert shown(preview.arrivals, 1) == ["Update", "Skip", "Add a second", "Skip"]
    preview.go.click()
    assert roster(campaign) == [("Ant", 2), ("Bat", 1), ("Cat", 1), ("Cat", 2)]


def test_worksheets_and_the_row_of_headings_can_be_chosen(qtbot, tmp_path, preview_of):
    path = tmp_path / "a.xlsx"
    path.write_bytes(
        workbook(Party=[["Name", "Life"], ["Ada", 9]], Foes=[["Foes"], ["Who", "Max"], ["Rat", 3]])
    )
    preview = preview_of(open_file(path))
    cells = preview.cells
    cells.page.setCurrentText("Foes")
    cells.included.click()
    choose(cells.header, "row 2")
    choose(cells.pickers[0], "Name")
    choose(cells.pickers[1], "Life")
    qtbot.waitUntil(lambda: shown(preview.arrivals) == ["Ada · NPC", "Rat · NPC"])
    assert shown(preview.problems) == []


def test_a_failed_write_keeps_the_preview_open(campaign, preview_of, answering):
    messages = []
    with Campaign.open(campaign.path, writer=False) as reader:
        preview = preview_of("Name,Life\nElf,4", reader)
        answering(lambda box: (messages.append(box.text()), box.accept()))
        preview.go.click()
    assert "read-only" in messages[0] and preview.isVisible()


@pytest.mark.parametrize("language", LANGUAGES)
def test_names_stay_text_and_the_preview_fits_a_small_screen(campaign, preview_of, language):
    set_language(language)
    campaign.roster.add(IrnSheet(name="<b>x</b>", life=1))
    preview = preview_of("Name,Life,Skill,<i>{0}</i>\n<b>x</b>,4,D&D,<img src=a>\nOrc,?,,")
    assert all(it in preview.sheet.toPlainText() for it in ("<b>x</b>", "D&D", "<i>{0}</i> <img src=a>"))
    assert preview.minimumSizeHint().width() <= 1366 and preview.minimumSizeHint().height() <= 700


def test_long_work_shows_progress_and_can_be_stopped(parent):
    with pytest.raises(progress.Cancelled), progress.watched(parent, "Reading", at_once=True) as report:
        report(5, 10)
        bar = parent.findChild(QProgressDialog)
        assert (bar.isVisible(), bar.value(), bar.maximum()) == (True, 5, 10)
        bar.cancel()
        report(6, 10)
    assert not bar.isVisible()
