import pytest

from tests.rules.anima.game import ability, apart, light


@pytest.mark.parametrize(("own_range", "reach"), [(20, 20), (5, 5), (None, 12)])
def test_ani_31_a_charge_ability_reaches_as_far_as_its_own_range_or_else_a_run(own_range, reach):
    game = apart(light(run=12, abilities=[ability(action="charge", range=own_range)]))
    assert game.refused("charge", "Ann", "Bob", ability="Trick", distance=reach + 1) == {"ANI-7"}
    assert game.do("charge", "Ann", "Bob", ability="Trick", distance=reach)["Ann", "engaged"] == ["Bob"]


@pytest.mark.parametrize(
    ("card_range", "own_range", "bonus", "reach"),
    [(None, 10, 4, 14), (16, 10, 4, 14), (16, 10, -4, 6), (16, None, 4, 20)],
)
def test_ani_31_a_range_bonus_adds_to_a_ranged_ability(card_range, own_range, bonus, reach):
    game = apart(light(range=card_range, abilities=[ability(action="ranged", range=own_range)]))
    game.do("add_effect", targets="Ann", name="Wind", gift={"bonus": {"range": bonus}})
    assert game.refused("attack", "Ann", "Bob", ability="Trick", distance=reach + 1) == {"ANI-19"}
    assert (
        game.do("attack", "Ann", "Bob", ability="Trick", distance=reach, dice={"Ann": 5})["Bob", "life"] == 17
    )
