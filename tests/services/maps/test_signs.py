from gm_assistant.services.viewers.signs import signs_for


def test_a_sign_is_initials_or_a_number_or_the_start_of_a_name():
    signs = {"Mira": "Mi", "Miller Gorm": "MG", "Thug 2": "T2", "Крыса 112": "К12", "X": "X", "7": "7"}
    assert signs_for(frozenset(signs)) == signs


def test_no_two_are_alike():
    signs = {"Bandit 2": "B2", "Bog Hound 2": "BH2", "Mila": "Mi", "Mira": "Mr"}
    assert signs_for(frozenset(signs)) == signs
    crowd = frozenset([*(f"Rat {it}" for it in range(1, 500)), "R", "Ra", "Raa", "Raaa", "R a"])
    assert len(set(signs_for(crowd).values())) == len(crowd)
