"""An Irn fight in memory, played by the real rules with the dice written down."""

from random import Random

import pytest

from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.rules.irn.house_rules import IrnRules
from gm_assistant.rules.irn.ruleset import IrnRuleset
from gm_assistant.rules.irn.sheet import IrnSheet
from gm_assistant.text.catalog import LANGUAGES, speaking
from gm_assistant.text.records import record_of
from gm_assistant.text.sentences import line_of, reasons_text

RULESET = IrnRuleset()


def sword(**changes):
    """Its rank is so high that nobody loses the Reaction check by as much, unless a test wants it."""
    return {"name": "Sword", "rank": 20, "attacks": 2, "damage": "d6"} | changes


def fighter(name, side=None, **fields):
    sheet = IrnSheet(**{"name": name, "life": 20, "dexterity_primary": 1, "skills": [sword()]} | fields)
    return Entrant(name, sheet, side or name)


def mage(name, *spells, **fields):
    magic = [{"name": "Lore", "kind": "magic", "rank": 20}]
    return fighter(name, **{"skills": magic, "intelligence_secondary": 2, "spells": spells} | fields)


class Table:
    def __init__(self, *entrants, **house_rules):
        self.fight = RULESET.new_fight(IrnRules(**house_rules), entrants)
        self.events = []
        self.log = []

    def do(self, do, /, dice=None, choices=None, force=False, **fields):
        dice = {name: it if isinstance(it, list) else [it] for name, it in (dice or {}).items()}
        answers = ScriptedAnswers(Random(0), dice, choices)
        step = RULESET.run(self.fight, RULESET.command(do, **fields), answers, force)
        self.fight, self.events = step.fight, step.events
        for language in reversed(LANGUAGES):
            with speaking(language):
                self.log = [str(line_of(record_of(event))) for event in step.events]
        return self

    def refusal(self, do, /, **fields):
        """The rules that the step is refused under."""
        with pytest.raises(Refused) as caught:
            self.do(do, **fields)
        for language in LANGUAGES:
            with speaking(language):
                assert "irn." not in reasons_text(caught.value.reasons)
        return {reason.rule for reason in caught.value.reasons}

    def begin(self, **fields):
        """By default the dice put equals in the order of joining."""
        dice = {name: 15 - place for place, name in enumerate(self.fight.who)} | fields.pop("dice", {})
        return self.do("begin_round", dice=dice, **fields)

    def next_round(self, **fields):
        return self.do("end_round").begin(**fields)

    def strike(self, actor, target, defense="none", **fields):
        return self.do("attack", actor=actor, target=target, defense=defense, **fields)

    def join(self, entrant, **fields):
        return self.do("join", actor=entrant.id, sheet=entrant.sheet, side=entrant.side, **fields)

    def give_up(self, *names, how="wait"):
        for name in names:
            self.do(how, actor=name)
        return self

    def state(self, *keys):
        return _picked(RULESET.snapshot(self.fight), keys)

    def of(self, name, *keys):
        return _picked(RULESET.snapshot(self.fight)["who"][name], keys)


def _picked(state, keys):
    return state[keys[0]] if len(keys) == 1 else tuple(state[key] for key in keys)


def duel(**house_rules):
    """Ann and Bob in their first round, with Ann to act."""
    return Table(fighter("Ann"), fighter("Bob"), **house_rules).begin()
