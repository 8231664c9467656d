"""A small Irn campaign, and a short way to take steps in it."""

from random import Random

from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group

CURSE = {"name": "Curse", "rounds": 2}
RITE = {"name": "Rite", "casting_time": 5, "damage": "4"}
SHEETS = (
    IrnSheet(name="Hero", life=30, kind="pc", spells=[RITE]),
    IrnSheet(name="Baron", life=20, spells=[CURSE]),
    IrnSheet(name="Bandit", life=10, kind="template"),
)
HERO, BARON, BANDIT = 1, 2, 3


def new_campaign(path):
    campaign = Campaign.create(path, "irn", "Night")
    campaign.roster.add_many(SHEETS)
    return campaign


def start(campaign, name="Ford", *, bandits=1, hidden=()):
    groups = ((HERO, "party", 1), (BARON, "foes", 1), (BANDIT, "foes", bandits))
    lineup = [Group(sheet_id=id, side=side, count=n, gm_only=id in hidden) for id, side, n in groups]
    return campaign.start(campaign.encounters.add(name, lineup))


def do(play, step, /, **fields):
    command = play.system.ruleset.command(step, **fields) if isinstance(step, str) else step
    return play.do(command, ScriptedAnswers(Random(0)), force=True)


def edit(campaign, id, **changes):
    campaign.roster.save(id, campaign.roster.get(id).but(**changes))


def lives(play):
    return {one.name: one.life for one in play.fight.who.values()}
