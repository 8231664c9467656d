"""Every byte that the server sends, in random fights full of secrets, while the seats tap at random."""

import json
import re
from random import Random

import pytest
from PySide6.QtGui import QImage

from gm_assistant.rules.core import heroes_sight
from gm_assistant.services.journal import handouts
from gm_assistant.services.seats import pictures
from gm_assistant.services.seats.place import SCREEN_PLACE, played
from gm_assistant.services.viewers.audience import Audience, Disclosure, set_disclosure
from gm_assistant.services.viewers.map_view import map_view
from gm_assistant.services.viewers.viewer import GM
from gm_assistant.views.core.form import TargetPick
from tests.contract.random_gm import seeds
from tests.ui.web.client import until
from tests.ui.web.secretive import NEAR_GREAT_LIFE, GmWithSecrets
from ui.web.pictures import _encoded

GAMES = [("irn", False), ("anima", False), ("anima", True)]


class Leak(AssertionError):
    pass


def forbid(pattern, text):
    if found := re.search(f".{{0,150}}(?:{pattern}).{{0,150}}", text) if re.search(pattern, text) else None:
        raise Leak(found[0])


class Watch:
    """Seats for two places, the screen, a device that waits for the GM, and one that has only the link."""

    def __init__(self, open_table, gm, life="word"):
        self.gm, self.random = gm, Random(gm.random.random())
        set_disclosure(gm.campaign, Disclosure(life=life))
        self.table = table = open_table(gm.campaign)
        places = table.players.places()[:2]
        self.seats = {table.seat(it.name, code): it for it, code in zip(places, ("en", "ru"), strict=False)}
        self.keys = {phone: it.key for phone, it in self.seats.items()} | {table.seat("screen"): SCREEN_PLACE}
        self.strangers = [table.phone().connect(), table.phone("ru").connect()]
        self.strangers[0].join(places[0].name)
        self.phones = [*self.keys, *self.strangers]
        self.read = dict.fromkeys(self.phones, 0)
        self.ids = {
            pictures.hang({}, data, side)
            for data in gm.secret_pictures
            for side in (pictures.PORTRAIT_SIDE, pictures.HANDOUT_SIDE)
        }
        self.met = set()  # the kinds of thing that were looked at, so that the test cannot pass on nothing
        self.handed_over = set()  # what a hero holds is no secret, whoever had it first
        self.covered = []
        gm.draw_the_fog()
        self.look()

    def under_fog(self):
        """Those with a name of their own, which no other can be taken for."""
        fight = self.gm.play.fight
        ids = heroes_sight.unseen(fight, ()) if fight.map and fight.fog.mode != "none" else ()
        return [one for one in fight.present(ids) if one.sheet.kind != "template" and not one.gm_only]

    def settle(self):
        table = self.table
        table.session.follow()
        table.players.changed()
        until(lambda: table.session.drain() and table.phones.published)
        for phone, key in self.keys.items():
            due = json.loads(json.dumps(table.wire.parts(key, phone.language)))
            until(lambda phone=phone, due=due: due.items() <= phone.parts.items())

    def look(self):
        """At all that has come since the last look."""
        self.settle()
        before, self.covered = {one.id for one in self.covered}, self.under_fog()
        fight = self.gm.play.fight
        heroes = [one for one in fight.who.values() if one.sheet.kind == "pc" and not one.gm_only]
        for items in (getattr(fight, "bag", ()), *(getattr(one, "items", ()) for one in heroes)):
            self.handed_over |= {it.name for it in items}
        for phone in self.phones:
            chunks = phone.received[self.read[phone] :]
            self.read[phone] += len(chunks)
            text = b"".join(chunks).decode(errors="replace")
            for name in self.handed_over:
                text = text.replace(name, "")
            side = self.seats[phone].name if phone in self.seats else ""
            forbid(f"SECRET|{self.gm.pack} 4" if side != self.gm.foes else "SECRET", text)
            if side != self.gm.foes:
                forbid(f"HEX|{NEAR_GREAT_LIFE}", text)
            elif self.gm.rivals:
                forbid(r"Own \d+(abilities|cards)", text)
            for one in self.covered:
                if one.id in before and one.side != side:
                    forbid(re.escape(one.name), text)
                    self.met.add("fog")
            self.ids |= set(re.findall(r'"(?:portrait|picture)":(?:\{"id":)?"(\w+)"', text))
        for phone in self.strangers:
            if {name for view in phone.views for name in view["parts"]} != {"door", "words"}:
                raise Leak(phone.parts)

    def look_at_pictures(self):
        """Each device asks for those that any was ever told of, and for the secret ones."""
        view = map_view(self.gm.play, GM)
        for id in sorted(self.ids):
            for phone in (self.random.choice(list(self.keys)), self.random.choice(self.strangers)):
                reply = phone.get(f"picture/{id}")
                if reply.status == 200:
                    if phone in self.strangers or b"SECRET" in reply.body:
                        raise Leak(id)
                    phone.received.remove(reply.body)  # pixels are no text
                    self.look_at_pixels(QImage.fromData(reply.body), view)

    def look_at_pixels(self, image, view):
        assert not image.isNull()
        known = view and view.known
        for x in range(2, image.width(), 5):
            for y in range(2, image.height(), 5):
                red, green, blue, _ = image.pixelColor(x, y).getRgb()
                at = view and (x * view.width / image.width(), y * view.height / image.height())
                if blue > 128:
                    raise Leak("a secret picture")
                if red > 128 and known is not None and not any(is_near(at, box) for box in known):
                    raise Leak(f"the ground at {at}")
                self.met.add("ground" if red > 128 else "portrait" if green > 128 else "black")

    def tap(self):
        """Whatever the card shows, refused or not, and a drag to anywhere, a hidden one's base included."""
        random = self.random
        busy = [it for it in self.seats if it.parts["card"]["kind"] != "wait"]
        phone = random.choice(busy or list(self.seats))
        card, tokens = phone.parts["card"], (phone.parts["tokens"] or {}).get("tokens", [])
        taps = [{"button": it["key"]} for it in card["buttons"] for _ in range(1 + 3 * it["main"])]
        for group in card["groups"]:
            key = random.choice([it["key"] for it in group["options"]] or ["1"])
            taps.append({"group": group["name"], "value": [key] if group["style"] == "many" else key})
        if card["roll"]:
            taps += [{"roll": card["roll"]["name"], "faces": []}] * 3
        for token in card["moves"] or [it["id"] for it in tokens[:1]]:
            to = random.choice([one.at or self.gm.point() for one in self.gm.play.fight.who.values()])
            taps.append({"move": {"token": token, "path": [to], "commit": random.random() < 0.3}})
        reply = phone.tap(**random.choice(taps or [{"button": "go"}]))
        self.met |= {card["kind"], "taken" if reply["ok"] else "refused"}

    def strike_at_a_seat(self):
        """In the GM's form, by any foe, seen or not, with all that the seat can answer put to its phone."""
        play, random = self.gm.play, self.random
        own = [one for it in self.seats.values() for one in played(play.fight, it.key) if one.standing]
        target = random.choice(own or list(play.fight.who.values()))
        foes = [one.id for one in play.fight.who.values() if one.side != target.side and one.standing]
        composer = self.table.session.composer(play)
        composer.select(random.choice(foes or [target.id]))
        composer.choose(
            random.choice(("attack", "attack", "cast" if play.system.name == "irn" else "charge"))
        )
        for pick in [it for it in composer.form.picks if isinstance(it, TargetPick)][:1]:
            composer.pick(pick.name, {target.id: "whole"})
        composer.force()
        composer.put_to_phones()

    def keep_a_secret(self):
        """What every device shows stays as it is, odds included."""

        def shown():
            return [it.parts | {"card": without_ids(it.parts.get("card", {}))} for it in self.phones]

        # Any step drops what a seat had half picked, so it takes two to compare.
        self.gm.take(self.gm.command("note", text="SECRET"))
        self.look()
        before = shown()
        self.gm.do_a_secret(self.gm.foes in (it.name for it in self.seats.values()))
        self.look()
        for old, new in zip(before, shown(), strict=True):
            if changed := [it for it in old if old[it] != new[it]]:
                raise Leak(changed, [(old[it], new[it]) for it in changed])

    def play(self, rounds):
        gm = self.gm
        for round in range(rounds):
            for _ in range(3):
                gm.do_something()
                self.look()
            for step in range(8):
                self.strike_at_a_seat() if step == 4 else self.tap()
                self.look()
            self.keep_a_secret()
            if round % 5 == 0:
                self.look_at_pictures()
        for phone in self.strangers:
            assert not phone.tap(button="go")["ok"]
        handouts.take_down(gm.campaign.store)
        gm.take(gm.command("end_fight", winner="SECRETS"))
        self.look()
        assert all(phone.parts["recap"] and phone.parts["handouts"] for phone in self.keys)
        self.look_at_pictures()
        self.table.players.show(gm.campaign.party() if gm.system.party else None)
        self.covered = []
        self.look()


def without_ids(card):
    """They are random, and may be drawn anew after any step."""
    return card | {"id": "", "roll": card.get("roll") and card["roll"] | {"name": ""}}


def is_near(point, box, margin=0.3):
    return box[0] - margin <= point[0] <= box[2] + margin and box[1] - margin <= point[1] <= box[3] + margin


@pytest.fixture
def watch(table, tmp_path, monkeypatch):
    # A picture made for one test, perhaps with a fault, must not serve the next.
    monkeypatch.setattr("ui.web.pictures._encoded", _encoded.__wrapped__)
    return lambda system, seed, rivals=False: Watch(
        table,
        GmWithSecrets(tmp_path / "secret.gmcampaign", system, seed, rivals),
        ("word", "nothing")[seed % 2],
    )


@seeds(2)
@pytest.mark.parametrize(("system", "rivals"), GAMES)
def test_no_device_is_sent_a_secret(watch, system, rivals, seed):
    watched = watch(system, seed, rivals)
    watched.play(8)
    assert watched.met >= {"portrait", "black", "refused", "taken", "answer"}


FAULTS = {
    "hidden foes": (Audience, "sees", lambda self, one: True),
    "the GM's events": (Audience, "records", lambda self, entry: entry.events),
    "foes' numbers": (Audience, "is_foe", lambda self, one: False),
    "the fog's foes": (Audience, "sees", lambda self, one: not one.gm_only),
    "the fog's ground": ("ui.web.pictures.masked", lambda image, box, known: image),
    "a file as stored": ("ui.web.pictures._encoded", lambda picture: ("image/png", picture.data)),
    "a handout's links": (
        "gm_assistant.services.viewers.handout_view.with_spans",
        lambda blocks, change: [
            it._replace(spans=[span._replace(picture=None) for span in it.spans]) for it in blocks
        ],
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_watch_sees_a_leak(watch, monkeypatch, fault):
    monkeypatch.setattr(*FAULTS[fault])
    with pytest.raises(Leak):
        watch("irn", 1).play(6)
