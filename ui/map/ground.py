"""Painting what lies under the tokens. The painter is in the map's units, unless said otherwise."""

from collections.abc import Sequence
from math import ceil, floor, log10

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBitmap, QBrush, QColor, QImage, QPainter, QPainterPath, QRegion, QTransform

from gm_assistant.rules.core.geometry.layout import Grid
from gm_assistant.rules.core.geometry.masks import Region
from gm_assistant.rules.core.geometry.plane import Polygon, box_of
from gm_assistant.services.viewers.map_view import DoorView, MapView, MarkView
from gm_assistant.text.catalog import tr
from ui.map.pictures import Backdrop, rect_of
from ui.map.strokes import pen, polygon, tag, tag_rect, tint
from ui.theme.look import colour, px
from ui.widgets.painting import width

_Hatch = Qt.BrushStyle
_TERRAIN = {
    "difficult": ("good", _Hatch.BDiagPattern),
    "obstacle": ("obstacle", _Hatch.SolidPattern),
    "impassable": ("faint", _Hatch.SolidPattern),
    "chasm": ("link", _Hatch.HorPattern),
}
_MARKS = {"spell": "side_3", "area": "side_3", "zone": "meter", "reach": "accent", "control": "link"}
_FINEST_GRID = 5  # pixels
_TRIES = 5  # how many lines away a mark's name may go


def paint_ground(painter: QPainter, view: MapView, backdrop: Backdrop | None, shown: QRectF) -> None:
    """All that a step does not change."""
    table = QRectF(0, 0, view.width, view.height)
    painter.fillRect(table, colour("table"))
    painter.setClipRect(_with_rim(view, painter.transform()))
    if backdrop:
        backdrop.paint(painter)
    if view.grid and view.grid.step * painter.transform().m11() >= _FINEST_GRID:
        painter.setPen(pen(tint("faint", 70)))
        painter.drawLines(_grid_lines(view.grid, table & shown))
    for patch in view.terrain:
        ink, hatch = _TERRAIN[patch.kind]
        # A patch that the fog has cut comes in strips, whose edges are not its own.
        whole = len(patch.pieces) == 1
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, whole)
        painter.setPen(pen(colour(ink), 1.5) if whole else Qt.PenStyle.NoPen)
        for brush in (QBrush(tint(ink, 45)), QBrush(tint(ink, 140), hatch)):
            painter.setBrush(brush)
            for piece in patch.pieces:
                painter.drawPolygon(polygon(piece))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(colour("wall"), px(2)))
    painter.drawLines([QLineF(*a, *b) for a, b in view.walls])
    painter.setClipping(False)


def _with_rim(view: MapView, onto: QTransform) -> QRectF:
    """The map, with room for a wall along its edge."""
    rim = px(2) / onto.m11()
    return QRectF(-rim, -rim, view.width + 2 * rim, view.height + 2 * rim)


def _grid_lines(grid: Grid, rect: QRectF) -> list[QLineF]:
    def stops(low: float, high: float, origin: float) -> list[float]:
        first, last = ceil((low - origin) / grid.step), floor((high - origin) / grid.step)
        return [origin + it * grid.step for it in range(first, last + 1)]

    left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
    down = [QLineF(x, top, x, bottom) for x in stops(left, right, grid.origin[0])]
    return down + [QLineF(left, y, right, y) for y in stops(top, bottom, grid.origin[1])]


def paint_doors(painter: QPainter, doors: Sequence[DoorView]) -> None:
    """A closed one is a thick bar, an open one is dashed, and a window is thin."""
    for door in doors:
        if door.open:
            painter.setPen(pen(colour("good"), px(2), dashed=True))
        elif door.kind == "window":
            painter.setPen(pen(colour("link"), px(3)))
        else:
            painter.setPen(pen(colour("faint" if door.open is None else "accent"), px(6)))
        painter.drawLine(QLineF(*door.points[0], *door.points[1]))


def paint_marks(painter: QPainter, marks: Sequence[MarkView]) -> None:
    for mark in marks:
        ink, is_ring, whole = _MARKS[mark.kind], mark.kind in ("reach", "control"), len(mark.pieces) == 1
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, whole)
        painter.setPen(pen(colour(ink), dashed=mark.kind != "spell") if whole else Qt.PenStyle.NoPen)
        painter.setBrush(tint(ink, 14 if is_ring else 30 if mark.kind == "zone" else 80))
        for piece in mark.pieces:
            painter.drawPolygon(polygon(piece))


def fog_over(view: MapView, onto: QTransform, size: QSize, *, opaque: bool) -> QImage:
    """The GM sees through it."""
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setTransform(onto)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.fillRect(_with_rim(view, onto), QColor(0, 0, 0, 255 if opaque else 130))
        for region, dense, thin in ((view.known, 150, 70), (view.lit, 0, 0)):
            if region:
                painter.setTransform(QTransform(onto).scale(region.raster.cell, region.raster.cell))
                painter.fillPath(_cells(region), QColor(0, 0, 0, dense if opaque else thin))
    return image


def _cells(region: Region) -> QPainterPath:
    """By way of a bitmap, so that Qt finds the rectangles. A cell is one unit wide."""
    wide, path = ceil(max(region.mask).bit_length() / 8), QPainterPath()
    bits = b"".join([row.to_bytes(wide, "little") for row in region.mask])
    bitmap = QBitmap.fromData(QSize(8 * wide, len(region.mask)), bits, QImage.Format.Format_MonoLSB)
    path.addRegion(QRegion(bitmap))
    return path


def name_terrain(painter: QPainter, view: MapView, onto: QTransform) -> None:
    """In pixels, on each patch that has room for the word."""
    for patch in view.terrain:
        rect, word = _around(patch.pieces, onto), tr(f"map_ui.{patch.kind}").lower()
        if rect.width() > width(word, "small") and rect.height() > px(18):
            tag(painter, rect.center(), word, "muted")


def name_marks(
    painter: QPainter, marks: Sequence[MarkView], onto: QTransform, role: str, taken: QRegion
) -> None:
    """In pixels, at the top of each, or as near to it as is clear of `taken` and of the other names."""
    for mark in marks:
        left = "" if mark.rounds_left is None else tr("players.rounds", rounds=mark.rounds_left)
        if mark.pieces and (text := " · ".join(filter(None, (mark.label, left)))):
            spots = _spots_for(mark, _around(mark.pieces, onto), tag_rect(text, role))
            spot = next((it for it in spots if it.top() >= 0 and not taken.intersects(it)), spots[0])
            taken = taken.united(spot)
            tag(painter, spot.center(), text, _MARKS[mark.kind], role)


def _spots_for(mark: MarkView, outline: QRect, name: QRect) -> list[QRect]:
    """An area's name goes outside it, and that of a zone or a ring inside."""
    x = outline.left() + px(6) if mark.kind == "zone" else outline.center().x() - name.width() // 2
    line = name.height() + 1
    if mark.kind in ("spell", "area"):
        over, under = max(outline.top() - line - px(3), px(2)), outline.bottom() + px(3)
        tops = [top for step in range(0, _TRIES * line, line // 2) for top in (over - step, under + step)]
    else:
        tops = [max(outline.top(), 0) + px(2) + step * line for step in range(_TRIES)]
    return [name.translated(x, top) for top in tops]


def _around(pieces: Sequence[Polygon], onto: QTransform) -> QRect:
    return onto.mapRect(rect_of(box_of([point for piece in pieces for point in piece]))).toRect()


def paint_scale(painter: QPainter, corner: QPoint, zoom: float, unit: str) -> None:
    """In pixels: a bar of a round length."""
    most = px(110) / zoom
    power = 10.0 ** floor(log10(most))
    length = max((it * power for it in (2, 5) if it * power <= most), default=power)
    end, text = QPointF(corner) + QPointF(length * zoom, 0), f"{length:g}{unit}"
    for ink, wide in (("panel", 4), ("text", 2)):
        painter.setPen(pen(colour(ink), px(wide)))
        painter.drawLine(QPointF(corner), end)
    tag(painter, end.toPoint() + QPoint(width(text, "small") // 2 + px(10), 0), text)
