"""An Anima Tactics game in memory, played by the real rules with the dice written down."""

from random import Random

import pytest

from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.sheet import AnimaSheet
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.systems.anima import SYSTEM
from gm_assistant.text.catalog import speaking
from gm_assistant.text.records import record_of
from gm_assistant.text.sentences import line_of, reasons_text

RULESET = SYSTEM.ruleset
PLAIN = {"attack": 4, "damage": 3, "defense": 9, "life": 20, "recovery": 7, "max_ap": 8}


def card(name, side, hidden=False, **fields):
    """By default a 5 just hits another like it, for 3, and it starts with 8 AP."""
    return Entrant(name, AnimaSheet(**{"name": name} | PLAIN | fields), side, start={"hidden": hidden})


def light(name="Ann", **fields):
    return card(name, "Light", **fields)


def dark(name="Bob", **fields):
    return card(name, "Dark", **fields)


def ability(name="Trick", **fields):
    return {"name": name, "cost": 1} | fields


def _worded(words):
    """In Russian and then English, so that a missing phrase fails whichever test meets it."""
    with speaking("ru"):
        assert "anima" not in words()
    assert "anima" not in words()
    return words()


class Game:
    def __init__(self, *entrants, **house_rules):
        self.fight = RULESET.new_fight(AnimaRules(**house_rules), entrants)
        self.log = ""

    def __getitem__(self, key):
        """A key of the snapshot, or `name, key` of a character."""
        state = RULESET.snapshot(self.fight)
        return state["who"][key[0]][key[1]] if isinstance(key, tuple) else state[key]

    def do(self, do, actor=None, target=None, *, dice=None, choices=None, force=False, **fields):
        fields |= {key: name for key, name in (("actor", actor), ("target", target)) if name}
        shown = {
            roller: [faces] if isinstance(faces, int) else faces for roller, faces in (dice or {}).items()
        }
        answers = ScriptedAnswers(Random(1), shown, choices)
        self.step = RULESET.run(self.fight, RULESET.command(do, **fields), answers, force)
        self.fight = self.step.fight
        self.log = _worded(lambda: "\n".join(str(line_of(record_of(it))) for it in self.step.events))
        return self

    def refused(self, *step, **fields):
        """The rules that the step is refused under."""
        with pytest.raises(Refused) as refusal:
            self.do(*step, **fields)
        _worded(lambda: reasons_text(refusal.value.reasons))
        return {reason.rule for reason in refusal.value.reasons}

    def begin(self, dice=None, **fields):
        """A new turn, in which Light acts first."""
        return self.do("begin_turn", dice={"Light": 10, "Dark": 1} | (dice or {}), **fields)

    def state(self, name, state, level=1):
        return self.do("add_state", target=name, state=state, level=level)

    def join(self, entrant):
        return self.do("join", entrant.id, sheet=entrant.sheet, side=entrant.side)


def apart(*entrants, **house_rules):
    """Ann, Bob and any others in the first turn. One of either name takes that one's place."""
    cast = {entrant.id: entrant for entrant in (light(), dark(), *entrants)}
    return Game(*cast.values(), **house_rules).begin()


def melee(*entrants, **house_rules):
    return apart(*entrants, **house_rules).do("contact", "Ann", "Bob")
