"""The Irn demo's map: drawing on it, and what the players see of it."""

from docs.studio import demo, save


def take(language: str) -> None:
    app = demo("irn")
    app.workspace.go("encounters", app.campaign.encounters.of("prepared")[0].id)
    app.keys("F5 Enter Ctrl+Shift+D")
    save(app.window, "map-drawing", language)
    app.keys("Ctrl+Shift+G")
    save(app.window, "fog", language)
    app.close()
