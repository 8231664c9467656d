"""Names are listed and found as people expect, whatever their accents and numbers."""

import pytest

from gm_assistant.rules.irn.sheet import IrnSheet, Skill
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.session.joining import likely_sheets
from gm_assistant.services.transfer.importing import namesakes
from gm_assistant.text.collation import natural
from tests.formats.rosters.support import SAMPLES, pasted, read
from tests.services.night import do, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.gmcampaign", "irn", "A") as campaign:
        campaign.roster.add_many(read(SAMPLES / "untidy/sort-and-search.csv").sheets)
        yield campaign


def names(entries):
    return [entry.name for entry in entries]


def test_the_roster_and_the_books_are_in_natural_order(campaign):
    order = ["Élodie", "Goblin 2", "Goblin 10", "Zombie"]
    for name in reversed(order):
        campaign.books.put("skills", Skill(name=name))
    assert names(campaign.roster.entries()) == names(campaign.books.entries("skills")) == order


@pytest.mark.parametrize(
    "order",
    [
        "Lars Łucja Lynx Ødegård Olaf Šárka Sven",
        "Ежи Ёжик Ель Иван Ия Йорик Орк Орк2 Орк10",
        "Гриць Ґава Дана Євген Жук Ігор Їжак Йосип",
    ],
)
def test_each_alphabet_keeps_its_order(order):
    backwards = order.split()[::-1]
    assert sorted(backwards, key=natural) == order.split()


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "zoe"),
        ("Zoe", "ZOË"),
        ("Żółty Łucznik", "lucz zolty"),
        ("Bjørn Ærø", "bjorn aero"),
        ("Işık İnan", "isik inan"),
        ("Δράκος", "ΔΡΑΚΟΣ"),
        ("Straße", "strasse"),
        ("D’Arc", "d'arc"),
        ("Фёдор", "федор"),
    ],
)
def test_a_name_is_found_without_its_accents(campaign, name, typed):
    campaign.roster.add(IrnSheet(name=name, life=1))
    assert names(campaign.roster.search(typed)) == [name]


def test_a_name_with_other_accents_is_found_but_is_somebody_else(campaign):
    assert namesakes(campaign, pasted("Name,Life\nElodie,5").found) == [None]
    campaign.roster.add_many([IrnSheet(name=name, life=1) for name in ("Aunt Elodie", "Elodie")])
    assert names(likely_sheets(campaign.roster, "élodie")) == ["Élodie", "Elodie", "Aunt Elodie"]


def test_the_chronicle_is_searched_without_accents(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        fight = start(campaign, "Château")
        do(fight, "note", text="Łucja flees")
        do(fight, "end_fight")
        assert names(campaign.encounters.chronicle("chateau lucja")) == ["Château"]
        assert campaign.encounters.chronicle("chateau lucia") == []


def test_a_search_follows_typing_erasing_and_edits(campaign):
    counts = [len(campaign.roster.search(text)) for text in ("o", "ob", "ob 1", "ob 1x", "ob", "z", "")]
    assert counts == [4, 2, 1, 0, 2, 1, 4]
    assert len(campaign.roster.search("go")) == 2
    campaign.roster.add(IrnSheet(name="Goblin 3", life=1))
    assert names(campaign.roster.search("gob")) == ["Goblin 2", "Goblin 3", "Goblin 10"]
