import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gm_assistant.formats.links import Link, Target
from gm_assistant.formats.prose import blocks_of, markdown_of, spans_in
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.journal.names import Names, pin_links
from tests.services.journal.conftest import sheet


def targets(campaign, text):
    return [Names(campaign).target(span.link) for span in spans_in(blocks_of(text)) if span.link]


def test_links_outlive_a_rename_and_keep_the_gms_words(campaign, journal):
    inn, ivan, raid = journal.add("Inn"), sheet(campaign, "Ёж [old]"), campaign.encounters.add("Raid")
    typed = "[[inn]], [[еж (old)|him]] and [[Raid]] at [[Nowhere]]"
    stored = Names(campaign).to_store(typed)
    assert Names(campaign).to_type(stored) == typed
    journal.write(inn, "Tavern", "")
    campaign.roster.save(ivan, campaign.roster.get(ivan).but(name="Ivan"))
    campaign.encounters.change(raid, name="Siege")
    journal.add("Inn")
    again = Names(campaign).to_type(stored)
    assert again == "[[Tavern|inn]], [[Ivan|him]] and [[Siege|Raid]] at [[Nowhere]]"
    wanted = [Target("page", inn), Target("sheet", ivan), Target("encounter", raid), None]
    assert targets(campaign, stored) == targets(campaign, Names(campaign).to_store(again)) == wanted


def test_namesakes_are_told_apart_and_a_deleted_target_comes_back(campaign, journal):
    id = sheet(campaign, "Wolf")
    stored = Names(campaign).to_store("[[Wolf]]")
    campaign.roster.delete(id)
    assert targets(campaign, stored) == [None]
    stored = Names(campaign).to_store(Names(campaign).to_type(stored))
    campaign.roster.restore(id)
    page = journal.add("Wolf")
    assert targets(campaign, Names(campaign).to_type(stored)) == [Target("sheet", id)]
    assert Names(campaign).target(Link("Wolf")) == Target("page", page)


def test_a_link_written_before_its_page_is_tied_to_it(campaign, journal):
    first, later = journal.add("First", "[[Later]]"), journal.add("Later")
    pin_links(campaign)
    journal.write(later, "Renamed", "")
    assert targets(campaign, journal.text(first)) == [Target("page", later)]


def test_a_picture_is_stored_once_and_limits_are_named(campaign, journal):
    assert journal.add_picture(b"one") == journal.add_picture(b"one") != journal.add_picture(b"two")
    with pytest.raises(Refused):
        journal.add_picture(bytes(limits.PICTURE_BYTES + 1))
    with pytest.raises(Refused):
        Names(campaign).to_store("x" * (limits.TEXT_LENGTH + 1))


def test_markdown_is_written_back_as_it_reads():
    text = "# Inn\n\n**Old** and *dim*\n\n- one\n    - two\n1. three\n\n> said\n\n"
    text += "| a | b |\n| --- | --- |\n| 1 | 2 |\n"
    assert markdown_of(blocks_of(text), {}.get) == text
    assert markdown_of(blocks_of("| a |\n|--|\n| [[Inn#p1|there]] |"), {}.get).endswith("| there |\n")


def test_a_huge_table_is_shown_as_lines():
    blocks = blocks_of("|a" * 100 + "\n" + "|-" * 100 + "\n" + "x\n" * 60)
    assert [(it.kind, it.spans[0].text) for it in blocks] == [("text", "a"), *[("text", "x")] * 60]


PIECES = [
    *(
        "<img src=x>",
        "<",
        ">",
        "![a](file:///x)",
        "![a](http://x/y)",
        "[a](x)",
        "![a][r]",
        "\n[r]: x\n",
        "<http://x>",
    ),
    *(
        "!",
        "[",
        "]",
        "(x)",
        "[[",
        "]]",
        "|",
        "`",
        "```",
        "\n",
        "\n\n",
        "    ",
        "> ",
        "- ",
        "\\",
        "*",
        "&lt;",
        "a",
    ),
    *("\n|--|\n", "&#xfdd0;", "\ufdd0", "7", "\ufdd1", "# ", "~~~", "&#10;", "&#13;"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_export_holds_html_or_an_address_to_load(text):
    reader = MarkdownIt("commonmark", {"html": True}).enable("table")
    tokens = reader.parse(markdown_of(blocks_of(text), {}.get))
    kinds = {it.type for token in tokens for it in (token, *(token.children or ()))}
    assert not kinds & {"html_block", "html_inline", "image", "link_open"}
