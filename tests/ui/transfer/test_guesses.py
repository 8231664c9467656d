from PySide6.QtWidgets import QProgressDialog

from gm_assistant.formats.rosters import open_file, open_text
from tests.ui.transfer.test_preview import choose, roster, shown
from ui.transfer.preview import Preview
from ui.transfer.progress import watched


def test_an_encoding_in_doubt_is_chosen_in_the_preview(parent, campaign, tmp_path):
    (path := tmp_path / "a.csv").write_bytes("Name;HP\nKočka;5".encode("cp1250"))
    preview = Preview(parent, campaign, "a.csv", open_file(path))
    assert "encoding is in doubt" in shown(preview.problems)[0]
    choose(preview.encoding, "Central European (Windows-1250)")
    assert (shown(preview.problems), shown(preview.cells.view.model())) == ([], ["Name", "Kočka"])
    preview.go.click()
    assert roster(campaign) == [("Kočka", 5)]


def test_a_guess_follows_the_columns_as_the_gm_sets_them(qtbot, parent, campaign):
    preview = Preview(parent, campaign, "", open_text("Name;HP;Max HP\nAnna;4;20"))
    assert preview.encoding is None and "Kept only as text: HP" in shown(preview.problems)[0]
    choose(preview.cells.pickers[1], "(leave out)")
    qtbot.waitUntil(lambda: not shown(preview.problems))


def test_of_a_thousand_columns_only_those_in_sight_get_a_picker(qtbot, parent, campaign):
    text = "Name;HP" + "".join(f";c{n}" for n in range(1000)) + "\nAnna;9" + ";3" * 1000
    preview = Preview(parent, campaign, "", open_text(text))
    with qtbot.waitExposed(preview):
        preview.show()
    bar = preview.cells.view.horizontalScrollBar()
    bar.setValue(bar.maximum())
    assert len(preview.cells.pickers) < 100
    choose(preview.cells.pickers[1001], "Armor")
    qtbot.waitUntil(lambda: preview.arrivals.found[0].sheet.armor == 3)


def test_a_progress_bar_does_not_come_back_after_its_work(qtbot, parent, monkeypatch):
    # Under the preview's own event loop the bar is not deleted until the preview closes.
    monkeypatch.setattr(QProgressDialog, "deleteLater", lambda dialog: None)
    with watched(parent, "", at_once=True) as progress:
        bar = parent.findChild(QProgressDialog)
        bar.setMinimumDuration(1)
        progress(0, 5)
    qtbot.wait(50)
    assert not bar.isVisible()
