"""The developers' pages give every field that a scenario can hold, and each only once."""

import re
from pathlib import Path

import pytest

from gm_assistant import systems
from gm_assistant.rules.anima import clauses
from gm_assistant.rules.anima.sheet import Ability, AnimaSheet, Card
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.rules.irn.effects import Bonus, Condition
from gm_assistant.rules.irn.sheet import Irn, IrnSheet, Item, Skill, Spell, Working

DOCS = Path(__file__).parent.parent / "docs"


def rows(heading):
    """The first two cells of each row of the tables under that heading."""
    text = (DOCS / "scenarios.md").read_text("utf-8").partition(f"# {heading}\n")[2].partition("\n#")[0]
    return re.findall(r"^\| (.*?) \|(.*?)\|", text, re.MULTILINE)


def names(cell):
    """What stands in brackets is a field's values."""
    return re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", cell))


@pytest.mark.parametrize("system, heading", [("irn", "Irn"), ("anima", "Anima Tactics")])
def test_each_step_is_listed_with_each_of_its_fields_once(system, heading):
    listed = {}
    for steps, fields in [*rows("Both systems"), *rows(heading)]:
        for do in names(steps):
            listed[do] = sorted([*listed.get(do, ()), *names(fields)])
    for no_command in ("do", "undo", "redo", "amend"):
        del listed[no_command]
    commands = [move.command for move in systems.get(system).ruleset.all_moves()]
    assert listed == {command.do: sorted(command.model_fields) for command in commands}


@pytest.mark.parametrize(
    "heading, row, model, base",
    [
        ("Irn sheets and conditions", "A sheet", IrnSheet, Sheet),
        ("Irn sheets and conditions", "A Skill", Skill, None),
        ("Irn sheets and conditions", "A power", Working, None),
        ("Irn sheets and conditions", "An Irn", Irn, Working),
        ("Irn sheets and conditions", "A spell", Spell, Working),
        ("Irn sheets and conditions", "An item", Item, None),
        ("Irn sheets and conditions", "A bonus", Bonus, None),
        ("Irn sheets and conditions", "A condition", Condition, None),
        ("Anima Tactics sheets", "A sheet", AnimaSheet, Sheet),
    ],
)
def test_each_part_of_a_sheet_is_listed_with_its_own_fields(heading, row, model, base):
    own = model.model_fields.keys() - (base.model_fields.keys() if base else set())
    assert sorted(names(dict(rows(heading))[row])) == sorted(own)


def test_the_page_on_cards_has_every_field_and_word():
    fields = [
        field for model in (Ability, Card, clauses.Clause, clauses.Need) for field in model.model_fields
    ]
    words = {*fields, *clauses.DOS, *clauses.WHENS, *clauses.ONS, *clauses.PERS, *clauses.FACTS}
    assert words - set(re.findall(r"`(\w+)", (DOCS / "cards.md").read_text("utf-8"))) == set()
