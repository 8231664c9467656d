"""A whole third rule system: all jab in the order of joining, and a d6 that beats the guard hurts."""

from dataclasses import dataclass
from functools import partial

from gm_assistant import systems
from gm_assistant.rules.core import commands, gm
from gm_assistant.rules.core.events import because
from gm_assistant.rules.core.fight import Combatant, Fight
from gm_assistant.rules.core.formula import FormulaText
from gm_assistant.rules.core.model import Count, Name
from gm_assistant.rules.core.ruleset import Move, Ruleset
from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.systems.system import System
from gm_assistant.text import catalog
from gm_assistant.text.catalog import tr
from gm_assistant.views.core import gm_tools
from gm_assistant.views.core.form import Action
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.tracker import Fact, Heading, Row, Section


class BrawlSheet(Sheet):
    guard: Count = 2


class BrawlRules(HouseRules):
    jab: FormulaText = "d6"
    harm: Count = 2


@dataclass(frozen=True, kw_only=True)
class Brawler(Combatant):
    sheet: BrawlSheet
    jabbed: bool = False


@dataclass(frozen=True, kw_only=True)
class Brawl(Fight[Brawler]):
    rules: BrawlRules


class Bell(commands.Command):
    do = "bell"


class Jab(commands.ActorCommand):
    do = "jab"
    target: Name


class Join(commands.Join):
    sheet: BrawlSheet


class SetSheet(commands.SetSheet):
    sheet: BrawlSheet


class SetHouseRules(commands.SetHouseRules):
    rules: BrawlRules


def bell(step, command):
    step.set(round=step.fight.round + 1, who={id: it.but(jabbed=False) for id, it in step.fight.who.items()})
    step.log("brawl_play.round", "BRW-1", round=step.fight.round)


def check_jab(fight, command):
    yield from gm.known_names(fight, command)
    if command.actor != fight.turn:
        yield because("brawl_play.out_of_turn", "BRW-1", actor=fight.who[command.actor])


def jab(step, command):
    actor, target = step.fight.who[command.actor], step.fight.who[command.target]
    (check,) = step.roll(step.ruleset.formula_roll(actor, "roll.check", step.fight.rules.jab))
    step.update(actor.id, jabbed=True)
    step.log("brawl_play.jabs", "BRW-1", actor=actor, target=target, check=check)
    if check.value > target.sheet.guard:
        step.add_life(target.id, -step.fight.rules.harm)


class BrawlRuleset(Ruleset[Brawl]):
    name = "brawl"
    sheet_type, house_rules_type, combatant_type, fight_type = BrawlSheet, BrawlRules, Brawler, Brawl

    def all_moves(self):
        shared = (*gm.MOVES, *gm.typed_moves(Join, SetSheet, SetHouseRules))
        return (*shared, Move(Bell, bell), Move(Jab, jab, check_jab))

    def snapshot(self, fight):
        who = {id: {"life": one.life} for id, one in fight.who.items()}
        return {"round": fight.round, "turn": fight.turn, "who": who}

    def settle(self, step):
        waiting = [id for id, one in step.fight.who.items() if one.standing and not one.jabbed]
        step.set(turn=waiting[0] if waiting and step.fight.round and not step.fight.over else "")


def plan_jab(fight, actor, form):
    foe = next((id for id, one in fight.who.items() if one.side != fight.who[actor].side), actor)
    return Jab(actor=actor, target=form.target("target", tr("tools.target"), foe))


class BrawlPresenter(Presenter[Brawl]):
    def heading(self, fight):
        return Heading(tr("brawl_play.title"))

    def row(self, fight, id):
        return Row(spent=fight.who[id].jabbed)

    def sections(self, sheet):
        return [Section("", (Fact(tr("brawl_sheet.guard"), str(sheet.guard)),))]

    def actions(self, fight, actor):
        turn = [Action("jab", tr("brawl_play.jab"), "A", partial(plan_jab, fight, actor))] if actor else []
        flow = Action("bell", tr("brawl_play.bell"), "F5", lambda form: Bell(), "flow")
        return [*turn, flow, *gm_tools.actions(fight, actor)]

    def preferred(self, fight, actor):
        return ("jab", "bell")

    def quick_sheet(self, name, life):
        return BrawlSheet(name=name, life=life, kind="template")


PHRASES = {
    "brawl_play": {
        "title": ["Brawl", "Драка"],
        "bell": ["Ring the bell", "Гонг"],
        "jab": ["Jab", "Тычок"],
        "round": ["# Round {round}", "# Раунд {round}"],
        "jabs": ["{actor} jabs {target}", "{actor}: тычок, цель — {target}"],
        "jabs_detail": ["{check}", "{check}"],
        "out_of_turn": ["It is not the turn of {actor}", "{actor}: сейчас чужая очередь"],
    },
    "brawl_sheet": {"guard": ["Guard", "Блок"]},
    "brawl_house": {"jab": ["Jab roll", "Бросок тычка"], "harm": ["Harm of a jab", "Урон тычка"]},
    "brawl_rules": {
        "BRW-1_title": ["Jabs", "Тычки"],
        "BRW-1": ["[house] In turn, roll {jab} over the guard.", "[house] По очереди бросают {jab}."],
    },
}

SCENARIO = """
system = "brawl"
characters = [
  { name = "Ann", side = "Regulars", life = 9, kind = "pc" },
  { name = "Cook", side = "Regulars", life = 7, guard = 4 },
  { name = "Bosun", side = "Crew", life = 12, guard = 0 },
  { name = "Sailor", side = "Crew", life = 5, kind = "template", count = 2 },
]
"""


def register():
    ruleset = BrawlRuleset()
    house_rules = dict.fromkeys(BrawlRules.model_fields, ("BRW-1", "house"))
    systems.register(System(ruleset, BrawlPresenter(ruleset), house_rules))
    for name, phrases in PHRASES.items():
        catalog.add_section(name, phrases)
