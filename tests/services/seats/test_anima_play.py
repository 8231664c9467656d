from gm_assistant.services.seats.place import SCREEN_PLACE
from gm_assistant.services.seats.wire import Wire
from tests.services.seats.fights import RED_FIRST, anima


def test_a_whole_turn_from_two_phones_alone(sit_down):
    table = sit_down(anima(), "Red", "Blue")
    red, blue = table.phones
    assert not red.card["groups"]
    blue.pick("hidden", "Eel")
    red.roll(3)
    blue.roll(7)
    assert table.fight.deployment == ("Blue", "Red") and table.fight.who["Eel"].hidden
    assert red.card["title"] == "Begin turn 1"
    red.roll(5)
    blue.roll(5)
    red.roll(9)  # a tie is rolled again
    blue.roll(2)
    assert (red.kind, blue.kind, red.labels("actor")) == ("turn", "wait", ["Orsa", "Wick"])
    red.pick("actor", "Wick")
    red.do("charge")
    red.pick("target", "Warden")
    red.press()
    assert blue.card["title"] == "Wick attacks Warden"
    blue.pick("defense", "Dodge")
    blue.press()
    red.roll(9, 10)
    blue.roll(1)
    assert table.fight.who["Warden"].life < 90 and table.fight.turn == "Wick"
    while table.fight.side:
        assert any(phone.play_on() for phone in table.phones)
    assert all(one.activated for one in table.fight.who.values())
    assert red.card["title"] == "Begin turn 2"


def test_a_friend_intercepts_and_counters(sit_down):
    table = sit_down(anima(RED_FIRST), "Red", "Blue")
    red, blue = table.phones
    red.do("charge")
    red.pick("target", "Warden")
    assert {it["name"].partition("-")[0] for it in red.card["groups"]} == {"actor", "action", "target"}
    red.press()
    assert blue.labels("interceptor") == ["Eel", "nobody"]
    blue.pick("interceptor", "Eel")
    blue.pick("defense", "Counter")
    blue.press()
    while table.last["do"] != "charge":
        assert any(phone.play_on() for phone in table.phones)
    assert (table.last["interceptor"], table.last["defense"][0]) == ("Eel", "counter")


def test_a_reactive_ability_out_of_turn_is_ones_own(sit_down):
    table = sit_down(anima(RED_FIRST), "Red", "Blue")
    blue = table.phones[1]
    blue.press("open")
    assert ["Harden" in label for label in blue.labels("reactive")] == [True]
    blue.press()
    assert (table.last["actor"], table.last["ability"], table.fight.side) == ("Warden", "Harden", "Red")


def test_a_side_stops_paying_its_own_upkeep(sit_down):
    ward = '{ do = "ability", actor = "Orsa", ability = "Ward" }'
    done = [f'{{ do = "done", actor = "{it}" }}' for it in ("Orsa", "Warden", "Wick", "Eel")]
    table = sit_down(anima(RED_FIRST, ward, *done), "Red", "Blue")
    red, blue = table.phones
    assert not blue.card["groups"]
    red.pick("pays")
    red.roll(9)
    blue.roll(1)
    assert table.fight.round == 2 and not table.fight.who["Orsa"].upkeeps


def test_gnosis_buys_one_more_die(sit_down):
    table = sit_down(anima() + "\n[house_rules]\ngnosis = true\n", "Red", "Blue")
    red, blue = table.phones
    red.roll(2)
    blue.roll(1)
    red.press("extra")
    assert not red.send(button="extra")["ok"]
    red.roll(1, 9)
    blue.roll(5)
    counters = table.fight.side_counters
    assert table.fight.side == "Red" and counters["Red"]["Gnosis"] == counters["Blue"]["Gnosis"] - 1


def test_a_sleeping_rival_is_not_answered_for(sit_down):
    table = sit_down(anima(RED_FIRST), "Red", "Blue")
    red, blue = table.phones
    table.players.connected([red.key])
    red.do("charge")
    red.press()
    red.roll()
    assert (table.last["do"], red.kind) == ("begin_turn", "wait")
    table.players.connected([red.key, blue.key])
    blue.pick("defense", "Nothing")
    blue.press()
    assert table.last["do"] == "charge"


def test_deploying_by_drag_stays_in_the_zone(sit_down):
    table = sit_down(anima('{ do = "place", actor = "Wick" }', on_map=True), "Red")
    (red,) = table.phones
    assert not red.drag("Orsa", (20, 30))["ok"]
    assert red.drag("Orsa", (20, 2))["ok"]
    red.press("put_down")
    assert table.fight.who["Orsa"].at == (20, 2) and table.fight.who["Wick"].at


def test_a_drag_walks_and_a_drop_on_an_enemy_charges(sit_down):
    table = sit_down(anima(RED_FIRST, on_map=True), "Red", "Blue")
    red, blue = table.phones
    assert not blue.drag("Eel", (14, 12))["ok"]
    assert red.drag("Orsa", (10, 5))["ok"]
    assert (table.fight.turn, table.fight.who["Orsa"].at) == ("Orsa", (10, 5))
    assert not red.drag("Wick", (13, 5))["ok"]
    table.composer.undo()
    assert red.drag("Orsa", (10, 10))["ok"]
    while table.last["do"] != "charge":
        assert any(phone.play_on() for phone in table.phones)
    assert table.fight.who["Orsa"].contacts == ("Warden",)


def test_a_sides_cards_are_on_its_own_phone_and_no_other(sit_down):
    card = '{ do = "add_card", side = "Red", name = "Secret Tide", text = "Secret walk" }'
    table = sit_down(anima(card, RED_FIRST), "Red", "Blue")
    wire = Wire(table.players)
    red, *others = (wire.parts(key, "en") for key in (*(it.key for it in table.phones), SCREEN_PLACE))
    assert red["sheet"][-1]["sections"][0]["lines"] == [{"label": "Secret Tide", "value": "Secret walk"}]
    assert "Secret" not in str(others)


def test_a_reactive_tick_comes_before_who_steps_in_and_the_outcome_is_told(sit_down):
    aid = anima(RED_FIRST).replace(
        'name = "Harden", cost = 1,', 'name = "Harden", cost = 1, moment = "defense",'
    )
    red, blue = sit_down(aid, "Red", "Blue").phones
    red.do("charge")
    red.pick("target", "Warden")
    red.press()
    assert [it["name"].partition("-")[0] for it in blue.card["groups"]] == ["defense", "aid", "interceptor"]
    blue.pick("aid", "Harden")
    blue.press()
    red.roll(2, 2)
    blue.roll(9)
    assert red.card["notes"][-1].endswith("Orsa misses Warden")
