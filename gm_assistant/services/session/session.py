"""One open campaign as everyone at the table shares it.

The thread that owns the campaign may use all of it. Any other may only `post` a request, and read the
`value` of a `Published` view.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Generic, TypeVar

from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.composer import Composer
from gm_assistant.services.session.inbox import Inbox
from gm_assistant.services.session.listeners import Listeners
from gm_assistant.services.session.notices import Listener, Notice
from gm_assistant.services.session.questions import Questions

T = TypeVar("T")


class Session:
    def __init__(self, campaign: Campaign, random: Random | None = None) -> None:
        self.campaign = campaign
        self.random = random or Random()
        self.inbox = Inbox()
        self._fights: dict[int, Questions] = {}
        self._listeners: Listeners[Notice] = Listeners()
        self._held = 0

    def composer(self, play: Play) -> Composer:
        """The step in hand in this fight."""
        return self.questions(play).composer

    def questions(self, play: Play) -> Questions:
        self.campaign.store.file.claim()
        kept = self._fights.get(play.id)
        if kept is None or kept.composer.play is not play:
            kept = self._fights[play.id] = Questions(Composer(play, self.random, self._listeners.tell))
        return kept

    def follow(self) -> None:
        """Call it after changing the campaign by any other way than a composer."""
        for questions in list(self._fights.values()):
            questions.composer.follow()

    def start_over(self) -> None:
        """Give up every step in hand. A round's declarations and dice stay."""
        for questions in list(self._fights.values()):
            questions.composer.reset()

    def listen(self, listener: Listener) -> Callable[[], None]:
        """It is called on the owner's thread after each change. Call the result to stop."""
        return self._listeners.add(listener)

    def post(self, request: "Callable[[Session], T]") -> Future[T]:
        """From any thread. The future gets what the request returns, or the `Refused` that it raises."""
        return self.inbox.post(partial(self._serve, request))

    def drain(self) -> bool:
        """Run the requests that wait. False if some still do, so that the owner should try again soon."""
        self.campaign.store.file.claim()
        if not self._held and not self.campaign.store.file.in_transaction:
            with self.held():
                self.inbox.run_waiting()
        return not self.inbox

    @contextmanager
    def held(self) -> Iterator[None]:
        """No request runs within, even if a dialog's event loop comes round to `drain`."""
        self._held += 1
        try:
            yield
        finally:
            self._held -= 1

    def close(self) -> None:
        self.inbox.close()
        self._listeners.clear()

    def _serve(self, request: "Callable[[Session], T]") -> T:
        result = request(self)
        self.follow()
        return result


class Published(Generic[T]):
    """A view that the owner makes anew after each notice. What `make` returns must never change."""

    def __init__(self, session: Session, make: Callable[[], T]) -> None:
        self.value = make()
        self._make = make
        self.stop = session.listen(self._remake)

    def _remake(self, notice: Notice) -> None:
        self.value = self._make()
