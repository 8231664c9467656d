"""The House rules tab. A change reaches each running fight as a step."""

from functools import partial

from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from ui.desk import Desk, Screen
from ui.rules.house_form import HouseRulesForm
from ui.widgets.autosave import Autosave
from ui.widgets.buttons import Button
from ui.widgets.labels import label
from ui.widgets.layout import Panel, column, row, scrolling

_DRAFT = "draft:house_rules"


class HouseRulesScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.form = HouseRulesForm(desk.campaign.system, desk.asked_rule.emit, self._sheets)
        self.form.typed.connect(desk.typing)
        self._autosave = Autosave(self, self._keep_draft)
        self.form.typed.connect(self._autosave.typed)
        self.form.finished.connect(self.flush)
        self.warnings = label("", ink="harm", wrap=True)
        self.apply_button = Button(tr("rules.apply"), self._apply_again)
        head = row(
            label(tr("app.rules"), "title"),
            None,
            Button(tr("rules.reference"), partial(desk.asked_rule.emit, ""), key="F1"),
            Button(tr("rules.defaults"), self._defaults),
        )
        self.setLayout(
            column(
                Panel(head, row((self.warnings, 1), self.apply_button), (scrolling(self.form), 1), margin=14)
            )
        )

    def _sheets(self) -> list[Sheet]:
        """Those in play, since reading the whole roster could take a while."""
        play = self.desk.campaign.current()
        return [one.sheet for one in play.fight.who.values()] if play else []

    def enter(self, what: object = None) -> None:
        draft = self.desk.campaign.store.setting(_DRAFT)
        self.form.put(self.desk.campaign.house_rules)
        self._warn()
        next(iter(self.form.controls.values()), self).setFocus()
        if draft:
            self.form.put_unsettled(draft)
            self.form.read(self.desk.campaign.house_rules)
            self.desk.typing.emit()

    def flush(self) -> bool:
        self._autosave.stop()
        campaign = self.desk.campaign
        rules, good = self.form.read(campaign.house_rules)
        done = rules == campaign.house_rules or self.desk.store(partial(campaign.set_house_rules, rules))
        if done and campaign.store.setting(_DRAFT):
            done = self.desk.store(partial(campaign.store.set, _DRAFT, None))
        if done and good:
            self.desk.stored.emit()
        self._warn()
        return done

    def _keep_draft(self) -> None:
        """A rule reaches the fights only when its field is left. Until then it is safe here from a crash."""
        campaign = self.desk.campaign
        if self.desk.store(
            partial(campaign.store.set, _DRAFT, self.form.unsettled(campaign.house_rules) or None)
        ):
            self.desk.typing.emit()

    def _defaults(self) -> None:
        self.form.put(self.desk.campaign.system.ruleset.house_rules_type())
        self.flush()

    def _apply_again(self) -> None:
        self.desk.store(partial(self.desk.campaign.set_house_rules, self.desk.campaign.house_rules))
        self._warn()

    def _warn(self) -> None:
        campaign = self.desk.campaign
        play = campaign.current()
        fight = play.fight if play and not play.fight.over else None
        sheets = {one.sheet.name: one.sheet for one in fight.who.values()} if fight else {}
        check = campaign.system.ruleset.sheet_warnings
        said = reasons_text(
            [it for sheet in sheets.values() for it in check(sheet, campaign.house_rules)][:4]
        )
        # A fight has rules of its own after a change was undone in it, or if it came from a scenario file.
        differs = fight is not None and fight.rules != campaign.house_rules
        self.warnings.setText(tr("rules.fight_differs") if differs else said)
        self.warnings.setVisible(bool(differs or said))
        self.apply_button.setVisible(differs)
