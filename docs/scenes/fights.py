"""The demos' fights, with and without a map."""

from docs.studio import demo, save
from tests.ui.driver import Driver
from tests.ui.map.hands import CTRL, Mouse


def _player_strikes(app: Driver) -> bool:
    fight, action = app.fight, app.panes.resolver.composer.plan.action
    return action.id == "attack" and not fight.extra_strike and fight.who[fight.turn].sheet.kind == "pc"


def take(language: str) -> None:
    app = demo("irn")
    app.keys("1 5 Enter 1 2 Enter Right 5 , 7")
    save(app.window, "round", language)
    app.keys("Down Down Down Right 1 Enter")
    while app.steps < 7 or not _player_strikes(app):
        app.keys("Enter")
    app.keys("6 R 1 2")
    save(app.window, "fight", language)
    app.keys("F8")
    app.workspace.players.window.resize(1280, 720)
    app.activate()
    save(app.workspace.players.window, "players", language)
    app.keys("F8 Ctrl+3")
    app.screen.open(app.screen.found[-1].id)
    app.activate()
    save(app.window, "sheet", language)
    app.close()

    app = demo("irn")
    app.keys("K D 1 2")
    save(app.window, "check", language)
    app.close()

    app = demo("anima")
    while app.steps < 12 or app.panes.resolver.composer.plan.action.id not in ("attack", "charge"):
        app.keys("Enter")
    save(app.window, "anima", language)
    app.close()
    _take_the_map(language)


def _take_the_map(language: str) -> None:
    """A charge through the marsh, just before the drop."""
    app = demo("anima")
    app.workspace.go("encounters", app.campaign.encounters.of("prepared")[0].id)
    app.keys("F5")
    while not app.fight.turn:
        app.keys("Enter")
    mouse, mover = Mouse(app), app.fight.turn
    foe = next(one.id for one in reversed(app.fight.who.values()) if one.side != app.fight.who[mover].side)
    others = [one for one in app.fight.who.values() if one.id not in (mover, foe)]
    for one, place in zip(others, [(23, 8), (37, 10), (15, 5), (23, 27), (15, 27), (41, 19)], strict=True):
        mouse.drag(one.at, place, CTRL)
    for id, place in ((mover, (24, 15)), (foe, (31, 19))):
        mouse.drag(app.fight.who[id].at, place, CTRL)
    actor, target = app.fight.who[mover], app.fight.who[foe]
    mouse.canvas.look_at((28, 17), 16)
    mouse.drag(actor.at, target.at)
    mouse.hold(actor.at, target.at)
    save(app.window, "map", language)
    mouse.release(target.at)
    app.close()
