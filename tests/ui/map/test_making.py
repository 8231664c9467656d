import base64
import json

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QImage, QImageReader
from pytest import approx

from tests.ui.fights import READY
from tests.ui.map.hands import CELLAR, Mouse, choose, drop_file
from ui.map import pictures


def red_picture(path, width=400, height=200):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    image.save(str(path))
    return path


def will_type(app, text):
    """Into the question that is about to open."""
    timer = QTimer(app.window, interval=5)

    def look():
        if dialog := app.dialog:
            timer.stop()
            dialog.setTextValue(text)
            dialog.accept()

    timer.timeout.connect(look)
    timer.start()


def test_a_blank_table_comes_and_goes_and_leaves_the_screen_as_it_was(open_app):
    app = open_app(scenario=READY)
    sizes = app.panes.sizes()
    assert app.panes.board is None
    app.keys("Ctrl+Shift+M")
    choose(app, "A blank table")
    mouse = Mouse(app)
    waiting = mouse.canvas.tokens["Orc"].at
    assert waiting[1] > app.fight.map.height
    mouse.drag(waiting, (20, 20))
    assert app.fight.who["Orc"].at == approx((20, 20), abs=0.2)
    app.keys("Ctrl+Z Ctrl+Z")
    assert app.panes.board is None and app.panes.sizes() == sizes


def test_a_dropped_picture_is_shown_and_scaled_by_a_known_length(open_app, tmp_path):
    app = open_app(scenario=READY)
    drop_file(app, red_picture(tmp_path / "cave.png"))
    mouse = Mouse(app)
    assert mouse.canvas.grab().toImage().pixelColor(mouse.canvas.to_pixel((24, 12))) == QColor("red")
    assert "48" in mouse.board.notes.text()
    will_type(app, "12,0")
    mouse.drag((12, 12), (36, 12))
    assert app.fight.map.width == approx(24, abs=0.2)
    will_type(app, "20")
    app.click("By its grid…")
    assert (app.fight.map.width, app.fight.map.height, app.fight.map.grid.step) == approx((20, 10, 1))


def test_a_vtt_file_brings_its_walls(open_app, tmp_path):
    image = base64.b64encode(red_picture(tmp_path / "it.png").read_bytes()).decode()
    resolution = {"map_origin": {"x": 2, "y": 2}, "map_size": {"x": 8, "y": 4}}
    wall = [{"x": 3, "y": 3}, {"x": 7, "y": 3}]
    path = tmp_path / "it.dd2vtt"
    path.write_text(json.dumps({"resolution": resolution, "line_of_sight": [wall], "image": image}))
    app = open_app(scenario=READY)
    drop_file(app, path)
    canvas = app.panes.board.canvas
    shown = canvas.grab().toImage()
    assert [shown.pixelColor(canvas.to_pixel(it)) == QColor("red") for it in ((3.5, 1), (3.5, 2.5))] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: data[:70] + bytes(200) + data[270:], "damaged"),
        (lambda data: b"a shopping list", "VTT"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(open_app, tmp_path, spoil, cause):
    path = red_picture(tmp_path / "cave.png")
    path.write_bytes(spoil(path.read_bytes()))
    app = open_app(scenario=READY)
    said = app.answer("OK")
    drop_file(app, path)
    assert cause in said[0] and app.fight.map is None and not app.campaign.maps.entries()


def test_a_long_picture_is_read_scaled_and_leaves_qts_limit_as_it_was(qtbot, tmp_path):
    limit = QImageReader.allocationLimit()
    sizes = pictures.decode(red_picture(tmp_path / "long.png", 12_000, 8).read_bytes())
    assert [it.width() for it in sizes] == [6_000, 3_000, 1_500, 750]
    assert QImageReader.allocationLimit() == limit


def test_drawing_changing_and_erasing_can_each_be_undone(open_app):
    app = open_app(scenario=CELLAR)
    mouse, before = Mouse(app), app.fight.map
    app.click("Draw")
    for corner in ((12.1, 1.9), (18, 2), (18, 9)):
        mouse.click(corner)
    app.keys("Enter")
    assert app.fight.map.walls[-1] == ((12, 2), (18, 2), (18, 9))
    app.click("Door")
    mouse.drag((14, 2), (15, 2))
    assert app.fight.map.doors[-1].points == ((14, 2), (15, 2)) and ((12, 2), (14, 2)) in app.fight.map.walls
    app.click("Chasm")
    mouse.drag((4, 1), (7, 3))
    app.click("Change")
    mouse.drag((7, 3), (8, 4))
    assert (8, 4) in app.fight.map.terrain[0].points
    app.click("Erase")
    mouse.click((5, 2))
    assert not app.fight.map.terrain
    app.keys("Ctrl+Z")
    assert app.fight.map.terrain[0].kind == "chasm"
    app.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z")
    assert app.fight.map == before == app.campaign.maps[before.id]


def test_an_encounter_keeps_its_map_and_places_and_so_does_its_copy(open_app):
    app = open_app(scenario=CELLAR)
    name = app.fight.map.name
    app.workspace.go("encounters")
    app.keys("Ctrl+N")
    app.click("Map…")
    choose(app, name)
    mouse = Mouse(app, app.dialog.board)
    mouse.drag(mouse.canvas.tokens["Ann"].at, (4.4, 4.6))
    app.click("Done")
    app.screen.duplicate()
    app.screen.start()
    assert app.fight.map.name == name
    assert {id: one.at for id, one in app.fight.who.items()} == {"Ann": (4.5, 4.5), "Mage": None}
    app.keys("F9 Enter")
    app.workspace.go("chronicle")
    app.click("Prepare it again")
    app.screen.start()
    assert not app.fight.over and (app.fight.map.name, app.fight.who["Ann"].at) == (name, (4.5, 4.5))


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_a_demo_has_a_second_encounter_with_everyone_on_its_map(open_app, system):
    app = open_app()
    app.window.open_demo(system)
    assert app.fight.map is None
    (encounter,) = app.campaign.encounters.of("prepared")
    opening = app.campaign.opening_of(encounter.id)
    assert all(one.at and opening.map.has(one.at) for one in opening.who.values())
