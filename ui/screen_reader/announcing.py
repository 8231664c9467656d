"""What is said unasked. The fight's keys leave the focus where it is, so nothing else would be heard."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel

from gm_assistant.services.fights.history import Entry, History
from gm_assistant.text.results import results_of
from ui.fight.resolver import Resolver
from ui.irn.round_form import RoundForm
from ui.phones.knock import Knock
from ui.screen_reader.controls import read_button
from ui.screen_reader.reading import listed, plain
from ui.screen_reader.round_form import read_line
from ui.widgets.buttons import Button
from ui.widgets.parts import Titled
from ui.window.stray_keys import StrayKeyNotice
from ui.window.workspace import Workspace

_SPOKEN_PARAGRAPHS = ("word", "so_far", "wanted", "prompt", "own_remark", "cautions", "complaint")
_MOST_STEPS = 10


def _in_hand(resolver: Resolver) -> Iterator[str]:
    """Who acts, what is chosen and asked, and what stands against it."""
    surface = resolver.surface
    yield from (text for _, text, *_ in surface.texts[:1])
    for id, widget in surface.shown.items():
        if isinstance(widget, Button) and widget.face.tone == "chosen":
            face = widget.face
            yield listed(read_button(widget).name, face.figure != "–" and face.figure, face.note.strip())
        elif isinstance(widget, QLabel) and id in _SPOKEN_PARAGRAPHS:
            yield plain(widget.text())
        elif isinstance(widget, RoundForm) and widget.current:
            yield read_line(widget, widget.place).name


class Announcer(QObject):
    def __init__(self, workspace: Workspace, follow_soon: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._follow_soon = follow_soon
        self._waiting: list[str] = []
        self._is_urgent = False
        self._standing: list[str] = []
        self._history: History | None = None
        self._heard = 0  # the number of the last step
        workspace.desk.said.connect(self._said)

    def follow(self) -> None:
        """Says all that is new as one message, since a reader drops one when the next arrives."""
        workspace = self.parent()
        assert isinstance(workspace, Workspace)
        results = [line.text for entry in self._new_steps(workspace) for line in results_of(entry.events)]
        before, self._standing = self._standing, list(_standing(workspace))
        news = [it for it in self._standing if results or it not in before]
        said = dict.fromkeys(it.rstrip(". ") for it in (*results, *self._waiting, *news) if it)
        if said:
            event = QAccessibleAnnouncementEvent(workspace, ". ".join(said))
            if self._is_urgent:
                event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
            QAccessible.updateAccessibility(event)
        self._waiting, self._is_urgent = [], False

    def _new_steps(self, workspace: Workspace) -> list[Entry]:
        history = workspace.panes.play.history if workspace.panes else None
        steps = list(history.recent) if history else []
        new = [it for it in steps if it.number > self._heard] if history is self._history else []
        self._history, self._heard = history, steps[-1].number if steps else 0
        return new[-_MOST_STEPS:]

    def _said(self, text: str, is_complaint: bool) -> None:
        self._waiting.append(text)
        self._is_urgent |= is_complaint
        self._follow_soon()


def _standing(workspace: Workspace) -> Iterator[str]:
    """What is said once, when it appears."""
    resolver = (workspace.tray and workspace.tray.resolver) or (workspace.panes and workspace.panes.resolver)
    if resolver and resolver.isVisible():
        yield from _in_hand(resolver)
    for field in workspace.findChildren(Titled):
        if field.problem.isVisible():
            yield listed(field.control.accessibleName(), field.problem.text())
    yield from (it.asks.text() for it in workspace.findChildren(Knock) if it.isVisible())
    yield from (it.text() for it in workspace.window().findChildren(StrayKeyNotice) if it.isVisible())
