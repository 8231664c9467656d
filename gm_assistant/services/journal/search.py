"""Finding what the GM has written.

No write tells the index anything. Before a search it compares itself with the campaign, and reads anew what
differs, so it is right however the campaign got that way.
"""

from collections import deque
from collections.abc import Container
from itertools import count
from time import perf_counter
from typing import NamedTuple, get_args

from database import nights, word_index, writings
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.journal.sources import Key, Kind, Source, Writing, log_text, sources
from gm_assistant.services.journal.words import best_line, excerpt, folded, words_in
from gm_assistant.text.catalog import language
from gm_assistant.text.keyboard import on_other_layout
from gm_assistant.text.problems import Place

MOST_WORDS = 20
# The index lists the highest number first.
_FIRST_NUMBER = {kind: place << 40 for place, kind in enumerate(reversed(get_args(Kind)))}


class Hit(NamedTuple):
    key: Key
    writing: Writing
    folded_text: str
    words: tuple[str, ...] = ()  # that were asked for

    @property
    def title(self) -> str:
        return self.writing.title

    @property
    def line(self) -> str:
        """The one that was found, if it was not the title."""
        number = best_line(self.folded_text, self.words)
        return "" if number is None else self.writing.text.split("\n")[number]

    @property
    def place(self) -> Place:
        number = best_line(self.folded_text, self.words)
        return self.writing.places[number] if number is not None and self.writing.places else ()

    @property
    def excerpt(self) -> str:
        if not self.writing.words_only:
            return excerpt(self.line, self.words)
        starts = (f" {self.folded_text} ".partition(f" {word}") for word in self.words)
        return " ".join(f"{word}{rest.partition(' ')[0]}".strip(".,:;") for _, word, rest in starts).strip()


class Search:
    def __init__(self, campaign: Contents) -> None:
        if not word_index.is_available():
            raise Refused([meaningless("journal.no_fts", "")])
        self._campaign = campaign
        self._index = word_index.WordIndex()
        self._numbers = count(1)
        self._indexed: dict[Key, tuple[object, int]] = {}  # the mark and the number
        self._hits: dict[int, Hit] = {}
        self._waiting: deque[Source] = deque()
        self._seen = "", ""

    def catch_up(self, seconds: float = float("inf")) -> bool:
        """Index what has changed, for about so long. True when nothing is left."""
        with self._campaign.store.reading() as sql:
            state = writings.revision(sql), language()
            if state != self._seen:
                self._compare()
                self._seen = state
            deadline = perf_counter() + seconds
            while self._waiting and perf_counter() < deadline:
                self._add(self._waiting[0])
                self._waiting.popleft()
        return not self._waiting

    def find(self, text: str) -> list[Hit]:
        """All that has a word beginning with each word of the text; failing that, on the other layout."""
        self.catch_up()
        return self.among_indexed(text) or self.among_indexed(on_other_layout(text))

    def among_indexed(self, text: str, most: int = 0, but: Container[object] = ()) -> list[Hit]:
        """`but` holds the kind and id of those that are not wanted."""
        words = tuple(words_in(folded(text))[:MOST_WORDS])
        found: dict[Key, Hit] = {}
        for number in self._index.find(words) if words else ():
            hit = self._hits[number]
            if hit.key[:2] not in but:
                found.setdefault(hit.key._replace(first_step=0), hit._replace(words=words))
                if len(found) == most:
                    break
        return list(found.values())

    def in_full(self, hit: Hit) -> Hit:
        """With a finished fight's log read, so that its line and excerpt are a sentence of it."""
        if not hit.writing.words_only:
            return hit
        text = log_text(self._campaign, hit.key.id, 1, self._campaign.encounters[hit.key.id].cursor)
        return Hit(hit.key, Writing(hit.title, text), folded(text), hit.words)

    def night_of(self, hit: Hit) -> int | None:
        """For a hit in a log, the page of the game night on which its line was played."""
        id, line = hit.key.id, self.in_full(hit).line
        with self._campaign.store.reading() as sql:
            stints = nights.nights_of(sql, id)
        ends = [*(first - 1 for first, _ in stints[1:]), self._campaign.encounters[id].cursor]
        for (first, page), last in zip(stints, ends, strict=False):
            if line and last >= hit.key.first_step and line in log_text(self._campaign, id, first, last):
                return page
        return None

    def _compare(self) -> None:
        present = sources(self._campaign)
        marks = {source.key: source.mark for source in present}
        for key, (mark, number) in list(self._indexed.items()):
            if marks.get(key) != mark:
                self._index.remove(number)
                del self._indexed[key], self._hits[number]
        self._waiting = deque(source for source in present if source.key not in self._indexed)

    def _add(self, source: Source) -> None:
        key, writing = source.key, source.read()
        text, number = folded(writing.text), _FIRST_NUMBER[key.kind] + next(self._numbers)
        # An encounter's name finds the encounter, and not its log as well.
        title = () if key.kind == "log" else words_in(folded(writing.title))
        self._index.add(number, title, words_in(text))
        self._indexed[key] = source.mark, number
        self._hits[number] = Hit(key, writing, text)
