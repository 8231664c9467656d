import re
import runpy
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from gm_assistant.manual.pages import CONTENTS, anchor
from gm_assistant.text.catalog import LANGUAGES

ROOT = Path(__file__).parent.parent
MANUAL = ROOT / "gm_assistant" / "manual"
GM_PAGES = sorted(MANUAL.glob("*/*.md"))
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), *GM_PAGES])


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def headings(page):
    """Each one's level and text. A comment in a block of code is none."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [(it.tag, tokens[at + 1].content) for at, it in enumerate(tokens) if it.type == "heading_open"]


def links(page):
    """The file and the anchor of each link and picture within the project."""
    goals = re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8"))
    return [((page.parent / file).resolve() if file else page.resolve(), place) for file, place in goals]


def pictures(page):
    return [file for file, _ in links(page) if file.suffix == ".png"]


@each(PAGES)
def test_links_and_pictures_lead_somewhere(page):
    assert [file for file, _ in links(page) if not file.exists()] == []


@each(PAGES)
def test_a_link_to_a_heading_finds_it(page):
    lost = [
        f"{file.name}#{place}"
        for file, place in links(page)
        if place and place not in [anchor(text) for _, text in headings(file)]
    ]
    assert lost == []


@each(GM_PAGES)
def test_a_page_has_a_twin_with_the_same_headings_and_pictures(page):
    def outline(language):
        twin = MANUAL / language / page.name
        shown = [file.stem.removesuffix(f"-{language}") for file in pictures(twin)]
        return [level for level, _ in headings(twin)], shown

    for language in LANGUAGES:
        assert outline(language) == outline(page.parent.name)


@each(GM_PAGES)
def test_a_gms_page_links_only_within_its_language(page):
    own = {*page.parent.resolve().glob("*.md"), *MANUAL.resolve().glob(f"pictures/*-{page.parent.name}.png")}
    assert [file for file, _ in links(page) if file not in own] == []


@pytest.mark.parametrize("readme, language", [("README.md", "en"), ("README.ru.md", "ru")])
def test_a_readme_leads_to_the_manual_of_its_language_and_to_all_docs(readme, language):
    goals = {file for file, _ in links(ROOT / readme)}
    assert {it.parent.name for it in goals if it.match("manual/*/*.md")} == {language}
    assert {it.stem.rpartition("-")[2] for it in pictures(ROOT / readme)} == {language}
    assert set(ROOT.resolve().glob("docs/*.md")) <= goals


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_contents_list_every_page_once_and_in_the_same_order(language):
    listed = [file.name for file, _ in links(MANUAL / language / CONTENTS)]
    assert sorted([CONTENTS, *listed]) == sorted(page.name for page in (MANUAL / language).glob("*.md"))
    assert listed == [file.name for file, _ in links(MANUAL / "en" / CONTENTS)]


def test_no_picture_is_unused():
    shown = {file.name for page in PAGES for file in pictures(page)}
    assert {file.name for file in (MANUAL / "pictures").iterdir()} == shown


def test_the_rules_pages_are_those_that_the_script_writes():
    for name, text in runpy.run_path(str(ROOT / "docs" / "make_rules.py"))["pages"]().items():
        assert (MANUAL / name).read_text("utf-8") == text
