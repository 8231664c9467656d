import pytest

from gm_assistant.services.fights.things import meant_by


@pytest.mark.parametrize(
    ("typed", "known", "name", "found"),
    [
        ("Potions", "Healing Potion, Rope", "Healing Potion", "known"),
        ("Potions", "Potion of speed", "Potion of speed", "known"),
        ("Potions", "Potion of speed, Potion", "Potion", "known"),
        ("Potions", "Healing Potion, Potion of speed", "Potions", "several"),
        ('"Potion"', "Healing Potion", "Potion", "new"),
        ("Rope", "Rope ladder", "Rope", "new"),
        ("Gold", "Ring of gold, Fool's gold", "Gold", "new"),
        ("Зелья", "Лечебное зелье", "Лечебное зелье", "known"),
        ("Зелий", "Зелье лечения", "Зелье лечения", "known"),
        ("Лечебных зелья", "Лечебное зелье, Зелье силы", "Лечебное зелье", "known"),
        ("Верёвок", "Верёвка", "Верёвка", "known"),
        ("Силы", "Зелье силы", "Силы", "new"),
        ("Монет", "Монеты", "Монеты", "known"),
        ("Монет", "Стрелы", "Монеты", "new"),
    ],
)
def test_what_a_typed_name_is_taken_for(typed, known, name, found):
    assert meant_by(typed, [{"name": it} for it in known.split(", ")]) == ({"name": name}, found)
