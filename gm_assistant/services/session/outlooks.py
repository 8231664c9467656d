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
        self._known: list[tuple[object, Outlook]] = []  # by command, or by answer

    def alternatives(self, plan: Plan, pick: OptionPick) -> list[Plan]:
        if pick.name not in self._alternatives:
            plans = composing.alternatives(self._ruleset, self._fight, plan, pick, self._picked)
            self._alternatives[pick.name] = plans
        return self._alternatives[pick.name]

    def of_plan(self, plan: Plan, tweaks: Tweaks) -> Outlook:
        known = self._find(plan.command, tweaks)
        if known is None:
            known = composing.outlook(self._ruleset, self._fight, plan, tweaks)
            self._known.append((plan.command, known))
        return known

    def of_answer(self, question: Question, answer: object, tweaks: Tweaks) -> Outlook:
        known = self._find(answer, tweaks)
        if known is None:
            known = composing.outlook_midway(question, answer, tweaks)
            self._known.append((answer, known))
        return known

    def _find(self, subject: object, tweaks: Tweaks) -> Outlook | None:
        if tweaks != self._tweaks:
            self._tweaks, self._known = dict(tweaks), []
        return next((outlook for it, outlook in self._known if it == subject), None)
