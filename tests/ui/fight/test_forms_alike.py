"""Every form shows a default as a value, and gives one thing one key."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLineEdit

import gm_assistant
from tests.ui.crowds import crowd
from tests.ui.fights import BEGUN
from ui.theme.look import colour

# What a form is about is stepped by the key that opened it, and these titles stand over different things.
_MANY_THINGS = {"anima_play.ability", "tools.what", "tools.which"}


def ink_of(field):
    """The one that stands out most from the ground."""
    image, ground = field.grab(field.rect().adjusted(4, 4, -4, -4)).toImage(), colour("field").lightness()
    lights = (image.pixelColor(x, y).lightness() for x in range(image.width()) for y in range(image.height()))
    strongest = max(lights, key=lambda it: abs(it - ground))
    return "prompt" if abs(strongest - ground) <= abs(colour("faint").lightness() - ground) + 8 else "value"


def empty_field(app, words):
    fields = (it for it in app.in_view(QLineEdit) if not it.text())
    return next(it for it in fields if words in it.placeholderText() and not it.hasFocus())


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_default_looks_like_a_value_and_a_prompt_does_not(open_app, theme):
    app = open_app(scenario=BEGUN)
    app.window.prefer("theme", theme)
    app.keys("A")
    assert ink_of(empty_field(app, "app")) == "value"
    app.keys("F7")
    assert ink_of(empty_field(app, "ful")) == "value"
    app.keys("Esc U")
    assert ink_of(empty_field(app, "d20")) == "prompt"
    app.keys("Ctrl+3")
    assert (ink_of(empty_field(app, "0")), ink_of(empty_field(app, "undead"))) == ("value", "prompt")


@pytest.mark.parametrize(
    ("opens", "name"), [("Ctrl+M", "gm_only"), ("Ins", "gm_only"), ("K", "secret"), ("Ctrl+E", "secret")]
)
def test_f3_keeps_a_thing_from_the_players_in_every_form(open_app, opens, name):
    app = open_app(scenario=BEGUN)
    app.keys(opens, "F3")
    resolver = app.workspace.tray.resolver if app.workspace.tray else app.panes.resolver
    assert [it.value for it in resolver.composer.form.picks if it.name.startswith(name)] == [True]


def test_an_anima_bonus_is_named_by_n_and_lasts_by_f2(open_app):
    app = open_app(scenario=crowd("anima", 4))
    app.keys("G 1 F2 N")
    app.type("Rage")
    picked = {it.name: it.value for it in app.panes.resolver.composer.form.picks}
    assert (picked["until"], picked["name"]) == ("activation", "Rage")


def test_picks_with_one_title_have_one_key():
    keys = defaultdict(set)
    for path in Path(gm_assistant.__file__).parent.rglob("*.py"):
        text = path.read_text("utf-8")
        for call in ast.walk(ast.parse(text)) if "form." in text else ():
            match call:
                case ast.Call(
                    func=ast.Attribute(value=ast.Name("form")),
                    args=[_, ast.Call(func=ast.Name("tr"), args=[ast.Constant(title)]), *_],
                ):
                    given = (it.value for it in call.keywords if it.arg == "key")
                    keys[title] |= {it.value for it in given if isinstance(it, ast.Constant)}
    assert keys["tools.gm_only"] == {"F3"}
    assert {title: its for title, its in keys.items() if len(its) > 1 and title not in _MANY_THINGS} == {}


def test_a_tool_of_both_systems_has_one_key(open_app):
    irn, anima = (
        {it.label: it.key for it in open_app(scenario=fight).panes.resolver.composer.actions}
        for fight in (BEGUN, crowd("anima", 4))
    )
    assert "Check" in irn.keys() & anima.keys()
    assert [label for label, key in irn.items() if anima.get(label, key) != key] == []
