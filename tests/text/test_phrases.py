"""Every phrase is there in both languages, and takes the same values in each."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

from gm_assistant.text import catalog
from gm_assistant.text.catalog import pieces, template
from gm_assistant.text.secrecy import declared

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "gm_assistant/text/phrases").glob("*.toml"))


def fields(text):
    return {field for _, field, _ in pieces(text) if field is not None}


def faults_of(english, russian):
    if not english.strip() or not russian.strip():
        yield "is empty"
    if fields(english) != fields(russian):
        yield "has different fields"
    for text, forms in ((english, 2), (russian, 3)):
        if any(len(spec.split("|")) != forms for _, _, spec in pieces(text) if "|" in spec):
            yield f"needs {forms} plural forms"
        if any(text.count(mark) % 2 for mark in ("**", "!!", "++")):
            yield "leaves a mark open"
    # A heading in one language is one in both.
    if english.startswith("# ") != russian.startswith("# "):
        yield "begins with different marks"


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_english_and_russian_agree(file):
    phrases = tomllib.loads(file.read_text("utf-8"))
    assert [key for key, both in phrases.items() if not isinstance(both, list) or len(both) != 2] == []
    assert [f"{key} {fault}" for key, both in phrases.items() for fault in faults_of(*both)] == []


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_phrase_read_by_itself_is_what_its_file_says(file, monkeypatch):
    for key, both in tomllib.loads(file.read_text("utf-8")).items():
        monkeypatch.setattr(catalog, "_sections", {})
        assert catalog._phrase(file.stem, key) == both


def keys_in(argument):
    if isinstance(argument, ast.IfExp):
        return [*keys_in(argument.body), *keys_in(argument.orelse)]
    return [argument.value] if isinstance(argument, ast.Constant) and isinstance(argument.value, str) else []


def test_every_event_that_the_source_names_says_who_may_see_it():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "gm_assistant").rglob("*.py"))
    logged = re.findall(r'(?:\.log|Event)\(\s*"(\w+)\.(\w+)"', source)
    assert len(logged) > 80
    assert [(section, key) for section, key in logged if key not in declared().get(section, ())] == []


def test_every_phrase_that_the_source_names_exists_and_is_given_its_values():
    faults, checked = [], 0
    for file in (it for top in ("gm_assistant", "ui", "launcher") for it in (ROOT / top).rglob("*.py")):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            if not isinstance(call, ast.Call) or not call.args:
                continue
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name not in ("tr", "log", "because", "meaningless", "invalid", "Word"):
                continue
            given = {keyword.arg for keyword in call.keywords}
            for key in keys_in(call.args[0]):
                texts = [template(key), template(f"{key}_detail") if name == "log" else None]
                needed = fields("".join(filter(None, texts)))
                checked += 1
                if not any(texts):
                    faults.append(f"{file.name}: no phrase {key}")
                elif name != "Word" and None not in given and needed - given:
                    faults.append(f"{file.name}: {key} lacks {sorted(needed - given)}")
    assert faults == []
    assert checked > 500
