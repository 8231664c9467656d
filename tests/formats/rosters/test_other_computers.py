"""Code pages, list separators, and files that another program holds."""

import locale
import sys
from pathlib import Path

import pytest

from gm_assistant.formats import files
from gm_assistant.formats.files import BadFile, write_bytes
from gm_assistant.formats.rosters import open_file
from gm_assistant.formats.tables.grid import delimited
from gm_assistant.text.catalog import set_language
from tests.formats.rosters.support import read, said

NAMES = {
    "Ратибор, Яга, Отец Фёдор": "cp1251 koi8-r cp866 mac-cyrillic",
    "Їжак, Євген, Лісовик": "cp1251 koi8-u",
    "Żmija, Książę, Łowca": "cp1250 iso8859-2 cp852 mac-latin2",
    "Jiří, Přízrak, Čaroděj": "cp1250",
    "Győző, Sárkány, Tűzmadár": "cp1250",
    "Jürgen, Größter Bär, Räuber": "cp1252 mac-roman cp850",
    "Élodie, François, Maître": "cp1252 mac-roman",
    "Søren, Åse, Kæmpe": "cp1252",
    "Δράκος, Ελένη, Λύκος": "cp1253",
    "Ayşe, Kılıç, Oğuz": "cp1254",
    "Jānis, Pūķis, Vilkacis Ēriks": "cp1257",
}


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(names, it) for names, pages in NAMES.items() for it in (*pages.split(), "utf-16", "utf-16-le")],
)
def test_three_names_tell_the_encoding(tmp_path, names, encoding):
    text = "Name;HP\n" + "".join(f"{name};5\n" for name in names.split(", "))
    assert ", ".join(it.name for it in read(tmp_path / "a.csv", text.encode(encoding)).sheets) == names


def test_a_doubt_shows_both_readings_and_a_given_encoding_ends_it(tmp_path):
    path = tmp_path / "a.csv"
    doubt = said(read(path, "Name;HP\nKočka;5".encode("cp1250")).remarks)
    assert "“Koèka”" in doubt and "“Kočka”" in doubt
    reading = open_file(path, encoding="windows-1250").reading
    assert (reading.sheets[0].name, reading.remarks) == ("Kočka", [])
    assert "do not exist in utf-8" in said(open_file(path, encoding="utf-8").reading.remarks)
    for unknown in ("klingon", "hex"):
        with pytest.raises(BadFile, match="There is no encoding"):
            open_file(path, encoding=unknown)


@pytest.mark.skipif(sys.platform != "linux", reason="the region is set through the environment")
@pytest.mark.parametrize(
    ("region", "language", "separator"),
    [("de_DE.UTF-8", "en", ";"), ("en_US.UTF-8", "ru", ","), ("C", "ru", ";"), ("xx_XX", "en", ",")],
)
def test_a_csv_has_the_separator_of_the_region(monkeypatch, region, language, separator):
    # The two regions stand in for ones that may not be installed.
    marks, now = {"de_DE.UTF-8": ",", "en_US.UTF-8": ".", "C": "."}, ["C"]

    def setlocale(category, name=None):
        if name and name not in marks:
            raise locale.Error
        now.append(name or now[-1])
        return now[-1]

    monkeypatch.setattr(locale, "setlocale", setlocale)
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": marks[now[-1]]})
    monkeypatch.setenv("LC_ALL", region)
    set_language(language)
    assert delimited([["a", 1]]).decode("utf-8-sig") == f"a{separator}1\r\n"
    assert now[-1] == "C"


@pytest.fixture
def hold(monkeypatch):
    """As on Windows, a file cannot be replaced until so many seconds have been waited."""
    waited, replace = [], Path.replace
    monkeypatch.setattr(files, "_HOLDS_FILES", True)
    monkeypatch.setattr(files.time, "sleep", waited.append)

    def hold(seconds):
        def held(draft, path):
            if sum(waited) < seconds:
                raise PermissionError(13, "Access is denied")
            return replace(draft, path)

        monkeypatch.setattr(Path, "replace", held)

    return hold


def test_a_file_held_for_a_moment_is_written(tmp_path, hold):
    (path := tmp_path / "a.csv").write_text("old")
    hold(0.2)
    write_bytes(path, b"new")
    assert path.read_text() == "new"


def test_a_file_held_for_long_is_said_to_be_in_use(tmp_path, hold):
    (path := tmp_path / "a.csv").write_text("old")
    hold(60)
    with pytest.raises(BadFile, match="in use by another program"):
        write_bytes(path, b"new")
    assert [it.read_text() for it in tmp_path.iterdir()] == ["old"]
