"""The Chronicle tab: finished fights, with their logs and the GM's notes."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

from gm_assistant.services.fights.encounters import Encounter
from gm_assistant.services.fights.treasure import copy_encounter
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.encounters.listing import EncounterList
from ui.fight.log import Log
from ui.transfer import menu as transfers
from ui.widgets.buttons import Button
from ui.widgets.labels import label
from ui.widgets.layout import Flow, column, empty_state, holder
from ui.widgets.lists import SearchBox
from ui.widgets.menus import MenuItem

# Longer logs begin with a link to their earlier steps.
_STEPS_SHOWN = 1000


class ChronicleScreen(EncounterList):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("app.chronicle"))
        self.search = SearchBox(tr("encounters.search"), self.list)
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self._find_next)
        self.outcome = label("", ink="muted", wrap=True)
        self.log = Log()
        self.log.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.log.rule_clicked.connect(desk.asked_rule)
        foot = Flow(
            Button(tr("encounters.open_fight"), self._open_fight),
            Button(tr("encounters.again"), self._prepare_again),
            Button(tr("menu.export_log"), partial(self._export, players=False)),
            Button(tr("menu.export_players_log"), partial(self._export, players=True)),
        )
        buttons = Flow(
            self._pages.button(tr("app.delete"), self.delete),
            Button(tr("app.restore_deleted"), self.show_deleted),
        )
        self.lay_out(
            (self.search, (self.list, 1), buttons),
            empty_state(tr("encounters.empty_chronicle")),
            holder(column(self.about, self.outcome, (self.log, 1), foot, gap=8)),
        )

    def listed(self) -> list[Encounter]:
        return self.desk.campaign.encounters.chronicle(self.search.text())

    def note(self, encounter: Encounter) -> str:
        return f"{datetime.fromtimestamp(encounter.played_at):%Y-%m-%d}"

    def enter(self, what: object = None) -> None:
        super().enter(what)
        self.search.setFocus()

    def menu_items(self) -> list[MenuItem]:
        return [
            MenuItem(tr("encounters.search"), "Ctrl+F", self.search.setFocus, "menu.encounters"),
            *super().menu_items(),
        ]

    def show_encounter(self, encounter: Encounter) -> None:
        play = self.desk.campaign.play(encounter.id)
        winner = play.fight.winner
        ending = tr("fight.won_by", side=winner) if winner else tr("fight.is_over")
        self.outcome.setText(f"{ending} · {play.system.presenter.heading(play.fight).title}")
        self.log.working = self._wants_working()
        self.log.show_entries(play.history, play.history.entries(max(1, encounter.cursor - _STEPS_SHOWN)))
        self.log.moveCursor(QTextCursor.MoveOperation.Start)

    def _wants_working(self) -> bool:
        """As in the fight's log. What is searched for may be in the working, so a search unfolds it."""
        return bool(self.search.text().strip()) or self.desk.preferences.get("working", False)

    def _searched(self) -> None:
        shown = self.about.id
        if any(it.id == shown for it in self.listed()):
            self.fill()
            if self.log.working != self._wants_working():
                self.log.show_working(not self.log.working)
        else:
            super().enter()
        self.log.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if (words := self.search.text().split()) and not self.log.find(words[0]):
            self.log.moveCursor(QTextCursor.MoveOperation.Start)
            self.log.find(words[0])

    def _open_fight(self) -> None:
        if self.about.id is not None and self.desk.store(partial(self.desk.campaign.start, self.about.id)):
            self.desk.went.emit("fight", None)

    def _prepare_again(self) -> None:
        if self.about.id is None or not self.flush():
            return
        campaign, added = self.desk.campaign, []
        old = campaign.encounters[self.about.id]
        if self.desk.store(lambda: added.append(copy_encounter(campaign, old.id, old.name))):
            self.desk.went.emit("encounters", added[0])

    def _export(self, *, players: bool) -> None:
        if self.about.id is not None and self.flush():
            transfers.export_log(self.desk, self.desk.campaign.play(self.about.id), players=players)
