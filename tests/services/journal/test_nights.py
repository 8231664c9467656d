import shutil

import pytest

from database import nights
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights import rewards
from gm_assistant.services.journal.pages import Journal
from gm_assistant.services.journal.recap import recap
from gm_assistant.services.journal.search import Search
from gm_assistant.text.catalog import tr
from tests.compatibility.releases import KEPT
from tests.services.journal.conftest import do, fight, note, sheet


def recaps(campaign, **options):
    pages = Journal(campaign.store).pages()
    return {it.day: recap(campaign, it.id, **options).markdown() for it in pages if it.day}


def in_order(text, *pieces):
    places = [text.index(piece) for piece in pieces]
    return places == sorted(places)


def test_nights_gather_fights_and_the_play_between_them_by_themselves(campaign, journal, clock):
    clock("2025-03-11 12:00")
    hero, wolf = sheet(campaign, "Hero", kind="pc"), sheet(campaign, "Wolf", kind="template")
    clock("2025-03-14 19:00")
    note(campaign.party(), "setting out")
    first = fight(campaign, "Ford", hero, wolf)
    do(first, "hurt", targets=["Hero"], amount="7")
    do(first, "end_fight")
    note(campaign.party(), "camping")
    clock("2025-03-15 01:30")
    second = fight(campaign, "Cave", hero, wolf)
    note(second, "past midnight")
    clock("2025-03-21 19:00")
    note(second, "a week on")
    do(second, "end_fight")
    journal.write(journal.tonight(), "The end", "It rained.")

    found = recaps(campaign)
    assert list(found) == ["2025-03-21", "2025-03-14"]
    before, after = found["2025-03-14"], found["2025-03-21"]
    assert in_order(
        before, "setting out", "## Ford", "| Hero | 0 | 7 |", "camping", "## Cave", "past midnight"
    )
    assert before.endswith(tr("journal.goes_on") + "\n") and "a week on" not in before
    assert in_order(after, "# The end", "It rained.", "## Cave", tr("journal.continued"), "a week on")
    assert "past midnight" not in after and "Ford" not in after


def test_rewards_are_on_the_night_when_they_were_given_and_are_found(campaign, clock):
    clock("2025-03-14 19:00")
    hero = sheet(campaign, "Hero", kind="pc")
    play = fight(campaign, "Ford", hero)
    do(play, "end_fight")
    search = Search(campaign)
    assert search.find("gains 25") == []
    clock("2025-03-21 19:00")
    rewards.give_experience(play, 25, [hero], each=True)
    for players in (False, True):
        after, before = recaps(campaign, players=players).values()
        assert "| Hero |" in before and tr("journal.goes_on") not in before + after
        assert "Hero gains **25 experience**" in after and "| Hero |" not in after
    [hit] = search.find("gains 25")
    assert Journal(campaign.store).page(search.night_of(hit)).day == "2025-03-21"
    play.undo()
    assert search.find("gains 25") == []


def test_what_is_undone_or_deleted_leaves_its_night(campaign, clock):
    clock("2025-03-14 19:00")
    play = fight(campaign, "Ford", sheet(campaign, "Wolf"))
    note(play, "kept")
    note(play, "slip")
    clock("2025-03-21 19:00")
    note(play, "late")
    play.undo()
    play.undo()
    clock("2025-03-28 19:00")
    note(play, "instead")
    found = recaps(campaign)
    assert list(found) == ["2025-03-28", "2025-03-14"]
    assert [("kept" in it, "slip" in it, "instead" in it) for it in found.values()] == [(0, 0, 1), (1, 0, 0)]
    campaign.encounters.delete(play.id)
    assert "2025-03-14" not in recaps(campaign)


@pytest.mark.parametrize("system", ["irn", "anima"])
def test_every_played_step_of_the_release_is_on_one_night(tmp_path, system):
    with Campaign.open(shutil.copy(KEPT / f"{system}-v1.gmcampaign", tmp_path / "a.db")) as campaign:
        with campaign.store.read() as sql:
            stints = [it for day in nights.days_played(sql) for it in nights.stints(sql, day)]
        placed = [(it.encounter_id, step) for it in stints for step in range(it.first, it.last + 1)]
        played = {
            (it.id, entry.number)
            for it in campaign.encounters.of("running", "finished", "party")
            for entry in campaign.history(it.id).entries()
            if not entry.automatic and not (it.status == "party" and entry.link)
        }
        assert len(placed) == len(set(placed)) and played and played <= set(placed)
        for players in (False, True):
            assert all("before steps had dates" in it for it in recaps(campaign, players=players).values())


def test_a_night_is_told_by_its_results_and_has_no_empty_columns(campaign, journal):
    play = fight(campaign, "Ford", sheet(campaign, "Hero", kind="pc"), sheet(campaign, "Wolf"))
    do(play, "begin_round")
    do(play, "hurt", targets=["Wolf"], amount="7")
    do(play, "end_fight")
    lines = recap(campaign, journal.tonight()).markdown().splitlines()
    assert "| Who | Dealt | Took |" in lines and "- Wolf: **−7**" in lines
    assert sum("Reaction" in line for line in lines) == 1 and not any("die " in line for line in lines)
