"""A table with its own game. Its keys: 1 Ann, 2 Mag, 3 Orc, 4 Spider."""

RULES = """
[house_rules]
critical = "19-20"
dying_rounds = 2
derived.might = "armor + 4"
conditions = [
  { name = "Poison", damage = "d4", rounds = 3, stacks = true },
  { name = "Blessed", bonus.attack = 2, rounds = "10 min" },
  { name = "Stunned", bars = ["turn"], resist = { check = "d20", difficulty = 12 } },
  { name = "Wounded", at_life = "life / 4", bonus.attack = -2 },
]
"""

CHARACTERS = """
[[characters]]
name = "Ann"
side = "Party"
kind = "pc"
life = 20
reaction = 2
dexterity_primary = 2
skills = [{ name = "Bow", rank = 3, attacks = 3, damage = "2", cost.Arrow = 1, inflicts = "Poison" }]
items = [
  { name = "Arrow", count = 2 },
  { name = "Potion", count = 2, use.heal = "5" },
  { name = "Mail", bonus.armor = 3 },
]

[[characters]]
name = "Mag"
side = "Party"
kind = "pc"
life = 12
intelligence_secondary = 2
counters.Mana = 4
maxima.Mana = 12
skills = [{ name = "Lore", kind = "magic", rank = 2 }]
spells = [
  { name = "Blast", cost.Mana = 6, damage = "9" },
  { name = "Spark", cost.Mana = 3, damage = "3" },
  { name = "Storm", casting_time = 2, cost.Mana = 8, damage = "8" },
]

[[characters]]
name = "Orc"
side = "Foes"
life = 40
dexterity_primary = 1
skills = [{ name = "Axe", rank = 30, damage = "5" }]

[[characters]]
name = "Spider"
side = "Foes"
life = 30
immunities = ["Poison"]
skills = [{ name = "Bite", rank = 30, damage = "1" }]
"""

_BEGIN = 'steps = [{ do = "begin_round", dice = { Ann = 19, Mag = 15, Orc = 2, Spider = 1 } }]'
_REACTION = 'reaction_check = "d20 + reaction"'

READY = f'system = "irn"\n{RULES}{_REACTION}\n{CHARACTERS}'
BEGUN = f'system = "irn"\n{_BEGIN}\n{RULES}{_REACTION}\n{CHARACTERS}'


def chips(app, id):
    tracker = app.panes.tracker
    return [chip.text for chip in tracker.look(tracker.ids.index(id)).chips if chip.text != "next"]


def put_on(app, targets, letters, keys="Enter"):
    app.keys("E", targets)
    app.type(letters)
    app.keys(keys)
