import pytest
from PySide6.QtTest import QTest

from gm_assistant.services.transfer.demos import create_demo
from gm_assistant.views.core.map_picks import is_against_the_rules
from tests.ui.map.hands import CELLAR, LEFT, SKIRMISH, Mouse
from tests.ui.map.test_players import signs
from ui.widgets.painting import elided, width

# As map makers draw it: one square wide, with its middle on a line of the grid.
NARROW_DOOR = CELLAR.replace("[10, 5]", "[10, 5.49]").replace("[10, 6]", "[10, 6.51]")


def mage(app):
    return next(it for it in app.panes.board.stage.fight.who.values() if it.name == "Mage")


@pytest.mark.parametrize(("opened", "end"), [(True, (13.5, 5.5)), (False, (2.5, 5.5))])
def test_a_drag_along_the_grid_passes_a_narrow_door_if_it_is_open(open_app, opened, end):
    app = open_app(scenario=NARROW_DOOR)
    mouse = Mouse(app)
    if opened:
        mouse.click((10, 6))
    app.keys("Enter")
    mouse.drag((2.5, 5.5), (13.5, 5.5))
    assert mage(app).at == end
    assert mage(app).now.moved == pytest.approx(11.06 if opened else 0, abs=0.01)


def test_a_drag_at_the_wall_is_not_led_to_a_door_elsewhere(open_app):
    app = open_app(scenario=NARROW_DOOR)
    mouse = Mouse(app)
    mouse.click((10, 6))
    app.keys("Enter")
    mouse.drag((2.5, 5.5), (13.5, 1.5))
    assert mage(app).at == (2.5, 5.5)


def test_the_gm_looks_at_the_map_as_the_players_see_it(open_app):
    app = open_app(scenario=CELLAR)
    canvas = app.panes.board.canvas

    def is_black(point):
        return canvas.grab().toImage().pixelColor(canvas.to_pixel(point)).name() == "#000000"

    app.click("Fog")
    app.click("By sight")
    app.click("As players see it")
    assert (signs(canvas), is_black((17.5, 9.5))) == (["An", "Ma"], True)
    app.keys("Esc")
    assert (signs(canvas), is_black((17.5, 9.5))) == (["1", "2", "3"], False)
    app.keys("Ctrl+Shift+P")
    assert signs(canvas) == ["An", "Ma"]
    app.keys("Ctrl+Shift+P")
    assert signs(canvas) == ["1", "2", "3"]


def test_a_shortened_name_keeps_its_number(open_app):
    open_app(scenario=CELLAR)
    room = width("Болотный п")
    shown = elided("Болотный пёс 12", room)
    assert shown.startswith("Бол")
    assert shown.endswith("… 12")
    assert width(shown) <= room


def test_a_shortened_counter_never_shows_its_most_alone(open_app):
    open_app(scenario=CELLAR)
    shown = {elided("Stamina 7 / 12", room) for room in range(width("Stamina 7 / 12"))}
    assert "S… 7 / 12" in shown and all(it.endswith("7 / 12") for it in shown if "12" in it)


def test_the_demos_weapons_have_a_range_that_shows_only_on_a_map(tmp_path):
    campaign = create_demo("irn", tmp_path / "demo.gma", tmp_path / "backups")
    presenter, plain = campaign.system.presenter, campaign.current().fight
    thug = next(id for id, it in plain.who.items() if it.name == "Thug 1")
    mapped = campaign.opening_of(campaign.encounters.of("prepared")[0].id)
    campaign.close()
    assert "range" not in presenter.actor_line(plain, thug) + str(presenter.card(plain, thug))
    assert presenter.actor_line(mapped, thug).endswith("range 1")
    assert all(it.range for one in mapped.who.values() for it in one.sheet.skills if it.kind == "combat")
    assert all(it.range for one in mapped.who.values() for it in one.sheet.spells)
    assert not any("range" in str(presenter.card(plain, id)) for id in plain.who)
    assert "range 15" in str(presenter.card(mapped, "Zlata"))


def test_reach_shows_for_the_one_picked_to_activate(open_app):
    app = open_app(scenario=SKIRMISH)
    app.keys("Ctrl+Shift+E")
    assert {it.kind for it in app.panes.board.canvas.marks} == {"reach", "control"}


def test_move_is_grey_only_once_the_rules_are_against_it(open_app):
    app = open_app(scenario=SKIRMISH)
    app.keys("Enter")

    def against_moving():
        return app.panes.resolver.composer.draft.offers["move"].reasons

    assert not is_against_the_rules(against_moving())
    Mouse(app).drag((10, 6), (10, 9))
    assert [it.key for it in against_moving()] == ["anima_refusal.moved"]


def test_the_log_keeps_its_last_step_in_sight_when_it_shrinks(open_app):
    app = open_app(scenario=SKIRMISH)
    app.keys("Enter", "Space", "Enter", "Space", "Enter")
    log = app.panes.log
    log.setFixedHeight(40)
    app.activate()
    assert log.verticalScrollBar().value() == log.verticalScrollBar().maximum() > 0


def test_a_refused_form_taller_than_its_pane_keeps_the_button_that_forces_it(open_app):
    app = open_app(scenario=SKIRMISH)
    app.panes.resolver.setFixedHeight(200)
    Mouse(app).drag((10, 6), (18, 30))
    pinned = next(it for it in app.buttons() if it.parent() is app.panes.resolver.footer)
    QTest.mouseClick(pinned, LEFT)
    app.activate()
    assert app.panes.board.stage.fight.who[app.panes.board.stage.actor].at[1] > 28
