"""What a campaign file holds, piece by piece. `Campaign` adds whatever reaches across the pieces."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from database import encounters
from database.errors import StorageError
from database.file import CampaignFile
from gm_assistant import systems
from gm_assistant.rules.core.documents import documents_of
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.services.fights.encounters import Encounters
from gm_assistant.services.fights.history import History
from gm_assistant.services.library.books import Books
from gm_assistant.services.library.roster import Roster
from gm_assistant.services.storage.store import Store


class Contents(ABC):
    def __init__(self, file: CampaignFile) -> None:
        self.store = Store(file)
        name = self.store.setting("system")
        if name not in systems.names():
            raise StorageError("newer" if name else "damaged", file.path)
        self.system = systems.get(name)
        with self.store.reading():
            self.house_rules = self.system.ruleset.house_rules_type.model_validate(
                self.store.setting("house_rules")
            )
        self.encounters = Encounters(self.store)
        self.roster = Roster(self.store, self.system.ruleset.sheet_type, self._sheets_changed)
        self.books = Books(self.store, self.system.shelves, self.system.stock)
        self._histories: dict[int, History] = {}

    @property
    def path(self) -> Path:
        return self.store.file.path

    @property
    def title(self) -> str:
        return str(self.store.setting("title") or self.path.stem)

    @property
    def party_id(self) -> int | None:
        """The encounter that holds the party, if there is one."""
        return next((it.id for it in self.encounters.of("party")), None)

    def history(self, id: int) -> History:
        """The steps of an encounter that has been started."""
        if id not in self._histories:
            self._histories[id] = History(self.store, self.encounters, self.system.ruleset, id)
        return self._histories[id]

    def open_fight(self, id: int, fight: AnyFight) -> None:
        with self.store.writing() as sql:
            encounters.open_fight(sql, id, documents_of(self.system.ruleset, fight))
            self.store.on_failure(lambda: self._histories.pop(id, None))

    @abstractmethod
    def set_house_rules(self, rules: HouseRules) -> None: ...

    @abstractmethod
    def _sheets_changed(self, ids: Sequence[int]) -> None:
        """Called inside the transaction that changes them."""
