"""The players at their phones: what each is asked, and what their taps do."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from contextvars import Context
from typing import NamedTuple

from database.errors import StorageError
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.fights.play import Play
from gm_assistant.services.seats.card import Card, Deed, no
from gm_assistant.services.seats.card import Json as Json
from gm_assistant.services.seats.cards import card_of
from gm_assistant.services.seats.moves import read_move
from gm_assistant.services.seats.place import Place, name_of, places_in, played
from gm_assistant.services.seats.seat import Sitting
from gm_assistant.services.seats.steps import Sent, plan_in
from gm_assistant.services.seats.table import Table
from gm_assistant.services.session.at_phones import AtPhones
from gm_assistant.services.session.listeners import Listeners
from gm_assistant.services.session.notices import Notice
from gm_assistant.services.session.session import Session
from gm_assistant.text.catalog import speaking, tr
from gm_assistant.text.sentences import purpose_text, say
from gm_assistant.views.core.form import OptionPick, TargetPick, TextPick


class Waited(NamedTuple):
    place: Place
    what: str  # worded for the GM


class Proposal(NamedTuple):
    place: Place
    what: str  # worded for the GM


class Players:
    """Use it on the thread that owns the campaign."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.play: Play | None = None
        self._table: Table | None = None
        self._steps_wait = False
        self._connected: frozenset[str] = frozenset()
        self._seated: frozenset[str] = frozenset()
        self._letting_in = False
        self._listeners: Listeners[[]] = Listeners()
        self._stop = session.listen(self._notice)

    def show(self, play: Play | None) -> None:
        """Say which fight is on the table. Steps that waited in another are dropped."""
        if play is not self.play:
            self._leave_table()
            self.play, self._table = play, Table(self.session, play) if play else None
            self.changed()

    def places(self) -> list[Place]:
        return places_in(self.session.campaign, self.play, self._seated)

    def connected(self, keys: Collection[str]) -> None:
        """Say which places have a live phone."""
        if self._connected != frozenset(keys):
            self._connected = frozenset(keys)
            self._seated |= self._connected
            self.changed()

    @property
    def steps_wait(self) -> bool:
        """Whether a player's finished step waits for the GM's key."""
        return self._steps_wait

    @steps_wait.setter
    def steps_wait(self, wait: bool) -> None:
        self._steps_wait = wait
        self.changed()

    def card(self, key: str, language: str) -> Json:
        self._follow()
        with speaking(language):
            card, id, _ = self._card(key)
            return card.json(id)

    def tap(self, key: str, language: str, request: Mapping[str, object]) -> Json:
        """The reply to a request, however it is made."""
        self._follow()
        reply: Json = {"ok": True, "says": ""}
        with speaking(language):
            card, id, sitting = self._card(key)
            try:
                if not isinstance(request, Mapping):
                    raise no("not_understood")
                if request.get("card") != id or sitting is None:
                    raise no("moved_on")
                if deed := self._deed(sitting, card, request, reply):
                    sitting.seat.news = ""
                    # The GM's form is worded and drawn in the course of it, in the app's own language.
                    Context().run(self._do, deed)
                    reply["says"] = tr(sitting.seat.news) if sitting.seat.news else ""
            except Refused as refused:
                said = sitting.veil.against(refused.reasons) if sitting else say(refused.reasons[0])
                reply |= {"ok": False, "says": said}
            except StorageError:
                reply |= {"ok": False, "says": tr("seat_play.not_stored")}
        return reply

    def waited_for(self) -> list[Waited]:
        """The connected places that the game cannot go on without."""
        self._follow()
        table, found = self._table, {}
        if table is None or not self._connected or table.composer.play.fight.over:
            return []
        fight, composer = table.composer.play.fight, table.composer
        for ask in reversed(table.open()):
            what = purpose_text(ask.line[0]) if ask.line else ""
            owed = {"round": "round" if ask.line else "declaration", "roll": "roll"}.get(ask.kind, "answer")
            found[ask.key] = tr(f"seat_play.for_{owed}", what=what)
        is_taken = composer.sent_by or composer.midway or composer.set_aside
        is_free = not (found or is_taken or composer.play.is_party)
        for key in self._connected if is_free else ():
            if table.asking.guide.acting(fight, played(fight, key)) and not table.steps.of(key):
                found[key] = tr("seat_play.for_turn")
        mine = ((key, played(fight, key)) for key in reversed(found) if key in self._connected)
        return [Waited(Place(key, name_of(fight, ones[0])), found[key]) for key, ones in mine]

    @property
    def proposals(self) -> Sequence[Proposal]:
        """Steps that wait for the GM's key, or for the GM's form to be free."""
        return [Proposal(it.place, self._worded(it)) for it in self._table.steps.line] if self._table else []

    def approve(self) -> None:
        """Take the first in line. Raises `Refused` or `StorageError`."""
        self._follow()
        if self._table:
            self._do(self._table.steps.approve)

    def decline(self) -> None:
        if self._table and (line := self._table.steps.line):
            self._table.steps.drop(line[0], "seat_play.declined")
            self.changed()

    def listen(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Call the result to stop."""
        return self._listeners.add(changed)

    def changed(self) -> None:
        if table := self._table:
            table.asks, table.steps.wait_for_the_gm = None, self._steps_wait
            table.asking.connected, table.asking.seated = self._connected, self._seated
            table.composer.phones = table.asking
            if table.steps.may_let_in and not self._letting_in:
                # Not now, since this may be the middle of something that the GM does.
                self._letting_in = True
                self._letting_in = not self.session.post(self._let_in).done()
        self._listeners.tell()

    def close(self) -> None:
        self._stop()
        self._leave_table()
        self.play = self._table = None
        self._listeners.clear()

    def _leave_table(self) -> None:
        if self._table:
            self._table.composer.phones = AtPhones()

    def _follow(self) -> None:
        if self._table:
            self._table.composer.follow()

    def _notice(self, notice: Notice) -> None:
        if self._table and self.play and notice.fight_id == self.play.id:
            self._table.notice(notice)
        self.changed()

    def _let_in(self, session: Session) -> None:
        try:
            self._follow()
            if (table := self._table) and (line := list(table.steps.line)):
                table.steps.let_in()
                if table.steps.line != line:
                    self.changed()
        finally:
            self._letting_in = False

    def _do(self, deed: Deed) -> None:
        try:
            deed()
        finally:
            self.changed()

    def _card(self, key: str) -> tuple[Card, str, Sitting | None]:
        table = self._table
        if table is None or (sitting := table.sitting(key)) is None:
            fight = self.play.fight if self.play else None
            why = "no_fight" if fight is None else "fight_over" if fight.over else "not_in_it"
            return Card("wait", tr(f"seat_play.{why}"), why), why, None
        card, seat = card_of(sitting, table.open()), sitting.seat
        about = (card.kind, card.about, seat.sent, table.asking.undos)
        if seat.about != about:
            seat.about, seat.card_id = about, secrets.token_hex(8)
        return card, seat.card_id, sitting

    def _deed(self, sitting: Sitting, card: Card, request: Mapping[str, object], reply: Json) -> Deed | None:
        if (move := request.get("move")) is None:
            return card.deed_of(request)
        reply["move"], deed = read_move(sitting, card, move)
        if not (isinstance(move, Mapping) and move.get("commit") is True):
            return None
        if deed is None:
            raise no("as_said", said=reply["move"]["refused"])
        return deed

    def _worded(self, sent: Sent) -> str:
        """Strike: Thug 2"""
        assert self.play
        fight = self.play.fight
        if (plan := plan_in(self.play, fight, sent.actor, sent.choices)) is None:
            return ""
        said = []
        for pick in (it for it in plan.form.picks if it.name in sent.choices.picked):
            if isinstance(pick, OptionPick):
                said += [say(it.label) for it in pick.options if it.value == pick.value]
            elif isinstance(pick, TargetPick):
                said += [one.name for one in fight.present(pick.value)]
            elif pick.value:
                said.append(pick.value if isinstance(pick, TextPick) else pick.title)
        who = f"{fight.who[sent.actor].name} · " if fight.between_equals else ""
        return f"{who}{plan.action.label}{': ' if said else ''}{', '.join(said)}"
