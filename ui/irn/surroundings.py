"""What an entry may name: what its sheet has as it is typed, or in the library what any sheet has."""

from collections.abc import Iterable
from functools import cached_property

from PySide6.QtCore import QObject

from gm_assistant.rules.core.model import fold
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.library.survey import some_sheets
from gm_assistant.text.catalog import tr
from gm_assistant.text.collation import natural
from gm_assistant.views.core.formula_help import Scope
from gm_assistant.views.irn.formula_scopes import entry_scope, library_scope
from ui.desk import Desk
from ui.widgets.parts import Record


def _each_once(names: Iterable[str | None]) -> list[str]:
    return sorted({fold(name): name for name in names if name}.values(), key=natural)


class Surroundings(QObject):
    def __init__(self, desk: Desk, sheet: Record | None = None) -> None:
        super().__init__(sheet or desk)
        self.sheet = sheet
        self._campaign = desk.campaign
        desk.stored.connect(self._forget)
        desk.went.connect(self._forget)

    def conditions(self) -> list[str]:
        return _each_once(it.name for it in self._rules.conditions)

    def skills(self) -> list[str]:
        return self._entry_names("skills")

    def payables(self) -> list[str]:
        counters = self._entry_names("counters") if self.sheet else self.counters()
        return [*counters, *self._entry_names("items"), tr("irn_sheet.life").lower()]

    def has_reserves(self) -> bool:
        """Whether the sheet has a counter with a maximum, which its spells most likely spend."""
        return self.sheet is None or "maxima" in (self.sheet.get() or {})

    def counters(self) -> list[str]:
        return _each_once(name for sheet in self._sheets for name in (*sheet.counters, *sheet.maxima))

    def damage_types(self) -> list[str]:
        books = self._campaign.books
        entries = [it for shelf in books.shelves for it in books.entries(shelf)]
        entries += [it for sheet in self._sheets for shelf in books.shelves for it in getattr(sheet, shelf)]
        entries += [it.use for it in entries if getattr(it, "use", None)]
        taken = (name for sheet in self._sheets for name in sheet.takes)
        return _each_once((*taken, *(it.damage_type for it in entries)))

    def scope(self, *, rank: object = None, skill: str | None = None, strike: bool = False) -> Scope:
        if self.sheet is None:
            return self.any_scope(check=False, strike=strike)
        return entry_scope(self.sheet.get() or {}, rank, strike=strike, rules=self._rules, skill=skill)

    def any_scope(self, *, check: bool, strike: bool = False) -> Scope:
        return library_scope(self._sheets, self._rules, check=check, strike=strike)

    @property
    def _rules(self) -> IrnRules:
        assert isinstance(self._campaign.house_rules, IrnRules)
        return self._campaign.house_rules

    @cached_property
    def _sheets(self) -> list[IrnSheet]:
        return [it for it in some_sheets(self._campaign.roster) if isinstance(it, IrnSheet)]

    def _entry_names(self, field: str) -> list[str]:
        if self.sheet is None:
            return [it.name for it in self._campaign.books.entries(field)]
        typed = self.sheet.parts[field].get() or ()
        return _each_once(it if isinstance(it, str) else it.get("name") for it in typed)

    def _forget(self) -> None:
        vars(self).pop("_sheets", None)
