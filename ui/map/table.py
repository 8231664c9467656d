"""The GM's side of the players' map: what part they look at, and what their canvas is given."""

from math import hypot

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.geometry.plane import Box, Point
from gm_assistant.services.fights.play import Play
from gm_assistant.services.viewers.map_view import MapView, Token, map_view
from gm_assistant.services.viewers.player_view import PlayerRow, PlayerView
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.map.asking import ask_number
from ui.map.canvas import Canvas
from ui.map.framing import enlarged, worth_showing
from ui.map.loading import Loading
from ui.map.masking import cut_out, masked
from ui.map.pictures import Backdrop
from ui.map.tokens import Look, Standing

MAP_SHARE = 0.7  # of the players' window, unless it lies flat
_TOKEN_SHARE = 1 / 32  # a radius, to the window's height, that can be read across a room
_MM_IN_AN_INCH = 25.4


def table_of(desk: Desk) -> "Table":
    return desk.findChild(Table) or Table(desk)


def unit_of(desk: Desk, map: BattleMap) -> str:
    """As it is written after a length."""
    return f" {map.unit}" if map.unit else "″" if desk.campaign.system.name == "anima" else ""


def inch_of(map: BattleMap) -> float:
    """What an inch of the TV stands for: one unit, or a square of a map in feet or metres."""
    return map.grid.step if map.grid and map.unit else 1


class Table(QObject):
    moved = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._shown: tuple[Play, BattleMap, MapView] | None = None
        self._window: QWidget | None = None
        self.canvas: Canvas | None = None
        self._loading = Loading(self, desk.campaign.maps)
        self._loading.arrived.connect(self._lay_out)
        self._tokens: dict[str, Standing] = {}
        self._cut: tuple[object, QImage] | None = None
        self._given: tuple[object, Backdrop] | None = None

    @property
    def is_flat(self) -> bool:
        return self._desk.preferences.get("tv_flat", False) and self._desk.preferences.get("tv_inch", 0.0) > 1

    @property
    def box(self) -> Box | None:
        """What a flat TV shows."""
        return self.canvas.shown_box if self.canvas and self._shown and self.is_flat else None

    def show(self, window: QWidget, play: Play | None, rows: PlayerView) -> Canvas | None:
        """None if there is no map to show."""
        view = map_view(play)
        if window is not self._window:
            self._window, self.canvas = window, Canvas(for_players=True)
            self.canvas.setParent(window)
            self.canvas.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.canvas.lower()  # under a handout
            window.installEventFilter(self)
        assert self.canvas
        self._shown = (play, play.fight.map, view) if play and play.fight.map and view else None
        self.canvas.setVisible(view is not None)
        self._tokens = players_tokens(view, rows) if view else {}
        if view is None:
            self.canvas.show_tokens({})
        self._lay_out()
        return self.canvas if view else None

    def ping(self, point: Point) -> None:
        self._desk.pinged.emit(point)
        if self.canvas:
            self.canvas.ping(point)

    def corner(self, map: BattleMap) -> Point:
        """The top left of a flat TV."""
        match self._desk.preferences.get("tv_corner", list[object]()):
            case [map.id, float(x), float(y)]:
                return x, y
        return 0, 0

    def move_to(self, map: BattleMap, corner: Point) -> None:
        """By whole inches, so that the grid stays under the miniatures."""
        inch, box = inch_of(map), self.box or (0, 0, 0, 0)
        x = min(max(corner[0], box[0] - box[2] + inch), map.width - inch)
        y = min(max(corner[1], box[1] - box[3] + inch), map.height - inch)
        self._desk.preferences.set("tv_corner", [map.id, *(float(round(it / inch) * inch) for it in (x, y))])
        self._lay_out()

    def set_flat(self, flat: bool) -> None:
        if flat and self._desk.preferences.get("tv_inch", 0.0) <= 1:
            self.calibrate()
        else:
            self._desk.preferences.set("tv_flat", flat)
            self._lay_out()

    def calibrate(self) -> None:
        if self._window is None:
            self._desk.said.emit(tr("map_ui.open_players_first"), True)
            return
        screen = self._window.screen()
        pixels = hypot(screen.size().width(), screen.size().height())
        told = hypot(screen.physicalSize().width(), screen.physicalSize().height()) / _MM_IN_AN_INCH
        inch = self._desk.preferences.get("tv_inch", 0.0)
        guess = round(pixels / inch if inch > 1 else told, 1)
        if diagonal := ask_number(self._desk.window, tr("map_ui.ask_diagonal"), guess, 5, 200):
            self._desk.preferences.set("tv_inch", pixels / diagonal)
            self._desk.preferences.set("tv_flat", True)
            self._lay_out()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._window and event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._lay_out()
        elif watched is self._window and event.type() == QEvent.Type.Close:
            self._window = self.canvas = self._shown = self._cut = self._given = None
            self.moved.emit()
        return False

    def _lay_out(self) -> None:
        if self._shown and self._window and (canvas := self.canvas):
            _, map, view = self._shown
            wide, high = self._window.width(), self._window.height()
            canvas.setGeometry(0, 0, wide if self.is_flat else round(wide * MAP_SHARE), high)
            if self.is_flat:
                zoom, (x, y) = self._desk.preferences.get("tv_inch", 0.0) / inch_of(map), self.corner(map)
                centre = (x + wide / zoom / 2, y + high / zoom / 2)
            else:
                left, top, right, bottom = box = worth_showing(view)
                centre, zoom = ((left + right) / 2, (top + bottom) / 2), canvas.zoom_to_fit(box)
            if (centre, zoom) != (canvas.centre, canvas.zoom):
                canvas.look_at(centre, zoom)
            canvas.unit = unit_of(self._desk, map)
            canvas.show_map(view, self._uncovered(canvas, map, view))
            legible = min(wide, high) * _TOKEN_SHARE / zoom
            canvas.show_tokens(self._tokens if self.is_flat else enlarged(self._tokens, legible))
            self._window.update()
        self.moved.emit()

    def _uncovered(self, canvas: Canvas, map: BattleMap, view: MapView) -> Backdrop | None:
        """The whole picture stays here."""
        if (whole := self._loading.backdrop(map)) is None:
            return None
        box, size = canvas.shown_box, canvas.size() * canvas.devicePixelRatioF()
        cut = (map.picture, whole.box, box, size)
        if self._cut is None or self._cut[0] != cut:
            self._cut = (cut, cut_out(whole, box, size))
        if self._given is None or self._given[0] != (cut, view.known):
            self._given = ((cut, view.known), Backdrop([masked(self._cut[1], box, view.known)], box))
        return self._given[1]


def players_tokens(view: MapView, rows: PlayerView) -> dict[str, Standing]:
    return {f"row {it.row}": _standing(it, rows.rows[it.row]) for it in view.tokens}


def _standing(token: Token, row: PlayerRow) -> Standing:
    look = Look(
        token.sign,
        token.side,
        row.life_share,
        row.portrait,
        row.chips,
        token.down,
        token.now,
        token.in_stealth,
    )
    return Standing(token.at, token.radius, look._replace(note=token.note, name=token.name))
