"""The fight screen in a crowd with long names, from a small screen with large text to 4K."""

import pytest
from PySide6.QtCore import QBuffer, QPoint, QRect
from PySide6.QtGui import QColor, QImage

from gm_assistant.services.storage.preferences import Preferences
from gm_assistant.text.catalog import set_language
from tests.ui.crowds import crowd
from tests.ui.fights import BEGUN
from ui.fight.surface import Field
from ui.theme.look import px
from ui.widgets.buttons import Button
from ui.widgets.painting import width

LAPTOP, LARGE_TEXT, HUGE = ((1366, 768), 100), ((1280, 720), 150), ((3840, 2160), 200)
TO_A_STRIKE = {"irn": "A", "anima": "Enter A B"}


@pytest.fixture
def table(open_app):
    def table(system, count, screen=LAPTOP, *, on_map=False, language="ru"):
        size, scale = screen
        set_language(language)
        Preferences().set("scale", scale)
        return open_app(scenario=crowd(system, count, on_map=on_map), size=size)

    return table


def is_in_full_sight(widget):
    parent = widget
    while parent := parent.parentWidget():
        if not parent.rect().contains(widget.rect().translated(widget.mapTo(parent, QPoint()))):
            return False
    return widget.isVisible()


def action_bar(app):
    return [it for it in app.buttons() if app.panes.resolver.isAncestorOf(it) and it.face.stacked]


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("system", ["irn", "anima"])
@pytest.mark.parametrize(
    ("screen", "count", "language"), [(LAPTOP, 10, "en"), (LARGE_TEXT, 30, "ru"), (HUGE, 4, "ru")]
)
def test_the_actions_are_one_line_and_the_step_is_in_sight(table, system, on_map, screen, count, language):
    app = table(system, count, screen, on_map=on_map, language=language)
    app.keys(TO_A_STRIKE[system])
    resolver, bar = app.panes.resolver, action_bar(app)
    assert app.window.size().toTuple() == screen[0]
    assert len({it.y() for it in bar}) == 1 and len(bar) >= 4
    assert all(is_in_full_sight(it) and it.size() == it.sizeHint() for it in bar)
    assert [it.face.key for it in bar if it.face.tone == "chosen"] == ["A"]
    assert "Space" in [it.face.key for it in bar]

    steps = [it for it in app.buttons() if it.face.key in ("Enter", "Ctrl+Enter")]
    assert steps and all(map(is_in_full_sight, steps))
    if resolver.composer.reasons:
        assert is_in_full_sight(resolver.footer.shown.get("refusal") or resolver.surface.shown["complaint"])
    fields = [it for it in resolver.surface.shown.values() if isinstance(it, Field)]
    assert len({it.y() for it in fields if it.id.startswith("0:")}) <= 1


def test_an_action_that_does_not_fit_is_in_the_last_buttons_menu(table):
    app = table("irn", 4, LARGE_TEXT)
    *shown, more = sorted(action_bar(app), key=Button.x)
    app.click(more)
    hidden = {it.text().partition("\t")[2]: it for it in app.dialog.actions()}
    offered = [offer.action.key for offer in app.panes.resolver.composer.draft.offers.values()]
    assert sorted([*hidden, *(it.face.key for it in shown)]) == sorted(offered)
    hidden["U"].trigger()
    assert not app.dialog
    app.activate()
    assert [it.face.key for it in action_bar(app) if it.face.tone == "chosen"] == ["U"]


def test_a_wrong_die_is_refused_in_sight_under_a_long_form(table):
    app = table("anima", 4, LARGE_TEXT, language="en")
    app.keys("Enter A B R 7 7 Enter")
    footer = app.panes.resolver.footer
    assert "77" in footer.refusal and is_in_full_sight(footer.shown["refusal"])


def test_nothing_changes_height_as_a_fight_grows_past_ten_and_goes_on(open_app):
    app = open_app(scenario=BEGUN)
    tracker, seen = app.panes.tracker, set()
    for _ in range(9):
        app.keys("Ins R A T Enter Enter")
        seen |= {(tracker.rowHeight(place), app.panes.card.height()) for place in range(len(tracker.ids))}
    assert len(tracker.ids) == 13
    ((_, sheet),) = seen
    assert sheet >= 10 * px(14) and is_in_full_sight(app.panes.card)


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_long_names_are_whole_on_a_laptop(table, system):
    tracker = table(system, 30).panes.tracker
    for look in map(tracker.look, range(30)):
        room = tracker.columns.name_place(look, tracker.viewport().width()).width()
        assert room >= width(f"▸ {look.name}", "bold")


def test_beside_a_map_the_sheet_stands_under_the_tracker(table):
    app = table("irn", 4, on_map=True)
    app.keys("A")
    card, tracker = app.panes.card, app.panes.tracker
    assert is_in_full_sight(card) and card.height() >= 10 * px(14)
    assert card.mapTo(app.window, QPoint()).x() < tracker.mapTo(app.window, tracker.rect().center()).x()
    assert tracker.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize("screen", [LAPTOP, LARGE_TEXT])
def test_the_timelines_words_stay_within_its_bars_or_in_front_of_them(table, screen):
    app = table("irn", 4, screen)
    app.keys("I Enter")
    timeline = app.panes.timeline
    (placed,) = timeline.placed()
    assert placed.within and width(placed.within, "small") <= placed.bar.width()
    assert "Каменная кожа предков" in placed.before and placed.words.right() < placed.bar.left()
    assert timeline.rect().contains(placed.bar)


def test_a_portrait_shows_in_its_row_alone(open_app):
    app = open_app(scenario=BEGUN)
    tracker, green, data = app.panes.tracker, QColor("#00ff00"), QBuffer()

    def pictured():
        found = []
        for place, id in enumerate(tracker.ids):
            middle = tracker.visualRect(tracker.names.index(place)).center().y()
            line = tracker.viewport().grab(QRect(0, middle, 200, 1)).toImage()
            found += [id] * any(line.pixelColor(x, 0) == green for x in range(200))
        return found

    image = QImage(90, 200, QImage.Format.Format_RGB32)
    image.fill(green)
    image.save(data, "PNG")
    roster, who = app.campaign.roster, app.fight.who
    roster.set_portrait(who["Orc"].sheet_id, bytes(data.data()))
    roster.set_portrait(who["Ann"].sheet_id, b"no picture")
    app.keys("Ctrl+3 Ctrl+1")
    assert pictured() == ["Orc"]
    roster.set_portrait(who["Orc"].sheet_id, None)
    app.keys("Ctrl+3 Ctrl+1")
    assert pictured() == []


def test_a_finished_fight_names_no_round_beside_its_summary(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("F9 Enter")
    assert app.screen.ending and (app.panes.title.text, app.panes.subtitle.text) == ("Finished", "")
    app.keys("Ctrl+Z")
    assert app.panes.title.text == "Round 1"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("system", ["irn", "anima"])
def test_the_tabs_keep_their_names_on_a_small_screen_with_large_text(table, system, language):
    app = table(system, 4, LARGE_TEXT, language=language)
    for button in (*app.workspace.tabs.values(), app.workspace.undo_button):
        assert is_in_full_sight(button) and button.width() >= button.sizeHint().width()
    app.click(app.workspace.undo_button)
    assert app.steps == 0
