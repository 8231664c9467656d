"""Joining, reading and staying connected."""

import tomli_w
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from gm_assistant.formats.prose import picture_mark
from gm_assistant.services.journal import handouts
from gm_assistant.services.journal.pages import Journal
from tests.browser.phone import until
from tests.ui.fights import BEGUN
from tests.ui.map.hands import CELLAR

MARKUP = '<img src=x onerror="window.ran=1"><b>&amp;{name}'
LONG = "Достопочтеннейшийвысокопревосходительствующий"


def show_handout(app, title, text):
    store, picture, file = app.campaign.store, QImage(900, 300, QImage.Format.Format_RGB32), QBuffer()
    picture.fill("teal")
    picture.save(file, "PNG")
    journal = Journal(store)
    mark = picture_mark(journal.add_picture(bytes(file.data())))
    handouts.show_page(store, journal.add(title, f"{text}\n\n{mark}"))
    app.phones.players.changed()


def test_a_phone_waits_for_the_gm_and_keeps_its_seat_and_language_until_dropped(table, engine):
    app = table(BEGUN)
    phone = app.phone(engine)
    assert phone.run("return isSecureContext") == (engine == "webkit")
    assert phone.text(".places").split() == ["Ann", "Mag"]
    phone.tap(".language")
    phone.see("h1", "За кого вы играете?")
    phone.tap(".places button", "Mag")
    phone.see("h1", "Ждём Мастера")
    assert phone.misfits() == [] and "Orc" not in phone.driver.page_source
    until(lambda: app.window.phones.control.seats.knocking)
    app.keys("F12")
    phone.see(".points", "12 / 12")
    phone.tab("sheet")
    phone.reload()
    phone.see("#sheet", "Storm")
    phone.see("nav [aria-current]", "Лист")
    app.phones.seating.drop(app.phones.seating.devices()[0].id)
    phone.see("[data-state=dropped]")
    assert "Storm" not in phone.driver.page_source


def test_markup_stays_text_and_long_words_fit_on_every_page(table, engine):
    skills = [{"name": name, "damage": "2"} for name in (MARKUP, LONG)]
    hero = {"name": MARKUP, "side": MARKUP, "kind": "pc", "life": 9, "at": [2, 2], "skills": skills}
    foe = {"name": LONG, "side": LONG, "life": 9, "at": [3.2, 2]}
    steps = [{"do": "begin_round", "dice": {MARKUP: 9, LONG: 2}}]
    map = {"width": 9, "height": 9}
    app = table(tomli_w.dumps({"system": "irn", "characters": [hero, foe], "steps": steps, "map": map}))
    phone = app.seat(engine, MARKUP)
    show_handout(app, MARKUP, f"`{MARKUP}` {LONG * 2}\n\n|{LONG}|{LONG}|\n|-|-|\n|1|2|")
    phone.see("[data-tab=log] .call", "new")
    for language in ("ru", "en"):
        phone.tap(".language")
        phone.see(f"html[lang={language}]")
        for tab in ("play", "sheet", "map", "log"):
            phone.tab(tab)
            phone.see(f"#{tab}", MARKUP)
            assert phone.misfits() == []
    until(lambda: phone.run("return document.querySelector('article img').naturalWidth") == 900)
    assert phone.run("return [window.ran, document.querySelector('b, [onerror]')]") == [None, None]
    assert MARKUP in phone.driver.title and not phone.all("[data-tab=log] .call")


def test_a_redraw_keeps_the_scroll(table, engine):
    app = table(BEGUN)
    phone = app.seat(engine, "Mag")
    show_handout(app, "Letter", "\n\n".join(["Come alone."] * 60))
    phone.tab("log")
    phone.see("article", "Come alone.")
    phone.run("document.querySelector('#log .scroll').scrollTop = 200")
    phone.tab("sheet")
    app.keys("3 N Enter")
    phone.tab("log")
    phone.see(".log", "Ann: die")
    assert phone.run("return document.querySelector('#log .scroll').scrollTop") == 200


def test_a_page_connects_again_when_it_wakes_and_when_the_beat_stops(table, engine, monkeypatch):
    monkeypatch.setattr("ui.web.limits.BEAT_SECONDS", 600)
    phone = table(BEGUN).seat(engine, "Mag")
    phone.run("""
        window.streams = 0;
        window.EventSource = class extends EventSource { constructor(url) { super(url); streams++ } };
        document.dispatchEvent(new Event("visibilitychange"));
        dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}));
    """)
    assert phone.run("return streams") == 2
    phone.run("""
        const wait = setTimeout;
        window.setTimeout = (act, ms) => wait(act, ms / 20);
        document.dispatchEvent(new Event("visibilitychange"));
    """)
    until(lambda: phone.run("return streams") > 3)


def test_the_screen_shows_the_map_the_order_and_a_handout_until_the_link_is_changed(table, engine):
    app = table(CELLAR)
    tv = app.seat(engine)
    assert tv.misfits() == []
    tv.resize(1280, 720)
    tv.reload()
    board, order = tv.see(".board").rect, tv.see(".order", "Mage").rect
    assert board["width"] > 800 and board["x"] + board["width"] <= order["x"]
    assert len(tv.all(".token")) == 3 and not tv.all("nav") and tv.misfits() == []
    show_handout(app, "Letter", "Come **alone**")
    tv.see(".stage .bold", "alone")
    app.phones.seating.new_link()
    tv.see(".lost", "scan the code again")
