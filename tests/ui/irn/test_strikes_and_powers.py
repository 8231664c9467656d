"""Strikes, Irns and spells, each played in the window."""

from tests.ui.fights import BEGUN, READY, STORM


def test_irn_13_an_irn_needs_the_first_turn(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3 N Enter W W W")
    assert app.button("Irn").face.barred
    assert "An Irn needs the first turn of the round" in app.labels()


def test_irn_14_an_irn_works_at_once_or_after_its_delay(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("I Enter")
    assert app.who("Ann")["effects"] == ["Bark"]
    app.keys("Ctrl+Z I I 3 Enter")
    assert [bar.text for bar in app.panes.timeline.bars] == ["Sting · 2 rounds → Orc"]
    app.keys("F5 F5 Enter F5 F5 Enter")
    assert app.who("Orc")["life"] == 20


def test_irn_15_no_active_action_follows_an_irn(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("I Enter O 1 Enter")
    assert "IRN-15" in app.status


def test_irn_16_a_timed_spell_is_begun_with_the_round(open_app):
    app = open_app(scenario=READY)
    app.keys("Down Right 3 , 4 Enter")
    assert "Mag" not in app.state["order"]
    assert [bar.text for bar in app.panes.timeline.bars] == ["Storm · 2 rounds → Orc, Rat"]


def test_irn_17_a_finishing_spell_can_change_its_targets(open_app):
    app = open_app(scenario=STORM)
    app.keys("F5 F5 Enter F5 F5")
    assert "Mag finishes Storm" in app.labels()
    app.keys("3 , 4 / Enter")
    assert (app.who("Orc")["life"], app.who("Rat")["life"], app.who("Mag")["casting"]) == (24, 2, 0)


def test_irn_18_the_gm_cancels_a_spell(open_app):
    app = open_app(scenario=STORM)
    app.keys("Ctrl+B Enter")
    assert "Mag loses Storm IRN-18" in app.log
    assert not app.panes.timeline.bars


def test_irn_19_an_instant_spell_is_a_combat_action(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("W")
    assert app.button("Spell").face.tone == "chosen"
    app.keys("Enter")
    assert (app.who("Mag")["casts"], app.who("Mag")["combat_actions"]) == (0, 0)


def test_irn_20_an_aimed_power_must_work_and_not_be_dodged(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("W C 3 R 1 5 Down 2 Enter")
    assert "17 (die 15 + rank 2) against difficulty 10" in app.log
    assert "Orc fails to dodge" in app.log
    assert app.who("Orc")["life"] == 23


def test_irn_21_a_bonus_counts_the_round_it_starts_in(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("I Enter F5 F5")
    assert app.who("Ann")["effects"] == ["Bark"]
    app.keys("Enter F5 F5")
    assert "Ann: Bark ends IRN-21" in app.log


def test_irn_22_and_irn_25_a_skill_test_then_damage_less_armor(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3 N R 7 Enter 6 Enter")
    assert "10 (die 7 + rank 3) against Skill test 10 IRN-22" in app.log
    assert "damage 6 (die 6) − armor 2 IRN-25" in app.log
    assert app.who("Orc")["life"] == 20


def test_irn_23_the_gm_calls_it_a_hit(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3 N Y R 8 Enter")
    assert "the GM calls it a hit IRN-23" in app.log
    assert app.who("Orc")["life"] == 18


def test_irn_24_a_parry_wins_a_tie_and_costs_an_action(open_app):
    app = open_app(scenario=BEGUN)
    app.keys("3 P R 1 0 Down 4 Enter")
    assert "13 (die 10 + rank 3) against parry 13 (die 4 + rank 9) IRN-24" in app.log
    assert (app.who("Orc")["life"], app.who("Orc")["combat_actions"]) == (24, 1)
