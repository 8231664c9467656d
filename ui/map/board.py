"""The GM's map, with its tools above and a line of help below."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.formats.map_files import MapFile
from gm_assistant.rules.core.commands import ActorCommand
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.viewers.map_view import MapView
from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from gm_assistant.views.core.map_guide import Mark
from ui.map.cast import Cast, marked
from ui.map.choosing import Choice
from ui.map.drawing import Drawing
from ui.map.loading import Loading
from ui.map.measuring import Ruler, Template
from ui.map.moving import Moving
from ui.map.showing import FogBrush, PlayersFrame
from ui.map.stage import Stage, drawn
from ui.map.steering import PASSED_UP, ZOOM_STEP, SteeredCanvas
from ui.map.table import players_tokens, table_of, unit_of
from ui.map.tokens import Standing
from ui.map.tool import ARROWS, Tool
from ui.theme.look import px
from ui.widgets.buttons import Button, Face, Tone, size_of
from ui.widgets.labels import TwoLines, label
from ui.widgets.layout import Flow, Panel, column, holder
from ui.widgets.menus import MenuItem, menu_of, run_by_key

_REACH_KEY, _FIT_KEY, _PLAYERS_KEY = "Ctrl+Shift+E", "Ctrl+Shift+F", "Ctrl+Shift+P"
_PANS = {f"Ctrl+Shift+{name}": way for name, way in ARROWS.items()}
_PANS |= {"Shift+Home": ARROWS["Up"], "Shift+End": ARROWS["Down"]}  # what a Mac makes of two of those
_MOST_OPTIONS = 12


def _button(text: str = "", run: Callable[[], object] | None = None, key: str = "") -> Button:
    button = Button(text, run, hint=written(key))
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


class Board(QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self.choice = Choice(stage, self.welcome)
        self.canvas = canvas = SteeredCanvas(self._describe)
        self.shows_reach = False
        self.moving, self.drawing = Moving(stage, canvas, self.refresh), Drawing(stage, canvas, self.refresh)
        ruler, template = (kind(stage, canvas, self.refresh) for kind in (Ruler, Template))
        self._fog = FogBrush(stage, canvas, self.refresh)
        self.tools: list[Tool] = [self.moving, ruler, template, self.drawing, self._fog]
        self.tools += [PlayersFrame(stage, canvas, self.refresh)] if stage.is_live else []
        canvas.tool = self.moving
        self._fight: AnyFight | None = None
        self._view: MapView | None = None
        self._cast = Cast(stage)
        self._tokens: dict[str, Standing] = {}
        self._notes = ""  # on the file that the map was just read from
        self._loading = Loading(self, stage.desk.campaign.maps)
        self._loading.arrived.connect(self.refresh)
        self._tool_buttons = [_button("", partial(self.take_up, it)) for it in self.tools]
        self._reach = _button("", self._toggle_reach)
        self._more = _button(tr("map_ui.map") + " ▾", self._drop_down)
        self._option_buttons = [_button() for _ in range(_MOST_OPTIONS)]
        self._options = holder(Flow(*self._option_buttons, gap=3))
        self.hint = TwoLines("", "small", "muted", fills=True)
        self.notes = label("", "small", "accent", wrap=True)
        fit = _button(tr("map_ui.fit"), canvas.fit, _FIT_KEY)
        self.bar = [*self._tool_buttons, self._reach, fit, self._more]
        bar = Flow(*self.bar, gap=3)
        self.setLayout(column(Panel(bar, self._options, (canvas, 1), self.notes, self.hint, gap=4, margin=6)))
        self.setMinimumWidth(px(200))
        if stage.is_live:
            table_of(stage.desk).moved.connect(self._show_players_box)

    def refresh(self) -> None:
        stage, canvas, fight = self.stage, self.canvas, self.stage.fight
        if (map := fight.map) is None:
            canvas.tool.let_go()
            return
        if fight is not self._fight:
            old = self._fight and self._fight.map
            if not old or (old.id, old.width, old.height) != (map.id, map.width, map.height):
                canvas.tool.let_go()
                canvas.fits, self._notes = True, ""
            self._fight, self._view, canvas.unit = fight, stage.view(), unit_of(stage.desk, map)
            self._tokens, below = self._cast.standing(fight, map)
            canvas.set_whole((0, 0, map.width, map.height + below))
        assert self._view
        canvas.tool.follow()
        marks = drawn([*stage.aimed(), *(self._reaches() if self.shows_reach else ())])
        canvas.show_as(for_players=self._fog.as_players)
        if self._fog.as_players and (theirs := stage.players_view()):
            canvas.show_map(theirs[0], self._loading.backdrop(map))
            canvas.show_tokens(players_tokens(*theirs))
        else:
            canvas.show_map(self._view, self._loading.backdrop(map), (*marks, *canvas.tool.marks()))
            # One who is picked to act, as in an activation, is nobody's target.
            command = stage.move_in_hand()
            acting = command.actor if isinstance(command, ActorCommand) else ""
            targets = [it for it in stage.targets if it != acting or it == stage.actor]
            canvas.show_tokens(marked(self._tokens, [stage.actor or acting, *self.moving.group], targets))
        self._show_players_box()
        self._show_tools()
        notes = " ".join(filter(None, (self._notes, self._loading.remark, self._view.remark)))
        self.notes.setText(notes)
        self.notes.setVisible(bool(notes))

    def event(self, event: QEvent) -> bool:
        return (event.type() in PASSED_UP and self.canvas.take(event)) or super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Buttons that need a second line go into small print, to leave the room to the map."""
        names = [tr(f"map_ui.{it.name}") for it in self.tools]
        names += [tr("map_ui.reach"), *(it.face.label for it in self.bar[-2:])]
        needed = sum(size_of(Face(it)).width() + px(3) for it in names) + px(9)
        for button in (*self.bar, *self._option_buttons):
            button.set_small(self.width() < needed)

    def welcome(self, read: MapFile) -> None:
        """A plain picture has no scale yet, so that comes first."""
        self.refresh()
        unscaled = bool(read.picture and not read.map.grid)
        self.drawing.choose("scale" if unscaled else "wall")
        self.take_up(self.drawing if unscaled else self.moving)
        self._notes = " ".join(read.notes)
        self.refresh()

    def take_up(self, tool: Tool) -> None:
        self.canvas.tool.let_go()
        self.canvas.tool, self._notes, self._fog.as_players = tool, "", False
        self.canvas.setCursor(
            Qt.CursorShape.ArrowCursor if tool is self.moving else Qt.CursorShape.CrossCursor
        )
        self.refresh()

    def press(self, key: str) -> bool:
        """Only the keys that come before the form's. The rest are in `menu_items`."""
        tool = self.canvas.tool
        if key in _PANS:
            self.canvas.pan(QPointF(*_PANS[key]) * -px(60))
        elif key != "Esc":
            return tool.press(key)
        elif tool.let_go():
            self.refresh()
        elif tool is self.moving:
            return False
        else:
            self.take_up(self.moving)
        return True

    def press_any(self, key: str) -> bool:
        return self.press(key) or run_by_key(self.menu_items(), key)

    def menu_items(self) -> list[MenuItem]:
        canvas, group = self.canvas, "map_ui.map"
        items = [
            *(
                MenuItem(tr(f"map_ui.{it.name}"), it.key, partial(self._switch, it), group)
                for it in self.tools[1:]
            ),
            MenuItem(tr("map_ui.reach_long"), _REACH_KEY, self._toggle_reach, group, self.shows_reach),
            MenuItem(tr("map_ui.zoom_in"), "]", partial(canvas.zoom_by, ZOOM_STEP), group),
            MenuItem(tr("map_ui.zoom_out"), "[", partial(canvas.zoom_by, 1 / ZOOM_STEP), group),
            MenuItem(tr("map_ui.fit_long"), _FIT_KEY, canvas.fit, group),
        ]
        if self.stage.is_live:
            title, chosen = tr("map_ui.as_players_long"), self._fog.as_players
            items.append(MenuItem(title, _PLAYERS_KEY, self._switch_eyes, group, chosen))
        return items if self.stage.fight.map else []

    def _switch_eyes(self) -> None:
        if self._fog.as_players:
            self.take_up(self.moving)
        else:
            self.take_up(self._fog)
            self._fog.switch_eyes()
            self.refresh()

    def _switch(self, tool: Tool) -> None:
        self.take_up(self.moving if self.canvas.tool is tool else tool)

    def _reaches(self) -> list[Mark]:
        """Between activations, of the one who is picked to go next."""
        stage = self.stage
        id = stage.actor or next(iter(stage.targets), "")
        return stage.guide.reaches(stage.fight, id) if id in stage.fight.who else []

    def _toggle_reach(self) -> None:
        self.shows_reach = not self.shows_reach
        if self.shows_reach and not self._reaches():
            self.stage.desk.said.emit(tr("map_ui.no_reach"), False)
        self.refresh()

    def _drop_down(self) -> None:
        others = [it._replace(group=it.group or "map_ui.another") for it in self.choice.menu_items()]
        menu = menu_of(self, [*self.drawing.editing.menu_items(), *others])
        menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _show_players_box(self) -> None:
        if self.stage.is_live:
            self.canvas.show_players_box(table_of(self.stage.desk).box)
        if isinstance(self.canvas.tool, PlayersFrame) and self.stage.fight.map:
            self._show_tools()

    def _show_tools(self) -> None:
        held = self.canvas.tool
        for button, tool in zip(self._tool_buttons, self.tools, strict=True):
            tone: Tone = "chosen" if tool is held else "plain"
            button.wear(Face(tr(f"map_ui.{tool.name}"), tone=tone, hint=written(tool.key or "Esc")))
        hint = f"{tr('map_ui.reach_long')} ({written(_REACH_KEY)})"
        self._reach.wear(Face(tr("map_ui.reach"), tone="chosen" if self.shows_reach else "plain", hint=hint))
        options = held.options()
        self._options.setVisible(bool(options))
        for place, button in enumerate(self._option_buttons if options else ()):
            button.setVisible(place < len(options))
            if place < len(options):
                button.wear(Face(options[place].label, tone="chosen" if options[place].checked else "plain"))
                button.on_click = partial(self._run, options[place])
        self.hint.set(held.hint())

    def _run(self, option: MenuItem) -> None:
        option.run()
        self.refresh()

    def _describe(self, id: str) -> str:
        if self._fog.as_players:
            return ""
        fight = self.stage.fight
        one, states = fight.who[id], self._tokens[id].look.states
        lines = (f"{one.name} · {one.side}", f"{tr('tools.life')}: {one.life} / {one.sheet.life}", *states)
        return "\n".join(filter(None, (*lines, self.stage.guide.note(fight, id))))
