from dataclasses import replace
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field

from gm_assistant import systems
from gm_assistant.formats import roster_toml
from gm_assistant.formats.reading import Found, unwatched
from gm_assistant.formats.rosters import open_file
from gm_assistant.formats.tables import grid, workbook, writing
from gm_assistant.rules.anima.sheet import POWERS, STATES, Ability, AnimaSheet, Card
from gm_assistant.rules.core.model import Model, Name, Text, Whole, fold
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.rules.irn.ruleset import IrnRuleset
from gm_assistant.rules.irn.sheet import Bonus, Irn, IrnSheet, Item, Skill, Spell, Working
from gm_assistant.text.catalog import LANGUAGES, speaking

AWKWARD = [
    *("=1+1", "'=1+1", "'", "-", "+7", "@a", "8/12", "12-Aug", "#N/A", "007", "<b>x</b>", "D&D", "{0}"),
    *("Name", "Life", "Rank", "Skill", "Total", "Сила", "Stat: x", "Extra: y", "New sheet", "Speed", "AP"),
    *('a, "b"; c', '["a"]', "a\r\nb", "a\tb", "_x0041_", "e\u0301", "\0a", "Ёж", "еж", "```", "sep=;"),
]
texts = st.sampled_from([*AWKWARD, " a ", "a\n", ""]) | st.text(max_size=6)
names = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=6).filter(str.strip)
numbers, counts = st.integers(-3, 3), st.integers(0, 3)
formulas = st.sampled_from(["0", "-1", "+2", "2к6 + Сила", "12-Aug", "d8 + Life"])
bonuses = st.none() | st.builds(Bonus, armor=numbers, dodges=numbers)


def entries(model, **fields):
    return st.lists(st.builds(model, name=names, **fields), max_size=2, unique_by=lambda it: it.name)


COMMON = {
    "name": names,
    "life": st.integers(1, 3),
    "kind": st.sampled_from(["pc", "npc", "template"]),
    "own_dice": st.booleans(),
    "tags": st.lists(names, max_size=2),
    "notes": texts,
    "counters": st.dictionaries(names, counts, max_size=2),
    "extra": st.dictionaries(names, texts, max_size=3),
}
POWER = {"difficulty": st.none() | numbers, "damage": st.none() | formulas, "bonus": bonuses, "text": texts}
HARM = {"damage_type": st.none() | names, "inflicts": st.none() | names}
costs = st.dictionaries(names, st.integers(1, 3), max_size=2)
POWER |= {**HARM, "cost": costs, "skill": st.none() | names}


def tables(values):
    return st.lists(st.tuples(names, values), max_size=2, unique_by=lambda it: fold(it[0].strip())).map(dict)


SHEETS = {
    "irn": st.builds(
        IrnSheet,
        **COMMON,
        reaction=numbers,
        stats=tables(numbers),
        maxima=tables(counts),
        takes=tables(st.sampled_from(["half", "none", "double"])),
        immunities=st.lists(names, max_size=2),
        items=entries(
            Item,
            **HARM,
            count=counts,
            worn=st.booleans(),
            bonus=bonuses,
            skill=names,
            damage=st.none() | formulas,
            use=st.none() | st.just(Working()) | st.builds(Working, **POWER),
        ),
        skills=entries(Skill, rank=numbers, damage=formulas, bonus=bonuses, cost=costs, **HARM),
        irns=entries(Irn, **POWER, delay=counts),
        spells=entries(Spell, **POWER, kind=st.sampled_from(["spell", "prayer"]), aimed=st.booleans()),
    ),
    "anima": st.builds(
        AnimaSheet,
        **COMMON,
        **dict.fromkeys(["attack", "damage", "defense"], numbers),
        range=st.none() | counts,
        powers=st.lists(st.sampled_from(POWERS), max_size=3),
        immunities=st.lists(st.sampled_from(STATES), max_size=2),
        abilities=entries(Ability, attack=numbers, state=st.none() | st.sampled_from(STATES), text=texts),
        cards=entries(Card, text=texts),
    ),
}


def read_back(folder, system, sheets, suffix):
    laid = writing.lay_out(system.ruleset.sheet_type, sheets, typed=suffix == "xlsx")
    path = folder / f"roster.{suffix}"
    if suffix == "toml":
        path.write_bytes(roster_toml.write(system, [Found(sheet) for sheet in sheets]))
    elif suffix == "xlsx":
        path.write_bytes(workbook.write("Roster", *laid, unwatched))
    else:
        path.write_bytes(grid.delimited(laid.rows, tabs=suffix == "tsv"))
    reading = open_file(path).reading
    assert (reading.system.name, reading.remarks) == (system.name, [])
    return reading.sheets


@pytest.mark.parametrize("name", SHEETS)
@settings(max_examples=30)
@given(st.data(), st.sampled_from(list(LANGUAGES)))
def test_an_export_is_read_back_as_the_same_sheets(tmp_path, name, data, language):
    sheets = data.draw(st.lists(SHEETS[name], min_size=1, max_size=3))
    with speaking(language):
        for suffix in ("csv", "tsv", "xlsx", "toml"):
            assert read_back(tmp_path, systems.get(name), sheets, suffix) == sheets


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_every_awkward_text_in_every_place(tmp_path, suffix):
    sheets = [
        IrnSheet(name=it, life=1, notes=it, tags=[it], extra={it: it}, stats={it: 1}, skills=[{"name": it}])
        for it in [*AWKWARD, "Twin", "Twin", "Total"]
    ]
    assert read_back(tmp_path, systems.get("irn"), sheets, suffix) == sheets


class Engine(Model):
    thrust: Whole = 1
    fuel: Literal["coal", "aether"] = "coal"


class Gun(Model):
    calibre: float = 1.5
    arcs: tuple[Name, ...] = ()
    note: Text = "loaded"


class Airship(Sheet):
    hull: Whole
    speed: Whole = 2
    ballast: Whole | None = 4
    engine: Engine = Engine()
    spare: Engine | None = None
    guns: tuple[Gun, ...] = ()
    route: tuple[tuple[int, int], ...] = ()
    crew: dict[Name, Engine] = Field(default_factory=dict)


class AirshipRules(IrnRuleset):
    name = "airships"
    sheet_type = Airship


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "toml"])
def test_a_third_system_needs_no_code_of_its_own(tmp_path, monkeypatch, suffix):
    system = replace(systems.get("irn"), ruleset=AirshipRules())
    monkeypatch.setitem(systems._systems, "airships", system)
    guns = [Gun(), Gun(calibre=2.25, arcs=["fore", "aft"], note="")]
    sheets = [
        Airship(name="Gull", life=9, hull=3, engine={"fuel": "aether"}, spare={}, guns=guns, route=[(1, 2)]),
        Airship(name="Tub", life=4, hull=1, ballast=None, crew={"Ann": {"thrust": 2}}),
    ]
    assert read_back(tmp_path, system, sheets, suffix) == sheets
