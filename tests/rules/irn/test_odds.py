from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from gm_assistant.rules.core.answers import Question, TableAnswers
from gm_assistant.rules.core.chances import Odds, TooLarge
from gm_assistant.rules.core.dice import Throw, Tweak
from tests.rules.irn.table import RULESET, Table, fighter, sword

HITS = {"irn.hit", "irn.glances", "event.damaged"}


def every_throw(roll, tweak):
    dice = [range(1, sides + 1) for count, sides in roll.dice.groups for _ in range(count)]
    faces = [sum(shown) for shown in product(*dice)]
    return [Throw(shown, tweak.modifier) for shown in product(faces, repeat=1 + tweak.extra_dice)]


def every_ending(fight, command, tweaks, given=(), chance=Fraction(1)):
    """The real rule, run for every way that the dice can fall. Tweaks go to the first dice."""
    try:
        yield chance, RULESET.run(fight, command, TableAnswers(list(given), Random(), ask=None))
    except Question as question:
        if question.choice:
            yield from every_ending(fight, command, tweaks, (*given, question.choice.suggested), chance)
            return
        falls = Counter(product(*(every_throw(it, tweaks.get(it.roller, Tweak())) for it in question.rolls)))
        for thrown, ways in falls.items():
            yield from every_ending(fight, command, {}, (*given, thrown), chance * ways / falls.total())


def brute_force(fight, command, tweaks):
    life, hit, lost = fight.who["Bob"].life, Fraction(0), Counter()
    for chance, step in every_ending(fight, command, tweaks):
        hit += chance * any(it.key in HITS and it.values["target"].id == "Bob" for it in step.events)
        lost[life - step.fight.who["Bob"].life] += chance
    return Odds(hit, lost[life], dict(lost))


def random_case(seed):
    random = Random(seed)
    pick = random.choice

    def check():
        return pick(["d4 + rank", "d3 + dexterity_primary", "2d2 - 1", "d4", "rank + 1"])

    def bonus():
        return {kind: random.randint(-1, 1) for kind in ("attack", "defense", "armor")}

    damage = pick(["d4", "2d2 + rank", "3", "d3 - 2"])
    power = {
        "name": "Bolt",
        "rank": 1,
        "damage": damage,
        "difficulty": pick([None, 3]),
        "aimed": pick([0, 1, 1]),
    }
    power["ignores_armor"] = pick([False, True])
    margin = pick(["", " + margin", " + margin + margin", " - margin"])
    skill = sword(rank=random.randint(0, 2), damage=damage + margin, bonus=bonus())
    table = Table(
        fighter("Ann", reaction=50, skills=[skill], irns=[power], spells=[power], intelligence_secondary=1),
        fighter("Bob", life=pick([2, 4, 30]), armor=pick([-1, 0, 2]), skills=[sword(rank=1, bonus=bonus())]),
        fighter("Cat", skills=[]),
        **{key: check() for key in ("attack_check", "dodge_check", "parry_check", "power_check")},
        skill_test=random.randint(1, 5),
        tie=pick(["attacker", "defender"]),
    ).begin()
    targets = {"Bob": pick(["whole", "half"])} | pick([{}, {"Cat": "whole"}])
    strike = {"target": "Bob", "defense": pick(["none", "dodge", "parry"]), "modifier": random.randint(-2, 2)}
    against = pick([{"difficulty": 3}, {"rival": "Bob"}, {"rival": "Bob", "rival_check": "d3"}, {}])
    do, fields = pick(
        [
            *[("attack", strike)] * 3,
            ("attack", {"target": "Bob", "auto": True}),
            ("irn", {"irn": "Bolt", "targets": targets}),
            ("cast", {"spell": "Bolt", "targets": targets, "dodging": pick([[], ["Bob"]])}),
            ("improvise", {"check": check(), "damage": damage, "targets": targets, **against}),
        ]
    )
    tweaks = {pick(["Ann", "Bob"]): Tweak(random.randint(-2, 2), pick([0, 1]))}
    return table.fight, RULESET.command(do, actor="Ann", **fields), tweaks


@pytest.mark.parametrize("seeds", [range(first, first + 50) for first in range(0, 250, 50)], ids=str)
def test_the_odds_equal_brute_force_through_the_real_rule(seeds):
    for seed in seeds:
        case = random_case(seed)
        assert RULESET.odds(*case) == brute_force(*case), seed


def strike_odds(check, damage, life=70, tweaks=None):
    ann = fighter("Ann", skills=[sword(rank=4, damage=damage)])
    bob = fighter("Bob", life=life, armor=3, dexterity_primary=2)
    table = Table(ann, bob, attack_check=f"{check} + rank", dodge_check=f"{check} + dexterity_primary")
    command = RULESET.command("attack", actor="Ann", target="Bob", defense="dodge")
    return RULESET.odds(table.fight, command, tweaks or {})


@pytest.mark.parametrize(("dice", "sides", "damage_dice"), [(1, 10, 1), (1, 20, 2), (3, 6, 4), (1, 100, 10)])
def test_the_odds_equal_icepools(dice, sides, damage_dice):
    check, damage = dice @ icepool.d(sides), damage_dice @ icepool.d10
    margin = (check.highest(2) + 4 - 1) - (check + 2)
    lost = margin.map(lambda lead: (damage + lead - 3).clip(0, 70) if lead > 0 else 0)
    odds = strike_odds(f"{dice}d{sides}", f"{damage_dice}d10 + margin", tweaks={"Ann": Tweak(-1, 1)})
    assert odds.hit == margin.probability(">", 0)
    assert odds.down == lost.probability(70)
    assert odds.life_lost == {life: lost.probability(life) for life in lost if lost.quantity(life)}


@pytest.mark.parametrize(
    ("check", "damage"), [("100d1000", "d6"), ("d20", "100d1000"), ("7d1000", "d6 + margin")]
)
def test_dice_with_too_many_outcomes_say_so(check, damage):
    with pytest.raises(TooLarge):
        strike_odds(check, damage)


def test_a_check_alone_has_a_chance_and_no_life_lost():
    irns = [{"name": "Skin", "difficulty": 16, "bonus": {"armor": 1}}, {"name": "Calm"}]
    irns.append({"name": "Venom", "difficulty": 11, "damage": "d6", "delay": 2})
    fight = Table(fighter("Ann", irns=irns), fighter("Bob")).begin().fight

    def odds(do, **fields):
        return RULESET.odds(fight, RULESET.command(do, actor="Ann", **fields), {})

    assert odds("irn", irn="Skin") == Odds(Fraction(1, 4))
    assert odds("irn", irn="Venom", targets=["Bob"]) == Odds(Fraction(1, 2))
    assert odds("improvise", check="2d6", difficulty=11) == Odds(Fraction(3, 36))
    assert odds("improvise", check="d6", rival="Bob") == Odds(Fraction(15, 36))
    assert odds("irn", irn="Calm") is odds("wait") is odds("improvise", check="d6") is None
