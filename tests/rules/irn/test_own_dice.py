"""IRN-28 to IRN-31, and the odds of all the table's own rules."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Tweak
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.text.problems import problems_of
from tests.rules.irn.table import RULESET, Table, fighter, mage, sword
from tests.rules.irn.test_odds import every_ending

_REACHED = {"irn.hit", "irn.glances", "irn.critical", "irn.unharmed", "event.damaged"}


def damage_of(formula, derived=None, **fields):
    ann = fighter(
        "Ann", skills=[sword(damage=formula), {"name": "Luck", "kind": "other", "rank": 4}], **fields
    )
    table = Table(ann, fighter("Bob", life=99), derived=derived or {}).do("set_life", target="Ann", life=7)
    return 99 - table.begin().strike("Ann", "Bob", auto=True).of("Bob", "life")


def test_a_stat_beats_a_counter_that_a_skill_and_that_a_derived_number():
    derived = {"luck": "5", "twice": "2 * luck"}
    assert damage_of("luck", derived, stats={"Luck": 2}, counters={"Luck": 3}) == 2
    assert damage_of("luck", derived, counters={"Luck": 3}) == 3
    assert damage_of("twice", derived) == 8
    assert damage_of("life_left + остаток жизни") == 14
    assert damage_of("life_left", stats={"life_left": 1}) == 1


def test_a_power_has_its_skills_rank():
    table = Table(
        mage("Ann", {"name": "Bolt", "skill": "lore", "rank": 1, "damage": "rank - 5"}), fighter("Bob")
    )
    assert table.begin().do("cast", actor="Ann", spell="Bolt", targets=["Bob"]).of("Bob", "life") == 5


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"derived": {"a": "b + 1", "b": "C", "c": "2 * a"}}, "a → b → c → a"),
        ({"derived": {"a": "d6"}}, "takes no dice"),
        ({"derived": {"armor": "1"}}, "already has a meaning"),
        ({"derived": {"a + b": "1"}}, "cannot name"),
        ({"derived": {f"n{it}": f"n{it + 1}" for it in range(limits.DERIVED)}}, "more than 10"),
        ({"derived": {f"n{it}": "1" for it in range(limits.DERIVED + 1)}}, "At most 200"),
        ({"conditions": [{"name": "Rot"}, {"name": "rot"}]}, "used twice"),
        ({"conditions": [{"name": "Rot", "at_life": "d6"}]}, "takes no dice"),
        ({"critical": "20-19"}, "a number or a range"),
        ({"critical": "10+", "fumble": 12}, "cannot share"),
    ],
)
def test_bad_house_rules_are_refused_with_the_cause(rules, cause):
    with pytest.raises(ValidationError) as caught:
        IrnRules(**rules)
    assert cause in problems_of(caught.value)[0].message


def test_a_missing_name_is_one_warning_that_lists_who_lacks_it():
    table = Table(fighter("Ann"), fighter("Bob", stats={"grit": 1}), fighter("Cat"))
    table.do("set_house_rules", rules=IrnRules(attack_check="d20 + might", derived={"might": "grit / 2"}))
    assert table.log[1:] == ["A formula needs “grit”, which these lack: Ann, Cat; it counts as 0"]


@pytest.mark.parametrize(
    ("takes", "share", "past_armor", "lost"),
    [
        ("double", "half", False, 5),
        ("half", "whole", False, 2),
        ("half", "half", False, 1),
        ("none", "whole", False, 0),
        ("double", "none", False, 0),
        ("double", "whole", True, 14),
    ],
)
def test_the_share_comes_first_then_the_type_then_the_formula(takes, share, past_armor, lost):
    bolt = {"name": "Bolt", "damage": "7", "damage_type": "Fire", "ignores_armor": past_armor}
    bob = fighter("Bob", armor=1, takes={"fire": takes})
    table = Table(mage("Ann", bolt), bob, life_lost="max(1, damage - armor)").begin()
    assert table.do("cast", actor="Ann", spell="Bolt", targets={"Bob": share}).of("Bob", "life") == 20 - lost


def random_case(seed):
    random = Random(seed)
    pick = random.choice

    def check():
        return pick(["d4 + rank", "d4 under 1 + rank", "d3 - d2 + edge", "d4 under Mana", "rank + 1"])

    damage = pick(["d3", "d2 + Mana", "3", "d3 - 2", "life_left / 5"])
    extras = {"damage_type": pick([None, "fire"]), "inflicts": pick([None, "Weak"])}
    extras["cost"] = pick([{}, {"Mana": 1}, {"life": 9}])
    power = {"damage": damage, "skill": "Sword", "difficulty": pick([None, -1, 1]), "aimed": pick([0, 1])}
    power |= extras | {"ignores_armor": pick([False, False, True])}
    margin = pick(["", " + margin", " + lead", " + margin * margin"])
    items = [
        {"name": "Axe", "worn": pick([False, True]), "skill": "Sword", "damage": "d2" + margin},
        {"name": "Flask", "use": power, "worn": True, "bonus": {"damage": 1}},
    ]
    skills = [sword(rank=random.randint(0, 2), damage=damage + margin, **extras)]
    own = {"reaction": 50, "intelligence_secondary": 1, "counters": {"Mana": 2}}
    takes = pick([{}, {"fire": "half"}, {"fire": "none"}, {"fire": "double"}])
    table = Table(
        fighter("Ann", skills=skills, spells=[power | {"name": "Bolt"}], items=items, **own),
        fighter(
            "Bob",
            life=pick([3, 30]),
            armor=pick([-1, 0, 2]),
            takes=takes,
            skills=[sword(rank=1)],
            counters={"Mana": 3},
        ),
        **{key: check() for key in ("attack_check", "dodge_check", "parry_check", "power_check")},
        skill_test=random.randint(1, 4),
        tie=pick(["attacker", "defender"]),
        critical=pick([None, "3", "3-4"]),
        fumble=pick([None, "1"]),
        critical_damage=pick(["damage * 2", "damage + d2", "margin + 1"]),
        life_lost=pick(["damage - armor", "max(1, damage - armor)", "damage - d2 - armor"]),
        derived={"edge": "rank + 1", "lead": "margin / 2"},
        conditions=[{"name": "Weak", "at_life": "12", "bonus": {"attack": -1}}],
    ).begin()
    targets = {"Bob": pick(["whole", "whole", "half", "none"])}
    do, fields = pick(
        [
            *[("attack", {"target": "Bob", "defense": pick(["none", "dodge", "parry"])})] * 4,
            ("attack", {"target": "Bob", "auto": True}),
            ("cast", {"spell": "Bolt", "targets": targets}),
            ("use", {"item": "Flask", "targets": targets}),
            ("improvise", {"check": check(), "difficulty": 1, "damage": damage, "targets": targets}),
        ]
    )
    tweaks = {"Ann": Tweak(random.randint(-2, 2), pick([0, 1]))}
    return table.fight, RULESET.command(do, actor="Ann", **fields), tweaks


@pytest.mark.parametrize("seeds", [range(first, first + 75) for first in range(0, 300, 75)], ids=str)
def test_the_odds_equal_brute_force_through_the_real_rule(seeds):
    for seed in seeds:
        fight, command, tweaks = random_case(seed)
        life, hit, lost = fight.who["Bob"].life, Fraction(0), Counter()
        for chance, step in every_ending(fight, command, tweaks):
            hit += chance * any(event.key in _REACHED for event in step.events)
            lost[life - step.fight.who["Bob"].life] += chance
        assert RULESET.odds(fight, command, tweaks) == (hit, lost[life], dict(lost)), seed
