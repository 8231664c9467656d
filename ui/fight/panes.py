"""One fight on the screen: tracker, resolver and log side by side."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QStackedLayout, QWidget

from gm_assistant.services.fights.play import Play
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from gm_assistant.views.core.form import Action
from ui.desk import Desk
from ui.fight.action_bar import FlowBar
from ui.fight.aiming import NumberKeys
from ui.fight.bag import Bag
from ui.fight.card import CardPanel, SheetCard
from ui.fight.columns import column_sizes
from ui.fight.drawing import CHART_KEY
from ui.fight.heading import Heading
from ui.fight.log_panel import WORKING_KEY, LogPanel
from ui.fight.prompter import Prompter
from ui.fight.resolver import Resolver
from ui.fight.timeline import LINE, Timeline
from ui.fight.tracker import Tracker
from ui.fight.tracker_row import TALL_ROW
from ui.systems import screens_of
from ui.theme.look import px
from ui.widgets.buttons import Button
from ui.widgets.keys import is_digit
from ui.widgets.layout import Panel, column, holder, scrolling
from ui.widgets.menus import MenuItem, menu_of, run_by_key

if TYPE_CHECKING:
    from ui.fight.map_pane import MapPane
    from ui.map.board import Board

AMEND_KEY = "Shift+Z"


class FightPanes(QSplitter):
    def __init__(self, desk: Desk, play: Play) -> None:
        super().__init__()
        self.play = play
        self._desk = desk
        self._steps: object = None  # the recent steps as last shown; a note is a step that changes no state
        self._numbers = NumberKeys()
        self._map_pane: MapPane | None = None
        self._prompter: Prompter | None = None
        presenter, own_panel = play.system.presenter, screens_of(play.system.name).turn_panel
        self._tools = Button(tr("fight.tools") + " ▾", self._tools_menu, hint=tr("fight.tools_hint"))
        self._tools.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tracker = Tracker(presenter, desk.campaign.roster.kept_portrait, in_rounds=not play.is_party)
        self.resolver = Resolver(desk, play)
        self.card = SheetCard(presenter)
        self._flow = FlowBar(self.resolver.choose)
        self._log_panel = LogPanel(desk.preferences).on_the_backdrop()
        self.log = self._log_panel.log
        self.turn_panel = own_panel() if own_panel else None
        self.timeline = Timeline(presenter, numbered=not play.is_party)
        self._below = self.turn_panel or scrolling(self.timeline)

        head = Heading(self._tools)
        self.title, self.subtitle = head.title, head.subtitle
        order = Panel(head, self.tracker.titles, (self.tracker, 1), self._flow, gap=4).on_the_backdrop()
        self.bag = Bag(self._take_out)
        self._first_column = column((order, 1), self.bag, Panel(self._below, margin=7))
        self.addWidget(holder(self._first_column))
        self._card_panel = CardPanel(self.card).on_the_backdrop()
        # The screen puts a summary over the middle column.
        self.middle = QStackedLayout()
        self.middle.addWidget(Panel(self.resolver))
        self.addWidget(holder(self.middle))
        self.last_column = column(self._card_panel, (self._log_panel, 1))
        self.addWidget(holder(self.last_column))
        self.setHandleWidth(px(6))
        self.setChildrenCollapsible(False)
        for place, least in enumerate((380, 400, 150)):
            if part := self.widget(place):
                part.setMinimumWidth(min(px(least), least * 5 // 4))
        self.setSizes(column_sizes(desk.preferences, "columns"))
        self.splitterMoved.connect(self._keep_columns)

        self.resolver.changed.connect(self._show)
        self.tracker.picked.connect(self.resolver.click)
        self.tracker.selected.connect(self.resolver.select)
        self.tracker.dropped.connect(self._drop)
        self.tracker.menu_asked.connect(self._row_menu)
        self.log.rule_clicked.connect(desk.asked_rule)
        self.log.step_asked.connect(self.resolver.amend)
        if self.turn_panel:
            self.turn_panel.asked.connect(self._ask_for)

    @property
    def board(self) -> "Board | None":
        """While the fight has a map."""
        return self._map_pane.board if self._map_pane and self._map_pane.shown else None

    @property
    def takes_a_map(self) -> bool:
        return self.play.system.ruleset.has_maps and not (self.play.is_party or self.play.fight.over)

    def map_pane(self) -> "MapPane":
        from ui.fight.map_pane import MapPane

        self._map_pane = self._map_pane or MapPane(self._desk, self, self.resolver)
        return self._map_pane

    def add_prompter(self, prompter: Prompter) -> None:
        self._prompter = prompter
        prompter.resized.connect(self._place_card, Qt.ConnectionType.QueuedConnection)
        self._place_card()

    def enter(self) -> None:
        self.tracker.read_portraits()
        self._log_panel.follow()
        self.resolver.resume()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_card()

    def press(self, key: str) -> bool:
        composer = self.resolver.composer
        if (self.board and self.board.press(key)) or self.resolver.press(key):
            return True
        if composer.amending:
            # An action's key would take a step behind the amendment.
            if key in ("Up", "Down"):
                self._amend_next(-1 if key == "Up" else 1)
            return key in ("Up", "Down") or run_by_key(self._amending_items(), key)
        if composer.question:
            return False
        action = next((action for action in composer.actions if action.key == key), None)
        if action:
            self.resolver.choose(action)
        elif key in ("Up", "Down") and (ids := self.tracker.ids):
            place = 0 if key == "Down" else -1
            if composer.actor in ids:
                place = ids.index(composer.actor) + (1 if key == "Down" else -1)
            self.resolver.select(ids[place % len(ids)])
        elif is_digit(key) and self.play.fight.turn:
            # It was meant as a target, so say why there is none to pick.
            barred = next((offer.reasons for offer in composer.draft.offers.values() if offer.reasons), [])
            self._desk.said.emit(reasons_text(barred), True)
        elif is_digit(key):
            for id in self._numbers.press(key, self.play.fight, {}, many=False) or ():
                self.resolver.select(id)
        else:
            return False
        return True

    def menu_items(self) -> list[MenuItem]:
        actions = [self._menu_item(action) for action in self.resolver.composer.offered()]
        return [
            *actions,
            *self._foes_items(),
            *self._map_items(),
            *self._amending_items(),
            MenuItem(tr("fight.redo"), "Ctrl+Y", self.redo, "menu.fight"),
            MenuItem(tr("fight.open_sheet"), "F4", self._open_sheet, "menu.fight"),
            MenuItem(tr("fight.fold_chart"), CHART_KEY, self.resolver.fold_chart, "menu.fight"),
        ]

    def _map_items(self) -> list[MenuItem]:
        choose = MenuItem(tr("map_ui.choose"), "Ctrl+Shift+M", self._choose_map, "menu.tools")
        return [*([choose] if self.takes_a_map else []), *(self.board.menu_items() if self.board else [])]

    def _choose_map(self) -> None:
        menu = menu_of(self, self.map_pane().board.choice.menu_items())
        menu.popup(self._tools.mapToGlobal(self._tools.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])

    def _foes_items(self) -> list[MenuItem]:
        if self.play.system.tactics is None or self.play.is_party or self.play.fight.over:
            return []
        return [
            MenuItem(tr("foes.suggest"), "Shift+T", self.resolver.suggest, "menu.tools"),
            MenuItem(tr("foes.play"), "Shift+P", self.resolver.play_foes, "menu.tools"),
        ]

    def _amending_items(self) -> list[MenuItem]:
        """Those that work in the middle of an amendment too."""
        return [
            MenuItem(tr("amend.menu"), AMEND_KEY, partial(self._amend_next, -1), "menu.fight"),
            MenuItem(tr("fight.log_up"), "PgUp", partial(self._log_panel.scroll_pages, -1), "menu.fight"),
            MenuItem(tr("fight.log_down"), "PgDown", partial(self._log_panel.scroll_pages, 1), "menu.fight"),
            MenuItem(tr("fight.fold_working"), WORKING_KEY, self._log_panel.fold, "menu.fight"),
            MenuItem(tr("fight.undo"), "Ctrl+Z", self.undo, "menu.fight"),
        ]

    def _amend_next(self, by: int) -> None:
        from gm_assistant.services.session.amending import next_amendable

        amending = self.resolver.composer.amending
        number = next_amendable(self.play, amending.number if amending else self.play.history.cursor + 1, by)
        if number is None:
            self._desk.said.emit(tr("amend.no_such_step"), True)
        else:
            self.resolver.amend(number)

    def undo(self) -> None:
        """In the middle of a step, only that step is given up."""
        composer, step = self.resolver.composer, self.play.last_step_text()
        if composer.amending:
            composer.amend(None)
        elif composer.question:
            composer.reset()
        elif self._desk.store(composer.undo):
            self._desk.said.emit(tr("files.undone", step=step), False)

    def redo(self) -> None:
        self._desk.store(self.resolver.composer.redo)

    def _menu_item(self, action: Action) -> MenuItem:
        group = "menu.tools" if action.group == "gm" else "menu.fight"
        return MenuItem(action.label, action.key, partial(self.resolver.choose, action), group)

    def _show(self) -> None:
        fight, composer = self.play.fight, self.resolver.composer
        targets = self.resolver.targets
        self.tracker.show_fight(fight, composer.actor, targets)
        if fight.map or self.board:
            self.map_pane().follow()
        self.card.show_combatant(fight, next(reversed(targets), composer.actor))
        self._flow.show_actions([action for action in composer.actions if action.group == "flow"])
        self.log.mark(composer.amending.number if composer.amending else None)
        if self.play.history.recent is self._steps:
            return
        self._steps = self.play.history.recent
        title, subtitle = self.play.system.presenter.heading(fight)
        if fight.over:
            title, subtitle = tr("fight.over_title"), ""  # the summary says how long it took
        self.title.set(title)
        self.subtitle.set(subtitle or (tr("fight.campaign_clock") if self.play.is_party else ""))
        self._tools.setEnabled(not fight.over)
        (self.turn_panel or self.timeline).show_fight(fight)
        if not self.turn_panel:
            self._below.setFixedHeight(min(self.timeline.height(), px(LINE) * 5))
        self.bag.show_shared(self.play.system.presenter.shared(fight))
        self.log.show_history(self.play.history)
        self._place_card()

    def _place_card(self) -> None:
        """With the notes: over the log, where no form takes their room. Beside a map, under the tracker."""
        place, spare, noted = self.last_column, self.height(), 0
        if self.board:
            place, spare = self._first_column, spare - len(self.tracker.ids) * px(TALL_ROW) - px(210)
        if self._prompter:
            self._prompter.stand_in(place, under_tracker=bool(self.board))
            if self.board and not self._prompter.isHidden():
                noted = self._prompter.sizeHint().height() + place.spacing()
        self._card_panel.stand_in(place, self.height(), spare=spare, shared=noted)

    def _drop(self, dragged: str, onto: str) -> None:
        command = self.play.system.presenter.dropped(self.play.fight, dragged, onto)
        if command:
            self._desk.store(partial(self.resolver.composer.take, command))

    def _ask_for(self, id: str, actor: str) -> None:
        if actor:
            self.resolver.select(actor)
        for action in self.resolver.composer.actions:
            if action.id == id:
                self.resolver.choose(action)

    def _take_out(self, action: str, item: str) -> None:
        composer = self.resolver.composer
        self._ask_for(action, "")
        if composer.plan and composer.plan.action.id == action:
            composer.pick("item", item)

    def _row_menu(self, id: str, at: QPoint) -> None:
        self.resolver.select(id)
        self._pop_up(self.tracker, at)

    def _tools_menu(self) -> None:
        self._pop_up(self._tools, self._tools.mapToGlobal(self._tools.rect().bottomLeft()))

    def _pop_up(self, parent: QWidget, at: QPoint) -> None:
        tools = [item._replace(group="") for item in self.menu_items() if item.group == "menu.tools"]
        menu_of(parent, [*tools, MenuItem(tr("fight.open_sheet"), "F4", self._open_sheet)]).popup(at)

    def _open_sheet(self) -> None:
        if self.card.sheet_id is None:
            self._desk.said.emit(tr("fight.no_sheet"), True)
        else:
            self._desk.went.emit("roster", self.card.sheet_id)

    def _keep_columns(self) -> None:
        self._desk.preferences.set("map_columns" if self.board else "columns", self.sizes())
