"""What an encounter is worth, stored as it is typed."""

import re
from functools import partial

from pydantic import ValidationError
from PySide6.QtWidgets import QWidget

from gm_assistant.services.fights.things import meant_by, things_for
from gm_assistant.services.fights.treasure import Rewards, rewards_of, set_rewards
from gm_assistant.services.session.joining import how_many
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import problems_of
from ui.desk import Desk
from ui.widgets.autosave import Autosave
from ui.widgets.labels import label
from ui.widgets.layout import column, row
from ui.widgets.parts import Flag, Line, Record

_THOUSANDS = re.compile(r"(?<=\d)[, \u00a0](?=\d{3}\b)")


class Treasure(Line):
    """`50 coins, 2 potions`"""

    def get(self) -> dict[str, int] | None:
        found: dict[str, int] = {}
        for part in re.split("[,;]", _THOUSANDS.sub("", self.edit.text())):
            amount, name = how_many(part)
            if name := name[:1].upper() + name[1:]:
                found[name] = found.get(name, 0) + amount
        return found or None

    def put(self, value: dict[str, int] | None) -> None:
        parts = (
            name if how_many(name) == (count, name) else f"{name} ×{count}"
            for name, count in (value or {}).items()
        )
        super().put(", ".join(parts))


class PlannedRewards(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._unsaved_for: int | None = None
        self._id = 0
        record = self.record = Record()
        self.experience = record.add("experience", Line(tr("reward.experience_title"), 90))
        each = record.add("each", Flag(tr("reward.each_hero"), level=True))
        self.treasure = record.add(
            "treasure", Treasure(tr("reward.treasure"), prompt=tr("reward.treasure_hint"))
        )
        record.setLayout(row(self.experience, each, (self.treasure, 1), gap=10))
        self.taken_for = label("", "small", "muted", wrap=True)
        self.taken_for.setToolTip(tr("reward.quotes_hint"))
        self.taken_for.hide()
        self.setLayout(column(record, self.taken_for, gap=2))
        self._autosave = Autosave(self, self.flush)
        record.changed.connect(self._changed)

    def load(self, id: int) -> None:
        """Call `flush` first."""
        self._id = id
        self.record.put(rewards_of(self._desk.campaign, id).model_dump(exclude_defaults=True))
        self.record.blame([])
        self._show_meanings()

    def flush(self) -> bool:
        """A bad value is marked, and its field stays as it was stored."""
        self._autosave.stop()
        if (id := self._unsaved_for) is None:
            return True
        typed, campaign = self.record.get() or {}, self._desk.campaign
        try:
            planned = Rewards.model_validate(typed)
            self.record.blame([])
        except ValidationError as error:
            problems = problems_of(error)
            self.record.blame(problems)
            bad = {str(problem.place[0]) for problem in problems}
            planned = Rewards.model_validate(typed | rewards_of(campaign, id).model_dump(include=bad))
        done = self._desk.store(partial(set_rewards, campaign, id, planned))
        self._unsaved_for = None if done else id
        self._show_meanings()
        return done

    def _show_meanings(self) -> None:
        treasure = rewards_of(self._desk.campaign, self._id).treasure
        things, parts = things_for(self._desk.campaign, self._id) if treasure else [], []
        for name, amount in treasure.items():
            item, found = meant_by(name, things)
            parts.append(tr(f"reward.thing_{found}", name=item["name"], amount=amount))
        self.taken_for.setText(tr("reward.taken_for", things=" · ".join(parts)))
        self.taken_for.setVisible(bool(parts))

    def _changed(self) -> None:
        self._unsaved_for = self._id
        self._desk.typing.emit()
        self._autosave.typed()
