"""Actions on one line, however many they are and however narrow their pane is."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import Action
from ui.fight.surface import FormSurface
from ui.theme.look import px, scale
from ui.widgets.buttons import STACKED_HEIGHT, Button, Face, size_of
from ui.widgets.menus import MenuItem, menu_of

_GAP = 3
_FLOW_BUTTONS = 3


def _span(faces: Sequence[Face]) -> int:
    return sum(size_of(face).width() + px(_GAP) for face in faces) - px(_GAP)


def _more(count: int) -> Face:
    return Face(f"+{count} ▾", stacked="small", hint=tr("fight.more_actions"))


@lru_cache(maxsize=256)
def _fitted(faces: tuple[Face, ...], room: int, scale: int) -> dict[int, Face]:
    """By place. The first to give way are those against the rules, and then the rarer, which come late."""
    for role in ("text", "small"):
        shown = {place: face._replace(stacked=role) for place, face in enumerate(faces)}
        if _span([*shown.values()]) <= room:
            return shown
    # Space ends the turn, which is not rare.
    order = sorted(shown, key=lambda place: (not faces[place].barred, faces[place].key == "Space", -place))
    for place in order:
        if faces[place].tone != "chosen":
            del shown[place]
            if _span([*shown.values(), _more(len(faces) - len(shown))]) <= room:
                break
    return shown


def draw_actions(
    surface: FormSurface, offers: Sequence[tuple[Action, Face]], choose: Callable[[Action], object]
) -> None:
    """Those that do not fit are in a menu at the end. Their keys work all the same."""
    shown = _fitted(tuple(face for _, face in offers), surface.width(), scale())
    for place, face in shown.items():
        surface.button(face, partial(choose, offers[place][0]), gap=_GAP)
    if rest := [offer for place, offer in enumerate(offers) if place not in shown]:

        def pop_up() -> None:
            items = [MenuItem(_told(face), face.key, partial(choose, action)) for action, face in rest]
            menu_of(surface, items).popup(button.mapToGlobal(button.rect().bottomLeft()))

        button = surface.button(_more(len(rest)), pop_up, gap=_GAP)


def _told(face: Face) -> str:
    name = f"{face.label} · {face.note}" if face.note else face.label
    return f"{name} — {face.hint.partition('; ')[0]}" if face.barred else name


class FlowBar(QWidget):
    """Under the tracker: what moves the fight on."""

    def __init__(self, choose: Callable[[Action], object]) -> None:
        super().__init__()
        self._choose = choose
        self._actions: Sequence[Action] = ()
        self._laid: object = None
        self._buttons = [
            Button("", partial(self._clicked, place), parent=self) for place in range(_FLOW_BUTTONS)
        ]
        for button in self._buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedHeight(px(STACKED_HEIGHT))

    def show_actions(self, actions: Sequence[Action]) -> None:
        self._actions = actions[:_FLOW_BUTTONS]
        names = [(action.label, action.key) for action in self._actions]
        if (names, self.width()) == self._laid:
            return
        self._laid = (names, self.width())
        for role in ("", "text", "small"):
            faces = [Face(label, key, stacked=role) for label, key in names]
            if _span(faces) <= self.width():
                break
        x, squeeze = 0, min(1, self.width() / max(1, _span(faces)))
        for button, face in zip(self._buttons, faces, strict=False):
            button.wear(face)
            wide, high = int(button.sizeHint().width() * squeeze), button.sizeHint().height()
            button.setGeometry(x, self.height() - high, wide, high)
            x += wide + int(px(_GAP) * squeeze)
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(faces))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_actions(self._actions)

    def _clicked(self, place: int) -> None:
        self._choose(self._actions[place])
