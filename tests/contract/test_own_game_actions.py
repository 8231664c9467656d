"""The random GM reaches every action of the table's own game, through the forms that the window shows."""

from tests.contract.random_gm import RandomGm

STEPS = {"roll", "add_condition", "use", "wear", "give", "stow", "take", "add_item", "set_item"}


class Quartermaster(RandomGm):
    RARE = RandomGm.RARE | {"leave": 0, "item": 6, "add_effect": 6, "roll": 3, "use": 9}


def test_each_is_taken_and_can_be_undone(tmp_path):
    with Quartermaster(tmp_path / "own.db", "irn", 0) as gm:
        gm.play = gm.campaign.party()
        opening, first, taken = gm.play.fight, gm.play.history.cursor, set()
        for _ in range(1500):
            made = gm.plan()
            if made.forcible and gm.take(made.command, force=True):
                taken.add(made.command.do)
            if taken >= STEPS:
                break
        assert STEPS - taken == set()
        while gm.play.history.cursor > first:
            gm.play.undo()
        assert gm.play.fight == opening
