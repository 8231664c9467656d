"""Cards that take the nearest target, and shots that need no sight. A 5 just hits, for 3."""

from fractions import Fraction

import pytest

from gm_assistant.rules.core.geometry.layout import BattleMap
from tests.rules.anima.game import RULESET, ability, apart, dark, light
from tests.rules.anima.test_unapplied import planned
from tests.rules.anima.written_cards import written

WALLED = BattleMap(width=48, height=36, walls=[[(10, 0), (10, 20)]])
JEER = {"o — Jeer (Ki, Effect)": "The nearest unengaged enemy in Ann's Control Zone gets Slow Lv 1."}
LOB = "Range 16. It needs no line of sight."
IN_COVER = " If Ann cannot see the target, the target has cover."


def placed(game, **places):
    return game.do("set_map", map=WALLED, places=places)


def jeer(target):
    return {"ability": "Jeer", "targets": [target]}


def jeering(cid, **fields):
    game = apart(written("Ann", JEER), dark("Cid", **fields), light("Amy"))
    return placed(game, Ann=(5, 5), Bob=(5, 11), Cid=cid, Amy=(2, 2))


def test_only_the_nearest_may_be_the_target():
    game = jeering(cid=(8, 5))
    assert game.refused("ability", "Ann", **jeer("Bob")) == {"ANI-38"}
    assert game.do("ability", "Ann", **jeer("Cid"))["Cid", "states"] == {"slow": 1}


@pytest.mark.parametrize("target", ["Bob", "Cid"])
def test_the_player_picks_between_equals(target):
    game = jeering(cid=(8, 5)).do("place", "Bob", at=(5, 8))
    assert game.do("ability", "Ann", **jeer(target))[target, "states"] == {"slow": 1}


def test_one_who_could_not_be_the_target_is_passed_over():
    hidden = jeering(cid=(8, 5), hidden=True)
    engaged = jeering(cid=(8, 5)).do("place", "Amy", at=(8, 3.8)).do("contact", "Amy", "Cid")
    behind_the_wall = jeering(cid=(11, 5)).do("place", "Ann", at=(8, 5))
    for game in (hidden, engaged, behind_the_wall):
        assert game.do("ability", "Ann", **jeer("Bob"))["Bob", "states"] == {"slow": 1}


def test_off_the_map_one_in_contact_is_the_nearest():
    game = apart(written("Ann", {"o — Jeer (Ki, Effect)": "The closest enemy loses 1 LP."}), dark("Cid"))
    assert game.do("ability", "Ann", **jeer("Bob"))["Bob", "life"] == 19
    assert game.do("contact", "Ann", "Cid").refused("ability", "Ann", **jeer("Bob")) == {"ANI-38"}


def test_the_form_preselects_the_nearest_or_says_that_it_cannot():
    measured = planned(jeering(cid=(8, 5)), "ability")
    assert measured.command.targets == ("Cid",)
    assert "Pick the nearest" not in " ".join(measured.form.remarks)
    assert "Pick the nearest" in " ".join(planned(apart(written("Ann", JEER)), "ability").form.remarks)


def test_a_homemade_shot_may_ask_for_the_nearest():
    snap = ability(action="ranged", range=20, needs=[{"what": "nearest"}])
    game = placed(apart(light(abilities=[snap]), dark("Cid")), Ann=(5, 5), Bob=(5, 15), Cid=(8, 5))
    assert game.refused("attack", "Ann", "Bob", ability="Trick") == {"ANI-38"}
    assert game.do("attack", "Ann", "Cid", ability="Trick", dice={"Ann": 5})["Cid", "life"] == 17


def lobbing(text, *others, **entries):
    return apart(written("Ann", {"o — Lob (Ki, Ranged Attack)": text} | entries, range=16), *others)


def hit_chance(game, **fields):
    command = RULESET.command("attack", actor="Ann", target="Bob", **fields)
    return RULESET.odds(game.fight, command, {}).hit


@pytest.mark.parametrize(("text", "lost", "tenths"), [(LOB, 5, 6), (LOB + IN_COVER, 3, 4)])
@pytest.mark.parametrize("on_map", [True, False])
def test_a_shot_at_one_who_is_not_seen(text, lost, tenths, on_map):
    game, facts = lobbing(text, dark("Cid")), {} if on_map else {"through": "Cid"}
    if on_map:
        placed(game, Ann=(5, 5), Bob=(15, 5))
    assert game.refused("attack", "Ann", "Bob", **facts) == {"MAP-5" if on_map else "ANI-9"}
    assert hit_chance(game, ability="Lob", **facts) == Fraction(tenths, 10)
    assert (
        game.do("attack", "Ann", "Bob", ability="Lob", dice={"Ann": 7}, **facts)["Bob", "life"] == 20 - lost
    )


def test_one_in_plain_sight_has_no_cover():
    game = placed(lobbing(LOB + IN_COVER), Ann=(5, 5), Bob=(5, 15))
    assert hit_chance(game, ability="Lob") == Fraction(6, 10)


def test_the_form_tells_of_the_penalty():
    game = lobbing(LOB + IN_COVER)
    assert "modifier of −2" in " ".join(planned(game, "attack", ability="Lob").form.remarks)
    placed(game, Ann=(5, 5), Bob=(15, 5))
    (sight,) = (it for it in planned(game, "attack", ability="Lob").form.remarks if "″ ·" in it)
    assert sight.endswith("−2")


def test_range_and_stealth_still_count():
    far = placed(lobbing(LOB), Ann=(5, 5), Bob=(30, 5))
    assert far.refused("attack", "Ann", "Bob", ability="Lob") == {"ANI-19"}
    assert lobbing(LOB, dark(hidden=True)).refused("attack", "Ann", "Bob", ability="Lob") == {"ANI-25"}


def test_a_passive_serves_each_shot_of_a_series():
    series = "Range 16. Ann makes two attacks. Every attack has to be aimed at a new enemy."
    game = lobbing(series, dark("Cid"), Arc="Ann's ranged attacks ignore line of sight.")
    placed(game, Ann=(5, 5), Bob=(15, 5), Cid=(15, 9))
    game.do("attack", "Ann", "Bob", ability="Lob", dice={"Ann": [5, 5]}, choices={"Ann": ["Cid"]})
    assert (game["Bob", "life"], game["Cid", "life"]) == (17, 17)
