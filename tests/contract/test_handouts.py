"""What the players learn of the journal: only what they were shown."""

from itertools import product

from gm_assistant.formats.prose import picture_mark
from gm_assistant.services.journal import handouts
from gm_assistant.services.journal.names import Names
from gm_assistant.services.journal.pages import Journal
from gm_assistant.services.journal.recap import recap
from gm_assistant.services.viewers.audience import set_disclosure
from gm_assistant.services.viewers.handout_view import handout_view
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.services.viewers.viewer import SCREEN, seat
from gm_assistant.text.catalog import LANGUAGES, speaking
from tests.contract.random_gm import seeds
from tests.contract.test_players import DISCLOSURES, assert_no_trace, gm

__all__ = ["gm"]


@seeds(2)
def test_the_players_get_only_the_handouts_and_what_they_saw(gm):
    campaign, store, journal = gm.campaign, gm.campaign.store, Journal(gm.campaign.store)
    hidden, shown = journal.add_picture(b"SECRET map"), journal.add_picture(b"a seal")
    stranger = journal.add("Stranger", f"SECRET plot {picture_mark(hidden)}")
    night = journal.tonight()
    journal.write(night, "SECRET title", f"SECRET notes {picture_mark(hidden)}")
    campaign.encounters.change(gm.play.id, notes="SECRET plan")
    typed = (
        "From [[Stranger]], [[SECRET 0|a friend]], `[[SECRET 1|a foe]]` and [[SECRET nobody|others]].\n\n"
        f"![SECRET caption](picture:{shown} 'SECRET')\n\n| at |\n|--|\n| [[SECRET ambush|the ford]] |"
    )
    letter = journal.add("Letter", Names(campaign).to_store(typed))
    journal.write(stranger, "SECRET prince", "SECRET plot")
    journal.write(letter, "Letter", Names(campaign).to_store(Names(campaign).to_type(journal.text(letter))))
    assert handout_view(store) is None

    handouts.show_page(store, letter)
    journal.write(letter, "SECRET letter", "SECRET afterthought")
    for viewer in (SCREEN, seat("anyone", language="ru")):
        view = handout_view(store, viewer)
        assert view.title == "Letter" and view.pictures == (b"a seal",)
        assert "".join(it.text for it in view.blocks[0].spans) == "From Stranger, a friend, a foe and others."
        assert "SECRET" not in repr(view) + repr(player_view(gm.play, viewer)) and "Link" not in repr(view)
    handouts.take_down(store)
    assert handout_view(store) is None

    for _ in range(60):
        gm.do_something()
        if not gm.play.history.cursor:
            gm.play.redo()
    gm.take(gm.system.ruleset.command("end_fight", winner="SECRETS"))
    for disclosure, language in product(DISCLOSURES[:2], LANGUAGES):
        set_disclosure(campaign, disclosure)
        with speaking(language):
            made = recap(campaign, night, players=True)
            text = made.markdown()
            assert_no_trace(gm, text + repr(made.blocks), disclosure)
            assert "From Stranger" in text and text.count("data:image") == 1 and "\n- " in text
    assert "SECRET plan" in recap(campaign, night).markdown()
