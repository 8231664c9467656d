"""Which row of a table holds the headings, which column is which, and which system it is for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gm_assistant import systems
from gm_assistant.formats.reading import other_system
from gm_assistant.formats.tables import grid as grids
from gm_assistant.formats.tables.cells import DICE, choice_of, text_of, whole
from gm_assistant.formats.tables.columns import Column, Columns, all_words, columns_of, plain, words
from gm_assistant.formats.tables.grid import Grid
from gm_assistant.formats.tables.headings import claims, winners
from gm_assistant.rules.core.sheet import SHEET_KINDS, Sheet
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.pairs import read_amounts

TOP_ROWS = 40  # the headings are looked for among this many rows
# What a column may be, besides a `Column.key`: left out on purpose, or cells beyond the last heading.
LEFT_OUT, STRAY = "", "?"
_SEP_LINE = re.compile(r'"?sep=(.)"?\s*[\r\n]', re.IGNORECASE)
_BRACKETED = re.compile(r"\s*[(\[].*")
_NUMBERED = re.compile(r" ?\d+\b")


@dataclass
class Table:
    grid: Grid
    header: int | None  # the row of headings
    keys: list[str]
    included: bool = True

    def heading(self, column: int) -> str:
        written = "" if self.header is None else text_of(self.grid.cell(self.header, column))
        return written or tr("importing.column", letter=grids.letter(column))


class _Fit(NamedTuple):
    complete: bool  # every required column is there
    known: int
    row: int
    likely: bool = False  # it has most of the required numbers, and none of them holds dice


def own_name(columns: Columns, column: Column, heading: str) -> str:
    """The name that a heading such as "Stat: Strength" gives to its number."""
    found = re.fullmatch(r"([^:.]+)[:.] *([^ ].*)", heading, re.DOTALL)
    return found[2] if found and columns.exact.get(plain(found[1])) is column else heading


@lru_cache(maxsize=8192)
def _meanings(columns: Columns, heading: str) -> tuple[Column | None, list[Column]]:
    """The column that the heading names, and the entries' fields that it could also be."""
    named = columns.exact.get(plain(re.split("[:.]", heading, maxsplit=1)[0]))
    if named and named.role == "named" and own_name(columns, named, heading) != heading:
        return named, []
    forms = [plain(heading), plain(_BRACKETED.sub("", heading)), _NUMBERED.sub("", plain(heading))]
    for tried, word in enumerate(forms):
        exact, loose = columns.exact.get(word), columns.loose.get(word, [])
        # Only entries come numbered, as in "Skill 2".
        if exact and (exact.role == "named" or (tried == 2 and exact.role != "entry")):
            exact = None
        if exact or loose:
            return exact, loose
    return None, []


def match(columns: Columns, headings: Sequence[str]) -> list[Column]:
    """A heading that means nothing here goes to `columns.extra`."""
    headings = [text_of(heading) for heading in headings]
    meanings = [_meanings(columns, heading) for heading in headings]
    contested = claims(columns, headings)
    won = winners(contested)
    for at, claim in contested.items():
        meanings[at] = columns.by_key[claim.key] if won.get(claim.key) == at else None, []
    leaders = [(at, exact) for at, (exact, _) in enumerate(meanings) if exact and exact.names_entry]
    taken: set[tuple[object, ...]] = set()
    matched = []
    for at, (exact, loose) in enumerate(meanings):
        if exact and (exact.role in ("entry", "named") or taken.isdisjoint(exact.paths)):
            taken.update(exact.paths)
            matched.append(exact)
            continue
        # "Rank" is of the nearest Skill or spell to its left that has none yet, or else to its right.
        near = sorted(leaders, key=lambda leader: (leader[0] > at, abs(leader[0] - at))) if loose else []
        options = [
            ((place, it), it) for place, leader in near for it in loose if it.path[0] == leader.path[0]
        ]
        if not options:
            # A list of monsters may give Attacks and Damage without naming a Skill.
            options = [((-1, it), it) for it in loose[:1] if words(it.key)]
        slot, column = next((option for option in options if option[0] not in taken), ((), columns.extra))
        taken.add(slot)
        matched.append(column)
    return matched


def _fit(columns: Columns, rows: Sequence[Sequence[str]]) -> _Fit:
    best = _Fit(False, 0, 0)
    for number, row in enumerate(rows[:TOP_ROWS]):
        matched = match(columns, row[: grids.MOST_COLUMNS])
        known = set(matched) - {columns.extra}
        likely = _is_likely(columns, matched, rows[number + 1 : number + TOP_ROWS])
        fit = _Fit(known.issuperset(columns.required), len(known), number, likely)
        if fit[:2] > best[:2]:
            best = fit
        if fit.complete:
            break
    return best


def _is_likely(columns: Columns, matched: list[Column], rows: Sequence[Sequence[str]]) -> bool:
    """Any game has a Level and a Speed. Only the numbers that a system cannot do without speak for it."""
    own = [column for column in columns.required if column.key not in Sheet.model_fields]
    places = [matched.index(column) for column in own if column in matched]
    written = [[row[at] for row in rows if at < len(row) and row[at].strip()] for at in places]
    dice = any(sum(bool(DICE.search(cell)) for cell in cells) * 2 > len(cells) for cells in written)
    return not own or (len(places) * 2 > len(own) and not dice)


def _columns(system: System) -> Columns:
    return columns_of(system.ruleset.sheet_type)


def delimiter_of(text: str) -> str:
    if told := _SEP_LINE.match(text):
        return told[1] if told[1] in grids.DELIMITERS else ","

    def merit(delimiter: str) -> tuple[int, int]:
        rows = grids.first_rows(text, delimiter, TOP_ROWS)
        known = max(_fit(_columns(systems.get(name)), rows).known for name in systems.names())
        return known if known > 1 else 0, sum(len(row) > 1 for row in rows)

    return max(grids.DELIMITERS, key=merit)


def system_of(pages: Sequence[Grid], wanted: System | None) -> System:
    """Raises `BadFile` if the table is plainly for another system than the one wanted."""

    def merit(system: System) -> tuple[bool, int, bool]:
        fit = _best_fit(system, pages)
        return fit.likely, fit.known + fit.complete, fit.complete

    best = max(map(systems.get, systems.names()), key=merit)
    fit = _best_fit(best, pages)
    if wanted and fit.complete and fit.known > _best_fit(wanted, pages).known + 1:
        raise other_system(wanted, best)
    return wanted or best


def rival_of(pages: Sequence[Grid], system: System) -> System | None:
    """A system that knows more of the headings than the one that was chosen."""
    known = _best_fit(system, pages).known
    return next((it for it in map(systems.get, systems.names()) if _best_fit(it, pages).known > known), None)


def _best_fit(system: System, pages: Sequence[Grid]) -> _Fit:
    return max((_fit(_columns(system), page.rows) for page in pages), key=lambda fit: fit[:2])


def tables_of(pages: Sequence[Grid], system: System) -> list[Table]:
    """Worksheets that are no roster are there too, but not `included`."""
    columns = _columns(system)
    fits = [_fit(columns, page.rows) for page in pages]
    best = max(fits, key=lambda fit: fit[:2])
    tables = []
    for page, fit in zip(pages, fits, strict=True):
        # Pasted cells often come without their headings; a row of headings holds no number.
        headless = fit.known < 2 and any(whole(cell) is not None for cell in page.rows[fit.row])
        header = None if headless else fit.row
        tables.append(Table(page, header, keys_of(columns, page, header), fit.complete or fit is best))
    return tables


def keys_of(columns: Columns, grid: Grid, header: int | None) -> list[str]:
    if header is None:
        return [columns.name.key, *[columns.extra.key] * (grid.width - 1)]
    headings = grid.rows[header][: grid.width]
    matched = match(columns, headings)
    # A column that a formula mentions, as "Strength" in d8 + Strength, is one of the sheet's own numbers.
    stats = next((it for it in columns.all if it.role == "named" and it.key not in Sheet.model_fields), None)
    formulas = [at for at, column in enumerate(matched) if column.kind == "formula"]
    if stats and columns.extra in matched:
        written = {grid.cell(row, at) for at in formulas for row in range(header + 1, len(grid.rows))}
        terms = {plain(term) for formula in written for term in re.split("[-+−*×/÷(),;]", formula)}
        for at, heading in enumerate(headings):
            if matched[at] is columns.extra and plain(heading) in terms and plain(heading)[:1].isalpha():
                matched[at] = stats
    # And one that a cost names, as "Mana" in mana 3, is a counter.
    costs = [at for at, column in enumerate(matched) if column.kind == "amounts"]
    if costs and columns.extra in matched:
        written = {grid.cell(row, at) for at in costs for row in range(header + 1, len(grid.rows))}
        paid = {plain(name) for cost in written for name in read_amounts(cost) or ()} - {""}
        for at, heading in enumerate(headings):
            if matched[at] is columns.extra and plain(heading) in paid:
                matched[at] = columns.by_key["counters"]
    kind, types = columns.by_key["kind"], set(map(plain, all_words("type")))
    for at, heading in enumerate(headings):
        if matched[at] is columns.extra and plain(heading) in types and kind not in matched:
            # "Type" may as well say "undead", so its cells decide.
            written = {text_of(grid.cell(row, at)) for row in range(header + 1, len(grid.rows))} - {""}
            if written and all(choice_of(SHEET_KINDS, cell) for cell in written):
                matched[at] = kind
    return [*(column.key for column in matched), *[STRAY] * (grid.width - len(headings))]
