"""The Phones screen: how to join, who has, and what to check if nobody does."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from gm_assistant.text.catalog import tr
from ui.desk import Desk, Screen
from ui.phones.code import Code, short
from ui.phones.seats import ADMIT_KEY, REFUSE_KEY, Seat, Seats, move_items, seats_of
from ui.web.addresses import Address
from ui.web.listening import CannotListen
from ui.web.phones import Phones
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import OneLine, caption, label, set_ink
from ui.widgets.layout import Flow, Panel, column, holder, row, scrolling
from ui.widgets.menus import MenuItem, menu_of

_CHECKS = ("wifi", "guest", "vpn", "firewall")


class Commands(NamedTuple):
    back: Callable[[], object]
    new_link: Callable[[], object]
    turn_off: Callable[[], object]
    let_steps_wait: Callable[[bool], object]


def _address_text(address: Address) -> str:
    return " · ".join(filter(None, (address.host, tr(f"phones.kind_{address.kind}"), address.adapter)))


class PhoneScreen(Screen):
    def __init__(self, desk: Desk, phones: Phones, commands: Commands) -> None:
        super().__init__(desk)
        self._phones, self._commands = phones, commands
        self._addresses: list[Address] = []
        self._listed: Seats | None = None
        self.code, self.address = Code(), label("", "title", "accent", wrap=True)
        self.address.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.notes = label(ink="harm", wrap=True)
        self._others = Button(tr("phones.other_address") + " ▾", self._choose_address)
        self._back = Button(tr("phones.back"), commands.back, key="Esc", tone="main")
        self._rows = column()
        self.empty = label(ink="muted", wrap=True)
        self._at_once = Button("", partial(commands.let_steps_wait, False))
        self._after_key = Button("", partial(commands.let_steps_wait, True))
        self.trouble = label("", "bold", wrap=True)
        links = Flow(
            self._others,
            Button(tr("phones.copy"), self._copy),
            Button(tr("phones.new_link"), commands.new_link),
            Button(tr("phones.turn_off"), commands.turn_off),
        )
        how = label(tr("phones.how"), wrap=True)
        join = Panel(how, (self.code, 1), self.address, self.notes, links, margin=12)
        checks = [label("• " + tr(f"phones.check_{it}"), ink="muted", wrap=True) for it in _CHECKS]
        table = column(
            Panel(caption(tr("phones.at_the_table")), self._rows, self.empty),
            Panel(caption(tr("phones.steps")), Flow(self._at_once, self._after_key)),
            (Panel(self.trouble, *checks, None, label(tr("phones.trust"), "small", "muted", wrap=True)), 1),
        )
        right = column((scrolling(holder(table)), 1), row(None, self._back))
        self.setLayout(row((join, 1), (right, 1)))

    def enter(self, what: object = None) -> None:
        self._addresses = self._phones.addresses()
        self.refresh(seats_of(self._phones))
        self._back.setFocus()

    def press(self, key: str) -> bool:
        if key == "Esc":
            self._commands.back()
        return key == "Esc"

    def refresh(self, seats: Seats) -> None:
        phones, waits = self._phones, self._phones.players.steps_wait
        self.code.show_link(phones.link)
        self.address.setText(short(phones.link))
        kind = next((it.kind for it in self._addresses if it.host == phones.host), "other")
        doubt = [tr(f"phones.doubt_{kind}")] if kind in ("vpn", "virtual", "loopback") else []
        self.notes.setText(" ".join([*doubt, *phones.notes]))
        self.notes.setVisible(bool(self.notes.text()))
        self._at_once.wear(Face(tr("phones.at_once"), tone="plain" if waits else "chosen"))
        self._after_key.wear(Face(tr("phones.after_key"), tone="chosen" if waits else "plain"))
        self.trouble.setText(tr("phones.if_none" if phones.reached else "phones.none_yet"))
        set_ink(self.trouble, "text" if phones.reached else "accent")
        names = ", ".join(place.name for place in seats.empty)
        self.empty.setText(tr("phones.without", names=names) if seats.places else tr("phones.no_places"))
        self.empty.setVisible(bool(names) or not seats.places)
        if seats != self._listed:
            self._listed = seats
            self._list(seats)

    def _list(self, seats: Seats) -> None:
        while (item := self._rows.takeAt(0)) and (old := item.widget()):
            if (focus := self.focusWidget()) and old.isAncestorOf(focus):
                self._back.setFocus()  # and not the next row's Drop
            old.hide()
            old.deleteLater()
        knocks = [self._knock_row(seat, is_first=not place) for place, seat in enumerate(seats.knocking)]
        for line in (*knocks, *map(self._seat_row, seats.seated)):
            self._rows.addWidget(line)
            line.show()

    def _knock_row(self, seat: Seat, *, is_first: bool) -> QWidget:
        seating, id = self._phones.seating, seat.device.id
        admit, refuse = (ADMIT_KEY, REFUSE_KEY) if is_first else ("", "")
        buttons = Flow(
            Button(tr("phones.admit"), partial(seating.admit, id), key=admit, tone="main"),
            Button(tr("phones.no"), partial(seating.drop, id), key=refuse),
        )
        asks = label(f"{seat.asks} {seat.warning}".strip(), "bold", wrap=True)
        return Panel(asks, buttons, margin=8, fill="accent_fill")

    def _seat_row(self, seat: Seat) -> QWidget:
        device = seat.device
        state = tr("phones.online" if device.online else "phones.offline")
        about = OneLine(f"{state} · {device.label}", ink="good" if device.online else "muted")
        move = Button(tr("phones.move") + " ▾")
        move.on_click = lambda: self._drop_down(move, move_items(self._phones, seat))
        drop = Button(tr("phones.drop"), partial(self._phones.seating.drop, device.id))
        return holder(row((column(OneLine(seat.name, "bold"), about, gap=0), 1), move, drop))

    def _choose_address(self) -> None:
        self._addresses = self._phones.addresses()
        items = [
            MenuItem(_address_text(it), "", partial(self._listen_at, it), "", it.host == self._phones.host)
            for it in self._addresses
        ]
        self._drop_down(self._others, items)

    def _listen_at(self, address: Address) -> None:
        try:
            self._phones.start(address.host)
        except CannotListen as error:
            if not self._phones.on:
                self._commands.turn_off()
            self.desk.said.emit(str(error), True)

    def _drop_down(self, button: Button, items: list[MenuItem]) -> None:
        menu = menu_of(self, items)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._phones.link)
        self.desk.said.emit(tr("phones.copied"), False)
