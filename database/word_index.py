"""An FTS5 index in memory. It is no part of the campaign, so searching writes nothing there."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from weakref import finalize

# The caller splits and folds the words; the `ascii` tokenizer takes any other alphabet as it comes.
_TABLE = "CREATE VIRTUAL TABLE words USING fts5(title, text, tokenize=ascii, detail=column, prefix='1 2')"


def is_available() -> bool:
    try:
        WordIndex()
    except sqlite3.OperationalError:
        return False
    return True


class WordIndex:
    def __init__(self) -> None:
        self._link = sqlite3.connect(":memory:", check_same_thread=False)
        finalize(self, self._link.close)
        self._link.execute(_TABLE)

    def add(self, number: int, title: Iterable[str], text: Iterable[str]) -> None:
        row = number, " ".join(title), " ".join(text)
        self._link.execute("INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)", row)

    def remove(self, number: int) -> None:
        self._link.execute("DELETE FROM words WHERE rowid = ?", (number,))

    def find(self, beginnings: Sequence[str]) -> Iterator[int]:
        """Those with a word for each beginning in the title, then anywhere; each time the highest first."""
        self._link.commit()
        # Between quotes, AND and NEAR are words like any other.
        query = " ".join('"' + word.replace('"', '""') + '"*' for word in beginnings)
        select = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC"
        for where in (f"title: ({query})", query):
            with closing(self._link.execute(select, (where,))) as rows:
                yield from (number for (number,) in rows)
