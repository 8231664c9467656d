"""The House rules tab: folded rules, ready sets, and files of rules and books."""

import pytest
from PySide6.QtCore import QTimer

from gm_assistant.rules.irn.effects import Condition
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.library.packs import pack_of
from gm_assistant.services.storage.preferences import free_campaign_path
from gm_assistant.text.sentences import reasons_text
from gm_assistant.views.irn.sheets import condition_text
from tests.ui.library.conftest import RULES
from ui.library import packs


def in_dialog(app, work):
    """Does this in the dialog that is about to open, and leaves it closed."""
    timer = QTimer(app.window, interval=5)

    def look():
        if app.dialog:
            timer.stop()
            try:
                app.activate()
                work(app.dialog)
            finally:
                if app.dialog:
                    app.dialog.reject()

    timer.timeout.connect(look)
    timer.start()


def test_the_new_rules_are_folded_until_they_are_used(app):
    app.keys("Ctrl+6")
    controls = app.screen.form.controls
    assert {key.partition(".")[0] for key in controls} == set(IrnRules.model_fields) - {"conditions"}
    assert not any(
        controls[it].isVisible() for it in ("critical", "casting_check", "dying_rounds", "derived")
    )
    app.click("▸ Criticals and armor")
    app.fill(controls["critical"], "19-20")
    app.fill(controls["fumble"], "20")
    app.keys("Tab")
    assert controls["fumble"].problem.text() == "A critical and a fumble cannot share a number."
    assert app.campaign.house_rules == IrnRules(critical="19-20", **RULES)


@pytest.mark.parametrize(
    ("typed", "meant"), [("Dexterity", "dexterity_primary"), ("интеллект", "intelligence_secondary")]
)
def test_a_modifier_called_as_the_table_calls_it_is_shown_its_name_once(app, typed, meant):
    app.keys("Ctrl+6")
    app.fill(app.screen.form.controls["dodge_check"], f"d20 + {typed} + 1")
    app.keys("Tab")
    lacking, advice = app.screen.warnings.text().splitlines()
    assert "which these lack" in lacking and advice.endswith(f"write {meant}")
    sheets = app.campaign.roster.entries()
    warnings = app.campaign.warnings([Group(sheet_id=it.id, side="A") for it in sheets])
    assert len(sheets) > 1 and reasons_text(warnings).count(advice) == 1
    app.keys("Ctrl+2")
    assert "A formula needs" in app.panes.log.toPlainText() and advice not in app.panes.log.toPlainText()


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("life / 2", "on everyone at 1/2 of their life or less"),
        ("Жизнь/4", "on everyone at 1/4 of their life or less"),
        ("5", "on everyone whose life is at most 5"),
    ],
)
def test_a_wound_penalty_says_when_it_comes(formula, said):
    assert condition_text(Condition(name="Wounded", at_life=formula)) == said


def test_a_derived_number_and_one_warning_for_all_who_lack_its_name(app):
    app.keys("Ctrl+6")
    app.click("▸ Numbers worked out from others")
    table = app.screen.form.controls["derived"]
    app.click(table.add_button)
    app.type("might")
    app.keys("Tab")
    app.type("strength / 2")
    app.fill(app.screen.form.controls["attack_check"], "d20 + mi")
    app.keys("Tab Enter")
    assert app.campaign.house_rules.derived == {"might": "strength / 2"}
    assert app.campaign.house_rules.attack_check == "d20 + might"
    assert app.screen.warnings.text() == (
        "A formula needs “strength”, which these lack: Anna, Boris, Spider; it counts as 0"
    )
    app.fill(table.open(0).parts["value"], "might + 1")
    app.keys("Enter")
    assert "from each other" in table.problem.text()
    assert app.campaign.house_rules.derived == {"might": "strength / 2"}


def test_a_ready_set_is_applied_later_and_undone(app):
    app.keys("Ctrl+6")
    in_dialog(app, lambda dialog: (app.click("d100, rolled under"), app.keys("Enter")))
    app.click("Ready sets…")
    rules = app.campaign.house_rules
    assert rules.attack_check == app.screen.form.controls["attack_check"].get() == "d100 under 50 + 5 * rank"
    assert rules.condition("Wounded").bonus.attack == -10 and rules.condition("Poison")
    app.keys("Ctrl+Z")
    assert app.campaign.house_rules == IrnRules(**RULES)


@pytest.mark.parametrize(("chosen", "critical", "conditions"), [("", None, 0), ("2d6", "12", 6)])
def test_a_new_campaign_gets_conditions_only_with_a_set_that_was_chosen(
    open_app, chosen, critical, conditions
):
    app = open_app()
    in_dialog(app, lambda dialog: (chosen and app.click(chosen), app.keys("Enter")))
    app.keys("Ctrl+Shift+N")
    rules = app.campaign.house_rules
    assert (rules.critical, len(rules.conditions)) == (critical, conditions)


def test_rules_and_books_go_to_another_campaign(app, open_app, tmp_path):
    app.campaign.set_house_rules(app.campaign.house_rules.but(critical="20", derived={"might": "life / 5"}))
    file = tmp_path / "ours.toml"
    app.choose_file(file)
    app.find("export house rules")
    ours = pack_of(app.campaign)
    app.close()
    path = free_campaign_path("other", SUFFIX)
    Campaign.create(path, "irn", "Other").close()
    other, rows = open_app(path), []
    in_dialog(other, lambda dialog: (rows.extend(dialog.table.texts()), other.keys("Enter")))
    packs.import_file(other.workspace.desk, file)
    assert ("A critical on", "off", "20") in rows and len(rows) == 8
    assert pack_of(other.campaign) == ours
