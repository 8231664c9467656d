from PySide6.QtGui import QColor
from pytest import approx

from tests.ui.fights import READY
from tests.ui.map.hands import CELLAR, Mouse, drop_file
from tests.ui.map.test_making import red_picture, will_type


def players_canvas(app):
    app.keys("F8")
    return app.workspace.players.window.map


def signs(canvas):
    return sorted(it.look.sign for it in canvas.tokens.values())


def test_the_players_see_a_foe_once_the_door_is_open(open_app):
    app = open_app(scenario=CELLAR)
    canvas = players_canvas(app)
    assert signs(canvas) == ["An", "Ma", "Or"]
    app.click("Fog")
    app.click("By sight")
    assert signs(canvas) == ["An", "Ma"]
    app.keys("Esc")
    Mouse(app).click((10, 5.5))
    assert signs(canvas) == ["An", "Ma", "Or"]


def test_covered_parts_of_the_picture_are_not_in_what_their_window_is_given(open_app, tmp_path):
    app = open_app(scenario=READY)
    drop_file(app, red_picture(tmp_path / "cave.png"))
    canvas = players_canvas(app)

    def red_at(*points):
        (image,) = canvas.backdrop.sizes
        return [image.pixelColor(canvas.to_pixel(it)) == QColor("red") for it in points]

    assert red_at((8, 8), (40, 8)) == [True, True]
    app.click("Fog")
    app.click("Cover all")
    assert red_at((8, 8), (40, 8)) == [False, False]
    Mouse(app).drag((5, 8), (12, 8))
    assert red_at((8, 8), (40, 8)) == [True, False]
    app.keys("Ctrl+Z")
    assert red_at((8, 8), (40, 8)) == [False, False]


def test_a_ping_reaches_the_players(open_app):
    app = open_app(scenario=CELLAR)
    canvas = players_canvas(app)
    Mouse(app).double_click((6, 3))
    assert canvas.pinged == approx((6, 3), abs=0.1)


def test_a_flat_tv_has_a_true_inch_and_moves_only_when_it_is_moved(open_app):
    app = open_app(scenario=CELLAR)
    canvas, mouse = players_canvas(app), Mouse(app)
    screen = canvas.screen().size()
    app.click("TV")
    will_type(app, "20")
    app.click("Flat TV, true inch")
    assert canvas.zoom == approx((screen.width() ** 2 + screen.height() ** 2) ** 0.5 / 20)
    app.keys("Shift+Right Shift+Right")
    mouse.drag((5, 5), (6.2, 7.8))
    assert canvas.shown_box[:2] == approx((3, 3)) and mouse.canvas.players_box == canvas.shown_box
    box = canvas.shown_box
    app.keys("Esc ] Enter")
    mouse.drag((2.5, 7.5), (8.5, 10.5))
    assert canvas.shown_box == box
    app.window.prefer("language", "ru")
    app.activate()
    assert app.workspace.players.window.map.shown_box[:2] == approx((3, 3))
