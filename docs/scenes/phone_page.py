"""Four of a player's pages side by side, in Chromium. The port is on loopback."""

import os
from contextlib import closing

from PySide6.QtGui import QImage, QPainter

from docs.studio import keep
from gm_assistant.services.transfer.demos import create_demo
from tests.browser.browsers import HEIGHT, NAME, WIDTH, Browsers
from tests.browser.phone import Phone
from tests.browser.table import Table

_GAP = 12


def take(language: str) -> None:
    os.environ["GM_ASSISTANT_PHONE_NAMES"] = NAME
    with create_demo("irn") as campaign:
        path = campaign.path
    with (
        closing(Browsers()) as browsers,
        closing(Table(path, lambda engine: Phone(engine, browsers.lend(engine)))) as app,
    ):
        pages = _pages(app, language)
    sheet = QImage(len(pages) * (WIDTH + _GAP) + _GAP, HEIGHT + 2 * _GAP, QImage.Format.Format_RGB32)
    sheet.fill("#3a3e4b")
    with QPainter(sheet) as painter:
        for place, page in enumerate(pages):
            painter.drawImage(_GAP + place * (WIDTH + _GAP), _GAP, page)
    keep(sheet, f"phone-page-{language}.png")


def _pages(app: Table, language: str) -> list[QImage]:
    phone = app.seat("chromium", app.phones.players.places()[1].name)
    pages = []

    def photograph(awaited: str) -> None:
        phone.see(awaited)
        phone.rest()
        pages.append(QImage.fromData(phone.driver.get_screenshot_as_png()))

    if not phone.all(f"html[lang={language}]"):
        phone.tap(".language")
    photograph(f"html[lang={language}] [data-kind=declare]")
    phone.tap(".main")
    phone.face(19)
    phone.card("wait")
    app.keys("Enter")
    photograph("[data-kind=turn]")
    phone.tap(".main")
    photograph("[data-kind=roll]")

    app.workspace.go("encounters", app.campaign.encounters.of("prepared")[-1].id)
    app.keys("F5")
    phone.tab("map")
    phone.drag(phone.see(".movable .base"), 60, -70)
    photograph(".map-bar .main:enabled")
    return pages
