"""A new campaign: its name, its rule system, its file, and the house rules that it will use."""

from itertools import pairwise
from pathlib import Path

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from gm_assistant import systems
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.library.rulebook import rules_of
from gm_assistant.services.storage.failures import StorageError, failure_text
from gm_assistant.services.storage.preferences import backup_root, free_campaign_path
from gm_assistant.text.catalog import tr
from ui.desk import new_campaign_file
from ui.library.starts import StartChooser
from ui.rules.house_form import HouseRulesForm
from ui.rules.reference import RuleCard
from ui.theme.look import px
from ui.widgets.buttons import Button
from ui.widgets.keys import key_name
from ui.widgets.labels import OneLine, caption, label
from ui.widgets.layout import column, holder, row, scrolling
from ui.widgets.parts import Flag, Line, OneOf


class NewCampaign(QDialog):
    form: HouseRulesForm

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("menu.new_campaign").rstrip("…"))
        self.campaign: Campaign | None = None
        self._chosen: Path | None = None
        self.title = Line(tr("tools.name"), empty=tr("app.new_title"), role="large")
        self.title.edit.setMaxLength(limits.NAME_LENGTH)
        self.system = OneOf(tr("app.system"), {name: tr(f"{name}_play.title") for name in systems.names()})
        self.system.box.setMinimumSize(px(180), px(30))
        self.where = OneLine("", "small", "muted")
        self.problem = label("", ink="harm", wrap=True)
        self._rules = scrolling(QWidget())
        self.chooser: StartChooser | None = None
        self._choosers = column()
        self.with_entries = Flag(tr("library.with_entries"))
        self._entry_names = OneLine("", "small", "muted")
        self.title.changed.connect(self._show_path)
        self.system.changed.connect(self._show_rules)
        foot = row(
            Button(tr("app.elsewhere"), self._choose_path),
            (self.where, 1),
            Button(tr("app.cancel"), self.reject, key="Esc"),
            Button(tr("app.create"), self.create_campaign, key="Enter", tone="main"),
        )
        head = row((self.title, 1), self.system)
        self._starts = holder(column(self._choosers, row(self.with_entries, (self._entry_names, 1)), gap=2))
        rules = column(caption(tr("app.rules")), self._starts, (self._rules, 1))
        self.setLayout(column(head, (rules, 1), self.problem, foot, margin=14))
        self.resize(min(px(860), parent.width()), min(px(700), parent.height()))
        self._show_rules()
        self._show_path()
        self.title.setFocus()

    def create_campaign(self) -> None:
        system = systems.get(self.system.get())
        rules, good = self.form.read(self._first_rules())
        if not good:
            self.problem.setText(tr("app.fix_rules"))
            return
        try:
            self.campaign = Campaign.create(
                self._path(), system.name, self._name(), rules=rules, backup_root=backup_root()
            )
        except StorageError as error:
            self.problem.setText(failure_text(error))
        else:
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Enter":
            self.create_campaign()
        else:
            super().keyPressEvent(event)

    def _name(self) -> str:
        return self.title.get() or tr("app.new_title")

    def _path(self) -> Path:
        return self._chosen or free_campaign_path(self._name(), SUFFIX)

    def _show_path(self) -> None:
        self.where.set(str(self._path()))

    def _choose_path(self) -> None:
        self._chosen = new_campaign_file(self, self._path()) or self._chosen
        self._show_path()

    def _show_rules(self) -> None:
        system = systems.get(self.system.get())
        self.form = HouseRulesForm(system, self._show_rule)
        self._rules.setWidget(self.form)
        if self.chooser:
            self.chooser.hide()
            self.chooser.deleteLater()
        self.chooser = StartChooser(system.starts()) if system.starts else None
        self._starts.setVisible(self.chooser is not None)
        if self.chooser:
            self.chooser.changed.connect(self._show_start)
            self._choosers.addWidget(self.chooser)
            for first, second in pairwise((self.system, *self.chooser.buttons, self.with_entries)):
                self.setTabOrder(first, second)
        self._show_start()

    def _show_start(self) -> None:
        # A wound penalty acts by itself, so a GM who chooses nothing gets no conditions.
        self.with_entries.put(self.chooser is not None and self.chooser.place > 0)
        self.form.put(self._first_rules())
        if self.chooser:
            shelves = systems.get(self.system.get()).rule_shelves
            entries = (it for shelf in shelves for it in getattr(self.chooser.start.rules, shelf))
            self._entry_names.set(", ".join(it.name for it in entries))

    def _first_rules(self) -> HouseRules:
        system = systems.get(self.system.get())
        rules = self.chooser.start.rules if self.chooser else system.ruleset.house_rules_type()
        return rules if self.with_entries.get() else rules.but(**dict.fromkeys(system.rule_shelves, ()))

    def _show_rule(self, number: str) -> None:
        system = systems.get(self.system.get())
        rules, _ = self.form.read(self._first_rules())
        RuleCard(self, next(rule for rule in rules_of(system, rules) if rule.number == number)).show()
