"""Five rounds of four against eight, with every key of the GM's counted. `-s` prints the table's rows.

Nobody falls, so each of the twelve strikes or parries in every round. The four give all their own dice.
"""

from collections import Counter
from random import Random

import pytest

from tests.ui.phones.room import Room
from tests.ui.web.client import until
from tests.ui.web.table import lift_rates

HEROES = ("Ann", "Bor", "Cat", "Dag")
ROUNDS = 5
_HERO = """
[[characters]]
name = "%s"
side = "Party"
kind = "pc"
own_dice = true
life = 300
dexterity_primary = 3
skills = [{ name = "Sword", rank = 2, damage = "d8" }]
"""
_BANDITS = """
[[characters]]
name = "Bandit"
side = "Foes"
kind = "template"
count = 8
life = 300
dexterity_primary = 1
skills = [{ name = "Club", rank = 2, damage = "d6" }]
"""
FIGHT = 'system = "irn"\n' + "".join(_HERO % name for name in HEROES) + _BANDITS


class Evening:
    def __init__(self, app):
        self.app, self.keys, self.dice = app, Counter(), Random(5)
        self.history = app.panes.play.history
        self.aimed = []
        used = app.window.press

        def counted(key):
            self.keys[key] += 1
            return used(key)

        app.window.press = counted  # every key comes this way, even one that a field takes

    @property
    def composer(self):
        return self.app.panes.resolver.composer

    @property
    def steps(self):
        return [entry.direction for entry in self.history.entries()]

    @property
    def is_over(self):
        fight = self.app.fight
        return fight.round >= ROUNDS and self.composer.plan.action.id == "begin_round"

    def play(self, move, row):
        for _ in range(1500):
            if self.is_over:
                break
            move()
        strikes = [it for it in self.steps if it["do"] == "attack"]
        assert sum(it["do"] == "begin_round" for it in self.steps) == ROUNDS and self.is_over
        assert len({it["actor"] for it in strikes}) == 12 and len(strikes) > 50
        print(f"\n| {row} | {self.keys.total()} | {len(self.steps)} |")
        return self.keys.total()

    def go_on(self, foes="tactics"):
        """The GM's key when no player is asked for anything."""
        is_foe = self.app.fight.turn and self.app.fight.turn not in HEROES
        if not is_foe or self.composer.midway or foes == "enter":
            self.app.keys("Enter")
        elif foes == "tactics":
            self.app.keys("Shift+P")
        elif self.composer.plan.action.id != "attack":  # it has spent its strike on a parry
            self.app.keys("Enter")
        else:
            self.aimed.append(len(self.aimed) % len(HEROES))
            self.app.keys(str(self.aimed[-1] + 1), "Enter")

    def type_for_them(self):
        lacking = [roll for roll, entry in self.composer.dice.lines if entry.lacking(roll) is not None]
        if not lacking:
            self.go_on()
            return
        resolver = self.app.panes.resolver
        if not (resolver.own_form or resolver.surface.focused_field):
            self.go_on()
        else:
            self.app.keys(*str(self.dice.randint(1, lacking[0].dice.highest)), "Enter")

    def tap(self, phone):
        """The plainest thing that the card asks for. False if it asks nothing."""
        card = phone.parts["card"]
        buttons = {it["key"]: it for it in card["buttons"]}
        if roll := card["roll"]:
            tap = {"roll": roll["name"], "faces": [self.dice.randint(1, it["sides"]) for it in roll["dice"]]}
        elif card["kind"] == "answer" and "go" not in buttons:
            group = card["groups"][0]
            allowed = (it["key"] for it in group["options"] if not it["refused"])
            tap = {"group": group["name"], "value": next(allowed)}
        elif card["kind"] in ("turn", "answer"):
            tap = {"group": "action", "value": "done"} if buttons["go"]["refused"] else {"button": "go"}
        else:
            return False
        reply = phone.tap(**tap)
        assert reply["ok"], reply["says"]
        return True


def test_with_every_die_typed_by_the_gm(open_app):
    evening = Evening(open_app(scenario=FIGHT))
    assert evening.play(evening.type_for_them, "No phones; Shift+P plays the foes") > 200


@pytest.mark.parametrize(
    "foes, steps_wait, most, row",
    [
        ("tactics", False, 80, "Four phones; Shift+P plays the foes"),
        ("tactics", True, 80, "The same, and each player's step waits for F11"),
        ("enter", False, 80, "Four phones; Enter for each foe, at the target offered"),
        ("aimed", False, 120, "Four phones; the GM picks every foe's target"),
    ],
    ids=["tactics", "wait", "enter", "aimed"],
)
def test_with_four_phones_it_takes_few_keys(open_app, monkeypatch, request, foes, steps_wait, most, row):
    lift_rates(monkeypatch)
    app = open_app(scenario=FIGHT)
    app.window.preferences.set("phone_steps_wait", steps_wait)
    evening = Evening(app)
    app.keys("Ctrl+F8")
    room = Room(app)
    request.addfinalizer(room.close)
    phones = [room.seat(name) for name in HEROES]
    app.keys("Esc")
    players = room.phones.players

    def shows_its_card(phone, place):
        return phone.parts.get("card") == players.card(place.key, "en")

    def move():
        until(lambda: not app.window.session.inbox and all(map(shows_its_card, phones, players.places())))
        if any(evening.tap(phone) for phone in phones):
            return
        if players.proposals:
            until(lambda: "Take it" in [it.face.label for it in app.buttons()])
            app.keys("F11")
        else:
            evening.go_on(foes)

    assert evening.play(move, row) <= most
    if foes == "aimed":
        strikes = [it for it in evening.steps if it["do"] == "attack" and it["actor"] not in HEROES]
        assert [it["target"] for it in strikes] == [HEROES[it] for it in evening.aimed]
