"""A BattleScribe file, with the files beside it that its links lead into."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from gm_assistant.formats.files import BadFile, decode, is_zip, read_bytes, unzip
from gm_assistant.formats.reading import excerpt
from gm_assistant.text.catalog import tr

_DEEPEST = 100
_NEIGHBOURS = 100
# The order in which an archive of several files is tried: a roster needs the others, not they it.
_SUFFIXES = (".ros", ".gst", ".cat")


@dataclass
class Library:
    root: Element
    game: str  # "" for a catalogue whose game system is not at hand
    by_id: dict[str, Element]

    def target(self, link: Element) -> Element | None:
        return self.by_id.get(link.get("targetId", ""))


def load(content: str | dict[str, bytes], path: Path | None) -> Library:
    """`content` is the file's text, or an archive's files."""
    texts = [content] if isinstance(content, str) else _texts(content)
    if not texts:
        raise BadFile(tr("importing.nothing_in_archive"))
    root, *others = map(_parse, texts)
    if root.tag == "catalogue":
        wanted = {root.get("gameSystemId"), *(link.get("targetId") for link in root.iter("catalogueLink"))}
        others += _beside(path, {id for id in wanted if id}) if path else []
    elif root.tag == "gameSystem":
        # A game system packed with its catalogues is one collection of characters.
        root.extend(others)
    else:
        others = []
    game = next((it.get("name", "") for it in (root, *others) if it.tag == "gameSystem"), "")
    by_id = {id: element for file in (*others, root) for element in file.iter() if (id := element.get("id"))}
    return Library(root, root.get("gameSystemName", game), by_id)


def _texts(files: dict[str, bytes]) -> list[str]:
    names = [name for name in files if not Path(name).name.startswith("._")]
    return [decode(files[name]) for suffix in _SUFFIXES for name in names if name.lower().endswith(suffix)]


def _beside(path: Path, ids: set[str]) -> Iterator[Element]:
    """A neighbour that cannot be read is as good as missing, which is reported link by link."""
    suffixes = (".gst", ".gstz", ".cat", ".catz") if len(ids) > 1 else (".gst", ".gstz")
    with suppress(OSError):
        files = sorted(it for it in path.parent.iterdir() if it.suffix.lower() in suffixes and it.is_file())
        for file in islice(files, _NEIGHBOURS):
            with suppress(BadFile):
                data = read_bytes(file)
                for text in _texts(unzip(data)) if is_zip(data) else [decode(data)]:
                    if any(id in text[:2000] for id in ids) and (root := _parse(text)).get("id") in ids:
                        yield root


def _parse(text: str) -> Element:
    try:
        root: Element = fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text, count=1))
    except DefusedXmlException:
        raise BadFile(tr("importing.xml_entities")) from None
    except ParseError as error:
        raise BadFile(
            tr("importing.bad_xml", line=error.position[0], cause=excerpt(str(error).split(":")[0]))
        ) from None
    level = [root]
    for _ in range(_DEEPEST):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [child for element in level for child in element]
    if level:
        raise BadFile(tr("files.too_deep"))
    if root.tag not in ("gameSystem", "catalogue", "roster"):
        raise BadFile(tr("importing.not_a_roster"))
    return root
