"""Latecomers with their own dice, a crowded check, and links that were written ahead."""

import pytest

from gm_assistant.formats.links import Target
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.journal.pages import Journal
from tests.services.journal.test_pages import targets
from tests.services.night import BANDIT, BARON, HERO, do, edit, new_campaign


@pytest.fixture
def app(open_app, tmp_path):
    with new_campaign(tmp_path / "night.gmcampaign") as campaign:
        edit(campaign, HERO, own_dice=True)
        squire = campaign.roster.add(campaign.roster.get(HERO).but(name="Squire"))
        late = [Group(sheet_id=id, side="party", round=1) for id in (HERO, BARON, squire)]
        lineup = [Group(sheet_id=BANDIT, side="foes", count=12), *late]
        do(campaign.start(campaign.encounters.add("Ford", lineup)), "begin_round")
    return open_app(tmp_path / "night.gmcampaign")


def dice_of(app):
    return [entry.direction["dice"] for entry in app.panes.play.history.entries(3)]


def test_heroes_who_come_in_a_wave_are_asked_for_their_own_dice(app):
    app.keys("F2")
    assert "Baron" in app.fight.who and "Hero" not in app.fight.who
    app.keys("Enter")
    assert "Hero" not in app.fight.who
    app.keys("1 7 Enter 4 Enter")
    assert dice_of(app) == [{"Hero": [17]}, {"Squire": [4]}]
    assert "A wave is due" not in app.labels()


def test_a_hero_whose_die_is_not_given_stays_due(app):
    app.keys("F2 Esc Esc Ctrl+J")
    app.type("rain")
    app.keys("Enter")
    assert app.panes.resolver.composer.question is None
    assert "A wave is due: Hero, Squire" in app.labels()


def test_the_button_of_a_crowded_check_is_in_sight(app):
    app.keys("K A")
    button = app.button("Roll")
    assert button.visibleRegion().boundingRect() == button.rect()
    app.click(button)
    assert app.steps == 2


def test_a_link_written_before_its_sheet_or_encounter_outlives_a_rename(app):
    journal = Journal(app.campaign.store)
    page = journal.add("Plot", "[[Baron]] [[Mar]]")
    app.workspace.go("roster", BARON)
    name = app.screen.editor.record.parts["name"].edit
    name.setFocus()
    name.selectAll()
    for letters in ("Mar", "t", "a"):
        app.type(letters)
        app.screen.flush()
    assert targets(app.campaign, journal.text(page)) == [Target("sheet", BARON), None]
    page, ford = journal.add("Road", "[[Ford]]"), app.campaign.current().id
    app.workspace.go("encounters", ford)
    app.fill(app.screen.about.name, "Bridge")
    app.screen.flush()
    assert app.campaign.encounters[ford].name == "Bridge"
    assert targets(app.campaign, journal.text(page)) == [Target("encounter", ford)]
