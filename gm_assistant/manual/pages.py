"""Reading and searching the manual's pages, in the present language."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from gm_assistant.text.catalog import language
from gm_assistant.text.collation import searchable

FOLDER = Path(__file__).parent
CONTENTS = "README.md"


class Page(NamedTuple):
    file: str
    title: str
    text: str

    @property
    def html(self) -> str:
        reader = MarkdownIt("commonmark", {"html": False}).enable("table")
        tokens = reader.parse(self.text)
        for token, following in pairwise(tokens):
            if token.type == "heading_open":
                token.attrSet("id", anchor(following.content))
            elif token.type == "table_open":
                token.attrs |= {"cellpadding": 5, "cellspacing": 0, "width": "98%"}
        html: str = reader.renderer.render(tokens, reader.options, {})
        return html


def anchor(heading: str) -> str:
    """As GitHub makes it, so that one link serves both there and in the app."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def pages_in(code: str) -> tuple[Page, ...]:
    """In the order of the contents page."""
    listed = re.findall(r"\]\(([\w-]+\.md)\)", (FOLDER / code / CONTENTS).read_text("utf-8"))
    texts = {file: (FOLDER / code / file).read_text("utf-8") for file in listed}
    return tuple(Page(file, text.partition("\n")[0].removeprefix("# "), text) for file, text in texts.items())


def find(text: str = "") -> list[Page]:
    """The pages that hold every word, those that hold them in the title first."""
    words = searchable(text).split()

    def holds(where: str) -> bool:
        folded = searchable(where)
        return all(word in folded for word in words)

    found = [page for page in pages_in(language()) if holds(page.text)]
    return sorted(found, key=lambda page: not holds(page.title))
