"""Amending a stored step (GM-8).

The steps from that one on are rewritten under their own numbers, so the log reads as the amended fight.
One more step follows them and holds the steps that it replaced. Undoing it swaps them back.
"""

from gm_assistant.formats.directions import MARKS, direction_of
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.documents import change_to, documents_of, fight_of, parts_after, with_parts
from gm_assistant.rules.core.events import Event, Reason, Refused, Word, meaningless
from gm_assistant.rules.core.replay import Corrections, Replay, Taken, replay
from gm_assistant.services.fights.history import AMENDED, DROPPED, Entry
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.fights.recall import recall
from gm_assistant.text.catalog import template
from gm_assistant.text.records import Record, record_of


def _cannot(key: str) -> Refused:
    return Refused([meaningless(f"amend.{key}", "GM-8")])


def is_amendable(entry: Entry) -> bool:
    return entry.is_played and not entry.automatic


class Amendment:
    """The steps from one on, ready to be played again. Raises `Refused` for one that cannot be amended."""

    def __init__(self, play: Logbook, number: int) -> None:
        history = play.history
        if play.fight.over:
            raise _cannot("fight_over")
        if not 1 <= number <= history.cursor:
            raise _cannot("no_such_step")
        self.play = play
        self.number = number
        self.entries = {entry.number: entry for entry in history.entries(number)}
        self.steps: dict[int, Taken] = {}
        self.unfaithful: set[int] = set()  # stored under a rule that has been corrected since
        first = self.entries[number]
        if not is_amendable(first):
            raise _cannot("automatic" if first.automatic or not first.direction else "not_a_step")
        self._documents = history.documents_after(number - 1)
        self._recall()

    @property
    def command(self) -> Command:
        return self.steps[self.number].command

    def replay(self, command: Command, said: Corrections) -> Replay:
        return replay(self.play.system.ruleset, self.steps, command, said)

    def store(self, made: Replay) -> Entry:
        """Raises `Refused` unless every step that is refused now has been forced or dropped."""
        assert made.stopped_at is None
        if reasons := objections(made, self.number):
            raise Refused(reasons)
        rewritten = self.rewritten(made)
        was, now = self.entries[self.number].events, rewritten[0].events
        events = [record_of(Event("amend.amended", "GM-8", {"now": _headline(now), "was": _headline(was)}))]
        return self.play.history.rewrite(rewritten, events)

    def rewritten(self, made: Replay) -> list[Entry]:
        ruleset, documents = self.play.system.ruleset, self._documents
        entries = []
        for number, entry in self.entries.items():
            played = made.steps.get(number)
            if played is None:
                # An earlier amendment is undone only after this one, which then gives back what it held.
                entry = entry._replace(replaced=None)
            elif played.taken is None:
                event = Event("amend.dropped", "GM-8", {"what": _headline(entry.events)})
                entry = Entry(number, [record_of(event)], {}, {"do": DROPPED})
            elif played.step:
                parts = documents_of(ruleset, played.taken.after, played.taken.before)
                direction = direction_of(played.taken.command, played.step)
                direction |= {mark: True for mark in MARKS if mark in entry.direction}
                records = list(map(record_of, played.step.events))
                entry = Entry(number, records, change_to(documents, parts), direction)
            documents = with_parts(documents, parts_after(documents, entry.change))
            entries.append(entry)
        return entries

    def _recall(self) -> None:
        ruleset, documents = self.play.system.ruleset, self._documents
        before = fight_of(ruleset, documents)
        for number, entry in self.entries.items():
            if entry.direction.get("do") in (AMENDED, DROPPED):
                continue
            parts = parts_after(documents, entry.change)
            documents, after = with_parts(documents, parts), fight_of(ruleset, parts, before)
            recalled = None if entry.link else recall(ruleset, entry.direction, before, after)
            if recalled is None:
                raise _cannot("barred")
            self.steps[number], before = recalled.taken, after
            if not recalled.faithful:
                self.unfaithful.add(number)


def objections(made: Replay, first: int) -> list[Reason]:
    """All that still stands against an amendment. The amended step itself cannot be dropped."""
    return [
        reason
        for number, played in made.steps.items()
        if played.undecided or (number == first and played.taken is None)
        for reason in played.reasons
    ]


def _headline(records: list[Record]) -> Word | str:
    """A step in a line, in no language yet."""
    told = [record for record in records if record["key"] != "event.forced"]
    for ending in ("", "_detail"):
        for record in told:
            if template(record["key"] + ending):
                return Word(record["key"] + ending, record["values"])
    return ""
