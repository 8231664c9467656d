"""The painted fog lies where the view's rectangles say, since the players' picture is cut by those."""

from random import Random

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QTransform

from gm_assistant.rules.core.geometry.masks import Raster, Region, joined
from gm_assistant.services.viewers.map_view import MapView
from tests.services.maps.test_maps import covers
from ui.map.ground import fog_over


@pytest.mark.parametrize("zoom", [3, 17.3, 900])
@pytest.mark.parametrize("seed", range(3))
def test_each_pixel_is_dark_dim_or_clear_as_its_place_on_the_map(qapp, seed, zoom):
    random, raster = Random(seed), Raster(0.125, 320, 203)
    lit, before = (
        raster.fill([(random.uniform(-5, 45), random.uniform(-5, 30)) for _ in range(7)]) for _ in range(2)
    )
    known = Region(raster, joined(lit, before))
    view = MapView(40, 25.3, "", None, None, known, Region(raster, lit), (), (), (), (), ())
    left, top, _, _ = random.choice(list(known))
    onto = QTransform(zoom, 0, 0, zoom, 100 - left * zoom, 100 - top * zoom)
    image, met = fog_over(view, onto, QSize(200, 200), opaque=True), set()
    for _ in range(300):
        column, row = random.randrange(200), random.randrange(200)
        x, y = onto.inverted()[0].map(column + 0.5, row + 0.5)
        # Within a pixel of an edge, either side will do.
        near = [(x + across / zoom, y + down / zoom) for across in (-1, 0, 1) for down in (-1, 0, 1)]
        if all(0 < x < 40 and 0 < y < 25.3 for x, y in near):
            right = {0 if covers(view.lit, *at) else 150 if covers(known, *at) else 255 for at in near}
            met.add(alpha := image.pixelColor(column, row).alpha())
            assert alpha in right
    assert len(met) > 1


def test_with_nothing_seen_all_is_dark(qapp):
    nothing = Region(Raster(0.125, 320, 320), ())
    view = MapView(40, 40, "", None, None, nothing, nothing, (), (), (), (), ())
    image = fog_over(view, QTransform(), QSize(40, 40), opaque=True)
    assert {image.pixelColor(x, y).alpha() for x in range(40) for y in range(40)} == {255}
