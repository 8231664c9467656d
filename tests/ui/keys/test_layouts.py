"""Keys on other layouts, and keys that mean nothing."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.fights import BEGUN
from tests.ui.keys.presses import Held, send, typed
from ui.widgets.keys import key_name

PLAIN, SHIFT, CTRL = Held.NoModifier, Held.ShiftModifier, Held.ControlModifier
PRESSES = {
    "Greek": [("η", "H", PLAIN, "H"), (";", "Q", PLAIN, "Q"), ("ς", "W", PLAIN, "W")],
    "Hebrew": [
        ("י", "H", PLAIN, "H"),
        ("/", "Q", PLAIN, "Q"),
        ("'", "W", PLAIN, "W"),
        (".", "/", PLAIN, "/"),
    ],
    "Arabic": [("ش", "A", PLAIN, "A"), ("ﻻ", "B", CTRL, "Ctrl+B"), ("\u064d", "S", SHIFT, "Shift+S")],
    "Persian": [("۲", "2", PLAIN, "2")],
    "Ukrainian": [("і", "S", PLAIN, "S"), ("я", "Z", CTRL, "Ctrl+Z"), ("б", ",", PLAIN, ",")],
    "Russian phonetic": [("а", "A", PLAIN, "A"), ("х", "H", PLAIN, "H")],
    "AZERTY": [
        ("a", "Q", PLAIN, "A"),
        ("m", ";", PLAIN, "M"),
        (",", "M", PLAIN, ","),
        ("&", "1", CTRL, "Ctrl+1"),
        ("é", "2", PLAIN, "2"),
        ("2", "2", SHIFT, "2"),
        ("-", "6", PLAIN, "6"),
        (")", "-", CTRL, "Ctrl+-"),
    ],
    "QWERTZ": [
        ("z", "Y", CTRL, "Ctrl+Z"),
        ("/", "7", SHIFT, "/"),
        ("=", "0", SHIFT, "="),
        ("-", "/", PLAIN, "-"),
    ],
    "Dvorak": [
        ("h", "J", PLAIN, "H"),
        (",", "W", PLAIN, ","),
        ("'", "Q", PLAIN, "'"),
        ("z", "/", CTRL, "Ctrl+Z"),
    ],
    "Bépo": [("é", "W", PLAIN, "É")],
    "US": [("+", "=", SHIFT, "+"), ("!", "1", SHIFT, "!")],
}


@pytest.mark.parametrize("platform", ["xcb", "wayland", "windows", "cocoa"])
@pytest.mark.parametrize("layout", PRESSES)
def test_a_latin_letter_is_itself_and_other_keys_go_by_their_place(qapp, on_platform, platform, layout):
    on_platform(platform)
    assert [key_name(typed(*press)) for *press, _ in PRESSES[layout]] == [it[-1] for it in PRESSES[layout]]


@pytest.mark.parametrize("hurt, two, five", ["η25", "י25", "ا25", "hé5"])
def test_hurting_someone_takes_the_same_keys_on_every_layout(open_app, hurt, two, five):
    app = open_app(scenario=BEGUN)
    send(app, typed(hurt, "H"), typed(two, "2"))
    app.keys("Enter")
    send(app, typed(five, "5"))
    app.keys("Enter")
    assert (app.who("Mag")["life"], app.steps) == (7, 2)


@pytest.mark.parametrize("digits", ["&é", "۱۲"])
def test_the_top_row_types_a_die_whatever_the_layout_has_there(open_app, digits):
    app = open_app(scenario=BEGUN)
    app.keys("A 3 R")
    send(app, *map(typed, digits, "12"))
    assert QApplication.focusWidget().text() == "12"


def test_a_text_field_gets_the_letters_of_the_layout(open_app):
    app = open_app(scenario=BEGUN)
    send(app, typed("ξ", "J", CTRL), typed("η", "H"), typed("é", "2"), typed("-", "6"))
    app.keys("Enter")
    assert "ηé-" in app.log


@pytest.mark.parametrize("stray", ["ξ", "Z", "F12", "Ctrl+Shift+X", "Alt+H", "Meta+L"])
def test_the_keys_after_one_that_does_nothing_take_no_step(open_app, stray):
    app = open_app(scenario=BEGUN)
    app.keys(stray, "3 Enter 5 Enter W Space F5 F5 A 3 Enter")
    assert app.steps == 1
    assert f"{stray.upper()} DOES NOTHING HERE" in app.labels().upper()
    app.keys("Esc W")
    assert app.steps == 2
    assert "does nothing" not in app.labels()


def test_a_name_typed_after_a_wrong_chord_takes_no_step(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+Shift+X")
    app.type("a wolf")
    app.keys("Enter")
    assert app.steps == 1


def test_a_slip_of_the_finger_is_mended_by_the_right_letter_a_command_or_a_click(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Z H 2 Enter 5 Enter")
    assert app.who("Mag")["life"] == 7
    app.keys("Z 2 Ctrl+Z")
    assert app.who("Mag")["life"] == 12
    app.keys("Z")
    QTest.mouseClick(app.window.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(1, 1))
    app.keys("W")
    assert app.steps == 2
