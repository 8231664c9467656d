from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from gm_assistant.rules.anima.commands import ASK
from gm_assistant.rules.core.answers import Question, ScriptedAnswers, TableAnswers
from gm_assistant.rules.core.dice import NO_TWEAK, Throw, Tweak
from gm_assistant.services.session.composing import first_rolls
from tests.rules.anima.game import RULESET, ability, apart, dark, light, melee


def every_way(fight, command, tweaks):
    """The real step, once for each way that its first dice can fall."""
    rolls = first_rolls(RULESET, fight, command)
    throws = []
    for roll in rolls:
        tweak = tweaks.get(roll.roller, NO_TWEAK)
        faces = product(range(1, 11), repeat=roll.best_of + tweak.extra_dice)
        throws.append([Throw(shown, tweak.modifier) for shown in faces])
    for thrown in product(*throws):
        dice = {roll.roller: [it] for roll, it in zip(rolls, thrown, strict=True)}
        yield RULESET.run(fight, command, ScriptedAnswers(Random(0), dice))


def share(flags):
    flags = list(flags)
    return Fraction(sum(flags), len(flags))


EDGE = ability(action="attack", source="ki", attack=1, damage=2, extra_dice=1)
ATTACKS = {
    "plain": (lambda: melee(), {}, {}),
    "dodged, with tweaks": (
        lambda: melee(),
        {"defense": "dodge", "modifier": 1},
        {"Ann": Tweak(2), "Bob": Tweak(-1, 1)},
    ),
    "countered by the dying": (
        lambda: melee(dark(life=4)).state("Ann", "berserk"),
        {"defense": "counter"},
        {},
    ),
    "only criticals": (
        lambda: melee(light(powers=["critical_mastery"]), dark(defense=20, armor=9)),
        {},
        {"Ann": Tweak(-2, 1)},
    ),
    "intangible": (lambda: melee(dark(powers=["intangible"])), {}, {}),
    "ki": (lambda: melee(light(abilities=[EDGE]), dark(powers=["intangible"])), {"ability": "Trick"}, {}),
    "poisoned dodger": (
        lambda: melee(dark(life=5)).state("Bob", "poison").state("Bob", "shield"),
        {"defense": "dodge"},
        {},
    ),
    "into melee": (lambda: apart(light(range=9), light("Amy")).do("contact", "Amy", "Bob"), {}, {}),
    "intercepted": (
        lambda: apart(dark("Cat", armor=2)),
        {"do": "charge", "interceptor": "Cat", "defense": "dodge"},
        {},
    ),
    "house rules": (
        lambda: apart(dark(defense=13, armor=5), charge_dice=1, least_life_lost=1, critical_level=4),
        {"do": "charge"},
        {},
    ),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_an_attacks_odds_are_those_of_the_real_rule(name):
    make, fields, tweaks = ATTACKS[name]
    fight, fields = make().fight, {"do": "attack", "actor": "Ann", "target": "Bob"} | fields
    command = RULESET.command(fields.pop("do"), **fields)
    victim = fight.who[command.interceptor or "Bob"]
    steps = list(every_way(fight, command, tweaks))
    losses = Counter(victim.life - step.fight.who[victim.id].life for step in steps)
    first_strikes = [next(it for it in step.events if "defense" in it.values) for step in steps]
    odds = RULESET.odds(fight, command, tweaks)
    assert odds.hit == share(event.key != "anima.miss" for event in first_strikes)
    assert odds.life_lost == {lost: Fraction(n, len(steps)) for lost, n in losses.items()}
    assert odds.down == Fraction(losses[victim.life], len(steps))


def asked(fight, command, given):
    with pytest.raises(Question) as caught:
        RULESET.run(fight, command, TableAnswers(list(given), Random(0), ask=None))
    return caught.value


def assert_forecast_is_real(fight, command, given, victim, answer):
    """Both before the answer, and before the dice that follow it."""
    before, given = asked(fight, command, given), [*given, answer]
    try:
        steps = [RULESET.run(fight, command, TableAnswers(list(given), Random(0), ask=None))]
    except Question as dice:
        assert dice.forecast(None, {}) == before.forecast(answer, {})
        every = product(*([Throw((face,)) for face in range(1, 11)] for _ in dice.rolls))
        steps = [RULESET.run(fight, command, TableAnswers([*given, it], Random(0))) for it in every]
    losses = Counter(fight.who[victim].life - step.fight.who[victim].life for step in steps)
    last_strikes = [[it for it in step.events if "defense" in it.values][-1] for step in steps]
    odds = before.forecast(answer, {})
    assert odds.hit == share(event.key != "anima.miss" for event in last_strikes)
    assert odds.life_lost == {lost: Fraction(n, len(steps)) for lost, n in losses.items()}


@pytest.mark.parametrize("answer", ["none", "dodge"])
def test_a_return_strikes_odds_are_those_of_the_real_rule(answer):
    fight = melee(light(life=6)).state("Ann", "poison").fight
    command = RULESET.command("attack", actor="Ann", target="Bob", defense="counter")
    assert_forecast_is_real(fight, command, [[Throw((1,)), Throw((9,))]], "Ann", answer)


@pytest.mark.parametrize("answer", ["none", "dodge"])
@pytest.mark.parametrize("attack", [Throw((8,), 2), Throw((10,))])
def test_an_area_victims_odds_start_from_the_attack_that_was_rolled(answer, attack):
    blast = ability(action="ranged", range=9, area=True)
    fight = apart(light(abilities=[blast]), dark("Cat", armor=1)).fight
    command = RULESET.command("attack", actor="Ann", target="Bob", ability="Trick", area={"Cat": ASK})
    assert_forecast_is_real(fight, command, [[attack]], "Cat", answer)


@pytest.mark.parametrize(("attack", "defense", "armor", "extra"), [(5, 9, 2, 0), (2, 14, 6, 3), (9, 6, 0, 9)])
def test_a_dodged_charge_agrees_with_icepool(attack, defense, armor, extra):
    def lost(die, dodge):
        level = die + attack - defense - dodge
        if die == 10:
            return min(12, max(1, max(0, level) + 3 - armor))
        return min(12, max(0, level + 3 - armor)) if level >= 0 else 0

    expected = icepool.map(lost, icepool.d10.highest(2 + extra, 1), icepool.d10)
    fight = apart(light(attack=attack), dark(defense=defense, armor=armor, life=12)).fight
    command = RULESET.command("charge", actor="Ann", target="Bob", defense="dodge")
    odds = RULESET.odds(fight, command, {"Ann": Tweak(0, extra)})
    assert odds.life_lost == {it: expected.probability(it) for it in expected.outcomes()}


@pytest.mark.parametrize("tweaks", [{}, {"Ann": Tweak(1, 1), "Bob": Tweak(3)}])
def test_the_chances_of_escape_seek_and_resistance_are_those_of_the_real_rules(tweaks):
    hex = ability(state="slow", difficulty=17)
    fight = melee(light(category="prowler", abilities=[hex]), dark("Spy", hidden=True)).fight

    def real(command, succeeded):
        return share(succeeded(step.fight.who) for step in every_way(fight, command, tweaks))

    escape, seek = (
        RULESET.command("escape", actor="Ann"),
        RULESET.command("seek", actor="Ann", targets=["Spy"]),
    )
    curse = RULESET.command("ability", actor="Ann", ability="Trick", targets=["Bob"])
    assert RULESET.odds(fight, escape, tweaks).hit == real(escape, lambda who: not who["Ann"].contacts)
    assert RULESET.odds(fight, seek, tweaks).hit == real(seek, lambda who: not who["Spy"].hidden)
    assert RULESET.odds(fight, curse, tweaks).hit == real(curse, lambda who: bool(who["Bob"].states))
