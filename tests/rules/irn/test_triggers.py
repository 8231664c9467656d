"""Effects that bar and trigger, given as data and played by the real rules."""

import pytest

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.documents import documents_of, fight_of
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.lasting import put_on
from gm_assistant.rules.core.triggers import TriggerAction
from gm_assistant.rules.irn.ticks import TRIGGER_ACTIONS
from gm_assistant.services.forecasting.playouts import Playouts, Trial
from tests.rules.irn.table import RULESET, Table, fighter, mage

AGES = "100 days"


def under(entrant, *triggers, life=20, **effect):
    return entrant._replace(
        start={"life": life, "effects": [{"name": "Curse", "triggers": triggers} | effect]}
    )


def harm(when, formula="1", **fields):
    return {"when": when, "do": "damage", "formula": formula} | fields


def mend(when, formula="1"):
    return {"when": when, "do": "heal", "formula": formula}


def lives(table):
    return [one.life for one in table.fight.who.values()]


def test_each_moment_of_a_round_fires_once_and_in_its_place():
    moments = ("round_begins", "turn_begins", "turn_ends", "round_ends")
    triggers = [harm(when, str(2**place)) for place, when in enumerate(moments)]
    table = Table(fighter("Ann"), under(fighter("Bob"), *triggers))
    assert lives(table.begin()) == [20, 19]
    assert lives(table.give_up("Ann", how="done")) == [20, 17]
    assert lives(table.give_up("Bob", how="done")) == [20, 13]
    assert lives(table.do("end_round")) == [20, 5]
    assert table.log[0] == "Bob: “Curse” acts [GM-3]"


def test_a_round_ended_early_still_ends_the_turn():
    assert lives(Table(under(fighter("Ann"), harm("turn_ends"))).begin().do("end_round")) == [19]


def test_one_who_falls_as_the_turn_begins_hands_it_on():
    table = Table(under(fighter("Ann"), harm("turn_begins", "20")), fighter("Bob")).begin()
    assert (lives(table), table.state("turn")) == ([0, 20], "Bob")


def test_a_hit_fires_for_both_and_a_miss_for_neither():
    venom, thorns = harm("hits", "2", on="other"), harm("is_hit", "3", on="other")
    table = Table(under(fighter("Ann"), venom), under(fighter("Bob"), thorns), skill_test=30).begin()
    assert lives(table.strike("Ann", "Bob", dice={"Ann": [1]})) == [20, 20]
    assert lives(table.give_up("Bob").strike("Ann", "Bob", dice={"Ann": [20, 4]})) == [17, 14]


def test_the_formula_has_the_bearers_names_and_the_gms_dice_and_passes_armor():
    table = Table(under(fighter("Ann", armor=3), harm("round_ends", "d6 + armor")))
    assert lives(table.do("pass_time", rounds=1, dice={"GM": 5})) == [12]


@pytest.mark.parametrize(
    ("do", "fields"),
    [("hurt", {"targets": "Ann", "amount": "5"}), ("set_life", {"target": "Ann", "life": 15})],
)
def test_every_way_of_losing_life_fires(do, fields):
    assert lives(Table(under(fighter("Ann"), mend("loses_life", "2"))).do(do, **fields)) == [17]


@pytest.mark.parametrize(("when", "life"), [("life_changes", 9), ("loses_life", 10)])
def test_a_lower_maximum_changes_life_but_is_no_wound(when, life):
    table = Table(under(fighter("Ann"), harm(when)))
    assert lives(table.do("set_sheet", targets=["Ann"], sheet=fighter("Ann", life=10).sheet)) == [life]


def test_going_down_fires_though_the_bearer_is_down():
    table = Table(under(fighter("Ann"), mend("goes_down", "4"), mend("loses_life", "1")))
    assert lives(table.do("hurt", targets="Ann", amount="30")) == [4]


@pytest.mark.parametrize("when", ["round_begins", "round_ends"])
def test_time_that_passes_does_what_the_rounds_would_have_done(when):
    def cursed():
        return Table(under(fighter("Ann"), harm(when), harm("effect_ends", "10"), until=3), fighter("Bob"))

    played = cursed()
    for _ in range(5):
        played.begin().do("end_round")
    assert lives(played) == [7, 20]
    assert lives(cursed().do("pass_time", rounds=5)) == [7, 20]
    assert lives(cursed().do("rest", targets=["Bob"], rounds=AGES)) == [7, 20]


@pytest.mark.parametrize(
    ("trigger", "life", "stops"),
    [(harm("hits"), 17, 1), (mend("round_ends"), 20, 4), (harm("round_ends", "9"), 0, 3)],
)
def test_the_clock_stops_only_while_a_trigger_has_something_to_do(trigger, life, stops):
    table = Table(under(fighter("Ann"), trigger, life=17)).do("pass_time", rounds=AGES)
    assert (lives(table), [event.key for event in table.events].count("irn.clock")) == ([life], stops)


def test_an_effect_that_a_trigger_gives_at_a_rounds_end_waits_for_the_next(monkeypatch):
    poison = Table(under(fighter("Ann"), harm("round_ends"), name="Poison")).fight.who["Ann"].effects[0]

    def infect(step, firings):
        put_on(step, firings[0].target, poison.but(since=step.fight.round))

    monkeypatch.setitem(TRIGGER_ACTIONS, "infect", TriggerAction(infect))
    table = Table(under(fighter("Ann"), {"when": "round_begins", "do": "infect"}, until=1))
    assert lives(table.do("pass_time", rounds=4)) == [17]


def test_a_later_phase_waits_for_everyones_earlier_one(monkeypatch):
    seen = []

    def save(step, firings):
        seen.append(([firing.bearer for firing in firings], [one.life for one in step.fight.who.values()]))

    monkeypatch.setitem(TRIGGER_ACTIONS, "save", TriggerAction(save, phase=1, together=True))
    triggers = {"when": "round_ends", "do": "save"}, harm("round_ends")
    Table(under(fighter("Ann"), *triggers), under(fighter("Bob"), *triggers)).begin().do("end_round")
    assert seen == [(["Ann", "Bob"], [19, 19])]


def test_triggers_that_feed_each_other_come_to_rest():
    table = Table(under(fighter("Ann"), harm("life_changes", "3"), mend("life_changes", "1")))
    # The blow fires each, and each fires the other once.
    assert lives(table.do("hurt", targets="Ann", amount="5")) == [20 - 5 - 2 * 3 + 2 * 1]


def test_past_the_limit_the_step_is_refused_and_names_the_effect(monkeypatch):
    monkeypatch.setattr(limits, "TRIGGERS", 50)
    table = Table(under(fighter("Ann"), harm("round_ends"), mend("round_ends")))
    table.do("pass_time", rounds=25)
    assert table.refusal("pass_time", rounds=26) == {"GM-1"}
    with pytest.raises(Refused) as refused:
        table.do("pass_time", rounds=AGES, force=True)
    assert refused.value.reasons[0].values == {"limit": 50, "effect": "Curse"}


def test_an_action_that_the_system_lacks_is_refused_by_name():
    with pytest.raises(Refused) as refused:
        Table(under(fighter("Ann"), {"when": "round_begins", "do": "explode"})).begin()
    assert refused.value.reasons[0].values == {"name": "explode"}


def test_a_bar_on_the_turn_leaves_the_reaction_check():
    table = Table(under(fighter("Ann"), bars=["turn"]), fighter("Bob")).begin()
    assert table.state("order", "turn") == (["Ann", "Bob"], "Bob")
    assert table.refusal("act", actor="Ann") == {"GM-3"}


@pytest.mark.parametrize(("barred", "other"), [("dodge", "parry"), ("parry", "dodge")])
def test_a_bar_on_one_defence_leaves_the_other(barred, other):
    table = Table(fighter("Ann"), under(fighter("Bob"), bars=[barred])).begin()
    assert table.refusal("attack", actor="Ann", target="Bob", defense=barred) == {"GM-3"}
    assert table.strike("Ann", "Bob", other).state("turn") == "Bob"


def test_a_bar_on_casting_leaves_irns():
    caster = mage("Ann", {"name": "Dart"}, {"name": "Rite", "casting_time": 2}, irns=[{"name": "Roar"}])
    table = Table(under(caster, bars=["cast"]), fighter("Bob"))
    assert table.refusal("begin_round", casts={"Ann": {"spell": "Rite"}}) == {"GM-3"}
    assert table.begin().refusal("cast", actor="Ann", spell="Dart") == {"GM-3"}
    assert table.do("irn", actor="Ann", irn="Roar").state("turn") == "Bob"


@pytest.mark.parametrize("deed", ["turn", "dodge", "parry", "cast"])
def test_the_simulator_minds_a_bar(deed):
    spells = [{"name": "Dart", "damage": "9"}, {"name": "Rite", "damage": "90", "casting_time": 1}]
    table = Table(under(fighter("Ann", spells=spells, intelligence_secondary=2), bars=[deed]), fighter("Bob"))
    assert Playouts(Trial("irn", table.fight)).tally(range(5)).undecided == 0


def test_bars_and_triggers_are_stored():
    fight = Table(under(fighter("Ann"), harm("hits", "d4", on="other"), bars=["cast"])).fight
    assert fight_of(RULESET, documents_of(RULESET, fight)) == fight
