"""The ready sets give sensible chances with ordinary ranks, by the exact odds."""

from fractions import Fraction

import pytest

from gm_assistant import systems
from gm_assistant.rules.core.chances import at_least, count, totals
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.rules.core.formulas.bound import bind
from gm_assistant.rules.irn.commands import Attack
from gm_assistant.rules.irn.conditions import dose
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.library import packs
from gm_assistant.text.catalog import LANGUAGES, speaking

IRN = systems.get("irn")
PLACES = range(len(IRN.starts()))


def fighter(name, rank):
    skills = [{"name": "Sword", "rank": rank, "damage": "d8"}]
    return IrnSheet(name=name, life=20, dexterity_primary=2, skills=skills)


def hit(rules, rank, defense, their_rank=3, under=None):
    entrants = [Entrant("A", fighter("A", rank), "us"), Entrant("B", fighter("B", their_rank), "them")]
    fight = IRN.ruleset.new_fight(rules, entrants)
    if under:
        fight = fight.but(who={**fight.who, "B": fight.who["B"].but(effects=(dose(fight, under),))})
    return IRN.ruleset.odds(fight, Attack(actor="A", target="B", defense=defense), {}).hit


def chance(check, difficulty, rank=0):
    ways = totals(bind(check, lambda name: Term("", rank), check=True).roll("", "", ""))
    return Fraction(count(at_least(ways, difficulty)), count(ways))


@pytest.mark.parametrize("place", PLACES)
def test_a_strike_is_neither_hopeless_nor_certain_and_defence_and_rank_both_count(place):
    rules = IRN.starts()[place].rules
    free = [hit(rules, rank, "none") for rank in range(1, 7)]
    assert free == sorted(set(free)) and free[0] > 0.33 and free[-1] < 0.98
    for defense in ("dodge", "parry"):
        assert 0.33 < hit(rules, 3, defense) < min(0.6, free[2] - Fraction(1, 10))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("place", PLACES)
def test_a_set_tells_its_own_chances_truly(place, language):
    with speaking(language):
        start = IRN.starts()[place]
    assert f" {round(100 * hit(start.rules, 3, 'none'))}% " in start.about
    ordinary = int(start.about.split()[-1].rstrip("."))
    assert 0.55 < chance(start.rules.power_check, ordinary, rank=3) < 0.75


@pytest.mark.parametrize("place", PLACES)
def test_its_conditions_need_no_name_that_a_sheet_lacks_and_their_checks_are_near_even(place):
    rules = IRN.starts()[place].rules
    assert IRN.ruleset.sheet_warnings(fighter("A", 3), rules) == []
    checks = [check for it in rules.conditions for check in (it.resist, it.save) if check]
    assert checks and all(0.45 < chance(it.check, it.difficulty) < 0.6 for it in checks)


def test_a_set_applied_later_keeps_the_tables_readings_and_rescales_a_casting_check_in_use(tmp_path):
    ours = IRN.ruleset.house_rules_type(parry_cost="free", casting_check="d20", derived={"might": "3"})
    with Campaign.create(tmp_path / "a.gmcampaign", "irn", "A", rules=ours) as campaign:
        start = IRN.starts()[3]
        packs.apply(campaign, packs.changes_to_start(campaign, start), "library.did_start")
        assert campaign.house_rules == start.rules.but(
            parry_cost="free", derived={"might": "3"}, **start.if_used
        )
        campaign.sheet_history.undo()
        assert campaign.house_rules == ours


@pytest.mark.parametrize("place", PLACES)
def test_a_check_by_a_skill_or_a_stat_uses_the_sets_dice_too(place):
    start = IRN.starts()[place]
    ordinary = int(start.about.split()[-1].rstrip("."))
    for key in ("skill_check", "stat_check"):
        assert key in start.keys
        assert chance(getattr(start.rules, key), ordinary, 3) == chance(start.rules.power_check, ordinary, 3)


@pytest.mark.parametrize("place", PLACES)
def test_even_a_novices_parry_is_better_than_nothing(place):
    rules = IRN.starts()[place].rules
    assert hit(rules, 3, "parry", their_rank=1) < hit(rules, 3, "none")


@pytest.mark.parametrize("defense", ["dodge", "parry"])
@pytest.mark.parametrize("place", PLACES)
def test_under_no_condition_is_a_defence_worse_than_none(place, defense):
    rules = IRN.starts()[place].rules
    for condition in rules.conditions:
        for rank in range(1, 7):
            defended, bare = (hit(rules, rank, it, 2, condition) for it in (defense, "none"))
            assert defended <= bare, (condition.name, rank)
