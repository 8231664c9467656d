"""The Irn table's own game, for the random GM: house rules and sheets that use all of it, and its steps."""

from gm_assistant.rules.irn.sheet import Item

CONDITIONS = [
    {
        "name": "Marsh Venom",
        "damage": "d2",
        "rounds": 3,
        "resist": {"check": "d20 + might", "difficulty": 11},
    },
    {"name": "Bleeding", "damage": "1", "stacks": True, "save": {"check": "d6 under 3"}},
    {"name": "Stunned", "bars": ["turn", "dodge"], "rounds": 1, "from_next_round": True},
    {"name": "Hushed", "bars": ["cast", "parry"], "save": {"check": "d20", "difficulty": 8}},
    {"name": "Wounded", "at_life": "life / 2", "bonus": {"attack": -1, "damage": -1}},
    {"name": "Knitting", "at_life": "3", "heal": "d2"},
]
HOUSE_RULES = {
    "conditions": CONDITIONS,
    "derived": {"might": "life_left / 10", "toll": "might + 1"},
    "critical": "18-20",
    "fumble": "1-2",
    "critical_damage": "damage + d4",
    "life_lost": "max(1, damage - armor)",
    "casting_check": "d20 + might",
    "dying_rounds": 2,
}
ITEMS = [
    Item(name="Salve", count=3, use={"heal": "d4 + toll"}),
    Item(
        name="Fire Flask",
        count=2,
        damage_type="fire",
        use={"damage": "d6", "aimed": True, "inflicts": "Hushed"},
    ),
    Item(name="Barbs", worn=True, inflicts="Bleeding", bonus={"damage": 1}),
    Item(name="Mail", bonus={"armor": 2, "dodges": -1}),
]


def equipped(sheet, random):
    skills = [skill.but(cost=random.choice([skill.cost] * 3 + [{"life": 1}])) for skill in sheet.skills]
    return sheet.but(
        skills=skills,
        items=(*sheet.items, *random.sample(ITEMS, 2)),
        takes={"fire": random.choice(("half", "none", "double"))},
        immunities=random.choice(((), ("Bleeding",))),
    )


def some_step(gm):
    """A command of the table's own game, which may well be refused."""
    random, fight = gm.random, gm.play.fight
    actor = fight.who[fight.turn or random.choice(list(fight.who))]
    other = random.choice(list(fight.who))
    item = random.choice([*actor.items, *fight.bag] or ITEMS)
    held, count = {"actor": actor.id, "item": item.name}, random.randint(1, 2)
    condition = {"condition": random.choice(CONDITIONS)["name"], "resisted": random.random() < 0.5}
    steps = [
        ("use", held | {"targets": [other]}),
        ("wear", held | {"worn": not item.worn}),
        ("give", held | {"target": other, "count": count}),
        ("add_item", {"target": other, "item": random.choice(ITEMS)}),
        ("set_item", {"target": actor.id, "name": item.name, "item": item.but(count=count - 1, text="x")}),
        ("remove_item", {"target": actor.id, "item": item.name}),
        *[("add_condition", condition | {"targets": [actor.id, other]})] * 3,
    ]
    if fight.at_peace:
        steps += [("stow", held), ("take", held), ("add_item", {"item": random.choice(ITEMS)})]
    if not fight.in_round:
        steps.append(("pass_time", {"rounds": random.choice((2, "1 h"))}))
    do, fields = random.choice(steps)
    return gm.system.ruleset.command(do, **fields)
