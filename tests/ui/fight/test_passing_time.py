SCENARIO = """
system = "irn"
house_rules.conditions = [{ name = "Poison", damage = "d4" }]
characters = [{ name = "Anna", side = "party", kind = "pc", life = 60, own_dice = true }]
steps = [{ do = "add_condition", targets = ["Anna"], condition = "Poison" }]
"""


def test_a_day_with_a_poison_is_rolled_at_one_key_and_stops_at_the_fall(open_app):
    app = open_app(scenario=SCENARIO)
    app.keys("F6")
    app.type("1 d")
    app.keys("Enter")
    assert app.who("Anna")["life"] == 60
    app.keys("Enter")
    assert app.who("Anna")["life"] == 0
    assert "The clock stops after" in app.log
