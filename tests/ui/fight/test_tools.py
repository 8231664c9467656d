"""The GM's tools work on whom the GM meant, and change a number as the GM meant."""

import pytest
from PySide6.QtCore import Qt

from tests.services.night import do
from tests.ui.fights import BEGUN, STORM

STOCKED = BEGUN.replace('kind = "pc"', 'kind = "pc"\ncounters = { Arrows = 20 }')
ANIMA = """
system = "anima"
characters = [
  { name = "Ann", side = "Light", life = 9, attack = 4, damage = 3, defense = 8 },
  { name = "Imp", side = "Dark", life = 9, attack = 4, damage = 3, defense = 8 },
]
"""
NUMBERED = BEGUN + "".join(
    f'[[characters]]\nname = "{name}"\nside = "Foes"\nkind = "template"\nlife = 9\n'
    for name in ("Two Headed Troll", "Two-Headed Dog", "Ten Fingers", "47 Ronin", "Golem X2", "Два Топора")
)


def arrows(app):
    return [app.fight.who[id].counters["Arrows"] for id in ("Ann", "Mag")]


def from_the_row_menu(app, id, label):
    app.click_row(id, Qt.MouseButton.RightButton)
    item = next(it for it in app.dialog.actions() if it.text().startswith(label))
    app.click_at(app.dialog, app.dialog.actionGeometry(item).center())


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("- 2", 18),
        ("+ 5 0", 70),
        ("Tab - 2", 18),
        ("Tab + 5 0", 70),
        ("Tab End - 2", 18),
        ("= 7", 7),
        ("", 19),
    ],
)
def test_a_counter_shows_its_result_before_enter(open_app, keys, result):
    app = open_app(scenario=STOCKED)
    app.keys("Ctrl+U", keys)
    assert f"Arrows: 20 → {result}" in app.labels()
    app.keys("Enter")
    assert arrows(app) == [result, 20]


@pytest.mark.parametrize(
    ("keys", "read", "result"),
    [
        ("L - 2", lambda app: app.who("Ann")["life"], 18),
        ("L 3 Enter - 4", lambda app: app.who("Orc")["life"], 20),
        ("Ctrl+L + 1", lambda app: app.who("Ann")["combat_actions"], 3),
        ("Ctrl+R - 2", lambda app: app.fight.who["Ann"].now.reaction, 13),
        ("Ctrl+R = - 2", lambda app: app.fight.who["Ann"].now.reaction, -2),
        ("Q 4 - 1", lambda app: app.state["order"].index("Rat") + 1, 2),
        ("Ctrl+T + 1", lambda app: app.who("Mag")["casting"], 3),
        ("Ctrl+T + 1 M I N", lambda app: app.who("Mag")["casting"], 8),
    ],
)
def test_every_irn_number_can_be_changed_by_a_sign(open_app, keys, read, result):
    app = open_app(scenario=STORM)
    app.keys(keys)
    assert f"→ {result}" in app.labels().replace("−", "-")
    app.keys("Enter")
    assert read(app) == result


def test_ap_and_a_sides_counter_can_be_changed_by_a_sign(open_app):
    app = open_app(scenario=ANIMA)
    do(app.panes.play, "set_ap", target="Ann", ap=3)
    do(app.panes.play, "set_side_counter", side="Light", counter="Gnosis", value=5)
    app.keys("Q - 1 Enter", "Ctrl+T + 2 Enter")
    assert (app.fight.who["Ann"].ap, app.fight.side_counters["Light"]) == (2, {"Gnosis": 7})


def test_a_change_past_a_bound_says_so_and_a_bare_sign_takes_no_step(open_app):
    app = open_app(scenario=STOCKED)
    app.keys("Ctrl+U - Enter")
    assert (app.steps, "number after the sign" in app.labels()) == (1, True)
    app.keys("2 5")
    assert "20 → 0, since it cannot be −5" in app.labels()


@pytest.mark.parametrize("tab", ["Ctrl+1", "Ctrl+2"])
@pytest.mark.parametrize(("typed", "result"), [("-2", 18), ("2", 2)])
def test_a_right_clicked_hero_keeps_the_tool_whatever_is_typed(open_app, tab, typed, result):
    app = open_app(scenario=STOCKED)
    app.keys(tab)
    from_the_row_menu(app, "Ann", "Counter")
    app.type(typed)
    app.keys("Enter")
    assert arrows(app) == [result, 20]


def test_a_digit_that_aims_a_tool_at_another_says_so(open_app):
    app = open_app(scenario=STOCKED)
    app.keys("Ctrl+U 2")
    assert app.status == "Counter: Mag instead of Ann"


def test_a_selected_hero_is_the_target_of_her_tools(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+2")
    app.click_row("Mag")
    app.keys("H 5 Enter", "H H 1 Enter")
    assert (app.who("Ann")["life"], app.who("Mag")["life"]) == (20, 8)
    app.keys("H , 1 Enter 2 Enter", "H Backspace 1 Enter 3 Enter")
    assert (app.who("Ann")["life"], app.who("Mag")["life"]) == (15, 6)


def test_a_tool_does_not_pass_from_the_selected_one_to_a_likelier(open_app):
    app = open_app(scenario=STORM)
    from_the_row_menu(app, "Ann", "Cancel")
    app.keys("Enter")
    assert (app.panes.resolver.targets, app.who("Mag")["casting"]) == (["Ann"], 2)


def test_rest_from_a_rows_menu_is_for_that_one_alone(open_app):
    app = open_app(scenario=BEGUN)
    from_the_row_menu(app, "Mag", "Rest")
    assert app.panes.resolver.composer.plan.command.targets == ("Mag",)


def test_a_check_with_a_name_that_the_sheet_lacks_says_why_and_can_be_forced(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+2 K F Enter")
    app.type("d20 + luck")
    assert "luck" in app.labels()
    steps = app.steps
    app.click("Do it anyway")
    assert (app.steps, "overrules GM-6" in app.log) == (steps + 1, True)


@pytest.mark.parametrize(
    ("typed", "joined"),
    [
        *((name, 1) for name in ("Two Headed Troll", "two headed dog", "ten fin", "47 ronin", "golem x2")),
        ("два топора", 1),
        ("two two headed trolls", 2),
        ("two rats", 2),
        ("ten fingers x3", 3),
    ],
)
def test_a_number_in_a_sheets_name_is_no_count(open_app, typed, joined):
    app = open_app(scenario=NUMBERED)
    before = len(app.fight.who)
    app.keys("Ins")
    app.type(typed)
    app.keys("Enter")
    assert len(app.fight.who) == before + joined
    app.keys("Ctrl+4 Ctrl+N Ins")
    app.type(typed)
    app.keys("Enter")
    assert [group.count for group in app.screen.lineup.groups if group.side == "Foes"] == [joined]


def test_a_newcomers_name_may_begin_with_a_number(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ins")
    app.type("Two Headed Troll")
    assert app.button("☐ Just one, named “Two Headed Troll”").face.key == "F4"
    app.keys("F4 Enter 4 0 Enter")
    assert list(app.fight.who)[4:] == ["Two Headed Troll"]


def test_a_count_in_the_line_up_can_be_changed_by_a_sign(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+4 Ctrl+N Ins")
    app.type("5 rats")
    app.keys("Enter")
    lineup = app.screen.lineup
    lineup.table.item(len(lineup.groups) - 1, 1).setText("+2")
    app.activate()
    assert lineup.groups[-1].count == 7


def test_an_option_that_needs_text_leads_to_its_field(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+2 K F")
    app.type("d20 + 3")
    command = app.panes.resolver.composer.plan.command
    assert (command.formula, command.difficulty) == ("d20 + 3", None)
