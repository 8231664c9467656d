import pytest
import tomli_w

from tests.rules.anima.game import PLAIN


@pytest.fixture
def game(open_app):
    """The window on Ann (key 1), Bob (2), Amy (3) and Cat (4), whose sheets take the given changes.

    Unless `begun` is false it is the first turn, with Ann active. Ann and Amy are Light, the others Dark.
    """

    def game(*, begun=True, melee=False, rules=None, **changes):
        sides = {"Ann": "Light", "Bob": "Dark", "Amy": "Light", "Cat": "Dark"}
        cast = [{"name": name, "side": side} | PLAIN | changes.get(name, {}) for name, side in sides.items()]
        steps = [{"do": "contact", "actor": "Ann", "target": "Bob"}] if melee else []
        if begun:
            steps += [
                {"do": "begin_turn", "dice": {"Light": 10, "Dark": 1}},
                {"do": "activate", "actor": "Ann"},
            ]
        scenario = {"system": "anima", "house_rules": rules or {}, "characters": cast, "steps": steps}
        return open_app(scenario=tomli_w.dumps(scenario))

    return game
