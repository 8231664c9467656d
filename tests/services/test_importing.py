import pytest

from gm_assistant.formats.reading import Found
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.storage.failures import StorageError
from gm_assistant.services.transfer import importing
from tests.formats.rosters.support import pasted, said

ORC = IrnSheet(
    name="Ёрш",
    life=5,
    kind="pc",
    notes="Mine",
    extra={"Home": "Bog"},
    skills=[{"name": "Axe", "rank": 1, "bonus": {"armor": 1}}],
    spells=[{"name": "Spark"}],
)
TABLE = "Name,Life,Armor,Skill,Rank,Age\nЕРШ,9,2/4,Axe,3,40\n,,,Bow,2,\nElf,4,0,Harp,1,"


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.gmcampaign", "irn", "") as campaign:
        campaign.roster.add(ORC)
        yield campaign


def sheets(campaign):
    return list(campaign.roster.get_many([entry.id for entry in campaign.roster.entries()]).values())


@pytest.mark.parametrize(
    ("choice", "lives", "outcome"),
    [("skip", [4, 5], (1, 0, 1)), ("update", [4, 9], (1, 1, 0)), ("add", [4, 5, 9], (2, 0, 0))],
)
def test_a_name_in_the_roster_is_skipped_updated_or_added(campaign, choice, lives, outcome):
    assert importing.store(campaign, pasted(TABLE).found, [choice, "add"]) == outcome
    assert [sheet.life for sheet in sheets(campaign)] == lives


def test_an_update_keeps_what_the_file_has_no_column_for(campaign):
    importing.store(campaign, pasted(TABLE).found, ["update", "skip"])
    (orc,) = sheets(campaign)
    assert (orc.kind, orc.spells, orc.extra) == ("pc", ORC.spells, {"Home": "Bog", "Age": "40"})
    assert orc.notes == "Mine\nArmor: 2/4"
    assert [(it.name, it.rank, it.bonus) for it in orc.skills] == [
        ("Axe", 3, ORC.skills[0].bonus),
        ("Bow", 2, None),
    ]


def test_an_import_is_taken_back_after_a_restart(campaign):
    found = [one._replace(portrait=b"face") for one in pasted(TABLE).found]
    assert not importing.can_take_back(campaign)
    importing.store(campaign, found, ["update", "add"])
    assert [entry.name for entry in campaign.books.entries("skills")] == ["Axe", "Bow", "Harp"]
    assert campaign.roster.portrait(1) == campaign.roster.portrait(2) == b"face"
    campaign.close()
    with Campaign.open(campaign.path) as again:
        assert importing.can_take_back(again)
        assert importing.take_back(again) == []
        assert (sheets(again), again.books.entries("skills"), again.roster.portrait(1)) == ([ORC], [], None)
        assert [entry.name for entry in again.roster.deleted()] == ["Elf"]
        assert not importing.can_take_back(again)


def test_taking_back_spares_later_edits(campaign):
    importing.store(campaign, pasted(TABLE).found, ["update", "skip"])
    edited = campaign.roster.get(1).but(life=77)
    campaign.roster.save(1, edited)
    assert importing.take_back(campaign) == [edited.name]
    assert sheets(campaign) == [edited]


def test_an_import_that_changes_nothing_leaves_the_last_one_to_take_back(campaign):
    importing.store(campaign, pasted(TABLE).found, ["update", "add"])
    assert importing.store(campaign, pasted(TABLE).found, ["update", "update"]) == (0, 0, 2)
    importing.take_back(campaign)
    assert sheets(campaign) == [ORC]


def test_namesakes_pair_off_in_order(campaign):
    campaign.roster.add(ORC.but(life=6))
    assert importing.namesakes(campaign, [Found(ORC)] * 3) == [1, 2, None]


def test_a_refusal_at_the_last_sheet_stores_none(campaign):
    found = pasted(TABLE).found
    found[-1] = found[-1]._replace(portrait=bytes(limits.PORTRAIT_BYTES + 1))
    with pytest.raises(Refused):
        importing.store(campaign, found, ["update", "add"])
    assert (sheets(campaign), campaign.books.entries("skills")) == ([ORC], [])
    assert not importing.can_take_back(campaign)


def test_the_roster_is_never_filled_past_its_limit(campaign):
    with pytest.raises(Refused):
        importing.store(campaign, [Found(ORC)] * limits.SHEETS, ["add"] * limits.SHEETS)
    assert sheets(campaign) == [ORC]


def test_a_campaign_that_cannot_be_written_is_unchanged(campaign):
    with Campaign.open(campaign.path, writer=False) as reader:
        with pytest.raises(StorageError):
            importing.store(reader, pasted(TABLE).found, ["update", "add"])
        assert sheets(reader) == [ORC]


def test_a_formula_with_an_unknown_name_is_pointed_out():
    remarks = importing.rule_remarks(pasted("Name,Life,Skill,Damage\nOrc,5,Axe,d6+might"))
    assert "might" in said(remarks) and not remarks[0].fault
