"""One campaign: a file, its rule system, and the way to everything in it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from database import maps
from database.errors import StorageError
from database.file import CampaignFile
from database.payloads import to_text
from gm_assistant import systems
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.fight import AnyFight, Entrant
from gm_assistant.rules.core.formulas.faults import grouped
from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.services.fights import edits, lineups
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.encounters import Encounter, Group
from gm_assistant.services.fights.play import Play
from gm_assistant.services.new_names import NAMES_TOLD
from gm_assistant.services.storage import kept_seats

if TYPE_CHECKING:
    from gm_assistant.services.library.sheet_history import SheetHistory
    from gm_assistant.services.maps.atlas import Atlas

SUFFIX = ".gmcampaign"


class Campaign(Contents):
    """Made by `create` or `open`. Every change is on disk when its method returns."""

    def __init__(self, file: CampaignFile) -> None:
        self._plays: dict[int, Play] = {}
        try:
            super().__init__(file)
            # A file that cannot be written can still be read.
            with suppress(StorageError):
                self._bring_party_up_to_date()
        except BaseException:
            file.close()
            raise
        file.let_go()  # a program may open a campaign in one thread for another to use

    @cached_property
    def sheet_history(self) -> "SheetHistory":
        from gm_assistant.services.fights.present import counters_at_home
        from gm_assistant.services.library.sheet_history import SheetHistory

        return SheetHistory(self.store, self.roster, partial(counters_at_home, self))

    @classmethod
    def create(
        cls,
        path: Path | str,
        system: str,
        title: str,
        *,
        rules: HouseRules | None = None,
        backup_root: Path | None = None,
    ) -> Self:
        rules = rules or systems.get(system).ruleset.house_rules_type()
        first = {
            "system": system,
            "title": title,
            "house_rules": rules.model_dump(mode="json"),
            NAMES_TOLD: True,
        }
        file = CampaignFile.create(
            Path(path), {key: to_text(value) for key, value in first.items()}, backup_root=backup_root
        )
        kept_seats.forget(Path(path))  # they were those of a campaign that has been deleted
        return cls(file)

    @classmethod
    def open(cls, path: Path | str, *, writer: bool = True, backup_root: Path | None = None) -> Self:
        return cls(CampaignFile.open(Path(path), writer=writer, backup_root=backup_root))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.file.close()

    @cached_property
    def maps(self) -> "Atlas":
        from gm_assistant.services.maps.atlas import Atlas

        return Atlas(self)

    def rename(self, title: str) -> None:
        self.store.set("title", title.strip()[: limits.NAME_LENGTH])

    def carry_on_at(self, path: Path) -> None:
        """Go on in a new file that holds every stored step, even if the old one is gone."""
        self.store.file.carry_on_at(path)

    def set_house_rules(self, rules: HouseRules) -> None:
        """Reaches each running fight as a step; finished fights keep theirs."""
        with self.store.writing():
            self.store.set("house_rules", rules.model_dump(mode="json"))
            self.store.remember(self, "house_rules", rules)
            for encounter in (*self._unfinished(), *self.encounters.of("party")):
                edits.follow_house_rules(self.play(encounter.id))

    def play(self, id: int) -> Play:
        """The fight of an encounter that has been started."""
        if id not in self._plays or self._plays[id].history is not self.history(id):
            self._plays[id] = Play(self, id)
        return self._plays[id]

    def current(self) -> Play | None:
        """The fight that the GM has in front of them."""
        last = self.encounters.last_played()
        return self.play(last.id) if last else None

    def entrants(self, lineup: Sequence[Group], fight: AnyFight | None = None) -> list[Entrant]:
        """The lineup as it would enter a fight now: named, and wounded as the party is."""
        return lineups.entrants(self, lineup, fight or self.system.ruleset.new_fight(self.house_rules))

    def warnings(self, lineup: Sequence[Group]) -> list[Reason]:
        sheets = self.roster.get_many([group.sheet_id for group in lineup]).values()
        of_sheet = self.system.ruleset.sheet_warnings
        return grouped(it for sheet in sheets for it in of_sheet(sheet, self.house_rules))

    def opening_of(self, id: int, *, with_waves: bool = False) -> AnyFight:
        """The fight that a prepared encounter would start as. Its waves are added only to be given places."""
        lineup = self.encounters[id].lineup
        groups = [group for group in lineup if not group.round]
        if with_waves and sum(group.count for group in lineup) <= limits.COMBATANTS:
            groups += [group.as_wave(place) for place, group in enumerate(lineup, 1) if group.round]
        opening = self.system.ruleset.new_fight(self.house_rules, self.entrants(groups))
        with self.store.reading() as sql:
            on_a_map = maps.staging(sql, id) is not None
        return self.maps.staged(id, opening) if on_a_map else opening

    def start(self, id: int, fight: AnyFight | None = None) -> Play:
        """Start a prepared encounter, or go back to one that has begun."""
        with self.store.writing():
            if self.encounters[id].status == "prepared":
                self.open_fight(id, fight or self.opening_of(id))
                self.encounters.change(id, status="running")
            self.encounters.change(id, played_at=self.encounters.next_moment(time.time()))
        return self.play(id)

    def party(self) -> Play:
        """Only for a system that has one. It starts as the player characters, and follows their sheets."""
        self._bring_party_up_to_date()
        assert self.party_id is not None
        return self.play(self.party_id)

    def catch_up(self, play: Play) -> None:
        """Bring sheets edited since into the fight, each as a step of its own."""
        edits.catch_up(play)

    def join_command(
        self, play: Play, who: int | Sheet, count: int, side: str, *, gm_only: bool = False
    ) -> Command:
        """Adds a sheet of the roster (by id), or one made up on the spot, to a fight."""
        return lineups.join_command(play, who, count, side, gm_only=gm_only)

    def _unfinished(self) -> list[Encounter]:
        """Running fights, and those that would be if they were restored."""
        return [
            *self.encounters.of("running"),
            *(it for it in self.encounters.deleted() if it.status == "running"),
        ]

    def _sheets_changed(self, ids: Sequence[int]) -> None:
        for encounter in self._unfinished():
            edits.note(self.store, encounter.id, ids)
        if self.system.party and ids:
            edits.follow_at_once(self.party(), set(ids))

    def _bring_party_up_to_date(self) -> None:
        """Has work to do only in a new campaign, or one of format 1, whose party waited to be looked at."""
        if self.system.party is None:
            return
        if self.party_id is None:
            with self.store.writing():
                id = self.encounters.add("", status="party")
                self.open_fight(id, self.system.party.new_party(self.house_rules))
                edits.follow_sheets(self.play(id), (entry.id for entry in self.roster.search("", "pc")))
        elif edits.noted(self.store, self.party_id):
            edits.catch_up(self.play(self.party_id))
