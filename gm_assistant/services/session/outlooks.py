"""The odds of the step in hand, each worked out once however often it is drawn."""

from collections.abc import Mapping

from gm_assistant.rules.core.answers import Question
from gm_assistant.rules.core.dice import Tweaks
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session import composing
from gm_assistant.services.session.composing import Outlook, Plan
from gm_assistant.views.core.form import OptionPick


class Outlooks:
    """Good for one plan or one question. The odds are worked out anew only for other modifiers."""

    def __init__(self, play: Play, picked: Mapping[str, object]) -> None:
        self._ruleset, self._fight = play.system.ruleset, play.fight
        self._picked = picked
        self._alternatives: dict[str, list[Plan]] = {}
        self._tweaks: Tweaks = {}
        self._of_plans: dict[int, tuple[Plan, Outlook]] = {}  # by `id`, since comparing commands is slow
        self._of_answers: list[tuple[object, Outlook]] = []

    def alternatives(self, plan: Plan, pick: OptionPick) -> list[Plan]:
        if pick.name not in self._alternatives:
            plans = composing.alternatives(self._ruleset, self._fight, plan, pick, self._picked)
            self._alternatives[pick.name] = plans
        return self._alternatives[pick.name]

    def of_options(self, plan: Plan, pick: OptionPick, tweaks: Tweaks) -> list[tuple[Plan | None, Outlook]]:
        """For each option, the plan that it would make and its odds."""
        return [(it, self.of_plan(it, tweaks)) for it in self.alternatives(plan, pick)]

    def of_plan(self, plan: Plan, tweaks: Tweaks) -> Outlook:
        self._use(tweaks)
        if id(plan) not in self._of_plans:
            self._of_plans[id(plan)] = (plan, composing.outlook(self._ruleset, self._fight, plan, tweaks))
        return self._of_plans[id(plan)][1]

    def of_answer(self, question: Question, answer: object, tweaks: Tweaks) -> Outlook:
        self._use(tweaks)
        for known, outlook in self._of_answers:
            if known == answer:
                return outlook
        outlook = composing.outlook_midway(question, answer, tweaks)
        self._of_answers.append((answer, outlook))
        return outlook

    def _use(self, tweaks: Tweaks) -> None:
        if tweaks != self._tweaks:
            self._tweaks, self._of_plans, self._of_answers = dict(tweaks), {}, []
