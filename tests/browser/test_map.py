from pytest import approx
from selenium.webdriver import ActionChains

from tests.browser.phone import until
from tests.services.seats.fights import irn, round_of

YARD = irn(round_of("Mira"), on_map=True)  # Mira at (3, 5), Thug at (7, 5), and a wall where x is 10


def middle(phone, name):
    box = phone.run(
        "return arguments[0].getBoundingClientRect().toJSON()", phone.see(f"[aria-label={name}] .base")
    )
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def metre(phone):
    return (middle(phone, "Thug")[0] - middle(phone, "Mira")[0]) / 4


def test_a_drag_shows_its_cost_or_refusal_and_only_go_moves_the_token(table, engine):
    app = table(YARD)
    mira = app.seat(engine, "Mira")
    mira.tap(".buttons button", "Move on the map")
    pixels, token = metre(mira), mira.see("[aria-label=Mira] .base")
    mira.drag(token, round(9 * pixels), round(-4 * pixels))
    mira.see(".price .refused", "wall")
    assert mira.all(".map-bar .main:disabled") and mira.misfits() == []
    mira.drag(token, 0, round(-4 * pixels))
    mira.see(".map-bar .main:enabled")
    assert mira.text(".price").startswith("Move") and app.fight.who["Mira"].at == (3, 5)
    app.do("set_life", target="Mira", life=7)
    mira.see(".points", "7 / 60")
    assert mira.all(".route")
    corner = ActionChains(mira.driver, duration=0).move_to_element(token)
    corner.move_by_offset(round(3 * pixels), round(-4 * pixels)).click().perform()
    mira.tap(".map-bar .main:enabled")
    until(lambda: app.fight.who["Mira"].at != (3, 5))
    assert app.fight.who["Mira"].at == approx((6, 1), abs=0.2)


def test_a_drag_on_anothers_token_only_pans(table, engine):
    mira = table(YARD).seat(engine, "Mira")
    mira.tab("map")
    x, y = middle(mira, "Mira")
    mira.drag(mira.see("[aria-label=Thug] .base"), 40, 30)
    until(lambda: middle(mira, "Mira") == approx((x + 40, y + 30), abs=1))
    assert not mira.all(".route")
    mira.tap("[aria-label='Show the whole map']")
    assert middle(mira, "Mira") == approx((x, y))


def test_two_fingers_zoom_about_their_middle(table):
    mira = table(YARD).seat("chromium", "Mira")
    mira.tab("map")
    before, (x, y) = metre(mira), middle(mira, "Thug")
    for kind, apart in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"id": id, "x": x, "y": y + side * apart} for id, side in enumerate((-1, 1)) if apart]
        mira.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    until(lambda: metre(mira) == approx(2 * before, rel=0.01))
    assert middle(mira, "Thug") == approx((x, y), abs=1) and not mira.all(".route")


def test_a_tap_on_the_ground_aims_an_area_and_moves_nobody(table, engine):
    app = table(irn(round_of("Zlata"), on_map=True))
    zlata = app.seat(engine, "Zlata")
    zlata.tap("#play button", "Spell")
    zlata.tap("#play button", "Blast")
    zlata.tap("#play button", "Aim on the map")
    pixels = metre(zlata)
    zlata.rest()
    hand = ActionChains(zlata.driver, duration=0).move_to_element(zlata.see("[aria-label=Thug] .base"))
    hand.move_by_offset(round(pixels), round(-2 * pixels)).click().perform()
    assert zlata.see(".patch.area") and not zlata.all(".route") and zlata.misfits() == []
    zlata.tap(".map-bar .main")
    zlata.tap("[data-button=go]")
    zlata.face(4)
    until(lambda: app.fight.who["Thug"].life == 773)
    assert app.panes.play.history.last.direction["at"] == approx([8, 3], abs=0.2)
