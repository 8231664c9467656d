"""The roster, the encounters, the chronicle and the limits."""

from random import Random

import pytest

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.library.rulebook import rules_of
from gm_assistant.services.session.attempt import Attempt, Typed
from gm_assistant.services.session.composing import plan
from gm_assistant.services.session.joining import join_action
from gm_assistant.services.storage.preferences import Preferences, free_campaign_path, home
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.text.sentences import reasons_text, summary
from tests.services.night import BANDIT, BARON, HERO, SHEETS, do, edit, lives, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        yield campaign


def names(entries):
    return [entry.name for entry in entries]


def joining(play, **picked):
    return plan(play.system.ruleset, play.fight, join_action(play), picked)


def test_the_chronicle_is_searched_by_name_notes_and_log_in_any_case_and_language(campaign):
    ford, mill, _ = start(campaign, "Ford"), start(campaign, "Мельница"), start(campaign, "Ford again")
    do(ford, "note", text="Ёлка 100%")
    do(mill, "set_life", target="Baron", life=0)
    for fight in (ford, mill):
        do(fight, "end_fight")
    campaign.encounters.change(mill.id, notes="A silver KEY")
    wanted = {
        "": ["Мельница", "Ford"],
        "ford": ["Ford"],
        "МЕЛЬН key": ["Мельница"],
        "елка": ["Ford"],
        "%": ["Ford"],
        "baron down": ["Мельница"],
        "вне боя": ["Мельница"],
        "key елка": [],
    }
    assert {text: names(campaign.encounters.chronicle(text)) for text in wanted} == wanted


def test_a_finished_fight_keeps_its_house_rules_and_a_running_one_gets_a_step(campaign):
    running, finished = start(campaign), start(campaign)
    do(finished, "end_fight")
    campaign.set_house_rules(campaign.house_rules.but(skill_test=17))
    assert (finished.fight.rules.skill_test, running.fight.rules.skill_test) == (10, 17)
    assert any("17" in rule.text for rule in rules_of(campaign.system, running.fight.rules))
    running.undo()
    assert running.fight.rules.skill_test == 10


def test_a_step_of_the_apps_own_does_not_change_which_fight_was_played_last(campaign):
    _, last = start(campaign), start(campaign)
    do(last, "end_fight")
    campaign.set_house_rules(campaign.house_rules.but(skill_test=17))
    assert campaign.current() is last


def test_many_edits_of_a_sheet_reach_a_fight_as_one_step(campaign):
    fight = start(campaign, bandits=2)
    for name in ("B", "Br", "Brigand"):
        edit(campaign, BANDIT, name=name)
    campaign.catch_up(fight)
    assert (fight.history.cursor, list(lives(fight))[2:]) == (1, ["Brigand 1", "Brigand 2"])


def test_a_deleted_sheet_and_encounter_come_back_whole_after_a_restart(campaign):
    fight = start(campaign)
    do(fight, "hurt", targets="Baron", amount="3")
    campaign.roster.set_portrait(BARON, b"face")
    campaign.roster.delete(BARON)
    campaign.encounters.delete(fight.id)
    assert (names(campaign.roster.entries()), campaign.current()) == (["Bandit", "Hero"], None)
    campaign.close()
    with Campaign.open(campaign.path) as again:
        assert (names(again.roster.deleted()), names(again.encounters.deleted())) == (["Baron"], ["Ford"])
        again.roster.restore(BARON)
        again.encounters.restore(fight.id)
        assert (again.roster.get(BARON), again.roster.portrait(BARON)) == (SHEETS[1], b"face")
        assert again.current().fight == fight.fight


def test_a_sheet_edited_while_its_fight_was_deleted_reaches_it_afterwards(campaign):
    fight = start(campaign)
    campaign.encounters.delete(fight.id)
    edit(campaign, BARON, life=25)
    campaign.encounters.restore(fight.id)
    campaign.catch_up(fight)
    assert lives(fight)["Baron"] == 25


def test_a_draft_lasts_until_its_sheet_is_saved_and_the_books_learn_once(campaign):
    campaign.roster.set_draft(HERO, {"life": "3o"})
    campaign.books.learn_from([SHEETS[0], SHEETS[0].but(spells=[{"name": "Rite"}]), SHEETS[1]])
    with Campaign.open(campaign.path, writer=False) as again:
        assert again.roster.draft(HERO) == {"life": "3o"}
        assert again.books.entries("spells") == [*SHEETS[1].spells, *SHEETS[0].spells]
    edit(campaign, HERO, life=3)
    assert campaign.roster.draft(HERO) is None


def test_past_a_limit_nothing_is_stored_and_the_refusal_names_it(campaign):
    fight = start(campaign, bandits=limits.COMBATANTS - 2)
    crowd = [Group(sheet_id=BANDIT, side="foes", count=limits.COMBATANTS + 1)]
    before = campaign.path.read_bytes()
    for change, limit in (
        (lambda: campaign.encounters.add("Horde", crowd), "500 combatants"),
        (lambda: campaign.join_command(fight, BANDIT, 10**9, "foes"), "500 combatants"),
        (lambda: campaign.roster.add_many([SHEETS[2]] * (limits.SHEETS - 2)), "20000 sheets"),
        (lambda: campaign.roster.set_portrait(HERO, bytes(limits.PORTRAIT_BYTES + 1)), "1 MB"),
    ):
        with pytest.raises(Refused) as caught:
            change()
        assert limit in reasons_text(caught.value.reasons)
    assert "500 combatants" in reasons_text(joining(fight, who="bandit").reasons)
    assert (campaign.path.read_bytes(), names(campaign.encounters.of("prepared"))) == (before, [])


@pytest.mark.parametrize("name", ["<b>x</b>", "D&D", "'; --", "{0}", "**x**", "%_"])
def test_a_name_stays_as_typed(campaign, name):
    edit(campaign, HERO, name=name)
    fight = start(campaign, name)
    assert summary(do(fight, "hurt", targets=name, amount="2").events) == f"{name}: −2"
    assert player_view(fight).rows[0].name == name
    do(fight, "end_fight")
    campaign.close()
    with Campaign.open(campaign.path) as again:
        assert names(again.roster.search(name)) == names(again.encounters.chronicle(name)) == [name]
        assert lives(again.party())[name] == 28
    with Campaign.create(free_campaign_path(name, ".db"), "irn", name) as titled:
        assert titled.title == name


def test_any_title_gives_a_file_name_that_can_be_made():
    with Campaign.create(free_campaign_path("🐉" * 200, ".gmcampaign"), "irn", "") as campaign:
        assert campaign.path.name.startswith("🐉")


@pytest.mark.parametrize("typed", ["three bandits", "3 bandits", "BANDIT x3", "три bandit"])
def test_several_are_thrown_in_by_a_few_words(campaign, typed):
    fight = start(campaign, bandits=2)
    do(fight, joining(fight, who=typed).command)
    assert list(lives(fight))[4:] == ["Bandit 3", "Bandit 4", "Bandit 5"]


def test_a_name_and_a_life_are_enough_for_a_stranger(campaign):
    fight = start(campaign)
    assert joining(fight, who="Troll").command is None
    do(fight, joining(fight, who="Troll", life="33").command)
    assert (lives(fight)["Troll"], fight.fight.who["Troll"].side) == (33, "foes")


def test_an_attempt_stores_nothing_until_the_last_answer_and_can_take_one_back(campaign):
    edit(campaign, HERO, own_dice=True)
    fight = start(campaign)
    fields = {"actor": "Hero", "check": "d20", "difficulty": 10, "damage": "d6", "targets": "Baron"}
    attempt = Attempt(fight, fight.system.ruleset.command("improvise", **fields), Random(0), force=True)
    assert not attempt.run()
    attempt.give_dice(attempt.question.rolls, [Typed((12,))])
    assert (attempt.run(), attempt.question.rolls[0].purpose, fight.history.cursor) == (
        False,
        "roll.damage",
        0,
    )
    assert attempt.take_back() and not attempt.take_back()
    for face in (15, 6):
        assert not attempt.run()
        attempt.give_dice(attempt.question.rolls, [Typed((face,))])
    assert attempt.run()
    assert lives(fight)["Baron"] == 14


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff", b'{"language": 7, "recent": [3]}'])
def test_spoilt_preferences_are_passed_over(content):
    (home() / "preferences.json").write_bytes(content)
    assert (Preferences().language(), Preferences().recent()) == ("en", [])
    Preferences().set("language", "ru")
    assert Preferences().language() == "ru"
