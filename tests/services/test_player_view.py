"""What the players are shown, and the secrets that outlast their owner's stay."""

import pytest

from gm_assistant.services.transfer.exporting import log_text
from gm_assistant.services.viewers.audience import Disclosure, set_disclosure
from gm_assistant.services.viewers.player_view import Casting, player_view
from tests.services.night import BARON, RITE, do, edit, new_campaign, start


@pytest.fixture
def campaign(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        yield campaign


@pytest.mark.parametrize(("disclosed", "name"), [(True, "Rite"), (False, "a secret power")])
def test_a_foes_spell_is_named_only_if_disclosed_and_a_friends_always(campaign, disclosed, name):
    edit(campaign, BARON, spells=[RITE])
    set_disclosure(campaign, Disclosure(spell_names=disclosed))
    fight = start(campaign)
    do(fight, "begin_round", casts={"Hero": {"spell": "Rite"}, "Baron": {"spell": "Rite"}})
    assert player_view(fight).casting == (Casting("Hero", "Rite", 5), Casting("Baron", name, 5))
    assert ("Baron begins **Rite**" if disclosed else "Baron begins a spell;") in log_text(
        fight, players=True
    )


def test_the_numbers_close_over_a_hidden_one_even_after_it_has_left(campaign):
    fight = start(campaign, bandits=3)
    do(fight, "mark", target="Bandit 2", gm_only=True)
    view = player_view(fight)
    assert [row.name for row in view.rows] == ["Hero", "Baron", "Bandit 1", "Bandit 2"]
    do(fight, "leave", actor="Bandit 2")
    assert player_view(fight) == view


@pytest.mark.parametrize(("hidden", "ending"), [((BARON,), None), ((), "An effect on Hero ends")])
def test_a_spell_stays_a_secret_after_its_caster_has_left(campaign, hidden, ending):
    fight = start(campaign, hidden=hidden)
    do(fight, "cast", actor="Baron", spell="Curse", targets="Hero")
    do(fight, "leave", actor="Baron")
    do(fight, "pass_time", rounds=3)
    log = log_text(fight, players=True)
    assert "Curse" not in log
    assert ending in log if ending else "ends" not in log
