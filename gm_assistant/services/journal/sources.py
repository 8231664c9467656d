"""What the search looks through, each piece with a mark that changes whenever its text does."""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Literal, NamedTuple, get_origin

from pydantic import JsonValue

from database import encounters, writings
from database.payloads import from_text
from gm_assistant.formats.links import with_links
from gm_assistant.rules.core.model import Model
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.encounters import Encounter
from gm_assistant.services.journal.pages import Page
from gm_assistant.text.catalog import LANGUAGES, language, speaking, tr
from gm_assistant.text.problems import Place
from gm_assistant.text.sentences import line_of

# In the order in which they are listed.
Kind = Literal["page", "night", "sheet", "book", "encounter", "log"]
_STEPS_IN_A_PIECE = 100
_PICTURE = re.compile(r"!\[([^\[\]\n]*)\]\(picture:[0-9]+\)")


class Key(NamedTuple):
    kind: Kind
    id: int = 0  # of the page, the sheet or the encounter
    shelf: str = ""
    name: str = ""  # on the shelf
    first_step: int = 0


class Writing(NamedTuple):
    title: str
    text: str
    places: tuple[Place, ...] = ()  # where on a sheet each line is
    words_only: bool = False  # the text is a finished fight's words, in no order


class Source(NamedTuple):
    key: Key
    mark: Hashable
    read: Callable[[], Writing]


def sources(campaign: Contents) -> list[Source]:
    with campaign.store.reading() as sql:
        pages, sheets, books = writings.pages(sql), writings.sheets(sql), writings.book_entries(sql)
        rewards = writings.rewards(sql)
    fields = campaign.system.ruleset.sheet_type.model_fields
    tables = {name for name, field in fields.items() if get_origin(field.annotation) is dict}
    found = []
    for id, title, day, body in pages:
        page = Page(id, title, day, False)
        found.append(
            Source(Key("night" if day else "page", id), hash((page.name, body)), partial(_page, page, body))
        )
    found += [Source(Key("sheet", id), hash(body), partial(_entry, body, tables)) for id, body in sheets]
    found += [
        Source(Key("book", shelf=shelf, name=name), hash(body), partial(_entry, body, set()))
        for shelf, name, body in books
    ]
    for shelf, entries in campaign.house_rules:
        # Such as conditions, which the library keeps beside the books.
        for entry in entries if isinstance(entries, tuple) else ():
            if isinstance(entry, Model) and (name := vars(entry).get("name")):
                body = entry.model_dump_json(exclude_defaults=True)
                found.append(Source(Key("book", shelf=shelf, name=name), body, partial(_entry, body, set())))
    for it in campaign.encounters.of("prepared", "running", "finished", "party"):
        if it.status != "party":
            planned = rewards.get(it.id, "{}")
            mark = it.name, it.notes, planned
            found.append(Source(Key("encounter", it.id), mark, partial(_encounter, it, planned)))
        found += _logs(campaign, it)
    return found


def _page(page: Page, body: str) -> Writing:
    return Writing(page.name, _PICTURE.sub(r"\1", with_links(body, lambda link: link.words)))


def _entry(body: str, tables: set[str]) -> Writing:
    """A sheet or an entry of a book. `tables` are the fields whose keys, too, are the GM's words."""
    fields: dict[str, JsonValue] = from_text(body)
    title = str(fields.pop("name", ""))
    lines: list[tuple[Place, str]] = []
    for field, value in fields.items():
        if isinstance(value, dict) and field in tables:
            lines += [((field,), " · ".join([key, *_texts(item)])) for key, item in value.items()]
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            lines += [((field, place), " · ".join(_texts(item))) for place, item in enumerate(value)]
        elif field != "kind":
            lines.append(((field,), ", ".join(_texts(value))))
    lines = [(place, line) for place, text in lines for line in text.split("\n") if line]
    return Writing(title, "\n".join(line for _, line in lines), tuple(place for place, _ in lines))


def _texts(value: JsonValue) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _logs(campaign: Contents, it: Encounter) -> Iterator[Source]:
    name = tr("app.party") if it.status == "party" else it.name
    mark = name, it.cursor, it.played_at  # every step, undo and redo moves the time
    if it.status == "finished":
        yield Source(Key("log", it.id), mark, partial(_log_words, campaign, it))
        return
    for first in range(1, it.cursor + 1, _STEPS_IN_A_PIECE):
        last = min(it.cursor, first + _STEPS_IN_A_PIECE - 1)
        with campaign.store.reading() as sql:
            steps = writings.steps_mark(sql, it.id, first, last)
        read = partial(_log_piece, campaign, it.id, name, first, last)
        yield Source(Key("log", it.id, first_step=first), (name, steps), read)


def _log_words(campaign: Contents, it: Encounter) -> Writing:
    with campaign.store.reading() as sql:
        # Rewards come after the ending, which noted the words.
        ending = it.cursor
        while ending and not encounters.steps(sql, it.id, ending, ending)[0]["direction"]:
            ending -= 1
        rewards = log_text(campaign, it.id, ending + 1, it.cursor).split() if ending < it.cursor else []
        return Writing(it.name, " ".join([writings.log_words(sql, it.id), *rewards]), words_only=True)


def _encounter(it: Encounter, rewards: str) -> Writing:
    return Writing(it.name, "\n".join([it.notes, *from_text(rewards).get("treasure", ())]))


def _log_piece(campaign: Contents, id: int, name: str, first: int, last: int) -> Writing:
    return Writing(name, log_text(campaign, id, first, last))


def log_text(campaign: Contents, id: int, first: int, last: int) -> str:
    """In both languages, the present one first. Without the app's own steps, such as a sheet's edit."""
    with campaign.store.reading() as sql:
        steps = encounters.steps(sql, id, first, min(last, campaign.encounters[id].cursor))
        at_home = campaign.encounters[id].status == "party"  # where a linked step repeats a fight's
        played = (it for it in steps if "automatic" not in it["direction"] and not (at_home and "link" in it))
        records = [record for step in played for record in step["events"]]
    lines = []
    for code in dict.fromkeys([language(), *LANGUAGES]):
        with speaking(code):
            lines += [str(line_of(record)._replace(rule="")) for record in records]
    return "\n".join(lines)
