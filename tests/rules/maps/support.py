"""A fight in memory on a small map."""

from random import Random

from gm_assistant import systems
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.services.session.composing import plan

_CARD = {"attack": 5, "damage": 3, "defense": 9, "life": 20}
WALL = [[(10, 0), (10, 20)]]


def patch(kind, left, top, right, bottom):
    return {"kind": kind, "points": [(left, top), (right, top), (right, bottom), (left, bottom)]}


class Board:
    """A character is its place, with its sheet's fields if any. Its side is its name's first letter."""

    def __init__(self, system, map=(), rules=(), **who):
        self.system = systems.get(system)
        self.ruleset = ruleset = self.system.ruleset
        entrants = []
        for name, written in who.items():
            at, fields = written if written and isinstance(written[1], dict) else (written, {})
            sheet = ruleset.sheet_type(name=name, **(_CARD if system == "anima" else {"life": 20}) | fields)
            entrants.append(Entrant(name, sheet, name[0], start={"at": at}))
        fight = ruleset.new_fight(ruleset.house_rules_type(**dict(rules)), entrants)
        self.fight = ruleset.opening_on(fight, BattleMap(**{"width": 48, "height": 36} | dict(map)))

    def __getitem__(self, id):
        return self.ruleset.snapshot(self.fight)["who"][id]

    def refusals(self, do, **fields):
        return {reason.rule for reason in self.ruleset.check(self.fight, self.ruleset.command(do, **fields))}

    def do(self, do, dice=(), force=False, **fields):
        answers = ScriptedAnswers(Random(0), {name: list(it) for name, it in dict(dice).items()})
        self.fight = self.ruleset.run(self.fight, self.ruleset.command(do, **fields), answers, force).fight
        return self

    def form(self, actor, action, **picked):
        (found,) = (it for it in self.system.presenter.actions(self.fight, actor) if it.id == action)
        return plan(self.ruleset, self.fight, found, picked)

    def drag(self, id, *path, **how):
        return self.system.presenter.map_guide().drag(self.fight, id, path, **how)
