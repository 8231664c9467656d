"""A step that has been handed in, and has stopped half-way for a die or a choice."""

from collections.abc import Sequence

from gm_assistant.rules.core.answer_keys import allows, key_of
from gm_assistant.rules.core.answers import AnyChoice, Choice, Question
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.events import Reason, Refused
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.attempt import Attempt
from gm_assistant.services.session.draft import Choices
from gm_assistant.services.session.entry import Entries
from gm_assistant.services.session.outlooks import Outlooks
from gm_assistant.text.sentences import say
from gm_assistant.views.core.form import Form, TargetPick

ANSWER = "answer"  # the name of the pick that a choice is shown as


class Midway:
    """It shows its question as a form, as a `Draft` shows its action."""

    def __init__(self, play: Play, attempt: Attempt) -> None:
        self._play = play
        self.attempt = attempt
        self.dice = Entries()
        self.trail: list[Choices] = []
        self.answer: object = None  # to the choice that is being asked
        self.answered: tuple[AnyChoice, object] | None = None  # the last choice made
        self._from_the_form = attempt.answers_given
        self._refusal: list[Reason] = []
        self.ask()

    @property
    def question(self) -> Question:
        assert self.attempt.question
        return self.attempt.question

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return self.question.rolls

    def ask(self) -> None:
        """The attempt has come to another question."""
        self.trail, self._refusal = [], []
        self.dice.clear()
        self.set(Choices("", {}))

    def set(self, choices: Choices) -> None:
        self.choices = choices
        self.form = Form(choices.picked)
        self.reasons = list(self._refusal)
        self.outlooks = Outlooks(self._play, choices.picked)
        self.dice.ask_for(self.rolls)
        self.answer = None
        if choice := self.question.choice:
            self._show(choice)

    def suggest_from(self, chosen: Sequence[tuple[AnyChoice, object]]) -> None:
        """Preselect what was answered to this question before an undo."""
        choice = self.question.choice
        for asked, answer in chosen:
            if choice and key_of(asked) == key_of(choice) and allows(choice, answer):
                self.set(Choices("", {ANSWER: answer}))
                return

    def follow(self) -> None:
        """The fight has changed. Each die stays with its roller, and a choice only if it is the same one."""
        before = self.question.choice
        self._look_ahead()
        if self.question.choice != before:
            self.choices, self.trail = Choices("", {}), []
        self.set(self.choices)

    def step_back(self) -> bool:
        """To the question before. False if there was none."""
        if self.attempt.answers_given <= self._from_the_form:
            return False
        self.attempt.take_back()
        self._look_ahead()
        self.answered, self.trail = None, []
        self.dice.clear()
        self.set(Choices("", {}))
        return True

    def _look_ahead(self) -> None:
        try:
            self.attempt.look_ahead()
        except Refused as refused:
            self._refusal = list(refused.reasons)
        else:
            self._refusal = []

    def _show(self, choice: AnyChoice) -> None:
        title = say(choice.prompt)
        if isinstance(choice, Choice):
            self.answer = self.form.option(ANSWER, title, choice.options, choice.suggested, weighed=True)
            for option in choice.options:
                if option.value == self.answer:
                    self.reasons += option.reasons
        else:
            picked = self.choices.picked.get(ANSWER)
            self.answer = targets = picked if isinstance(picked, dict) else choice.suggested
            self.form.picks.append(TargetPick(ANSWER, title, targets, choice.among, True, choice.shares))
