"""Scenario files as people type them. SCENARIO_SLIPS sets how many random slips each property tries."""

import codecs
import copy
import datetime
import os
import tomllib
from pathlib import Path
from random import Random

import pytest
import tomli_w

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.scenario import parse_scenario, read_scenario
from gm_assistant.rules.core import limits
from gm_assistant.services.transfer.rehearsal import rehearse
from gm_assistant.text.problems import place_text

FILES = sorted((Path(__file__).parents[1] / "scenarios").glob("*/*.toml"))
SLIPS = int(os.environ.get("SCENARIO_SLIPS", 12))
ODD_VALUES = (
    *(0, -1, 3, 10**12, 1.5, float("nan"), True, "", " ", "x", "3", "d6", "{0}", datetime.date(2020, 1, 2)),
    *([], [[]], [1, "a"], ["x"], [{}], {}, {"x": 1}, {"x": {"y": []}}),
)
ANN = '{ name = "Анна", side = "a", life = 9, skills = [{ name = "Sword" }] %s }'


def scenario(*steps, ann="", head='system = "irn"'):
    return f"{head}\ncharacters = [{ANN % ann}]\nsteps = [{', '.join(steps)}]\n"


def fault_in(text):
    with pytest.raises(BadFile) as caught:
        rehearse(parse_scenario(text))
    return str(caught.value)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_any_editors_file_reads_the_same(tmp_path, encoding, newline):
    text = scenario('{ do = "begin_round", dice."Анна" = 3 }')
    (tmp_path / "a.toml").write_bytes(text.replace("\n", newline).encode(encoding))
    assert read_scenario(tmp_path / "a.toml") == parse_scenario(text)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", "system", "required"),
        ("system = irn", "line 1, column 10", "not valid TOML"),
        ('system =\xa0"irn"', "line 1, column 9", "no-break space"),
        ("\nsystem = “irn”", "line 2, column 10", "curly quote"),
        ('system = "dnd"', "system", "irn, anima"),
        ('system = "anima"\nparty_clock = 0', "party_clock", "no time between fights"),
        ('system = "anima"\nhouse_rules.costs.wakl = 1', "house_rules.costs.wakl", "“walk”"),
        ('system = "irn"\nhouse_rules.attack_check = "101d6"', "house_rules.attack_check", "1 to 100 dice"),
        ('system = "irn"\nhouse_rules.attack_check = "d1001"', "house_rules.attack_check", "1000 sides"),
        (scenario(head='system = "irn"\nhouse_rules.attack_check = "d6 + luck"'), "characters[1]", "“luck”"),
        (scenario(ann=", armour = 1"), "characters[1].armour", "“armor”"),
        (scenario(ann=", gm_onyl = true"), "characters[1].gm_onyl", "“gm_only”"),
        (scenario(ann=', gm_only = "perhaps"'), "characters[1].gm_only", "true or false"),
        (scenario(ann=", count = 501"), "characters[1].count", "at most 500"),
        (
            scenario(ann=', irns = [{ name = "A", bonus.atack = 1 }]'),
            "characters[1].irns[1].bonus.atack",
            "“attack”",
        ),
        (scenario(ann=', start.life = "low"'), "characters[1].start.life", "whole number"),
        (scenario(ann=', start.side = "b"'), "characters[1].start.side", "no such key"),
        (
            scenario(ann=', start.effects = [{ name = "A", untill = 2 }]'),
            "characters[1].start.effects[1].untill",
            "“until”",
        ),
        (scenario('{ do = "atack" }'), "steps[1].do", "“attack”"),
        (scenario('{ doo = "undo" }'), "steps[1].doo", "no such key"),
        (scenario('{ do = "undo", expext = {} }'), "steps[1].expext", "“expect”"),
        (scenario('{ do = "undo", refused = "IRN-99" }'), "steps[1].refused", "no rule"),
        (scenario('{ do = "join", actor = "Ана" }'), "steps[1].actor", "“Анна”"),
        (scenario('{ do = "join", actor = "Анна", start.lfe = 1 }'), "steps[1].start.lfe", "“life”"),
        (scenario('{ do = "join", actor = "Анна", sheet_id = 1 }'), "steps[1].sheet_id", "no such key"),
        (scenario('{ do = "begin_round", skills."Анна" = "Swrod" }'), "steps[1].skills.Анна", "“Sword”"),
        (scenario('{ do = "begin_round", dice."Ана" = 3 }'), "steps[1].dice", "“Анна”"),
        (scenario('{ do = "begin_round", expect.rond = 1 }'), "steps[1].expect.rond", "“round”"),
        (
            scenario('{ do = "begin_round", expect.who."Анна".lfe = 1 }'),
            "steps[1].expect.who.Анна.lfe",
            "“life”",
        ),
    ],
    ids=lambda value: value if len(value) < 40 and value.isascii() else "",
)
def test_a_fault_is_named_with_its_place(text, place, cause):
    first = fault_in(text).splitlines()[0]
    assert first.startswith(f"{place}: ")
    assert cause in first


def test_a_misspelt_share_in_an_answer_is_not_taken_for_none():
    spell = ', spells = [{ name = "Fire", casting_time = 1, damage = "3" }]'
    begin = '{ do = "begin_round", casts."Анна".spell = "Fire" }'
    for share, life in (("half", 8), ("hlaf", 9)):
        end = f'{{ do = "end_round", choices."Анна"."Анна" = "{share}" }}'
        fight = rehearse(parse_scenario(scenario(begin, end, ann=spell)))
        assert (fight.who["Анна"].life, fight.in_round) == (life, share == "hlaf")


def test_a_file_past_the_limits_is_refused(tmp_path):
    (tmp_path / "a.toml").write_bytes(codecs.BOM_UTF8 + b"#" * limits.FILE_BYTES)
    with pytest.raises(BadFile, match="larger than 20 MB"):
        read_scenario(tmp_path / "a.toml")
    assert "nested too deeply" in fault_in("a = " + "[" * 5000)
    two = f"system = 'irn'\ncharacters = [{ANN % ', count = 300'}, {ANN % ', count = 300'}]"
    assert fault_in(two) == "characters[2]: A fight holds at most 500 combatants"


def places(value, place=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield (*place, key)
        yield from places(item, (*place, key))


def slips(file):
    """A copy of the document each time, with a place in it and the table or list that holds that place."""
    random, original = Random(file.name), tomllib.loads(file.read_text("utf-8"))
    everywhere = list(places(original))
    for place in random.sample(everywhere, min(SLIPS, len(everywhere))):
        holder = document = copy.deepcopy(original)
        for key in place[:-1]:
            holder = holder[key]
        yield random, document, place, holder


def outcome(text):
    """The fault's message, or "" for a file that can be played."""
    try:
        rehearse(parse_scenario(text))
    except BadFile as fault:
        return str(fault)
    return ""


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_misspelt_key_is_never_ignored(file):
    own_words = {"stats", "states", "levels", "counters", "maxima", "cost", "takes", "derived"}
    for _, document, place, holder in slips(file):
        # The keys of these are the GM's own words, or values that `play` compares.
        if isinstance(holder, dict) and not own_words & set(place[:-1]) and place[-2:-1] != ("items",):
            holder[place[-1] + "x"] = holder.pop(place[-1])
            message = outcome(tomli_w.dumps(document))
            assert place[-1] + "x" in message, place
            assert message.startswith(place_text(place[:-1][:2]))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_wrong_value_works_or_is_named_with_a_place(file):
    for random, document, place, holder in slips(file):
        holder[place[-1]] = random.choice(ODD_VALUES)
        message = outcome(tomli_w.dumps(document))
        assert not message or message.startswith(tuple(document)), place


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_slip_of_the_keyboard_works_or_is_named_with_a_place(file):
    random, text = Random(file.name), file.read_text("utf-8")
    for _ in range(SLIPS):
        at = random.randrange(len(text))
        typed = random.choice(("", "", '"', "}", "]", ",", "\n", "\0", "“", "9", "ё"))
        message = outcome(text[:at] + typed + text[at + random.randint(0, 2) :])
        assert not message or ": " in message
