"""Which seats the GM's form is waiting for, and what for."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gm_assistant.rules.core.answers import AnyChoice, TargetChoice
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.seats.place import name_of, place_asked, place_of
from gm_assistant.services.session.at_phones import AtPhones
from gm_assistant.services.session.composing import Plan
from gm_assistant.services.session.entry import Entries, Entry
from gm_assistant.services.session.midway import ANSWER
from gm_assistant.services.session.questions import OpenQuestion, Questions
from gm_assistant.views.core.form import FlagPick, OptionPick, Pick, TargetPick

Line = tuple[Roll, Entry]


class Ask(NamedTuple):
    """`round` is a place's part in what all do at once; `each` is its own part of a choice about several."""

    key: str
    kind: Literal["round", "picks", "choice", "each", "roll"]
    who: str = ""  # the combatant or side that it is put to
    line: Line | None = None


class Asking(AtPhones):
    def __init__(self, questions: Questions) -> None:
        self.questions, self.composer = questions, questions.composer
        self.guide = self.composer.play.system.presenter.seat_guide()
        self.connected: frozenset[str] = frozenset()
        self.seated: frozenset[str] = frozenset()  # also those whose phones are asleep
        self.undos = 0
        self._ready: dict[str, object] = {}
        self._answered: set[tuple[int, str]] = set()

    @property
    def fight(self) -> AnyFight:
        return self.composer.play.fight

    def ids(self) -> frozenset[str]:
        fight = self.fight
        phoned = [one for one in fight.who.values() if place_of(fight, one) in self.connected]
        sides = [one.side for one in phoned] if fight.between_equals else []
        return frozenset([*(one.id for one in phoned), *sides])

    def awaited(self) -> list[str]:
        composer = self.composer
        if not self.connected or composer.form.missing or (composer.reasons and not composer.forcing):
            return []
        asks = self.of_the_round() if self.round_in_hand else self._of_the_step()
        return self.names(ask.key for ask in asks if ask.key in self.connected)

    def names(self, keys: Iterator[str]) -> list[str]:
        fight = self.fight
        named = {place_of(fight, one): name_of(fight, one) for one in fight.who.values()}
        return [named[key] for key in dict.fromkeys(keys)]

    def is_a_players(self, who: str) -> bool:
        """Whether someone at the table, and not the app, decides for this combatant or side."""
        members = (one for one in self.fight.who.values() if who in (one.id, one.side))
        is_seated = place_asked(self.fight, who) in self.seated
        return is_seated or any(one.own_dice or one.sheet.kind == "pc" for one in members)

    def open(self) -> list[Ask]:
        """For every place, at a phone or not. What the step in hand asks comes first."""
        composer = self.composer
        is_put = composer.midway or (composer.announced and not self.round_in_hand)
        return [*(self._of_the_step() if is_put else ()), *self.of_the_round()]

    @property
    def joint(self) -> bool:
        composer = self.composer
        is_due = composer.plan and composer.plan.action.id == self.guide.joint_action(self.fight)
        return bool(is_due) and composer.shown is composer.draft

    @property
    def round_in_hand(self) -> bool:
        composer = self.composer
        return self.joint or (composer.shown is composer.draft and composer.draft.declaring is not None)

    def declarations(self, key: str) -> list[tuple[OpenQuestion, AnyChoice]]:
        asked = [it for it in self.questions.open() if place_asked(self.fight, it.put_to) == key]
        midway = self.composer.question and self.composer.question.choice
        choices = ((it, it.asked) for it in asked if not it.awaited)
        return [(it, choice) for it, choice in choices if not isinstance(choice, Roll) and choice != midway]

    def of_the_round(self) -> Iterator[Ask]:
        """A place is ready once it has rolled or, with nothing to roll, has said so."""
        composer, fight = self.composer, self.fight
        gathering = composer.draft.gathering
        if self.joint:
            dice, taking_part = composer.dice, [one.id for one in fight.who.values() if one.standing]
        elif gathering and not (composer.draft.declaring and composer.midway) and not composer.amending:
            self.questions.open()  # brings the round's dice up to date
            choosers = (it.chooser for it in gathering.declarations.choices())
            dice, taking_part = gathering.dice, [id for id in choosers if not self.sits_out(id)]
        else:
            return
        rollers = [roll.roller for roll, _ in dice.lines]
        lacking = {ask.key: ask for ask in reversed(list(self._of_dice(dice)))}
        rolling = {place_asked(fight, it) for it in rollers}
        for key in dict.fromkeys(place_asked(fight, it) for it in (*taking_part, *rollers)):
            if key in lacking:
                yield lacking[key]._replace(kind="round")
            elif key and key not in rolling and self._ready.get(key) != self.moment:
                yield Ask(key, "round")

    def sits_out(self, id: str) -> bool:
        gathering = self.composer.draft.gathering
        return gathering is not None and gathering.declarations.sits_out(id)

    @property
    def moment(self) -> object:
        """Tells one round's beginning from another."""
        return (self.undos, self.fight.round, self.guide.joint_action(self.fight))

    def say_ready(self, key: str) -> None:
        self._ready[key] = self.moment

    def has_answered(self, id: str) -> None:
        stage = self.composer.stage
        self._answered = {it for it in self._answered if it[0] == stage} | {(stage, id)}

    def _of_the_step(self) -> list[Ask]:
        composer = self.composer
        if composer.amending or not composer.plan or getattr(composer.plan.command, "secret", False):
            return []
        if composer.question and (choice := composer.question.choice):
            return list(self._of_choice(choice))
        asks = [] if composer.midway or composer.form.missing else list(self._of_picks(composer.plan))
        # An answer decides which dice are rolled, so they wait for it.
        if composer.form.missing or any(ask.key in self.connected for ask in asks):
            return asks
        return [*asks, *self._of_dice(composer.dice)]

    def _of_choice(self, choice: AnyChoice) -> Iterator[Ask]:
        composer = self.composer
        if isinstance(choice, TargetChoice) and self.guide.is_for_each(choice):
            ids = [id for id in choice.among if (composer.stage, id) not in self._answered]
            yield from (Ask(place_asked(self.fight, id), "each", id) for id in ids)
        elif ANSWER not in composer.shown.choices.picked:
            yield Ask(place_asked(self.fight, choice.chooser), "choice", choice.chooser)

    def _of_dice(self, dice: Entries) -> Iterator[Ask]:
        for roll, entry in dice.lines:
            lacks = len(entry.shown(roll)) < entry.dice(roll)
            if lacks and not roll.by_app and (key := place_asked(self.fight, roll.roller)):
                yield Ask(key, "roll", roll.roller, (roll, entry))

    def _of_picks(self, plan: Plan) -> Iterator[Ask]:
        picked = self.composer.draft.choices.picked
        owners = filter(None, (self.guide.put_to(self.fight, pick) for pick in plan.form.picks))
        for key, who in {place_asked(self.fight, it): it for it in owners if self.is_a_players(it)}.items():
            theirs = self.picks_of(plan, key)
            # The GM has answered for them, or they have answered all.
            if any(isinstance(pick, OptionPick) and pick.name in picked for pick in theirs):
                continue
            if any(pick.name not in picked and self._leaves_a_choice(plan, pick, picked) for pick in theirs):
                yield Ask(key, "picks", who)

    def picks_of(self, plan: Plan, key: str) -> list[Pick]:
        owners = ((pick, self.guide.put_to(self.fight, pick)) for pick in plan.form.picks)
        return [pick for pick, who in owners if who and place_asked(self.fight, who) == key]

    def against(self, plan: Plan, pick: OptionPick, picked: dict[str, object]) -> list[list[Reason]]:
        """For each option, the reasons that it adds to those against the step as a whole."""
        plan_of = self.composer.draft.plan_of
        each = [plan_of(plan.action, picked | {pick.name: it.value}).reasons for it in pick.options]
        common = [reason for reason in each[0] if all(reason in others for others in each)]
        return [
            [*option.reasons, *(it for it in reasons if it not in common)]
            for option, reasons in zip(pick.options, each, strict=True)
        ]

    def may_step_in(self, plan: Plan, pick: TargetPick, picked: dict[str, object]) -> list[str]:
        """Those of the place's own whom the rules allow in this pick."""
        fight, plan_of = self.fight, self.composer.draft.plan_of
        key = place_asked(fight, self.guide.put_to(fight, pick))
        own = (one.id for one in fight.who.values() if one.standing and place_of(fight, one) == key)
        as_it_is = plan_of(plan.action, picked | {pick.name: {}}).reasons
        tried = ((id, plan_of(plan.action, picked | {pick.name: {id: "whole"}})) for id in own)
        return [id for id, it in tried if it.command and all(reason in as_it_is for reason in it.reasons)]

    def _leaves_a_choice(self, plan: Plan, pick: Pick, picked: dict[str, object]) -> bool:
        if isinstance(pick, OptionPick):
            return sum(not reasons for reasons in self.against(plan, pick, picked)) > 1
        if isinstance(pick, TargetPick):
            return bool(self.may_step_in(plan, pick, picked))
        return isinstance(pick, FlagPick)
