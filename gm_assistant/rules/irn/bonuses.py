"""Putting a bonus on a combatant, and the log's words for any effect (IRN-21)."""

from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.lasting import put_on
from gm_assistant.rules.irn.effects import Bonus, IrnEffect
from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep


def length_word(fight: IrnFight, effect: IrnEffect) -> Word:
    if effect.until is None:
        return Word("irn.until_ended")
    if fight.at_peace:
        return Word("irn.for_rounds", {"rounds": effect.until - fight.elapsed})
    return Word("irn.until_round", {"round": effect.until})


def bonus_words(bonus: Bonus | None) -> list[Word]:
    return (
        [Word(f"irn.bonus_{kind}", {"value": value}) for kind, value in vars(bonus).items() if value]
        if bonus
        else []
    )


def add_effect(
    step: IrnStep,
    id: str,
    name: str,
    bonus: Bonus | None,
    rounds: int | None,
    *,
    rule: str,
    source: str = "",
    at_end: bool = False,
) -> None:
    """The same name starts anew and does not stack. At the end of a round, that round does not count."""
    fight = step.fight
    one, since = fight.who[id], fight.elapsed + at_end
    effect = IrnEffect(
        name=name, since=since, until=since + rounds if rounds else None, bonus=bonus, source=source
    )
    put_on(step, id, effect, replacing=[other for other in one.effects if other.name == name])
    what = [*bonus_words(bonus), length_word(fight, effect)]
    step.log("irn.effect_added", rule, target=one, power=name, what=what, source=fight.present([source]))


def log_ended(step: IrnStep, one: IrnCombatant, effect: IrnEffect, rule: str) -> None:
    # The id keeps the power a secret even after its user has left.
    whose = {"source": step.fight.present([effect.source]), "source_id": effect.source}
    step.log("irn.effect_ended", rule, target=one, power=effect.name, **whose)
