import multiprocessing
from collections import Counter
from random import Random

import pytest

from gm_assistant import systems
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.forecasting import forecasts
from gm_assistant.services.forecasting.playouts import Playouts, Tally, Trial
from gm_assistant.services.forecasting.simulation import WorkerLost, simulate
from gm_assistant.services.transfer.demos import demo_scenario
from gm_assistant.services.transfer.scenarios import rehearse
from tests.rules.irn.table import RULESET, Table, fighter, mage, sword

IRN = systems.get("irn")


def played(fight, fights, seed=0, counts=()):
    forecast = forecasts.prepare(IRN, fight, seed, counts)
    return forecast._replace(tally=Playouts(forecast.trial).tally(range(fights)))


def weakling(name, side=None, **fields):
    return fighter(name, side, **{"life": 6, "skills": [sword(rank=2)]} | fields)


def test_a_seed_gives_the_same_result_on_any_number_of_cores():
    trial = Trial("irn", rehearse(demo_scenario("irn"), 7), seed=4)
    alone = Playouts(trial).tally(range(30))
    assert sum((Playouts(trial).tally(range(at, at + 1)) for at in range(30)), Tally()) == alone
    assert list(simulate(trial, 30, workers=0))[-1] == alone
    assert Playouts(trial._replace(seed=5)).tally(range(30)) != alone


def run_until_workers_play(trial, fights):
    """The caller's thread would play a short run all by itself, so it waits for the workers here."""
    run = simulate(trial, fights, workers=2)
    first, _ = next(run), next(run)
    assert first.fights == 1
    assert len(multiprocessing.active_children()) == 2
    assert all(pipe.poll(60) for pipe in run.gi_frame.f_locals["pipes"])
    return run


def test_workers_give_the_result_of_one_core_and_are_gone_after():
    trial = Trial("irn", Table(weakling("Ann"), weakling("Bob")).fight, seed=1)
    assert list(run_until_workers_play(trial, 200))[-1] == Playouts(trial).tally(range(200))
    assert not multiprocessing.active_children()


def test_every_milestone_is_yielded_and_a_run_goes_on_from_any_tally():
    trial = Trial("irn", Table(weakling("Ann"), weakling("Bob")).fight, seed=2)
    tallies = {tally.fights: tally for tally in run_until_workers_play(trial, 450)}
    for fights in (100, 200, 300, 400):
        assert tallies[fights] == Playouts(trial).tally(range(fights))
    assert list(simulate(trial, 450, 0, tallies[300]))[-1] == tallies[450]


@pytest.mark.parametrize(
    ("wins", "fights", "close"),
    [
        (0, 100, False),
        (0, 200, True),
        (200, 200, True),
        (1, 200, False),
        (1150, 2300, False),
        (1200, 2400, True),
    ],
)
def test_an_answer_is_within_two_points_only_once_both_ends_of_its_interval_are(wins, fights, close):
    forecast = forecasts.prepare(IRN, Table(weakling("Ann"), weakling("Bob")).fight, 0)
    tally = Tally(fights, Counter(Ann=wins, Bob=fights - wins))
    assert (forecast._replace(tally=tally).doubt <= 0.02) == close


def test_the_usual_fights_bring_any_chance_within_two_points():
    forecast, fights = (
        forecasts.prepare(IRN, Table(weakling("Ann"), weakling("Bob")).fight, 0),
        IRN.tactics.usual_fights,
    )
    tallies = (Tally(fights, Counter(Ann=wins, Bob=fights - wins)) for wins in range(fights + 1))
    assert max(forecast._replace(tally=tally).doubt for tally in tallies) <= 0.02


def test_a_worker_that_dies_is_reported_and_the_rest_are_stopped():
    run = run_until_workers_play(Trial("irn", Table(weakling("Ann"), weakling("Bob")).fight), 10**6)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(WorkerLost):
        list(run)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("reaction_check", ["d20 + rank", "1"])
def test_equal_sides_come_out_even_though_ties_go_to_the_first_to_join(reaction_check):
    forecast = played(Table(weakling("Ann"), weakling("Bob"), reaction_check=reaction_check).fight, 800)
    low, high = forecast.interval(forecast.tally.wins["Ann"])
    assert low < 0.5 < high
    assert forecast.tally.falls["Bob"] == forecast.tally.wins["Ann"] == 800 - forecast.tally.wins["Bob"]


def test_playouts_that_are_not_checked_go_as_checked_ones_do():
    playouts = Playouts(Trial("irn", rehearse(demo_scenario("irn"), 0)))
    for number in range(3):
        checked, unchecked = (
            [(command, step.thrown, step.fight) for command, step in playouts.steps(number, checked=it)]
            for it in (True, False)
        )
        assert checked == unchecked


def test_tactics_that_break_a_rule_are_refused():
    class Rash(IRN.tactics):
        def command(self, fight, random):
            return RULESET.command("attack", actor="Ann", target="Bob")

    with pytest.raises(Refused, match="between_rounds"):
        Playouts(Trial("irn", Table(weakling("Ann"), weakling("Bob")).fight), Rash()).tally(range(1))


def test_the_simulator_agrees_with_a_fight_worked_out_by_hand():
    """Ann strikes first, and each fells the other on half its strikes: she wins 1/2 + 1/8 + ... = 2/3."""
    sheet = {"life": 1, "dexterity_primary": 0, "skills": [sword(rank=0, attacks=1, damage="1")]}
    rules = {"reaction_check": "reaction", "skill_test": 11, "parry_check": "0"}
    forecast = played(
        Table(fighter("Ann", reaction=1, **sheet), fighter("Bob", **sheet), **rules).fight, 1500
    )
    for count, chance in ((forecast.tally.wins["Ann"], 2 / 3), (forecast.tally.rounds[1], 3 / 4)):
        low, high = forecast.interval(count)
        assert low < chance < high


def test_a_timed_spell_whose_target_has_fallen_finds_another():
    storm = {"name": "Storm", "casting_time": 1, "damage": "99"}
    table = Table(mage("Zed", storm), fighter("Bob", skills=[]), fighter("Cat", "Bob", skills=[]))
    table.begin(casts={"Zed": {"spell": "Storm", "targets": ["Bob"]}}).do("set_life", target="Bob", life=0)
    assert played(table.fight, 3).tally.rounds == {1: 3}


def test_a_fight_in_which_nobody_can_be_hurt_is_undecided():
    tally = played(Table(fighter("Ann", armor=9), fighter("Bob", armor=9)).fight, 2).tally
    assert (tally.undecided, tally.wins, tally.falls) == (2, {}, {})


def random_entrant(random, name):
    def bonus():
        kinds = ["combat_actions", "dodges", "attack", "defense", "armor", "reaction"]
        return random.choice([None, {random.choice(kinds): random.randint(-3, 3)}])

    def power(number, wait):
        formula = {key: random.choice([None, "d8", "2d6 + rank"]) for key in ("damage", "heal")}
        fields = {"difficulty": random.choice([None, 12]), "aimed": random.random() < 0.5, "bonus": bonus()}
        return (
            {"name": f"P{number}", wait: random.randint(0, 2), "rounds": random.randint(1, 3)}
            | formula
            | fields
        )

    skills = [
        sword(
            name=f"S{number}",
            kind=kind,
            rank=random.randint(-1, 5),
            attacks=random.randint(0, 3),
            bonus=bonus(),
        )
        for number, kind in enumerate(
            random.choices(["combat", "combat", "magic", "other"], k=random.randint(0, 3))
        )
    ]
    return fighter(
        name,
        name[0],
        life=random.randint(1, 12),
        **{key: random.randint(-1, 3) for key in ("armor", "dexterity_primary", "intelligence_secondary")},
        skills=skills,
        irns=[power(number, "delay") for number in range(random.randint(0, 2))],
        spells=[power(number, "casting_time") for number in range(random.randint(0, 3))],
    )


def test_the_rules_accept_every_step_of_the_tactics_whatever_the_sheets():
    taken = set()
    for seed in range(120):
        random = Random(seed)
        table = Table(
            *(random_entrant(random, name) for name in ("A1", "A2", "B1", "B2", "C1")),
            parry_cost=random.choice(["action", "free"]),
            extra_strike=random.choice(["once_per_round", "every_pass"]),
            damage_breaks_casting=random.random() < 0.5,
        )
        if seed % 2:
            table.begin(surprised={"A": random.choice(["sits_out", "helpless"])})
        taken |= {command.do for command, _ in Playouts(Trial("irn", table.fight, seed)).steps(0)}
    assert taken >= {"begin_round", "attack", "irn", "cast", "done", "end_round"}


@pytest.mark.parametrize("under_way", [False, True])
def test_one_more_wolf_lowers_the_chance_and_one_fewer_raises_it(under_way):
    wolf = weakling("Wolf", "Pack")
    table = Table(weakling("Ann", life=20), wolf._replace(id="Wolf 1"), wolf._replace(id="Wolf 2"))
    fight = table.begin().fight if under_way else table.fight
    _, wolves = forecasts.troops_of(fight)
    fewer, same, more = (played(fight, 80, counts=[(wolves, count)]) for count in (1, 2, 3))
    assert fewer.tally.wins["Ann"] > same.tally.wins["Ann"] > more.tally.wins["Ann"]
    assert [member.id for member in more.members] == ["Ann", "Wolf 1", "Wolf 2", "Wolf 3"]


def test_a_fight_with_one_side_or_one_that_has_ended_is_refused():
    duel = Table(fighter("Ann"), fighter("Bob"))
    with pytest.raises(Refused, match="one_side"):
        forecasts.prepare(IRN, duel.fight, 0, [(forecasts.troops_of(duel.fight)[1], 0)])
    with pytest.raises(Refused, match="fight_over"):
        forecasts.prepare(IRN, duel.do("end_fight").fight, 0)


def test_wilsons_interval_has_its_textbook_values():
    forecast = forecasts.Forecast(None, (), Tally(100))
    assert forecast.interval(50) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert forecast.interval(0) == pytest.approx((0, 0.0370), abs=1e-4)


def test_a_prepared_encounter_starts_from_the_partys_wounds_and_nothing_is_written(tmp_path):
    with Campaign.create(tmp_path / "a.gmcampaign", "irn", "") as campaign:
        ann, bob = campaign.roster.add_many([fighter("Ann", kind="pc").sheet, fighter("Bob").sheet])
        id = campaign.encounters.add("Duel", [Group(sheet_id=ann, side="A"), Group(sheet_id=bob, side="B")])

        def life_of_ann():
            before = campaign.path.read_bytes()
            fight = forecasts.fight_of_encounter(campaign, id)
            assert campaign.path.read_bytes() == before
            return fight.who["Ann"].life

        assert life_of_ann() == 20
        campaign.party().do(RULESET.command("set_life", target="Ann", life=3), ScriptedAnswers(Random()))
        campaign.roster.add(fighter("Cat", kind="pc").sheet)
        assert life_of_ann() == 3
        assert list(campaign.party().fight.who) == ["Ann", "Cat"]


def test_one_fewer_takes_away_one_who_still_stands():
    wolf = weakling("Wolf", "Pack")
    table = Table(weakling("Ann"), wolf._replace(id="Wolf 1"), wolf._replace(id="Wolf 2"))
    fight = table.do("set_life", target="Wolf 2", life=0).fight
    assert played(fight, 5, counts=[(forecasts.troops_of(fight)[1], 1)]).tally.wins == {"Ann": 5}
