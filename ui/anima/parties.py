"""The Parties tab: building a party, and starting a game between two."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit

from gm_assistant.rules.anima.additions import Addition
from gm_assistant.rules.anima.parties import SIZES, Member, Party, allegiance_of, breaches
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.club import games
from gm_assistant.services.club.parties import Parties
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text, say
from gm_assistant.views.anima import parties as words
from ui.anima.party_lists import Offers, PartyList
from ui.desk import Desk, Screen
from ui.theme.look import px
from ui.widgets.buttons import Button, Face
from ui.widgets.finder import Find, Finder
from ui.widgets.labels import label
from ui.widgets.layout import Flow, Panel, column, empty_state, holder, row, scrolling
from ui.widgets.lists import NameList
from ui.widgets.menus import MenuItem
from ui.widgets.pages import Pages


class PartiesScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.parties = Parties(desk.campaign)
        self.party: Party | None = None
        self._saved: list[Party] = []
        self._changes: list[tuple[Party | None, Party | None]] = []
        self.list = NameList(tr("app.parties"), self._row_chosen)
        self.name, self.levels = QLineEdit(), QLineEdit()
        self.name.setMaxLength(limits.NAME_LENGTH)
        self.levels.setFixedWidth(px(60))
        for field, title in ((self.name, "anima_party.name"), (self.levels, "anima_party.size")):
            field.setAccessibleName(tr(title))
            field.editingFinished.connect(self.flush)
        self.text = label(wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.members = PartyList(self.text.setText)
        self.offers = Offers(self.take, self.text.setText)
        self.members.selectionModel().currentRowChanged.connect(self._offer)
        self.totals, self.breaches = label("", "bold", wrap=True), label("", ink="harm", wrap=True)
        self._sizes = {size: Button(str(size), partial(self._change, size=size)) for size in SIZES}
        self._pages = Pages()
        self._lay_out()

    def _lay_out(self) -> None:
        new = partial(Button, tr("anima_party.new"), self.new, key="Ctrl+N")
        buttons = Flow(
            new(),
            self._pages.button(tr("app.duplicate"), self.duplicate),
            self._pages.button(tr("app.delete"), self.delete),
        )
        side = Panel((self.list, 1), buttons)
        side.setMinimumWidth(px(190))
        side.setMaximumWidth(px(240))
        actions = Flow(
            Button(tr("anima_party.remove"), self.remove, key="Del"),
            *(Button(item.label, item.run, key=item.key) for item in self._uses()[1:]),
            Button(tr("anima_party.play"), self._uses()[0].run, key="F5", tone="main"),
        )
        own = Panel(
            self.name,
            Flow(holder(row(label(tr("anima_party.size"), ink="muted"), self.levels)), *self._sizes.values()),
            (self.members, 1),
            self.totals,
            self.breaches,
            actions,
        )
        stock = column((self.offers, 3), (Panel(scrolling(self.text)), 2))
        self._pages.addWidget(empty_state(tr("anima_party.empty"), new(tone="main")))
        self._pages.addWidget(holder(row((own, 6), (stock, 5))))
        self.setLayout(row((side, 1), (holder(self._pages), 4)))

    def enter(self, what: object = None) -> None:
        self.parties = Parties(self.desk.campaign)
        self._show(what or self.showing())
        (self.offers.search if self.party else self.list).setFocus()

    def showing(self) -> str | None:
        return self.party.name if self.party else None

    def flush(self) -> bool:
        if self.party is None:
            return True
        typed = self.levels.text().strip()
        if not (is_size := typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= limits.NUMBER):
            self.levels.setText(str(self.party.size))
        name, size = self.name.text().strip() or self.party.name, int(self.levels.text())
        if (name, size) != (self.party.name, self.party.size) and not self._change(name=name, size=size):
            self.name.setText(self.party.name)
        if not is_size:
            self.desk.said.emit(tr("anima_party.bad_size", most=limits.NUMBER), True)
        return True

    def _uses(self) -> list[MenuItem]:
        uses: list[tuple[str, str, Callable[[], object]]] = [
            ("play", "F5", partial(self._against, self._play)),
            ("solo", "Shift+F5", partial(self._against, partial(self._play, solo=True))),
            ("simulate", "F6", partial(self._against, self._simulate)),
            ("print", "Ctrl+P", self.print),
        ]
        return [MenuItem(tr(f"anima_party.{it}"), key, run, "app.parties") for it, key, run in uses]

    def menu_items(self) -> list[MenuItem]:
        return [
            MenuItem(tr("anima_party.new"), "Ctrl+N", self.new, "app.parties"),
            MenuItem(tr("app.duplicate"), "Ctrl+D", self.duplicate, "app.parties"),
            MenuItem(tr("anima_party.add"), "Ins", self.offers.search.setFocus, "app.parties"),
            *self._uses(),
            MenuItem(tr("anima_party.take_back"), "Ctrl+Z", self.take_back, "app.parties"),
        ]

    def types(self, key: str) -> bool:
        searching = self.offers.search.hasFocus() and not self.offers.search.text()
        return not (searching and key in ("Del", "Ctrl+Z")) and key != "Enter" and super().types(key)

    def press(self, key: str) -> bool:
        if key == "Del":
            (self.delete if self.list.hasFocus() else self.remove)()
        elif key == "Enter" and (self.offers.search.hasFocus() or self.offers.list.hasFocus()):
            self.offers.take()
        elif key == "Enter" and not isinstance(self.focusWidget(), Button):
            self.flush()
            self.offers.search.setFocus()
        else:
            return super().press(key)
        return True

    def new(self) -> None:
        self.flush()
        size = self.party.size if self.party else Party.model_fields["size"].default
        self._add(Party(name=tr("anima_party.new_name"), size=size))

    def duplicate(self) -> None:
        if self.flush() and self.party:
            self._add(self.party)

    def delete(self) -> None:
        if (party := self.party) and self._replace(party, None):
            self.desk.said.emit(tr("app.deleted", name=party.name), False)

    def take_back(self) -> None:
        if self._changes:
            old, new = self._changes[-1]
            if self._replace(new, old):
                del self._changes[-2:]

    def take(self, what: int | Addition) -> None:
        """A sheet of the roster, or an addition for the party or for the selected character."""
        if (party := self.party) is None:
            return
        members, place = list(party.members), self.members.member
        if isinstance(what, int):
            if len(members) >= limits.COMBATANTS:
                self.desk.said.emit(tr("refusal.too_many_combatants", limit=limits.COMBATANTS), True)
            elif self._change(members=(*members, Member(sheet_id=what))):
                self.members.select(len(members))
        elif not what.is_carried:
            self._change(additions=tuple(dict.fromkeys((*party.additions, what.name))))
        elif place is None:
            self.desk.said.emit(tr("anima_party.pick_bearer", card=what.title), True)
        else:
            members[place] = self.parties.given(members[place], what)
            self._change(members=members)

    def remove(self) -> None:
        if not (self.party and (line := self.members.line)):
            return
        members = list(self.party.members)
        if line.member is None:
            self._change(additions=[it for it in self.party.additions if it != line.addition])
            return
        member = members.pop(line.member)
        if line.addition:
            members.insert(
                line.member, member.but(additions=[it for it in member.additions if it != line.addition])
            )
        self._change(members=members)

    def print(self) -> None:
        from ui.transfer.exporting import print_found

        if self.flush() and self.party:
            print_found(self, self.desk.campaign, self.parties.to_print(self.party), self.party.name)

    def _against(self, run: Callable[[Party, Party], object]) -> None:
        if self.flush() and (party := self.party):
            rivals = sorted(self._saved, key=lambda it: (it == party, it.size != party.size))
            finds = [Find(it.name, self._note(it), partial(run, party, it)) for it in rivals]
            Finder(self, tr("anima_party.against", name=party.name), finds).open()

    def _play(self, *both: Party, solo: bool = False) -> None:
        musters = [self.parties.muster(it) for it in both]
        if self.desk.store(partial(games.start_game, self.desk.campaign, musters, solo=solo)):
            self.desk.went.emit("fight", None)
            broken = [
                f"{it.party.name}: {say(why)}" for it in musters for why in breaches(self.parties.rules, it)
            ]
            if broken:
                self.desk.said.emit("; ".join(dict.fromkeys(broken)), True)

    def _simulate(self, *both: Party) -> None:
        from ui.simulator.dialog import SimulatorDialog

        try:
            fight = games.opening_of(self.parties.rules, [self.parties.muster(it) for it in both])
            SimulatorDialog(self, self.desk.campaign, games.title_of(fight), fight).open()
        except Refused as refused:
            self.desk.said.emit(reasons_text(refused.reasons), True)

    def _add(self, party: Party) -> None:
        if self._replace(None, party.but(name=self.parties.free_name(party.name))):
            self.name.setFocus()
            self.name.selectAll()

    def _change(self, **changes: object) -> bool:
        return self.party is not None and self._replace(self.party, self.party.but(**changes))

    def _replace(self, old: Party | None, new: Party | None) -> bool:
        if not self.desk.store(partial(self.parties.replace, old, new)):
            return False
        self._changes.append((old, new))
        self._show(new and new.name)
        return True

    def _note(self, party: Party) -> str:
        muster = self.parties.muster(party)
        return "⚠ " * any(breaches(self.parties.rules, muster)) + f"{muster.levels} / {party.size}"

    def _row_chosen(self, place: int) -> None:
        # Showing refills the list, which must wait until the click or key is done with it.
        QTimer.singleShot(0, self, partial(self._show, self._saved[place].name))

    def _show(self, name: object) -> None:
        saved = self._saved = self.parties.saved()
        place = next((place for place, it in enumerate(saved) if it.name == name), 0)
        party = self.party = saved[place] if saved else None
        notes = [self._note(it) for it in saved]
        self.list.fill([it.name for it in saved], notes.__getitem__, place)
        self._pages.setCurrentIndex(party is not None)
        if party is None:
            return
        self.name.setText(party.name)
        self.levels.setText(str(party.size))
        for size, button in self._sizes.items():
            button.wear(Face(str(size), tone="chosen" if size == party.size else "plain"))
        muster = self.parties.muster(party)
        self.totals.setText(words.totals(self.parties.rules, muster))
        broken = [f"⚠ {say(it)}" for it in breaches(self.parties.rules, muster)]
        unknown = [it.plain.name for it in muster.recruits if not allegiance_of(it.plain.tags).faction]
        broken += [tr("anima_party.no_faction", names=", ".join(unknown[:5]))] if unknown else []
        self.breaches.setText("\n".join(broken[:6]))
        self.breaches.setVisible(bool(broken))
        self.members.show_party(self.parties, party)
        self.text.setText(self.members.line.text if self.members.line else "")
        self._offer()

    def _offer(self) -> None:
        if self.party:
            place = self.members.member
            self.offers.offer(self.parties, None if place is None else self.party.members[place])
