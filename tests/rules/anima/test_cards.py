"""Cards from their wording to their play. A 5 just hits, for 3."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.rules.anima.game import RULESET, apart, dark, light, melee
from tests.rules.anima.test_odds import every_way
from tests.rules.anima.test_unapplied import planned
from tests.rules.anima.written_cards import sheet_of, written


def ann(tags, text, cost="o", **fields):
    return written("Ann", {f"{cost} — Trick (Ki, {tags})": text}, **fields)


def passive(name, text, **fields):
    return written(name, {"Knack": text}, **fields)


def strike(game, die, **fields):
    dice = {"Ann": die} | fields.pop("dice", {})
    return game.do("attack", "Ann", "Bob", dice=dice, **{"ability": "Trick"} | fields)


@pytest.mark.parametrize(
    ("text", "dice", "lost"),
    [
        ("Deals no damage.", 10, 0),
        ("-1 Armor.", 5, 2),
        ("-9 Armor.", 5, 3),
        ("It ignores the target's Armor.", 5, 3),
        ("It is resolved as though she rolled a 7.", [], 3),
        ("Ann makes three attacks against the same target.", [6, 1, 7], 5),
        ("If it hits, Ann launches one more attack on the first target.", [1, 9], 0),
        ("If it hits, Ann launches one more attack on the first target.", [5, 9], 6),
        ("If it causes a Critical Hit, +2 Damage.", 9, 5),
        ("If it causes a Critical Hit, +2 Damage.", 10, 8),
        ("Ann has Critical Mastery for this attack. -9 Attack.", 9, 1),
        ("If the target is a Mystic, +4 Damage.", 5, 1),
        ("If the target is a Warrior, +4 Damage.", 5, 5),
    ],
)
def test_what_an_attack_takes_from_armor_2(text, dice, lost):
    assert strike(melee(ann("Attack", text), dark(armor=2)), dice)["Bob", "life"] == 20 - lost


@pytest.mark.parametrize(
    ("own", "theirs", "answer"),
    [
        (
            "If it causes a Critical Hit, +3 Damage. -1 Armor.",
            "Bob can only take 7 damage from one attack.",
            "dodge",
        ),
        (
            "It is resolved as though she rolled a 9.",
            "While Bob has at most 20 LP, he gets +2 Defense.",
            "dodge",
        ),
        ("It automatically causes a Critical Hit.", "Bob cannot be healed.", "none"),
        ("Deals no damage.", "Bob cannot be healed.", "none"),
    ],
)
def test_the_odds_equal_the_rule_played_every_way(own, theirs, answer):
    fight = melee(ann("Attack", own), passive("Bob", theirs, armor=2)).fight
    command = RULESET.command("attack", actor="Ann", target="Bob", ability="Trick", defense=answer)
    lost = Counter(20 - step.fight.who["Bob"].life for step in every_way(fight, command, {}))
    assert RULESET.odds(fight, command, {}).life_lost == {
        n: Fraction(it, lost.total()) for n, it in lost.items()
    }


def test_the_form_says_what_the_odds_leave_out():
    game = melee(ann("Attack", "Ann makes two attacks. This attack causes Throw."))
    assert "leave out: Trick, the later attacks" in " ".join(
        planned(game, "attack", ability="Trick").form.remarks
    )


def test_ani_37_an_attack_all_around_has_no_main_target():
    game = apart(
        ann("Attack", "Ann strikes every enemy within 2 inches."), dark(defense=15), dark("Cid"), light("Amy")
    )
    assert game.refused("attack", "Ann", "Bob", ability="Trick", area={"Amy": "none"}) == {"ANI-37"}
    strike(game, 6, area={"Cid": "none"})
    assert (game["Bob", "life"], game["Cid", "life"]) == (20, 16)


def test_ani_35_a_throw_ends_contact_and_a_crash_hurts_both():
    game = melee(ann("Attack", "Causes Throw."), dark("Cid", armor=9))
    strike(game, 6, choices={"Ann": ["Cid"]})
    assert "thrown 4″" in game.log
    assert (game["Bob", "life"], game["Cid", "life"], game["Ann", "engaged"]) == (14, 18, [])


def test_ani_35_on_a_map_a_wall_stops_the_thrown():
    game = apart(ann("Ranged Attack", "Range 12. Causes Throw."))
    walled = {"name": "Yard", "width": 30, "height": 20, "walls": [[[13, 0], [13, 20]]]}
    game.do("set_map", map=walled, places={"Ann": [5, 10], "Bob": [10, 10]})
    strike(game, 6)
    assert game["Bob", "life"] == 14
    assert game["Bob", "at"] == pytest.approx([12.4, 10], abs=0.02)


def test_conditions_of_use():
    shot = "Range 9. Usable only while Ann is Hidden."
    assert apart(ann("Ranged Attack", shot)).refused("attack", "Ann", "Bob", ability="Trick") == {"ANI-38"}
    assert strike(apart(ann("Ranged Attack", shot, hidden=True)), 5)["Bob", "life"] == 17

    game = apart(ann("Attack", "Usable only right after a Charge."))
    game.do("charge", "Ann", "Bob", dice={"Ann": [1, 1]})
    strike(game, 5)
    assert game.refused("attack", "Ann", "Bob", ability="Trick") == {"ANI-38"}


def test_who_and_how_many_can_be_targets():
    game = apart(
        ann("Effect", "An enemy loses 1 AP and suffers Slow Lv 1 and Blind Lv 2. Effect 15."), dark("Cid")
    )
    assert game.refused("ability", "Ann", ability="Trick", targets=["Ann"]) == {"ANI-38"}
    assert game.refused("ability", "Ann", ability="Trick", targets=["Bob", "Cid"]) == {"ANI-38"}
    game.do("ability", "Ann", ability="Trick", targets=["Bob"], dice={"Bob": 6})
    assert (game["Bob", "ap"], game["Bob", "states"]) == (8, {})
    game.do("ability", "Ann", ability="Trick", targets=["Bob"], dice={"Bob": 5})
    assert (game["Bob", "ap"], game["Bob", "states"]) == (7, {"slow": 1, "blind": 2})


def test_an_aura_follows_the_stated_zone_and_the_map():
    owner = passive("Bea", "Every friendly unit in Bea's Control Zone gets +2 Armor.")
    game = melee(owner).do("set_zone", target="Bea", inside=["Bob"])
    assert "Bea, Knack — in the control zone (Shift+C): Bob" in planned(game, "attack").form.remarks
    assert strike(game, 5, ability=None)["Bob", "life"] == 19
    game.do(
        "set_map", map={"name": "Yard", "width": 40, "height": 20}, places={"Bea": [30, 5], "Bob": [5, 5]}
    )
    assert RULESET.armor(game.fight, "Bob").value == 0
    assert RULESET.armor(game.do("place", "Bea", at=[9, 5]).fight, "Bob").value == 2


def test_ani_37_a_reactive_ability_waits_for_its_moment_and_activates_nobody():
    text = "Usable only when an enemy wounds Bob, and must target the attacker."
    game = melee(written("Bob", {"o — Spite (Ki, Attack, Reactive)": text}))
    assert game.refused("attack", "Bob", "Ann", ability="Spite") == {"ANI-38"}
    strike(game, 5, ability=None)
    game.do(
        "attack",
        "Bob",
        "Ann",
        **planned(game, "react").command.model_dump(include={"ability"}),
        dice={"Bob": 5},
    )
    assert (game["Ann", "life"], game["turn"], game["Bob", "activated"]) == (17, "Ann", False)
    assert game.refused("attack", "Bob", "Ann", ability="Spite") == {"ANI-38"}


def test_ani_37_an_aid_goes_with_one_attack_and_into_its_odds():
    game = melee(
        written(
            "Bea",
            {"oo — Veil (Magic, Effect, Reactive)": "A friend gets +3 Defense against a single attack."},
        )
    )
    command = planned(game, "attack", **{"aid:Bea:Veil": True, "defense:Bob": "none"}).command
    assert RULESET.odds(game.fight, command, {}).hit == Fraction(3, 10)
    strike(game, 7, ability=None, aids={"Bea": "Veil"})
    assert (game["Bob", "life"], game["Bea", "ap"], game["Bob", "effects"]) == (20, 6, [])


def test_triggers_on_a_critical_on_damage_and_on_a_kill():
    knacks = {
        "Again": "Whenever Ann causes a critical, she makes another free attack on the same target.",
        "Trophy": "When Ann destroys an enemy, put a Skull token on her.",
    }
    thorns = passive("Bob", "Every time Bob takes damage, that unit loses 1 LP.", life=18)
    game = strike(melee(written("Ann", knacks), thorns), [10, 10, 5], ability=None)
    assert (game["Bob", "life"], game["Ann", "life"], game["Ann", "counters"]) == (0, 17, {"Skull": 1})


def test_passives_that_feed_each_other_come_to_rest():
    thorns = [
        passive(name, f"Every time {name} takes damage, that unit loses 1 LP.") for name in ("Ann", "Bob")
    ]
    game = strike(melee(*thorns), 5, ability=None)
    assert (game["Ann", "life"], game["Bob", "life"]) == (19, 16)


def test_damage_resistance_and_a_secondary_stat():
    hunter = passive("Ann", "Ann uses her secondary Damage against Dark units.", secondary={"damage": 9})
    game = melee(hunter, dark(tags=["Dark"], powers=["damage_resistance"]))
    assert game.refused("attack", "Ann", "Bob", defense="dodge") == {"ANI-38"}
    assert strike(game, 5, ability=None)["Bob", "life"] == 11


def test_a_bundle_is_several_abilities_with_one_limit():
    bundle = (
        "Once a turn, Ann can play one of these:\n"
        "o — Dab (Magic, Effect)\nAnn recovers 1 LP.\no — Zip (Magic, Effect)\nAnn gains Haste Lv 1."
    )
    game = apart(written("Ann", {"Satchel": bundle})).do("ability", "Ann", ability="Zip")
    assert game.refused("ability", "Ann", ability="Dab") == {"ANI-31"}


def test_leaving_the_table():
    cards = {
        "o — Hop (Ki, Effect)": "Remove Ann from the board.",
        "o — Plop (Ki, Effect)": "Place Ann anywhere on the board. Usable only while Ann is off the table.",
    }
    game = melee(written("Ann", cards)).do("ability", "Ann", ability="Hop")
    assert "ANI-38" in game.refused("move", "Ann") & game.refused("charge", "Bob", "Ann")
    assert game.do("ability", "Ann", ability="Plop").do("move", "Ann")["Ann", "effects"] == []


def test_out_of_contact_attack_preselects_a_shot_and_no_free_move():
    command = planned(apart(ann("Ranged Attack", "Range 9.")), "attack").command
    assert (command.ability, command.contact) == ("Trick", False)
    assert planned(apart(ann("Ranged Attack", "Range 9.", cost="9")), "attack").reasons


@pytest.mark.parametrize(
    "text",
    [
        "At night Ann gets +2 Attack.",
        "Ann gets +2 Attack against ghosts.",
        "Ann gets +2 Attack. This lasts until dawn.",
        "Ann uses her secondary Armor.",
        "Ann recovers 3 LP.",
        "Bob gets +2 Attack.",
    ],
)
def test_a_passive_that_is_not_understood_whole_does_nothing(text):
    (card,) = sheet_of("Ann", {"Knack": text}).cards
    assert (card.clauses, card.applied, card.not_applied) == ((), False, (text,))
