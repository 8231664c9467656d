"""A thumb that taps twice, a slow network, and an app that dies."""

import subprocess
import sys
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains

from gm_assistant.services.campaign import Campaign
from tests.browser.phone import until
from tests.services.seats.fights import irn, round_of
from tests.ui.web.client import LOOPBACK, in_background, result_of

ROOT = Path(__file__).parents[2]
# A driver cannot time a tap. These events carry the times of a double tap, however late the second is
# delivered: to what lies under the finger once `arrived` is on the page.
DOUBLE_TAP = """
const [target, arrived] = arguments, box = target.getBoundingClientRect();
const at = {clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true, detail: 1};
const [first, second] = [1, 2].map(() => [new PointerEvent("pointerdown", at), new MouseEvent("click", at)]);
window.hit = null;
new MutationObserver((_, observer) => {
  if (!document.body.textContent.includes(arrived)) return;
  observer.disconnect();
  const under = document.elementFromPoint(at.clientX, at.clientY);
  second.forEach(event => under.dispatchEvent(event));
  window.hit = under.textContent;
}).observe(document.body, {childList: true, subtree: true, characterData: true});
first.forEach(event => target.dispatchEvent(event));
"""
HOLD_REQUESTS = """
const send = fetch, released = new Promise(resolve => window.release = resolve);
window.fetch = (...request) => released.then(() => send(...request));
"""
LOSE_A_REPLY = """
const send = fetch;
window.fetch = async (...request) => { window.fetch = send; await send(...request); throw new TypeError() };
"""


def test_a_double_tap_acts_once_even_if_the_next_card_comes_between(table, engine):
    app = table(irn(round_of("Mira")))
    mira = app.seat(engine, "Mira")
    ActionChains(mira.driver).double_click(mira.reach(".main", "Strike")).perform()
    mira.card("roll", "Attack")
    mira.run(DOUBLE_TAP, mira.reach(".pad button", "20"), "Damage")
    assert until(lambda: mira.run("return hit")) == "6"
    assert "Die 1 of 2" in mira.text(".given") and not mira.text(".said")
    mira.run(DOUBLE_TAP, mira.reach(".pad button", "3"), "Die 2 of 2")
    assert until(lambda: mira.run("return hit")) == "3"
    mira.face(5)
    until(lambda: app.who("Thug")["life"] < 777)
    assert app.who("Thug")["life"] == 777 - (3 + 5 + 1)


def test_an_answer_that_arrives_after_an_undo_changes_nothing(table, engine):
    app = table(irn(round_of("Mira")))
    mira = app.seat(engine, "Mira")
    mira.tap(".main", "Strike")
    mira.card("roll")
    mira.run(HOLD_REQUESTS)
    mira.face(1)
    app.panes.resolver.composer.undo()
    app.panes.resolver.composer.redo()
    before = app.state
    mira.run("release()")
    mira.see(".said", "The fight has moved on")
    mira.card("turn")
    assert app.state == before


def test_a_tap_whose_reply_is_lost_is_sent_again_and_taken_once(table, engine):
    app = table(irn(round_of("Mira")))
    mira, steps = app.seat(engine, "Mira"), app.steps
    mira.tap("[data-key=done]")
    mira.reach(".main", "Done")
    mira.run(LOSE_A_REPLY)
    mira.tap(".main", "Done")
    mira.card("wait")
    mira.rest()
    assert (app.steps, mira.text(".said")) == (steps + 1, "")


@pytest.fixture
def start_app():
    started = []

    def start_app(path, port):
        command = [sys.executable, "-m", "ui.cli", "open", str(path), "--phones", f"{LOOPBACK}:{port}"]
        started.append(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True))
        return started[-1], result_of(in_background(started[-1].stdout.readline)).strip()

    yield start_app
    for process in started:
        process.kill()
        process.communicate()


def test_phones_find_their_seats_again_when_the_app_is_killed_and_restarted(table, start_app):
    app = table(irn(round_of("Mira", "Zlata")))
    phones = mira, zlata = app.seat("webkit", "Mira"), app.seat("chromium", "Zlata")
    path, port = app.campaign.path, app.phones.port
    app.close()
    mira.see("[data-link=lost]")
    process, link = start_app(path, port)
    assert link == app.link
    mira.see("[data-link=live]")
    mira.tap(".main", "Strike")
    mira.face(1)
    zlata.card("turn")

    process.kill()
    process.wait()
    for phone in phones:
        phone.see(".lost", "Connection lost")
        assert phone.misfits() == []
    zlata.tap(".main")
    zlata.see(".said", "Connection lost")

    process, _ = start_app(path, port)
    for phone in phones:
        phone.see("[data-link=live]")
    zlata.tap("[data-key=done]")
    zlata.tap(".main", "Done")
    mira.tab("log")
    mira.see(".log", "Zlata is done")
    process.kill()
    process.wait()
    with Campaign.open(path) as campaign:
        steps = [it.direction["do"] for it in campaign.current().history.entries()]
    assert steps[-3:] == ["begin_round", "attack", "done"]
