"""Costs, maxima, damage taken and items, in cells as people write them."""

import pytest

from gm_assistant.formats.rosters import open_file
from gm_assistant.formats.tables import writing
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.text.catalog import speaking

MAGE = IrnSheet(
    name="Mira",
    life=14,
    counters={"mana": 4},
    maxima={"mana": 12},
    takes={"fire": "half", "cold": "double"},
    spells=[{"name": "Spark", "cost": {"mana": 3}}],
    items=[{"name": "potion", "count": 3}, {"name": "rope"}],
)


def read(tmp_path, text):
    path = tmp_path / "roster.csv"
    path.write_text(text, "utf-8")
    return open_file(path).reading


@pytest.mark.parametrize(
    "table",
    [
        "Name;Life;Counter: mana;Takes;Spell;Cost;Items\nMira;14;4/12;fire: half, cold: double;Spark;mana 3;"
        "potion x3, rope",
        "Name;Life;mana;Takes;Spell;Cost;Item;Qty\nMira;14;4 of 12;fire (half);Spark;3 mana;potion;3\n"
        ";;;cold x2;;;rope;",
        "Имя;Жизнь;Счётчик: mana;Получает урон;Заклятие;Цена;Предметы\n"
        "Mira;14;4 из 12;fire — половина, cold: вдвое;Spark;mana: 3;3 potion, rope",
    ],
)
def test_each_way_of_writing_gives_the_same_sheet(tmp_path, table):
    reading = read(tmp_path, table)
    assert (reading.sheets, reading.remarks) == ([MAGE], [])


def test_a_cell_that_says_too_little_goes_to_the_notes_and_is_reported(tmp_path):
    reading = read(tmp_path, "Name,Life,Takes,Spell,Cost\nMira,14,fire,Spark,3")
    assert reading.sheets[0].notes == "Takes: fire\nCost: 3"
    assert [it.fault for it in reading.remarks] == [False, False]


@pytest.mark.parametrize(
    ("language", "typed", "cells"),
    [
        ("en", True, {"Counter: mana": "4/12", "Takes": "fire: half, cold: double", "Spell: cost": "mana 3"}),
        ("ru", False, {"Счётчик: mana": "4 из 12", "Получает урон": "fire: половина, cold: вдвое"}),
    ],
)
def test_cells_are_written_as_people_would(language, typed, cells):
    with speaking(language):
        headings, first, _ = writing.lay_out(IrnSheet, [MAGE], typed=typed).rows
    assert cells.items() <= dict(zip(headings, first, strict=True)).items()
