"""The parts of a sheet that hold several entries: Skills, spells, counters."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import ValidationError

from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem, problems_of
from ui.desk import Desk
from ui.roster.entries import Entries, Entry
from ui.roster.summaries import NAME_WIDTH
from ui.widgets.buttons import Button
from ui.widgets.finder import Find, Finder
from ui.widgets.layout import row
from ui.widgets.name_fields import Known, NameLine
from ui.widgets.parts import Line, Record


class Shelved(Entries):
    """Entries that can be taken from one of the campaign's books, and put into it."""

    def __init__(
        self,
        title: str,
        make: Callable[[], Record],
        desk: Desk,
        shelf: str,
        book: str,
        describe: Callable[[Any], str],
    ) -> None:
        super().__init__(title, make)
        self._desk, self._shelf, self._book, self._describe = desk, shelf, book, describe
        self._model = desk.campaign.books.shelves[shelf]
        self.book_button = Button(f"{book}…", self._open_book, tone="flat", hint=tr("roster.take_from_book"))
        self.heading.insertWidget(2, self.book_button)

    def describe(self, entry: Entry) -> str:
        try:
            return self._describe(self._model.model_validate(entry))
        except ValidationError:
            return ""

    def buttons(self) -> list[Button]:
        hint = tr("roster.put_in_book", book=self._book)
        return [Button("⇪", self._shelve, tone="flat", hint=hint), *super().buttons()]

    def _open_book(self) -> None:
        books = self._desk.campaign.books
        finds = [
            Find(
                entry.name,
                self._describe(entry),
                partial(self._take, entry.model_dump(mode="json", exclude_defaults=True)),
                discard=partial(self._desk.store, partial(books.remove, self._shelf, entry.name)),
            )
            for entry in books.entries(self._shelf)
        ]
        Finder(self, self._book, finds, tr("roster.empty_book")).open()

    def _take(self, entry: Entry) -> None:
        namesakes = (index for index, it in enumerate(self.entries) if it.get("name") == entry["name"])
        index = next(namesakes, len(self.entries))
        if "count" in self._model.model_fields:
            # How many the book's first owner had, and whether they wore it, says nothing of this one.
            own, had = self._desk.campaign.system.own_fields[self._shelf], (*self.entries, {})[index]
            entry = {field: it for field, it in entry.items() if field not in own}
            entry |= {field: had[field] for field in own if field in had}
        self.replace(index, entry)

    def _shelve(self) -> None:
        try:
            entry: Any = self._model.model_validate(self.form.get() or {})
        except ValidationError as error:
            self._desk.said.emit(problems_of(error)[0].message, True)
            return
        if self._desk.store(partial(self._desk.campaign.books.put, self._shelf, entry)):
            self._desk.said.emit(tr("roster.shelved", name=entry.name, book=self._book), False)


class Pairs(Entries):
    """A table of names and values. One with a name lacking or repeated stays a list, and so is not valid."""

    def __init__(self, title: str, value_width: int = 56, *, known: Known = tuple) -> None:
        """`known` are names to complete."""
        super().__init__(title, self.make_form, value_width=value_width)
        self._blank = "0" if value_width < 100 else ""
        self._value_width, self._known = value_width, known

    def make_form(self) -> Record:
        record, called = Record(), tr("tools.name")
        name = record.add("name", NameLine("", self._known, NAME_WIDTH, prompt=called, hint=called))
        record.setLayout(row(name, record.add("value", self.value_field()), gap=3))
        return record

    def value_field(self) -> Line:
        return Line("", self._value_width, hint=tr("roster.value"))

    def describe(self, entry: Entry) -> str:
        return str(entry.get("value", self._blank))

    def get(self) -> Any:
        table = {pair.get("name", ""): pair.get("value", self._blank) for pair in self.entries}
        return (table or None) if len(table) == len(self.entries) and "" not in table else super().get()

    def put(self, value: Any) -> None:
        if isinstance(value, dict):
            value = [{"name": name, "value": it} for name, it in value.items()]
        super().put(value)

    def blame(self, problems: list[Problem]) -> list[Problem]:
        placed, first = [], dict[str | int, int]()
        for index, pair in enumerate(self.entries):
            name = pair.get("name", "")
            if first.setdefault(name, index) != index or not name:
                message = tr("problem.repeated", name=name) if name else tr("problem.missing")
                placed.append(Problem((index, "name"), message))
        placed += [Problem((first[it.place[0]], "value"), it.message) for it in problems if it.place]
        return super().blame(placed)
