import pytest

from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.storage.preferences import backup_root, free_campaign_path

RULES = {"conditions": [{"name": "Poison", "damage": "d4", "rounds": 3}, {"name": "Stun", "bars": ["turn"]}]}
SHEETS = [
    {
        "name": "Anna",
        "life": 20,
        "kind": "pc",
        "counters": {"Mana": 4},
        "maxima": {"Mana": 12},
        "skills": [{"name": "Sword", "rank": 3, "damage": "d8"}],
        "spells": [{"name": "Spark", "skill": "Sword", "cost": {"Mana": 2}, "damage": "rank"}],
        "items": [{"name": "Vial", "count": 3, "use": {"inflicts": "poison"}}],
    },
    {"name": "Boris", "life": 20, "skills": [{"name": "Sword", "rank": 5, "damage": "d8"}]},
    {
        "name": "Spider",
        "life": 8,
        "immunities": ["Poison"],
        "skills": [{"name": "Bite", "damage": "2", "damage_type": "acid", "inflicts": "Poison"}],
    },
]


@pytest.fixture
def app(open_app):
    path = free_campaign_path("table", SUFFIX)
    with Campaign.create(path, "irn", "Table", rules=IrnRules(**RULES), backup_root=backup_root()) as made:
        sheets = [IrnSheet(**it) for it in SHEETS]
        made.roster.add_many(sheets)
        made.books.learn_from(sheets)
    return open_app(path)


def sheet(app, name):
    roster = app.campaign.roster
    return roster.get(next(it.id for it in roster.entries() if it.name == name))
