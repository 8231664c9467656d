"""The form of one entry, which shows its common fields and offers the rest."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place, Problem
from ui.roster.entries import Entries
from ui.widgets.buttons import Button
from ui.widgets.menus import MenuItem, menu_of
from ui.widgets.parts import P, Record


class EntryForm(Record):
    """A field from `offer` shows once it is asked for or holds a value. Lay out `more` with the fields."""

    def __init__(self) -> None:
        super().__init__()
        self.more = Button(tr("roster.more_fields") + " ▾", self._show_offers, tone="flat")
        self._titles: dict[str, str] = {}
        self._asked: set[str] = set()
        self.changed.connect(self._fold)

    def offer(self, name: str, part: P, title: str) -> P:
        self._titles[name] = title
        return self.add(name, part)

    def is_common(self, name: str) -> bool:
        """Whether, given the other fields, this offered one shows even while it is empty."""
        return False

    def applies(self, name: str) -> bool:
        """Whether, given the other fields, the rules read this offered one."""
        return True

    def put(self, value: Mapping[str, Any] | None) -> None:
        super().put(value)
        self._asked = set()
        self._fold()

    def blame(self, problems: list[Problem]) -> list[Problem]:
        self._asked |= self._titles.keys() & {it.place[0] for it in problems if it.place}
        self._fold()
        return super().blame(problems)

    def reveal(self, place: Place) -> None:
        self._asked |= self._titles.keys() & set(place[:1])
        self._fold()
        super().reveal(place)

    def _offers(self) -> list[str]:
        return [name for name in self._titles if not self._shows(name) and self.applies(name)]

    def _shows(self, name: str) -> bool:
        return name in self._asked or (self.applies(name) and self.is_common(name))

    def _fold(self) -> None:
        # One that is emptied stays, so that it does not vanish under the cursor.
        self._asked |= {name for name in self._titles if self.parts[name].filled()}
        for name in self._titles:
            self.parts[name].setVisible(self._shows(name))
        self.more.setVisible(bool(self._offers()))

    def _take_up(self, name: str) -> None:
        """A list opens on its first entry, ready to be typed in."""
        self.reveal((name,))
        if isinstance(part := self.parts[name], Entries):
            part.append()

    def _show_offers(self) -> None:
        orders = [MenuItem(self._titles[name], "", partial(self._take_up, name)) for name in self._offers()]
        menu = menu_of(self, orders)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])
