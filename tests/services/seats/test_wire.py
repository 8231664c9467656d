"""What a seat reads."""

import json
from random import Random

import pytest

from gm_assistant.formats.prose import picture_mark
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.services.journal import handouts
from gm_assistant.services.journal.pages import Journal
from gm_assistant.services.seats import journal_parts
from gm_assistant.services.seats.place import SCREEN_PLACE
from gm_assistant.services.seats.players import Players
from gm_assistant.services.seats.wire import Wire
from gm_assistant.services.session.session import Session
from gm_assistant.services.viewers.audience import Disclosure, set_disclosure
from gm_assistant.services.viewers.player_view import player_view
from tests.contract.map_gm import SYSTEMS, MapGm
from tests.contract.random_gm import seeds
from tests.services.journal.conftest import clock
from tests.services.session.conftest import sit_down
from tests.ui.map.hands import CELLAR, SKIRMISH

__all__ = ["clock", "sit_down"]

FORD = """
system = "irn"
[house_rules]
conditions = [{ name = "Limp", bonus = { attack = -1 }, rounds = 3 }]
[[characters]]
name = "Mira"
side = "Party"
kind = "pc"
life = 20
reaction = 50
counters = { Mana = 4 }
items = [{ name = "Rope", count = 2 }]
spells = [{ name = "Storm", casting_time = 2, damage = "7" }]
[[characters]]
name = "Old Ben"
side = "Party"
kind = "pc"
life = 12
[[characters]]
name = "Crone"
side = "Foes"
life = 37
intelligence_secondary = 1
spells = [{ name = "Wither", bonus = { attack = -3 }, rounds = 3 }]
"""


class Reading:
    def __init__(self, session, play):
        self.campaign, self.play, self.players = session.campaign, play, Players(session)
        self.players.show(play)
        self.wire = Wire(self.players)
        self.keys = {it.name: it.key for it in self.players.places()} | {"screen": SCREEN_PLACE}

    def __call__(self, name, language="en"):
        return self.wire.parts(self.keys[name], language)

    def do(self, do, **fields):
        self.play.do(self.play.system.ruleset.command(do, **fields), ScriptedAnswers(Random(0)), force=True)

    def sheet(self, name):
        sections = self(name)["sheet"][0]["sections"]
        return {it["title"]: {line["label"]: line["value"] for line in it["lines"]} for it in sections}

    def log(self, name):
        return [it["title"] for it in self(name)["log"]]


@pytest.fixture
def ford(sit_down):
    return Reading(*sit_down(FORD))


def test_each_seat_reads_its_own_banner_in_its_own_language(ford):
    ford.do("begin_round")
    ford.do("set_life", target="Mira", life=14)
    me = ford("Mira")["me"]
    assert me["life"] == {"now": 14, "most": 20}
    assert me["line"].startswith("Round 1 · ") and me["line"].endswith(" · Mana 4")
    assert ford("Old Ben", "ru")["me"]["initials"] == "OB"
    assert ford("Old Ben", "ru")["order"]["title"] == "Раунд 1"
    rows = {it["name"]: (it["mine"], it["health"]) for it in ford("Old Ben")["order"]["rows"]}
    assert rows == {"Mira": (False, "14 / 20"), "Old Ben": (True, "12 / 12"), "Crone": (False, "unhurt")}
    assert ford("screen")["me"] is None and ford("screen")["sheet"] == []


def test_the_sheet_has_items_conditions_and_the_countdown(ford):
    ford.do("begin_round", casts={"Mira": {"spell": "Storm", "targets": ["Crone"]}})
    ford.do("add_condition", targets=["Mira"], condition="Limp")
    sheet = ford.sheet("Mira")
    assert sheet["Items"] == {"Rope ×2": ""} and sheet["Left to spend"] == {"Mana": "4"}
    storm, limp = sheet["Right now"]
    assert "Storm" in storm and "2" in storm and "Limp" in limp and "−1" in sheet["Right now"][limp]
    assert ford("Old Ben")["order"]["casts"] == [{"who": "Mira", "what": "Storm", "left": "2 rounds"}]


def test_a_foes_power_is_felt_but_not_named_until_the_gm_discloses_it(ford):
    ford.do("begin_round")
    ford.do("cast", actor="Crone", spell="Wither", targets=["Mira"])
    assert ford.sheet("Mira")["Right now"] == {"A secret power is at work": ""}
    assert "Wither" not in json.dumps(ford("Mira"))
    set_disclosure(ford.campaign, Disclosure(spell_names=True))
    assert "Wither" in str(ford.sheet("Mira")["Right now"]) and "Wither" in str(ford("Mira")["log"])


def test_a_secret_step_changes_no_part_and_leaves_no_gap_in_the_log(ford):
    ford.do("roll", formula="7")
    before = ford("Mira")
    ford.do("roll", formula="d20", secret=True)
    ford.do("note", text="The ferryman lies")
    assert [name for name, part in ford("Mira").items() if part is not before[name]] in ([], ["card"])
    ford.do("roll", formula="8")
    assert [(it["n"], it["title"]) for it in ford("Mira")["log"]] == [(1, "GM rolls 7"), (2, "GM rolls 8")]
    ford.play.undo()
    assert ford.log("Mira") == ["GM rolls 7"]


def test_the_log_holds_the_latest_steps_however_many_secret_ones_follow(ford):
    for number in range(75):
        ford.do("roll", formula=str(number), secret=number >= 35)
        log = ford.log("Mira")
    assert log == [f"GM rolls {number}" for number in range(5, 35)]


def test_the_log_forgets_one_who_is_hidden_afterwards(ford):
    ford.do("roll", formula="7", actor="Crone")
    assert "Crone" in str(ford.log("Mira"))
    ford.do("mark", target="Crone", gm_only=True)
    assert "Crone" not in json.dumps(ford("Mira"))


def test_a_seat_alone_reads_its_own_corrections(ford):
    ford.do("set_counter", target="Mira", counter="Mana", value=9)
    assert ford.log("Mira") and ford.log("Old Ben") == ford.log("screen") == []


def test_between_fights_a_seat_still_reads_its_sheet_and_the_recap(ford, clock):
    ford.do("set_life", target="Mira", life=5)
    ford.do("roll", formula="777")
    assert ford("Mira")["recap"] is None
    ford.do("end_fight")
    ford.players.show(None)
    parts = ford("Mira")
    assert parts["me"]["life"] == {"now": 5, "most": 20} and "Items" in ford.sheet("Mira")
    assert parts["order"]["title"] == "No fight is under way" and "777" in str(parts["recap"])
    clock("2099-01-01T20:00")
    assert ford("Mira")["recap"] == parts["recap"]


def test_a_long_recap_says_what_it_leaves_out(ford, monkeypatch):
    monkeypatch.setattr(journal_parts, "MOST_RECAP_BLOCKS", 1)
    ford.do("end_fight")
    first, _ = ford("Mira")["recap"]["blocks"]
    assert "left out" in first["spans"][0]["text"]


def test_a_handout_stays_to_be_read_after_it_is_taken_down(ford):
    store, journal = ford.campaign.store, Journal(ford.campaign.store)
    letter = journal.add("Letter", f"Come **alone** {picture_mark(journal.add_picture(b'seal'))}")
    handouts.show_page(store, letter)
    shown = ford("Mira")["handout"]
    spans = shown["blocks"][0]["spans"]
    assert {"text": "alone", "styles": ["bold"], "picture": None} in spans and ford("Mira")["handouts"] == []
    assert ford.wire.picture(ford.keys["Mira"], spans[-1]["picture"]).data == b"seal"
    handouts.show_page(store, letter)
    handouts.take_down(store)
    assert ford("screen")["handout"] is None and ford("screen")["handouts"] == [shown]


def test_a_handout_that_is_taken_back_leaves_every_phone_with_its_picture(ford):
    store, journal = ford.campaign.store, Journal(ford.campaign.store)
    plot = journal.add("Plot", f"The miller did it {picture_mark(journal.add_picture(b'clue'))}")
    for page in (plot, plot, journal.add("Letter", "Come alone")):
        handouts.show_page(store, page)
    picture = ford("Mira")["handouts"][0]["blocks"][0]["spans"][-1]["picture"]
    handouts.take_back(store, handouts.readable(store)[1].shown)
    assert "miller did" not in json.dumps(ford("Mira")) and ford("Mira")["handout"]["title"] == "Letter"
    assert ford.wire.picture(ford.keys["Mira"], picture) is None


def test_a_portrait_is_given_only_while_its_owner_is_seen(ford):
    ford("Mira")
    ford.campaign.roster.set_portrait(ford.play.fight.who["Crone"].sheet_id, b"warts")
    (id,) = filter(None, (it["portrait"] for it in ford("Mira")["order"]["rows"]))
    assert ford.wire.picture(ford.keys["Mira"], id).data == b"warts"
    ford.do("mark", target="Crone", gm_only=True)
    assert ford.wire.picture(ford.keys["Mira"], id) is ford.wire.picture(SCREEN_PLACE, "") is None


def test_a_step_does_not_remake_the_walls_and_a_ping_lasts_until_the_next(sit_down):
    cellar = Reading(*sit_down(CELLAR))
    ground = cellar("Ann")["map"]
    assert ground["walls"] == [[10, 0, 10, 5], [10, 6, 10, 12]] and cellar("Mage", "ru")["map"] is ground
    cellar.wire.ping((3, 4))
    assert cellar("screen")["tokens"]["ping"] == {"n": 1, "x": 3, "y": 4}
    cellar.do("place", actor="Ann", at=(4, 4))
    parts = cellar("Ann")
    assert parts["map"] is ground and parts["tokens"]["ping"] is None
    assert [(it["name"], it["x"]) for it in parts["tokens"]["tokens"] if it["mine"]] == [("Ann", 4)]
    cellar.do("set_fog", mode="sight")
    assert {it["name"] for it in cellar("Ann")["tokens"]["tokens"]} == {"Ann", "Mage"}


def test_a_side_sees_its_own_in_stealth_and_its_rival_does_not(sit_down):
    game = Reading(*sit_down(SKIRMISH))
    game.do("set_hidden", target="Imp", hidden=True)
    game.do("set_fog", shows_stealth=False)
    on_the_map = {it: "Imp" in str(game(it)["tokens"]) for it in ("Dark", "Light", "screen")}
    assert on_the_map == {"Dark": True, "Light": False, "screen": False}
    assert [it["name"] for it in game("Light")["sheet"]] == ["Knight", "Archer"]
    game.do("set_life", target="Knight", life=7)
    assert game.sheet("Light")["Right now"]["Life left"] == "7 / 20"
    assert game("Light")["me"]["line"].endswith("2 of 2 standing")


@seeds(2)
@pytest.mark.parametrize("system", SYSTEMS)
def test_what_is_kept_between_steps_equals_what_is_made_anew(tmp_path, system, seed):
    def read(wire, key):
        parts = wire.parts(key, "ru")
        return parts | {"log": [it | {"n": 0} for it in parts["log"][-3:]], "card": None}

    with MapGm(tmp_path / "random.db", system, seed) as gm:
        gm.start_fight()
        table = Reading(Session(gm.campaign), gm.play)
        for step in range(60):
            gm.end_fight() if step == 59 else gm.do_something()
            anew = Wire(table.players)
            assert all(read(table.wire, key) == read(anew, key) for key in table.keys.values())
            shown = [(it["name"], it["health"], it["states"]) for it in table("screen")["order"]["rows"]]
            assert shown == [(it.name, it.life, list(it.chips)) for it in player_view(gm.play).rows]
