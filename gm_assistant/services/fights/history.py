"""A fight's stored steps and its cursor. Moving the cursor applies a stored difference, and runs no rule."""

import time
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from database import encounters, nights
from gm_assistant.rules.core.documents import (
    Change,
    Document,
    Documents,
    change_to,
    departed,
    documents_of,
    fight_of,
    fitted,
    parts_after,
    with_parts,
)
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.services.fights.days import today
from gm_assistant.services.fights.encounters import EncounterFields, Encounters
from gm_assistant.services.storage.store import Store
from gm_assistant.text.records import Record

RECENT_STEPS = 30
_PAGE = 500
# The `do` of the two entries that an amendment leaves, and that change nothing themselves (GM-8).
AMENDED, DROPPED = "amended", "dropped"


class Twin(TypedDict):
    """The step of another encounter that is undone and redone with this one. Both carry the token."""

    encounter: int
    token: str


class Entry(NamedTuple):
    number: int
    events: list[Record]
    change: Change
    # How to play it again: the scenario step, with its dice. Empty for a step that no rule made.
    direction: Document
    link: Twin | None = None
    # Of an ending: the edits that the fight did not follow, and so must not get when it is taken up again.
    declined: dict[str, str] | None = None
    # Of an amendment: the other version of the steps just before it, for undo and redo to swap in.
    replaced: list[Document] | None = None

    @property
    def body(self) -> Document:
        """As it is stored."""
        return {
            name: value for name, value in self._asdict().items() if name != "number" and value is not None
        }

    @property
    def is_played(self) -> bool:
        """Whether `direction` is a step of a scenario."""
        return self.direction.get("do") not in (None, AMENDED, DROPPED)

    @property
    def automatic(self) -> bool:
        """Taken by the app, to follow a change to the roster or the house rules."""
        return "automatic" in self.direction

    @property
    def attached(self) -> bool:
        """Taken by the same key as the step before it, and so undone and redone with that one."""
        return "attached" in self.direction


class Departure(NamedTuple):
    number: int  # of the step
    one: Combatant  # as they were before it
    automatic: bool


class _Position(NamedTuple):
    fight: AnyFight
    documents: Documents
    recent: tuple[Entry, ...]  # the last steps in force
    cursor: int
    length: int
    departures: tuple[Departure, ...] | None = None  # None until asked for


class History:
    def __init__(self, store: Store, listing: Encounters, ruleset: Ruleset, id: int) -> None:
        self._store = store
        self._listing = listing
        self._ruleset = ruleset
        self.id = id
        self.rewrites = 0  # rises whenever steps before the last may have changed
        cursor = listing[id].cursor
        with store.reading() as sql:
            documents = encounters.parts(sql, id)
            recent = tuple(self.entries(max(1, cursor - RECENT_STEPS + 1), cursor))
            self._at = _Position(
                fight_of(ruleset, documents), documents, recent, cursor, encounters.step_count(sql, id)
            )

    @property
    def fight(self) -> AnyFight:
        return self._at.fight

    @property
    def cursor(self) -> int:
        """How many steps are in force."""
        return self._at.cursor

    @property
    def recent(self) -> tuple[Entry, ...]:
        return self._at.recent

    @property
    def last(self) -> Entry | None:
        return self._at.recent[-1] if self._at.recent else None

    @property
    def can_redo(self) -> bool:
        return self.cursor < self._at.length

    @property
    def undone(self) -> Entry | None:
        """The step that redo would bring back."""
        return next(self.entries(self.cursor + 1, self.cursor + 1)) if self.can_redo else None

    def opening(self) -> AnyFight:
        with self._store.reading() as sql:
            return fight_of(self._ruleset, encounters.opening(sql, self.id))

    def fight_after(self, number: int) -> AnyFight:
        """The fight as that step left it."""
        return fight_of(self._ruleset, self.documents_after(number))

    def documents_after(self, number: int) -> Documents:
        documents = self._at.documents
        for entry in reversed(list(self.entries(number + 1))):
            documents = with_parts(documents, parts_after(documents, entry.change, backwards=True))
        return documents

    def first_states(self) -> dict[str, Combatant]:
        """Everyone who has been in the fight, as they first entered it."""
        first: dict[str, Combatant] = {}
        for _, one in self.fittings():
            first.setdefault(one.id, one)
        return first

    def fittings(self) -> Iterator[tuple[AnyFight, Combatant]]:
        """Each time that someone entered the fight or was given another sheet, with the fight just then."""
        with self._store.reading() as sql:
            documents = encounters.opening(sql, self.id)
            fight = fight_of(self._ruleset, documents)
        yield from ((fight, one) for one in fight.who.values())
        unread: dict[str, Document | None] = {}
        for entry in self.entries():
            parts = parts_after(documents, entry.change)
            documents, unread = with_parts(documents, parts), unread | parts
            if ids := fitted(entry.change):
                fight, unread = fight_of(self._ruleset, unread, fight), {}
                yield from ((fight, one) for one in fight.present(ids))

    def departures(self) -> tuple[Departure, ...]:
        """The log is read for these once; from then on each step keeps them up to date."""
        if not self.fight.gone:
            return ()
        found = self._at.departures
        if found is None:
            found = tuple(left for entry in self.entries() for left in self._departures_in(entry))
            self._at = self._at._replace(departures=found)
        return found

    def _departures_in(self, entry: Entry) -> list[Departure]:
        return [
            Departure(entry.number, one, entry.automatic) for one in departed(self._ruleset, entry.change)
        ]

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        last = self.cursor if last is None else last
        for start in range(first, last + 1, _PAGE):
            with self._store.reading() as sql:
                bodies = encounters.steps(sql, self.id, start, min(last, start + _PAGE - 1))
                page = [Entry(number, **body) for number, body in enumerate(bodies, start)]
            yield from page

    def append(
        self,
        fight: AnyFight,
        events: list[Record],
        direction: Document,
        link: Twin | None = None,
        declined: dict[str, str] | None = None,
    ) -> Entry:
        at = self._at
        parts = documents_of(self._ruleset, fight, at.fight, at.documents)
        entry = Entry(at.cursor + 1, events, change_to(at.documents, parts), direction, link, declined)
        with self._store.writing() as sql:
            if at.length > at.cursor:
                encounters.drop_steps_after(sql, self.id, at.cursor)
            encounters.add_step(sql, self.id, entry.number, entry.body)
            # The party's half of a fight's ending is no play of its own.
            if not entry.automatic and not (link and self._listing[self.id].status == "party"):
                nights.note_step(sql, self.id, entry.number, today())
            changed = {key: parts[key] for key in entry.change}
            self._move(
                fight, changed, (*at.recent, entry), entry.number, entry.number, played=not entry.automatic
            )
        return entry

    def rewrite(self, entries: list[Entry], events: list[Record]) -> Entry:
        """Put these in place of the last steps, and add the step whose undo puts those back."""
        with self._store.writing():
            amendment = self.append(self.fight, events, {"do": AMENDED})
            self._swap(amendment._replace(replaced=[entry.body for entry in entries]), amendment.number)
        return self.recent[-1]

    def _swap(self, amendment: Entry, cursor: int) -> None:
        """Exchange the steps before an amendment for those that it holds."""
        at, bodies = self._at, amendment.replaced or []
        first = amendment.number - len(bodies)
        held = [entry.body for entry in self.entries(first, amendment.number - 1)]
        documents = self.documents_after(first - 1)
        for body in bodies:
            documents = with_parts(documents, parts_after(documents, body["change"]))
        keys = documents.keys() | at.documents.keys()
        parts = {key: documents.get(key) for key in keys if documents.get(key) != at.documents.get(key)}
        with self._store.writing() as sql:
            encounters.replace_steps(sql, self.id, first, [*bodies, amendment._replace(replaced=held).body])
            recent = tuple(self.entries(max(1, cursor - RECENT_STEPS + 1), cursor))
            self._store.remember(self, "_at", at._replace(departures=None))
            self._move(fight_of(self._ruleset, documents), parts, recent, cursor, at.length, played=True)
        self.rewrites += 1

    def step_back(self) -> None:
        if self.last and self.last.replaced:
            self._swap(self.last, self.cursor - 1)
        else:
            self._back(self._at.length, played=True)

    def drop_last(self) -> None:
        """Take back a step of the app's own, and forget it."""
        with self._store.writing() as sql:
            self._back(self.cursor - 1, played=False)
            encounters.drop_steps_after(sql, self.id, self.cursor)

    def _back(self, length: int, *, played: bool) -> None:
        at = self._at
        entry, earliest = at.recent[-1], at.recent[0].number
        recent = at.recent[:-1]
        if len(recent) < RECENT_STEPS // 2 and earliest > 1:
            recent = (*self.entries(max(1, earliest - RECENT_STEPS // 2), earliest - 1), *recent)
        parts = parts_after(at.documents, entry.change, backwards=True)
        self._move(
            fight_of(self._ruleset, parts, at.fight), parts, recent, at.cursor - 1, length, played=played
        )

    def after(self, entry: Entry) -> AnyFight:
        """The fight as the step next in line would leave it."""
        return fight_of(self._ruleset, parts_after(self._at.documents, entry.change), self.fight)

    def step_forward(self, entry: Entry) -> None:
        if entry.replaced:
            self._swap(entry, entry.number)
            return
        at = self._at
        self._move(
            self.after(entry),
            parts_after(at.documents, entry.change),
            (*at.recent, entry),
            at.cursor + 1,
            at.length,
            played=not entry.automatic,
        )

    def _move(
        self,
        fight: AnyFight,
        parts: dict[str, Document | None],
        recent: tuple[Entry, ...],
        cursor: int,
        length: int,
        *,
        played: bool,
    ) -> None:
        """A step of the app's own is not `played`: it does not make this the GM's latest fight."""
        documents = with_parts(self._at.documents, parts)
        departures = self._at.departures
        if departures is not None:
            more = self._departures_in(recent[-1]) if cursor > self.cursor else []
            departures = (*(left for left in departures if left.number <= cursor), *more)
        listed = EncounterFields(cursor=cursor)
        if played:
            listed["played_at"] = self._listing.next_moment(time.time())
        if fight.over != self._at.fight.over and self._listing[self.id].status != "party":
            listed["status"] = "finished" if fight.over else "running"
        with self._store.writing() as sql:
            encounters.put_parts(sql, self.id, parts)
            self._listing.change(self.id, **listed)
            self._store.remember(
                self, "_at", _Position(fight, documents, recent[-RECENT_STEPS:], cursor, length, departures)
            )
