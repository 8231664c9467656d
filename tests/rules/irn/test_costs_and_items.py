"""IRN-32 and IRN-37."""

from random import Random

import pytest

from gm_assistant.rules.core.answers import TableAnswers
from tests.rules.irn.table import RULESET, Table, fighter, mage, sword

POTION = {"name": "Potion", "count": 2, "use": {"heal": "4"}}


def ann_with(*items, **fields):
    return Table(fighter("Ann", items=items, **{"dexterity_primary": 3} | fields), fighter("Bob"))


def test_a_strike_is_paid_hit_or_miss_and_a_forced_one_pays_what_there_is():
    table = ann_with(counters={"Vigor": 3}, skills=[sword(cost={"vigor": 2})]).begin()
    assert table.strike("Ann", "Bob", modifier=-99).give_up("Bob").of("Ann", "counters") == {"Vigor": 1}
    assert table.refusal("attack", actor="Ann", target="Bob") == {"IRN-32"}
    assert table.strike("Ann", "Bob", force=True).of("Ann", "counters") == {"Vigor": 0}


def test_a_cost_in_life_leaves_1_and_breaks_no_spell():
    pact = {"name": "Pact", "casting_time": 2, "cost": {"life": 5}}
    table = Table(mage("Ann", pact, life=6), mage("Bob", pact, life=5), damage_breaks_casting=True)
    assert table.refusal("begin_round", casts={"Bob": {"spell": "Pact"}}) == {"IRN-32"}
    assert table.begin(casts={"Ann": {"spell": "Pact"}}).of("Ann", "life", "casting") == (1, 2)


def test_a_counter_never_passes_its_maximum_and_only_a_full_rest_fills_it():
    table = ann_with(counters={"Mana": 30, "Coins": 1}, maxima={"Mana": 12, "Luck": 2})
    assert table.of("Ann", "counters") == {"Mana": 12, "Coins": 1, "Luck": 2}
    for counter, value in (("Mana", 4), ("Luck", 9), ("Coins", 0)):
        table.do("set_counter", target="Ann", counter=counter, value=value)
    assert table.do("rest", targets=["Ann"], heal="5").of("Ann", "counters") == {
        "Mana": 4,
        "Coins": 0,
        "Luck": 2,
    }
    assert table.do("rest", targets=["Ann"]).of("Ann", "counters") == {"Mana": 12, "Coins": 0, "Luck": 2}


def test_editing_a_maximum_fills_nothing():
    table = ann_with(maxima={"Mana": 12}).do("set_counter", target="Ann", counter="Mana", value=4)
    sheet, seen = table.fight.who["Ann"].sheet, []
    for maxima in ({"Mana": 20}, {"Power": 20}, {"Power": 3}):
        seen.append(
            table.do("set_sheet", targets=["Ann"], sheet=sheet.but(maxima=maxima)).of("Ann", "counters")
        )
    assert seen == [{"Mana": 4}, {"Power": 4}, {"Power": 3}]


def test_the_later_worn_weapon_counts_with_every_worn_bonus():
    blades = [{"name": f"Blade {it}", "skill": "Sword", "damage": it, "worn": it < 9} for it in (3, 5, 9)]
    table = ann_with(*blades, {"name": "Ring", "worn": True, "bonus": {"damage": 1}}).begin()
    assert table.strike("Ann", "Bob", auto=True).of("Bob", "life") == 14
    table.do("wear", actor="Ann", item="Ring", worn=False).give_up("Bob")
    assert table.strike("Ann", "Bob", auto=True).of("Bob", "life") == 9


def test_the_last_dagger_thrown_is_still_a_weapon():
    dagger = {"name": "Dagger", "worn": True, "skill": "Sword", "damage": "7"}
    table = ann_with(dagger, skills=[sword(cost={"Dagger": 1})]).begin().strike("Ann", "Bob", auto=True)
    assert (table.of("Bob", "life"), table.of("Ann", "items")) == (13, {})
    assert table.refusal("wear", actor="Ann", item="Dagger") == {"IRN-37"}


def test_items_spend_non_combat_actions_and_the_turn():
    table = ann_with(POTION, dexterity_primary=1).begin().do("use", actor="Ann", item="Potion")
    assert (table.state("turn"), table.of("Ann", "combat_actions", "items")) == ("Bob", (2, {"Potion": 1}))
    assert table.refusal("give", actor="Ann", target="Bob", item="Potion") == {"IRN-5"}


def test_an_item_joins_its_like_and_never_an_unlike_namesake():
    table = ann_with(POTION).begin().do("add_item", target="Bob", item=POTION | {"use": {"heal": "9"}})
    assert table.refusal("give", actor="Ann", target="Bob", item="Potion", count=3) == {"IRN-37"}
    for _ in range(2):
        table.do("give", actor="Ann", target="Bob", item="Potion")
    assert table.of("Bob", "items") == {"Potion": 2, "Potion (2)": 2}


def test_the_bag_is_the_partys():
    table = ann_with(POTION)
    assert table.refusal("add_item", item=POTION) == {"IRN-37"}
    table.fight = table.fight.but(at_peace=True)
    table.do("add_item", item=POTION).do("stow", actor="Ann", item="Potion").do(
        "take", actor="Bob", item="Potion", count=2
    )
    assert [table.of(id, "items") for id in ("Ann", "Bob")] == [{"Potion": 1}, {"Potion": 2}]
    assert [(it.name, it.count) for it in table.fight.bag] == [("Potion", 1)]
    assert not table.do("remove_item", item="Potion").fight.bag


@pytest.mark.parametrize(
    ("edits", "held"),
    [
        ([[POTION | {"count": 3, "text": "Bitter"}]], {"Potion": 1}),
        ([[POTION | {"count": 5}]], {"Potion": 3}),
        ([[POTION | {"count": 1}], [POTION | {"count": 3}]], {"Potion": 1}),
        ([[], [POTION | {"count": 3}]], {"Potion": 1}),
        ([[POTION | {"name": "Draught", "count": 3}]], {"Draught": 1}),
        ([[POTION | {"count": 3}, {"name": "Rope"}]], {"Potion": 1, "Rope": 1}),
    ],
)
def test_a_sheet_edit_never_gives_back_what_was_handed_over(edits, held):
    table = (
        ann_with(POTION | {"count": 3}).begin().do("give", actor="Ann", target="Bob", item="Potion", count=2)
    )
    for items in edits:
        table.do("set_sheet", targets=["Ann"], sheet=table.fight.who["Ann"].sheet.but(items=items))
    assert (table.of("Ann", "items"), table.of("Bob", "items")) == (held, {"Potion": 2})


def test_a_strike_with_a_cost_a_critical_and_a_poison_asks_nothing_when_the_app_rolls():
    poison = {"name": "Poison", "resist": {"check": "d6", "difficulty": 7}}
    ann = fighter("Ann", items=[{"name": "Arrow"}], skills=[sword(cost={"Arrow": 1}, inflicts="Poison")])
    table = Table(ann, fighter("Bob"), conditions=[poison], critical="1-20").begin()
    command = RULESET.command("attack", actor="Ann", target="Bob", defense="dodge")
    step = RULESET.run(table.fight, command, TableAnswers([], Random(0)))
    assert {"irn.critical", "irn.effect_added", "irn.paid"} <= {event.key for event in step.events}


def test_spells_that_spend_only_the_turn_leave_the_strikes():
    ann = fighter("Ann", skills=[sword(attacks=1)], intelligence_secondary=2, spells=[{"name": "Spark"}])
    table = Table(ann, fighter("Bob"), instant_spells="intelligence").begin()
    table.do("cast", actor="Ann", spell="Spark").give_up("Bob", how="done").strike("Ann", "Bob")
    assert (table.state("turn"), table.of("Ann", "combat_actions", "casts")) == ("Ann", (0, 1))
    assert table.do("cast", actor="Ann", spell="Spark").state("turn") == ""
