from gm_assistant.rules.anima.clauses import Clause
from gm_assistant.services.transfer.demos import create_demo
from tests.rules.anima.written_cards import troupe


def test_a_card_is_typed_in_and_reaches_the_game(game):
    app = game()
    app.keys("F4")
    parts = app.screen.editor.record.parts
    app.fill(parts["armor"], "3")
    parts["powers"].boxes["flight"].setFocus()
    app.keys("Space")
    app.click(parts["abilities"].add_button)
    app.type("Lunge")
    app.keys("Tab 3 Tab Down Tab Tab Tab Tab 2")
    app.click("Fight")
    sheet = app.fight.who["Bob"].sheet
    assert (sheet.armor, sheet.powers) == (3, ("flight",))
    assert sheet.abilities[0].model_dump(exclude_defaults=True) == {
        "name": "Lunge",
        "cost": 3,
        "action": "attack",
        "attack": 2,
    }


def test_a_bad_number_is_shown_in_place_and_the_rest_is_kept(game):
    app = game()
    app.keys("F4")
    editor = app.screen.editor
    app.fill(editor.record.parts["attack"], "x")
    app.fill(editor.record.parts["walk"], "6")
    editor.flush()
    sheet = app.campaign.roster.get(editor.id)
    assert editor.record.parts["attack"].problem.text() == "It must be a whole number."
    assert (sheet.attack, sheet.walk) == (4, 6)


def test_the_editor_gives_back_every_demo_card_unchanged(open_app):
    with create_demo("anima") as demo:
        path = demo.path
    app = open_app(path)
    app.click("Roster")
    for entry in app.campaign.roster.entries():
        app.screen.open(entry.id)
        sheet = app.campaign.roster.get(entry.id)
        assert type(sheet).model_validate(app.screen.editor.record.get()) == sheet


def test_the_editor_gives_back_cards_with_clauses_unchanged(game):
    cast = dict(zip(("Ann", "Bob", "Amy", "Cat"), troupe(), strict=True))
    fields = {"abilities", "cards"}
    app = game(
        **{
            id: it.model_dump(mode="json", include=fields, exclude_defaults=True)
            for id, (it, _) in cast.items()
        }
    )
    app.click("Roster")
    for entry in app.campaign.roster.entries():
        app.screen.open(entry.id)
        sheet, record = app.campaign.roster.get(entry.id), app.screen.editor.record
        for field in fields:
            for place, own in enumerate(getattr(sheet, field)):
                form = record.parts[field].open(place)
                assert type(own).model_validate(form.get()) == own
                for number, clause in enumerate(own.clauses):
                    assert Clause.model_validate(form.parts["clauses"].open(number).get()) == clause


def test_a_homemade_passive_is_typed_in_and_played(game):
    app = game(melee=True)
    app.keys("F4")
    cards = app.screen.editor.record.parts["cards"]
    app.click(cards.add_button)
    app.type("Hide of Oak")
    app.click(cards.form.parts["clauses"].add_button)
    app.keys("Tab Down Down Down Tab 2")
    app.click("Fight")
    assert app.fight.who["Bob"].sheet.cards[0].clauses == (Clause(do="bonus", name="armor", number=2),)
    assert app.campaign.system.ruleset.armor(app.fight, "Bob").value == 2


def test_a_shot_without_sight_is_edited_on_the_sheet(game):
    unseen = {"do": "shoot_unseen", "name": "in_cover"}
    app = game(Bob={"abilities": [{"name": "Lob", "needs": [{"what": "nearest"}], "clauses": [unseen]}]})
    app.keys("F4")
    form = app.screen.editor.record.parts["abilities"].open(0)
    form.parts["clauses"].open(0).parts["name"].setFocus()
    app.keys("Down")
    app.click("Fight")
    (lob,) = app.fight.who["Bob"].sheet.abilities
    assert lob.clauses == (Clause(do="shoot_unseen", name="in_the_open"),)
    assert [(it.what, it.of) for it in lob.needs] == [("nearest", "other")]
