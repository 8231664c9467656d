"""The log gives the life that was gained, whatever healed."""

import pytest

from gm_assistant.services.fights.history import Entry
from gm_assistant.services.session.composing import plan
from gm_assistant.services.viewers.audience import Audience, Disclosure
from gm_assistant.systems.irn import SYSTEM
from gm_assistant.text.records import record_of
from tests.rules.anima.game import ability, apart, light
from tests.rules.irn.table import RULESET, Table, fighter, mage

LIVES = pytest.mark.parametrize(("life", "gained"), [(20, 0), (18, 2), (5, 9)])


@LIVES
@pytest.mark.parametrize("way", ["gm", "spell", "irn", "timed spell"])
def test_in_irn(way, life, gained):
    mend = {"name": "Mend", "heal": "9"}
    table = Table(mage("Ann", mend, mend | {"name": "Slow", "casting_time": 1}, irns=[mend]), fighter("Bob"))
    table.do("set_life", target="Bob", life=life)
    if way == "timed spell":
        table.begin(casts={"Ann": {"spell": "Slow", "targets": ["Bob"]}}).do("end_round")
    elif way == "gm":
        table.do("hurt", targets=["Bob"], amount="9", how="heal")
    else:
        table.begin().do("cast" if way == "spell" else "irn", actor="Ann", targets=["Bob"], **{way: "Mend"})
    assert f"Bob is healed by {gained} · healing 9" in "\n".join(table.log)
    assert table.of("Bob", "life") == life + gained


def test_in_a_rest():
    table = Table(fighter("Ann")).do("set_life", target="Ann", life=18).do("rest", targets=["Ann"], heal="9")
    assert "Ann is healed by 2 · healing 9" in table.log[-1]


@LIVES
def test_in_anima(life, gained):
    def hurt():
        game = apart(light(abilities=[ability(heal=9)]), states={"healing": 9})
        return game.do("set_life", target="Ann", life=life)

    said = f"Ann is healed by {gained} "
    assert said in hurt().do("hurt", targets=["Ann"], amount="9", how="heal").log
    assert said in hurt().do("ability", "Ann", ability="Trick").log
    assert (said in hurt().state("Ann", "healing").begin().log) == bool(gained)


@pytest.mark.parametrize("life", [20, 18, 5])
@pytest.mark.parametrize("shown", ["word", "nothing", "exact"])
def test_the_players_learn_what_a_foe_gained_only_if_they_see_its_life(shown, life):
    table = Table(fighter("Ann", kind="pc"), fighter("Orc")).do("set_life", target="Orc", life=life)
    table.do("hurt", targets=["Ann", "Orc"], amount="9", how="heal")
    entry = Entry(1, [record_of(event) for event in table.events], {}, {})
    lines = Audience(table.fight, Disclosure(life=shown)).lines(entry)
    of_foe = f"Orc is healed by {min(9, 20 - life)}" if shown == "exact" else "Orc is given 9 healing"
    assert [line.text for line in lines] == ["Ann is healed by 0", of_foe]


def rest(table, picked):
    (action,) = (it for it in SYSTEM.presenter.actions(table.fight, "") if it.id == "rest")
    return plan(RULESET, table.fight, action, picked)


def test_a_rest_is_the_partys_unless_the_gm_names_others():
    table = Table(fighter("Ann", "Party", kind="pc"), fighter("Guide", "Party"), fighter("Orc", "Foes"))
    made = rest(table, {})
    assert made.command.targets == ("Ann", "Guide")
    assert made.form.remarks == ["Not of the party, so not resting: Orc"]
    assert rest(table, {"targets": {"Orc": "whole"}}).command.targets == ("Orc",)


def test_with_no_player_character_everyone_rests():
    assert rest(Table(fighter("Ann"), fighter("Orc")), {}).command.targets == ("Ann", "Orc")
