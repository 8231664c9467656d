"""The manual, as the GM reaches it with F1."""

from PySide6.QtCore import QUrl

from gm_assistant.manual import pages
from tests.ui.fights import BEGUN


def test_a_second_f1_opens_the_manual_at_what_was_searched_for(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F1")
    app.type("universal vtt")
    app.keys("F1")
    assert app.dialog.found[0].file == "map.md"
    assert app.dialog.reader.textCursor().selectedText() == "Universal"


def test_f1_opens_the_manual_with_no_campaign_and_in_the_apps_language(open_app):
    app = open_app()
    app.window.prefer("language", "ru")
    app.keys("F1")
    assert app.dialog.reader.toPlainText().startswith("Первый бой")


def test_arrows_turn_the_pages_and_a_link_leads_to_its_heading(open_app):
    app = open_app()
    app.keys("F1 Down")
    manual = app.dialog
    assert manual.reader.toPlainText().startswith(pages.find()[1].title)
    manual.follow(QUrl("rules.md#anima-tactics"))
    assert manual.found[manual.contents.row].file == "rules.md"
    assert manual.reader.cursorForPosition(manual.reader.rect().topLeft()).position() > 1000


def test_a_search_that_finds_nothing_says_so(open_app):
    app = open_app()
    app.keys("F1")
    app.type("xyzzy")
    assert (app.dialog.found, "Nothing" in app.dialog.reader.toPlainText()) == ([], True)
