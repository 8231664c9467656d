"""Random legal play, against which the tactics are measured."""

from collections.abc import Iterator
from math import cos, sin, tau
from random import Random

from gm_assistant.rules.anima import commands, reactions
from gm_assistant.rules.anima.attack import manner_of, threat_of
from gm_assistant.rules.anima.opponent.player import Player, foes_of
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.anima.stats import amount
from gm_assistant.rules.core.answers import AnyChoice, Choice
from gm_assistant.rules.core.commands import Command


class Careless(Player):
    """Each step that the rules allow is as likely as any other. A walk and a run count as one step each."""

    def command(self, fight: AnimaFight, random: Random) -> Command:
        one = fight.who.get(fight.turn) or random.choice(fight.ready(fight.side))
        steps = list(_steps(fight, one, random))
        random.shuffle(steps)
        return next(it for it in steps if not self.ruleset.check(fight, it))

    def answer(self, fight: AnimaFight, assault: commands.Assault, random: Random) -> str:
        one, target = fight.who[assault.actor], fight.who[assault.target]
        ability = one.sheet.ability(assault.ability) if assault.ability else None
        options = reactions.answers(
            fight, target, threat_of(one, ability, manner_of(one, assault), target.id)
        )
        return random.choice([str(it.value) for it in options if not it.reasons])

    def choice(self, fight: AnimaFight, choice: AnyChoice, random: Random) -> object:
        if isinstance(choice, Choice):
            return random.choice([it.value for it in choice.options if not it.reasons])
        return choice.suggested


def _steps(fight: AnimaFight, one: AnimaCombatant, random: Random) -> Iterator[Command]:
    actor, foes = one.id, foes_of(fight, one)
    yield from (commands.Done(actor=actor), commands.Escape(actor=actor), commands.Hide(actor=actor))
    if any(it.hidden for it in foes):
        yield commands.Seek(actor=actor)
    gaits: tuple[commands.Gait, ...] = ("walk", "run")
    for gait in gaits if one.at else ():
        assert one.at
        angle, far = random.uniform(0, tau), random.uniform(0, amount(fight.rules, one, gait))
        yield commands.Walk(
            actor=actor, gait=gait, path=((one.at[0] + far * cos(angle), one.at[1] + far * sin(angle)),)
        )
    for ability in (None, *(it for it in one.sheet.abilities if not it.out_of_turn)):
        name, action = (ability.name, ability.action) if ability else (None, "")
        if ability and action == "effect":
            target = random.choice(fight.standing())
            yield commands.UseAbility(actor=actor, ability=ability.name, targets=(target.id,))
        for foe in foes:
            if action in ("", "attack", "ranged"):
                yield commands.Attack(actor=actor, target=foe.id, ability=name)
            if action in ("", "charge"):
                yield commands.Charge(actor=actor, target=foe.id, ability=name)
