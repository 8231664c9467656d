"""A page's Markdown as plain data, and back. Screens, PDFs and exports are all made from that data.

It has no place for HTML, a style or an address, so nothing that a page says can load one.
"""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from gm_assistant.formats.links import Link, with_links
from gm_assistant.formats.markdown import escaped
from gm_assistant.text.catalog import tr

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Style = Literal["bold", "italic", "struck", "code", "muted"]
_STYLES: dict[str, Style] = {"strong": "bold", "em": "italic", "s": "struck"}
_MARKS: dict[Style, str] = {"bold": "**", "italic": "*", "struck": "~~"}
_MOST_CELLS = 5_000  # a larger table would take seconds to lay out, so it is shown as lines
_OWN_PICTURE = re.compile(r"picture:([0-9]{1,9})")
# A link waits between two noncharacters while Markdown reads the rest, so its name stays text.
_HELD = re.compile("\ufdd0([0-9]+)\ufdd1")
_LIST_START = re.compile(r"^(\d*)([-+=.)])", re.MULTILINE)


class Span(NamedTuple):
    text: str
    styles: tuple[Style, ...] = ()
    link: Link | None = None
    picture: int | None = None  # then `text` is its caption


class Block(NamedTuple):
    kind: Literal["text", "heading", "code", "rule", "table"]
    spans: tuple[Span, ...] = ()
    level: int = 0  # of a heading, or of the list that it is in
    marker: str = ""  # `•` or `3.`, if it begins an item
    quoted: bool = False
    rows: tuple[tuple[tuple[Span, ...], ...], ...] = ()  # the first is the head


Pictures = Callable[[int], bytes | None]


def heading(text: str, level: int) -> Block:
    return Block("heading", (Span(text),), level)


def remark(text: str) -> Block:
    return Block("text", (Span(text, ("muted",)),))


def picture_mark(id: int) -> str:
    return f"![](picture:{id})"


def spans_in(blocks: Iterable[Block]) -> Iterator[Span]:
    for block in blocks:
        yield from block.spans
        yield from (span for row in block.rows for cell in row for span in cell)


def with_spans(blocks: Iterable[Block], change: Callable[[Span], Span]) -> list[Block]:
    return [
        block._replace(
            spans=tuple(map(change, block.spans)),
            rows=tuple(tuple(tuple(map(change, cell)) for cell in row) for row in block.rows),
        )
        for block in blocks
    ]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Ctrl+K and the players' window seldom need it

    class AnyAddress(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            """None is ever followed, so `file:` is treated like the rest."""
            return True

    return AnyAddress("commonmark", {"html": False}).enable(["table", "strikethrough"])


def blocks_of(markdown: str) -> list[Block]:
    links: list[Link] = []

    def hold(link: Link) -> str:
        links.append(link)
        return f"\ufdd0{len(links) - 1}\ufdd1"

    text = with_links(markdown.replace("\ufdd0", ""), hold)
    return list(_blocks(_parser().parse(text), links))


def _blocks(tokens: Sequence["Token"], links: list[Link]) -> Iterator[Block]:
    depth = quotes = 0
    marker, title = "", 0
    rows: list[list[tuple[Span, ...]]] | None = None
    for token in tokens:
        match token.type.removesuffix("_open").removesuffix("_close"):
            case "list_item":
                depth += token.nesting
                marker = "" if token.nesting < 0 else f"{token.info}." if token.info else "•"
            case "blockquote":
                quotes += token.nesting
            case "heading":
                title = int(token.tag[1]) if token.nesting > 0 else 0
            case "table":
                if rows:
                    yield from _table(rows)
                rows = [] if token.nesting > 0 else None
            case "tr" if rows is not None and token.nesting > 0:
                rows.append([])
            case "hr":
                yield Block("rule")
            case "fence" | "code_block":
                yield Block("code", (Span(_words(token.content.rstrip("\n"), links), ("code",)),), depth)
            case "inline":
                spans = tuple(_spans(token.children or [], links))
                if rows:
                    rows[-1].append(spans)
                else:
                    yield Block("heading" if title else "text", spans, title or depth, marker, quotes > 0)
                    marker = ""


def _table(rows: list[list[tuple[Span, ...]]]) -> Iterator[Block]:
    if sum(map(len, rows)) <= _MOST_CELLS:
        yield Block("table", rows=tuple(map(tuple, rows)))
        return
    for row in rows:
        yield Block("text", tuple(span for cell in row if cell for span in (*cell, Span(" | "))))


def _spans(tokens: Sequence["Token"], links: list[Link]) -> Iterator[Span]:
    styles: list[Style] = []
    address = ""
    for token in tokens:
        worn = tuple(dict.fromkeys(styles))
        if token.tag in _STYLES:
            styles = [*styles, _STYLES[token.tag]] if token.nesting > 0 else styles[:-1]
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.type == "link_close":
            if address:
                yield Span(f" ({_parser().normalizeLinkText(address)})", ("muted",))
        elif token.type == "image":
            caption = _words(token.content, links)
            if own := _OWN_PICTURE.fullmatch(str(token.attrs["src"])):
                yield Span(caption, picture=int(own[1]))
            else:
                yield Span(f"[{tr('journal.not_loaded')}{': ' if caption else ''}{caption}]", ("muted",))
        elif token.type == "code_inline":
            yield Span(_words(token.content, links), (*worn, "code"))
        elif token.type in ("softbreak", "hardbreak"):
            yield Span("\n")  # notes are written line by line
        else:
            for place, piece in enumerate(_HELD.split(token.content)):
                if place % 2 and int(piece) < len(links):
                    yield Span(links[int(piece)].words, worn, links[int(piece)])
                elif piece:
                    yield Span(piece, worn)


def _words(text: str, links: list[Link]) -> str:
    return _HELD.sub(lambda held: links[int(held[1])].words if int(held[1]) < len(links) else "", text)


def markdown_of(blocks: Iterable[Block], pictures: Pictures) -> str:
    """One file that holds its own pictures, and in which all text stays text."""
    page, listing = "", False
    for block in blocks:
        page += ("\n" if listing and block.marker else "\n\n") + _written(block, pictures)
        listing = bool(block.marker)
    return page.strip() + "\n"


def _written(block: Block, pictures: Pictures) -> str:
    if block.kind == "rule":
        return "---"
    if block.kind == "code":
        code = block.spans[0].text
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
        return f"{fence}\n{code}\n{fence}"
    if block.kind == "table":
        head, *body = ([_inline(cell, pictures) for cell in row] for row in block.rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))
    text = _inline(block.spans, pictures)
    if block.kind == "heading":
        return f"{'#' * block.level} {' '.join(text.split())}"
    lines = [_LIST_START.sub(r"\1\\\2", line.strip()) for line in text.split("\n")]
    quote, indent = "> " * block.quoted, "    " * block.level
    marker = f"{block.marker.replace('•', '-')} " if block.marker else ""
    first = indent[4:] + marker if marker else indent
    return quote + first + f"  \n{quote}{indent}".join(lines)


def _inline(spans: Iterable[Span], pictures: Pictures) -> str:
    joined: list[Span] = []
    for span in spans:
        last = joined[-1] if joined else None
        if last and span.styles == last.styles and span.picture is last.picture is None:
            joined[-1] = last._replace(text=last.text + span.text)
        else:
            joined.append(span)
    return "".join(_marked(span, pictures) for span in joined)


def _marked(span: Span, pictures: Pictures) -> str:
    if span.picture is not None:
        image = pictures(span.picture)
        kind = "png" if image and image.startswith(b"\x89PNG") else "jpeg"
        return (
            f"![{escaped(span.text)}](data:image/{kind};base64,{b64encode(image).decode()})" if image else ""
        )
    text = "\n".join(map(escaped, span.text.split("\n")))
    marks = "".join(_MARKS.get(style, "") for style in span.styles)
    bare = text.strip()
    return text.replace(bare, f"{marks}{bare}{marks[::-1]}", 1) if bare else text
