from dataclasses import replace

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLineEdit

from gm_assistant import systems
from gm_assistant.formats.reading import Found
from gm_assistant.formats.rosters import open_file
from gm_assistant.formats.scenario import read_scenario
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.transfer.exporting import log_text
from gm_assistant.services.transfer.scenarios import play_steps, set_up
from gm_assistant.text.catalog import set_language
from gm_assistant.views.core.tracker import Fact, Section
from tests.formats.rosters.support import SAMPLES, SCENARIOS
from tests.formats.rosters.test_round_trip import Airship
from ui.transfer.exporting import export_log, export_roster, export_template, print_sheets
from ui.transfer.pages import PAGE, Options, pages, pdf_of

ADA = IrnSheet(name="Ада <b>x</b>", life=12, skills=[{"name": "Меч"}])


def saving_as(path, kind=None):
    def answer(dialog):
        if kind:
            dialog.selectNameFilter(next(it for it in dialog.nameFilters() if kind in it))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def page_count(pdf):
    return pdf.count(b"/Type /Page\n")


@pytest.mark.parametrize(("typed", "kind", "saved"), [("a.toml", None, "a.toml"), ("a", ".csv", "a.csv")])
def test_the_roster_is_saved_in_the_format_typed_or_picked(
    parent, campaign, answering, tmp_path, typed, kind, saved
):
    campaign.roster.add(ADA)
    answering(saving_as(tmp_path / typed, kind))
    export_roster(parent, campaign)
    assert open_file(tmp_path / saved).reading.sheets == [ADA]


def test_an_added_extension_does_not_replace_a_file_unasked(parent, campaign, answering, tmp_path):
    (tmp_path / "a.xlsx").write_text("mine")
    answering(saving_as(tmp_path / "a"), lambda box: box.escapeButton().click())
    export_template(parent, campaign)
    assert (tmp_path / "a.xlsx").read_text() == "mine"


def test_after_a_failure_another_place_is_asked_for(parent, campaign, answering, tmp_path):
    campaign.roster.add(ADA.but(notes="a" * 40_000))
    answering(saving_as(tmp_path / "a.xlsx"), lambda box: box.accept(), saving_as(tmp_path / "a.csv"))
    export_roster(parent, campaign)
    assert (tmp_path / "a.csv").exists() and not (tmp_path / "a.xlsx").exists()


@pytest.mark.parametrize("players", [False, True])
def test_the_log_is_saved(parent, campaign, answering, tmp_path, players):
    scenario = read_scenario(SCENARIOS / "irn" / "irns.toml")
    list(play_steps(play := set_up(campaign, scenario, "Ford"), scenario))
    answering(saving_as(tmp_path / "log"))
    export_log(parent, play, players=players)
    assert (tmp_path / "log.md").read_text("utf-8") == log_text(play, players=players)


@pytest.mark.parametrize(("cards", "count"), [(False, 5), (True, 2)])
def test_sheets_take_a_page_each_and_cards_a_quarter(
    qtbot, parent, campaign, answering, tmp_path, cards, count
):
    def choose(dialog):
        dialog.cards.setChecked(cards)
        qtbot.keyClick(dialog.notes, Qt.Key.Key_Return)

    set_language("ru")
    answering(choose, saving_as(tmp_path / "a.pdf"))
    print_sheets(parent, campaign, campaign.roster.add_many([ADA] * 5))
    assert page_count((tmp_path / "a.pdf").read_bytes()) == count


@pytest.mark.parametrize("cards", [False, True])
def test_a_long_text_goes_on_to_further_pages(qapp, cards):
    wordy = [Found(ADA.but(name="Я" * 200, notes="слово " * 3000 + "ы" * 500))]
    parts = [part for page in pages(systems.get("irn"), wordy, Options(cards)) for part in page]
    assert len(parts) > 2
    assert all(sum(it.height for it in part.blocks) < PAGE.height() / (2 if cards else 1) for part in parts)
    assert page_count(pdf_of(systems.get("irn"), "", wordy, Options(cards, notes=False))) == 1


def test_a_portrait_is_printed_and_a_damaged_one_passed_over(qapp):
    image, file = QImage(40, 60, QImage.Format.Format_RGB32), QBuffer()
    image.fill(Qt.GlobalColor.red)
    image.save(file, "PNG")
    system, cards = systems.get("anima"), open_file(SAMPLES / "anima-roster.csv").reading.sheets
    for portrait, printed in ((bytes(file.data().data()), True), (b"not a picture", False)):
        pdf = pdf_of(system, "", [Found(cards[0], portrait=portrait)], Options())
        assert (b"/Subtype /Image" in pdf) == printed


def test_a_third_system_is_printed_from_its_sections(qapp):
    class Presenter:
        def sections(self, sheet):
            return [
                Section("", (Fact("Hull", str(sheet.hull)),)),
                Section("Guns", (Fact("Fore", "Big"),) * 80),
            ]

    system = replace(systems.get("irn"), presenter=Presenter())
    assert page_count(pdf_of(system, "", [Found(Airship(name="Gull", life=9, hull=3))], Options())) > 1
