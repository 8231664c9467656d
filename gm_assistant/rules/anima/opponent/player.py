"""A player that does what promises the most enemy levels for its AP, one step at a time."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from gm_assistant.rules.anima import commands, exchange, map_checks, measuring, reactions
from gm_assistant.rules.anima.abilities import likely_targets
from gm_assistant.rules.anima.activation import check_ability, price
from gm_assistant.rules.anima.attack import charge_reach, manner_of, threat_of
from gm_assistant.rules.anima.contact import engaged_with
from gm_assistant.rules.anima.opponent.ways import ways_to
from gm_assistant.rules.anima.opponent.weighing import life_taken
from gm_assistant.rules.anima.reactions import Manner, Reaction
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.anima.stats import amount, shot_range
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.answers import AnyChoice, Choice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.ruleset import Ruleset

_NEAREST = 4  # so many enemies are weighed
_LIFE_FOR_AN_AP = 1.0  # what a reaction must save for each AP
_LEAST_TAKEN = 0.25


class _Deed(NamedTuple):
    worth: float
    cost: int
    life: float
    command: Command


def _worth(one: AnimaCombatant, life: float) -> float:
    """Only a character that is down loses its levels, so the last of its life counts for the most."""
    return max(1, one.sheet.level) * (life / one.life + life / one.sheet.life)


def _is_usable(fight: AnimaFight, one: AnimaCombatant, ability: Ability) -> bool:
    if ability.action in ("dodge", "counter") or ability.out_of_turn or ability.cost > one.ap:
        return False
    endless = not (ability.cost or ability.limit)
    return not endless and ability.sacrifice * 3 < one.life and not any(check_ability(fight, one, ability))


def _has_struck(fight: AnimaFight, one: AnimaCombatant) -> bool:
    return any(it.what == "attack" and it.who == one.id for it in fight.recent)


def _with_area(fight: AnimaFight, deed: _Deed, command: commands.Attack, blow: exchange.Blow) -> _Deed:
    """The others whom it strikes add to its worth, or take from it if they are friends."""
    measured, side, worth = map_checks.measured(fight, command), fight.who[blow.actor].side, deed.worth
    assert isinstance(measured, commands.Attack)
    for other in fight.present(measured.area):
        harm = _worth(other, life_taken(fight, blow, other, Reaction("dodge" if other.ap else "none")))
        worth += -harm if other.side == side else harm
    return deed._replace(worth=worth, command=measured.but(by_hand=not measured.area))


def apart(fight: AnimaFight, one: AnimaCombatant, other: AnimaCombatant) -> float:
    far = on_map.distance(fight, one, other)
    return float("inf") if far is None else far


def foes_of(fight: AnimaFight, one: AnimaCombatant) -> list[AnimaCombatant]:
    """The nearest first."""
    foes = (it for it in fight.standing() if it.side != one.side and it.at and not it.off_table)
    return sorted(foes, key=lambda it: apart(fight, one, it))


class Player:
    def __init__(self, ruleset: Ruleset[AnimaFight]) -> None:
        self.ruleset = ruleset

    def command(self, fight: AnimaFight, random: Random) -> Command:
        """For the side to act. An attack is not answered yet."""
        one = fight.who.get(fight.turn) or self._next_to_act(fight)
        deeds = sorted(self._deeds(fight, one), key=lambda it: -it.worth / (it.cost + 1))
        for deed in deeds:
            if self._can_spare(fight, one, deed) and not self.ruleset.check(fight, deed.command):
                return deed.command
        others = (it for it in self._approaches(fight, one) if not self.ruleset.check(fight, it))
        return next(others, commands.Done(actor=one.id))

    def answer(self, fight: AnimaFight, assault: commands.Assault, random: Random) -> str:
        one, target = fight.who[assault.actor], fight.who[assault.target]
        ability, manner = (
            one.sheet.ability(assault.ability) if assault.ability else None,
            manner_of(one, assault),
        )
        blow = exchange.Blow(one.id, ability, manner)
        unanswered = life_taken(fight, blow, target, Reaction("none"))

        def gain(answer: str) -> float:
            reaction = reactions.reaction_of(fight.rules, target, answer)
            taken = life_taken(fight, blow, target, reaction)
            saved = (unanswered - taken) * (2 if unanswered * 2 > target.life else 1)
            if reaction.kind == "counter" and unanswered:
                back = life_taken(fight, exchange.Blow(target.id, reaction.ability), one, Reaction("none"))
                saved += back * (1 - taken / unanswered) / 2
            # AP that the next recovery would overflow are free.
            spare = target.ap + target.sheet.recovery - target.sheet.max_ap if target.activated else 0
            return saved - max(0, reaction.cost - max(0, spare)) * _LIFE_FOR_AN_AP - reaction.cost / 100

        options = reactions.answers(fight, target, threat_of(one, ability, manner, target.id))
        return max((str(it.value) for it in options if not it.reasons), key=gain, default="none")

    def choice(self, fight: AnimaFight, choice: AnyChoice, random: Random) -> object:
        if isinstance(choice, Choice):
            allowed = [it.value for it in choice.options if not it.reasons]
            return next(
                it
                for it in ("dodge", "yes", choice.suggested, *allowed, choice.default)
                if it in allowed or not allowed
            )
        return choice.suggested

    def _next_to_act(self, fight: AnimaFight) -> AnimaCombatant:
        """One who can strike goes first. Of the rest the farthest does, and lets the enemy come."""

        def urgency(one: AnimaCombatant) -> tuple[bool, float]:
            far = min((apart(fight, one, it) for it in foes_of(fight, one)), default=0.0)
            can_strike = far <= max(one.sheet.run, one.sheet.range or 0)
            return can_strike, -far - one.life / 100 if can_strike else far

        return max(fight.ready(fight.side), key=urgency)

    def _can_spare(self, fight: AnimaFight, one: AnimaCombatant, deed: _Deed) -> bool:
        """Once it has struck, it keeps the AP of a dodge while an enemy in contact is yet to act."""
        has_struck = _has_struck(fight, one)
        threatened = any(not it.activated for it in engaged_with(fight, one))
        keeps = has_struck and threatened and one.ap - deed.cost < fight.rules.costs.dodge
        return not keeps or deed.life > 2 * deed.cost * _LIFE_FOR_AN_AP

    def _deeds(self, fight: AnimaFight, one: AnimaCombatant) -> Iterator[_Deed]:
        usable = [it for it in one.sheet.abilities if _is_usable(fight, one, it)]
        foes = [it for it in foes_of(fight, one) if not it.hidden][:_NEAREST]
        for foe in foes:
            for ability in (None, *(it for it in usable if it.action != "effect")):
                yield from self._strikes(fight, one, foe, ability)
        for ability in (it for it in usable if it.action == "effect"):
            yield from self._effects(fight, one, foes, ability)

    def _strikes(
        self, fight: AnimaFight, one: AnimaCombatant, foe: AnimaCombatant, ability: Ability | None
    ) -> Iterator[_Deed]:
        rules, far, action = fight.rules, apart(fight, one, foe), ability.action if ability else ""
        manners: list[Manner] = []
        if foe.id in one.contacts:
            manners += ["melee"] if action in ("", "attack") else []
        elif not engaged_with(fight, one):
            if action in ("", "ranged") and far <= shot_range(rules, one, ability):
                manners.append("ranged")
            if action in ("", "charge") and not one.moves and far <= charge_reach(rules, one, ability):
                manners.append("charge")
        for manner in manners:
            deed = "charge" if manner == "charge" else "attack"
            cost = price(one, getattr(rules.costs, deed), ability, deed)
            if cost > one.ap or not (cost or (ability and ability.limit) or manner == "charge"):
                continue
            dodges = not any(
                reactions.check_answer(fight, foe, "dodge", reactions.Threat(manner, one.hidden))
            )
            each = life_taken(
                fight, exchange.Blow(one.id, ability, manner), foe, Reaction("dodge" if dodges else "none")
            )
            life = min(foe.life, each * (ability.attacks if ability else 1)) - (
                ability.sacrifice if ability else 0
            )
            if life >= _LEAST_TAKEN:
                kind = commands.Charge if manner == "charge" else commands.Attack
                command = kind(actor=one.id, target=foe.id, ability=ability.name if ability else None)
                made = _Deed(_worth(foe, life), cost, life, command)
                if isinstance(command, commands.Attack) and ability and (ability.area or ability.around):
                    made = _with_area(fight, made, command, exchange.Blow(one.id, ability, manner))
                if made.worth > 0:
                    yield made

    def _effects(
        self, fight: AnimaFight, one: AnimaCombatant, foes: list[AnimaCombatant], ability: Ability
    ) -> Iterator[_Deed]:
        aims = [(it, min(it.life, ability.direct_damage)) for it in foes if ability.direct_damage]
        aims += [
            (it, it.gain_from(ability.heal))
            for it in fight.standing(one.side)
            if it.life * 2 <= it.sheet.life
        ]
        for target, life in aims:
            if life and not (ability.everyone and ability.aim == "anyone"):
                targets = tuple(likely_targets(fight, one, ability)) if ability.everyone else (target.id,)
                command = commands.UseAbility(actor=one.id, ability=ability.name, targets=targets)
                reach = ability.range or fight.rules.control_zone
                if target.id in targets and apart(fight, one, target) <= reach:
                    yield _Deed(
                        _worth(target, life) / (1 if target in foes else 2), ability.cost, life, command
                    )

    def _approaches(self, fight: AnimaFight, one: AnimaCombatant) -> Iterator[Command]:
        """What to do with nobody to strike."""
        rules, foes = fight.rules, foes_of(fight, one)
        if not (foes and one.at and one.ap) or engaged_with(fight, one):
            return
        if rules.costs.seek and (hidden := measuring.sought(fight, one)):
            yield commands.Seek(actor=one.id, targets=tuple(hidden))
        has_struck = _has_struck(fight, one)
        shots = (it for it in one.sheet.abilities if it.action == "ranged" and it.cost < one.sheet.max_ap)
        reach = max(shot_range(rules, one, it) for it in (None, *shots))
        if one.moves or (has_struck and reach):
            return
        for foe in sorted(foes, key=lambda it: it.hidden)[:2]:
            far, stop = apart(fight, one, foe), max(0.0, reach - 1.0)
            stop = stop if far > stop + 1 else 0.0
            # A run leaves too few AP to strike, so it is for those who are still far off.
            runs = (
                far - stop > amount(rules, one, "walk") + amount(rules, one, "run")
                and one.ap > rules.costs.run
            )
            gait: commands.Gait = "run" if runs else "walk"
            for way in ways_to(fight, one, foe, amount(rules, one, gait), stop):
                yield commands.Walk(actor=one.id, gait=gait, path=way)
