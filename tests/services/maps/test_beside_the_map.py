"""What a map means for rosters, the simulator and the foes' tactics."""

from random import Random

import pytest

from gm_assistant import systems
from gm_assistant.formats import rosters
from gm_assistant.formats.battlescribe.card import CardDraft
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.forecasting import forecasts
from gm_assistant.services.session.foes import Foes
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.exporting import write_roster
from gm_assistant.services.viewers.map_view import map_view
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.text.catalog import LANGUAGES, speaking, template
from gm_assistant.text.sentences import say
from tests.rules.maps.support import WALL, Board, patch

CARD = {"attack": 5, "damage": 3, "defense": 9}
REACHING = {
    "skills": [{"name": "Bow", "range": 12.5}, {"name": "Axe"}],
    "spells": [{"name": "Blast", "range": 9, "area": {"size": 1.5}}, {"name": "Spark"}],
    "irns": [{"name": "Breath", "area": {"shape": "cone", "size": 6}}],
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
@pytest.mark.parametrize(("system", "fields"), [("irn", REACHING), ("anima", CARD)])
def test_a_roster_file_carries_bases_ranges_and_areas(tmp_path, system, fields, suffix, language):
    with Campaign.create(tmp_path / "a.db", system, "") as campaign, speaking(language):
        make, bases = campaign.system.ruleset.sheet_type, {"A": "large", "B": 1.5, "C": None}
        sheets = [make(name=name, life=9, base=base, **fields) for name, base in bases.items()]
        campaign.roster.add_many(sheets)
        write_roster(campaign, tmp_path / f"roster{suffix}")
        reading = rosters.open_file(tmp_path / f"roster{suffix}", campaign.system).reading
    assert [it.sheet for it in reading.found] == sheets


def test_a_base_is_read_as_people_write_it():
    table = "Имя\tЖизнь\tРазмер базы\nА\t9\tБольшая\nБ\t9\tMedium\nВ\t9\t1,5\nГ\t9\t-\n"
    reading = rosters.open_text(table, systems.get("irn")).reading
    assert [it.sheet.base for it in reading.found] == ["large", "medium", 1.5, None]


def test_a_range_in_words_is_kept_and_costs_no_sheet():
    table = "Name\tLife\tSkill\tRange\nA\t9\tBow\t30 ft\nB\t9\tAxe\tmelee\n"
    reading = rosters.open_text(table, systems.get("irn")).reading
    found = [(it.sheet.skills[0].range, it.sheet.notes) for it in reading.found]
    assert found == [(30, "Range: 30 ft"), (None, "Range: melee")]
    assert [it.fault for it in reading.remarks] == [False, False]


@pytest.mark.parametrize(("system", "fields"), [("irn", {}), ("anima", CARD)])
def test_a_sheet_in_words_names_its_base(system, fields):
    system = systems.get(system)
    for base, said in ((None, []), ("large", ["large"]), (1.5, ["1.5"])):
        sections = system.presenter.sections(system.ruleset.sheet_type(name="A", life=9, base=base, **fields))
        assert [it.value for part in sections for it in part.facts if it[0] == "Base"] == said


def test_a_card_has_the_base_that_its_text_says_it_stands_on():
    for text, base in (("Though being on a Large base, it hides.", "large"), ("Hits a large base.", None)):
        draft = CardDraft("Giant")
        draft.take_rule("Bulk", text)
        draft.read_entries()
        assert draft.fields.get("base") == base


def test_only_tactics_that_ignore_a_map_say_so():
    irn, anima = Board("irn", A=(1, 1)), Board("anima", A=(1, 1))
    assert "ignore the map" in forecasts.caveats(irn.system, irn.fight)[0]
    assert not forecasts.caveats(irn.system, irn.fight.but(map=None))
    assert not forecasts.caveats(anima.system, anima.fight)


@pytest.mark.parametrize(("at", "strikes"), [((5, 8), True), ((5, 12), False), ((11, 5), False)])
@pytest.mark.parametrize("way", ["skills", "spells"])
def test_the_foes_stop_at_a_step_that_the_map_refuses(tmp_path, way, at, strikes):
    with Campaign.create(tmp_path / "a.db", "irn", "") as campaign:
        weapon = {way: [{"name": "Dart", "damage": "9", "range": 5.5}], "intelligence_secondary": 1}
        hero, foe = campaign.roster.add_many(
            [IrnSheet(name="Ann", kind="pc", life=90), IrnSheet(name="Orc", life=9, reaction=99, **weapon)]
        )
        lineup = [Group(sheet_id=hero, side="A"), Group(sheet_id=foe, side="B")]
        play, command = campaign.start(campaign.encounters.add("", lineup)), campaign.system.ruleset.command
        places = {"Ann": at, "Orc": (5, 5)}
        for step in (
            command("set_map", map=BattleMap(width=20, height=20, walls=WALL), places=places),
            command("begin_round"),
        ):
            play.do(step, ScriptedAnswers(Random(0)))
        composer = Session(campaign, Random(0)).composer(play)
        assert bool(Foes(composer).play()) is strikes
        assert "ignore the map" in say(composer.word)
        assert strikes or {it.rule for it in composer.reasons} == {"MAP-10"}


def test_the_players_see_one_in_stealth_until_told_not_to_and_never_the_gms_own(tmp_path):
    with Campaign.create(tmp_path / "a.db", "anima", "") as campaign:
        make, command = campaign.system.ruleset.sheet_type, campaign.system.ruleset.command
        ids = campaign.roster.add_many([make(name=name, life=9, **CARD) for name in "ABC"])
        lineup = [Group(sheet_id=id, side=str(id), gm_only=id == ids[2]) for id in ids]
        play, places = (
            campaign.start(campaign.encounters.add("", lineup)),
            {"A": (1, 1), "B": (5, 5), "C": (9, 9)},
        )
        for step, shown in (
            (command("set_map", map=BattleMap(width=20, height=20), places=places), ["A", "B"]),
            (command("set_hidden", target="B", hidden=True), ["A", "B"]),
            (command("set_fog", shows_stealth=False), ["A"]),
        ):
            play.do(step, ScriptedAnswers(Random(0)))
            assert [it.name for it in map_view(play).tokens] == shown


@pytest.mark.parametrize("mode", ["sight", "brush"])
def test_the_fog_keeps_a_foe_who_is_not_placed_from_the_players(tmp_path, mode):
    with Campaign.create(tmp_path / "a.db", "irn", "") as campaign:
        sheets = [
            IrnSheet(name="Ann", kind="pc", life=9),
            *(IrnSheet(name=it, life=9) for it in ("Mule", "Orc")),
        ]
        ids = campaign.roster.add_many(sheets)
        lineup = [Group(sheet_id=id, side=side) for id, side in zip(ids, "AAB", strict=True)]
        play = campaign.start(campaign.encounters.add("", lineup))

        def after(do, **fields):
            play.do(campaign.system.ruleset.command(do, **fields), ScriptedAnswers(Random(0)))
            return {it.name for it in player_view(play).rows}

        assert "Orc" in after("set_map", map=BattleMap(width=20, height=20), places={"Ann": (1, 1)})
        assert after("set_fog", mode=mode) == after("begin_round") == {"Ann", "Mule"}
        assert "Orc" not in str(player_view(play))
        assert "Orc" in after("set_fog", mode="none")
        after("set_fog", mode="sight")
        assert "Orc" in after("place", actor="Orc", at=(5, 5))


@pytest.mark.parametrize(("terrain", "differs"), [([], False), ([patch("difficult", 3, 0, 4, 20)], True)])
def test_a_charge_says_what_it_counts_as_only_where_that_differs(terrain, differs):
    board = Board("anima", {"terrain": terrain}, A=(1, 5), B=(7, 5)).do("begin_turn", {"A": [9], "B": [1]})
    charge = board.ruleset.command("charge", actor="A", target="B")
    events = board.ruleset.run(board.fight, charge, ScriptedAnswers(Random(0)), True).events
    (key,) = (it.key for it in events if it.key.startswith("map.charge"))
    assert ("counts as" in template(key + "_detail")) is differs
