"""Taking steps in one fight: run the rule, store the step, undo and redo."""

from random import Random
from typing import TYPE_CHECKING, Any

from database import encounters
from gm_assistant.formats.directions import direction_of
from gm_assistant.rules.core.answers import Answers, ScriptedAnswers
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.documents import arrived
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.model import fold
from gm_assistant.services.fights import edits, party
from gm_assistant.services.fights.history import Entry, History
from gm_assistant.text.catalog import LANGUAGES, speaking
from gm_assistant.text.records import Record, record_of
from gm_assistant.text.sentences import line_of

if TYPE_CHECKING:
    from gm_assistant.services.campaign import Campaign


class Play:
    """Get one from `Campaign.play`. Its methods raise `Refused`, `Question` or `StorageError`."""

    def __init__(self, campaign: "Campaign", id: int) -> None:
        self.campaign = campaign
        self.system = campaign.system
        self.id = id
        self.history = History(campaign.store, campaign.encounters, self.system.ruleset, id)

    @property
    def fight(self) -> Any:
        return self.history.fight

    @property
    def name(self) -> str:
        return self.campaign.encounters[self.id].name

    @property
    def is_party(self) -> bool:
        return self.campaign.encounters[self.id].status == "party"

    def snapshot(self) -> dict[str, Any]:
        return self.system.ruleset.snapshot(self.fight)

    def do(self, command: Command, answers: Answers, *, force: bool = False) -> Entry:
        step = self.system.ruleset.run(self.fight, command, answers, force)
        return self._store(
            step.fight, [record_of(event) for event in step.events], direction_of(command, step)
        )

    def do_by_itself(self, do: str, **fields: Any) -> None:
        """A step that the app takes, with no question to the GM."""
        command = self.system.ruleset.command(do, **fields)
        step = self.system.ruleset.run(self.fight, command, ScriptedAnswers(Random()))
        direction = direction_of(command, step) | {"automatic": True}
        self._store(step.fight, [record_of(event) for event in step.events], direction)

    def undo(self) -> Entry:
        entry = self.history.last
        if entry is None:
            raise Refused([meaningless("refusal.nothing_to_undo", "GM-4")])
        partner = self._partner(entry)
        with self.campaign.store.write():
            if partner:
                partner._undo_twin_of(entry)
            self.history.step_back()
        return entry

    def _undo_twin_of(self, entry: Entry) -> None:
        """The app's own steps since then, as for an edited sheet, are taken again afterwards."""
        before, history = self.fight, self.history
        cursor = history.cursor
        while history.last and history.last.automatic:
            history.step_back()
        if not _linked(entry, history.last):
            raise Refused([meaningless("refusal.party_moved_on", "GM-4")])
        history.step_back()
        if history.cursor < cursor - 1:
            everyone = (*before.who.values(), *self.fight.who.values())
            edits.note(self.campaign.store, self.id, (one.sheet_id for one in everyone))
            edits.follow_house_rules(self)

    def redo(self) -> Entry:
        entry = self.history.undone
        if entry is None:
            raise Refused([meaningless("refusal.nothing_to_redo", "GM-4")])
        partner = self._partner(entry)
        twin = partner.history.undone if partner else None
        if partner and not _linked(entry, twin):
            if self.is_party:
                raise Refused([meaningless("refusal.fight_moved_on", "GM-4")])
            # The party has gone on since this ending was undone, so it is carried back afresh.
            return self._store(self.history.after(entry), entry.events, entry.direction)
        with self.campaign.store.write():
            self.history.step_forward(entry)
            if partner and twin:
                partner.history.step_forward(twin)
                # The sheets of those whom the ending brings to the party may have changed since.
                home, half = (self, entry) if self.is_party else (partner, twin)
                newcomers = arrived(self.system.ruleset, half.change)
                edits.note(self.campaign.store, home.id, (one.sheet_id for one in newcomers))
        return entry

    def _store(self, fight: Any, events: list[Record], direction: dict[str, Any]) -> Entry:
        if not fight.over:
            return self.history.append(fight, events, direction)
        with self.campaign.store.write() as sql:
            link = party.carry_back(self, fight) if self.system.party else None
            entry = self.history.append(fight, events, direction, link)
            encounters.set_search_key(sql, self.id, self._search_key())
        return entry

    def _partner(self, entry: Entry) -> "Play | None":
        return self.campaign.play(entry.link["encounter"]) if entry.link else None

    def _search_key(self) -> str:
        """Every word of the log once, in both languages."""
        records = [record for entry in self.history.entries() for record in entry.events]
        words = {word for one in self.fight.who.values() for word in fold(one.name).split()}
        for language in LANGUAGES:
            with speaking(language):
                words.update(fold(" ".join(str(line_of(record)) for record in records)).split())
        return " ".join(sorted(words))


def _linked(entry: Entry, other: Entry | None) -> bool:
    return bool(entry.link and other and other.link and entry.link["token"] == other.link["token"])
