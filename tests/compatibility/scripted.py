"""What format 2 adds to a kept campaign, by steps that random play seldom or never takes."""

from gm_assistant.formats.pictures import picture_of
from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.dice import Throw
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.journal import handouts
from gm_assistant.services.journal.pages import Journal
from gm_assistant.services.maps.atlas import Staging
from gm_assistant.services.maps.editor import MapEditor
from gm_assistant.services.transfer import scenarios
from tests.contract.map_gm import ROOMS
from tests.contract.own_game import ITEMS

# The corrected die fells the rat, whose own strike is then dropped.
AMENDED = """
system = "irn"
characters = [
  { name = "Cat", side = "A", life = 9, reaction = 50, skills = [{ name = "Claw", damage = "d8" }] },
  { name = "Rat", side = "B", life = 5, skills = [{ name = "Bite", damage = "1" }] },
]
steps = [
  { do = "begin_round" },
  { do = "attack", actor = "Cat", target = "Rat", dice.Cat = [15, 1] },
  { do = "attack", actor = "Rat", target = "Cat" },
  { do = "amend", step = 2, dice.Cat = [15, 8], dropping = 3 },
]
"""


def do(gm, do, dice=(), /, **fields):
    command = gm.system.ruleset.command(do, **fields)
    return gm.play.do(command, ScriptedAnswers(gm.random, dict(dice)), force=True)


def start_on_a_map(gm, picture, ann, orc):
    campaign, sheet = gm.campaign, gm.system.ruleset.sheet_type
    sheets = [sheet(name="Ann", kind="pc", life=200, base="large", **ann), sheet(name="Orc", life=200, **orc)]
    ids = campaign.roster.add_many(sheets)
    id = campaign.encounters.add("Lair", [Group(sheet_id=ids[0], side="A"), Group(sheet_id=ids[1], side="B")])
    map = campaign.maps.add(ROOMS.but(name="Логово", picture=picture_of(picture)), picture)
    campaign.maps.delete(campaign.maps.add(BattleMap(name="Dropped", width=9, height=9)).id)
    campaign.maps.set_staging(id, Staging(map=map.id, fog="sight"))
    campaign.maps.set_places(id, campaign.opening_of(id), {"Ann": (3, 8), "Orc": (9, 8)})
    gm.play = campaign.start(id)
    return map.id


def use_the_map(gm, id):
    do(gm, "door", door=1)
    do(gm, "door", door=1, open=False)
    do(gm, "set_fog", mode="brush", shows_stealth=False)
    do(gm, "paint_fog", points=[(3, 8), (9, 8)], radius=3)
    do(gm, "paint_fog", points=[(9, 8)], radius=1, uncover=False)
    do(gm, "place", actor="Orc")
    MapEditor(gm.campaign.maps, id).add_wall([(20, 12), (22, 14)])
    do(gm, "set_map")
    do(gm, "set_map", map=gm.campaign.maps[id], places={"Ann": (3, 8)})
    do(gm, "place", actor="Orc", at=(9, 8))
    do(gm, "set_fog", mode="sight")


def use_the_table(gm):
    for secret in (False, True):
        do(gm, "roll", formula="2d6", secret=secret, note="Weather")
        do(gm, "check", actor="Ann", others=["Orc"], formula="d20", difficulty=9, secret=secret, note="Ice")
    for leave in ("flee", "surrender"):
        do(gm, leave, actor="Orc")
        do(gm, "return", actor="Orc")


def play_irn(gm, picture):
    bow = {"name": "Bow", "damage": "d4", "range": 12, "attacks": 2, "cost": {"life": 1}}
    vigil = {"name": "Vigil", "casting_time": 3}
    blast = {"name": "Blast", "damage": "d6", "damage_type": "fire", "range": 9, "area": {"size": 2}}
    ann = {
        "skills": [bow],
        "spells": [blast, vigil],
        "items": ITEMS,
        "reaction": 50,
        "intelligence_secondary": 1,
    }
    ann |= {"counters": {"Mana": 1}, "maxima": {"Mana": 4}, "irns": [{"name": "Omen", "delay": 1}]}
    use_the_map(gm, start_on_a_map(gm, picture, ann, {"takes": {"fire": "none"}, "immunities": ["Hushed"]}))
    use_the_table(gm)
    do(gm, "begin_round")
    do(gm, "move", actor="Ann", path=[(4, 9), (5, 8)])
    do(gm, "cast", actor="Ann", spell="Blast", at=(9, 8))
    do(gm, "attack", {"Ann": [20, 20]}, actor="Ann", target="Orc")
    do(gm, "attack", {"Ann": [1, 1]}, actor="Ann", target="Orc")
    do(gm, "use", actor="Ann", item="Salve", targets=["Ann"])
    for worn in (True, False):
        do(gm, "wear", actor="Ann", item="Mail", worn=worn)
    do(gm, "give", actor="Ann", item="Salve", target="Orc")
    do(gm, "add_item", target="Orc", item=ITEMS[1])
    do(gm, "set_item", target="Orc", name="Salve", item=ITEMS[0].but(count=5))
    do(gm, "remove_item", target="Orc", item="Salve")
    do(gm, "irn", actor="Ann", irn="Omen")
    do(gm, "add_effect", targets=["Orc"], effect={"name": "Stone", "bonus": {"armor": 99}, "rounds": 1})
    rules = gm.campaign.house_rules
    gm.campaign.set_house_rules(rules.but(life_lost=type(rules)().life_lost))
    do(gm, "attack", {"Ann": [15]}, actor="Ann", target="Orc")
    gm.campaign.set_house_rules(rules)
    for condition in ("Hushed", *["Marsh Venom", "Bleeding"] * 3):
        do(gm, "add_condition", targets=["Ann", "Orc"], condition=condition, resisted=True)
    do(gm, "end_round")
    do(gm, "pass_time", rounds=4)
    do(gm, "roll", formula="6 / (d1 - 1)")
    lucky, unlucky = Throw((10,), 99), Throw((10,), -99)
    for throw in (lucky, unlucky):
        do(gm, "set_casting", target="Ann", power="Vigil", rounds=3)
        do(gm, "hurt", {"Ann": [throw]}, targets=["Ann"], amount="1")
        venom = {"condition": "Marsh Venom", "rounds": 9, "resisted": True}
        do(gm, "add_condition", {"Ann": [throw]}, targets=["Ann"], **venom)
    for condition in ("Knitting", "Hushed"):
        do(gm, "add_condition", targets=["Ann"], condition=condition)
    do(gm, "pass_time", {"Ann": [1] * 40}, rounds=9)
    do(gm, "set_life", target="Orc", life=1)
    do(gm, "pass_time", rounds=4)
    do(gm, "set_life", target="Ann", life=1)
    do(gm, "add_condition", targets=["Ann"], condition="Marsh Venom")
    do(gm, "rest", targets=["Ann"], rounds=9)
    do(gm, "pass_time", rounds=4)
    do(gm, "rest", targets=["Ann"], heal="2")
    do(gm, "set_life", target="Ann", life=9)
    do(gm, "rest", targets=["Ann"])
    do(gm, "end_fight", winner="A")
    gm.play = gm.campaign.party()
    do(gm, "stow", actor="Ann", item="Salve")
    do(gm, "take", actor="Ann", item="Salve")


def play_anima(gm, picture):
    card, rules = {"attack": 15, "damage": 1, "defense": 9, "armor": 4}, gm.campaign.house_rules
    deeds = [{"do": "ap", "number": 1}, {"do": "regain_move"}, {"do": "attack"}]
    abilities = [
        {"name": "Flurry", "action": "attack", "attacks": 2, "sacrifice": 1},
        {"name": "Rally", "clauses": [it | {"when": "use"} for it in deeds]},
        {"name": "Hurl", "action": "attack", "clauses": [{"do": "throw", "when": "hit", "number": 6}]},
        {
            "name": "Ward",
            "clauses": [{"do": it, "when": "use", "number": 1} for it in ("unharmed", "lose_life")],
        },
    ]
    cards = [{"name": "Zeal", "clauses": [{"do": "ap", "when": "hit", "on": "self", "number": 1}]}]
    gm.campaign.set_house_rules(rules.but(gnosis=True, levels_per_gnosis=40))
    map = start_on_a_map(gm, picture, card | {"abilities": abilities, "cards": cards}, card)
    do(gm, "set_up", actor="Ann", at=(5, 4))
    use_the_map(gm, map)
    use_the_table(gm)
    do(gm, "begin_turn")
    do(gm, "charge", actor="Ann", target="Orc")
    do(gm, "attack", actor="Ann", target="Orc", ability="Flurry")
    do(gm, "ability", actor="Ann", ability="Rally", targets=["Orc"])
    do(gm, "attack", actor="Ann", target="Orc", ability="Hurl")
    do(gm, "ability", actor="Ann", ability="Ward", targets=["Orc"])
    for _ in range(2):
        do(gm, "attack", {"Ann": [Throw((9, 5, 3))]}, actor="Ann", target="Orc", ability="Hurl")
    do(gm, "add_state", target="Ann", state="doom")
    do(gm, "add_state", target="Ann", state="berserk", level=2)
    do(gm, "begin_turn", {"Ann": [1]})
    do(gm, "set_map")
    do(gm, "set_zone", target="Ann", inside=["Orc"])
    do(gm, "set_zone", target="Ann")
    do(gm, "end_fight", winner="A")
    gm.campaign.set_house_rules(rules)


def amend_a_step(gm):
    scenario = parse_scenario(AMENDED)
    gm.play = scenarios.set_up(gm.campaign, scenario, "Amended")
    assert not [it.failures for it in scenarios.play_steps(gm.play, scenario) if it.failures]
    do(gm, "end_fight")


def write_the_journal(campaign, picture):
    journal = Journal(campaign.store)
    journal.add_picture(picture)
    handouts.show_page(campaign.store, journal.add("Письмо", "# A letter\n\nTo **Ann**, <by hand>"))
    journal.write(journal.tonight(), "", "They came to the lair.")
    journal.delete(journal.add("Dropped"))


def play_the_script(gm, picture):
    if gm.system.name == "irn":
        play_irn(gm, picture)
        amend_a_step(gm)
    else:
        play_anima(gm, picture)
    write_the_journal(gm.campaign, picture)
