"""Fights of any size in both systems, with names as long as a Russian table gives them."""

_HEROES = ("Ратибор Всеславич", "Ведана из Чернолесья", "Ярош", "Лиса-Патрикеевна")
_IRN = """
reaction = 2
dexterity_primary = 2
skills = [{ name = "Двуручный меч", rank = 3, attacks = 2, damage = "d8" }]
irns = [{ name = "Каменная кожа предков", rounds = 1, bonus = { armor = 3 } }]
spells = [{ name = "Искра", damage = "3" }, { name = "Огненная буря", casting_time = 2, damage = "8" }]
items = [{ name = "Зелье", use = { heal = "4" } }, { name = "Кольчуга", bonus = { armor = 1 } }]
"""
_TEXT = "Длинный текст карты. " * 20
_ANIMA = f"""
attack = 5
damage = 3
defense = 9
abilities = [
  {{ name = "Удар восходящего солнца", action = "attack", cost = 1, text = "{_TEXT}" }},
  {{ name = "Покров света", action = "effect", cost = 1 }},
]
"""


def crowd(system, count, *, on_map=False):
    """The first round has begun. Half are heroes, but no more than four."""
    heroes = _HEROES[: count // 2]
    names = [*heroes, *(f"Болотный упырь-переросток {it + 1}" for it in range(count - len(heroes)))]
    begin = "begin_round" if system == "irn" else "begin_turn"
    text = f'system = "{system}"\nseed = 1\nsteps = [{{ do = "{begin}" }}]\n'
    for place, name in enumerate(names):
        side, kind = ("Дружина", "pc") if name in heroes else ("Нечисть", "npc")
        text += f'[[characters]]\nname = "{name}"\nside = "{side}"\nkind = "{kind}"\nlife = 24\n'
        text += f"at = [{2.5 + place % 6 * 2}, {2.5 + place // 6 * 2}]\n" * on_map
        text += _IRN if system == "irn" else _ANIMA
    return text + "[map]\nwidth = 24\nheight = 18\n" * on_map
