"""The present theme and text size. A change of theme recolours the screens; one of size needs new ones."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

THEMES = ("system", "dark", "light")
SCALES = (80, 90, 100, 110, 125, 150, 175, 200, 250)
STYLE, STYLED = "Fusion", "styled"  # the second is a property of an application that began in the first
_FOLDER = Path(__file__).parent
_FONTS = {
    "text": (13, False),
    "bold": (13, True),
    "small": (11, False),
    "caption": (11, True),
    "large": (17, False),
    "figure": (19, True),
    "title": (21, True),
}
_ROLE = QPalette.ColorRole
_PALETTE = {
    "panel": (_ROLE.Window,),
    "field": (_ROLE.Base,),
    "raised": (_ROLE.Button, _ROLE.AlternateBase, _ROLE.ToolTipBase),
    "text": (_ROLE.WindowText, _ROLE.Text, _ROLE.ButtonText, _ROLE.ToolTipText, _ROLE.HighlightedText),
    "faint": (_ROLE.PlaceholderText,),
    "accent_fill": (_ROLE.Highlight,),
    "accent": (_ROLE.Accent,),
    "link": (_ROLE.Link, _ROLE.LinkVisited),
}

_dark = True
_scale = 100
_applied: tuple[bool, int] | None = None


def _read(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")


@cache
def _roles() -> dict[str, list[str]]:
    """Each line reads as JSON, which saves the start from loading a reader of TOML."""
    lines = (line.partition(" = ") for line in _read("colours.toml").splitlines())
    return {role: json.loads(both) for role, _, both in lines if role.isidentifier()}


def apply(theme: str, scale: int) -> None:
    global _dark, _scale, _applied
    follows_dark = QGuiApplication.styleHints().colorScheme() != Qt.ColorScheme.Light
    _dark = theme == "dark" or (theme != "light" and follows_dark)
    _scale = min(max(scale, SCALES[0]), SCALES[-1])
    px.cache_clear()
    if _applied == (_dark, _scale):
        return
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    before, _applied = _applied, (_dark, _scale)
    if before is None and not app.property(STYLED):
        app.setStyle(STYLE)
    # In place, for the widgets that keep a colour to paint with.
    for role, both in _roles().items():
        colour(role).setRgb(QColor(both[not _dark]).rgb())
    if before is None or before[0] == _dark:
        _restyle(app)
        return
    from ui.theme.recolouring import recolouring

    # Where two roles share a colour, the first one is the ink.
    with recolouring({both[_dark]: colour(role) for role, both in reversed(_roles().items())}):
        _restyle(app)


def _restyle(app: QApplication) -> None:
    for cached in (font, metrics):
        cached.cache_clear()
    palette = QPalette(colour("raised"), colour("panel"))
    for name, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, colour(name))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("faint"))
    app.setPalette(palette)
    app.setFont(font("text"))
    style = re.sub(r"\b(\d+)u\b", lambda length: f"{px(int(length[1]))}px", _read("style.qss"))
    colours = {role: colour(role).name() for role in _roles()}
    app.setStyleSheet(Template(style).substitute(colours, folder=_FOLDER.as_posix()))


def usual_scale() -> int:
    screen = QGuiApplication.primaryScreen()
    return scale_for(screen.size().height(), screen.devicePixelRatio())


def scale_for(height: int, ratio: float) -> int:
    """Larger on a big screen, less what the system enlarges by itself. `height` is in the system's points."""
    pixels = height * ratio
    wanted = 200 if pixels >= 2000 else 150 if pixels >= 1400 else 125 if pixels >= 1050 else 100
    return max(size for size in SCALES if size <= max(100, wanted / ratio))


def edition() -> object:
    """Differs whenever a colour or a size does."""
    return _applied


def scale() -> int:
    return _scale


@lru_cache(maxsize=1024)
def px(length: float) -> int:
    """A length that grows with the text."""
    return round(length * _scale / 100)


@cache
def colour(role: str) -> QColor:
    return QColor(_roles()[role][not _dark])


def side_colour(place: int) -> QColor:
    return colour(f"side_{place % 4}")


@cache
def font(role: str) -> QFont:
    size, bold = _FONTS[role]
    made = QFont(QGuiApplication.font().family())
    made.setPixelSize(px(size))
    made.setBold(bold)
    return made


@cache
def metrics(role: str) -> QFontMetrics:
    return QFontMetrics(font(role))


def icon() -> QIcon:
    return QIcon(str(_FOLDER / "icon.svg"))
