"""Seeded: whatever seats send, and whatever the GM does meanwhile, a seat takes only a player's steps."""

import os
from contextlib import suppress
from random import Random

import pytest

from gm_assistant.rules.core.events import Refused
from gm_assistant.services.seats.handles import handle
from gm_assistant.services.seats.place import SCREEN_PLACE, played
from gm_assistant.services.session.foes import Foes
from gm_assistant.services.transfer.demos import demo_scenario
from tests.services.seats.fights import anima, irn
from tests.services.seats.phones import Phone

SEEDS = range(int(os.environ.get("SEAT_SEEDS", "1")))
# Written out here, and not read from the guides that it checks.
A_PLAYERS = {"attack", "irn", "cast", "use", "wait", "done", "act", "wear", "give", "take", "move"}
A_PLAYERS |= {"charge", "ability", "escape", "hide", "seek", "activate", "set_up"}
ALL_AT_ONCE = {"begin_round", "deploy", "begin_turn"}
THE_GMS_FIELDS = {"force", "auto", "modifier", "adjust", "gift", "along", "others", "surprised", "secret"}
JUNK = [None, True, -1, 0, 10**40, 1.5, float("nan"), float("inf"), "", "go", "\ud800\x00", "x" * 5000]
JUNK += [
    [],
    [[]],
    [None],
    [99],
    [True],
    [[1, 2, 3]],
    [["1", 2]],
    [[10**400, 1]],
    {},
    {"Thug": "whole"},
    "Thug",
]
THE_GMS_NAMES = ["auto", "actor", "adjust", "gift", "damage", "set_life", "end_fight", "end_round", "force"]

FIGHTS = {
    "irn": lambda: (irn(), "Mira", "Zlata"),
    "irn on a map": lambda: (irn('{ do = "set_fog", mode = "sight" }', on_map=True), "Mira", "Zlata"),
    "irn demo": lambda: (demo_scenario("irn"), "Borislav", "Mira", "Zlata"),
    "anima": lambda: (anima(), "Red", "Blue"),
    "anima on a map": lambda: (anima(on_map=True), "Red", "Blue"),
    "anima demo": lambda: (demo_scenario("anima"), "Lanterns", "Drowned"),
}


def offered(card, random):
    """A request of the shape that the page sends, though the card may have said that it is refused."""
    requests = [{"button": it["key"]} for it in card["buttons"] for _ in range(3 if it["main"] else 1)]
    for group in card["groups"]:
        keys = [it["key"] for it in group["options"]]
        if group["style"] == "many":
            value = random.sample(keys, min(len(keys), random.randint(0, 3)))
        else:
            value = random.choice(keys or ["3", 2, "<b>"])
        requests.append({"group": group["name"], "value": value})
    if roll := card["roll"]:
        faces = [random.choice(it.get("faces") or range(1, it["sides"] + 1)) for it in roll["dice"]]
        requests += [{"roll": roll["name"], "faces": it} for it in (faces, [])]
    if card["aim"] is not None:
        requests.append({"aim": "point", "value": [random.uniform(0, 16), random.uniform(0, 12)]})
    for token in card["moves"][:1]:
        path = [[random.uniform(0, 16), random.uniform(0, 12)]]
        requests.append({"move": {"token": token, "path": path, "commit": random.random() < 0.5}})
    return {"card": card["id"], **random.choice(requests or [{"button": "go"}])}


def spoilt(request, random, fight):
    request = dict(request)
    others = [*JUNK, *THE_GMS_NAMES, *map(handle, fight.who), [handle(random.choice(list(fight.who)))]]
    if "move" in request and random.random() < 0.8:
        request["move"] = request["move"] | {
            random.choice(["token", "path", "commit"]): random.choice(others)
        }
    else:
        request[random.choice([*request, "move", "force", "group", "faces"])] = random.choice(others)
    return request


def gm_does_something(table, random):
    composer, chance = table.composer, random.random()
    table.players.steps_wait = random.random() < 0.2
    with suppress(Refused):
        if chance < 0.08:
            composer.undo()
        elif chance < 0.16:
            composer.reset()
        elif chance < 0.22 and not composer.set_aside:
            composer.select(random.choice(list(table.fight.who)))
        elif composer.set_aside:
            composer.reset()
        elif table.players.proposals:
            table.players.approve() if chance < 0.8 else table.players.decline()
        elif chance < 0.4 and table.fight.turn and not table.waited:
            Foes(composer).play()
        elif not table.waited and composer.plan and composer.plan.action.id != "end_fight":
            table.enter()
    table.session.drain()


def others_answers(composer, mine):
    who = composer.play.fight.who
    own = mine | {who[id].side for id in mine if composer.play.fight.between_equals}
    dice = {roll.roller: entry.shown(roll) for roll, entry in composer.dice.lines if roll.roller not in own}
    picks = (pick for pick in composer.form.picks if getattr(pick, "put_to", "") not in ("", *own))
    picked = {pick.name: composer.shown.choices.picked.get(pick.name) for pick in picks}
    return {about: said for about, said in (dice | picked).items() if said}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", FIGHTS)
def test_no_request_does_what_only_the_gm_may(sit_down, name, seed):
    table, random = sit_down(*FIGHTS[name](), seed=seed), Random(f"{name} {seed}")
    composer, history = table.composer, table.play.history
    strangers = [Phone(table.players, key) for key in (SCREEN_PLACE, "sheet:999", "side:")]
    sent, taken = [], 0
    for _ in range(400):
        if random.random() < 0.15:
            gm_does_something(table, random)
            continue
        phone = random.choice(table.phones * 10 + strangers)
        phone.language = random.choice(["en", "ru"])
        request, chance = offered(phone.card, random), random.random()
        if chance < 0.2:
            request = spoilt(request, random, table.fight)
        elif chance < 0.27 and sent:
            request = random.choice(sent)
        elif chance < 0.34:
            request = offered(random.choice(table.phones).card, random) | {"card": phone.card["id"]}
        sent.append(request)

        fight, cursor, is_current = table.fight, history.cursor, request.get("card") == phone.card["id"]
        mine = {one.id for one in played(fight, phone.key)}
        # An answer finishes someone else's step, and lets in those that waited behind it.
        is_answer = bool(composer.announced or composer.midway or table.players.proposals)
        form = (composer.stage, composer.draft.choices)
        others = others_answers(composer, mine)
        reply = table.players.tap(phone.key, phone.language, request)
        phone.read.append(reply)
        steps = [it.direction for it in history.entries(cursor + 1)]

        assert history.cursor >= cursor and not composer.forcing
        assert reply["ok"] or reply["says"]
        if not (is_current and mine):
            assert not reply["ok"] and form == (composer.stage, composer.draft.choices)
        if not reply["ok"]:
            assert table.fight is fight
        if composer.stage == form[0] and not steps:
            # A changed answer may ask for other dice, but nothing that another has said changes.
            now = others_answers(composer, mine)
            assert all(others.get(about) == said for about, said in now.items()), request
        for step in steps:
            assert not THE_GMS_FIELDS & step.keys(), step
            if not is_answer and step["do"] not in ALL_AT_ONCE:
                assert step["do"] in A_PLAYERS and step["actor"] in mine, step
        if composer.sent_by == phone.key and not is_answer:
            assert composer.plan.command.actor in mine
        taken += len(steps)
        table.session.drain()
    assert taken >= 3
    assert "Secret" not in str([phone.read for phone in table.phones + strangers])
