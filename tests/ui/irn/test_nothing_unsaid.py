"""What a GM with a game of their own would otherwise have to guess."""

from tests.ui.irn.own_table import BEGUN, put_on
from tests.ui.roster.sheets import parts, rewrite

BLEEDS = '{ name = "Bleeding", damage = "d6", stacks = true, save = { check = "d20", difficulty = 11 } },'
WITH_BLEEDING = BEGUN.replace("conditions = [", f"conditions = [{BLEEDS}")


def test_a_sheet_says_when_its_instant_spells_cannot_be_cast(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("Ctrl+3")
    rewrite(app, intelligence_secondary=0, spells=[{"name": "Storm", "casting_time": 2}])
    assert "Instant spells need" not in app.labels()
    rewrite(app, spells=[{"name": "Spark"}])
    assert "Instant spells need" in app.labels()
    for typed, said in (("2", False), ("-1", True), ("10", False), ("0", True)):
        app.fill(parts(app)["intelligence_secondary"], typed)
        assert ("Instant spells need" in app.labels()) == said


def test_the_timeline_says_that_a_save_ends_it(open_app):
    app = open_app(scenario=WITH_BLEEDING)
    put_on(app, "3", "blee")
    assert [bar.text for bar in app.panes.timeline.bars] == ["Bleeding · until a save"]
