"""The map: who and what stands where, measured from its top left corner."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRect

from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.rules.core.on_map import figure
from gm_assistant.text.catalog import tr
from ui.map.canvas import Canvas
from ui.map.steering import SteeredCanvas
from ui.map.tokens import Standing, radius_shown
from ui.screen_reader.reading import Reading, Role, click, lines, listed, reads
from ui.theme.look import px


def _thing(
    canvas: Canvas, name: str, points: Sequence[Point], radius: int = 0, *, clicked: bool = False
) -> Reading:
    xs, ys = zip(*points, strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    at, radius = canvas.to_pixel((x, y)), radius or px(8)
    where = tr("screen_reader.at", across=figure(x) + canvas.unit, down=figure(y) + canvas.unit)
    is_below = canvas.view is not None and y > canvas.view.height
    return Reading(
        listed(name, tr("screen_reader.off_map") if is_below else where),
        Role.Button if clicked else Role.StaticText,
        QRect(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius),
        press=partial(click, canvas, at) if clicked else None,
    )


def _token(canvas: Canvas, key: str, token: Standing) -> Reading:
    look, is_steered = token.look, isinstance(canvas, SteeredCanvas)
    about = canvas.describe(key) if isinstance(canvas, SteeredCanvas) else ""
    name = listed(
        f"{look.sign} {about or listed(look.name, *look.states, look.note)}",
        look.turn and tr("screen_reader.turn"),
        look.target and tr("screen_reader.target"),
        look.down and tr("fight.down"),
        look.faint and tr("screen_reader.hidden"),
    )
    radius = radius_shown(token.radius, canvas.zoom)
    return _thing(canvas, name, [token.at], radius, clicked=is_steered)._replace(selected=look.selected)


def _ground(canvas: Canvas) -> Iterator[Reading]:
    for mark in canvas.marks:
        left = mark.rounds_left is not None and tr("players.rounds", rounds=mark.rounds_left)
        if (name := listed(mark.label, left)) and (points := [it for piece in mark.pieces for it in piece]):
            yield _thing(canvas, name, points)
    for patch in canvas.view.terrain if canvas.view else ():
        if points := [it for piece in patch.pieces for it in piece]:
            yield _thing(canvas, tr(f"map_ui.{patch.kind}"), points)
    for door in canvas.view.doors if canvas.view else ():
        state = door.open is not None and tr("screen_reader.open" if door.open else "screen_reader.shut")
        name = tr("screen_reader.window" if door.kind == "window" else "map_ui.door")
        yield _thing(canvas, listed(name, state), door.points, clicked=isinstance(canvas, SteeredCanvas))


@reads(Canvas)
def _canvas(canvas: Canvas) -> Reading:
    view, sketch = canvas.view, canvas.sketch
    size = f"{figure(view.width)} × {figure(view.height)}{canvas.unit}" if view else ""
    notes = lines(
        listed(sketch.title, sketch.detail, sketch.refusal),
        tr("map_ui.players_see") if canvas.players_box else "",
    )
    tokens = [_token(canvas, key, token) for key, token in canvas.tokens.items()]
    return Reading(description=size, parts=[*tokens, *_ground(canvas), *notes])
