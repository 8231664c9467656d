"""What is said unasked. The fight's keys leave the focus where it is, so nothing else would be heard."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QLabel

from gm_assistant.services.fights.history import Entry, History
from gm_assistant.text.catalog import tr
from gm_assistant.text.results import results_of
from ui.irn.round_form import RoundForm
from ui.phones.knock import Knock
from ui.screen_reader.reading import listed, plain
from ui.screen_reader.round_form import read_line
from ui.widgets.buttons import Button
from ui.widgets.lists import NameList, SearchBox
from ui.widgets.parts import Titled
from ui.window.stray_keys import StrayKeyNotice
from ui.window.workspace import Workspace

_SPOKEN_PARAGRAPHS = ("word", "so_far", "wanted", "prompt", "own_remark", "cautions", "complaint")
_MOST_STEPS = 10


def _in_hand(workspace: Workspace) -> Iterator[str]:
    """Who acts, what is chosen and asked, and what stands against it."""
    resolver = (workspace.tray and workspace.tray.resolver) or (workspace.panes and workspace.panes.resolver)
    if not resolver or not resolver.isVisible():
        return
    surface = resolver.surface
    aimed = {str(one.number) for one in resolver.composer.play.fight.present(resolver.targets)}
    yield from (text for _, text, *_ in surface.texts[:1])
    for id, widget in surface.shown.items():
        if isinstance(widget, Button) and widget.face.tone == "chosen":
            face, name = widget.face, widget.accessibleName()
            name = f"{tr('screen_reader.target')} {name}" if face.key in aimed else name
            yield listed(name, face.figure != "–" and face.figure, face.note.strip())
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
        results = [
            listed(it.text, it.detail)
            for step in self._new_steps(workspace)
            for it in results_of(step.events)
        ]
        in_hand = list(_in_hand(workspace))
        before, self._standing = self._standing, [*_standing(workspace), *in_hand]
        news = [it for it in self._standing if it not in before or (results and it in in_hand)]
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
    yield from (it.face.label for it in workspace.tabs.values() if it.face.tone == "tab")
    if isinstance(box := QApplication.focusWidget(), SearchBox) and isinstance(box.results, NameList):
        yield box.results.currentIndex().data(Qt.ItemDataRole.AccessibleTextRole) or ""
    for field in workspace.findChildren(Titled):
        if field.problem.isVisible():
            yield listed(field.control.accessibleName(), field.problem.text())
    for knock in workspace.findChildren(Knock):
        if knock.isVisible():
            yield f"{knock.asks.text()} {knock.note.text()}"
    yield from (it.text() for it in workspace.window().findChildren(StrayKeyNotice) if it.isVisible())
