"""One campaign: a file, its rule system, and the way to everything in it."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from database import encounters
from database.errors import StorageError
from database.file import CampaignFile
from database.payloads import to_text
from gm_assistant import systems
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.documents import documents_of
from gm_assistant.rules.core.events import Reason, Refused
from gm_assistant.rules.core.fight import Entrant, fresh_names
from gm_assistant.rules.core.ruleset import too_many_combatants
from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.services.fights import edits, party
from gm_assistant.services.fights.encounters import Encounters, Group
from gm_assistant.services.fights.play import Play
from gm_assistant.services.library.books import Books
from gm_assistant.services.library.roster import Roster
from gm_assistant.services.library.sheet_history import SheetHistory
from gm_assistant.services.storage.store import Store

SUFFIX = ".gmcampaign"


class Campaign:
    """Made by `create` or `open`. Every change is on disk when its method returns."""

    def __init__(self, file: CampaignFile) -> None:
        try:
            self.store = Store(file)
            name = self.store.setting("system")
            if name not in systems.names():
                raise StorageError("newer" if name else "damaged", file.path)
            self.system = systems.get(name)
            with self.store.read():
                self.house_rules = self.system.ruleset.house_rules_type.model_validate(
                    self.store.setting("house_rules")
                )
            self.encounters = Encounters(self.store)
        except BaseException:
            file.close()
            raise
        self.roster = Roster(self.store, self.system.ruleset.sheet_type, self._sheets_changed)
        self.sheet_history = SheetHistory(self.store, self.roster)
        self.books = Books(self.store, self.system.shelves)
        self._plays: dict[int, Play] = {}
        file.let_go()  # a program may open a campaign in one thread for another to use

    @classmethod
    def create(
        cls,
        path: Path,
        system: str,
        title: str,
        *,
        rules: HouseRules | None = None,
        backup_root: Path | None = None,
    ) -> Self:
        rules = rules or systems.get(system).ruleset.house_rules_type()
        first = {"system": system, "title": title, "house_rules": rules.model_dump(mode="json")}
        return cls(
            CampaignFile.create(
                path, {key: to_text(value) for key, value in first.items()}, backup_root=backup_root
            )
        )

    @classmethod
    def open(cls, path: Path, *, writer: bool = True, backup_root: Path | None = None) -> Self:
        return cls(CampaignFile.open(path, writer=writer, backup_root=backup_root))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.file.close()

    @property
    def path(self) -> Path:
        return self.store.file.path

    @property
    def title(self) -> str:
        return str(self.store.setting("title") or self.path.stem)

    def rename(self, title: str) -> None:
        self.store.set("title", title.strip()[: limits.NAME_LENGTH])

    def carry_on_at(self, path: Path) -> None:
        """Go on in a new file that holds every stored step, even if the old one is gone."""
        self.store.file.carry_on_at(path)

    def set_house_rules(self, rules: HouseRules) -> None:
        """Reaches each running fight as a step; finished fights keep theirs."""
        with self.store.write():
            self.store.set("house_rules", rules.model_dump(mode="json"))
            self.store.remember(self, "house_rules", rules)
            for encounter in self.encounters.of("running", "party"):
                edits.follow_house_rules(self.play(encounter.id))

    def play(self, id: int) -> Play:
        """The fight of an encounter that has been started."""
        if id not in self._plays:
            self._plays[id] = Play(self, id)
        return self._plays[id]

    def current(self) -> Play | None:
        """The fight that the GM has in front of them."""
        last = self.encounters.last_played()
        return self.play(last.id) if last else None

    def entrants(self, lineup: Sequence[Group], fight: Any = None) -> list[Entrant]:
        """The lineup as it would enter a fight now: named, and wounded as the party is."""
        fight = fight or self.system.ruleset.new_fight(self.house_rules)
        sheets = self.roster.get_many([group.sheet_id for group in lineup])
        taken = fight.taken_names()
        entrants: list[Entrant] = []
        for group in lineup:
            sheet = sheets[group.sheet_id]
            if sheet.kind != "template":
                # A named character who left comes back as the same one.
                taken -= {sheet.name} & {*fight.gone} - {*fight.who, *(it.id for it in entrants)}
            names = fresh_names(sheet.name, group.count, taken, gm_only=group.gm_only)
            taken.update(names)
            start = group.start | ({"gm_only": True} if group.gm_only else {})
            entrants += [Entrant(name, sheet, group.side, group.sheet_id, start) for name in names]
        return party.with_wounds(self, entrants, fight)

    def warnings(self, lineup: Sequence[Group]) -> list[Reason]:
        sheets = self.roster.get_many([group.sheet_id for group in lineup]).values()
        return [it for sheet in sheets for it in self.system.ruleset.sheet_warnings(sheet, self.house_rules)]

    def opening_of(self, id: int) -> Any:
        """The fight that a prepared encounter would start as."""
        return self.system.ruleset.new_fight(self.house_rules, self.entrants(self.encounters[id].lineup))

    def start(self, id: int, fight: Any = None) -> Play:
        """Start a prepared encounter, or go back to one that has begun."""
        with self.store.write():
            if self.encounters[id].status == "prepared":
                self._open(id, fight or self.opening_of(id))
                self.encounters.change(id, status="running")
            self.encounters.change(id, played_at=self.encounters.next_moment(time.time()))
        return self.play(id)

    def party(self) -> Play:
        """Only for a system that has one. It starts as the player characters, unhurt."""
        assert self.system.party
        found = self.encounters.of("party")
        if not found:
            with self.store.write():
                id = self.encounters.add("", status="party")
                self._open(id, self.system.party.new_party(self.house_rules))
                edits.note(self.store, id, (entry.id for entry in self.roster.search("", "pc")))
            found = self.encounters.of("party")
        play = self.play(found[0].id)
        self.catch_up(play)
        return play

    def catch_up(self, play: Play) -> None:
        """Bring sheets edited since into the fight, each as a step of its own."""
        edits.catch_up(play)

    def join_command(
        self, play: Play, who: int | Sheet, count: int, side: str, *, gm_only: bool = False
    ) -> Command:
        """Adds a sheet of the roster (by id), or one made up on the spot, to a fight."""
        if len(play.fight.who) + count > limits.COMBATANTS:
            raise Refused([too_many_combatants()])
        if isinstance(who, Sheet):
            names = fresh_names(who.name, count, play.fight.taken_names(), gm_only=gm_only)
            first = Entrant(names[0], who, side, start={"gm_only": True} if gm_only else {})
        else:
            entrants = self.entrants(
                [Group(sheet_id=who, side=side, count=count, gm_only=gm_only)], play.fight
            )
            first = party.as_they_left(play, entrants[0]) if count == 1 else entrants[0]
            names = [entrant.id for entrant in entrants]
        fields = {"sheet": first.sheet, "side": side, "sheet_id": first.sheet_id, "start": first.start or {}}
        return self.system.ruleset.command("join", actor=names[0], copies=names[1:], **fields)

    def _open(self, id: int, fight: Any) -> None:
        with self.store.write() as sql:
            encounters.open_fight(sql, id, documents_of(self.system.ruleset, fight))
            self.store.on_failure(lambda: self._plays.pop(id, None))

    def _sheets_changed(self, ids: Sequence[int]) -> None:
        restorable = [it for it in self.encounters.deleted() if it.status == "running"]
        for encounter in (*self.encounters.of("running", "party"), *restorable):
            edits.note(self.store, encounter.id, ids)
