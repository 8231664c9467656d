"""An earlier step while the GM amends it (GM-8). Nothing is stored until it is handed in."""

from random import Random

from gm_assistant.rules.core.answers import AnyChoice, Choice
from gm_assistant.rules.core.dice import Roll, Throw
from gm_assistant.rules.core.events import Reason, Refused, because, meaningless
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.replay import Replay, Slot, Verdict
from gm_assistant.services.fights.amendment import Amendment, is_amendable
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session import composing
from gm_assistant.services.session.draft import Choices
from gm_assistant.services.session.entry import Entries, Entry
from gm_assistant.services.session.filling import filling_of
from gm_assistant.services.session.outlooks import Outlooks
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import say
from gm_assistant.views.core.form import Action, Form, TargetPick

_VERDICT = "verdict:{}"
_LOOKED_THROUGH = 50


def next_amendable(play: Play, number: int, by: int) -> int | None:
    """The nearest step before or after this number that the GM took."""
    history = play.history
    if by < 0:
        entries = list(history.entries(max(1, number - _LOOKED_THROUGH), number - 1))[::-1]
    else:
        entries = list(history.entries(number + 1, min(history.cursor, number + _LOOKED_THROUGH)))
    return next((entry.number for entry in entries if is_amendable(entry)), None)


class Amending:
    """It shows the step's own form and dice, as a `Draft` does, and after them whatever is newly needed."""

    def __init__(self, play: Play, number: int) -> None:
        self.amendment = Amendment(play, number)
        self.number = number
        self.fight: AnyFight = self.amendment.steps[number].before
        self.filling = filling_of(play.system, self.fight, self.amendment.command)
        self.trail: list[Choices] = []
        self.dice = Entries()
        self.outlooks = Outlooks(play, {})
        self.made: Replay | None = None  # None while the picks make no command
        self._play = play
        self._entries: dict[tuple[Slot, object], Entry] = {}
        self._lines: dict[Slot, tuple[Roll, Entry]] = {}
        self.set(Choices("", self.filling.picked if self.filling else {}))

    @property
    def form(self) -> Form:
        return self.plan.form

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(roll for roll, _ in self.dice.lines)

    @property
    def undecided(self) -> list[int]:
        """The later steps that are refused now, and have been neither forced nor dropped."""
        steps = self.made.steps if self.made and not self.is_refused else {}
        return [number for number, played in steps.items() if played.undecided]

    @property
    def is_refused(self) -> bool:
        """The amended step itself. What would follow it is then of no use to show."""
        own = self.made.steps.get(self.number) if self.made else None
        return own is not None and own.undecided

    @property
    def lacks_dice(self) -> bool:
        return self.made is not None and self.made.stopped_at is not None and not self.is_refused

    @property
    def changes_something(self) -> bool:
        if self.made is None or self.lacks_dice or self.is_refused:
            return False
        old, new = self.amendment.steps[self.number], self.made.steps[self.number].taken
        return (
            new is None
            or new.command != old.command
            or [repr(thrown) for _, thrown in new.thrown] != [repr(thrown) for _, thrown in old.thrown]
            or [answer for _, answer in new.chosen] != [answer for _, answer in old.chosen]
        )

    def set(self, choices: Choices) -> None:
        """Play it all again, with these picks and the dice as they are typed."""
        self.choices = choices
        command = self.amendment.command
        make = self.filling.action.plan if self.filling else lambda form: command
        action = Action("amend", tr("amend.title"), "", make, "flow", confirm=tr("amend.confirm"))
        self.plan = composing.plan(self._play.system.ruleset, self.fight, action, choices.picked)
        self.reasons: list[Reason] = list(self.plan.reasons)
        self._lines, self.made = {}, None
        if self.plan.command:
            self.made = self.amendment.replay(self.plan.command, self)
            self.reasons = list(self.made.steps[self.number].reasons) if self.is_refused else []
        self.dice.lines = list(self._lines.values())
        if self.lacks_dice:
            self.plan.action = action._replace(confirm=tr("amend.roll"))
        elif self.undecided and not self.reasons:
            self.reasons = [because("amend.undecided", "GM-8")]

    def judge(self, numbers: list[int], verdict: Verdict) -> None:
        verdicts = {_VERDICT.format(number): verdict for number in numbers}
        self.trail.append(self.choices)
        self.set(self.choices._replace(picked=self.choices.picked | verdicts))

    def force(self) -> None:
        """The amended step first, since what else is refused follows from it."""
        self.judge([self.number] if self.is_refused else self.undecided, "force")

    def hand_in(self, random: Random) -> bool:
        """True once it is stored. Missing dice are only rolled, so that the GM sees what they lead to."""
        if self.made is None or self.is_refused:
            raise Refused(self.reasons or [meaningless("session.incomplete", "")])
        if self.lacks_dice:
            while self.lacks_dice and self._roll_the_missing(random):
                self.set(self.choices)
            return False
        if not self.changes_something:
            raise Refused([meaningless("amend.unchanged", "")])
        self.amendment.store(self.made)
        return True

    def throw(self, slot: Slot, place: int, roll: Roll, old: Throw | None) -> Throw | None:
        if old and slot.number != self.number:
            return old
        if (slot, roll.dice) not in self._entries:
            self._entries[slot, roll.dice] = Entry.of(roll, old) if old else Entry()
        entry = self._entries[slot, roll.dice]
        self._lines[slot] = (roll, entry)
        shown = entry.shown(roll)
        return Throw(shown, entry.tweak.modifier) if len(shown) == entry.dice(roll) else None

    def answer(self, slot: Slot, place: int, choice: AnyChoice, old: object) -> object:
        if old is not None and slot.number != self.number:
            return old
        name, title, form = f"answer:{tuple(slot)}", say(choice.prompt), self.form
        # A step that is forced is run twice.
        form.picks[:] = [pick for pick in form.picks if pick.name != name]
        usual = choice.suggested if old is None else old
        if isinstance(choice, Choice):
            return form.option(name, title, choice.options, usual)
        targets = self.choices.picked.get(name, usual)
        assert isinstance(targets, dict)
        form.picks.append(TargetPick(name, title, targets, choice.among, True, choice.shares))
        return targets

    def verdict(self, number: int) -> Verdict:
        said = self.choices.picked.get(_VERDICT.format(number))
        return "force" if said == "force" else "drop" if said == "drop" else ""

    def _roll_the_missing(self, random: Random) -> bool:
        """False if all that is missing is a player's to roll."""
        missing = [
            (roll, entry, place)
            for roll, entry in self.dice.lines
            for place in range(entry.dice(roll))
            if not roll.own and entry.face(roll, place) is None
        ]
        for roll, entry, place in missing:
            entry.roll_face(roll, place, random)
        return bool(missing)
