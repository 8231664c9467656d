"""A fight on a heavy map: 50 tokens, 2,000 wall segments and a 6,000-pixel picture."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView, QWidget

from benchmarks.fights import melee
from benchmarks.measure import Row, timed
from benchmarks.window import _application, _bring_up, _steps, open_window, settle
from gm_assistant.formats.map_files import read_map
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.commands import SetLife
from gm_assistant.rules.core.fog import Fog
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.campaign import Campaign
from ui.map.canvas import Canvas

_LEFT, _NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
_ACROSS, _DOWN, _ROOM = 10, 5, 6
_FRAMES = 40


def _paint_picture(path: Path) -> None:
    image, random = QImage(6_000, 3_000, QImage.Format.Format_RGB32), Random(0)
    with QPainter(image) as painter:
        for x in range(0, image.width(), 50):
            for y in range(0, image.height(), 50):
                painter.fillRect(x, y, 50, 50, QColor(random.randrange(2**24)))
    image.save(str(path))


def _walls() -> Iterator[list[Point]]:
    """Each room has two rough walls of 20 segments, with a gap at the end of each."""
    random = Random(0)
    for x in range(0, _ACROSS * _ROOM, _ROOM):
        for y in range(0, _DOWN * _ROOM, _ROOM):
            yield [(x + it * 0.2, y + random.uniform(0, 0.1)) for it in range(21)]
            yield [(x + random.uniform(0, 0.1), y + it * 0.2) for it in range(21)]


def _record(path: Path, picture: Path | None) -> None:
    """One combatant in each room. Four are heroes, by whose sight the players see."""
    fight = melee(50, life=10_000)
    who = {
        id: one.but(sheet=one.sheet.but(kind="pc" if one.number in (13, 15, 17, 25) else "npc"))
        for id, one in fight.who.items()
    }
    with Campaign.create(path, "irn", "Benchmark") as campaign:
        fight = fight.but(who=who)
        if picture:
            read = read_map(picture, _ACROSS * _ROOM)
            map = campaign.maps.add(read.map.but(walls=list(_walls())), read.picture)
            for place, (id, one) in enumerate(list(who.items())):
                who[id] = one.but(at=((place % _ACROSS + 0.3) * _ROOM, (place // _ACROSS + 0.5) * _ROOM))
            fight = campaign.system.ruleset.opening_on(fight.but(who=who, fog=Fog(mode="sight")), map)
        campaign.start(campaign.encounters.add("Fight"), fight)


def _drag(viewport: QWidget, start: QPoint, end: QPoint) -> tuple[list[float], float]:
    """The time of each frame, and of the drop."""

    def move(to: QPoint) -> None:
        QTest.mouseMove(viewport, to)
        settle()

    def drop() -> None:
        QTest.mouseRelease(viewport, _LEFT, _NO_KEY, end)
        settle()

    QTest.mousePress(viewport, _LEFT, _NO_KEY, start)
    frames = [timed(partial(move, end + QPoint(0, 2 * left))) for left in reversed(range(_FRAMES))]
    return frames, timed(drop)


def _bare_view(picture: Path, like: Canvas) -> tuple[QGraphicsView, QGraphicsItem]:
    view = QGraphicsView()
    view.setScene(QGraphicsScene(view))
    view.scene().addPixmap(QPixmap(str(picture)))
    item = view.scene().addEllipse(-80, -80, 160, 160, brush=QColor("black"))
    item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsMovable)
    view.setFrameShape(QGraphicsView.Shape.NoFrame)
    view.setFixedSize(like.size())
    view.scale(*[like.zoom * _ACROSS * _ROOM / 6_000] * 2)
    return view, item


def maps(folder: Path) -> Iterator[Row]:
    _application()
    picture, paths = folder / "map.jpg", [folder / f"{it}.gmcampaign" for it in ("mapped", "unmapped")]
    _paint_picture(picture)
    _record(paths[0], picture)
    _record(paths[1], None)
    frames, bare_frames, drops, presses = (list[float]() for _ in range(4))
    with closing(open_window(paths[0])) as mapped, closing(open_window(paths[1])) as unmapped:
        panes = mapped.workspace.panes if mapped.workspace else None
        assert panes and panes.board
        canvas, random = panes.board.canvas, Random(0)
        while canvas.backdrop is None:
            QTest.qWait(50)
        _bring_up(mapped)
        _steps(mapped, 1)
        hero = next(id for id, one in panes.play.fight.who.items() if one.sheet.kind == "pc")
        (x, y), (bare, item) = canvas.tokens[hero].at, _bare_view(picture, canvas)
        with closing(bare):
            for _ in range(10):
                _bring_up(mapped)
                ways = []
                for _ in range(4):
                    # Never the same place twice, so that no sight comes from a cache.
                    start, before = canvas.tokens[hero].at, panes.play.history.cursor
                    end = (
                        x + (2 if start[0] < x + 1 else 0) + random.random() / 2,
                        y + random.uniform(-2, 2),
                    )
                    ways.append((canvas.to_pixel(start), canvas.to_pixel(end)))
                    moves, drop = _drag(canvas, *ways[-1])
                    assert panes.play.history.cursor == before + 1
                    frames, drops = frames + moves, [*drops, drop]
                _bring_up(bare)
                for way in ways:
                    item.setPos(bare.mapToScene(way[0]))
                    bare_frames += _drag(bare.viewport(), *way)[0]
                    assert (bare.mapFromScene(item.pos()) - way[1]).manhattanLength() <= 2
                _bring_up(unmapped)
                presses += _steps(unmapped, 8)
    against = "one item over that picture in a bare QGraphicsView"
    yield Row("a frame of a drag on a heavy map", median(frames), against, median(bare_frames), 2)
    yield Row(
        "a drop there, with the players' sight", median(drops), "a key press with no map", median(presses), 2
    )
    lifts = frames[::_FRAMES]
    yield Row("the frame that lifts the token", median(lifts), "a frame at 60 Hz", 1000 / 60, 1)
    with_map, without = (_step_size(path) for path in paths)
    yield Row("a stored step on that map", with_map, "the same step with no map", without, 1, "bytes")


def _step_size(path: Path) -> int:
    """Of a change of life, as it lies in the file."""
    with Campaign.open(path) as campaign:
        play = campaign.current()
        assert play
        id = next(iter(play.fight.who))
        for life in (8, 7):
            play.do(SetLife(target=id, life=life), ScriptedAnswers(Random(0), {}, {}))
    with closing(sqlite3.connect(path)) as file:
        return len(file.execute("SELECT body FROM step ORDER BY number DESC").fetchone()[0])
