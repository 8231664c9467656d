"""The contract, for Anima Tactics cards with every kind of ability."""

import pytest

from tests.contract import test_fights
from tests.contract.random_gm import RandomGm, seeds
from tests.rules.anima.written_cards import troupe


@pytest.fixture
def gm(tmp_path, seed):
    with RandomGm(tmp_path / "random.db", "anima", seed, troupe()) as gm:
        gm.start_fight()
        yield gm


@seeds(2)
@pytest.mark.parametrize(
    "holds",
    [
        test_fights.test_an_offered_action_is_accepted_and_a_refused_one_changes_nothing,
        test_fights.test_undo_and_redo_retrace_every_state_and_survive_a_restart,
        test_fights.test_from_anywhere_enter_alone_ends_the_round,
        test_fights.test_every_event_refusal_and_option_is_worded_in_both_languages,
        test_fights.test_every_event_is_declared_and_has_the_values_that_are_kept_for_it,
    ],
)
def test_the_contract_holds(gm, holds):
    holds(gm)


@seeds(2)
def test_a_game_exported_as_a_scenario_plays_to_the_same_state(gm, tmp_path, capsys):
    gm.play_on(80)
    test_fights.assert_replays(gm.play, tmp_path, capsys)
