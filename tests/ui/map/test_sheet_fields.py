from tests.ui.fights import BEGUN
from tests.ui.roster.sheets import click_line, parts, rewrite, stored


def test_a_sheet_takes_a_base_and_a_spell_its_range_and_area(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+3")
    rewrite(app, spells=[{"name": "Storm", "damage": "4"}])
    app.screen.editor.record.reveal(("base",))
    app.type("lar")
    click_line(app, parts(app)["spells"], 0)
    form = parts(app)["spells"].form
    form.reveal(("range",))
    app.type("12")
    form.reveal(("area", "size"))
    assert stored(app).spells[0].area is None
    app.type("2,5")
    sheet = stored(app)
    assert (sheet.base, sheet.spells[0].range, sheet.spells[0].area.size) == ("large", 12, 2.5)
