import shutil
import subprocess

import pytest
from PySide6.QtGui import QFontDatabase, QImage, QImageReader

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.reading import Found, unwatched
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.transfer.exporting import as_they_are
from tests.services.night import BANDIT, BARON, HERO, do, edit, new_campaign, start
from tests.ui.transfer.test_saving import saving_as
from ui.roster import portrait
from ui.transfer.blocks import Typesetter
from ui.transfer.exporting import print_sheets
from ui.transfer.pages import Options, pdf_of
from ui.transfer.printing import PrintDialog


@pytest.fixture
def night(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        edit(campaign, HERO, counters={"Mana": 10})
        fight = start(campaign)
        do(fight, "hurt", targets=["Hero", "Bandit"], amount="8")
        do(fight, "set_counter", target="Hero", counter="Mana", value=3)
        yield campaign


def test_a_hero_is_as_the_fight_has_her_and_then_as_the_party_does(night):
    for _ in ("in the fight", "after it"):
        conditions = [one.condition for one in as_they_are(night, [HERO, BARON, BANDIT])]
        assert conditions == [(22, {"Mana": 3}, ()), None, None]
        if not night.current().fight.over:
            do(night.current(), "end_fight")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
@pytest.mark.parametrize("now", [True, False])
def test_she_is_printed_fresh_or_as_she_is(parent, night, answering, tmp_path, now):
    def tick(dialog):
        assert dialog.notes.nextInFocusChain() is dialog.now
        dialog.now.setChecked(now)
        dialog.accept()

    answering(tick, saving_as(tmp_path / "a.pdf"))
    print_sheets(parent, night, [HERO])
    text = "".join(subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True).split())
    assert ("22/30" in text, "3/10" in text) == (now, now)


def test_letters_that_no_font_has_are_pointed_out(parent, campaign):
    # Few computers have a font for the Tangut script.
    sheets = [IrnSheet(name="Zoë Ада", life=1), IrnSheet(name="Owl", life=1, notes="\U00017000")]
    dialog = PrintDialog(parent, campaign, [Found(sheet) for sheet in sheets])
    assert dialog.warning.text().endswith("They are in: Owl.") and dialog.now.isHidden()
    dialog.notes.setChecked(False)
    assert dialog.warning.text() == ""


def test_a_huge_portrait_is_scaled(qapp, tmp_path, monkeypatch):
    image = QImage(9000, 9000, QImage.Format.Format_RGB888)
    image.fill(0)
    image.save(str(path := tmp_path / "a.png"), quality=80)
    usual = QImageReader.allocationLimit()
    assert QImage.fromData(portrait.portrait_from(path)).size().toTuple() == (512, 512)
    assert QImageReader.allocationLimit() == usual
    monkeypatch.setattr(portrait, "_MOST_MEGAPIXELS", 80)
    with pytest.raises(BadFile, match="9000 × 9000"):
        portrait.portrait_from(path)


def test_a_script_that_no_font_can_shape_is_missing_too(qapp):
    installed = bool(QFontDatabase.families(QFontDatabase.WritingSystem.Devanagari))
    assert Typesetter(100, 30).missing(set("नéж")) == (set() if installed else {"न"})


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
@pytest.mark.parametrize("now", [True, False])
def test_maxima_items_and_damage_taken_are_printed(night, qapp, now):
    potions = [{"name": "Potion", "count": 3, "use": {"heal": "2"}}]
    edit(night, HERO, maxima={"Mana": 12}, takes={"cold": "half"}, immunities=["Fear"], items=potions)
    night.catch_up(night.current())
    do(night.current(), "use", actor="Hero", item="Potion")
    printed = pdf_of(night.system, "", as_they_are(night, [HERO]), Options(now=now), unwatched)
    text = "".join(
        subprocess.run(["pdftotext", "-", "-"], input=printed, capture_output=True).stdout.decode().split()
    )
    assert ("Potion×2" if now else "Potion×3") in text and ("3/12" if now else "10/12") in text
    assert "coldhalfdamage" in text and "ImmunetoconditionsFear" in text
