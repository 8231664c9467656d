"""A new campaign: its name, its rule system, its file, and the house rules that it will use."""

from pathlib import Path

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from gm_assistant import systems
from gm_assistant.rules.core import limits
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.library.rulebook import rules_of
from gm_assistant.services.storage.failures import StorageError, failure_text
from gm_assistant.services.storage.preferences import backup_root, free_campaign_path
from gm_assistant.text.catalog import tr
from ui.desk import new_campaign_file
from ui.rules.house_form import HouseRulesForm
from ui.rules.reference import RuleCard
from ui.theme.look import px
from ui.widgets.buttons import Button
from ui.widgets.keys import key_name
from ui.widgets.labels import OneLine, caption, label
from ui.widgets.layout import column, row, scrolling
from ui.widgets.parts import Line, OneOf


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
        self.title.changed.connect(self._show_path)
        self.system.changed.connect(self._show_rules)
        foot = row(
            Button(tr("app.elsewhere"), self._choose_path),
            (self.where, 1),
            Button(tr("app.cancel"), self.reject, key="Esc"),
            Button(tr("app.create"), self.create_campaign, key="Enter", tone="main"),
        )
        head = row((self.title, 1), self.system)
        self.setLayout(
            column(head, caption(tr("app.rules")), (self._rules, 1), self.problem, foot, margin=14)
        )
        self.resize(min(px(860), parent.width()), min(px(640), parent.height()))
        self._show_rules()
        self._show_path()
        self.title.setFocus()

    def create_campaign(self) -> None:
        system = systems.get(self.system.get())
        rules, good = self.form.read(system.ruleset.house_rules_type())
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
        self.form.put(system.ruleset.house_rules_type())
        self._rules.setWidget(self.form)

    def _show_rule(self, number: str) -> None:
        system = systems.get(self.system.get())
        rules, _ = self.form.read(system.ruleset.house_rules_type())
        RuleCard(self, next(rule for rule in rules_of(system, rules) if rule.number == number)).show()
