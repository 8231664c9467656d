from tests.ui.fights import BEGUN
from tests.ui.screen_reader.tree import tree


def test_a_pressed_item_closes_its_menu(open_app):
    """One left open would go on offering what its campaign could do, after that was closed."""
    app = open_app(scenario=BEGUN)
    app.click("Player view")
    tree(app.dialog).named("Foes' life: exact").press()
    assert app.dialog is None
