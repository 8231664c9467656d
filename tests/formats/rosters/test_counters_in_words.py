from gm_assistant.formats.reading import Condition, counters_in_words
from gm_assistant.rules.irn.sheet import IrnSheet


def test_a_counter_that_only_grows_is_out_of_nothing():
    sheet = IrnSheet(name="Ann", life=9, counters={"XP": 0, "Arrows": 20, "Mana": 4}, maxima={"Mana": 12})
    now = Condition(9, {"XP": 50, "Arrows": 18, "Mana": 12}, ())
    assert counters_in_words(sheet, now) == {"XP": "50", "Arrows": "18 / 20", "Mana": "12 / 12"}
