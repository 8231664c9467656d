"""A fight's log as Markdown. Whatever a person typed stays text."""

import re
from collections.abc import Iterable
from itertools import groupby

from gm_assistant.text.sentences import Line

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")
_BLOCK_START = re.compile(r"^(\d*)([-+=.)])")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def _block(text: str) -> str:
    """Keeps a line that starts with "1." or "-" from becoming a list."""
    return _BLOCK_START.sub(r"\1\\\2", text.strip())


def _headline(line: Line) -> str:
    pieces = []
    for strong, runs in groupby(line.headline, key=lambda run: bool(run.style) and not line.heading):
        text = escaped("".join(run.text for run in runs))
        pieces.append(
            text.replace(text.strip(), f"**{text.strip()}**", 1) if strong and text.strip() else text
        )
    return "".join(pieces)


def log_page(title: str, notes: str, lines: Iterable[Line], *, rules: bool) -> str:
    page = [f"# {escaped(title).strip()}", ""]
    for paragraph in filter(str.strip, notes.splitlines()):
        page += [_block(escaped(paragraph)), ""]
    for line in lines:
        if line.heading:
            page += [*([""] if page[-1] else []), f"## {_headline(line)}", ""]
        said = " · ".join(filter(None, ("" if line.heading else _headline(line), escaped(line.detail))))
        if said:
            page.append(f"- {_block(said)}" + (f" ({line.rule})" if rules and line.rule else ""))
    return "\n".join(page).rstrip() + "\n"
