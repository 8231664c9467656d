from gm_assistant.services.journal.handouts import show_page
from gm_assistant.services.journal.recap import recap


def test_a_page_shown_again_after_an_edit_is_in_the_recap_as_last_shown(campaign, journal):
    letter = journal.add("Letter", "Come at dusk")
    show_page(campaign.store, letter)
    journal.write(letter, "Letter", "Come at dawn")
    show_page(campaign.store, letter)
    text = recap(campaign, journal.tonight(), players=True).markdown()
    assert (text.count("Come at"), "dawn" in text) == (1, True)


def test_two_pages_with_one_title_are_both_in_the_recap(campaign, journal):
    for text in ("Come at dusk", "Come at dawn"):
        show_page(campaign.store, journal.add("Letter", text))
    assert recap(campaign, journal.tonight(), players=True).markdown().count("Come at") == 2
