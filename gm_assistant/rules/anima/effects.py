"""Effects that last a while, and the upkeep that holds some of them (ANI-27, ANI-33)."""

from collections.abc import Callable, Collection, Sequence
from itertools import count

from gm_assistant.rules.anima.clause_words import standing_word
from gm_assistant.rules.anima.contact import follow_map
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import (
    STEALTH,
    AnimaCombatant,
    AnimaEffect,
    AnimaFight,
    AnimaStep,
    Upkeep,
)
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.lasting import put_on, take_off


def effect_words(effect: AnimaEffect) -> list[Word]:
    return [
        *(
            Word("anima.bonus", {"stat": Word(f"anima_sheet.{stat}"), "value": value})
            for stat, value in effect.bonus.items()
        ),
        *(Word(f"anima_sheet.{power}") for power in effect.gives),
        *(Word("anima.without", {"what": Word(f"anima_sheet.{power}")}) for power in effect.takes),
        *map(standing_word, effect.clauses),
        Word(f"anima.until_{effect.until}"),
    ]


def add_effect(
    step: AnimaStep, id: str, effect: AnimaEffect, rule: str, replacing: Sequence[AnimaEffect] = ()
) -> None:
    one = step.fight.who[id]
    put_on(step, id, effect, replacing)
    source = step.fight.present([effect.source])
    step.log("anima.effect", rule, target=one, power=effect.name, source=source, what=effect_words(effect))


def remove_effects(step: AnimaStep, id: str, ends: Callable[[AnimaEffect], bool]) -> list[AnimaEffect]:
    ended = [effect for effect in step.fight.who[id].effects if ends(effect)]
    take_off(step, id, ended)
    return ended


def end_effects(step: AnimaStep, ends: Callable[[AnimaEffect], bool], rule: str = "ANI-33") -> None:
    """On everyone."""
    for one in [one for one in step.fight.who.values() if one.effects]:
        for effect in remove_effects(step, one.id, ends):
            step.log("anima.effect_ended", rule, target=one, power=effect.name)


def upkeeps_of(fight: AnimaFight, one: AnimaCombatant) -> tuple[Upkeep, ...]:
    """All that is due from a character as a turn begins, in the order that it is paid."""
    stealth = (Upkeep(name=STEALTH, cost=fight.rules.stealth_upkeep),) if one.hidden else ()
    return stealth + one.upkeeps


def upkeep_word(upkeep: Upkeep) -> Word | str:
    return upkeep.name if upkeep.ability else Word("anima_sheet.stealth")


def _rule_of(upkeep: Upkeep) -> str:
    return "ANI-33" if upkeep.ability else "ANI-27"


def start_upkeep(step: AnimaStep, id: str, ability: Ability, targets: tuple[str, ...]) -> str:
    """Returns the upkeep's name. Using an ability again on the same targets does not double its upkeep."""
    kept = [
        upkeep
        for upkeep in step.fight.who[id].upkeeps
        if upkeep.ability != ability.name or not set(upkeep.targets) <= set(targets)
    ]
    taken = {STEALTH, *(upkeep.name for upkeep in kept)}
    names = (ability.name if number == 1 else f"{ability.name} {number}" for number in count(1))
    name = next(name for name in names if name not in taken)
    for replaced in step.fight.who[id].upkeeps:
        if replaced not in kept and replaced.name != name:
            drop_upkeep(step, id, replaced, "anima.upkeep_dropped")
    upkeep = Upkeep(name=name, cost=ability.upkeep, ability=ability.name, targets=targets)
    step.update(id, upkeeps=(*kept, upkeep))
    return name


def drop_upkeep(step: AnimaStep, id: str, upkeep: Upkeep, why: str) -> None:
    one = step.fight.who[id]
    step.log(why, _rule_of(upkeep), payer=one, source=one, power=upkeep_word(upkeep), cost=upkeep.cost)
    if upkeep.ability:
        step.update(id, upkeeps=tuple(other for other in one.upkeeps if other.name != upkeep.name))
    else:
        reveal(step, id, "ANI-27")
    end_effects(step, lambda effect: (effect.source, effect.upkeep) == (id, upkeep.name))


def pay_upkeep(step: AnimaStep, id: str, dropped: Collection[str]) -> None:
    for upkeep in upkeeps_of(step.fight, step.fight.who[id]):
        one = step.fight.who[id]
        if upkeep.name in dropped:
            drop_upkeep(step, id, upkeep, "anima.upkeep_dropped")
        elif one.ap < upkeep.cost:
            drop_upkeep(step, id, upkeep, "anima.upkeep_unpaid")
        else:
            step.update(id, ap=one.ap - upkeep.cost)
            step.log(
                "anima.upkeep_paid", _rule_of(upkeep), payer=one, power=upkeep_word(upkeep), cost=upkeep.cost
            )


def reveal(step: AnimaStep, id: str, rule: str) -> None:
    one = step.fight.who[id]
    if one.hidden:
        step.update(id, hidden=False)
        step.log("anima.revealed", rule, target=one)
        follow_map(step, id, moved=False)
        end_effects(step, lambda effect: (effect.source, effect.upkeep) == (id, STEALTH))
