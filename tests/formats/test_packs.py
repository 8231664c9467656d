import pytest

from gm_assistant import systems
from gm_assistant.formats import packs
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.rosters import open_file
from gm_assistant.rules.irn.sheet import Item, Skill
from gm_assistant.text.catalog import speaking

IRN = systems.get("irn")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_pack_is_read_back_however_an_editor_saved_it(tmp_path, encoding):
    with speaking("ru"):
        rules = IRN.starts()[3].rules.but(derived={"мощь": "сила / 2"})
    books = {"skills": (Skill(name="Лук", cost={"Стрела": 1}),), "items": (Item(name="Пустяк", use={}),)}
    pack = packs.Pack(rules, books)
    path = tmp_path / "rules.toml"
    path.write_bytes(packs.write(IRN, pack).decode().replace("\n", "\r\n").encode(encoding))
    assert packs.read(path, IRN) == pack
    with pytest.raises(BadFile, match="holds house rules or books"):
        open_file(path).reading  # noqa: B018


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no house rules and no books"),
        ('system = "irn"\n[[characters]]\nname = "A"', "holds characters"),
        ('system = "anima"\n[books]', "this file is for Anima Tactics"),
        ('system = "irn"\nhouse_rules.critcal = "20"', "house_rules.critcal: .*critical"),
        (
            'system = "irn"\nhouse_rules.conditions = [{name = "A", damage = "d"}, {}]',
            r"conditions\[2\].name",
        ),
        ('system = "irn"\nbooks.skils = []', "books.skils: .*skills"),
        ('system = "irn"\nbooks.skills = [{name = "A"}, {name = "A"}]', r"books.skills\[2\]"),
        ('system = "irn"\nbooks = 3', "books: "),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(tmp_path, text, said):
    path = tmp_path / "rules.toml"
    path.write_text(text, "utf-8")
    with pytest.raises(BadFile, match=said):
        packs.read(path, IRN)
