"""Cards where they meet a zone, a crowd or another card. A 5 just hits, for 3."""

from random import Random

import pytest

from gm_assistant.rules.core.answers import Question, TableAnswers
from tests.rules.anima.game import RULESET, ability, apart, dark, light, melee
from tests.rules.anima.test_unapplied import planned
from tests.rules.anima.written_cards import written

SPIN = ability("Spin", action="attack", around=True)
SIDESTEP = {"o — Sidestep (Ki, Dodge)": "It can be declared once the attacker has rolled."}


def _drummer(ending):
    text = f"Allies inside Ann's Control Zone each receive +2 Damage. {ending}"
    game = apart(written("Ann", {"o — Drum (Ki, Effect)": text}), light("Abe"), light("Ada"))
    game.do("ability", "Ann", ability="Drum", targets=["Ann", "Abe"])
    return game.do("set_zone", target="Ann", inside=["Ada"])


def _damage_of(game, name):
    before = game["Bob", "life"]
    return before - game.do("attack", name, "Bob", contact=True, dice={name: 5}, force=True)["Bob", "life"]


def test_an_upkept_gift_to_the_zone_follows_the_zone_until_it_is_dropped():
    game = _drummer("Upkeep: o").begin()
    assert [_damage_of(game, name) for name in ("Ann", "Abe", "Ada")] == [5, 3, 5]
    assert _damage_of(game.begin(drop=["Ann"]), "Ada") == 3


def test_a_gift_with_no_upkeep_stays_on_those_who_were_there():
    game = _drummer("")
    assert [_damage_of(game, name) for name in ("Abe", "Ada")] == [5, 3]


@pytest.mark.parametrize("target", ["Bob", "Ben"])
def test_a_late_dodge_answers_an_attack_on_several(target):
    game = melee(light(abilities=[SPIN]), written("Bob", SIDESTEP), dark("Ben")).do("contact", "Ann", "Ben")
    dice, choices = {"Ann": 6, "Bob": 9}, {"Bob": ["none"] * (target == "Ben") + ["Sidestep"]}
    game.do("attack", "Ann", target, ability="Spin", dice=dice, choices=choices)
    assert (game["Bob", "life"], game["Bob", "ap"], game["Ben", "life"]) == (20, 7, 16)


def test_one_who_hears_the_total_is_told_its_defense_against_that_attack():
    shy = {"do": "bonus", "name": "defense", "number": 2, "needs": [{"what": "manner", "name": "ranged"}]}
    blast = ability("Blast", action="ranged", range=9, area=True, attack=9)
    game = apart(light(abilities=[blast]), dark("Ben", cards=[{"name": "Shy", "clauses": [shy]}]))
    command = RULESET.command("attack", actor="Ann", target="Bob", ability="Blast", area={"Ben": "ask"})
    with pytest.raises(Question) as question:
        RULESET.run(game.fight, command, TableAnswers([], Random(1)), False)
    assert question.value.choice.prompt.values["defense"] == 11


def test_a_longer_range_gives_no_shot_to_one_who_has_none():
    longer = {"do": "bonus", "name": "range", "number": 3, "until": "attack"}
    needs = [{"what": "manner", "name": "ranged"}]
    wind = ability("Wind", moment="attack", aim="friend", needs=needs, clauses=[longer])
    helper, aids = light("Abe", abilities=[wind]), {"Abe": ["Wind"]}
    assert apart(helper).refused("attack", "Ann", "Bob", distance=2, aids=aids) == {"ANI-38"}
    game = apart(helper, light(range=6)).do("attack", "Ann", "Bob", distance=9, aids=aids, dice={"Ann": 5})
    assert game["Bob", "life"] == 17


def test_hiding_heeds_an_enemys_own_control_zone():
    wide = written("Bob", {"Keen": "Bob's Control Zone is 11 inches."})
    assert apart(light(powers=["stealth"]), wide).refused("hide", "Ann", distance=10) == {"ANI-24"}
    game = apart(light(powers=["stealth"]), wide, dark("Ben"))
    assert "control zone of Bob is 11″" in " ".join(planned(game, "hide").form.remarks)
    assert game.do("hide", "Ann", distance=10)["Ann", "hidden"]


@pytest.mark.parametrize("attacks", [1, 2])
def test_the_form_says_that_a_tick_covers_one_strike_of_several(attacks):
    guard = {"o — Brolly (Magic, Effect, Reactive)": "A friend gets +2 Defense against a single attack."}
    game = melee(light(abilities=[ability(action="attack", attacks=attacks)]), written("Ben", guard))
    form = planned(game, "attack", ability="Trick", **{"aid:Ben:Brolly": True}).form
    assert ("covers the first strike alone" in " ".join(form.remarks)) == (attacks > 1)


def test_the_question_says_which_of_several_attacks_is_to_be_answered():
    game = melee(light(abilities=[ability(action="attack", attacks=3)]))
    command = RULESET.command("attack", actor="Ann", target="Bob", ability="Trick")
    with pytest.raises(Question) as question:
        RULESET.run(game.fight, command, TableAnswers([], Random(1)), False)
    prompt = question.value.choice.prompt
    assert (prompt.key, prompt.values["n"]) == ("anima_cards.answer_again", 2)
