"""The two forms of a fight's ending: experience and loot. Enter hands out what they show."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_assistant.services.fights import rewards
from gm_assistant.services.fights.play import Play
from gm_assistant.services.fights.treasure import Lot, even_shares, heroes_of, rewards_of
from gm_assistant.text.catalog import tr
from gm_assistant.text.results import results_of
from ui.desk import Desk
from ui.theme.look import px
from ui.widgets.buttons import Button, Face
from ui.widgets.keys import is_digit
from ui.widgets.labels import OneLine, label
from ui.widgets.layout import Flow, column, row
from ui.widgets.lists import NameList

_SPLIT = -1  # in place of a hero's sheet
_LOTS_IN_SIGHT = 6


def _origin(lot: Lot) -> str:
    if lot.typed and lot.typed != lot.name:
        return tr("reward.treasure_typed", name=lot.typed)
    return lot.source or tr("reward.treasure")


class Choices(QWidget):
    """A row of buttons whose number changes."""

    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[Button] = []
        self._flow = Flow(gap=4)
        self.setLayout(self._flow)

    def offer(self, choices: Sequence[tuple[Face, Callable[[], object]]]) -> None:
        while len(self._buttons) < len(choices):
            self._buttons.append(Button())
            self._flow.addWidget(self._buttons[-1])
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(choices))
            if place < len(choices):
                face, button.on_click = choices[place]
                button.wear(face)

    def press(self, key: str) -> bool:
        button = next((it for it in self._buttons if it.face.key == key and not it.isHidden()), None)
        if button:
            button.click()
        return button is not None


class Handing(QWidget):
    finished = Signal()

    def __init__(self, desk: Desk, play: Play) -> None:
        super().__init__()
        self._desk, self._play = desk, play
        self.choices, self.outcome = Choices(), OneLine()
        self._give = Button(tr("reward.give"), self.give, key="Enter", tone="main")

    def begin(self) -> None:
        raise NotImplementedError

    def load(self) -> bool:
        """False if there is nothing to hand out, or nobody to take it."""
        raise NotImplementedError

    def give(self) -> None:
        raise NotImplementedError

    def types(self, key: str) -> bool:
        return False

    def press(self, key: str) -> bool:
        if key == "Enter":
            self.give()
            return True
        return self.choices.press(key)

    def _store(self, change: Callable[[], object]) -> bool:
        done = self._desk.store(change)
        if done and (last := self._play.history.last):
            self._desk.said.emit("; ".join(line.text for line in results_of(last.events)), False)
        return done


class ExperienceForm(Handing):
    def __init__(self, desk: Desk, play: Play) -> None:
        super().__init__(desk, play)
        self._each = False
        self._left_out: set[int] = set()
        self.amount = QLineEdit()
        self.amount.setAccessibleName(tr("reward.experience_title"))
        self.amount.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}"), self))
        self.amount.setFixedWidth(px(80))
        self.amount.textEdited.connect(self.load)
        self._how = Button("", self._switch)
        hint = label(tr("reward.experience_hint"), "small", "muted", wrap=True)
        top = row(self.amount, self._how, (self.outcome, 1))
        self.setLayout(column(top, self.choices, row((hint, 1), self._give)))
        self.setFocusProxy(self.amount)

    def begin(self) -> None:
        """What was planned is offered once."""
        planned, given = rewards_of(self._play.campaign, self._play.id), rewards.given_in(self._play)
        self.amount.setText("" if given.experience or not planned.experience else str(planned.experience))
        self.amount.selectAll()
        self._each, self._left_out = planned.each, set()

    def load(self) -> bool:
        heroes, sharing = heroes_of(self._play), self._sharing()
        self.choices.offer(
            [
                (
                    Face(one.name, tone="chosen" if one.sheet_id in sharing else "plain"),
                    partial(self._leave_out, one.sheet_id or 0),
                )
                for one in heroes
            ]
        )
        self._how.wear(Face(tr("reward.each" if self._each else "reward.split"), "/"))
        share, rest = divmod(int(self.amount.text() or 0), 1 if self._each else max(1, len(sharing)))
        self.outcome.set(tr("reward.share_and_rest" if rest else "reward.share", share=share, rest=rest))
        return bool(heroes)

    def types(self, key: str) -> bool:
        return self.amount.hasFocus() and (is_digit(key) or key in ("Backspace", "Del", "Left", "Right"))

    def press(self, key: str) -> bool:
        if key == "/":
            self._switch()
            return True
        return super().press(key)

    def give(self) -> None:
        amount = int(self.amount.text() or 0)
        if self._store(
            partial(rewards.give_experience, self._play, amount, self._sharing(), each=self._each)
        ):
            self.finished.emit()

    def _sharing(self) -> list[int]:
        return [id for one in heroes_of(self._play) if (id := one.sheet_id) and id not in self._left_out]

    def _switch(self) -> None:
        self._each = not self._each
        self.load()

    def _leave_out(self, sheet_id: int) -> None:
        self._left_out ^= {sheet_id}
        self.load()


class LootForm(Handing):
    def __init__(self, desk: Desk, play: Play) -> None:
        super().__init__(desk, play)
        self._lots: list[Lot] = []
        self._place = 0  # one past the last lot is all of them
        self._kept_back = 0
        self._to = rewards.BAG
        self.list = NameList(tr("reward.loot"), self._go_to)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        hint = label(tr("reward.loot_hint"), "small", "muted", wrap=True)
        self.setLayout(column(self.list, self.choices, self.outcome, row((hint, 1), self._give)))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def begin(self) -> None:
        self._place = self._kept_back = 0
        self._to = rewards.BAG if rewards.has_bag(self._play) else _SPLIT

    def load(self) -> bool:
        lots = rewards.loot_of(self._play)
        if lots != self._lots:
            self._lots, self._kept_back, self._place = lots, 0, max(0, min(self._place, len(lots) - 1))
        names = [f"{lot.name} ×{lot.amount}" for lot in lots] + [tr("reward.everything")] * (len(lots) > 1)
        notes = [*map(_origin, lots), "A"]
        self.list.fill(names, notes.__getitem__, self._place)
        self.list.setMinimumHeight(px(28) * min(len(names), 2) + px(4))
        self.list.setMaximumHeight(px(28) * min(len(names), _LOTS_IN_SIGHT) + px(4))
        return self._show_shares() and bool(lots)

    def press(self, key: str) -> bool:
        last = len(self._lots) if len(self._lots) > 1 else 0
        if key in ("Up", "Down"):
            self._go_to((self._place + (1 if key == "Down" else -1)) % (last + 1))
        elif key == "A":
            self._go_to(last)
        elif key in ("Left", "Right") and self._place < len(self._lots):
            step = 1 if key == "Left" else -1
            self._kept_back = (self._kept_back + step) % self._lots[self._place].amount
        else:
            return super().press(key) or is_digit(key)
        self.load()
        return True

    def give(self) -> None:
        self._store(partial(rewards.give_loot, self._play, self._shares()))

    def _show_shares(self) -> bool:
        takers = {rewards.BAG: (tr("reward.bag"), "B")} if rewards.has_bag(self._play) else {}
        heroes = heroes_of(self._play)
        takers |= {
            one.sheet_id or 0: (one.name, str(one.number) if one.number < 10 else "") for one in heroes
        }
        if len(heroes) > 1:
            takers[_SPLIT] = (tr("reward.split"), "/")
        self._to = self._to if self._to in takers else next(iter(takers), rewards.BAG)
        self.choices.offer(
            [
                (Face(name, key, "chosen" if to == self._to else "plain"), partial(self._give_to, to))
                for to, (name, key) in takers.items()
            ]
        )
        what = self._one_share()
        to = tr("reward.each") if self._to == _SPLIT else takers.get(self._to, ("", ""))[0]
        self.outcome.set(f"{to}: {what}" if what else tr("reward.too_little"))
        return bool(takers)

    def _shares(self) -> list[tuple[str, int, int]]:
        lots = self._lots[self._place : self._place + 1] or self._lots
        takers = [one.sheet_id or 0 for one in heroes_of(self._play)] if self._to == _SPLIT else [self._to]
        return even_shares([lot._replace(amount=lot.amount - self._kept_back) for lot in lots], takers)

    def _one_share(self) -> str:
        """What the first taker gets, which is what each does."""
        lots, shares = {lot.key: lot for lot in self._lots}, self._shares()
        names, amounts = {lot.thing: lot.name for lot in reversed(self._lots)}, Counter[str]()
        for key, amount, to in shares:
            if to == shares[0][2]:
                amounts[lots[key].thing] += amount
        return ", ".join(f"{names[thing]} ×{amount}" for thing, amount in amounts.items())

    def _go_to(self, place: int) -> None:
        self._place, self._kept_back = place, 0
        self._show_shares()

    def _give_to(self, to: int) -> None:
        self._to = to
        self._show_shares()
