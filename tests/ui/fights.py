"""A small Irn fight for the window's tests. Its keys: 1 Ann, 2 Mag, 3 Orc, 4 Rat."""

CHARACTERS = """
[[characters]]
name = "Ann"
side = "Party"
kind = "pc"
life = 20
armor = 1
reaction = 2
dexterity_primary = 2
skills = [
  { name = "Sword", rank = 3, attacks = 2, damage = "d8" },
  { name = "Bow", rank = 1, attacks = 1, damage = "d6" },
]
irns = [
  { name = "Bark", rounds = 2, bonus = { armor = 3 } },
  { name = "Sting", delay = 2, damage = "4", ignores_armor = true },
]

[[characters]]
name = "Mag"
side = "Party"
kind = "pc"
life = 12
dexterity_primary = 1
intelligence_secondary = 1
skills = [{ name = "Lore", kind = "magic", rank = 2 }]
spells = [
  { name = "Spark", rank = 2, aimed = true, difficulty = 10, damage = "3" },
  { name = "Storm", casting_time = 2, damage = "8" },
]

[[characters]]
name = "Orc"
side = "Foes"
life = 24
armor = 2
dexterity_primary = 1
skills = [{ name = "Axe", rank = 9, attacks = 2, damage = "5" }]

[[characters]]
name = "Rat"
side = "Foes"
kind = "template"
life = 6
skills = [{ name = "Bite", rank = 1, damage = "1" }]
"""

# Totals: Ann 15, Mag 12, Orc 11, Rat 2. Ann leads the Rat by enough for an extra strike, but not the Orc.
_BEGIN = '{ do = "begin_round", dice = { Ann = 10, Mag = 10, Orc = 2, Rat = 1 } }'

READY = f'system = "irn"\n{CHARACTERS}'
BEGUN = f'system = "irn"\nsteps = [{_BEGIN}]\n{CHARACTERS}'
OWN_DICE = BEGUN.replace('kind = "pc"', 'kind = "pc"\nown_dice = true')
STORM = BEGUN.replace("dice = {", 'casts.Mag = { spell = "Storm", targets = ["Orc"] }, dice = {').replace(
    "Mag = 10, ", ""
)
