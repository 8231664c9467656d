"""What a table with rules of its own must not trip over."""

import pytest
from PySide6.QtWidgets import QApplication

from gm_assistant import systems
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.rules.core.formulas.bound import bind
from gm_assistant.rules.irn.conditions import dose
from gm_assistant.rules.irn.effects import Condition
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.session.composing import plan
from gm_assistant.services.session.entry import Entry
from gm_assistant.text.catalog import speaking
from tests.ui.fights import BEGUN, READY
from ui.theme.look import colour
from ui.widgets.formula_field import FormulaHelper


def with_rules(scenario, rules):
    return scenario.replace("\n[[characters]]", f"\nhouse_rules = {{ {rules} }}\n[[characters]]", 1)


def sheet_of(app, name):
    app.keys("Ctrl+3")
    app.type(name)
    app.keys("Enter")
    return app.screen.editor.record


@pytest.mark.parametrize(("field", "formula"), [("damage", "2d6 + rank"), ("heal", "2к6+Ранг")])
def test_a_spells_rank_shows_once_its_formula_names_it(open_app, field, formula):
    app = open_app(scenario=READY)
    parts = sheet_of(app, "Mag").parts["spells"].open(1).parts
    assert not parts["rank"].isVisible()
    app.fill(parts[field], formula)
    assert parts["rank"].isVisible()


def test_asking_for_items_opens_one_to_type_in(open_app):
    app = open_app(scenario=READY)
    record = sheet_of(app, "Ann")
    app.click(record.more)
    menu = QApplication.activePopupWidget()
    menu.close()
    menu.actions()[0].trigger()
    app.activate()
    app.type("Rope")
    assert [it["name"] for it in record.parts["items"].get()] == ["Rope"]


@pytest.mark.parametrize("whose", ["", "Down"])
@pytest.mark.parametrize(("typed", "red"), [("d20 + rea", False), ("d20 +", False), ("rea + 1", True)])
def test_the_tray_is_not_red_while_a_formula_is_half_typed(open_app, whose, typed, red):
    app = open_app(scenario=BEGUN)
    app.keys(f"Ctrl+E {whose}")
    app.type(typed)
    field = QApplication.focusWidget()
    assert (colour("harm").name() in field.parentWidget().shown["complaint"].text()) == red
    assert any(ink == "harm" for _, _, ink in field.findChild(FormulaHelper).card.lines) == red


@pytest.mark.parametrize(("language", "dice"), [("en", "d20"), ("ru", "к20")])
def test_an_impossible_roll_names_its_dice_as_the_form_does(language, dice):
    with speaking(language):
        assert dice in Entry({0: "21"}).problem(bind("d20").roll("A", "A", "roll.attack"))


def test_a_total_that_is_one_product_is_said_once(open_app):
    app = open_app(scenario=with_rules(BEGUN, 'critical = "1-20"').replace('"d8"', '"4"'))
    app.keys("3 N Enter")
    assert "critical damage 8 [damage 4 × 2]" in app.log


def test_a_missing_name_is_not_warned_of_at_each_roll(open_app):
    scenario = "allow_missing_names = true\n" + with_rules(BEGUN, 'attack_check = "d20 + luck"')
    app = open_app(scenario=scenario)
    warnings = app.log.count("A formula needs")
    for _ in range(3):
        assert "A formula needs" not in app.labels()
        app.keys("N Enter")
    assert app.log.count("luck 0 (not on the sheet)") >= 2
    assert app.log.count("A formula needs") == warnings <= 1


@pytest.mark.parametrize(
    ("bars", "grey"), [("turn", {"attack", "cast"}), ("cast", {"cast"}), ("dodge", set())]
)
def test_between_fights_what_a_condition_bars_is_grey_before_a_target_is_picked(bars, grey):
    condition = Condition(name="Held", bars=(bars,))
    spells = [{"name": "Spark", "damage": "3"}]
    sheet = IrnSheet(name="A", life=9, skills=[{"name": "Staff"}], spells=spells)
    irn = systems.get("irn")
    party = irn.ruleset.new_fight(IrnRules(), [Entrant("A", sheet, "us")]).but(at_peace=True)
    party = party.but(who={"A": party.who["A"].but(effects=(dose(party, condition),))})
    actions = [it for it in irn.presenter.actions(party, "A") if it.id in ("attack", "cast")]
    assert {it.id for it in actions if plan(irn.ruleset, party, it, {}).reasons} == grey
