from itertools import combinations
from math import dist

from PySide6.QtCore import QEvent, QObject, QPointF, QRect
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QScrollArea
from pytest import approx

from gm_assistant.rules.core.geometry.plane import corners
from gm_assistant.services.viewers.map_view import MarkView
from tests.ui.map.hands import CELLAR, SKIRMISH, Mouse
from tests.ui.map.test_players import players_canvas, signs
from tests.ui.screen_reader.tree import painted
from ui.map import ground
from ui.map.strokes import tag_rect
from ui.theme.look import colour


class Repainted(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.region = QRegion()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.region += event.region()
        return False


def test_a_drag_repaints_every_pixel_that_it_changes(open_app):
    app = open_app(scenario=SKIRMISH)
    mouse = Mouse(app)
    canvas, repainted = mouse.canvas, Repainted(mouse.canvas)
    mouse.hold((10, 6), (11, 10))
    acts = [(mouse.move, it) for it in ((16, 6), (20, 6), (47.9, 35.9), (0, 0), (9, 9))]
    for act, point in (*acts, (mouse.release, (9, 9))):
        before, repainted.region = canvas.grab().toImage(), QRegion()
        act(point)
        kept, after = QRegion(canvas.rect()) - repainted.region, canvas.grab().toImage()
        assert before != after and all(before.copy(it) == after.copy(it) for it in kept)


def test_a_refused_path_stays_marked_while_it_waits_in_the_form(open_app):
    mouse = Mouse(open_app(scenario=SKIRMISH))
    mouse.hold((10, 6), (10, 9))
    assert not mouse.canvas.sketch.refused
    mouse.move((3, 30))
    mouse.release((3, 30))
    assert mouse.canvas.sketch.refused


def test_the_whole_drawn_token_of_an_enemy_takes_a_charge(open_app):
    mouse = Mouse(open_app(scenario=SKIRMISH))
    mouse.canvas.zoom_by(0.5)
    wolf = mouse.canvas.tokens["Wolf"]
    assert mouse.canvas.grip(wolf) > 1.1 > wolf.radius
    mouse.hold((10, 6), (20, 7))
    assert mouse.canvas.sketch.title.startswith("Charge")
    mouse.move((20, 6))
    assert "To hit: " in mouse.canvas.sketch.detail


def test_one_who_is_picked_to_activate_is_not_shown_as_a_target(open_app):
    looks = [it.look for it in Mouse(open_app(scenario=SKIRMISH)).canvas.tokens.values()]
    assert [it.selected for it in looks].count(True) == 1 and not any(it.target for it in looks)


def test_the_players_tokens_are_enlarged_as_far_as_their_neighbours_allow(open_app):
    app = open_app(scenario=SKIRMISH.replace("[20, 6]", "[11.2, 6]"))
    canvas = players_canvas(app)
    tokens = {it.look.sign: it for it in canvas.tokens.values()}
    assert tokens["Im"].radius * canvas.zoom == approx(canvas.height() / 32)
    assert 0.6 <= tokens["Kn"].radius < dist(tokens["Kn"].at, tokens["Wo"].at)


def test_the_players_window_is_filled_with_what_they_know(open_app):
    app = open_app(scenario=CELLAR)
    canvas = players_canvas(app)
    whole = canvas.zoom
    app.click("Fog")
    app.click("By sight")
    left, top, right, bottom = canvas.shown_box
    assert canvas.zoom > whole and left <= 0 and top <= 0 and right >= 10 and bottom >= 12


def test_with_no_player_characters_a_side_can_lend_its_sight(open_app):
    app = open_app(scenario=SKIRMISH + "walls = [[[16, 0], [16, 36]]]")
    canvas = players_canvas(app)
    app.click("Fog")
    app.click("By sight")
    assert signs(canvas) == [] and "a side's sight" in app.panes.board.notes.text()
    app.click("Sight of Light")
    assert signs(canvas) == ["Ar", "Kn"] and not app.panes.board.notes.text()
    app.click("Sight of Dark")
    assert signs(canvas) == ["Ar", "Im", "Kn", "Wo"]
    app.keys("Ctrl+Z")
    assert signs(canvas) == ["Ar", "Kn"] and app.fight.fog.sides == ("Light",)


def test_the_gm_is_told_whom_the_fog_hides_off_the_map(open_app):
    app = open_app(scenario=CELLAR.replace("at = [15.5, 5.5]\n", ""))
    assert not app.panes.board.notes.text()
    app.click("Fog")
    app.click("By sight")
    assert app.panes.board.notes.text().endswith("not on the map: Orc.")


def huddle(open_app, places):
    """Each is under an effect. The first has the turn."""
    names = [f"M{number}" for number in range(len(places))]
    people = (
        f'{{ name = "{name}", side = "{name}", at = [{x}.5, {y}.5], life = 9, reaction = {900 - 30 * n} }}'
        for n, (name, (x, y)) in enumerate(zip(names, places, strict=True))
    )
    app = open_app(
        scenario=f"""
        system = "irn"
        characters = [{", ".join(people)}]
        map = {{ width = 7, height = 7 }}
        steps = [
          {{ do = "begin_round" }},
          {{ do = "add_effect", targets = {names}, effect.name = "Bewildered" }},
        ]
        """
    )
    return app, Mouse(app).canvas


def assert_nothing_is_covered(canvas):
    captions = list(canvas.layer.caption_places().values())
    assert not any(one.intersects(other) for one, other in combinations(captions, 2))
    for token in canvas.tokens.values():
        face = QRect(0, 0, *[int(2 * token.radius * canvas.zoom) - 2] * 2)
        face.moveCenter(canvas.to_pixel(token.at))
        assert not any(face.intersects(it) for it in captions)


def test_neighbours_captions_keep_clear_of_them_and_of_one_another(open_app):
    _, canvas = huddle(open_app, [(2, 2), (2, 3), (3, 2), (3, 3)])
    assert len(canvas.layer.caption_places()) == 4
    assert_nothing_is_covered(canvas)
    canvas.zoom_by(0.8)
    assert len(canvas.layer.caption_places()) == 4
    assert_nothing_is_covered(canvas)


def test_tokens_and_captions_go_with_a_pan(open_app):
    _, canvas = huddle(open_app, [(2, 2), (2, 3), (5, 5)])
    before = canvas.layer.covered()
    canvas.pan(QPointF(30, -20))
    assert canvas.layer.covered() == before.translated(30, -20) and not before.isEmpty()


def test_a_caption_that_a_neighbour_pushes_aside_is_repainted(open_app):
    app, canvas = huddle(open_app, [(5, 5), (2, 2)])
    repainted, before, place = Repainted(canvas), canvas.grab().toImage(), canvas.layer.caption_places()["M1"]
    repainted.region = QRegion()
    canvas.show_tokens(canvas.tokens | {"M0": canvas.tokens["M0"]._replace(at=(2.5, 3.5))})
    app.activate()
    kept, after = QRegion(canvas.rect()) - repainted.region, canvas.grab().toImage()
    assert canvas.layer.caption_places()["M1"].bottom() < place.top()
    assert all(before.copy(it) == after.copy(it) for it in kept)


def test_of_those_who_are_hemmed_in_only_the_one_who_acts_keeps_a_caption(open_app):
    ring = [(x, y) for x in (1, 2, 3, 4) for y in (2, 3, 4) if (x, y) not in ((2, 3), (3, 3))]
    _, canvas = huddle(open_app, [(2, 3), (3, 3), *ring])
    assert canvas.layer.caption_places().keys() & {"M0", "M1"} == {"M0"}


def test_a_spells_name_keeps_clear_of_tokens_and_captions(open_app, monkeypatch):
    _, canvas = huddle(open_app, [(3, 1), (3, 3)])
    names = []
    monkeypatch.setattr(ground, "tag", lambda _, at, text, *how: names.append((text, at)))
    storm = MarkView("spell", (corners((2.6, 2, 4.4, 4)),), "Ember Storm", 3)
    canvas.show_map(canvas.view, None, [storm])
    canvas.grab()
    text, at = next(it for it in names if "Storm" in it[0])
    place = tag_rect(text)
    place.moveCenter(at)
    assert canvas.rect().contains(place) and not canvas.layer.covered().intersects(place)


def test_beside_a_map_the_players_still_read_what_a_hero_has_left(open_app):
    begun = 'system = "irn"\nsteps = [{ do = "begin_round" }]'
    app = open_app(scenario=CELLAR.replace('system = "irn"', begun))
    players_canvas(app)
    assert sum("Actions" in it and "Dodge" in it for it in painted(app.workspace.players.window)) == 2


def test_the_panel_of_sides_is_whole_after_a_change_of_the_texts_size(open_app):
    app = open_app(scenario=SKIRMISH)
    for _ in range(3):
        app.keys("Ctrl+=")
        panel = app.panes.turn_panel
        assert panel.findChild(QScrollArea).size() == panel.size()


def test_a_strike_through_a_wall_is_allowed_with_a_warning(open_app):
    begun = 'system = "irn"\nsteps = [{ do = "begin_round", dice = { Ann = 20, Mage = 2, Orc = 3 } }]'
    app = open_app(scenario=CELLAR.replace('system = "irn"', begun))
    (warning,) = [it for it in app.labels().splitlines() if "Behind a wall or obstacle: Orc" in it]
    assert colour("harm").name() in warning
    app.keys("1")
    assert "Behind a wall" not in app.labels()
    app.keys("3", "Y", "Enter")
    assert app.who("Orc")["life"] == 18
