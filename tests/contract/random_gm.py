"""A GM who does anything that the window offers, at random, in a campaign of any system.

CONTRACT_FIGHTS sets how many seeds each property is tried with.
"""

import os
from contextlib import suppress
from random import Random

import pytest
from pydantic import ValidationError

from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.rules.core.dice import Tweak, rolled
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.amendment import is_amendable
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.library.rulebook import house_rules_of
from gm_assistant.services.session.amendment_preview import preview_of
from gm_assistant.services.session.attempt import Attempt, Typed
from gm_assistant.services.session.composing import plan
from gm_assistant.services.session.foes import Foes
from gm_assistant.services.session.joining import join_action
from gm_assistant.services.session.session import Session
from gm_assistant.services.transfer.demos import demo_scenario
from gm_assistant.views.core.form import FlagPick, OptionPick, TargetPick
from tests.contract import brawl, own_game

SYSTEMS = ("irn", "anima", "brawl")
ODD_NAMES = ("<b>x</b>", "D&D", "'; --", "{0}", 'a "b" \\ c', "Ёж.1", "GM")
FORMULAS = ("3d6!kh2", "max(1, d8 - d4) * 2", "4dF + 6 / (d2 - 1)", "5d10ro<=1>=7")
TEXTS = ("1", "2", "3", "d6", "2d4 + 1", "d20 + life", "30 s", *FORMULAS, *ODD_NAMES)


def seeds(count):
    return pytest.mark.parametrize("seed", range(int(os.environ.get("CONTRACT_FIGHTS", count))))


def cast_of(system):
    """Each sheet once, with its side."""
    scenario = parse_scenario(brawl.SCENARIO) if system == "brawl" else demo_scenario(system)
    return list({one.sheet.name: (one.sheet, one.side) for one in scenario.characters}.values())


class RandomGm:
    # Actions that would end a random fight too soon are taken only this often when drawn.
    RARE = {"end_fight": 0, "leave": 0.3}  # noqa: RUF012

    def __init__(self, path, system, seed, cast=None):
        self.random = Random(f"{system} {seed}")
        self.campaign = Campaign.create(path, system, "Random")
        self.system = self.campaign.system
        cast = cast or cast_of(system)
        if system == "irn":
            self.campaign.set_house_rules(self.campaign.house_rules.but(**own_game.HOUSE_RULES))
            cast = [(own_game.equipped(sheet, self.random), side) for sheet, side in cast]
        own = [sheet.but(own_dice=self.random.random() < 0.3) for sheet, _ in cast]
        self.sides = dict(zip(self.campaign.roster.add_many(own), (side for _, side in cast), strict=True))
        self.play = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.campaign.close()

    def reopen(self):
        self.campaign.close()
        self.campaign = Campaign.open(self.campaign.path)
        self.play = self.campaign.play(self.play.id)

    def start_fight(self):
        random, sheets = self.random, self.campaign.roster.get_many(list(self.sides))
        lineup = [
            Group(
                sheet_id=id,
                side=side,
                count=random.randint(1, 3) if sheets[id].kind == "template" else 1,
                gm_only=random.random() < 0.15,
            )
            for id, side in self.sides.items()
            if random.random() < 0.8
        ]
        self.play = self.campaign.start(self.campaign.encounters.add(random.choice(ODD_NAMES), lineup))

    def end_fight(self):
        self.take(self.system.ruleset.command("end_fight"))

    def play_on(self, steps):
        for _ in range(steps):
            self.do_something()

    def do_something(self):
        chance, history = self.random.random(), self.play.history
        if chance < 0.04:
            self.edit_a_sheet()
        elif chance < 0.06:
            self.change_a_house_rule()
        elif chance < 0.12 and history.last and history.last.direction:
            self.play.undo()
            if self.random.random() < 0.5:
                self.play.redo()
        elif chance > 0.85 and self.system.name == "irn" and self.play.fight.who:
            command = own_game.some_step(self)
            reasons = self.system.ruleset.check(self.play.fight, command)
            if all(reason.forcible for reason in reasons):
                self.take(command, force=bool(reasons))
        elif 0.12 <= chance < 0.15:
            self.amend_a_step()
        elif (made := self.plan()).forcible and (not made.reasons or self.random.random() < 0.4):
            self.take(made.command, force=bool(made.reasons))

    def amend_a_step(self):
        """As in the window: other dice, perhaps another pick, and a verdict on each step in doubt."""
        random, recent = self.random, self.play.history.recent[-8:]
        numbers = [it.number for it in recent if is_amendable(it) and "dice" in it.direction]
        composer = Session(self.campaign, random).composer(self.play)
        with suppress(Refused):
            composer.amend(random.choice(numbers or [0]))
            picks = [it for it in composer.form.picks if isinstance(it, OptionPick | TargetPick)]
            if picks and random.random() < 0.5:
                pick = random.choice(picks)
                composer.pick(pick.name, self.pick(pick))
            for roll, entry in composer.dice.lines:
                entry.roll_face(roll, 0, random)
            composer.dice_changed()
            while amending := composer.amending:
                preview_of(amending)
                for roll, entry in composer.dice.lines:
                    while (place := entry.lacking(roll)) is not None:
                        entry.roll_face(roll, place, random)
                if undecided := amending.undecided:
                    forces = amending.made.steps[undecided[0]].forcible and random.random() < 0.5
                    composer.judge(undecided[:1], "force" if forces else "drop")
                else:
                    composer.submit()
                    composer.dice_changed()

    def play_the_foes(self):
        if self.system.tactics and not self.play.is_party:
            with suppress(Refused):
                Foes(Session(self.campaign, self.random).composer(self.play)).play()

    def plan(self):
        """Half of the time what Enter would do, so that the fight gets somewhere."""
        random, fight = self.random, self.play.fight
        if random.random() < 0.4 and (made := preselected(self.system, fight, skip="end_fight")):
            return made
        actor = random.choice([fight.turn, fight.turn, random.choice([*fight.who, ""])])
        offered = [*self.system.presenter.actions(fight, actor), join_action(self.play)]
        weights = [self.RARE.get(it.id, 1 if it.group == "gm" else 3) for it in offered]
        (action,) = random.choices(offered, weights)
        picked = {}
        for _ in range(3):
            for pick in plan(self.system.ruleset, fight, action, picked).form.picks:
                if pick.name not in picked and (random.random() < 0.4 or getattr(pick, "required", False)):
                    picked[pick.name] = self.pick(pick)
        return plan(self.system.ruleset, fight, action, picked)

    def pick(self, pick):
        random = self.random
        if isinstance(pick, OptionPick):
            return random.choice(pick.options).value
        if isinstance(pick, FlagPick):
            return not pick.value
        if isinstance(pick, TargetPick):
            among = self.play.fight.who if pick.among is None else pick.among
            return self.some_of(among, 3 if pick.many else 1, pick.shares)
        if pick.search and random.random() < 0.8:
            return random.choice("aeior")
        if pick.numeric:
            return str(random.randint(-1, 12))
        if pick.name == "who":
            names = [entry.name for entry in self.campaign.roster.entries()]
            return random.choice(("", "", "2 ")) + random.choice([*names, *ODD_NAMES])
        return random.choice(TEXTS)

    def some_of(self, among, most, shares):
        named = self.random.sample(list(among), min(len(among), self.random.randint(1, most)))
        return {id: self.random.choice(("whole", "half", "none")) if shares else "whole" for id in named}

    def take(self, command, force=False):
        """False if the step was refused half-way, for an answer or a formula that needs force."""
        attempt = Attempt(self.play, command, self.random, force=force, ask_all=self.random.random() < 0.3)
        try:
            while not attempt.run():
                self.answer(attempt, attempt.question)
        except Refused as refused:
            assert [reason.key for reason in refused.reasons if reason.key != "refusal.missing_name"] == []
            assert not force
            return False
        return True

    def answer(self, attempt, question):
        random, choice = self.random, question.choice
        if choice is None:
            attempt.give_dice(question.rolls, [self.typed(roll) for roll in question.rolls])
        elif hasattr(choice, "options"):
            attempt.give(random.choice([it.value for it in choice.options if not it.reasons]))
        else:
            attempt.give(random.choice([choice.suggested, self.some_of(choice.among, 2, choice.shares)]))

    def typed(self, roll):
        random = self.random
        shown = rolled(roll.dice, random)
        faces = (random.choice((int(shown), shown)),) if random.random() < 0.5 else ()
        return Typed(faces, Tweak(random.choice((0, 0, -2, 3)), random.choice((0, 0, 1, 2))))

    def edit_a_sheet(self):
        id = self.random.choice(list(self.sides))
        sheet = self.campaign.roster.get(id)
        lists = [name for name in self.system.shelves if getattr(sheet, name)]
        changes = [
            {"life": self.random.randint(1, 40)},
            {"name": self.random.choice(ODD_NAMES)},
            {"counters": {"Luck": self.random.randint(0, 3)}, "notes": 'two\r\n"lines"\t'},
            *({name: getattr(sheet, name)[1:]} for name in lists),
        ]
        self.campaign.roster.save(id, sheet.but(**self.random.choice(changes)))
        self.campaign.catch_up(self.play)

    def change_a_house_rule(self):
        rules = self.campaign.house_rules
        rule = self.random.choice(list(house_rules_of(self.system, rules)))
        if rule.choices:
            value = self.random.choice(list(rule.choices))
        elif isinstance(rule.value, str):
            value = self.random.choice(("2d6 + 1", "d10 + luck", "4", "d20 under 12", *FORMULAS))
        else:
            value = not rule.value if isinstance(rule.value, bool) else self.random.randint(1, 4)
        table, _, key = rule.key.rpartition(".")
        try:
            changed = rules.but(
                **{table: getattr(rules, table).but(**{key: value})} if table else {key: value}
            )
        except ValidationError:
            return  # not every rule takes every text, and the form refuses it too
        self.campaign.set_house_rules(changed)


def preselected(system, fight, skip=""):
    """What Enter alone would do."""
    offered = {action.id: action for action in system.presenter.actions(fight, fight.turn)}
    plans = (
        plan(system.ruleset, fight, offered[id], {})
        for id in system.presenter.preferred(fight, fight.turn)
        if id in offered and id != skip
    )
    return next((made for made in plans if made.command and not made.reasons), None)
