"""What stands in the middle of the fight screen once the fight is over."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gm_assistant.services.fights import rewards
from gm_assistant.services.fights.play import Play
from gm_assistant.services.fights.treasure import heroes_of, rewards_of
from gm_assistant.services.viewers.summary_view import SummaryView, summary_view
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import summary
from ui.desk import Desk
from ui.rewards.handing import ExperienceForm, Handing, LootForm
from ui.theme.look import px
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import OneLine, inked, label, markup, rich_label
from ui.widgets.layout import Flow, Panel, column, row, scrolling
from ui.widgets.menus import MenuItem, run_by_key

_ROOMY, _TALL = 420, 520
_LONGEST_NAME = 20


class Ending(QWidget):
    def __init__(self, desk: Desk, play: Play) -> None:
        super().__init__()
        self._desk, self._play = desk, play
        self._summed_up: object = None
        self._view: SummaryView | None = None
        self.open: Handing | None = None
        # Two saved parties meet without a prepared lineup, and bring nothing home.
        self._is_a_club_game = (
            play.fight.between_equals
            and not play.campaign.encounters[play.id].lineup
            and all(one.sheet.kind != "pc" for one in heroes_of(play))
        )
        self.outcome, self.length = OneLine("", "title"), OneLine("", ink="muted")
        self.table = rich_label()
        self.table.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.experience, self.loot = ExperienceForm(desk, play), LootForm(desk, play)
        self._experience_button = Button("", partial(self._open, self.experience))
        self._loot_button = Button("", partial(self._open, self.loot))
        self._rest, self._next = Button("", self.rest), Button("", self.go_on)
        buttons = (self._experience_button, self._loot_button, self._rest, self._next)
        for form in (self.experience, self.loot):
            form.finished.connect(self._close)
            form.hide()
        self._hint = label("", "small", "muted", wrap=True)
        self._top = top = Panel(row(self.outcome, (self.length, 1), gap=10), (scrolling(self.table), 1))
        self.setLayout(column((top, 1), Panel(Flow(*buttons), self.experience, self.loot, self._hint)))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName(tr("reward.rewards"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._view:
            self._show_table(self._view)
        self._make_room()

    def _make_room(self) -> None:
        """On a low screen the loot needs the whole pane."""
        self._top.setHidden(self.open is self.loot and self.height() < px(_TALL))

    def _show_table(self, view: SummaryView) -> None:
        self._view = view
        self.table.setText(_table(view, narrow=self.width() < px(_ROOMY)))

    def refresh(self) -> None:
        play = self._play
        if play.fight is not self._summed_up:
            self._summed_up, view = play.fight, summary_view(play)
            self.outcome.set(view.outcome)
            score = " : ".join(str(it.points) for it in view.scores)
            self.length.set(" · ".join(filter(None, (score, view.length))))
            self._show_table(view)
        given, heroes = rewards.given_in(play), heroes_of(play)
        planned, lots = rewards_of(play.campaign, play.id).experience, rewards.loot_of(play)
        note = tr("reward.planned", amount=planned) if planned else ""
        note = tr("reward.given", amount=given.experience) if given.experience else note
        self._experience_button.wear(self._face(self.experience, "reward.experience_title", "E", note))
        self._experience_button.setVisible(bool(heroes) and not self._is_a_club_game)
        self._loot_button.wear(self._face(self.loot, "reward.loot", "L", tr("reward.lots", count=len(lots))))
        self._loot_button.setVisible(bool(lots or given.lots))
        rest = tr("reward.has_rested" if given.rested else "reward.rest")
        self._rest.wear(Face(rest, "F7", barred=given.rested, hint=tr("reward.rest_hint")))
        self._rest.setVisible(rewards.can_rest(play))
        following = self._following()
        name = "" if following is None else play.campaign.encounters[following].name
        self._next.wear(Face(tr("reward.next", name=name) if name else tr("reward.no_next"), "N"))
        hint = tr("reward.undo_hint") if heroes else f"{tr('reward.no_heroes')} {tr('fight.over_hint')}"
        unrewarded = self._is_a_club_game or (play.fight.between_equals and not heroes)
        self._hint.setText(tr("fight.over_hint") if unrewarded else hint)
        self._hint.setVisible(self.open is None)
        self._make_room()
        if self.open and not self.open.load():
            self._close()

    def enter(self) -> None:
        self._close()

    def menu_items(self) -> list[MenuItem]:
        items = [
            MenuItem(tr("reward.give_experience"), "E", partial(self._open, self.experience), "menu.fight"),
            MenuItem(tr("reward.give_loot"), "L", partial(self._open, self.loot), "menu.fight"),
            MenuItem(tr("reward.go_next"), "N", self.go_on, "menu.fight"),
        ]
        if rewards.can_rest(self._play):
            items.insert(2, MenuItem(tr("reward.rest_party"), "F7", self.rest, "menu.fight"))
        return items[2:] if self._is_a_club_game else items

    def types(self, key: str) -> bool:
        if isinstance(self.focusWidget(), QAbstractButton):
            return key == "Space"
        return bool(self.open and self.open.types(key))

    def press(self, key: str) -> bool:
        if self.open and key == "Esc":
            self._close()
            return True
        return bool(self.open and self.open.press(key)) or run_by_key(self.menu_items(), key)

    def rest(self) -> None:
        self._close()
        if self._desk.store(partial(rewards.rest, self._play)) and (last := self._play.history.last):
            self._desk.said.emit(summary(last.events), False)

    def go_on(self) -> None:
        self._desk.went.emit("encounters", self._following())

    def _following(self) -> int | None:
        """The one prepared after this, or else the first that waits."""
        waiting = [it.id for it in self._play.campaign.encounters.of("prepared", "running")]
        return next((id for id in waiting if id > self._play.id), next(iter(waiting), None))

    def _face(self, form: Handing, phrase: str, key: str, note: str) -> Face:
        return Face(
            f"{tr(phrase)}: {note}" if note else tr(phrase), key, "chosen" if self.open is form else "plain"
        )

    def _open(self, form: Handing) -> None:
        self._close()
        form.begin()
        if not form.load():
            self._desk.said.emit(tr("reward.no_loot" if form is self.loot else "reward.no_heroes"), True)
            return
        self.open = form
        form.show()
        form.setFocus()
        self.refresh()

    def _close(self) -> None:
        if self.isVisible():
            self.setFocus()
        if self.open:
            self.open.hide()
            self.open = None
        self.refresh()


def _table(view: SummaryView, *, narrow: bool) -> str:
    """A `narrow` one has what each has spent under the name, and no column for it."""

    def line(who: str, dealt: str, taken: str, spent: str) -> str:
        cells = "".join(f'<td align="right" style="padding-left:12px">{it}</td>' for it in (dealt, taken))
        if narrow:
            under = f'<tr><td colspan="3" style="padding-left:12px"><small>{spent}</small></td></tr>'
            return f"<tr><td>{who}</td>{cells}</tr>{under if spent else ''}"
        cells += f'<td width="100%" style="padding-left:16px">{spent}</td>'
        return f'<tr><td style="white-space:nowrap">{who}</td>{cells}</tr>'

    who, dealt, taken, spent = (
        inked(tr(f"summary.{it}"), "muted") for it in ("who", "dealt", "taken", "spent")
    )
    lines = [line(who, dealt, taken, spent if any(it.spent for it in view.rows) and not narrow else "")]
    scores = {score.side: score for score in view.scores}
    places = {side: place for place, side in enumerate(scores)}
    for it in sorted(view.rows, key=lambda row: places.get(row.side, -1)):
        if score := scores.pop(it.side, None):
            said = tr("summary.side_score", side=score.side, n=score.points, of=score.of_points)
            words = inked(said, "accent" if score.wins else "text")
            lines.append(
                f'<tr><td colspan="{3 if narrow else 4}" style="padding-top:8px"><b>{words}</b></td></tr>'
            )
        name = markup(it.name if len(it.name) <= _LONGEST_NAME else it.name[: _LONGEST_NAME - 1] + "…")
        name = name if it.foe or view.scores else f"<b>{name}</b>"
        points = "" if it.points is None else inked(f" {it.points}", "muted")
        who = f"{name}{points} {inked(it.fate, 'harm' if it.down else 'muted')}"
        spending = f"{tr('summary.spent')}: {it.spent}" if narrow and it.spent else it.spent
        lines.append(line(who, str(it.dealt), str(it.taken), markup(spending)))
    remark = f"<br><br>{inked(view.remark, 'muted')}" if view.remark else ""
    stretch = "" if narrow else ' width="100%"'
    return f'<table cellspacing="0" cellpadding="2"{stretch}>{"".join(lines)}</table>{remark}'
