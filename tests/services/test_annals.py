"""A sheet's dated history, and the character as they are now."""

import pytest

from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.present import present_of
from gm_assistant.services.library.sheet_changes import change_text
from gm_assistant.services.library.sheet_history import Written
from gm_assistant.text.catalog import speaking
from tests.services.night import BANDIT, HERO, do, edit, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        yield campaign


def write(campaign, run=None, **changes):
    campaign.sheet_history.write(HERO, Written(campaign.roster.get(HERO).but(**changes)), run=run)


def history(campaign):
    return [change_text(it.change) for it in campaign.roster.annals.of(HERO)]


def fire(rank, **more):
    return [{"name": "Fire", "rank": rank, **more}]


@pytest.mark.parametrize(
    ("changes", "english", "russian"),
    [
        ({"skills": fire(5)}, "Fire 4 → 5", "Fire 4 → 5"),
        ({"skills": fire(4, damage="d6")}, "Fire, damage 0 → d6", "Fire, урон 0 → d6"),
        ({"skills": [{"name": "Ice", "rank": 4}]}, "Ice, name Fire → Ice", "Ice, имя Fire → Ice"),
        ({"skills": []}, "Removed: Skill “Fire”", "Удалено: Скил «Fire»"),
        ({"life": 35}, "Life 30 → 35", "Жизнь 30 → 35"),
        ({"counters": {"life": 0}}, "life – → 0", "life – → 0"),
        ({"notes": "Owes a debt"}, "Notes: edited", "Заметки: правка"),
    ],
)
def test_a_change_is_worded_in_either_language(campaign, changes, english, russian):
    edit(campaign, HERO, skills=fire(4))
    edit(campaign, HERO, **changes)
    assert history(campaign)[0] == english
    with speaking("ru"):
        assert history(campaign)[0] == russian


def test_a_run_of_typing_is_one_line_and_undo_strikes_it_out(campaign):
    for life in (4, 45, 450):
        write(campaign, "first", life=life)
    for armor in (1, 0):
        write(campaign, "second", armor=armor)
    assert history(campaign) == ["Life 30 → 450"]
    campaign.sheet_history.undo()
    assert history(campaign) == []
    campaign.sheet_history.redo()
    write(campaign, life=30)
    assert history(campaign) == ["Life 450 → 30", "Life 30 → 450"]


def test_an_old_entry_is_taken_back_after_a_restart_and_later_ones_stay(tmp_path):
    with new_campaign(tmp_path / "c.db") as campaign:
        for skills in (fire(4), fire(5), [*fire(5, damage="d6"), {"name": "Axe"}]):
            write(campaign, skills=skills)
    with Campaign.open(tmp_path / "c.db") as campaign:
        before, (_, raised, added) = history(campaign), campaign.roster.annals.of(HERO)
        with pytest.raises(Refused, match="changed_since"):
            campaign.sheet_history.take_back(added)
        campaign.sheet_history.take_back(raised)
        skills = campaign.roster.get(HERO).skills
        assert [(it.name, it.rank, it.damage) for it in skills] == [("Fire", 4, "d6"), ("Axe", 0, "0")]
        assert history(campaign) == [before[0], before[2]]
        campaign.sheet_history.undo()
        assert (history(campaign), campaign.roster.get(HERO).skills[0].rank) == (before, 5)
        campaign.sheet_history.redo()
        assert history(campaign) == [before[0], before[2]]


def test_a_character_is_shown_as_the_running_fight_has_them_and_then_the_party(campaign):
    edit(campaign, HERO, counters={"Mana": 4}, maxima={"Mana": 12})
    fight = start(campaign)
    do(fight, "hurt", targets="Hero", amount="7")
    do(fight, "add_effect", targets=["Hero"], effect={"name": "Blessed"})
    assert present_of(campaign, HERO)[:3] == (
        "Now, in “Ford”:",
        ("life 23 / 30", "Mana 4 / 12"),
        ("Blessed",),
    )
    assert present_of(campaign, BANDIT) is None
    do(fight, "end_fight")
    assert present_of(campaign, HERO)[:2] == ("Now:", ("life 23 / 30", "Mana 4 / 12"))
