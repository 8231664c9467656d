import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MANUAL = ROOT / "gm_assistant" / "manual"
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), *MANUAL.glob("*/*.md")])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_pictures_lead_somewhere(page):
    goals = re.findall(r"\]\(([^):#]+)[)#]", page.read_text("utf-8"))
    assert [goal for goal in goals if not (page.parent / goal).exists()] == []


def test_the_rules_pages_are_those_that_the_script_writes():
    for name, text in runpy.run_path(str(ROOT / "docs" / "make_rules.py"))["pages"]().items():
        assert (MANUAL / name).read_text("utf-8") == text
