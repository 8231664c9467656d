import json
import shutil
from random import Random

import pytest

from database.backups import latest_good
from database.errors import StorageError
from gm_assistant.rules.irn.effects import Condition
from gm_assistant.rules.irn.sheet import Item
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.treasure import Rewards, set_rewards
from gm_assistant.services.journal.search import Search
from tests.compatibility.releases import KEPT
from tests.database.support import unmoved_on_windows
from tests.services.journal.conftest import do, fight, note, sheet
from ui.cli.main import main


def found(search, text):
    return [(hit.key.kind, hit.title) for hit in search.find(text)]


def test_everything_written_is_found_with_its_line(campaign, journal, capsys):
    hero = sheet(campaign, "Hero", notes="first\nowes a raven", items=[Item(name="Raven quill")], kind="pc")
    campaign.books.put("items", Item(name="Raven cloak"))
    campaign.set_house_rules(campaign.house_rules.but(conditions=[Condition(name="Ravenous")]))
    journal.add("Tower", "Home of the [[Raven#p9|ravens]].")
    journal.write(journal.tonight(), "Opening", "raven")
    ended, running = fight(campaign, "Ford", hero), fight(campaign, "Cave", hero)
    campaign.encounters.change(ended.id, notes="a raven watches")
    for play in (ended, running, campaign.party()):
        note(play, "the raven speaks")
    do(ended, "end_fight")
    set_rewards(campaign, running.id, Rewards(treasure={"Raven ring": 1}))
    before = campaign.path.read_bytes()

    assert main(["search", str(campaign.path), "RAV", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert {(it["kind"], it["title"]) for it in rows} == {
        *(
            ("page", "Tower"),
            ("night", "Opening"),
            ("sheet", "Hero"),
            ("encounter", "Ford"),
            ("encounter", "Cave"),
        ),
        *(("book", "Raven cloak"), ("book", "Ravenous"), ("log", "Ford"), ("log", "Cave"), ("log", "Party")),
    }
    assert [it["kind"] for it in rows[:2]] == ["book", "book"]
    assert all("the raven speaks" in it["excerpt"] for it in rows if it["kind"] == "log")
    assert Search(campaign).find("hero quill")[0].place == ("items", 0)
    assert campaign.path.read_bytes() == before


@pytest.mark.parametrize(
    "text",
    [
        "ЕЛКИ",
        "ёлк",
        "elodie",
        "ÉLO",
        "lodz",
        "замок",
        "tkrb",
        "удщвшу",
        "strasse",
        "NEAR",
        "d’arc",
        "elo* (ёлки",
    ],
)
def test_any_case_accent_and_layout(campaign, journal, text):
    journal.add("Page", "Ёлки, Élodie d'Arc of Łódź, near a за́мок on the Straße")
    assert found(Search(campaign), text) == [("page", "Page")]


@pytest.mark.parametrize(
    "text",
    [
        "",
        '"',
        "*",
        "inn OR wolf",
        "inn NOT wolf",
        "title:inn",
        "NEAR(inn old)",
        "nn",
        "\0",
        "\ud800",
        "inn " * 9 + "x",
    ],
)
def test_a_query_is_only_words(campaign, journal, text):
    journal.add("Inn", "old")
    assert found(Search(campaign), text) == []


def test_the_index_is_as_a_fresh_one_after_any_change(campaign, journal):
    random, search, words = Random(1), Search(campaign), ["amber", "birch", "cedar"]
    hero, page = sheet(campaign, "Hero", kind="pc"), journal.add("Page")
    play = fight(campaign, "Ford", hero)
    history = play.history

    def fail(word):
        with pytest.raises(ZeroDivisionError), campaign.store.write():
            journal.write(page, "Page", word)
            raise ZeroDivisionError

    changes = [
        fail,
        lambda word: journal.write(page, "Page", word),
        lambda word: random.choice([journal.delete, journal.restore])(page),
        lambda word: campaign.roster.save(hero, campaign.roster.get(hero).but(notes=word)),
        lambda word: random.choice([campaign.roster.delete, campaign.roster.restore])(hero),
        lambda word: campaign.encounters.change(play.id, notes=word, deleted=random.random() < 0.2),
        lambda word: play.undo() if play.fight.over else note(play, word),
        lambda word: history.cursor and play.undo(),
        lambda word: history.can_redo and play.redo(),
        lambda word: play.fight.over or do(play, "end_fight"),
    ]
    kinds = set()
    for _ in range(150):
        random.choice(changes)(random.choice(words))
        fresh = Search(campaign)
        for word in words:
            now = found(search, word)
            kinds |= {kind for kind, _ in now}
            assert now == found(fresh, word)
            logged = word in str([entry.events for entry in history.entries()])
            assert (("log", "Ford") in now) == (logged and play.id in campaign.encounters)
    assert kinds == {"page", "sheet", "encounter", "log"}


@unmoved_on_windows
def test_it_works_from_the_mirror_a_copy_and_a_backup(campaign, journal, tmp_path):
    journal.add("Inn", "amber")
    campaign.path.unlink()
    with pytest.raises(StorageError):
        journal.add("Lost")
    assert found(Search(campaign), "amber") == [("page", "Inn")]
    campaign.carry_on_at(tmp_path / "b.db")
    campaign.close()
    for path in (tmp_path / "b.db", latest_good(tmp_path / "b.db", tmp_path / "backups").path):
        with Campaign.open(path, writer=False) as other:
            assert found(Search(other), "amber") == [("page", "Inn")]


def test_a_campaign_of_the_release_is_searched_without_being_changed(tmp_path):
    path = shutil.copy(KEPT / "irn-v1.gmcampaign", tmp_path / "a.db")
    with Campaign.open(path, writer=False) as campaign:
        search = Search(campaign)
        name = next(it.name for it in campaign.roster.entries() if it.name.isalpha())
        assert ("sheet", name) in found(search, name)
        logs = [hit for hit in search.find("round") if hit.key.kind == "log"]
        assert {campaign.encounters[hit.key.id].status for hit in logs} >= {"finished"}
        assert all(search.night_of(hit) for hit in logs)
    assert path.read_bytes() == (KEPT / "irn-v1.gmcampaign").read_bytes()
