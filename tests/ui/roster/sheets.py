"""Ways into the roster screen."""


def parts(app):
    return app.screen.editor.record.parts


def stored(app):
    app.workspace.flush()
    return app.campaign.roster.get(app.screen.editor.id)


def names(app):
    return [entry.name for entry in app.screen.found]


def rewrite(app, **fields):
    """Give the open sheet these fields, behind the editor's back."""
    id = app.screen.editor.id
    app.campaign.roster.save(id, stored(app).but(**fields))
    app.screen.open(id)
    app.activate()


def click_line(app, entries, index):
    app.click_at(entries.lines, entries.lines.cell(index).adjusted(10, 10, 0, 0).topLeft())


def click_cross(app, entries, index):
    app.click_at(entries.lines, entries.lines.cross(index).center())
