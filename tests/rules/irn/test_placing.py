import pytest

from tests.rules.irn.table import Table, fighter

DICE = {"Anna": 20, "Boris": 18, "Clara": 16, "Dan": 10, "Rat": 2}


def moved(target, place):
    return Table(*map(fighter, DICE)).begin(dice=DICE).do("reorder", target=target, place=place)


@pytest.mark.parametrize(
    ("target", "place", "die", "order"),
    [
        ("Rat", 1, 12, "Rat Anna Boris Clara Wolf Dan"),
        ("Rat", 2, 5, "Anna Rat Boris Clara Dan Wolf"),
        ("Anna", 5, 17, "Boris Wolf Clara Dan Rat Anna"),
        ("Anna", 5, 19, "Wolf Boris Clara Dan Rat Anna"),
        ("Anna", 5, 5, "Boris Clara Dan Wolf Rat Anna"),
        ("Rat", 1, 19, "Rat Anna Wolf Boris Clara Dan"),
        ("Anna", 5, 1, "Boris Clara Dan Rat Anna Wolf"),
    ],
)
def test_irn_12_one_moved_by_hand_does_not_misplace_a_latecomer(target, place, die, order):
    assert moved(target, place).join(fighter("Wolf"), dice={"Wolf": die}).state("order") == order.split()


def test_gm_3_nor_one_whose_reaction_total_is_changed():
    table = moved("Rat", 1)
    total = table.fight.who["Clara"].now.reaction + 1
    order = table.do("set_reaction", target="Dan", total=total).state("order")
    assert order == ["Rat", "Anna", "Boris", "Dan", "Clara"]
