"""Phones that read cards and tap them by their labels, and a GM beside them."""

import json

from gm_assistant.services.seats.handles import handle
from gm_assistant.services.seats.players import Players


class Phone:
    def __init__(self, players, key, language="en"):
        self.players, self.key, self.language = players, key, language
        self.read = []  # every card and reply

    @property
    def card(self):
        self.read.append(json.loads(json.dumps(self.players.card(self.key, self.language))))
        return self.read[-1]

    @property
    def kind(self):
        return self.card["kind"]

    @property
    def text(self):
        return json.dumps(self.card, ensure_ascii=False)

    def group(self, name):
        return next(it for it in self.card["groups"] if it["name"].partition("-")[0] == name)

    def labels(self, name):
        return [option["label"] for option in self.group(name)["options"]]

    def button(self, key):
        return next(it for it in self.card["buttons"] if it["key"] == key)

    def send(self, **request):
        self.read.append(self.players.tap(self.key, self.language, {"card": self.card["id"], **request}))
        self.players.session.drain()
        return self.read[-1]

    def must(self, **request):
        reply = self.send(**request)
        assert reply["ok"], reply["says"]
        return reply

    def pick(self, name, *labels):
        group = self.group(name)
        keys = [next(it["key"] for it in group["options"] if label in it["label"]) for label in labels]
        self.must(group=group["name"], value=keys if group["style"] == "many" else keys[0])

    def press(self, key="go"):
        self.must(button=key)

    def do(self, action):
        if "more" in self.text and action not in [it["key"] for it in self.group("action")["options"]]:
            self.press("more")
        self.must(group="action", value=action)

    def roll(self, *faces):
        self.must(roll=self.card["roll"]["name"], faces=list(faces))

    def drag(self, id, *path, commit=True):
        return self.send(move={"token": handle(id), "path": [list(it) for it in path], "commit": commit})

    def play_on(self):
        """The plainest thing that the card asks for. False if it asks nothing."""
        card = self.card
        buttons = {it["key"]: it for it in card["buttons"]}
        if card["roll"]:
            self.roll()
        elif "ready" in buttons:
            self.press("ready")
        elif card["kind"] == "answer" and "go" not in buttons:
            group = card["groups"][0]
            self.must(
                group=group["name"], value=next(it for it in group["options"] if not it["refused"])["key"]
            )
        elif card["kind"] in ("turn", "answer"):
            if buttons["go"]["refused"]:
                self.do("done")
            self.press()
        else:
            return False
        return True


class Table:
    def __init__(self, session, play, names):
        self.session, self.play, self.composer = session, play, session.composer(play)
        self.players = Players(session)
        self.players.show(play)
        keys = {place.name: place.key for place in self.players.places()}
        self.phones = [Phone(self.players, keys[name]) for name in names]
        self.players.connected([phone.key for phone in self.phones])

    @property
    def fight(self):
        return self.play.fight

    @property
    def last(self):
        return self.play.history.last.direction

    @property
    def waited(self):
        return {it.place.name: it.what for it in self.players.waited_for()}

    def enter(self):
        """As the GM's key does."""
        if not self.composer.put_to_phones():
            self.composer.submit()
        self.session.drain()

    def let_them_play(self):
        for _ in range(2000):
            if not any(phone.play_on() for phone in self.phones):
                return
        raise AssertionError("the phones are asked without end")
