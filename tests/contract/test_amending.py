"""Amending a step gives the fight that would have been played that way (GM-8)."""

from collections import Counter
from random import Random

import pytest

from gm_assistant.formats.directions import command_in
from gm_assistant.rules.core.answer_keys import key_of
from gm_assistant.rules.core.dice import Throw
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.fights.amendment import Amendment, is_amendable
from gm_assistant.text.records import record_of
from tests.contract.random_gm import SYSTEMS, RandomGm, seeds
from tests.contract.test_fights import assert_replays


class Fate:
    """Every die that could ever be asked for, fixed beforehand by its step, roller and purpose."""

    def __init__(self):
        self.changed = {}  # by step and key: which other throw it was

    def face(self, number, roll, repeat):
        key = key_of(roll)
        random = Random(f"{number} {key} {repeat} {self.changed.get((number, key))}")
        return Throw(
            tuple(int(roll.dice.roll(random)) for _ in range(roll.best_of)), random.choice((0, 0, 2))
        )


class FatedStep:
    def __init__(self, fate, number):
        self.fate, self.number, self.repeats = fate, number, Counter()

    def throws(self, rolls):
        thrown = []
        for roll in rolls:
            thrown.append(self.fate.face(self.number, roll, self.repeats[key_of(roll)]))
            self.repeats[key_of(roll)] += 1
        return thrown

    def choice(self, choice):
        return choice.default


class Correction:
    """It gives only the die that is changed and those that are newly needed."""

    def __init__(self, fate, changed):
        self.fate, self.changed = fate, changed
        self.dropped = set()  # what cannot be forced

    def throw(self, slot, place, roll, old):
        if old and (slot.number, slot.key) != self.changed:
            return old
        return self.fate.face(slot.number, roll, slot.repeat)

    def answer(self, slot, place, choice, old):
        return choice.default

    def verdict(self, number):
        return "force" if number % 2 and number not in self.dropped else "drop"


class FatedGm(RandomGm):
    """Breaks no rule, so that every refusal is the amendment's doing."""

    RARE = RandomGm.RARE | {"leave": 0}

    def __init__(self, *args):
        super().__init__(*args)
        self.fate = Fate()

    def take(self, command, force=False):
        try:
            self.play.do(command, FatedStep(self.fate, self.play.history.cursor + 1))
        except Refused:
            return False
        return True

    def amend_a_step(self):
        pass


def played_that_way(gm, entries, first, command):
    """From the opening, by the rules alone. Returns the fight, and each step's events or None."""
    ruleset, fight, logs = gm.system.ruleset, gm.play.history.opening(), {}
    for entry in (it for it in entries if it.is_played):
        wanted = command if entry.number == first else command_in(ruleset, entry.direction)
        logs[entry.number] = None
        for force in (False, True) if entry.number % 2 else (False,):
            try:
                step = ruleset.run(fight, wanted, FatedStep(gm.fate, entry.number), force)
            except Refused:
                continue
            fight, logs[entry.number] = step.fight, [record_of(event) for event in step.events]
            break
    return fight, logs


@seeds(3)
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_amended_fight_is_the_one_played_that_way_and_undo_gives_back_the_old(
    system, seed, tmp_path, capsys
):
    with FatedGm(tmp_path / "amend.db", system, seed) as gm:
        gm.start_fight()
        gm.play_on(70)
        random, ruleset = gm.random, gm.system.ruleset
        old_fight, old_log = gm.play.fight, list(gm.play.history.entries())
        rolled = [it.number for it in old_log if is_amendable(it) and "dice" in it.direction]
        assert rolled
        for number in random.sample(rolled, min(len(rolled), 6)):
            amendment = Amendment(gm.play, number)
            taken = amendment.steps[number]
            command, changed = taken.command, (number, key_of(random.choice(taken.thrown)[0]))
            if "target" in vars(command) and random.random() < 0.5:
                other = command.but(target=random.choice(list(taken.before.who)))
                command = command if ruleset.check(taken.before, other) else other
            gm.fate.changed = {changed: "otherwise"}
            said = Correction(gm.fate, changed)
            made = amendment.replay(command, said)
            said.dropped = {number for number, it in made.steps.items() if it.undecided}
            amendment.store(amendment.replay(command, said))

            fight, logs = played_that_way(gm, old_log, number, command)
            new_log = list(gm.play.history.entries())
            assert gm.play.fight == fight
            assert {it.number: it.events if it.is_played else None for it in new_log[:-1]} == logs

            gm.reopen()
            assert (gm.play.fight, list(gm.play.history.entries())) == (fight, new_log)
            gm.play.undo()
            assert (gm.play.fight, list(gm.play.history.entries())) == (old_fight, old_log)
            gm.reopen()
            gm.play.redo()
            assert (gm.play.fight, list(gm.play.history.entries())) == (fight, new_log)
            gm.play.undo()
        gm.play.redo()
        assert_replays(gm.play, tmp_path, capsys)
