import subprocess
import sys

from pytest import approx

from tests.ui.driver import campaign_from
from tests.ui.fights import READY
from tests.ui.map.hands import CELLAR, CTRL, SHIFT, SKIRMISH, Mouse


def at(app, id):
    return app.fight.who[id].at


def near(x, y):
    return approx((x, y), abs=0.11)


def test_a_drag_shows_its_cost_and_the_drop_is_one_step(open_app):
    app = open_app(scenario=SKIRMISH)
    mouse, steps = Mouse(app), app.steps
    mouse.hold((10, 6), (11, 10))
    assert mouse.canvas.sketch.title == "Walk · 1 AP"
    mouse.move((16, 6))
    assert mouse.canvas.sketch.title == "Run · 2 AP" and "difficult" in mouse.canvas.sketch.detail
    assert app.steps == steps
    mouse.release((16, 6))
    assert (at(app, "Knight"), app.steps) == (near(16, 6), steps + 1)
    app.keys("Ctrl+Z")
    assert at(app, "Knight") == mouse.canvas.tokens["Knight"].at == (10, 6)


def test_a_refused_move_says_why_and_can_be_forced(open_app):
    app = open_app(scenario=SKIRMISH)
    mouse = Mouse(app)
    mouse.hold((10, 6), (3, 30))
    assert "ANI-7" in mouse.canvas.sketch.refusal
    mouse.release((3, 30))
    assert at(app, "Knight") == (10, 6) and mouse.canvas.sketch.line
    app.keys("Ctrl+Enter")
    assert at(app, "Knight") == near(3, 30) and not mouse.canvas.sketch.line


def test_ctrl_only_places_and_esc_lets_go(open_app):
    app = open_app(scenario=SKIRMISH)
    mouse, points = Mouse(app), app.who("Knight")["ap"]
    mouse.hold((10, 6), (5, 6))
    app.keys("Esc")
    mouse.release((5, 6))
    assert at(app, "Knight") == (10, 6)
    mouse.drag((10, 6), (40, 30), CTRL)
    assert (at(app, "Knight"), app.who("Knight")["ap"]) == (near(40, 30), points)


def test_a_drop_on_an_enemy_is_a_charge(open_app):
    app = open_app(scenario=SKIRMISH)
    mouse = Mouse(app)
    mouse.drag((10, 6), (20, 6))
    assert app.panes.resolver.composer.plan.action.id == "charge" and mouse.canvas.tokens["Wolf"].look.target
    app.keys("Enter")
    assert at(app, "Knight") == near(18.8, 6)


def test_the_map_and_the_tracker_select_and_aim_as_one(open_app):
    app = open_app(scenario=SKIRMISH)
    mouse, resolver = Mouse(app), app.panes.resolver
    mouse.double_click((10, 22))
    assert resolver.composer.actor == "Archer" and mouse.canvas.tokens["Archer"].look.selected
    app.keys("A")
    mouse.click((20, 6))
    assert resolver.targets == ["Wolf"]
    app.click_row("Imp")
    assert [id for id, it in mouse.canvas.tokens.items() if it.look.target] == ["Imp"]


def test_a_token_moves_by_keys_round_a_corner(open_app):
    app = open_app(scenario=CELLAR)
    app.keys("Enter")
    app.panes.resolver.select("Ann")
    app.keys("Shift+Right Shift+Right Space Shift+Down Enter")
    assert (at(app, "Ann"), app.fight.who["Ann"].now.moved) == ((4.5, 8.5), 3)


def test_a_group_moves_together_and_keeps_to_the_grid(open_app):
    app = open_app(scenario=CELLAR)
    mouse, steps = Mouse(app), app.steps
    mouse.drag((1, 4), (4, 9), SHIFT)
    mouse.drag((2.5, 5.5), (6.3, 4.7))
    assert (at(app, "Mage"), at(app, "Ann"), app.steps) == ((6.5, 4.5), (6.5, 6.5), steps + 1)


def test_a_click_opens_a_door_and_a_spell_is_aimed_at_the_ground(open_app):
    app = open_app(scenario=CELLAR)
    mouse = Mouse(app)
    mouse.click((10, 5.5))
    assert app.fight.open_doors == (1,)
    while not app.panes.resolver.own_form.said.aims(app.fight.who["Mage"]):
        app.keys("Right")
    mouse.click((14, 5.5))
    assert [it.kind for it in mouse.canvas.marks] == ["area"]
    app.keys("Enter")
    assert [(it.kind, it.label, it.rounds_left) for it in mouse.canvas.marks] == [("spell", "Storm", 2)]
    assert app.fight.who["Mage"].casting.at == near(14, 5.5)


def test_the_ruler_the_templates_and_the_rings_take_no_step(open_app):
    app = open_app(scenario=SKIRMISH)
    mouse, steps = Mouse(app), app.steps
    app.keys("Ctrl+Shift+R")
    mouse.drag((10, 6), (20, 6))
    assert (mouse.canvas.sketch.title, mouse.canvas.sketch.detail) == ("8.8″", "in sight")
    app.click("Area")
    mouse.drag((20, 10), (25, 10))
    assert (mouse.canvas.sketch.title, mouse.canvas.sketch.detail) == ("Circle 5″", "Wolf")
    app.keys("Esc Esc")
    mouse.double_click((10, 6))
    app.keys("Ctrl+Shift+E")
    assert {it.kind for it in mouse.canvas.marks} == {"reach", "control"} and app.steps == steps


def test_pan_zoom_and_fit(open_app):
    app = open_app(scenario=SKIRMISH)
    mouse = Mouse(app)
    canvas, fitted = mouse.canvas, (mouse.canvas.centre, mouse.canvas.zoom)
    app.keys("] Ctrl+Shift+Right")
    assert canvas.zoom == approx(fitted[1] * 1.25) and canvas.centre[0] > fitted[0][0]
    x, y = canvas.centre
    mouse.hold((30, 20), (30, 15))
    assert canvas.centre == approx((x, y + 5), abs=0.2)
    mouse.release((30, 15))
    app.keys("Ctrl+Shift+F")
    assert (canvas.centre, canvas.zoom) == fitted


def test_a_fight_without_a_map_loads_none_of_its_screen(qtbot):
    script = (
        "import sys; from pathlib import Path; from PySide6.QtWidgets import QApplication;"
        "qt = QApplication([]); from tests.ui.driver import Driver;"
        "app = Driver(Path(sys.argv[1])); app.keys('F8 Enter Enter'); assert app.steps; app.close();"
        "print([it for it in sys.modules if it.startswith('ui.map')])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, campaign_from(READY)], capture_output=True, text=True
    )
    assert done.stdout.strip() == "[]", done.stderr


def test_a_click_on_a_friend_of_the_target_makes_it_intercept(open_app):
    app = open_app(scenario=SKIRMISH.replace("[18, 30]", "[22, 9]"))
    mouse = Mouse(app)
    mouse.drag((10, 6), (20, 6))
    app.keys("V")
    mouse.click((22, 9))
    assert app.panes.resolver.composer.plan.command.interceptor == "Imp"
    app.keys("Enter")
    assert at(app, "Imp")[0] < 20 and at(app, "Imp")[1] == approx(6, abs=0.2)
