"""The Encounters tab: those that are prepared, and those under way."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QStackedLayout

from gm_assistant.rules.core.fight import fresh_names
from gm_assistant.services.fights.encounters import Encounter
from gm_assistant.services.fights.staging import staging_of
from gm_assistant.services.fights.treasure import copy_encounter
from gm_assistant.services.fights.waves import yet_to_come
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from ui.desk import Desk
from ui.encounters.lineup import Lineup
from ui.encounters.listing import EncounterList
from ui.encounters.rewards import PlannedRewards
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import label
from ui.widgets.layout import Flow, column, empty_state, holder, row
from ui.widgets.menus import MenuItem


class EncountersScreen(EncounterList):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, tr("app.encounters"))
        self.lineup = Lineup(desk)
        self.lineup.changed.connect(self._sum_up)
        self.rewards = PlannedRewards(desk)
        self.sides = label("", wrap=True)
        self.warnings = label("", ink="harm", wrap=True)
        self.start_button = Button("", self.start)
        simulate = Button(tr("encounters.simulate"), self.simulate, key="F6")
        self.map_button = Button(tr("map_ui.prepare"), self.take_map)
        self._body = QStackedLayout()
        self._body.addWidget(self.lineup)
        self._body.addWidget(empty_state(tr("encounters.under_way_hint")))
        foot = row(
            (self.sides, 1),
            self.map_button,
            *([simulate] if desk.campaign.system.tactics else []),
            self.start_button,
        )
        buttons = Flow(
            Button(tr("app.new"), self.new, key="Ctrl+N"),
            self._pages.button(tr("app.duplicate"), self.duplicate),
            self._pages.button(tr("app.delete"), self.delete),
            Button(tr("app.restore_deleted"), self.show_deleted),
        )
        self.lay_out(
            ((self.list, 1), buttons),
            empty_state(
                tr("encounters.empty"), Button(tr("encounters.new"), self.new, key="Ctrl+N", tone="main")
            ),
            holder(column(self.about, (holder(self._body), 1), self.rewards, self.warnings, foot, gap=8)),
        )

    def listed(self) -> list[Encounter]:
        return self.desk.campaign.encounters.of("prepared", "running")

    def note(self, encounter: Encounter) -> str:
        return tr(f"encounters.{encounter.status}")

    def enter(self, what: object = None) -> None:
        super().enter(what)
        self.list.setFocus()

    def flush(self) -> bool:
        return self.rewards.flush() and super().flush()

    def show_encounter(self, encounter: Encounter) -> None:
        prepared = encounter.status == "prepared"
        self._body.setCurrentIndex(not prepared)
        self.map_button.setVisible(prepared and self.desk.campaign.system.ruleset.has_maps)
        self.lineup.load(encounter.id)
        self.rewards.load(encounter.id)
        self.start_button.wear(
            Face(tr("encounters.start" if prepared else "encounters.resume"), "F5", "main")
        )
        self._sum_up()

    def menu_items(self) -> list[MenuItem]:
        items = [
            MenuItem(tr("encounters.new"), "Ctrl+N", self.new, "menu.encounters"),
            MenuItem(tr("encounters.duplicate"), "Ctrl+D", self.duplicate, "menu.encounters"),
            MenuItem(tr("encounters.add"), "Ins", self.lineup.search.setFocus, "menu.encounters"),
            MenuItem(tr("encounters.start"), "F5", self.start, "menu.encounters"),
        ]
        if self.desk.campaign.system.tactics:
            items.append(MenuItem(tr("encounters.simulate"), "F6", self.simulate, "menu.encounters"))
        if self.map_button.isVisible():
            items.append(MenuItem(tr("map_ui.prepare"), "Ctrl+Shift+M", self.take_map, "menu.encounters"))
        return [*items, *super().menu_items()]

    def press(self, key: str) -> bool:
        if key == "Del" and self.lineup.table.hasFocus():
            self.lineup.remove_current()
        elif key == "Enter" and self.about.name.edit.hasFocus():
            self.lineup.search.setFocus()
        else:
            return super().press(key)
        return True

    def new(self) -> None:
        """It begins with the player characters, who are in nearly every fight."""
        if self._add(tr("encounters.new_name"), self.desk.campaign.encounters.add):
            self.lineup.add_party()

    def duplicate(self) -> None:
        if self.about.id is not None and self.flush():
            original = self.desk.campaign.encounters[self.about.id]
            self._add(original.name, partial(copy_encounter, self.desk.campaign, original.id))

    def start(self) -> None:
        id = self.about.id
        if id is not None and self.flush() and self.desk.store(partial(self.desk.campaign.start, id)):
            self.desk.went.emit("fight", None)

    def take_map(self, path: Path | None = None) -> None:
        from ui.map.preparing import prepare_map

        if self.about.id is None or not self.map_button.isVisible():
            self.desk.said.emit(tr("map_ui.nowhere"), True)
        elif self.flush():
            at = self.map_button.mapToGlobal(QPoint())
            prepare_map(self, self.desk, self.about.id, at, self._sum_up, path)

    def simulate(self) -> None:
        from ui.simulator.dialog import open_simulator

        if self.about.id is not None and self.flush():
            open_simulator(self, self.desk.campaign, self.about.id)

    def _add(self, name: str, add: Callable[[str], int]) -> bool:
        encounters = self.desk.campaign.encounters
        (name,) = fresh_names(name, 1, {it.name for it in encounters.of("prepared", "running", "finished")})
        added: list[int] = []
        if not self.flush() or not self.desk.store(lambda: added.append(add(name))):
            return False
        self.open(added[0])
        self.about.name.setFocus()
        self.about.name.edit.selectAll()
        return True

    def _sum_up(self) -> None:
        assert self.about.id is not None
        campaign = self.desk.campaign
        encounter, presenter = campaign.encounters[self.about.id], campaign.system.presenter
        sides: dict[str, list[Any]] = defaultdict(list)
        if encounter.status == "prepared":
            sheets = campaign.roster.get_many([group.sheet_id for group in encounter.lineup])
            for group in encounter.lineup:
                if not group.round:
                    sides[group.side] += [sheets[group.sheet_id]] * group.count
        else:
            for one in campaign.play(encounter.id).fight.who.values():
                sides[one.side].append(one.sheet)
        lines = (
            ", ".join(
                filter(
                    None,
                    (tr("encounters.side_size", side=side, count=len(members)), presenter.side_line(members)),
                )
            )
            for side, members in sides.items()
        )
        late = sum(group.count for group in yet_to_come(campaign, encounter.id))
        more = [tr("waves.later_count", count=late)] if late else []
        if encounter.status == "prepared" and (staging := staging_of(campaign, encounter.id)):
            more.append(tr("map_ui.prepared_on", name=campaign.maps[staging.map].name))
        self.sides.setText("   ·   ".join([*lines, *more]))
        warnings = campaign.warnings(encounter.lineup) if encounter.status == "prepared" else []
        self.warnings.setText(reasons_text(warnings[:5]))
        self.warnings.setVisible(bool(warnings))
