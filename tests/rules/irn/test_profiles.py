"""What is worked out once for a combatant must follow every change that it rests on."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.dice import Term, Throw
from gm_assistant.rules.core.documents import combatant_document
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.step import Step
from gm_assistant.rules.irn.checks import formula_roll, reaction_roll
from gm_assistant.rules.irn.profiles import Profile
from gm_assistant.rules.irn.sheet import Item
from gm_assistant.services.forecasting.playouts import Playouts, Trial
from gm_assistant.services.transfer.demos import demo_scenario
from gm_assistant.services.transfer.scenarios import rehearse
from tests.rules.irn.table import RULESET, Table, fighter


def test_a_profile_is_never_stale_in_a_fight_with_items_and_conditions():
    seen = set()
    for _, step in Playouts(Trial("irn", rehearse(demo_scenario("irn"), 0))).steps(0):
        for one in step.fight.who.values():
            fresh = Profile(one.sheet, one.declared, one.all_effects)
            assert vars(one.profile) | {"rolls": {}} == vars(fresh)
            seen.add(one.profile)
    assert len(seen) > len(step.fight.who)


def test_a_kept_roll_follows_the_name_the_dice_the_sheet_and_the_life():
    fight = Table(fighter("Ann")).fight
    ann = fight.who["Ann"]
    assert reaction_roll(ann, fight.rules)[:2] == ("Ann", "Ann")
    assert reaction_roll(ann.but(name="Anna"), fight.rules).name == "Anna"
    assert reaction_roll(replace(ann, own_dice=True), fight.rules).own

    def bonus(one, margin=None):
        return formula_roll(one, "roll.damage", "d6 + armor + life_left + margin", 0, margin=margin).bonus

    assert bonus(ann.but(life=3)) + 2 == bonus(ann.but(life=5)) == bonus(ann.but(life=1), margin=4)
    assert bonus(ann.but(sheet=ann.sheet.but(armor=ann.sheet.armor + 7))) == bonus(ann) + 7


def test_a_kept_roll_remembers_neither_a_modifier_nor_a_forced_face():
    fight = Table(fighter("Ann")).fight
    roll, plain, impossible = reaction_roll(fight.who["Ann"], fight.rules), Throw((4,)), Throw((99,))

    def total(thrown, force=False):
        return Step(RULESET, fight, ScriptedAnswers(Random(), {"Ann": [thrown]}), force).roll(roll)[0]

    assert total(plain) == total(plain)
    assert total(Throw((4,), 2)).terms == (*total(plain).terms, Term("term.modifier", 2))
    assert total(impossible, force=True).die == 99
    with pytest.raises(Refused):
        total(impossible)


def test_a_profile_is_not_stored_and_survives_the_way_to_a_worker():
    fight = Table(fighter("Ann")).fight
    roll = reaction_roll(fight.who["Ann"], fight.rules)
    assert not {"profile", "now"} & combatant_document(RULESET, fight.who["Ann"]).keys()
    copy = pickle.loads(pickle.dumps(fight))
    assert copy == fight
    assert reaction_roll(copy.who["Ann"], copy.rules) == roll


def test_what_a_model_has_worked_out_is_not_taken_for_a_field():
    item = Item(name="Cloak", worn=True, bonus={"armor": 1})
    assert item.passive.modifier("armor") == 1
    assert Item.model_validate(dict(item)) == item
