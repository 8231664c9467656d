"""What holds for random fights in every rule system."""

import json
import re
from random import Random

import pytest

from gm_assistant.formats.scenario import parse_scenario
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.session.composing import outlook
from gm_assistant.services.transfer.scenarios import export_scenario
from gm_assistant.text.catalog import LANGUAGES, speaking
from gm_assistant.text.sentences import line_of, reasons_text, say, summary
from tests.compatibility.phrases import kept_phrases
from tests.contract.random_gm import SYSTEMS, RandomGm, preselected, seeds
from ui.cli.main import main

_PHRASE_KEY = re.compile(r"\b(irn|anima|brawl|event|refusal|term|share|roll|tools)\w*\.[a-z_]+")


@pytest.fixture(params=SYSTEMS)
def gm(request, tmp_path, seed):
    with RandomGm(tmp_path / "random.db", request.param, seed) as gm:
        gm.start_fight()
        yield gm


def assert_worded(words):
    for language in LANGUAGES:
        with speaking(language):
            for text in words():
                assert text
                assert not _PHRASE_KEY.search(text)


@seeds(2)
def test_an_offered_action_is_accepted_and_a_refused_one_changes_nothing(gm):
    accepted = refused = 0
    for _ in range(120):
        if gm.random.random() < 0.1:
            gm.do_something()
        made, fight, steps = gm.plan(), gm.play.fight, gm.play.history.cursor
        if made.command is None:
            continue
        outlook(gm.system.ruleset, fight, made, {})
        if made.reasons:
            stored = gm.campaign.path.read_bytes()
            with pytest.raises(Refused) as caught:
                gm.play.do(made.command, ScriptedAnswers(gm.random), force=not made.forcible)
            assert list(caught.value.reasons) == made.reasons
            assert (gm.play.fight, gm.play.history.cursor) == (fight, steps)
            assert gm.campaign.path.read_bytes() == stored
            refused += 1
        if made.forcible and gm.take(made.command, force=bool(made.reasons)):
            assert gm.play.history.cursor == steps + 1
            assert all(0 <= one.life <= one.sheet.life for one in gm.play.fight.who.values())
            accepted += 1
    assert accepted > 40
    assert refused


@seeds(2)
def test_undo_and_redo_retrace_every_state_and_survive_a_restart(gm):
    states = {0: gm.play.fight}
    for _ in range(70):
        gm.do_something()
        states[gm.play.history.cursor] = gm.play.fight
    gm.end_fight()
    last = gm.play.history.cursor
    states[last] = gm.play.fight
    log = list(gm.play.history.entries())
    for move, numbers in (("undo", range(last - 1, -1, -1)), ("redo", range(1, last + 1))):
        for number in numbers:
            if gm.random.random() < 0.05:
                gm.reopen()
            getattr(gm.play, move)()
            assert gm.play.fight == states[number]
            assert list(gm.play.fight.who) == list(states[number].who)
        with pytest.raises(Refused):
            getattr(gm.play, move)()
    assert list(gm.play.history.entries()) == log


@seeds(2)
def test_a_reopened_campaign_equals_the_one_in_memory(gm):
    def everything(campaign):
        plays = [campaign.play(it.id) for it in campaign.encounters.of("running", "finished", "party")]
        return (
            campaign.house_rules,
            campaign.roster.entries(),
            [(campaign.encounters[it.id], it.fight, it.history.last, it.history.undone) for it in plays],
            [it.history.departures() for it in plays],
            campaign.current().id,
        )

    for turn in range(6):
        gm.play_on(15)
        if turn == 2:
            gm.end_fight()
            gm.start_fight()
        with Campaign.open(gm.campaign.path, writer=False) as reopened:
            assert everything(reopened) == everything(gm.campaign)


@seeds(2)
def test_from_anywhere_enter_alone_ends_the_round(gm):
    for _ in range(4):
        gm.play_on(15)
        fight = gm.play.fight
        for _ in range(500):
            if fight.over or fight.round > gm.play.fight.round:
                break
            made = preselected(gm.system, fight)
            assert made, "Enter does nothing"
            fight = gm.system.ruleset.run(fight, made.command, ScriptedAnswers(Random(0))).fight
        else:
            pytest.fail("the round goes on for ever")


@seeds(2)
def test_every_event_refusal_and_option_is_worded_in_both_languages(gm):
    reasons, labels = [], []
    for _ in range(80):
        made = gm.plan()
        options = [it for pick in made.form.picks for it in getattr(pick, "options", ())]
        reasons += [*made.reasons, *(reason for it in options for reason in it.reasons)]
        labels += [it.label for it in options]
        gm.do_something()
    gm.end_fight()
    entries = list(gm.play.history.entries())
    assert_worded(lambda: (reasons_text([reason]) for reason in reasons))
    assert_worded(lambda: map(say, labels))
    assert_worded(lambda: (str(line_of(record)) for entry in entries for record in entry.events))
    assert_worded(lambda: (summary(entry.events) for entry in entries if entry.events))


def assert_replays(play, folder, capsys):
    """`play` checks the snapshot itself; this compares all the rest of the state too, and the log."""

    def essence(fight):
        who = [one.but(number=0, sheet_id=None) for one in fight.who.values()]
        return fight.but(who={}, joined=0, gone=()), who

    file, copy = folder / f"{play.id}.toml", folder / f"{play.id}.db"
    text = export_scenario(play)
    file.write_text(text, "utf-8")
    code = main(["play", str(file), "--json", "--campaign", str(copy)])
    printed, errors = capsys.readouterr()
    assert (code, errors) == (0, "")
    entries = [entry for entry in play.history.entries() if entry.is_played]
    entries = entries[len(entries) - len(parse_scenario(text).steps) :]
    logs = [[str(line_of(record)) for record in entry.events] for entry in entries]
    assert [json.loads(line)["log"] for line in printed.splitlines()] == logs
    with Campaign.open(copy, writer=False) as replayed:
        assert essence(replayed.current().fight) == essence(play.fight)


@seeds(2)
def test_any_fight_exported_as_a_scenario_plays_to_the_same_state(gm, tmp_path, capsys):
    gm.play_on(50)
    gm.end_fight()
    assert_replays(gm.play, tmp_path, capsys)
    if gm.system.party:
        gm.play = gm.campaign.party()
        gm.play_on(20)
        assert_replays(gm.play, tmp_path, capsys)
    gm.start_fight()
    gm.play_on(40)
    assert_replays(gm.play, tmp_path, capsys)


@seeds(2)
def test_every_event_is_declared_and_has_the_values_that_are_kept_for_it(gm):
    gm.play_on(120)
    kept = {it.key: it.values for it in kept_phrases() if it.kind == "event"}
    events = [it for entry in gm.play.history.entries() for it in entry.events]
    for event in (it for it in events if not it["key"].startswith("brawl")):
        assert kept[event["key"]] <= event["values"].keys(), event["key"]


@seeds(2)
def test_playing_the_foes_never_rolls_or_acts_for_a_player(gm):
    for _ in range(15):
        gm.play_on(6)
        cursor, fight = gm.play.history.cursor, gm.play.fight
        gm.play_the_foes()
        own = {id for id, one in fight.who.items() if one.own_dice}
        for step in (entry.direction for entry in gm.play.history.entries(cursor + 1)):
            assert fight.who[step["actor"]].sheet.kind != "pc"
            assert not own & {step["actor"], *step.get("dice", ()), *step.get("choices", ())}
