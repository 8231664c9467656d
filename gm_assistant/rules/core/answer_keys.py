"""An answer is known by who gave it and what for, never by its place among the others."""

from typing import NamedTuple

from gm_assistant.rules.core.answers import AnyChoice, Choice
from gm_assistant.rules.core.dice import Roll


class AnswerKey(NamedTuple):
    who: str  # a combatant's id, a side, or the GM
    purpose: str


def key_of(asked: Roll | AnyChoice) -> AnswerKey:
    if isinstance(asked, Roll):
        return AnswerKey(asked.roller, f"{asked.purpose} {asked.part}" if asked.part else asked.purpose)
    # One chooser may be asked the same thing about two powers, which the prompt names.
    names = [value for value in (asked.prompt.values or {}).values() if isinstance(value, str)]
    return AnswerKey(asked.chooser, " ".join([asked.prompt.key, *names]))


def allows(choice: AnyChoice, answer: object) -> bool:
    """Whether the rules take this answer without force."""
    if isinstance(choice, Choice):
        return any(option.value == answer and not option.reasons for option in choice.options)
    if not isinstance(answer, dict):
        return False
    shares = ("whole", "half", "none") if choice.shares else ("whole",)
    return all(id in choice.among and share in shares for id, share in answer.items())
