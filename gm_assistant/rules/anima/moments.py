"""Announcing the moments that cards wait for, and remembering them for abilities that look back."""

from dataclasses import dataclass

from gm_assistant.rules.anima.clauses import Clause, When
from gm_assistant.rules.anima.scene import Scene, borne, first, met
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaEffect, AnimaStep, Happening
from gm_assistant.rules.core.effects import Firing, Moment, Trigger

_CHAIN = 20  # free attacks that may follow from one another
_SHARED: dict[When, Moment] = {
    "is_damaged": "loses_life",
    "turn_begins": "round_begins",
    "upkeep_ends": "round_begins",
    "game_begins": "round_begins",
    "uses_ability": "spends_ap",
}


@dataclass(frozen=True, kw_only=True)
class Due(AnimaEffect):
    """A card's clauses in the queue of triggers. It is never stored."""

    scene: Scene


def announce(step: AnimaStep, when: When, scene: Scene) -> None:
    """Conditions are judged now, so one clause of a card does not change the case for the next."""
    due: dict[str, list[Clause]] = {}
    for card, clause in borne(scene.one, scene.own):
        if clause.when == when and not clause.aura and met(clause, scene):
            due.setdefault(card, []).append(clause)
    for card, clauses in due.items():
        queue(step, card, _within_limit(step, scene.one.id, f"{card}: {when}", clauses), scene)


def _within_limit(step: AnimaStep, id: str, key: str, clauses: list[Clause]) -> list[Clause]:
    used, round = step.fight.who[id].used, step.fight.round
    left = [
        it for it in clauses if not (it.limit and key in used and (it.limit == "game" or used[key] == round))
    ]
    if any(it.limit for it in left):
        step.update(id, used=used | {key: round})
    return left


def queue(step: AnimaStep, card: str, clauses: list[Clause], scene: Scene) -> None:
    attacks = tuple(it for it in clauses if it.do in ("attack", "attack_each"))
    others = tuple(it for it in clauses if it not in attacks)
    for do, some in (("clauses", others), ("free_attack", attacks)):
        if some:
            # The queue drops any other trigger of one who is down.
            down = not step.fight.who[scene.one.id].life
            moment: Moment = "goes_down" if down else _SHARED.get(some[0].when, "hits")
            effect = Due(name=card, clauses=some, scene=scene)
            firing = Firing(Trigger(when=moment, do=do), effect, scene.one.id, causes=step.causes)
            chains = do == "free_attack" and some[0].when == "critical" and len(step.causes) < _CHAIN
            if chains or not firing.repeats_a_cause():
                step.due.append(firing)


def announce_to_all(step: AnimaStep, when: When) -> None:
    for one in step.fight.standing():
        if one.sheet.cards or one.effects or one.auras:
            announce(step, when, Scene(one))
    step.run_triggers()


def remember(step: AnimaStep, happening: Happening) -> None:
    step.set(recent=(*step.fight.recent, happening))


def forget(step: AnimaStep) -> None:
    if step.fight.recent:
        step.set(recent=())


def shield_of(one: AnimaCombatant, *, sacrifice: bool = False) -> str:
    """The card that keeps a character from losing life, if any."""
    held = first(Scene(one), "keeps_life") or (None if sacrifice else first(Scene(one), "unharmed"))
    return held.card if held else ""


def is_shielded(step: AnimaStep, id: str) -> bool:
    one = step.fight.who[id]
    if card := shield_of(one):
        step.log("anima.unharmed", "ANI-38", target=one, power=card)
    return bool(card)


def sacrifice(step: AnimaStep, id: str, life: int, card: str) -> None:
    """It is no damage, and so sets nothing off."""
    one = step.fight.who[id]
    if life and not shield_of(one, sacrifice=True):
        step.log("anima.sacrifices", "ANI-38", target=one, lost=life, power=card)
        step.add_life(id, -life)


def hurt(step: AnimaStep, id: str, lost: int, by: Scene | None = None) -> None:
    """Damage that is not a strike's."""
    before = step.fight.who[id]
    step.add_life(id, -lost)
    wounded(step, before, by)


def wounded(step: AnimaStep, before: AnimaCombatant, by: Scene | None = None) -> None:
    """Call it once the life is lost. `by` is the scene of whoever did it."""
    one = step.fight.who[before.id]
    lost = before.life - one.life
    if lost <= 0:
        return
    victim = one if one.life else before
    if by is None or by.one.id == one.id:
        announce(step, "is_damaged", Scene(victim, amount=lost))
        return
    remember(step, Happening(what="damage", who=by.one.id, other=one.id, amount=lost))
    announce(step, "is_damaged", by.seen_by(victim)._replace(amount=lost))
    if not one.life:
        announce(step, "kill", by._replace(other=before, amount=lost))


def fell(step: AnimaStep, id: str) -> None:
    """Call it while the fallen one still has its effects and contacts."""
    dead = step.fight.who[id]
    remember(step, Happening(what="death", who=id, amount=dead.sheet.level))
    announce(step, "dies", Scene(dead))
    for one in step.fight.standing():
        if one.sheet.cards or one.effects:
            announce(step, "death_near", Scene(one, dead, amount=dead.sheet.level))
