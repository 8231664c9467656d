from gm_assistant.services.journal.pages import Journal
from gm_assistant.services.journal.recap import recap
from gm_assistant.services.transfer.demos import create_demo
from tests.services.journal.conftest import do


def test_a_games_recap_has_each_sides_score_and_members():
    with create_demo("anima") as campaign:
        do(campaign.current(), "end_fight")
        lines = recap(campaign, Journal(campaign.store).tonight()).markdown().splitlines()
    assert any(all(word in line for word in ("Lanterns", "190", "Captain Orsa")) for line in lines)
