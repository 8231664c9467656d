"""What the players' view says of heroes and of the last rolls, and how it words a secret power."""

from random import Random

import pytest

from database import sheets
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.services.viewers.audience import masked_key
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.services.viewers.viewer import SCREEN
from gm_assistant.text.catalog import LANGUAGES, pieces, template
from gm_assistant.text.secrecy import declared
from tests.services.night import BARON, HERO, do, edit, new_campaign, start


@pytest.fixture
def fight(tmp_path):
    with new_campaign(tmp_path / "night.db") as campaign:
        sword = {"name": "Sword", "attacks": 2, "damage": "3"}
        mana = {"counters": {"Mana": 4}, "maxima": {"Mana": 12}, "dexterity_primary": 2}
        edit(campaign, HERO, skills=[sword | {"rank": 4}], **mana)
        edit(campaign, BARON, skills=[sword | {"rank": 700}], armor=1, **mana)
        fight = start(campaign)
        do(fight, "begin_round")
        yield fight


def strike(fight, actor, target, dice):
    command = fight.system.ruleset.command("attack", actor=actor, target=target, defense="dodge")
    fight.do(command, ScriptedAnswers(Random(0), dice), force=True)


def test_a_hero_has_meters_and_counters_and_a_foe_has_neither(fight):
    strike(fight, "Baron", "Hero", {})
    rows = {row.name: row for row in player_view(fight).rows}
    assert (rows["Hero"].meters, rows["Hero"].counters) == (
        (("Actions", 2, 2), ("Dodge", 1, 2)),
        ("Mana 4 / 12",),
    )
    assert rows["Baron"].meters == rows["Baron"].counters == ()


def test_results_have_a_heros_total_and_a_foes_bare_die(fight):
    strike(fight, "Baron", "Hero", {"Baron": [11], "Hero": [5]})
    do(fight, "wait", actor="Bandit")
    strike(fight, "Hero", "Baron", {"Hero": [17], "Baron": [2]})
    view = player_view(fight)
    assert view.results[0].dice == ("Hero: die 17, total 21", "Baron: die 2")
    assert view.results[1].dice[0] == "Baron: die 11"
    assert "711" not in repr(view) and "waits" not in repr(view)
    assert player_view(fight, SCREEN._replace(language="ru")).results[0].dice[1] == "Baron: кубик 2"


def test_a_portrait_is_read_once_until_it_changes(fight, monkeypatch):
    player_view(fight)
    read, reads = sheets.portrait, []
    monkeypatch.setattr(sheets, "portrait", lambda sql, id: reads.append(id) or read(sql, id))
    fight.campaign.roster.set_portrait(HERO, b"face")
    for _ in range(3):
        assert b"face" in [row.portrait for row in player_view(fight).rows]
    assert reads == [HERO]


def fields(key, code):
    texts = (template(it, code) or "" for it in (key, f"{key}_detail"))
    return {field for text in texts for _, field, _ in pieces(text) if field}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_event_that_names_a_power_has_a_sentence_without_it(code):
    shown = [
        f"{name}.{key}" for name, keys in declared().items() for key, seen in keys.items() if seen != "gm"
    ]
    naming = [key for key in shown if "power" in fields(key, code)]
    assert len(naming) > 30
    assert [key for key in naming if not template(masked_key(key), code)] == []
    for key in naming:
        # These two leave their actor unsaid, but carry one.
        unsaid = {"actor"} if key in ("irn.power_works", "irn.power_fails") else set()
        assert fields(masked_key(key), code) <= (fields(key, code) - {"power"}) | unsaid
