import csv
import io
from datetime import datetime

import pytest

from gm_assistant import systems
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.rosters import open_text
from gm_assistant.rules.irn.sheet import Skill
from tests.formats.rosters.support import SAMPLES, pasted, read, said, workbook

CARD = "Name,Attack,Damage,Defense,Life,{}\nImp,4,3,8,10,{}\n"


def test_the_irn_sample():
    reading = read(SAMPLES / "irn-roster.csv")
    ratibor, vedana, orc = reading.sheets
    assert (reading.system.name, reading.remarks) == ("irn", [])
    assert ratibor.skills == (
        Skill(name="Sword", rank=4, attacks=3, damage="d8+2"),
        Skill(name="Bow", rank=2, attacks=1, damage="d6"),
    )
    assert (vedana.dexterity_primary, vedana.notes) == (1, "Quiet, and afraid of water")
    assert orc.intelligence_secondary == -1


def test_the_sample_from_russian_excel():
    ratibor, fyodor = read(SAMPLES / "irn-roster-from-excel.csv").sheets
    assert (ratibor.name, ratibor.life, ratibor.reaction) == ("Ратибор", 30, 3)
    assert [(it.name, it.rank, it.attacks) for it in ratibor.skills] == [("Меч", 4, 3), ("Лук", 2, 1)]
    assert ratibor.extra == {"Деревня": "Ольховка"}
    assert (fyodor.life, fyodor.reaction, fyodor.skills[0].damage) == (18, -1, "2д6 + 1")


def test_the_anima_sample():
    reading = read(SAMPLES / "anima-roster.csv")
    harpy, archer, wraith = reading.sheets
    assert (reading.system.name, reading.remarks) == ("anima", [])
    assert (harpy.walk, harpy.run, wraith.recovery, wraith.max_ap) == (12, 16, 3, 5)
    assert (harpy.range, archer.range, archer.powers) == (None, 16, ("advanced_deployment", "pathfinder"))


def test_a_column_that_seems_meant_for_a_spell_is_read_or_reported():
    reading = open_text(
        "Имя;Жизнь;Заклинание;Заклинание: время;Заклинание: скорость;Цвет волос\nЯга;9;Мор;2;3;седой"
    ).reading
    assert reading.sheets[0].spells[0].casting_time == 2
    assert [(it.place, it.fault) for it in reading.remarks] == [("row 1, Заклинание: скорость", False)]


def joined(rows, **style):
    csv.writer(text := io.StringIO(), **style).writerows(rows)
    return text.getvalue()


SAVED_AS = {
    "semicolons": lambda rows: joined(rows, delimiter=";"),
    "tabs in UTF-16": lambda rows: joined(rows, delimiter="\t").encode("utf-16"),
    "UTF-16 with no BOM": lambda rows: joined(rows).encode("utf-16-le"),
    "a BOM": lambda rows: joined(rows).encode("utf-8-sig"),
    "old Mac line ends": lambda rows: joined(rows, lineterminator="\r"),
    "all quoted": lambda rows: joined(rows, quoting=csv.QUOTE_ALL),
    "columns reversed": lambda rows: joined([row[::-1] for row in rows]),
    "capitals": lambda rows: joined([[it.upper() for it in rows[0]], *rows[1:]]),
    "spaces": lambda rows: joined([[f" {it}\xa0" for it in row] for row in rows]),
    "a title": lambda rows: joined([["Foes; and friends, too"], [], *rows, [""] * 5]),
    "empty columns": lambda rows: joined([row + [""] * 3000 for row in rows]),
    "a separator line": lambda rows: "sep=;\r\n" + joined(rows, delimiter=";"),
    "headings repeated": lambda rows: joined([*rows[:3], rows[0], *rows[3:]]),
    "a workbook": lambda rows: workbook(Read=[["Ask the GM"]], Foes=[[], *([None, *row] for row in rows)]),
}


@pytest.mark.parametrize("sample", ["irn-roster.csv", "anima-roster.csv"])
@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, sample, form):
    rows = list(csv.reader((SAMPLES / sample).read_text("utf-8").splitlines()))
    reading = read(tmp_path / "roster.CSV", SAVED_AS[form](rows))
    assert (reading.sheets, reading.faults) == (read(SAMPLES / sample).sheets, [])


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "koi8-r", "utf-16-be", "utf-32"])
def test_russian_encodings(tmp_path, encoding):
    text = (SAMPLES / "irn-roster-from-excel.csv").read_text("cp1251")
    assert read(tmp_path / "a.csv", text.encode(encoding)).sheets == pasted(text).sheets


@pytest.mark.parametrize(("name", "encoding"), [("Ян", "cp1251"), ("ОРК", "cp1251"), ("Zoë Brûlé", "cp1252")])
def test_one_short_name_is_enough_to_tell_the_code_page(tmp_path, name, encoding):
    assert read(tmp_path / "a.csv", f"Name,Life\n{name},3".encode(encoding)).sheets[0].name == name


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("+2", 2),
        ("−1", -1),
        ("3,0", 3),
        ("3.00", 3),
        ("１２", 12),
        ("1.2E+01", 12),
        ("1 000", 1000),
        ("—", 0),
    ],
)
def test_numbers_as_typed(cell, number):
    assert pasted(f"Name;Life;Reaction\nOrc;5;{cell}").sheets[0].reaction == number


@pytest.mark.parametrize("cell", ["2,5", "1,000", "NaN", "#REF!", "about 3", "1e99"])
def test_a_bad_number_keeps_only_its_character_out(cell):
    reading = pasted(f"Name;Life;Armor\n\nOrc;5;{cell}\nElf;4;1")
    assert [sheet.name for sheet in reading.sheets] == ["Elf"]
    assert said(reading.faults).startswith(f"row 3, Armor: Orc: “{cell}” does not fit.")


@pytest.mark.parametrize("cell", ["12-Aug", "08.дек", "8/12/2025", "2025-08-12", "08.12.2025", "45881"])
def test_a_date_is_pointed_out(cell):
    reading = pasted(CARD.format("Speed", cell))
    assert not reading.sheets
    assert f"row 2, Speed: Imp: “{cell}” is a date" in said(reading.faults)


def test_a_date_is_not_read_as_a_formula():
    assert "is a date" in said(pasted("Name,Life,Skill,Damage\nOrc,5,Axe,2-Jan").faults)


def test_dates_and_formulas_in_a_workbook(tmp_path):
    day = datetime(2025, 8, 12)
    rows = [
        ["Name", "Attack", "Damage", "Defense", "Life", "Speed", "Met"],
        ["Imp", 4, 3, 8, 10, day],
        ["Hag", 4, 3, 8, "=5+5"],
        ["Owl", 4.0, 3, 8, 10, "8/12", day],
    ]
    reading = read(tmp_path / "a.xlsx", workbook(Foes=rows))
    assert [(sheet.name, sheet.extra) for sheet in reading.sheets] == [("Owl", {"Met": "2025-08-12"})]
    date, formula = map(str, reading.faults)
    assert date.startswith("row 2, Speed: Imp: “2025-08-12” is a date")
    assert formula.startswith("row 3, Life: Hag: The formula =5+5 was saved without its result")


def test_every_worksheet_that_is_a_roster_is_read(tmp_path):
    book = workbook(
        Party=[["Name", "Life"], ["Ada", 9]],
        Loot=[["Gold", 5]],
        Foes=[["HP", "Имя"], [4, "Rat"], ["x", "Bat"]],
    )
    reading = read(tmp_path / "a.xlsx", book)
    assert [sheet.name for sheet in reading.sheets] == ["Ada", "Rat"]
    assert "“Loot” was not read" in said(reading.remarks)
    assert said(reading.faults).startswith("Foes, row 3, HP: Bat")


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        ("Armor", "5/2", "armor", 5),
        ("AP", "Varies/5", "max_ap", 5),
        ("Powers", "Полёт; Summoner", "powers", ("flight",)),
        ("Category", "Bard", "category", "warrior"),
    ],
)
def test_what_a_field_cannot_hold_is_reported_and_kept(heading, cell, field, value):
    reading = pasted(CARD.format(heading, cell))
    assert (getattr(reading.sheets[0], field), reading.sheets[0].notes) == (value, f"{heading}: {cell}")
    assert [(it.who, it.fault) for it in reading.remarks] == [("Imp", False)]


def test_bare_headings_belong_to_the_list_beside_them():
    (sheet,) = pasted(
        "Name,Life,Skill 1,Rank 1,Skill 2,Rank 2,Spell,Rank,Damage,Casting time\n"
        "Ada,9,Axe,1,Bow,2,Fire,3,2к6,25 с"
    ).sheets
    assert [(it.name, it.rank) for it in sheet.skills] == [("Axe", 1), ("Bow", 2)]
    assert [(it.rank, it.damage, it.casting_time) for it in sheet.spells] == [(3, "2к6", 3)]


def test_a_column_that_a_formula_names_is_a_stat():
    (sheet,) = pasted("Имя;Жизнь;Сила;Рост;Скил;Урон\nОрк;9;3;190;Топор;к8 + сила").sheets
    assert (sheet.stats, sheet.extra) == ({"Сила": 3}, {"Рост": "190"})


def test_attacks_without_a_skill_make_one():
    reading = pasted("Name,Life,Attacks,Damage\nRat,3,2,d4")
    assert reading.sheets[0].skills == (Skill(name="Skill", attacks=2, damage="d4"),)
    assert "has no name" in said(reading.remarks)


def test_unknown_columns_are_all_kept():
    assert pasted("Name,Life,Home,Home,\nOrc,5,a,b,c").sheets[0].extra == {
        "Home": "a",
        "Home (4)": "b",
        "Column E": "c",
    }


def test_titles_totals_and_namesakes_are_reported():
    reading = pasted("Name,Life\nBandits\nBandit,5\nBandit,8\nTotal,13")
    assert [sheet.life for sheet in reading.sheets] == [5, 8]
    assert sorted(remark.place for remark in reading.remarks) == ["row 2", "row 4, Life", "row 5"]
    assert not reading.faults


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Name,Life,Armor\nOrc,18,0,2", "row 2, Column D: Orc: The row has more cells"),
        (
            "Name,Life,Armor\nOrc,5,1\n,,2",
            "row 3, Armor: Orc: The character has two values for this: 1 and 2",
        ),
        ("Name,Life\nOrc,5\n,7\n,", "row 3: The row holds only"),
        ("Name,Life,Armor\nOrc,5,1\n,7,1", "row 3, Name: This is required"),
        ("Name,Life,Armor\nOrc,,1", "row 2, Life: Orc: This is required"),
        ("Name,Armor\nOrc,1", "columns that were not found: Life"),
        ("Name,Life,Skill,Damage\nOrc,5,Axe,\n,,Bow,d6+?", "row 3, Damage: Orc: “d6+?” does not fit"),
        ("Name,Life,Skill\nOrc,5,Axe\n,,Axe", "row 2: Orc: The name “Axe” is used twice"),
    ],
)
def test_a_problem_names_its_row_and_cause(text, fault):
    assert fault in said(pasted(text).remarks)


def test_a_quote_left_open_does_not_swallow_the_rows_below():
    with pytest.raises(BadFile, match="row 2: a quotation mark"):
        pasted('Name,Life,Notes\nOrc,5,"big\nElf,4,"small, quick"\n')


def test_a_table_of_the_other_system_is_refused():
    with pytest.raises(BadFile, match="campaign is for Irn, but this file is for Anima"):
        open_text((SAMPLES / "anima-roster.csv").read_text(), systems.get("irn"))
    with pytest.raises(BadFile, match="campaign is for Anima"):
        open_text((SAMPLES / "irn-roster.csv").read_text(), systems.get("anima"))


def test_a_type_column_is_the_kind_if_its_cells_say_so_and_players_roll_their_own_dice():
    ann, rat = pasted("Name,Life,Type\nAnn,9,PC\nRat,2,Monster\n").sheets
    assert [(it.kind, it.own_dice) for it in (ann, rat)] == [("pc", True), ("template", False)]
    assert pasted("Name,Life,Type\nAnn,9,PC\nRat,2,undead\n").sheets[1].extra == {"Type": "undead"}
