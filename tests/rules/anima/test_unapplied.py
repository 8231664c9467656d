from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.services.session.composing import plan
from gm_assistant.systems.anima import SYSTEM
from gm_assistant.views.anima.sheets import ability_text
from tests.rules.anima.game import RULESET, ability, dark, light, melee


def planned(game, action, actor="Ann", **picked):
    offered = {it.id: it for it in SYSTEM.presenter.actions(game.fight, actor)}
    return plan(RULESET, game.fight, offered[action], picked)


def test_a_text_that_nothing_vouches_for_is_not_applied():
    old = Ability(name="Trip", damage=2, text="+2 Damage. The foe falls over.")
    assert "Not applied: +2 Damage. The foe falls over" in ability_text(old)
    assert old.but(unapplied="The foe falls over.").not_applied == ("The foe falls over.",)
    assert "Not applied" not in ability_text(old.but(applied=True))


def test_the_form_shows_what_both_sides_and_bystanders_leave_unapplied():
    game = melee(
        light(
            abilities=[ability(action="attack", text="Trips.")], cards=[{"name": "Grudge", "text": "Sulks."}]
        ),
        dark(cards=[{"name": "Slime", "text": "Drips."}, {"name": "Fee", "text": "Dear.", "scope": "party"}]),
        dark("Cid", cards=[{"name": "Fog", "text": "Dims.", "scope": "table"}, {"name": "Own", "text": "x"}]),
    )
    said = " ".join(planned(game, "attack", ability="Trick").form.remarks)
    assert all(word in said for word in ("Trick: Trips.", "Grudge: Sulks.", "Slime: Drips.", "Cid: Fog"))
    assert "Fee" not in said and "Own" not in said


def test_an_adjustment_changes_the_wound_and_the_odds_and_is_kept():
    game = melee(dark(armor=2))
    adjust = {"damage": 1, "armor": -5, "difficulty": 15, "state": "slow", "keep": True}
    game.do("attack", "Ann", "Bob", adjust=adjust, dice={"Ann": 5, "Bob": 5})
    assert (game["Bob", "life"], game["Bob", "states"]) == (16, {"slow": 1})
    again = planned(game, "attack", **{"defense:Bob": "none"}).command
    assert again.adjust == game.fight.who["Ann"].adjustments[""]
    assert sorted(RULESET.odds(game.fight, again, {}).life_lost) == [0, 4, 5, 6, 7, 8, 9]

    game.do("attack", "Ann", "Bob", adjust={"harmless": True}, dice={"Ann": 10})
    assert game["Bob", "life"] == 16
    assert planned(game, "attack").command.adjust is None
