"""Every rule of Anima Tactics, reached in the window by its keys."""

from gm_assistant.services.viewers.player_view import player_view
from tests.rules.anima.game import ability

OWN = {"own_dice": True}


def panel(app):
    return app.panes.turn_panel.body.text()


def barred(app, keys):
    """The rules under which Enter is refused after these keys; then the form is left."""
    steps = app.steps
    app.keys(keys, "Enter")
    assert app.steps == steps
    rules = {reason.rule for reason in app.panes.resolver.composer.reasons}
    app.panes.resolver.composer.reset()
    return rules


def test_ani_14_16_17_the_rulebooks_worked_example_with_typed_dice(game):
    app = game(melee=True, Ann={"attack": 5, "damage": 4, **OWN}, Bob={"armor": 2, **OWN})
    app.keys("2 D Enter 9 Enter 2 Enter")
    assert "14 against 11" in app.log
    assert "success level 3 + Damage 4 − Armor 2 = 5 life lost" in app.log
    assert app.who("Bob")["life"] == 15


def test_an_attack_is_target_answer_enter_and_each_answer_shows_its_odds(game):
    app = game(melee=True)
    assert [app.button(it).face.figure for it in ("Dodge", "Counter", "Nothing")] == ["20%", "20%", "60%"]
    app.keys("2 N Enter")
    assert (app.steps, app.who("Ann")["ap"], app.who("Bob")["ap"]) == (4, 6, 8)


def test_a_return_strike_shows_its_odds_before_the_answer_and_before_the_dice(game):
    app = game(melee=True, Ann=OWN, Bob=OWN)
    app.keys("2 P Enter 1 Enter 9 Enter")
    assert [app.button(it).face.figure for it in ("Dodge", "Counter", "Nothing")] == ["20%", "20%", "60%"]
    assert app.panes.resolver.targets == ["Ann"]  # so her row is marked, and her card is in sight
    app.keys("N Enter")
    assert "60% to succeed" in app.painted()
    app.keys("M 2")
    assert "80% to succeed" in app.painted()


def test_ani_1_2_3_deployment_and_the_first_turn(game):
    app = game(
        begun=False,
        Ann={"powers": ["initiative", "advanced_deployment"], **OWN},
        Bob={"powers": ["infiltration"], **OWN},
    )
    assert "May start up to 16″ ahead: Ann" in panel(app)
    app.keys("2 Enter 3 Enter 5 Enter")
    assert "Dark deploys first" in app.log
    app.keys("Enter 4 Enter 5 Enter", "6 Enter 6 Enter")
    assert (app.state["side"], app.who("Ann")["ap"], app.who("Bob")["ap"]) == ("Light", 8, 7)
    assert "Upkeep due: Bob — Stealth 1" in panel(app)


def test_ani_4_5_6_activations_alternate_until_the_winner_is_announced(game):
    app = game(rules={"turns": 1}, Cat={"level": 45})
    app.keys("Q Tab 0 Enter")
    assert barred(app, "W") == {"ANI-5"}
    app.keys("Space")
    assert barred(app, "3") == {"ANI-4"}
    app.keys("4 Enter Space Enter Space Enter Space")
    assert app.panes.subtitle.text == "Dark wins"
    assert "levels standing: Light 80, Dark 85" in app.log
    app.keys("Enter")
    assert (app.state["over"], app.state["winner"]) == (True, "Dark")


def test_ani_7_8_9_a_move_shows_its_reach_and_takes_the_facts_of_the_table(game):
    app = game()
    assert barred(app, "W F I 9") == {"ANI-7"}
    assert barred(app, "W F T I 5") == {"ANI-8"}
    assert barred(app, "W F W 4") == {"ANI-9"}
    app.keys("W 2 B Enter")
    assert "up to 12″" in app.log
    assert (app.who("Ann")["ap"], app.who("Ann")["engaged"]) == (6, ["Bob"])


def test_ani_10_contact_by_key_by_dragging_and_by_attacking(game):
    app = game()
    app.keys("Shift+K 4 Enter")
    app.drag_row("Amy", "Cat")
    assert app.who("Cat")["engaged"] == ["Amy", "Ann"]
    app.drag_row("Cat", "Ann")
    assert barred(app, "A 2 J") == {"ANI-10"}
    app.keys("A 2 Enter")
    assert app.who("Ann")["engaged"] == ["Bob"]
    app.keys("Space Shift+K 3 4 Enter")
    assert app.who("Cat")["engaged"] == []


def test_ani_11_12_13_the_engaged_escape_before_they_move(game):
    app = game(melee=True, Ann=OWN, Bob=OWN)
    assert barred(app, "W") == {"ANI-11"}
    app.keys("E Enter 4 Enter 4 Enter")
    assert app.who("Ann")["engaged"] == ["Bob"]
    app.keys("G P T Enter", "E Enter")
    assert (app.who("Ann")["engaged"], app.who("Ann")["ap"]) == ([], 7)


def test_ani_15_18_a_counterattack_asks_for_the_next_answer(game):
    app = game(melee=True, Ann=OWN, Bob=OWN)
    app.keys("P Enter 1 Enter 1 Enter")
    assert "How does Ann (6 AP) answer?" in app.labels()
    app.keys("D Enter", "1 0 Enter 1 0 Enter")
    assert "Bob hits Ann critically" in app.log
    assert (app.who("Ann")["life"], app.who("Ann")["ap"]) == (17, 5)


def test_ani_19_21_a_covered_shot_with_a_modifier(game):
    app = game(Ann={"range": 9, **OWN})
    assert barred(app, "2 F I 1 0") == {"ANI-19"}
    app.keys("2 V 4 N M - 2 Enter 8 Enter")
    assert "Cat covers Bob" in app.log
    assert (app.who("Cat")["life"], app.who("Cat")["ap"]) == (16, 7)


def test_ani_20_21_22_an_intercepted_charge_passes_through_the_intangible(game):
    app = game(Ann=OWN, Cat={"powers": ["intangible"]})
    app.keys("C 2 V 4 N Enter 2 Enter 9 Enter")
    assert "die 9 (best of 2, 9)" in app.log
    assert "ANI-22" in app.log
    assert (app.who("Cat")["life"], app.who("Cat")["engaged"]) == (20, ["Ann"])


def test_ani_23_25_an_area_catches_the_hidden_who_answers_knowing_the_total(game):
    app = game(Ann={"abilities": [ability(action="ranged", range=9, area=True)], **OWN}, Cat={"hidden": True})
    assert barred(app, "A 4") == {"ANI-25"}
    app.keys("A 2 N O 4 Enter 7 Enter")
    assert "attack 11 against Defense 9" in app.labels()
    app.keys("N Enter")
    assert (app.who("Bob")["life"], app.who("Cat")["life"], app.who("Cat")["hidden"]) == (15, 15, True)


def test_ani_24_26_27_28_hiding_striking_from_it_and_seeking(game):
    app = game(Ann={"powers": ["stealth"], **OWN}, Cat={"hidden": True})
    assert barred(app, "Y 8") == {"ANI-24"}
    app.keys("Y Enter")
    assert barred(app, "A 2 D") == {"ANI-26"}
    app.keys("A 2 Enter 5 Enter", "S Enter 7 Enter")
    assert [app.who(name)["hidden"] for name in ("Ann", "Cat")] == [False, False]


def test_ani_29_30_32_states_immunity_and_resistance(game):
    hex = ability(state="blind", level=2, difficulty=17)
    app = game(Ann={"abilities": [hex]}, Bob=OWN, Cat={"immunities": ["doom"]})
    app.keys("T 4 D Enter", "T 4 S N 3 Enter", "I")
    assert "Bob resists by beating 17;" in app.labels()
    app.keys("Enter 7 Enter", "F5 Enter 5 Enter")
    assert "Cat is immune to Doom" in app.log
    assert (app.who("Bob")["states"], app.who("Cat")["states"]) == ({"blind": 1}, {"shield": 2})


def test_ani_31_33_a_text_ability_with_a_gift_lasts_as_long_as_its_upkeep(game):
    app = game(Ann={"abilities": [ability(upkeep=2, limit="turn", text="Wings & <b>mail</b>.")]})
    app.keys("I 3 G B 2 P L Enter")
    assert "Wings & <b>mail</b>." in app.log
    assert "Armor +2, Flight, while its upkeep is paid" in app.log
    assert barred(app, "I") == {"ANI-31"}
    app.keys("F5 Enter")
    assert (app.who("Ann")["ap"], app.who("Amy")["effects"]) == (6, ["Trick"])
    app.keys("F5")
    app.click("☑ Ann pays 2 AP: Trick")
    app.keys("Enter")
    assert (app.who("Ann")["ap"], app.who("Amy")["effects"]) == (8, [])


def test_counters_cards_and_a_summoned_creature(game):
    app = game()
    app.keys("Ctrl+T Enter")
    app.type("Gnosis")
    app.keys("Enter 3 Enter", "Ctrl+T Enter", "Ctrl+B Enter")
    app.type("<i>Tide")
    app.keys("Enter Ins")
    app.type("Imp")
    app.keys("Enter 6 Enter")
    assert "Gnosis 2" in panel(app)
    assert "&lt;i&gt;Tide" in panel(app)
    assert (app.who("Imp")["ap"], app.state["levels"]["Light"], app.state["turn"]) == (4, 80, "Ann")


def test_the_players_see_an_engagement_under_the_name_that_they_know(game):
    app = game(
        melee=True,
        Bob={"name": "Imp 2", "id": "Bob", "start": {"name": "Imp 2"}},
        Cat={"name": "Imp 1", "id": "Cat", "start": {"name": "Imp 1"}, "gm_only": True},
    )
    assert player_view(app.panes.play).rows[0].chips == ("⚔ Imp 1",)


def test_ani_38_an_adjustment_is_typed_in_and_kept(game):
    app = game(Ann=OWN, melee=True)
    app.keys("A N Shift+A Shift+L Shift+D 2 Enter 5 Enter")
    assert app.who("Bob")["life"] == 15
    app.keys("A N Enter 5 Enter")
    assert app.who("Bob")["life"] == 10


def test_a_refusal_stays_in_sight_under_a_long_form(game):
    wordy = ability(action="attack", needs=[{"what": "hidden"}], text="It goes on and on. " * 90)
    app = game(melee=True, Ann={"abilities": [wordy, ability("Jab", action="attack")]})
    footer = app.panes.resolver.footer
    app.keys("A")
    assert not footer.refusal
    app.panes.resolver.composer.pick("ability", "Trick")
    assert footer.isVisible() and "hidden" in footer.shown["refusal"].text()


def test_an_aura_takes_no_key_from_the_fight(game):
    aura = {"name": "Banner", "clauses": [{"do": "bonus", "name": "armor", "number": 1, "aura": "ally"}]}
    app = game(melee=True, Ann={"cards": [aura]})
    keys = [item.key for item in app.panes.menu_items() if item.key]
    assert len(keys) == len(set(keys))
    app.keys("Shift+C 3 Enter")
    assert app.campaign.system.ruleset.armor(app.fight, "Amy").value == app.fight.who["Amy"].sheet.armor + 1
    app.keys("A 2 N Enter Shift+Z")
    assert app.panes.resolver.composer.amending.number == app.steps
