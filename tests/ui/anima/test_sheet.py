from gm_assistant.services.transfer.demos import create_demo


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
