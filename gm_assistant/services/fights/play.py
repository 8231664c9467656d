"""Taking steps in one fight: run the rule, store the step, undo and redo."""

from database import encounters
from gm_assistant.formats.directions import direction_of
from gm_assistant.rules.core.answers import Answers
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.documents import Document, arrived
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.model import fold
from gm_assistant.services.fights import edits, party
from gm_assistant.services.fights.history import Entry
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.text.catalog import LANGUAGES, speaking
from gm_assistant.text.records import Record, record_of
from gm_assistant.text.sentences import line_of


class Play(Logbook):
    """Get one from `Campaign.play`. Its methods raise `Refused`, `Question` or `StorageError`."""

    def snapshot(self) -> Document:
        return self.system.ruleset.snapshot(self.fight)

    def do(self, command: Command, answers: Answers, *, force: bool = False, attached: bool = False) -> Entry:
        step = self.system.ruleset.run(self.fight, command, answers, force)
        direction = direction_of(command, step) | ({"attached": True} if attached else {})
        return self._store(step.fight, [record_of(event) for event in step.events], direction)

    def undo(self) -> Entry:
        entry = self.history.last
        if entry is None:
            raise Refused([meaningless("refusal.nothing_to_undo", "GM-4")])
        partner = self._partner(entry)
        with self.campaign.store.writing():
            if partner:
                partner._undo_twin_of(entry)
            self._step_back(entry)
            return self.undo() if entry.attached else entry

    def _step_back(self, entry: Entry) -> None:
        """A fight whose ending is undone gets the edits made since, and the ending can still be redone."""
        from gm_assistant.services.fights import rewards

        history, was_over = self.history, self.fight.over
        history.step_back()
        if self.is_party:
            return
        if rewards.is_reward(entry):
            rewards.take_back(self, entry)
        elif was_over:
            cursor = history.cursor
            edits.follow_since(self, entry.declined or {})
            if history.cursor > cursor:
                history.append(
                    history.after(entry), entry.events, entry.direction, entry.link, entry.declined
                )
                history.step_back()

    def _undo_twin_of(self, entry: Entry) -> None:
        """The app's own steps since then, as for an edited sheet, are taken again afterwards."""
        from gm_assistant.services.fights import rewards

        before, history = self.fight, self.history
        cursor = history.cursor
        while history.last and history.last.automatic:
            history.step_back()
        twin = history.last
        if twin is None or not _linked(entry, twin):
            if not self.is_party and twin and rewards.is_reward(twin):
                raise Refused([meaningless("reward.undo_in_fight", "GM-4", fight=self.name)])
            whose = "reward" if self.is_party and rewards.is_reward(entry) else "refusal"
            raise Refused([meaningless(f"{whose}.party_moved_on", "GM-4")])
        followed_edits = history.cursor < cursor
        self._step_back(twin)
        if followed_edits:
            edits.follow_house_rules(self)
            everyone = (*before.who.values(), *self.fight.who.values())
            edits.follow_sheets(self, (one.sheet_id for one in everyone))
        elif self.is_party:
            # One who came home with a deleted sheet may have had it restored since.
            self._follow_arrivals(twin)

    def redo(self) -> Entry:
        from gm_assistant.services.fights import rewards

        entry = self.history.undone
        if entry is None:
            raise Refused([meaningless("refusal.nothing_to_redo", "GM-4")])
        partner = self._partner(entry)
        twin = partner.history.undone if partner else None
        if not self.is_party and rewards.is_reward(entry) and not _linked(entry, twin):
            rewards.give_again(self, entry)
            return entry
        if partner and not _linked(entry, twin):
            if self.is_party:
                raise Refused([meaningless("refusal.fight_moved_on", "GM-4")])
            # The party has gone on since this ending was undone, so it is carried back afresh.
            return self._store(self.history.after(entry), entry.events, entry.direction)
        with self.campaign.store.writing():
            self.history.step_forward(entry)
            if partner and twin:
                partner.history.step_forward(twin)
                home, half = (self, entry) if self.is_party else (partner, twin)
                home._follow_arrivals(half)
            while (following := self.history.undone) and following.attached:
                self.history.step_forward(following)
        return entry

    def _store(self, fight: AnyFight, events: list[Record], direction: Document) -> Entry:
        if not fight.over or self.is_party:
            return self.history.append(fight, events, direction)
        with self.campaign.store.writing() as sql:
            link = party.carry_back(self, fight) if self.system.party else None
            entry = self.history.append(fight, events, direction, link, edits.declined(self) or None)
            encounters.set_search_key(sql, self.id, self._search_key())
            if (home := self._partner(entry)) and home.history.last:
                home._follow_arrivals(home.history.last)
        return entry

    def _follow_arrivals(self, homecoming: Entry) -> None:
        """The sheets of those whom an ending brings to the party may have been edited or deleted."""
        arrivals = arrived(self.system.ruleset, homecoming.change)
        edits.follow_sheets(self, (one.sheet_id for one in arrivals), just_home=True)

    def _partner(self, entry: Entry) -> "Play | None":
        return Play(self.campaign, entry.link["encounter"]) if entry.link else None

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
