from gm_assistant.services.storage.preferences import backup_root
from gm_assistant.services.transfer.demos import create_demo
from tests.ui.screen_reader.tree import Role, tree
from ui.map.steering import SteeredCanvas


def test_a_token_says_who_and_where_it_is_and_a_press_aims_at_it(open_app):
    with create_demo("irn", backup_root=backup_root()) as demo:
        demo.start(demo.encounters.of("prepared")[0].id)
        path = demo.path
    app = open_app(path)
    app.keys("Enter H")
    canvas = app.window.findChild(SteeredCanvas)
    one = next(it for it in app.fight.who.values() if it.at and it.id not in app.panes.resolver.targets)
    token = tree(canvas).named(f"{one.number} {one.name}", Role.Button)
    assert f"Life: {one.life} / {one.sheet.life}" in token.name
    assert f"{one.at[0]:g}{canvas.unit} from the left, {one.at[1]:g}{canvas.unit} from the top" in token.name
    assert token.interface.rect().contains(canvas.mapToGlobal(canvas.to_pixel(one.at)))
    token.press()
    assert one.id in app.panes.resolver.targets
    assert ", target, " in tree(canvas).named(f"{one.number} {one.name}").name
