"""The one form that begins a round: a line for everyone standing."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight
from gm_assistant.services.session.attempt import Typed
from gm_assistant.services.session.called_out import shows_minus, takes_singles
from gm_assistant.services.session.composer import Composer
from gm_assistant.services.session.entry import Entry
from gm_assistant.services.session.gathering import Gathering
from gm_assistant.text.catalog import tr
from gm_assistant.views.irn.declarations import IrnDeclarations, Way, ways_of
from gm_assistant.views.irn.prices import price_remark
from ui.fight.aiming import NumberKeys, next_share, toggled, without_last
from ui.irn.round_lines import ROW, Lines, cells_of, typed_cell
from ui.theme.look import px
from ui.widgets.keys import is_digit
from ui.widgets.layout import column
from ui.widgets.menus import MenuItem, menu_of
from ui.widgets.own_parts import ActionForm
from ui.widgets.painting import width, write

_TITLES = 18


class RoundForm(ActionForm):
    """What is entered is kept in the session's `Gathering`."""

    said: IrnDeclarations
    _composer: Composer

    def __init__(self) -> None:
        super().__init__()
        self.standing: list[IrnCombatant] = []
        self.place = self.longest_name = 0
        self.lines: dict[str, tuple[Roll, Entry]] = {}  # by roller
        self._gathering: Gathering[AnyFight] | None = None
        self._fight: IrnFight | None = None
        self._fresh = True  # the next digit begins a new number
        self._pointed = (0, "")  # the composer's stage, and whom the GM clicked in it
        self._numbers = NumberKeys()
        self.rows = Lines(self)
        layout = column(self.rows)
        layout.setContentsMargins(0, px(_TITLES), 0, 0)
        self.setLayout(layout)

    @property
    def current(self) -> IrnCombatant | None:
        return self.standing[self.place] if self.standing else None

    def attach(self, composer: Composer) -> None:
        self._composer = composer

    def load(self, fight: IrnFight) -> None:
        gathering = self._composer.draft.declaring
        assert gathering
        if gathering is self._gathering and fight is self._fight:
            return
        declarations: object = gathering.declarations
        assert isinstance(declarations, IrnDeclarations)
        self.said, self._gathering, self._fight = declarations, gathering, fight
        self.standing = [one for one in fight.who.values() if one.standing]
        self.longest_name = max((width(one.name) for one in self.standing), default=0)
        self.update(0, 0, self.width(), px(_TITLES))
        self.rows.names.setStringList([one.name for one in self.standing])
        ids = [one.id for one in self.standing]
        if gathering.line not in ids:
            own = (place for place, one in enumerate(self.standing) if one.own_dice and not one.casting)
            self.go_to(next(own, 0))
        elif ids.index(gathering.line) != self.place:
            self.go_to(ids.index(gathering.line))

    def command(self) -> Command:
        return self.said.command()

    def show_rolls(self, rolls: Sequence[Roll]) -> None:
        self.lines = {roll.roller: (roll, entry) for roll, entry in self._composer.dice.lines}
        self.rows.viewport().update()

    def typed(self) -> list[Typed] | str:
        places = {one.id: place for place, one in enumerate(self.standing)}
        lines = [(places.get(id, 0), roll, entry) for id, (roll, entry) in self.lines.items()]
        for place, roll, entry in lines:
            if problem := entry.problem(roll):
                self.go_to(place)
                return problem
        for place, roll, entry in lines:
            if entry.lacking(roll) is not None:
                there = place == self.place
                self.go_to(place)
                return tr("fight.own_die_hint", name=roll.name) if there else ""
        return [entry.typed(roll) for _, roll, entry in lines]

    def targets(self) -> list[str]:
        one = self.current
        return list(self.said.targets[one.id]) if one and self.said.aims(one) else []

    def pointed_at(self) -> str:
        stage, id = self._pointed
        return id if stage == self._composer.stage else ""

    def hint(self) -> str:
        aiming = self.current and self.said.aims(self.current)
        return tr("irn_round.aim_hint" if aiming else "irn_round.hint")

    def remark(self) -> str:
        one = self.current
        way = self.said.way(one) if one and not one.casting else None
        return f"{one.name}, {way.name}. {price_remark(one, way.cost)}" if one and way and way.cost else ""

    def sizeHint(self) -> QSize:
        return QSize(px(400), px(_TITLES) + px(ROW) * len(self.standing) + 2)

    def go_to(self, place: int) -> None:
        self.place, self._fresh = place % max(1, len(self.standing)), True
        self._pointed = (0, "")
        if self._gathering and self.current:
            self._gathering.line = self.current.id
        self.rows.scrollTo(self.rows.names.index(self.place))
        self.rows.viewport().update()

    def press(self, key: str) -> bool:
        one, said = self.current, self.said
        if one is None:
            return False
        if not is_digit(key):
            self._numbers.finish()
        if key in ("Up", "Down", "Tab", "Shift+Tab"):
            self.go_to(self.place + (1 if key in ("Down", "Tab") else -1))
        elif key == "Enter" and not self._fresh and not one.own_dice and one is not self.standing[-1]:
            # A GM who types one die for the app's side is likely to type the next.
            self.go_to(self.place + 1)
        elif key in ("Left", "Right"):
            said.step_way(one, 1 if key == "Right" else -1)
        elif key in ("S", "Shift+S"):
            said.step_surprise(one, whole_side=key != "S")
        elif not (self._aim(one, key) if said.aims(one) else self._type(one, key)):
            return False
        self.changed.emit()
        return True

    def click(self, id: str) -> None:
        if self.current and self.said.aims(self.current):
            self.said.targets[self.current.id] = toggled(self.said.targets[self.current.id], id, many=True)
            self.said.points.pop(self.current.id, None)
        else:
            self.go_to(next((place for place, one in enumerate(self.standing) if one.id == id), self.place))
            self._point_at(id)
        self.changed.emit()

    def aim_at(self, point: tuple[float, float]) -> bool:
        one = self.current
        if not (one and self.said.aims_at_ground(one.id)):
            return False
        self.said.aim_at(one.id, point)
        self.changed.emit()
        return True

    def click_cell(self, place: int, cell: str, event: QMouseEvent) -> None:
        self.go_to(place)
        one, said = self.standing[place], self.said
        if cell == "name":
            self._point_at(one.id)
        elif cell == "way" and not one.casting:
            items = [
                MenuItem(it.label, "", partial(self._choose, one, it), "", it == said.way(one))
                for it in ways_of(one)
            ]
            menu_of(self, items).popup(event.globalPosition().toPoint())
        elif cell == "surprise":
            said.step_surprise(one, whole_side=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif cell in ("die", "total") and one.id in self.lines:
            _, entry = self.lines[one.id]
            if cell != typed_cell(entry):
                entry.swap()
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        cells = cells_of(QRect(0, -px(3), self.rows.viewport().width(), px(_TITLES + 6)), self.longest_name)
        for name in ("way", "surprise", "die", "total"):
            write(painter, cells[name].adjusted(0, 0, px(3), 0), tr(f"irn_round.{name}"), "small", "muted")

    def _point_at(self, id: str) -> None:
        self._pointed = (self._composer.stage, id)

    def _choose(self, one: IrnCombatant, way: Way) -> None:
        self.said.choose(one, way)
        self.changed.emit()

    def _aim(self, one: IrnCombatant, key: str) -> bool:
        targets = self.said.targets[one.id]
        if is_digit(key):
            picked = self._numbers.press(key, self.said.fight, targets, many=True)
            targets = targets if picked is None else picked
        elif key == "/":
            targets = next_share(targets)
        elif key == "Backspace":
            targets = without_last(targets)
        elif key != ",":
            return False
        self.said.targets[one.id] = targets
        return True

    def _type(self, one: IrnCombatant, key: str) -> bool:
        if one.id not in self.lines:
            # A die for one who rolls none must not leave the form, and select somebody by number.
            return is_digit(key)
        roll, entry = self.lines[one.id]
        text = entry.faces.get(0, "") if entry.total is None else entry.total
        if key == "=":
            entry.swap()
        elif key == "R":
            entry.roll_face(roll, 0, self._composer.random)
            self._fresh = True
        elif key in ("Space", ",") and takes_singles(roll) and entry.total is None and not self._fresh:
            entry.set_face(0, text + " ")
        elif key == "-" and shows_minus(roll) and entry.total is None:
            entry.set_face(0, ("" if self._fresh else text) + key)
            self._fresh = False
        elif is_digit(key) or key == "Backspace" or (key == "-" and entry.total == ""):
            if key == "Backspace":
                text = text[:-1]
            elif self._fresh:
                text = key
            else:
                text = (text + key)[: 600 if " " in text else 6]
            self._fresh = False
            if entry.total is None:
                entry.set_face(0, text)
            else:
                entry.total = text
        else:
            return False
        return True
