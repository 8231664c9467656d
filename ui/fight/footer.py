"""Under a form that is taller than its pane: the step's buttons, and what stands against the step."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt

from ui.fight.drawing import FORCE_KEY
from ui.fight.surface import FormSurface
from ui.widgets.buttons import Face
from ui.widgets.labels import cited


class Footer(FormSurface):
    def __init__(self, enter: Callable[..., object]) -> None:
        super().__init__()
        self.refusal = ""
        self.faces: Sequence[Face] = ()
        self._enter = enter
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.resized.connect(self._draw)
        self.hide()

    def pin(self, refusal: str, faces: Sequence[Face]) -> None:
        if (refusal, [*faces]) != (self.refusal, [*self.faces]):
            self.refusal, self.faces = refusal, faces
            self.setVisible(bool(refusal or faces))
            self._draw()

    def _draw(self) -> None:
        self.begin()
        if self.refusal:
            self.paragraph("refusal", cited(self.refusal, "harm"))
        for face in self.faces:
            self.button(face, partial(self._enter, force=face.key == FORCE_KEY))
        self.end()
