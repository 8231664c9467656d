"""What a card leaves to its player, asked in the middle of a step."""

from collections.abc import Sequence

from gm_assistant.rules.anima.state import AnimaCombatant, AnimaStep
from gm_assistant.rules.anima.stats import state_word
from gm_assistant.rules.anima.vocabulary import StateName
from gm_assistant.rules.core.answers import Choice, Option, Shares, TargetChoice
from gm_assistant.rules.core.events import Word

NOBODY = "nobody"


def agrees(step: AnimaStep, chooser: str, prompt: Word, likely: bool) -> bool:
    options = (Option("yes", Word("anima_cards.yes"), "Y"), Option("no", Word("anima_cards.no"), "N"))
    default = "yes" if likely else "no"
    return bool(step.choose(Choice(chooser, prompt, options, default, default)) == "yes")


def pick_one(
    step: AnimaStep,
    one: AnimaCombatant,
    card: str,
    among: Sequence[AnimaCombatant],
    *,
    or_nobody: bool = False,
) -> list[str]:
    """The first is the default. One who is the only choice is not asked about."""
    options = [Option(it.id, it.name) for it in among]
    if options and or_nobody:
        options.append(Option(NOBODY, Word("tools.nobody"), "N"))
    if len(options) < 2:
        return [it.id for it in among]
    prompt = Word("anima_cards.on_whom", {"actor": one, "power": card})
    picked = step.choose(Choice(one.id, prompt, tuple(options), among[0].id, among[0].id))
    return [it.id for it in among if it.id == picked]


def pick_some(
    step: AnimaStep, one: AnimaCombatant, card: str, inches: int, among: Sequence[str], likely: Sequence[str]
) -> list[str]:
    if not among:
        return []
    prompt = Word("anima_cards.who_is_near", {"actor": one, "power": card, "n": inches})
    shares: Shares = dict.fromkeys(likely, "whole")
    return list(step.choose_targets(TargetChoice(one.id, prompt, tuple(among), shares, shares)))


def pick_state(
    step: AnimaStep, one: AnimaCombatant, target: AnimaCombatant, card: str, states: Sequence[StateName]
) -> StateName:
    if len(states) == 1:
        return states[0]
    options = tuple(Option(state, state_word(state)) for state in states)
    prompt = Word("anima_cards.which_state", {"target": target, "power": card})
    state: StateName = step.choose(Choice(one.id, prompt, options, states[0], states[0]))
    return state
