"""All that is kept for the seats of the fight that is shown."""

from collections import defaultdict

from gm_assistant.services.fights.play import Play
from gm_assistant.services.seats.asking import Ask, Asking
from gm_assistant.services.seats.place import played
from gm_assistant.services.seats.seat import Seat, Sitting
from gm_assistant.services.seats.steps import Steps
from gm_assistant.services.seats.veil import Veil
from gm_assistant.services.session.notices import Changed, Notice
from gm_assistant.services.session.session import Session
from gm_assistant.services.viewers.audience import disclosure_of


class Table:
    def __init__(self, session: Session, play: Play) -> None:
        self.asking = Asking(session.questions(play))
        self.composer = self.asking.composer
        self.seats: defaultdict[str, Seat] = defaultdict(Seat)
        self.steps = Steps(self.asking, self._tell)
        self.asks: list[Ask] | None = None  # until the next change
        self._veils: dict[str, Veil] = {}
        self._cursor, self._sent_by = play.history.cursor, set[str]()
        self._kept_for: set[str] = set()  # the places whose steps are set aside

    def open(self) -> list[Ask]:
        if self.asks is None:
            self.asks = self.asking.open()
        return self.asks

    def sitting(self, key: str) -> Sitting | None:
        play = self.composer.play
        if play.fight.over or not (mine := played(play.fight, key)):
            return None
        veil = self._veils.get(key)
        if not (
            veil and veil.real is play.fight and veil.audience.disclosure == disclosure_of(play.campaign)
        ):
            veil = self._veils[key] = Veil(play, (one.id for one in mine))
        return Sitting(key, self.seats[key], mine, veil, self.asking, self.steps)

    def notice(self, notice: Notice) -> None:
        moved, cursor = Changed.FIGHT in notice.changed, self.composer.play.history.cursor
        if moved:
            self.asking.undos += cursor <= self._cursor
            self._cursor = cursor
            for seat in self.seats.values():
                seat.news = ""
            for sent in list(self.steps.line):
                sitting = self.sitting(sent.place.key)
                if sitting is None or sitting.turn != sent.turn:
                    self.steps.drop(sent, "seat_play.lapsed")
        sent_by = {self.composer.sent_by, *(it.sent_by for it in self.composer.set_aside)} - {""}
        for key in self._sent_by - sent_by:
            if not moved:
                self._tell(key, "seat_play.set_aside")
            elif key in self._kept_for:
                self._tell(key, "seat_play.lapsed")
        self._sent_by, self._kept_for = sent_by, sent_by - {self.composer.sent_by}

    def _tell(self, key: str, news: str) -> None:
        self.seats[key].news = news
