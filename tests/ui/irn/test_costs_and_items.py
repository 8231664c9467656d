"""Costs before the step, items, and the party's bag (IRN-32, IRN-37)."""

from gm_assistant.rules.irn.sheet import Item
from tests.ui import fights
from tests.ui.irn.own_table import BEGUN, READY, chips


def test_a_strike_with_a_cost_a_critical_and_a_poison_is_three_keys(open_app):
    app = open_app(scenario=BEGUN.replace('"19-20"', '"1-20"'), size=(1600, 900))  # room for a barred action
    assert app.button("Strike").face.note == "Arrow 1"
    assert "Costs Arrow 1, which leaves 1" in app.labels()
    app.keys("3", "D", "Enter")
    assert app.steps == 2 and "critical" in app.log
    assert (app.who("Orc")["life"], app.who("Orc")["effects"]) == (36, ["Poison"])
    assert chips(app, "Ann") == ["Arrow ×1"]
    app.keys("Space Space Space Enter")
    assert chips(app, "Ann") == ["Arrow ×0"] and app.button("Strike").face.barred


def test_a_spell_that_can_be_paid_for_is_offered_and_the_others_say_why_not(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("W")
    assert chips(app, "Mag") == ["Mana 4 / 12"]
    assert app.button("Spell").face.note == "Mana 3" and app.button("Spark").face.tone == "chosen"
    blast = app.button("Blast").face
    assert (blast.note, blast.barred) == ("Mana 6", True)
    assert "Blast: " in app.labels() and "Costs Mana 3, which leaves 1\xa0/\xa012" in app.labels()
    app.keys("Enter")
    assert "Mana 1 / 12" in app.panes.tracker.in_words("Mag")


def test_the_declarations_show_the_cost(open_app):
    app = open_app(scenario=READY)
    app.keys("Down Right")
    assert "Costs Mana 8, but has 4\xa0/\xa012" in app.labels()
    app.keys("Enter")
    assert app.steps == 0


def test_the_counter_tool_and_the_rest_know_the_maximum(open_app):
    app = open_app(scenario=READY)
    app.keys("Ctrl+U 2")
    assert app.button("Mana").face.note == "4 / 12"
    app.keys("Esc Esc F7")
    assert "Refills Mag: Mana 4 → 12" in app.labels()
    app.keys("Enter")
    assert chips(app, "Mag") == ["Mana 12 / 12"]


def test_an_item_is_used_worn_and_handed_over(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("L - 9 Enter T Enter")
    assert app.who("Ann")["life"] == 16
    app.keys("Up V Enter")
    assert "Ann equips Mail" in app.log
    app.keys("Ctrl+Z G 2 Enter")
    assert app.who("Mag")["items"] == {"Potion": 1} and "Potion" not in app.who("Ann")["items"]
    app.keys("T")
    assert "Potion" in app.panes.card.body.text()


def test_the_gm_adds_changes_and_removes_an_item(open_app):
    app = open_app(scenario=BEGUN)
    app.campaign.books.put("items", Item(name="Antidote", use={"heal": "1"}))
    for letters, keys in (("ant", "F2 3"), ("Rope", ""), ("pot", ""), ("rop", "F2 0"), ("ant", "F2 - 1")):
        app.keys("J 2")
        app.type(letters)
        app.keys(keys, "Enter")
    assert app.who("Mag")["items"] == {"Antidote": 2, "Potion": 1}
    app.keys("J 2")
    app.type("pot")
    app.keys("F4")
    app.panes.resolver.surface.focus("use_heals:Potion")
    app.type("2d6")
    app.keys("Enter")
    assert [(it.count, it.use.heal) for it in app.fight.who["Mag"].items] == [(2, "1"), (1, "2d6")]


def test_the_bag_takes_room_only_while_it_holds_something(open_app):
    app = open_app(scenario=READY)
    app.keys("Ctrl+2")
    assert not app.panes.bag.isVisible()
    app.keys("B F2 2 Enter")
    assert [(it.name, it.count) for it in app.fight.bag] == [("Potion", 2)]
    app.click("Potion ×2")
    app.keys("2 Enter F Enter")
    assert app.who("Mag")["items"] == {"Potion": 1} and app.who("Ann")["items"]["Potion"] == 1
    assert not app.panes.bag.isVisible()


def test_a_long_list_of_items_is_searched(open_app):
    many = "".join(f'{{ name = "Herb {letter}", use.heal = "1" }}, ' for letter in "abcdefghijkz")
    app = open_app(scenario=BEGUN.replace("items = [", f"items = [{many}"))
    app.keys("T")
    app.type("z")
    app.keys("Enter")
    assert "Ann uses Herb z" in app.log


def test_the_tray_knows_derived_numbers(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+E")
    app.type("d1 + mig")
    app.keys("Down Tab Enter")
    assert "Ann rolls 5" in app.log


def test_a_simple_table_is_offered_none_of_it(open_app):
    app = open_app(scenario=fights.BEGUN)
    bar = [offer.action.label for offer in app.panes.resolver.composer.draft.offers.values()]
    assert bar == ["Strike", "Irn", "Other", "Improvise", "Wait", "Done"]
    app.keys("I Enter")
    assert chips(app, "Ann") == ["Irn used", "Bark 2"]
    assert not app.panes.bag.isVisible()


def test_the_dice_form_tells_a_critical_and_how_a_roll_under_went(open_app):
    rules = 'critical = "1-5"\nattack_check = "d100 under 60"'
    table = BEGUN.replace('critical = "19-20"', rules).replace('damage = "2"', 'damage = "d4"')
    app = open_app(scenario=table)
    app.keys("3 N R")
    assert {"critical on 1-5", "to spare"} <= set(app.painted())
    app.keys("4")
    assert "4 is a critical" in app.painted()
    app.keys("Enter")
    assert "4 makes it, with 56 to spare" in app.labels() and "4 is a critical" in app.labels()
    app.keys("2 Enter")
    assert "56 (die 4, needing 60 or less)" in app.log
    assert "Reaction: 2 is a critical" not in app.log
