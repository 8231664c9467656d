"""The phones in one set of screens. The phones themselves outlive it, as the session does."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from gm_assistant.services.seats.place import SCREEN_PLACE
from gm_assistant.services.seats.players import Proposal
from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from ui.desk import Desk, Screen
from ui.fight.panes import FightPanes
from ui.phones.invitation import Invitation
from ui.phones.knock import Knock
from ui.phones.right_of_way import RightOfWay
from ui.phones.screen import Commands, PhoneScreen
from ui.phones.seats import (
    ADMIT_KEY,
    DECLINE_KEY,
    REFUSE_KEY,
    SCREEN_KEY,
    TAKE_KEY,
    Seats,
    seats_of,
)
from ui.phones.waiting import Waiting
from ui.players.control import PlayerControl
from ui.players.handouts import on_show
from ui.web.phones import Phones
from ui.widgets.after_paint import AfterPaint
from ui.widgets.buttons import Button, Face
from ui.widgets.menus import MenuItem
from ui.widgets.messages import ask

TAB = "phones"
_GROUP = "phones.title"
_AFTER_REPAINT_MS = 20


class Screens(Protocol):
    """What the phones need of the workspace."""

    desk: Desk
    tab: str
    players: PlayerControl
    screens: dict[str, Screen]

    @property
    def panes(self) -> FightPanes | None: ...
    @property
    def rolling(self) -> bool: ...
    def go(self, name: str, what: object = None) -> None: ...
    def add_screen(self, name: str, screen: Screen) -> None: ...
    def add_to_foot(self, button: Button) -> None: ...


class PhoneControl(QObject):
    def __init__(
        self,
        workspace: Screens,
        phones: Phones,
        turn_off: Callable[[], object],
        stop_keys: Callable[[str], object],
    ) -> None:
        assert isinstance(workspace, QWidget)
        super().__init__(workspace)
        self._widget: QWidget = workspace
        self._workspace: Screens = workspace
        self._desk = desk = workspace.desk
        self._phones, self._turn_off = phones, turn_off
        self._came_from = "fight"
        # The keys answer what has been shown, which may be a moment behind.
        self.seats = Seats([], [], [])
        self._proposal: Proposal | None = None
        self._notes = phones.notes
        self.screen = PhoneScreen(desk, phones, Commands(self.back, self._new_link, turn_off, self._let_wait))
        self.knock = Knock(self._widget, self._admit, self._refuse)
        self.button = Button("", self.show_or_leave)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._right_of_way = RightOfWay(self, desk, stop_keys)
        self._soon = AfterPaint(self, _AFTER_REPAINT_MS, self.refresh)
        workspace.add_screen(TAB, self.screen)
        workspace.add_to_foot(self.button)
        phones.players.steps_wait = desk.preferences.get("phone_steps_wait", False)
        self._stop_listening = phones.players.listen(self._refresh_soon)
        self._links = [
            phones.changed.connect(self._refresh_soon),
            workspace.players.refreshed.connect(self._follow_table),
            desk.pinged.connect(self._ping),
            desk.showed_handout.connect(self._tell_of_handout),
        ]
        self._follow_table()
        self.refresh()

    @property
    def waiting(self) -> Waiting | None:
        """That of the fight on the screen."""
        panes = self._workspace.panes
        return panes.findChild(Waiting) if panes else None

    def put_away(self) -> None:
        self._stop_listening()
        for link in self._links:
            QObject.disconnect(link)
        self._soon.stop()
        self._right_of_way.release()

    def remove(self) -> None:
        """Leave the screens as they are with no phones."""
        self.put_away()
        if self._workspace.tab == TAB:
            self.back()
        del self._workspace.screens[TAB]
        invitations = window.findChildren(Invitation) if (window := self._workspace.players.window) else []
        for part in (self.screen, self.knock, self.button, *self._widget.findChildren(Waiting), *invitations):
            part.hide()
            part.deleteLater()
        self.deleteLater()

    def answers(self, key: str) -> bool:
        return key in (ADMIT_KEY, REFUSE_KEY, TAKE_KEY, DECLINE_KEY)

    def pressed(self, key: str) -> None:
        """Before the window uses it."""
        if key in (ADMIT_KEY, REFUSE_KEY):
            return  # no part of what is being typed
        panes = None if self._workspace.rolling else self._workspace.panes
        self._right_of_way.pressed(key, panes.play.id if panes and self.seats.playing else None)

    def menu_items(self) -> list[MenuItem]:
        waits, in_corner = self._phones.players.steps_wait, self._desk.preferences.get("phone_corner", True)
        items = [
            MenuItem(tr("phones.show"), SCREEN_KEY, self.show_or_leave),
            MenuItem(tr("phones.admit_item"), ADMIT_KEY, self._admit),
            MenuItem(tr("phones.refuse_item"), REFUSE_KEY, self._refuse),
            MenuItem(tr("phones.take_item"), TAKE_KEY, self._take),
            MenuItem(tr("phones.decline_item"), DECLINE_KEY, self._decline),
            MenuItem(tr("phones.wait_item"), "", partial(self._let_wait, not waits), checked=waits),
            MenuItem(tr("phones.corner"), "", partial(self._keep_corner, not in_corner), checked=in_corner),
            MenuItem(tr("phones.new_link"), "", self._new_link),
            MenuItem(tr("phones.turn_off"), "", self._turn_off),
        ]
        return [item._replace(group=_GROUP) for item in items]

    def show_or_leave(self) -> None:
        self._workspace.go(self._came_from if self._workspace.tab == TAB else TAB)

    def back(self) -> None:
        self._workspace.go(self._came_from)

    def refresh(self) -> None:
        self._soon.stop()
        self.seats, is_shown = seats_of(self._phones), self._workspace.tab == TAB
        self.knock.show_first(() if is_shown else self.seats.knocking)
        if is_shown:
            self.screen.refresh(self.seats)
        self._show_waiting()
        self._tell_of_trouble()
        self._show_button(is_shown)
        self._invite(is_shown)

    def _refresh_soon(self) -> None:
        """The GM's key does not wait for this."""
        self._soon.ask()

    def _follow_table(self) -> None:
        if self._workspace.tab not in ("", TAB):
            self._came_from = self._workspace.tab
        players = self._phones.players
        # A glance at the party must not drop the steps that wait in the fight.
        if not (players.play is self._desk.campaign.current() and players.proposals):
            players.show(self._workspace.players.play)
        players.changed()

    def _ping(self, point: tuple[float, float]) -> None:
        self._phones.wire.ping(point)

    def _tell_of_handout(self) -> None:
        if self.seats.seated:
            self._workspace.players.handouts.tell(window_is_open=True)

    def _show_waiting(self) -> None:
        players, panes, waiting = self._phones.players, self._workspace.panes, self.waiting
        seated = {it.device.place: it.name for it in self.seats.seated if it.device.place != SCREEN_PLACE}
        self._proposal = None
        if not (panes and panes.play is players.play and (seated or players.proposals)):
            if waiting:
                waiting.hide()
            return
        if waiting is None:
            waiting = Waiting(self._take, self._decline)
            waiting.put_over(panes.resolver)
        asleep = [name for key, name in seated.items() if key not in self.seats.playing]
        waiting.tell(players.waited_for(), players.proposals, asleep)
        waiting.show()
        self._proposal = next(iter(players.proposals), None)

    def _tell_of_trouble(self) -> None:
        before, self._notes = self._notes, self._phones.notes
        if new := [note for note in self._notes if note not in before]:
            self._desk.said.emit(" ".join(new), True)

    def _show_button(self, is_shown: bool) -> None:
        seats, proposals = self.seats, self._phones.players.proposals
        if proposals and self._proposal is None:
            face = Face(tr("phones.step_waits"), TAKE_KEY, "chosen")
            self.button.on_click = self._take
        else:
            count = tr("phones.count", count=len(seats.playing), of=len(seats.places))
            hint = "\n".join([*self._notes, written(SCREEN_KEY)])
            face = Face("⚠ " * bool(self._notes) + count, tone="tab" if is_shown else "flat", hint=hint)
            self.button.on_click = self.show_or_leave
        self.button.wear(face)

    def _invite(self, is_shown: bool) -> None:
        if (window := self._workspace.players.window) is None:
            return
        invitation = window.findChild(Invitation) or Invitation(window)
        in_corner = self._desk.preferences.get("phone_corner", True) and on_show(self._desk) is None
        if is_shown or (in_corner and self.seats.empty):
            invitation.show_link(self._phones.link, large=is_shown)
        else:
            invitation.hide()

    def _admit(self) -> None:
        self._answer_knock(self._phones.seating.admit, "phones.admitted")

    def _refuse(self) -> None:
        self._answer_knock(self._phones.seating.drop, "phones.refused")

    def _answer_knock(self, answer: Callable[[str], object], phrase: str) -> None:
        first = next(iter(self.seats.knocking), None)
        if first and any(it.id == first.device.id for it in self._phones.seating.devices()):
            answer(first.device.id)
            self._desk.said.emit(tr(phrase, device=first.device.label, name=first.name), False)
        else:
            self._desk.said.emit(tr("phones.nobody_knocks"), True)
        self.refresh()

    def _take(self) -> None:
        self._answer_step(self._phones.players.approve)

    def _decline(self) -> None:
        self._answer_step(self._phones.players.decline)

    def _answer_step(self, answer: Callable[[], object]) -> None:
        """A step that the GM has not seen is shown first."""
        players, panes = self._phones.players, self._workspace.panes
        if not (players.play and players.proposals):
            self._desk.said.emit(tr("phones.no_step"), True)
        elif players.proposals[0] == self._proposal:
            self._desk.store(answer)
        elif not (panes and panes.play is players.play):
            self._workspace.go("party" if players.play.is_party else "fight")
        self.refresh()

    def _let_wait(self, waits: bool) -> None:
        self._desk.preferences.set("phone_steps_wait", waits)
        self._phones.players.steps_wait = waits

    def _keep_corner(self, kept: bool) -> None:
        self._desk.preferences.set("phone_corner", kept)
        self.refresh()

    def _new_link(self) -> None:
        choices = ("phones.new_link", "app.cancel")
        if self.seats.seated and ask(self._desk.window, tr("phones.sure"), *choices) == "app.cancel":
            return
        self._phones.seating.new_link()
        self._workspace.go(TAB)
        self.refresh()
