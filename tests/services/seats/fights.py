"""Scenarios for seats. Whatever a seat must not learn has the word `Secret` in it."""

IRN = """
system = "irn"
steps = [STEPS]

[[characters]]
name = "Mira"
side = "Party"
kind = "pc"
own_dice = true
life = 60
reaction = 4
dexterity_primary = 3
at = [3, 5]
skills = [
  { name = "Knives", rank = 3, attacks = 1, damage = "2d6 + 1" },
  { name = "Bow", rank = 2, attacks = 1, damage = "d6!", cost.Arrows = 1 },
]
irns = [{ name = "Oak Bark", rounds = 3, bonus = { armor = 3 } }]
items = [{ name = "Arrows", count = 12 }, { name = "Potion", count = 2, use.heal = "2d4" }]

[[characters]]
name = "Zlata"
side = "Party"
kind = "pc"
life = 60
dexterity_primary = 2
intelligence_secondary = 2
counters.Mana = 6
at = [3, 7]
skills = [{ name = "Fire", kind = "magic", rank = 4 }]
spells = [
  { name = "Spark", skill = "Fire", aimed = true, damage = "d6" },
  { name = "Blast", skill = "Fire", damage = "d4", area = { size = 3 }, range = 30 },
  { name = "Storm", casting_time = 1, damage = "d6", cost.Mana = 5 },
  { name = "Doom", casting_time = 2, damage = "d6", cost.Mana = 50 },
]

[[characters]]
name = "Thug"
side = "Foes"
life = 777
dexterity_primary = 2
intelligence_secondary = 1
at = [7, 5]
skills = [{ name = "Secret Club", rank = 2, attacks = 1, damage = "d4" }]
spells = [{ name = "Secret Hail", aimed = true, damage = "1" }]

[[characters]]
name = "Secret Lurker"
side = "Foes"
gm_only = true
life = 50
at = [5, 5]
skills = [{ name = "Secret Claw", rank = 1, attacks = 1, damage = "d4" }]
"""

IRN_MAP = """
[map]
name = "Yard"
width = 20
height = 12
walls = [[[10, 0], [10, 12]]]
"""

ANIMA = """
system = "anima"
steps = [STEPS]

[[characters]]
name = "Orsa"
side = "Red"
level = 50
attack = 6
damage = 4
defense = 9
life = 90
max_ap = 5
recovery = 4
at = [10, 4]
abilities = [
  { name = "Ward", cost = 1, defense = 2, upkeep = 1 },
  { name = "Brace", cost = 1, defense = 1, reactive = true },
]

[[characters]]
name = "Wick"
side = "Red"
level = 50
attack = 4
damage = 2
defense = 8
life = 90
max_ap = 5
recovery = 4
at = [13, 4]

[[characters]]
name = "Warden"
side = "Blue"
level = 50
attack = 5
damage = 3
defense = 8
life = 90
max_ap = 5
recovery = 4
at = [10, 10]
abilities = [{ name = "Harden", cost = 1, defense = 1, reactive = true }]

[[characters]]
name = "Eel"
side = "Blue"
level = 50
attack = 5
damage = 3
defense = 8
life = 90
max_ap = 5
recovery = 4
powers = ["infiltration", "stealth"]
at = [12, 9]
"""

ANIMA_MAP = """
[map]
name = "Table"
width = 48
height = 32
"""


def _written(text, steps, map):
    text = text.replace("STEPS", ", ".join(steps))
    return text + map if map else "\n".join(it for it in text.splitlines() if not it.startswith("at ="))


def irn(*steps, on_map=False):
    return _written(IRN, steps, IRN_MAP * on_map)


def anima(*steps, on_map=False):
    return _written(ANIMA, steps, ANIMA_MAP * on_map)


def round_of(*first_to_last):
    dice = {"Mira": 1, "Zlata": 1, "Thug": 1, "Secret Lurker": 1}
    dice |= {name: 20 - 8 * place for place, name in enumerate(first_to_last)}
    written = ", ".join(f'"{name}" = {face}' for name, face in dice.items())
    return f'{{ do = "begin_round", dice = {{ {written} }} }}'


RED_FIRST = '{ do = "begin_turn", dice = { Red = 9, Blue = 2 } }'


def strike_at_mira(table, by="Thug"):
    table.composer.select(by)
    table.composer.choose("attack")
    table.composer.pick("target", {"Mira": "whole"})
    table.enter()
