"""Fights played from several browsers at once."""

from selenium.webdriver import ActionChains, Keys

from tests.browser.phone import until
from tests.services.seats.fights import RED_FIRST, anima, irn, round_of

DUEL = """
system = "irn"
[[characters]]
name = "Ann"
side = "Party"
kind = "pc"
life = 20
skills = [
  { name = "Bow", rank = 1, attacks = 1, damage = "d6" },
  { name = "Knives", rank = 3, attacks = 1, damage = "2d6" },
]
[[characters]]
name = "Bob"
side = "Party"
kind = "pc"
life = 20
dexterity_primary = 1
skills = [{ name = "Gun", rank = 1, attacks = 1, damage = "d100" }]
[[characters]]
name = "Orc"
side = "Foes"
life = 200
reaction = -14
skills = [{ name = "Axe", rank = 20, attacks = 3, damage = "5" }]
"""


def test_a_whole_irn_round_from_two_phones_with_a_tv_watching(table):
    app = table(DUEL)
    ann, bob, tv = app.seat("chromium", "Ann"), app.seat("webkit", "Bob"), app.seat("chromium")
    ann.tap(".group button", "Knives")
    assert "Your move" in ann.driver.title and ann.misfits() == []
    ann.tap(".main", "Reaction: d20 + 3")
    ann.see(".buttons", "Knives")
    ann.face(15)
    bob.card("declare", "Ready: Ann")
    bob.tap(".main", "Reaction")
    bob.face(14)
    bob.card("wait")
    assert "Your move" not in bob.driver.title
    app.keys("Enter")

    ann.tap(".main", "Strike")
    ann.face(19)
    ann.see(".given", "Die 1 of 2")
    ann.face(1)
    ann.tap(".given button")
    ann.face(6)
    ann.face(4)
    bob.see(".told", "Orc: −10")
    bob.tap(".main", "Strike")
    bob.face(19)
    bob.see(".given", "tens")
    bob.face("00")
    bob.face(0)
    until(lambda: app.fight.turn == "Orc")
    assert app.who("Orc")["life"] == 200 - 10 - 100

    app.keys("2 Enter")
    bob.card("answer", "Orc strikes at you")
    bob.tap(".group button", "Dodge")
    bob.tap(".app-rolls")
    bob.see(".points", "15 / 20")
    tv.see(".order li", "15 / 20")
    assert (app.fight.round, app.fight.turn or None) == (1, None)


def test_an_anima_activation_from_two_phones_alone(table):
    app = table(anima(RED_FIRST, on_map=True))
    red, blue = app.seat("webkit", "Red"), app.seat("chromium", "Blue")
    red.tab("map")
    orsa, warden = (red.see(f".token[aria-label={name}] .base") for name in ("Orsa", "Warden"))
    red.drag(orsa, 0, round(warden.rect["y"] - orsa.rect["y"]))
    red.see(".price", "Charge")
    red.tap(".map-bar .main:enabled")

    blue.card("answer", "Orsa attacks Warden")
    blue.tap(".group button", "Dodge")
    assert blue.misfits() == []
    blue.tap(".main", "Answer")
    red.face(9)
    red.face(10)
    blue.face(1)
    red.tap("[data-key=done]")
    red.tap(".main", "Done")
    blue.card("turn")
    who = app.fight.who
    assert who["Orsa"].activated and who["Orsa"].contacts == ("Warden",) and who["Warden"].life < 90


def test_a_reload_in_mid_question_loses_nothing(table, engine):
    app = table(irn(round_of("Mira")))
    mira = app.seat(engine, "Mira")
    mira.tap(".main", "Strike")
    mira.face(20)
    asked = mira.card("roll", "Damage")
    mira.reload()
    assert mira.card("roll", "Damage") == asked
    mira.face(6)
    mira.face(5)
    until(lambda: app.who("Thug")["life"] == 777 - 12)


def test_a_number_and_a_typed_total_reach_the_step(table, engine):
    app = table(irn(round_of("Mira")).replace("2d6 + 1", "10d6"))
    mira = app.seat(engine, "Mira")
    mira.tap("[data-button=more]")
    mira.tap("[data-key=give]")
    mira.tap(".group button", "Arrows")
    mira.reach("input[type=number]").send_keys("12")
    mira.see(".stepper button", "+").click()
    mira.see(".main .refused", "12")
    mira.reach("input[type=number]").send_keys(Keys.END, Keys.BACKSPACE * 2, "5")
    mira.tap(".main")
    until(lambda: app.who("Zlata")["items"])
    assert app.who("Zlata")["items"] == {"Arrows": 5}
    for name in ("Zlata", "Thug", "Secret Lurker"):
        app.do("done", actor=name)
    mira.tap("[data-key=attack]")
    mira.tap(".main", "Strike")
    mira.face(19)
    mira.reach("[placeholder='From 10 to 60']").send_keys("41", Keys.ENTER)
    until(lambda: app.who("Thug")["life"] == 777 - 41)


def test_what_is_being_typed_outlasts_a_redraw_and_goes_with_the_step(table, engine):
    app = table(irn(round_of("Mira")))
    mira = app.seat(engine, "Mira")
    mira.tap("[data-button=more]")
    mira.tap("[data-key=improvise]")
    for name in ("Zlata", "Thug", "Zlata"):
        mira.tap(".many button", name)
    mira.reach("[data-group=note] input").send_keys("I swing on")
    app.do("set_life", target="Mira", life=7)
    mira.see(".points", "7 / 60")
    ActionChains(mira.driver).send_keys(" the rope").perform()
    mira.tap(".main")
    mira.card("proposed")
    app.phones.players.approve()
    command = app.panes.resolver.composer.plan.command
    assert (command.note, list(command.targets)) == ("I swing on the rope", ["Thug"])
