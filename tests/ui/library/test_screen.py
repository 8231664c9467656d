"""The Library tab, by its keys."""

from itertools import pairwise

from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.storage.preferences import free_campaign_path
from tests.services.night import do
from tests.ui.library.conftest import SHEETS, sheet


def find(app, text):
    app.keys("Ctrl+7 Ctrl+F Ctrl+A")
    app.type(text)
    app.keys("Enter")
    return app.screen.editor


def test_a_changed_entry_is_passed_on_to_the_ticked_sheets_with_their_ranks_kept(app):
    editor = find(app, "sword")
    app.fill(editor.form.parts["damage"], "d10")
    app.keys("Enter")
    assert editor.holders.table.texts() == [("Anna", "damage: d8 → d10"), ("Boris", "damage: d8 → d10")]
    assert sheet(app, "Boris").skills[0].damage == "d8"
    app.keys("Ctrl+Enter")
    assert [(it.rank, it.damage) for name in ("Anna", "Boris") for it in sheet(app, name).skills] == [
        (3, "d10"),
        (5, "d10"),
    ]
    app.keys("Ctrl+Z")
    assert [sheet(app, it["name"]) for it in SHEETS] == [IrnSheet(**it) for it in SHEETS]
    editor.holders.table.setFocus()
    app.keys("Down Up Space Ctrl+Enter")
    assert [sheet(app, name).skills[0].damage for name in ("Anna", "Boris")] == ["d8", "d10"]


def test_an_item_is_passed_on_without_its_count(app):
    editor = find(app, "vial")
    app.fill(editor.form.parts["use"].parts["heal"], "d6")
    app.keys("Ctrl+Enter")
    (vial,) = sheet(app, "Anna").items
    assert (vial.count, vial.use.heal, vial.use.inflicts) == (3, "d6", "poison")


def test_renaming_a_condition_carries_its_mentions_and_is_one_edit(app):
    editor = find(app, "poison")
    assert editor.holders.table.texts() == [
        ("Anna", "Vial: inflicts"),
        ("Spider", "Bite: inflicts; immunities"),
    ]
    app.fill(editor.form.parts["name"], "Venom")
    app.keys("Tab")
    spider = sheet(app, "Spider")
    assert (spider.immunities, spider.skills[0].inflicts) == (("Venom",), "Venom")
    assert sheet(app, "Anna").items[0].use.inflicts == "Venom"
    assert app.screen.library.entry("skills", "Bite").inflicts == "Venom"
    assert [it.name for it in app.campaign.party().fight.rules.conditions] == ["Venom", "Stun"]
    app.keys("Ctrl+Z")
    assert [sheet(app, it["name"]) for it in SHEETS] == [IrnSheet(**it) for it in SHEETS]
    assert [it.name for it in app.campaign.house_rules.conditions] == ["Poison", "Stun"]
    assert app.screen.showing() == ("conditions", "Poison")


def test_renaming_a_skill_keeps_the_powers_that_take_their_rank_from_it(app):
    app.fill(find(app, "sword").form.parts["name"], "Blade")
    app.keys("Enter")
    anna = sheet(app, "Anna")
    assert (anna.skills[0].name, anna.spells[0].skill) == ("Blade", "Blade")


def test_a_taken_name_or_a_bad_formula_is_marked_kept_as_typed_and_stops_nothing_else(app):
    parts = find(app, "poison").form.parts
    app.fill(parts["name"], "stun")
    app.fill(parts["damage"], "d4 +")
    app.fill(parts["rounds"], "1 min")
    app.keys("Ctrl+3 Ctrl+7")
    assert [(it.name, it.damage, it.rounds) for it in app.campaign.house_rules.conditions[:1]] == [
        ("Poison", "d4", 6)
    ]
    assert (parts["name"].get(), parts["damage"].get()) == ("stun", "d4 +")
    assert parts["name"].problem.isVisible() and parts["damage"].problem.isVisible()


def test_an_entry_is_added_deleted_and_brought_back(app):
    app.keys("Ctrl+7")
    app.click("Conditions 2")
    app.keys("Ctrl+N")
    app.type("Bleeding")
    app.keys("Tab Tab 1 Enter")
    assert app.campaign.house_rules.condition("Bleeding").damage == "1"
    app.click("Delete")
    assert app.campaign.house_rules.condition("Bleeding") is None
    app.keys("Ctrl+Z")
    assert app.screen.showing() == ("conditions", "Bleeding")


def test_anima_has_its_abilities_and_cards(open_app):
    path = free_campaign_path("game", SUFFIX)
    Campaign.create(path, "anima", "Game").close()
    app = open_app(path)
    app.keys("Ctrl+6 Ctrl+N")
    app.type("Lunge")
    app.keys("Tab 3 Enter")
    assert [(it.name, it.cost) for it in app.campaign.books.entries("abilities")] == [("Lunge", 3)]
    app.click(app.screen.shelf_buttons["cards"])
    app.keys("Ctrl+N")
    assert len(app.campaign.books.entries("cards")) == 1


def test_a_copy_that_was_changed_for_its_character_is_not_ticked_by_an_edit(app):
    roster = app.campaign.roster
    boris = sheet(app, "Boris").but(skills=[{"name": "Sword", "damage": "2d6"}])
    roster.save(next(it.id for it in roster.entries() if it.name == "Boris"), boris)
    app.fill(find(app, "sword").form.parts["attacks"], "2")
    app.keys("Ctrl+Enter")
    assert (sheet(app, "Anna").skills[0].attacks, sheet(app, "Boris")) == (2, boris)


def test_a_dose_in_play_follows_its_conditions_new_name(app):
    party = app.campaign.party()
    do(party, "add_effect", targets=["Anna"], effect={"name": "Poison"})
    app.fill(find(app, "poison").form.parts["name"], "Venom")
    app.keys("Enter")
    assert [(it.name, it.until) for it in party.fight.who["Anna"].effects] == [("Venom", 3)]
    app.keys("Ctrl+Z")
    assert [it.name for it in party.fight.who["Anna"].effects] == ["Poison"]


def test_every_tab_fits_a_small_screen_in_russian(app):
    app.campaign.roster.save(1, sheet(app, "Anna").but(name="Анна из далёкой деревни за Ольховым бродом"))
    app.window.prefer("language", "ru")
    app.window.resize(1280, 720)
    app.keys("Ctrl+7 Ctrl+6 Ctrl+2 H 1 Enter 3 Enter")
    assert app.window.width() == 1280
    bar = [*app.workspace.tabs.values(), app.workspace.undo_button, app.workspace.redo_button]
    assert all(it.width() >= it.sizeHint().width() for it in app.workspace.tabs.values())
    places = [it.rect().translated(it.mapTo(app.window, it.rect().topLeft())) for it in bar]
    assert all(first.right() < second.x() for first, second in pairwise(places))
