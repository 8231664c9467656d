"""The random GM reaches every action of the table's own game, through the forms that the window shows."""

from gm_assistant.formats.scenario import parse_scenario
from tests.contract.random_gm import RandomGm
from tests.ui.irn.own_table import READY

STEPS = {"roll", "add_condition", "use", "wear", "give", "stow", "take", "add_item", "set_item"}


class Quartermaster(RandomGm):
    RARE = RandomGm.RARE | {"leave": 0, "item": 6, "add_effect": 6, "roll": 3, "use": 9}

    def edit_a_sheet(self):
        """The sheets keep their items."""

    def change_a_house_rule(self):
        """And the campaign its conditions."""


def test_each_is_taken_and_can_be_undone(tmp_path):
    scenario = parse_scenario(READY.replace("count = 2, use", "count = 50, use"))
    cast = [(one.sheet, one.side) for one in scenario.characters]
    with Quartermaster(tmp_path / "own.db", "irn", 0, cast) as gm:
        gm.campaign.set_house_rules(scenario.rules)
        gm.play = gm.campaign.party()
        opening, first, taken = gm.play.fight, gm.play.history.cursor, set()
        for _ in range(1500):
            gm.do_something()
            taken.add(gm.play.history.last and gm.play.history.last.direction.get("do"))
            if taken >= STEPS:
                break
        assert STEPS - taken == set()
        while gm.play.history.cursor > first:
            gm.play.undo()
        assert gm.play.fight == opening
