"""An evening by the keys: prepare with a wave, fight, reward, rest, and go on."""

from importlib import resources

import pytest

from gm_assistant.rules.core.map_commands import Place
from gm_assistant.services.fights.rewards import loot_of
from gm_assistant.services.fights.treasure import Rewards, rewards_of
from gm_assistant.services.journal.pages import Journal
from gm_assistant.services.journal.recap import recap
from gm_assistant.services.session.arrivals import arrival_of
from gm_assistant.services.viewers.player_view import player_view
from tests.services.night import BANDIT, BARON, HERO, edit, new_campaign
from tests.ui.map.hands import Mouse, choose


@pytest.fixture
def app(open_app, tmp_path):
    with new_campaign(tmp_path / "night.gmcampaign") as campaign:
        campaign.roster.add(campaign.roster.get(HERO).but(name="Squire"))
        edit(
            campaign, BANDIT, counters={"Coins": 5}, items=[{"name": "Knife"}], notes="<b>Runs</b> at 3 life"
        )
        edit(campaign, BARON, name="Knight of the Round 3")
    app = open_app(tmp_path / "night.gmcampaign")
    app.workspace.go("encounters")
    app.keys("Ctrl+N")
    app.type("Ford")
    app.keys("Enter")
    return app


def add(app, text):
    app.fill(app.screen.lineup.search, text)
    app.keys("Enter")


def win(app):
    for one in app.fight.who.values():
        damage = "7" if one.sheet.kind == "pc" else "99"
        command = app.campaign.system.ruleset.command("hurt", targets=[one.id], amount=damage)
        app.panes.resolver.composer.take(command)
    app.keys("F9 Enter")
    assert app.fight.over


def home(app):
    return app.campaign.party().fight


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("two archers in round 3, GM only", ("two archers", 3, True)),
        ("wolf gm-only on the", ("wolf on the", 0, True)),
        ("wolf, 2nd turn", ("wolf", 2, False)),
        ("два лучника в 3-м раунде, только Мастеру", ("два лучника", 3, True)),
        ("волк на ходу 4", ("волк", 4, False)),
        ("Bandit 2", ("Bandit 2", 0, False)),
    ],
)
def test_a_wave_is_written_as_it_is_said(text, read):
    assert arrival_of(text) == read


def test_a_name_is_not_taken_for_a_wave_and_half_a_wave_is_not_added(app):
    add(app, "knight of the round 3")
    add(app, "bandit in round three")
    assert [(it.sheet_id, it.round) for it in app.screen.lineup.groups[2:]] == [(BARON, 0)]
    assert "Write a wave as" in app.status


def test_a_wave_is_offered_put_off_and_brought(app):
    add(app, "bandit")
    add(app, "two bandits in round 1, GM only")
    app.fill(app.screen.about.notes, "The bridge burns")
    app.keys("F6")
    assert "Waves are not counted: 2 × Bandit (GM only)." in app.labels()
    app.keys("Esc F5")
    assert "A wave is due: 2 × Bandit (GM only)" in app.labels() and "The bridge burns" in app.labels()
    app.keys("Shift+F2")
    assert "due" not in app.labels() and "Round 2: 2 × Bandit" in app.labels()
    app.keys("Ctrl+Z F2")
    assert [one.gm_only for one in app.fight.who.values()] == [False] * 3 + [True] * 2
    assert "due" not in app.labels()
    app.panes.resolver.select("Bandit")
    assert "&lt;b&gt;Runs&lt;/b&gt; at 3 life" in app.screen.prompter.notes.text()


def test_a_wave_and_the_notes_stay_in_sight_beside_a_map(app):
    add(app, "bandit")
    add(app, "two bandits in round 1")
    app.fill(app.screen.about.notes, "The bridge burns")
    app.keys("F5 Ctrl+Shift+M")
    choose(app, "A blank table")
    prompter = app.screen.prompter
    for part in (prompter.offer, prompter.notes):
        assert part.visibleRegion().boundingRect().height() >= part.heightForWidth(part.width()) > 0
    app.keys("Ctrl+Z")
    assert app.panes.board is None and app.panes.last_column.indexOf(prompter) == 0


def test_a_wave_comes_to_the_places_that_were_prepared_for_it_unless_one_is_taken(app):
    add(app, "bandit")
    add(app, "two bandits in round 2, GM only")
    add(app, "bandit in round 3")
    app.click("Map…")
    choose(app, "A blank table")
    mouse = Mouse(app, app.dialog.board)
    assert "Round 2\n4  Bandit A\n5  Bandit B\n\nRound 3\n6  " in app.dialog.names.text()
    for number, id in enumerate(list(mouse.canvas.tokens)[2:], 1):
        mouse.drag(mouse.canvas.tokens[id].at, (5 * number, 10))
    app.click("Done")
    assert "map: " in app.screen.sides.text()
    add(app, "bandit")
    app.keys("F5")

    def places():
        return [one.at and round(one.at[0]) for one in app.fight.who.values()]

    assert places() == [None, None, 5, None]
    app.panes.resolver.composer.take(Place(actor="Hero", at=(15, 10)))
    app.keys("F2")
    assert places() == [15, None, 5, None, 10, None]
    assert "Bandit A" not in str(player_view(app.panes.play))
    app.keys("F2")
    assert places()[-1] == 20
    app.keys("Ctrl+Z Ctrl+Z")
    assert places() == [15, None, 5, None]


def test_the_party_log_names_the_fight_that_they_came_back_from(app):
    app.keys("F5")
    win(app)
    app.workspace.go("party")
    assert "“Ford”: wounds, effects and spells carried over" in app.panes.log.toPlainText()


def test_the_night_is_in_sight_until_the_gm_has_notes_on_it(app):
    app.keys("F5")
    win(app)
    app.workspace.go("journal")
    app.keys("Ctrl+T")
    page = app.screen.open_page
    assert page.writing and "Ford" in page.reader.toPlainText()
    app.type("It rained")
    app.keys("F2")
    assert "It rained" in page.reader.toPlainText() and "Ford" in page.reader.toPlainText()
    app.keys("F2")
    assert page.reader.toPlainText() == "It rained\nThe night's fights follow your notes. F2 shows them."


def test_a_fight_with_no_notes_has_no_place_for_them(app):
    add(app, "knight")
    app.keys("F5")
    assert app.screen.prompter is None


def test_the_gm_rewards_rests_goes_on_and_can_take_it_all_back(app):
    add(app, "two bandits")
    app.fill(app.screen.rewards.experience, "101")
    app.fill(app.screen.rewards.treasure, "1,000 gold; rope x2")
    app.keys("Ctrl+D")
    assert rewards_of(app.campaign, 2) == Rewards(experience=101, treasure={"Gold": 1000, "Rope": 2})
    app.workspace.go("encounters", 1)
    app.keys("F5")
    win(app)
    steps = app.steps
    app.keys("Enter E")
    assert app.screen.ending.experience.outcome.text == "50 each; 1 to nobody"
    app.keys("Enter L / Enter Left 2 Enter A B Enter F7")
    assert app.steps == steps + 5 and app.dialog is None
    hero, squire = home(app).who["Hero"], home(app).who["Squire"]
    assert hero.counters == squire.counters == {"Experience": 50, "Gold": 500}
    assert [(it.name, it.count) for it in squire.items] == [("Rope", 1)]
    assert [(it.name, it.count) for it in home(app).bag] == [("Rope", 1), ("Coins", 10), ("Knife", 2)]
    assert hero.life == 30
    app.keys("E Enter")
    assert app.steps == steps + 5
    app.keys("N")
    assert (app.workspace.tab, app.screen.about.id) == ("encounters", 2)
    app.keys("Ctrl+1", *["Ctrl+Z"] * 6)
    assert not app.fight.over and app.screen.ending is None
    assert (home(app).bag, home(app).who["Hero"].counters) == ((), {})


def test_coins_from_several_purses_are_split_as_one_sum(app):
    edit(app.campaign, BARON, counters={"Coins": 41})
    add(app, "bandit")
    add(app, "knight")
    app.fill(app.screen.rewards.treasure, "51 coins")
    app.keys("F5")
    win(app)
    app.keys("L A /")
    assert app.screen.ending.loot.outcome.text == "Each: Coins ×48"
    app.keys("Enter")
    assert app.status == "Hero takes Coins ×48; Squire takes Coins ×48"
    assert app.panes.log.toPlainText().count("takes Coins") == 2
    for players in (False, True):
        told = recap(app.campaign, Journal(app.campaign.store).tonight(), players=players).markdown()
        assert told.count("takes") == told.count("takes **Coins** ×48") == 2

    def coins():
        left = sum(lot.amount for lot in loot_of(app.panes.play) if lot.is_coin)
        return [one.counters.get("Coins", 0) for one in home(app).who.values()], left

    assert coins() == ([48, 48, 1], 1)
    app.keys("Ctrl+Z")
    assert coins() == ([0, 0, 41], 97)
    app.keys("Ctrl+Y")
    assert coins() == ([48, 48, 1], 1)


def test_the_sheet_shows_the_present_and_takes_back_an_entry_of_its_history(app):
    app.keys("F5")
    win(app)
    app.keys("E 4 0 / Enter")
    app.workspace.go("roster", HERO)
    assert "life 23 / 30 · Experience 40" in app.labels()
    app.keys("F3")
    assert app.screen.editor.past.list.names.stringList() == ["Experience +40 from “Ford”"]
    app.keys("Del")
    assert (
        app.campaign.roster.get(HERO).counters == {} and "Experience" not in app.screen.editor.past.now.text()
    )
    app.keys("Ctrl+Z")
    assert app.campaign.roster.get(HERO).counters == {"Experience": 40}


def test_an_anima_game_ends_on_its_summary_too(open_app):
    demo = (resources.files("gm_assistant") / "demos" / "anima.toml").read_text("utf-8")
    app = open_app(scenario=demo)
    app.keys("F9 Enter")
    ending = app.screen.ending
    assert "turn" in ending.length.text and "Rest" not in [it.face.label for it in app.buttons()]
    app.keys("E 6 0 / Enter")
    rewarded = [app.campaign.roster.get(it.id).counters for it in app.campaign.roster.entries()]
    assert 60 in [it.get("Experience") for it in rewarded]
