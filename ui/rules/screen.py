"""The House rules tab. A change reaches each running fight as a step."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.library import survey
from gm_assistant.services.library.packs import apply, changes_to_defaults
from gm_assistant.services.library.revisions import Revision
from gm_assistant.services.library.sheet_history import Edit
from gm_assistant.text.catalog import template, tr
from ui.desk import Desk, Screen
from ui.library import packs
from ui.rules.house_form import HouseRulesForm
from ui.widgets.autosave import Autosave
from ui.widgets.buttons import Button
from ui.widgets.labels import OneLine, label
from ui.widgets.layout import Panel, column, holder, row, scrolling
from ui.widgets.menus import MenuItem, menu_of

_DRAFT = "draft:house_rules"


class HouseRulesScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        system = desk.campaign.system
        self._shown = desk.campaign.house_rules
        self._surveyed: list[Sheet] = []
        self._listed = {shelf: OneLine(ink="muted") for shelf in system.rule_shelves}
        links = (
            holder(row(self._library_button(shelf), (names, 1))) for shelf, names in self._listed.items()
        )
        self.form = HouseRulesForm(system, desk.asked_rule.emit, lambda: self._surveyed, *links)
        self.form.typed.connect(desk.typing)
        self._autosave = Autosave(self, self._keep_draft)
        self.form.typed.connect(self._autosave.typed)
        self.form.finished.connect(self.flush)
        self.warnings = label("", ink="harm", wrap=True)
        self.apply_button = Button(tr("rules.apply"), self._apply_again)
        self._files = Button(tr("menu.transfer") + " ▾", self._show_files)
        ready = [Button(tr("library.starts"), partial(packs.choose_start, desk))] if system.starts else []
        head = row(
            label(tr("app.rules"), "title"),
            None,
            *ready,
            self._files,
            Button(tr("rules.defaults"), self._defaults),
        )
        self.setLayout(
            column(
                Panel(head, row((self.warnings, 1), self.apply_button), (scrolling(self.form), 1), margin=14)
            )
        )

    def menu_items(self) -> list[MenuItem]:
        history = self.desk.campaign.sheet_history
        return [
            MenuItem(tr("rules.undo"), "Ctrl+Z", lambda: self._turn(history.done, undo=True), "app.rules"),
            MenuItem(tr("rules.redo"), "Ctrl+Y", lambda: self._turn(history.undone, undo=False), "app.rules"),
        ]

    def types(self, key: str) -> bool:
        """Undo is the field's own while there is typing in it to take back."""
        field = self.focusWidget()
        if key in ("Ctrl+Z", "Ctrl+Y") and isinstance(field, QLineEdit):
            return field.isUndoAvailable() or field.isRedoAvailable()
        return super().types(key)

    def enter(self, what: object = None) -> None:
        campaign = self.desk.campaign
        self._surveyed = survey.some_sheets(campaign.roster)
        for shelf, line in self._listed.items():
            line.set(
                ", ".join(it.name for it in getattr(campaign.house_rules, shelf)) or tr("rules.none_yet")
            )
        draft = campaign.store.setting(_DRAFT)
        self._shown = campaign.house_rules
        self.form.put(self._shown)
        self._warn()
        next(iter(self.form.controls.values()), self).setFocus()
        if draft:
            self.form.put_unsettled(draft)
            self.form.read(self.desk.campaign.house_rules)
            self.desk.typing.emit()

    def flush(self) -> bool:
        self._autosave.stop()
        campaign = self.desk.campaign
        if self._shown != campaign.house_rules:
            self.form.put(campaign.house_rules)  # a set or an import has replaced what the form shows
        rules, good = self.form.read(campaign.house_rules)
        done = rules == campaign.house_rules or self.desk.store(partial(campaign.set_house_rules, rules))
        self._shown = campaign.house_rules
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

    def _library_button(self, shelf: str) -> Button:
        title = template(f"{self.desk.campaign.system.name}_house.{shelf}") or shelf
        go = partial(self.desk.went.emit, "library", (shelf, ""))
        return Button(f"→ {title}", go, tone="flat", hint=tr("rules.in_library"))

    def _show_files(self) -> None:
        menu_of(self, packs.file_items(self.desk)).popup(
            self._files.mapToGlobal(self._files.rect().bottomLeft())
        )

    def _defaults(self) -> None:
        """Conditions and derived numbers stay, since the sheets name them."""
        campaign = self.desk.campaign
        if not self.flush():
            return
        changes = changes_to_defaults(campaign)
        if self.desk.store(partial(apply, campaign, changes, "library.did_defaults")):
            self.enter()
            said = tr("library.applied", count=len(changes)) if changes else tr("rules.already_defaults")
            self.desk.said.emit(said, False)

    def _turn(self, edits: tuple[Edit, ...], *, undo: bool) -> None:
        """Only a set, an import or a return to the defaults: one rule is simply typed again."""
        history, edit = self.desk.campaign.sheet_history, edits[-1] if edits else None
        if not isinstance(edit, Revision) or not edit.rules:
            self.desk.said.emit(tr("rules.nothing_to_turn"), True)
        elif self.flush() and self.desk.store(history.undo if undo else history.redo):
            self.enter()
            self.desk.said.emit(tr("roster.undone" if undo else "roster.redone", what=edit.words()), False)

    def _apply_again(self) -> None:
        self.desk.store(partial(self.desk.campaign.set_house_rules, self.desk.campaign.house_rules))
        self._warn()

    def _warn(self) -> None:
        campaign = self.desk.campaign
        play = campaign.current()
        fight = play.fight if play and not play.fight.over else None
        sheets = {one.sheet.name: one.sheet for one in fight.who.values()} if fight else {}
        everyone = [*sheets.values(), *(it for it in self._surveyed if it != sheets.get(it.name))]
        said = survey.warning_lines(campaign.system.ruleset, everyone, campaign.house_rules)
        if said and len(campaign.roster.entries()) > survey.MOST_SHEETS:
            said.append(tr("rules.not_all_checked", count=survey.MOST_SHEETS))
        # A fight has rules of its own after a change was undone in it, or if it came from a scenario file.
        differs = fight is not None and fight.rules != campaign.house_rules
        self.warnings.setText(tr("rules.fight_differs") if differs else "\n".join(said))
        self.warnings.setVisible(bool(differs or said))
        self.apply_button.setVisible(differs)
