import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_assistant.formats.files import BadFile, write_bytes
from gm_assistant.formats.scenario import read_scenario
from gm_assistant.rules.core import limits
from tests.formats.rosters.support import SAMPLES, SCENARIOS, pasted, read, said, workbook, zipped

BOOK = workbook(Foes=[["Name", "Life"], ["Orc", 5]])
UNUSABLE = {
    "it is empty": lambda: b" \r\n",
    "larger than 20 MB": lambda: b"a" * (limits.FILE_BYTES + 1),
    "Unpacked": lambda: zipped({"xl/big.xml": b" " * (limits.FILE_BYTES + 1)}),
    "damaged or cut off": lambda: BOOK[:-40],
    "workbook is damaged": lambda: zipped({"xl/workbook.xml": "<"}),
    "line 2: the text is damaged": lambda: "Жизнь,Имя\n5,Ратибор".encode()[:-1],
    "XLS or ODS": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "another database": lambda: b"SQLite format 3\0",
    "not a roster": lambda: b"\x89PNG\r\n",
    "no BattleScribe file": lambda: zipped({"a.txt": "a"}),
    "more than 20000 characters": lambda: (
        "Name,Life\n" + "".join(f"{n},5\n" for n in range(limits.SHEETS + 1))
    ),
    "table is too large": lambda: "Name,Life" + ",a" * 3000,
    "Did you mean “characters”": lambda: 'system = "irn"\n[[charcters]]',
    "one of: irn": lambda: 'system = "chess"',
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_file_is_refused_with_its_cause(tmp_path, cause):
    with pytest.raises(BadFile, match=cause):
        read(tmp_path / "roster.csv", UNUSABLE[cause]())


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*/*.toml")), ids=lambda path: path.stem)
def test_the_characters_of_a_scenario(path):
    reading = read(path)
    assert reading.sheets == [entrant.sheet for entrant in read_scenario(path).characters]
    assert not reading.remarks


def test_copies_in_a_fight_share_one_sheet():
    bandit = '[[characters]]\nname = "Bandit"\nid = "Bandit {}"\nside = "Foes"\nlife = 5\n'
    assert len(pasted('system = "irn"\n' + bandit.format(1) + bandit.format(2)).sheets) == 1


def test_a_misspelt_field_in_toml_is_named():
    reading = pasted('system = "irn"\n[[characters]]\nname = "Orc"\nlife = 5\narmour = 1')
    assert said(reading.faults) == "characters[1].armour: Orc: There is no such key. Did you mean “armor”?"


@settings(max_examples=150)
@given(
    st.sampled_from([BOOK, *(path.read_bytes() for path in sorted(SAMPLES.glob("*.csv")))]),
    st.lists(
        st.tuples(st.integers(0, 5000), st.integers(0, 9), st.binary(max_size=4)), min_size=1, max_size=4
    ),
)
def test_a_mangled_file_gives_sheets_or_a_message(tmp_path, data, cuts):
    for place, length, patch in cuts:
        place %= len(data)
        data = data[:place] + patch + data[place + length :]
    try:
        reading = read(tmp_path / "a.csv", data)
    except BadFile as error:
        assert str(error)
    else:
        assert reading.found or reading.remarks


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(BadFile, match="cannot be written"):
        write_bytes(tmp_path / "taken", b"sheets")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
