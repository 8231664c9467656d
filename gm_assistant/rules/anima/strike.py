"""One attack total against one Defense, and the life that it takes (ANI-14 to ANI-16, ANI-22)."""

from typing import NamedTuple

from gm_assistant.rules.anima import moments
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.reactions import Reaction
from gm_assistant.rules.anima.scene import Scene, first, has_power, in_force, terms
from gm_assistant.rules.anima.sheet import Ability, Adjustment
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaStep, Happening
from gm_assistant.rules.anima.stats import die_roll, stat
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Dice, Roll, Term, Total, added
from gm_assistant.rules.core.events import Word


class Strike(NamedTuple):
    """All that the attacker brings, fixed before any die falls."""

    attacker: AnimaCombatant
    ability: Ability | None
    roll: Roll
    damage: Total
    adjust: Adjustment | None = None
    scene: Scene | None = None
    extra: tuple[Term, ...] = ()  # the part of the roll that is the same against everyone
    critical_from: int = 10  # on the die
    fixed_die: int = 0

    def against(self, target: AnimaCombatant, reaction: Reaction, critical: bool = False) -> Scene:
        scene = self.scene or Scene(self.attacker, None, self.ability, self.ability, "melee")
        return scene._replace(other=target, dodging=reaction.kind == "dodge", critical=critical)

    def is_critical(self, die: int) -> bool:
        return (self.fixed_die or die) >= self.critical_from


def _best_of(dice: int, scene: Scene, roll: str) -> int:
    return max(1, min(dice + added(terms(scene, "extra_dice", roll)), 2 * limits.EXTRA_DICE))


def strike_of(
    rules: AnimaRules,
    one: AnimaCombatant,
    ability: Ability | None,
    dice: int = 1,
    extra: tuple[Term, ...] = (),
    adjust: Adjustment | None = None,
    scene: Scene | None = None,
) -> Strike:
    scene = scene or Scene(one, None, ability, ability, "melee")
    roll = die_roll(one, "attack", _attack_terms(rules, scene) + extra, _best_of(dice, scene, "attack"))
    fixed = first(scene, "fixed_die")
    if fixed:
        roll = roll._replace(dice=Dice(), terms=(Term("term.die", fixed.clause.number), *roll.terms))
    least = 9 if has_power(scene, "critical_mastery") else 10
    least = -limits.NUMBER if first(scene, "sure_critical") else least
    damage = stat(rules, one, "damage", ability, scene)
    return Strike(
        one, ability, roll, damage, adjust, scene, extra, least, fixed.clause.number if fixed else 0
    )


def _attack_terms(rules: AnimaRules, scene: Scene) -> tuple[Term, ...]:
    exposed = terms(scene.seen_by(scene.other), "exposed") if scene.other else ()
    return stat(rules, scene.one, "attack", scene.own, scene).terms + exposed


def total_against(rules: AnimaRules, strike: Strike, attack: Total, target: AnimaCombatant) -> Total:
    """The same die and modifiers against another victim, with the bonuses that depend on who that is."""
    scene = strike.scene
    if scene is None:
        return attack
    rolled_with, own = _attack_terms(rules, scene), _attack_terms(rules, scene._replace(other=target))
    kept = (attack.terms[0], *own, *attack.terms[1 + len(rolled_with) :])
    return attack if own == rolled_with else Total(added(kept), kept, attack.die)


def defense_roll(
    rules: AnimaRules, one: AnimaCombatant, reaction: Reaction, strike: Strike | None = None
) -> Roll:
    """Without a reaction it has no die."""
    ability = reaction.ability
    scene = strike.against(one, reaction).seen_by(one, ability) if strike else Scene(one, own=ability)
    dice = 1 + (ability.extra_dice if ability else 0)
    dice = _best_of(dice, scene, "dodge") if reaction.kind == "dodge" else dice
    roll = die_roll(one, reaction.kind, stat(rules, one, "defense", ability, scene).terms, dice)
    return roll._replace(dice=Dice()) if reaction.kind == "none" else roll


def is_critical(attacker: AnimaCombatant, die: int) -> bool:
    return die >= (9 if attacker.has("critical_mastery") else 10)


def success_level(rules: AnimaRules, attack: int, defense: int, critical: bool) -> int | None:
    """None for a miss."""
    if critical:
        return max(attack - defense, rules.critical_level)
    return attack - defense if attack >= defense else None


def life_lost(rules: AnimaRules, level: int, damage: int, armor: int, critical: bool) -> int:
    return max(level + damage - armor, rules.least_life_lost, rules.critical_life_lost if critical else 0)


def passes_through(rules: AnimaRules, strike: Strike, target: AnimaCombatant) -> bool:
    if not target.has("intangible") or (strike.ability and strike.ability.source != "other"):
        return False
    if first(strike.against(target, Reaction("none")), "harm_intangible"):
        return False
    return stat(rules, strike.attacker, "level").value <= stat(rules, target, "level").value


class Harm(NamedTuple):
    """What a hit does to one target, but for its success level."""

    damage: Total
    armor: Total
    critical: bool
    soaked: tuple[Term, ...]
    most: Term | None  # the most that it may take, and the card that says so

    def lost(self, rules: AnimaRules, level: int) -> int:
        lost = life_lost(rules, level, self.damage.value, self.armor.value, self.critical)
        lost = max(0, lost - added(self.soaked))
        return min(lost, max(0, self.most.value)) if self.most else lost


def harm_of(
    rules: AnimaRules, strike: Strike, target: AnimaCombatant, reaction: Reaction, critical: bool
) -> Harm:
    scene = strike.against(target, reaction, critical)
    theirs, adjust = scene.seen_by(target, reaction.ability), strike.adjust
    damage = stat(rules, strike.attacker, "damage", strike.ability, scene).terms
    damage += (Term("term.modifier", adjust.damage),) if adjust and adjust.damage else ()
    armor = stat(rules, target, "armor", None, theirs)
    cuts = [
        *(term._replace(value=-term.value) for term in terms(scene, "pierce")),
        *(Term("", -armor.value, it.card) for it in in_force(scene, "ignore_armor")),
        Term("term.modifier", adjust.armor if adjust else 0),
    ]
    for cut in cuts:
        # Armor that is pierced stops at 0.
        if change := max(cut.value, -max(0, armor.value)):
            armor = Total.of(*armor.terms, cut._replace(value=change))
    nothing = (*in_force(scene, "no_damage"), *in_force(theirs, "unharmed"), *in_force(theirs, "keeps_life"))
    limited = [
        *(Term("", 0, it.card) for it in nothing),
        *([Term("term.modifier", 0)] if adjust and adjust.harmless else []),
        *terms(theirs, "cap"),
        *(Term("", target.life - 1, it.card) for it in in_force(scene, "spare")),
    ]
    most = min(limited, key=lambda term: term.value, default=None)
    return Harm(Total.of(*damage), armor, critical, terms(theirs, "soak"), most)


def land(
    step: AnimaStep, strike: Strike, id: str, attack: Total, defense: Total, reaction: Reaction, rule: str
) -> int | None:
    """Returns the life lost, or None for a miss."""
    rules, target = step.fight.rules, step.fight.who[id]
    critical = strike.is_critical(attack.die)
    level = success_level(rules, attack.value, defense.value, critical)
    answer = "" if reaction.kind == "none" else Word(f"anima.by_{reaction.kind}")
    values = {
        "answer": answer,
        "actor": strike.attacker,
        "target": target,
        "attack": attack,
        "defense": defense,
    }
    scene = strike.against(target, reaction, critical)
    _remember(step, scene, "hit" if level is not None else "dodged" if scene.dodging else "miss")
    if level is None:
        step.log("anima.miss", rule, **values)
        if scene.dodging:
            moments.announce(step, "dodges", scene.seen_by(target, reaction.ability))
        return None
    if passes_through(rules, strike, target):
        step.log("anima.passes_through", "ANI-22", **values)
        return 0
    harm = harm_of(rules, strike, target, reaction, critical)
    lost = harm.lost(rules, level)
    key = "anima.glances" if not lost else "anima.critical" if critical else "anima.hit"
    step.log(key, "ANI-15" if critical else rule, lost=lost, **values)
    _log_wound(step, target, harm, level, lost)
    step.hit(strike.attacker.id, id, lost)
    scene = scene._replace(amount=lost)
    moments.wounded(step, target, scene)
    moments.announce(step, "hit", scene)
    if critical:
        moments.announce(step, "critical", scene)
    if lost:
        moments.announce(step, "damage", scene)
    return lost


def _remember(step: AnimaStep, scene: Scene, result: str) -> None:
    assert scene.other
    ability = scene.ability.name if scene.ability else ""
    happening = Happening(
        what="attack",
        who=scene.one.id,
        other=scene.other.id,
        ability=ability,
        manner=scene.manner,
        result=result,
    )
    moments.remember(step, happening)


def _log_wound(step: AnimaStep, target: AnimaCombatant, harm: Harm, level: int, lost: int) -> None:
    stopped = (term._replace(value=-term.value) for term in (*harm.armor.terms, *harm.soaked) if term.value)
    wound = Total.of(Term("anima_term.success_level", level), *harm.damage.terms, *stopped)
    note: Word | str = ""
    if lost > wound.value:
        note = Word("anima.raised_from", {"value": wound.value})
    elif lost < wound.value and harm.most:
        note = Word(
            "anima.held_to", {"value": wound.value, "power": harm.most.name or Word("anima_cards.adjust")}
        )
    step.log("anima.wound", "ANI-16", target=target, lost=lost, wound=wound, raised=note)
