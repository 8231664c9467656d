"""The step that the GM is putting together: who, which action, which picks. It knows no widget."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from gm_assistant.rules.core.answers import AnyChoice, Choice, Question
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Reason
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session import composing
from gm_assistant.services.session.attempt import Attempt, Typed
from gm_assistant.services.session.composing import Plan
from gm_assistant.services.session.joining import join_action
from gm_assistant.text.sentences import say
from gm_assistant.views.core.form import Action, Form, Pick, TargetPick

_Moment = tuple[str, dict[str, Any], str]  # the action, its picks, and where digits went


class Composer:
    def __init__(self, play: Play, random: Random) -> None:
        self.play = play
        self.actor = ""
        self.actions: list[Action] = []
        self.offers: dict[str, Plan] = {}  # each turn action, as it is before any pick
        self.plan: Plan | None = None
        self.form = Form({})
        self.rolls: tuple[Roll, ...] = ()
        self.reasons: list[Reason] = []
        self.picked: dict[str, Any] = {}
        self.aim = ""  # the name of the pick that digits go to
        self.attempt: Attempt | None = None
        self._random = random
        self.answered: list[Pick] = []  # the last choice made in the middle of this step
        self._chosen = ""
        self.answer: Any = None  # to the choice that is being asked
        self._asked_from = 0
        self._before_asking: tuple[dict[str, Any], list[_Moment]] = ({}, [])
        self._trail: list[_Moment] = []
        self.reset()

    @property
    def question(self) -> Question | None:
        return self.attempt.question if self.attempt else None

    @property
    def target_pick(self) -> TargetPick | None:
        picks = [pick for pick in self.form.picks if isinstance(pick, TargetPick)]
        return next((pick for pick in picks if pick.name == self.aim), picks[0] if picks else None)

    @property
    def aimed_at(self) -> list[str]:
        """The action's own targets, which a question in the middle of it does not show."""
        picks = [*self.answered, *(self.plan.form.picks if self.plan else ())]
        return next((list(pick.value) for pick in picks if isinstance(pick, TargetPick)), [])

    @property
    def preselected(self) -> Action | None:
        """The present action, while the GM has neither chosen it nor picked anything in it."""
        return self.plan.action if self.plan and not self._chosen and not self.attempt else None

    @property
    def can_go_back(self) -> bool:
        return bool(self.attempt or self._trail or self.actor != self._usual_actor())

    def offered(self) -> list[Action]:
        fight, presenter = self.play.fight, self.play.system.presenter
        actor = self.actor if self.actor in fight.who else ""
        return [] if fight.over else [join_action(self.play), *presenter.actions(fight, actor)]

    def reset(self) -> None:
        """Start afresh from the fight as it stands."""
        self.select(self._usual_actor())

    def select(self, actor: str) -> None:
        self.actor, self.attempt, self._trail, self.answered = actor, None, [], []
        self.actions = self.offered()
        self.offers = {it.id: self._plan(it, {}) for it in self.actions if it.group == "turn"}
        self._set("", {}, "")

    def choose(self, action: str) -> None:
        self._remember()
        self.attempt, self.answered = None, []
        self._set(action, {}, "")

    def pick(self, name: str, value: Any, *, remember: bool = True) -> None:
        if remember:
            self._remember()
        self._set(self._present_action(), self.picked | {name: value}, self.aim)

    def back(self) -> None:
        self.answered = []
        if self._trail:
            self._set(*self._trail.pop())
        elif self.attempt and self.attempt.answers_given > self._asked_from:
            self.attempt.take_back()
            self.attempt.run()
            self._set(self._chosen, {}, "")
        elif self.attempt:
            self.attempt = None
            picked, self._trail = self._before_asking
            self._set(self._chosen, picked, "")
        else:
            self.reset()

    def plan_with(self, command: Callable[[], Command]) -> None:
        """Let a system's own form say what the present action's command is."""
        assert self.plan
        self._adopt(self._plan(self.plan.action._replace(plan=lambda form: command()), {}))

    def submit(
        self, typed: Sequence[Typed], *, force: bool = False, ask_all: bool = False
    ) -> Callable[[], None]:
        """Hands in the form. Call the result to go on; after a failed write, again, with the same dice."""
        attempt, was_asking = self.attempt, self.attempt is not None
        if attempt is None:
            assert self.plan and self.plan.command
            attempt = Attempt(self.play, self.plan.command, self._random, ask_all=ask_all)
        attempt.force |= force
        if self.rolls:
            attempt.give_dice(self.rolls, typed)
        elif was_asking:
            attempt.give(self.answer)
            self.answered = self.form.picks

        def go_on() -> None:
            if attempt.run():
                self.reset()
                return
            if not was_asking:
                self._asked_from, self._before_asking = attempt.answers_given, (self.picked, self._trail)
            self.attempt, self._trail = attempt, []
            self._set(self._present_action(), {}, "")

        return go_on

    def withdraw(self) -> None:
        """Take back an answer that could not be stored, so that it can be handed in again."""
        if self.attempt:
            self.attempt.take_back()

    def _present_action(self) -> str:
        return self.plan.action.id if self.plan else ""

    def _usual_actor(self) -> str:
        fight = self.play.fight
        if self.play.is_party:
            return self.actor if self.actor in fight.who else next(iter(fight.who), "")
        return "" if fight.over else str(fight.turn)

    def _remember(self) -> None:
        self._trail.append((self._chosen, self.picked, self.aim))

    def _set(self, chosen: str, picked: dict[str, Any], aim: str) -> None:
        self._chosen, self.picked, self.aim = chosen, picked, aim
        if question := self.question:
            self.form, self.rolls, self.reasons = Form(picked), question.rolls, []
            if question.choice:
                self._ask(question.choice)
            return
        action = next((it for it in self.actions if it.id == chosen), None)
        self._adopt(self._plan(action, picked) if action else self._preferred())

    def _adopt(self, plan: Plan | None) -> None:
        self.plan, self.rolls = plan, ()
        self.form, self.reasons = (plan.form, plan.reasons) if plan else (Form({}), [])
        if plan and plan.command and plan.forcible:
            self.rolls = composing.first_rolls(self.play.system.ruleset, self.play.fight, plan.command)

    def _ask(self, choice: AnyChoice) -> None:
        title = say(choice.prompt)
        if isinstance(choice, Choice):
            self.answer = self.form.option("answer", title, choice.options, choice.suggested, weighed=True)
            self.reasons = [
                it for option in choice.options if option.value == self.answer for it in option.reasons
            ]
        else:
            self.answer = self.picked.get("answer", choice.suggested)
            self.form.picks.append(
                TargetPick("answer", title, self.answer, choice.among, True, choice.shares)
            )

    def _preferred(self) -> Plan | None:
        fight = self.play.fight
        by_id = {action.id: action for action in self.actions}
        ids = self.play.system.presenter.preferred(fight, self.actor) if fight.who else ("join",)
        first = None
        for id in filter(by_id.__contains__, ids):
            plan = self.offers.get(id) or self._plan(by_id[id], {})
            if not plan.reasons and (plan.command or plan.action.group != "turn" or not fight.turn):
                return plan
            first = first or plan
        return first

    def _plan(self, action: Action, picked: dict[str, Any]) -> Plan:
        return composing.plan(self.play.system.ruleset, self.play.fight, action, picked)
