import csv

import openpyxl
import pytest

from gm_assistant import systems
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.markdown import log_page
from gm_assistant.formats.rosters import open_file
from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.rules.core import limits
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.transfer import exporting
from gm_assistant.services.transfer.scenarios import play_steps, set_up
from gm_assistant.text.catalog import LANGUAGES, set_language
from gm_assistant.text.sentences import Line, Run

AMBUSH = """
system = "irn"
title = "The Baron's trap"
characters = [
  { name = "<b>Ada</b>", side = "Party", kind = "pc", life = 20, skills = [{ name = "Axe", damage = "3" }] },
  { name = "Orc", side = "Foes", life = 137 },
  { name = "Lurker", side = "Foes", life = 9, gm_only = true },
]
steps = [
  { do = "begin_round", dice = { "<b>Ada</b>" = 20, Orc = 2, Lurker = 1 } },
  { do = "attack", actor = "<b>Ada</b>", target = "Orc", dice = { "<b>Ada</b>" = 19 } },
  { do = "set_life", target = "Lurker", life = 4 },
  { do = "set_life", target = "Orc", life = 55 },
  { do = "undo" },
]
"""


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.gmcampaign", "irn", "") as campaign:
        yield campaign


def test_a_name_like_a_formula_stays_text(campaign, tmp_path):
    campaign.roster.add(IrnSheet(name="=1+1", life=5, reaction=-1, notes="@SUM(A1)", extra={"=A1": "#N/A"}))
    for suffix in ("xlsx", "csv"):
        assert exporting.write_roster(campaign, tmp_path / f"out.{suffix}") == []
    page = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert page["A2"].value == "=1+1"
    assert {cell.data_type for row in page for cell in row} == {"s", "n"}
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["Name"], row["Notes"], row["Reaction"], row["'=A1"]) == ("'=1+1", "'@SUM(A1)", "-1", "#N/A")


def test_toml_carries_portraits(campaign, tmp_path):
    campaign.roster.set_portrait(campaign.roster.add(IrnSheet(name="Ada", life=5)), b"\x89face")
    exporting.write_roster(campaign, tmp_path / "out.TOML")
    assert open_file(tmp_path / "out.TOML").reading.found == exporting.characters(campaign)


def test_portraits_are_left_out_of_a_file_that_could_not_be_read_back(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    campaign.roster.set_portrait(campaign.roster.add(IrnSheet(name="Ada", life=5)), bytes(1000))
    (warning,) = exporting.write_roster(campaign, tmp_path / "out.toml")
    assert "portraits were left out" in warning
    assert open_file(tmp_path / "out.toml").reading.found[0].portrait is None


def test_a_text_too_long_for_a_workbook_is_not_cut_short(campaign, tmp_path):
    campaign.roster.add(IrnSheet(name="Ada", life=5, notes="a" * 40_000))
    (tmp_path / "out.xlsx").write_text("earlier")
    with pytest.raises(BadFile, match="Ada: a text is longer"):
        exporting.write_roster(campaign, tmp_path / "out.xlsx")
    assert (tmp_path / "out.xlsx").read_text() == "earlier"


def test_an_export_never_replaces_the_campaign(tmp_path):
    with Campaign.create(tmp_path / "a.csv", "irn", "") as campaign, pytest.raises(BadFile, match="itself"):
        exporting.write_roster(campaign, tmp_path / "a.csv")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", systems.names())
def test_a_template_filled_in_is_read(tmp_path, system, language):
    set_language(language)
    path = tmp_path / "blank.xlsx"
    with Campaign.create(tmp_path / "a.gmcampaign", system, "") as campaign:
        exporting.write_template(campaign, path)
    book = openpyxl.load_workbook(path)
    book.active.append(["Ada", 7, 1, 2, 3])
    book.save(path)
    source = open_file(path)
    assert (source.reading.system.name, source.reading.sheets[0].life) == (system, 7)
    assert len(set(source.tables[0].keys) - {"extra"}) == book.active.max_column


@pytest.fixture
def ambush(campaign):
    scenario = parse_scenario(AMBUSH)
    play = set_up(campaign, scenario, "")
    assert not any(step.failures for step in play_steps(play, scenario))
    campaign.encounters.change(play.id, notes="The Baron pays them")
    return play


def test_the_log_of_the_gm_has_everything_in_force(ambush):
    log = exporting.log_text(ambush, players=False)
    assert log.startswith("# The Baron's trap\n\nThe Baron pays them\n")
    assert all(part in log for part in ("\n## Round 1", r"\<b\>Ada\</b\>", "Lurker", "die 19", "(IRN-"))
    assert "55" not in log


def test_the_log_of_the_players_holds_no_secret(ambush):
    log = exporting.log_text(ambush, players=True)
    assert "Ada" in log and "Orc" in log
    assert not any(secret in log for secret in ("Lurker", "Baron", "die 19", "134", "137"))


def test_names_are_never_markdown():
    lines = [Line((Run("1. [a](b) "), Run("*x* ", "bold"), Run("D&D\n# y")), "a_b", "")]
    assert log_page("<i>", "- note", lines, rules=True).splitlines() == [
        r"# \<i\>",
        "",
        r"\- note",
        "",
        r"- 1\. \[a\](b) **\*x\*** D\&D \# y · a\_b",
    ]
