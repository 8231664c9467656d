"""IRN-33 to IRN-36."""

from random import Random

import pytest

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.answers import Question, TableAnswers
from gm_assistant.rules.core.dice import Throw
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.lying import lying_on
from gm_assistant.text.sentences import reasons_text
from tests.rules.irn.table import RULESET, Table, fighter, mage, sword

POISON = {"name": "Poison", "damage": "d4"}
STORM = {"name": "Storm", "casting_time": 3, "damage": "5"}


def table_with(*conditions, ann=None, bob=None, **rules):
    return Table(ann or fighter("Ann"), bob or fighter("Bob"), conditions=conditions, **rules)


def put(table, name="Poison", on="Bob", **fields):
    return table.do("add_condition", targets=[on], condition=name, **fields)


@pytest.mark.parametrize(("stacks", "lives"), [(True, [19, 17, 16, 16]), (False, [19, 18, 17, 17])])
def test_a_second_dose_runs_by_itself_or_starts_the_time_anew(stacks, lives):
    table = table_with({"name": "Poison", "damage": "1", "rounds": 2, "stacks": stacks}).begin()
    seen = [put(table).next_round().of("Bob", "life")]
    assert put(table).of("Bob", "effects") == ["Poison"]
    seen += [table.next_round().of("Bob", "life") for _ in range(3)]
    assert seen == lives


def test_each_dose_has_its_own_save_and_the_gm_ends_one_or_all():
    table = table_with({"name": "Poison", "stacks": True, "save": {"check": "d20", "difficulty": 10}}).begin()
    for _ in range(4):
        put(table)
    table.do("end_round", dice={"Bob": [9, 10, 9, 9]}).do(
        "end_effect", target="Bob", effect="Poison", doses=1
    )
    assert [it.doses for it in lying_on(table.fight, table.fight.who["Bob"])] == [2]
    assert table.do("end_effect", target="Bob", effect="Poison").of("Bob", "effects") == []


def test_doses_stop_at_the_limit():
    table = table_with({"name": "Poison", "stacks": True})
    for _ in range(limits.DOSES + 2):
        put(table)
    assert len(table.fight.who["Bob"].effects) == limits.DOSES


def test_a_stun_from_the_next_round_bars_that_whole_round_but_not_its_reaction_check():
    table = table_with({"name": "Stun", "bars": ["turn"], "rounds": 1, "from_next_round": True}).begin()
    put(table, "Stun", "Ann").next_round()
    assert table.state("order", "turn") == (["Ann", "Bob"], "Bob")
    assert "IRN-33" in table.refusal("act", actor="Ann")
    assert table.next_round().state("turn") == "Ann"


@pytest.mark.parametrize(("bars", "left"), [(["turn"], 0), (["cast"], 0), (["dodge"], 3)])
def test_a_bar_on_turns_or_casting_loses_the_spell(bars, left):
    table = table_with({"name": "Hex", "bars": bars}, bob=mage("Bob", STORM))
    assert put(table.begin(casts={"Bob": {"spell": "Storm"}}), "Hex").of("Bob", "casting") == left


def test_a_condition_from_a_finishing_spell_waits_and_then_runs_all_its_rounds():
    curse = {"name": "Curse", "casting_time": 1, "inflicts": "poison"}
    table = table_with({"name": "Poison", "damage": "2", "rounds": 2}, ann=mage("Ann", curse))
    table.begin(casts={"Ann": {"spell": "Curse", "targets": ["Bob"]}})
    assert [table.next_round().of("Bob", "life") for _ in range(4)] == [20, 18, 16, 16]


@pytest.mark.parametrize(
    ("bob", "effects"), [({}, ["Poison"]), ({"armor": 9}, []), ({"immunities": ["POISON"]}, [])]
)
def test_a_strike_inflicts_only_on_one_who_loses_life_and_is_not_immune(bob, effects):
    table = table_with(
        POISON, ann=fighter("Ann", skills=[sword(inflicts="Poison")]), bob=fighter("Bob", **bob)
    )
    assert table.begin().strike("Ann", "Bob", auto=True).of("Bob", "effects") == effects
    assert (
        table.do("add_effect", targets=["Bob"], effect={"name": "Poison"})
        .fight.who["Bob"]
        .effects[0]
        .condition
    )


def test_damage_passes_armor_is_the_gms_roll_and_shares_one_form():
    own = {"own_dice": True, "armor": 9}
    table = table_with(
        POISON | {"save": {"check": "d20"}}, ann=fighter("Ann", **own), bob=fighter("Bob", **own)
    )
    table.begin().do("add_condition", targets=["Bob", "Ann"], condition="Poison")
    for ask, purpose in ((None, "roll.condition_damage"), (frozenset(), "roll.save")):
        with pytest.raises(Question) as asked:
            RULESET.run(table.fight, RULESET.command("end_round"), TableAnswers([], Random(0), ask))
        assert [(it.roller, it.purpose) for it in asked.value.rolls] == [("Ann", purpose), ("Bob", purpose)]
    assert table.do("end_round", dice={"Bob": [3, 1]}).of("Bob", "life") == 17


def test_a_threshold_lies_on_one_who_enters_hurt_and_follows_counters_rules_and_going_down():
    drained = {"name": "Drained", "at_life": "10 - Mana"}
    table = table_with(drained, bob=fighter("Bob", counters={"Mana": 2})._replace(start={"life": 8}))
    assert table.of("Bob", "effects") == ["Drained"]
    assert table.refusal("end_effect", target="Bob", effect="Drained") == {"IRN-34"}
    seen = [
        table.do("set_counter", target="Bob", counter="Mana", value=it).of("Bob", "effects") for it in (3, 0)
    ]
    seen += [table.do("set_life", target="Bob", life=it).of("Bob", "effects") for it in (0, 1)]
    seen.append(table.do("set_house_rules", rules=IrnRules()).of("Bob", "effects"))
    assert seen == [[], ["Drained"], [], ["Drained"], []]


def test_conditions_that_feed_each_other_act_once_a_round():
    fever = {"name": "Fever", "at_life": "12", "damage": "5"}
    table = table_with(fever, {"name": "Rally", "at_life": "8", "heal": "5"}).begin()
    table.do("set_life", target="Bob", life=12)
    assert [table.next_round().of("Bob", "life") for _ in range(4)] == [7, 7, 7, 7]


def test_an_edited_condition_changes_the_doses_that_lie_and_keeps_their_time():
    table = put(table_with({"name": "Poison", "damage": "1", "rounds": 2}).begin()).next_round()
    table.do("set_house_rules", rules=IrnRules(conditions=[{"name": "Poison", "damage": "5", "rounds": 9}]))
    assert table.next_round().of("Bob", "life", "effects") == (14, [])


def test_time_offers_to_roll_it_all_and_stops_when_someone_goes_down():
    table = put(table_with(POISON, bob=fighter("Bob", life=100, own_dice=True)))
    rest = RULESET.command("rest", targets=["Ann", "Bob"], rounds="365 d")

    def run(*given):
        return RULESET.run(table.fight, rest, TableAnswers(list(given), Random(0), ask=None))

    with pytest.raises(Question) as offer:
        run()
    with pytest.raises(Question) as second_round:
        run("table", [Throw((4,))])
    assert (offer.value.choice.suggested, second_round.value.rolls[0].roller) == ("app", "Bob")
    step = run("app")
    assert (step.fight.who["Bob"].life, step.fight.round) == (0, len(step.thrown))
    keys = [event.key.partition(".")[2] for event in step.events]
    assert keys == [
        "rest",
        "time_passes",
        "condition_damage_sum",
        "clock",
        "down",
        "time_stops",
        "rest_broken",
    ]
    assert step.events[2].values["lost"] == sum(thrown.faces[0] for _, thrown in step.thrown)


@pytest.mark.parametrize(
    "idle", [{"heal": "d6"}, {"damage": "d4 - 4"}, {"save": {"check": "d6", "difficulty": 7}}]
)
def test_a_year_passes_whole_where_a_condition_can_do_nothing(idle):
    table = put(table_with({"name": "Poison", **idle})).do("pass_time", rounds="365 d")
    assert (table.state("seconds"), table.of("Bob", "life", "effects")) == (365 * 86400, (20, ["Poison"]))


def test_a_stalemate_of_conditions_stops_the_clock_at_the_limit_and_says_so():
    table = put(table_with({"name": "Poison", "damage": "1", "heal": "1"})).do("pass_time", rounds="1 d")
    assert table.state("round") == limits.TRIGGERS // 2
    assert len(table.log) == 5
    assert "conditions are still acting" in table.log[-1]


@pytest.mark.parametrize(("die", "left"), [(14, 3), (13, 0)])
def test_a_wounded_caster_must_reach_the_difficulty(die, left):
    table = table_with(bob=mage("Bob", STORM, armor=2), casting_check="d20")
    table.begin(casts={"Bob": {"spell": "Storm"}}).strike(
        "Ann", "Bob", auto=True, dice={"Ann": 6, "Bob": die}
    )
    assert table.of("Bob", "casting") == left


def test_a_player_character_down_too_long_is_dead_and_only_the_gm_raises_it():
    ann = mage("Ann", {"name": "Mend", "heal": "5"})
    table = Table(ann, fighter("Bob", kind="pc"), fighter("Cat"), dying_rounds=2).begin()
    table.do("hurt", targets=["Bob", "Cat"], amount="30").next_round()
    assert not table.of("Bob", "dead")
    table.next_round().do("cast", actor="Ann", spell="Mend", targets=["Bob", "Cat"])
    assert (table.of("Bob", "life", "dead"), table.of("Cat", "life")) == ((0, True), 5)
    assert table.do("end_round").do("rest", targets=["Bob"]).of("Bob", "life") == 0
    assert table.do("set_life", target="Bob", life=3).of("Bob", "life", "dead") == (3, False)


def cautions(table, do, **fields):
    return reasons_text(RULESET.cautions(table.fight, RULESET.command(do, **fields)))


def test_the_gm_is_told_before_time_kills():
    table = table_with(bob=fighter("Bob", kind="pc"), dying_rounds=3).do("set_life", target="Bob", life=0)
    assert not cautions(table, "pass_time", rounds=2)
    assert "Bob will die in 3 rounds" in cautions(table, "rest", targets=["Bob"], rounds="8 h")
    assert table.do("pass_time", rounds="8 h").of("Bob", "dead")


@pytest.mark.parametrize(
    ("armor", "rounds", "told"), [(3, 2, True), (2, 3, True), (2, None, True), (2, 2, False), (1, 1, False)]
)
def test_the_gm_is_told_before_a_stronger_or_longer_bonus_is_replaced(armor, rounds, told):
    table = table_with(ann=mage("Ann", {"name": "Ward", "bonus": {"armor": 2}, "rounds": 2})).begin()
    table.do(
        "add_effect", targets=["Ann"], effect={"name": "Ward", "bonus": {"armor": armor}, "rounds": rounds}
    )
    assert ("IRN-21" in cautions(table, "cast", actor="Ann", spell="Ward")) is told


def test_the_log_tells_a_save_against_one_dose_from_one_against_the_last():
    table = table_with({"name": "Poison", "stacks": True, "save": {"check": "d20", "difficulty": 10}}).begin()
    put(put(table)).do("end_round", dice={"Bob": [10, 10]})
    saves = [line.split(" · ")[0] for line in table.log if "shakes" in line]
    assert saves == ["Bob shakes off one dose of Poison", "Bob shakes off Poison"]
