"""Tables as people keep them for their own use, in any game and language."""

from itertools import permutations

import pytest

from gm_assistant import systems
from gm_assistant.formats.rosters import open_text
from gm_assistant.services.transfer.importing import all_remarks
from tests.formats.rosters.support import SAMPLES, pasted, read, said

UNTIDY = SAMPLES / "untidy"


def table(*columns):
    return "\n".join(";".join(map(str, row)) for row in zip(*columns, strict=True))


def lives(reading):
    return [(sheet.name, sheet.life) for sheet in reading.sheets]


@pytest.mark.parametrize(
    ("sample", "wanted", "warning"),
    [
        ("hp-and-max-hp.csv", [("Anna", 20), ("Boris", 18)], "Kept only as text: HP"),
        ("level-and-speed.csv", [("Anna", 20), ("Boris", 18)], "read for Irn"),
        ("monster-and-name.csv", [("Snik", 7), ("Snak", 7), ("Grum", 15)], "Kept only as text: Monster"),
        ("namesakes-merged.csv", [("Mire Hag", 58), ("Goblin", 7), ("Goblin", 7)], "“4” and another “9”"),
        ("strict-workbook.xlsx", [("Anna", 20), ("Wolf", 9)], ""),
        ("windows-1250.csv", [("Żółty Smok", 12), ("Łucznik", 7)], ""),
        ("number-with-bracket.csv", [("Cave Troll", 59), ("Guard", 11)], "was read as 2"),
        ("ability-scores.csv", [("Bird Folk", 13)], "14 looks like a score"),
    ],
)
def test_the_samples(sample, wanted, warning):
    reading = read(UNTIDY / sample)
    assert (reading.system.name, lives(reading), reading.faults) == ("irn", wanted, [])
    assert warning in said(reading.remarks) if warning else not reading.remarks


@pytest.mark.parametrize(
    ("left", "most"),
    [
        ("HP", "Max HP"),
        ("Current HP", "HP"),
        ("HP (current)", "HP (max)"),
        ("curHP", "maxHP"),
        ("hp_now", "hp_max"),
        ("Hit Points", "Hit Point Maximum"),
        ("Life left", "Total life"),
        ("ХП тек.", "ХП макс."),
        ("Текущие хиты", "Максимум хитов"),
        ("Здоровье", "Макс. здоровье"),
        ("Aktuelle LeP", "LeP"),
        ("PV actuels", "PV max"),
        ("Vida actual", "Vida máxima"),
        ("PF attuali", "PF massimi"),
        ("Aktualne PŻ", "Maks. PŻ"),
        ("Životy", "Max. životy"),
    ],
)
def test_the_maximum_is_the_life_in_any_order(left, most):
    for columns in permutations([("Name", "Anna"), (left, 4), (most, 20), ("Temp HP", 3)]):
        reading = pasted(table(*columns))
        assert lives(reading) == [("Anna", 20)]
        assert reading.sheets[0].extra == {left: "4", "Temp HP": "3"}
        assert [(left in it.message, it.changes_number) for it in reading.remarks] == [(True, True)]


@pytest.mark.parametrize("headings", ["HP;Max", "Current;Max", "ХП;Макс."])
def test_a_bare_max_is_of_the_life_beside_it(headings):
    assert lives(pasted(f"Name;{headings}\nAnna;4;20")) == [("Anna", 20)]


def test_max_beside_something_else_is_not_life():
    assert lives(pasted("Name;HP;Mana;Max\nAnna;9;4;20")) == [("Anna", 9)]
    assert lives(pasted("Name;HP;Mana;Current;Max\nAnna;9;yes;4;20")) == [("Anna", 9)]


@pytest.mark.parametrize(
    ("text", "warning"),
    [("Name;Current HP\nAnna;4", "life that is left"), ("Name;HP;Max HP\nAnna;4;", "“HP” was taken instead")],
)
def test_what_is_left_stands_in_for_a_missing_maximum(text, warning):
    reading = pasted(text)
    assert lives(reading) == [("Anna", 4)] and warning in said(reading.remarks)


@pytest.mark.parametrize(
    "cell",
    [
        *("12/20", "20 / 12", "0/20", "−3/20", "12 of 20", "12 из 20", "12 (20)", "12/20 hp", "12\\20"),
        *("20 (3d8+6)", "20(3к8 + 6)", "3d8+6 (20)", "20 [3W8]", "20 hp", "20 хитов", "20*", "20 (+25)"),
    ],
)
def test_life_with_more_in_its_cell(cell):
    reading = pasted(f"Name;HP\nAnna;{cell}")
    assert (lives(reading), reading.sheets[0].notes) == ([("Anna", 20)], f"HP: {cell}")
    assert [it.changes_number for it in reading.remarks] == [True]


@pytest.mark.parametrize(
    "cell", ["2 (leather)", "2 (щит +1)", "2, mail", "leather (2)", "2 (+1)", "+2 [hide]"]
)
def test_armor_with_more_in_its_cell(cell):
    (sheet,) = pasted(f"Name;HP;Armor\nAnna;9;{cell}").sheets
    assert (sheet.armor, sheet.notes) == (2, f"Armor: {cell}")


@pytest.mark.parametrize("cell", ["2d6", "2 or 3", "2-4", "2.5 (hide)", "(hide)", "d6 (hide)"])
def test_a_cell_with_no_one_number_is_still_an_error(cell):
    assert "does not fit" in said(pasted(f"Name;HP;Armor\nAnna;9;{cell}").faults)


@pytest.mark.parametrize("cell", ["7 (2d6)", "2d6 (slashing)", "2d6 (7)"])
def test_damage_with_more_in_its_cell(cell):
    assert pasted(f"Name;HP;Skill;Damage\nAnna;9;Axe;{cell}").sheets[0].skills[0].damage == "2d6"


@pytest.mark.parametrize(
    ("cell", "rounds"),
    [("instant", 0), ("Мгновенно", 0), ("sofort", 0), ("1 min (ritual)", 6), ("2 min", 12)],
)
def test_casting_times(cell, rounds):
    (spell,) = pasted(f"Name;HP;Spell;Casting time;Duration\nA;9;Zap;{cell};Instantaneous").sheets[0].spells
    assert (spell.casting_time, spell.rounds) == (rounds, 1)


@pytest.mark.parametrize(
    ("sort", "name"),
    [
        *((sort, "Name") for sort in ("Monster", "Creature", "Type", "Race", "Character")),
        ("Монстр", "Имя"),
        ("Существо", "Кличка"),
        ("Раса", "Персонаж"),
        ("Race", "Monster"),
        ("Monstre", "Nom"),
        ("Potwór", "Imię"),
        ("Creature", "NPC name"),
    ],
)
def test_the_name_wins_over_the_sort_of_creature(sort, name):
    for columns in permutations([(sort, "Goblin", "Goblin"), (name, "Snik", "Snak"), ("HP", 7, 7)]):
        sheets = pasted(table(*columns)).sheets
        assert [(it.name, it.extra) for it in sheets] == [(it, {sort: "Goblin"}) for it in ("Snik", "Snak")]


def test_a_creature_with_no_name_goes_by_its_sort():
    reading = pasted("Monster;Name;HP;Skill\nGoblin;Snik;7;Axe\nGoblin;;;Bow\nWolf;;7;Bite")
    assert [(it.name, len(it.skills)) for it in reading.sheets] == [("Snik", 2), ("Wolf", 1)]
    assert "row 4, Name: Wolf: The cell is empty" in said(reading.remarks)


@pytest.mark.parametrize(
    ("rows", "count", "warning"),
    [
        ("Orc;7;1;Axe;a\nOrc;7;2;Bow;a", 2, "second character"),
        ("Orc;7;1;Axe;a\nOrc;7;1;Axe;b", 2, "second character"),
        ("Orc;7;1;Axe;a\nOrc;7;1;Axe;a", 1, "repeats the one above"),
        ("Orc;7;1;Axe;a\nOrc;7;1;Bow;b", 1, "“a” and another “b”"),
        ("Orc;7;1;Axe;a\nOrc;7;+1;Bow;a", 1, ""),
    ],
)
def test_namesakes_are_never_merged_in_silence(rows, count, warning):
    reading = pasted(f"Name;HP;Armor;Skill;Home\n{rows}")
    assert (len(reading.sheets), reading.faults) == (count, [])
    assert warning in said(reading.remarks) if warning else not reading.remarks


@pytest.mark.parametrize(
    "text",
    [
        "Name;Level;HP;Speed;Category;Range\nAnna;4;20;30 ft.;Bard;60",
        "Имя;Уровень;ХП;Скорость;Сила\nAnna;4;20;30;14",
        "Name;Level;HP;Speed;Attack;Defense;Damage\nAnna;4;20;30;+5;14;1d8+2",
        "Name;Stufe;Leben;Bewegung\nAnna;4;20;8",
    ],
)
@pytest.mark.parametrize("campaign", [None, "irn"])
def test_level_and_speed_do_not_make_a_table_anima(text, campaign):
    reading = open_text(text, campaign and systems.get(campaign)).reading
    assert (reading.system.name, lives(reading), reading.faults) == ("irn", [("Anna", 20)], [])


def test_an_anima_table_that_lacks_a_column_is_told_so():
    assert "not found: Defense" in said(
        pasted("Name;Life;Attack;Damage;Level;Speed\nImp;9;4;3;30;8/12").faults
    )


@pytest.mark.parametrize(
    ("headings", "cells", "modifier", "warned"),
    [
        ("ЛОВ", "16", 16, True),
        ("Dextérité", "8", 8, True),
        ("DEX", "3", 3, False),
        ("DEX", "+8", 8, False),
        ("DEX", "14 (+2)", 2, False),
        ("DEX", "+2 (14)", 2, False),
        ("DEX", "8 (−1)", -1, False),
        ("DEX;DEX mod", "14;2", 2, False),
        ("Мод. Ловкости;Ловкость", "2;14", 2, False),
    ],
)
def test_scores_and_modifiers(headings, cells, modifier, warned):
    reading = pasted(f"Name;HP;{headings}\nAnna;9;{cells}")
    assert reading.sheets[0].dexterity_primary == modifier
    assert ("looks like a score" in said(reading.remarks)) == warned


def test_a_usual_number_is_never_taken_in_silence():
    reading = pasted("Name;Life;Attack;Damage;Defense;Level;Speed;Armor\nImp;9;4;3;8;;-;")
    assert [str(it) for it in all_remarks(reading)] == [
        "row 2, Level: Imp: The cell is empty, so 40 was taken.",
        "row 2, Speed: Imp: The cell is empty, so 8/12 was taken.",
        "The file does not give these, so a new sheet gets the usual: Resistance 10, AP a turn 3, Max AP 4.",
    ]


def test_errors_come_first_and_then_the_guesses_that_change_a_number():
    reading = pasted("Monster;Name;HP\nOrc;Grum;5 (2d4)\nRat;Nib;many")
    assert [it.place for it in all_remarks(reading)] == ["row 3, HP", "row 2, HP", "row 1, Name"]


def test_another_language_s_abbreviation_gives_way_to_a_plain_word():
    reading = pasted("Name;TP;Max TP;HP\nAnna;2;5;20")
    assert (lives(reading), reading.remarks) == ([("Anna", 20)], [])
    assert lives(pasted("Name;TP;Max TP\nAnna;2;5")) == [("Anna", 5)]


def test_totals_may_be_named_in_a_column_before_the_names():
    reading = pasted("Monster;Name;HP;Max HP\nOrc;Grum;4;9\nTotal;;4;")
    assert reading.sheets[0].extra == {"Monster": "Orc", "HP": "4"} and "totals" in said(reading.remarks)


def test_a_name_wins_over_a_nickname():
    for columns in permutations([("Кличка", "Рыжий"), ("Имя", "Борис"), ("HP", 7)]):
        assert [(it.name, it.extra) for it in pasted(table(*columns)).sheets] == [
            ("Борис", {"Кличка": "Рыжий"})
        ]
