"""What was guessed about a table's columns, as they are set at present."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_assistant.formats.reading import excerpt
from gm_assistant.formats.tables.cells import text_of, whole
from gm_assistant.formats.tables.columns import Columns
from gm_assistant.formats.tables.headings import MODIFIERS, Standing, claims
from gm_assistant.formats.tables.layout import Table
from gm_assistant.text.catalog import tr

# A Dexterity modifier is also the number of dodges in a round, so one this high is most likely a score.
_LEAST_SCORE = 7


class Guess(NamedTuple):
    message: str
    row: int
    column: int
    changes_number: bool


class Rivals:
    """The columns kept as text that could have been the name, the life or a modifier."""

    def __init__(self, columns: Columns, table: Table) -> None:
        self._columns, self._table = columns, table
        headings = [] if table.header is None else table.grid.rows[table.header][: len(table.keys)]
        self._claims = claims(columns, [text_of(heading) for heading in headings])

    def of(self, key: str) -> list[int]:
        usable = (it for it in self._claims.values() if it.key == key and it.standing is not Standing.NEVER)
        plainly_named = any(not it.ambiguous for it in usable)
        return [
            at
            for at, claim in self._claims.items()
            if claim.key == key
            and self._table.keys[at] == self._columns.extra.key
            and not (claim.ambiguous and plainly_named)
            and claim.standing not in (Standing.RACE, Standing.NEVER)
        ]

    def guesses(self) -> Iterator[Guess]:
        table = self._table
        for key in ("life", "name", *MODIFIERS):
            if key not in table.keys:
                continue
            at, row = table.keys.index(key), table.header or 0
            field = self._columns.heading(self._columns.by_key[key])
            standing = self._claims[at].standing if at in self._claims else None
            if rivals := self.of(key):
                others = ", ".join(excerpt(table.heading(it), 30) for it in rivals[:5])
                yield Guess(
                    tr("importing.one_of_several", field=field, others=others), row, at, key != "name"
                )
            elif standing is Standing.CURRENT:
                yield Guess(tr("importing.only_current"), row, at, True)
            elif standing is Standing.RACE:
                yield Guess(tr("importing.stands_for_name"), row, at, False)
            if key in MODIFIERS:
                yield from self._scores(at)

    def _scores(self, at: int) -> Iterator[Guess]:
        grid, header = self._table.grid, self._table.header
        rows = range(0 if header is None else header + 1, len(grid.rows))
        written = ((row, text_of(grid.cell(row, at))) for row in rows)
        high = [
            (row, cell) for row, cell in written if "+" not in cell and (whole(cell) or 0) >= _LEAST_SCORE
        ]
        if high:
            row, cell = high[0]
            more = f" {tr('importing.more_rows', count=len(high) - 1)}" if len(high) > 1 else ""
            yield Guess(tr("importing.score", cell=cell) + more, row, at, True)
