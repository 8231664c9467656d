"""The monkey with a screen reader, which walks the windows after each move and presses what it finds."""

import pytest

from gm_assistant import systems
from tests.ui.monkey.test_monkey import FIRST, LAST, ROUNDS, monkey  # noqa: F401 (a fixture)
from tests.ui.screen_reader.tree import faults, follow, tree


@pytest.mark.parametrize("system", systems.names())
@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_nothing_raises_and_nothing_goes_unread(monkey, monkeypatch, system, seed):  # noqa: F811
    usual, unread = monkey._moves.any, set()

    def move():
        app = monkey.app
        follow()
        front = app.dialog or app.window
        unread.update(faults(front))
        chance = monkey.random.random()
        nodes = [it for it in tree(front).all() if it.can_be_pressed]
        if chance < 0.05 and not app.dialog:
            monkey._note("rebuild")
            app.window.rebuild()
        elif chance < 0.35 and nodes:
            node = monkey.random.choice(nodes)
            monkey._note(f"the reader presses {node.name[:40]!r}")
            node.press()
        else:
            usual()

    monkeypatch.setattr(monkey._moves, "any", move)
    if ROUNDS > 1:
        monkey.play_on_a_map(20 * ROUNDS)
    monkey.play(ROUNDS, 3 if ROUNDS == 1 else 10)
    assert not unread, "\n".join(sorted(unread))
    assert any("the reader presses" in it for it in monkey.trail)
