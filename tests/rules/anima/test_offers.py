"""The actions as the fight screen gets them, and the demo."""

from random import Random

import pytest

from gm_assistant.rules.anima.contact import engaged_with
from gm_assistant.rules.anima.sheet import ABILITY_ACTIONS, POWERS
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.services.session.composing import plan
from gm_assistant.services.transfer.demos import demo_scenario
from gm_assistant.services.transfer.scenarios import rehearse
from gm_assistant.systems.anima import SYSTEM
from gm_assistant.text.catalog import LANGUAGES, set_language
from gm_assistant.text.records import record_of
from gm_assistant.text.sentences import line_of, reasons_text, say
from gm_assistant.views.anima.sides import reminders, standings
from gm_assistant.views.core.form import RESERVED_KEYS, FlagPick, OptionPick, TargetPick
from tests.rules.anima.game import RULESET, ability, apart, dark, light, melee

PRESENTER = SYSTEM.presenter


def planned(fight, actor, id, **picked):
    action = next(it for it in PRESENTER.actions(fight, actor) if it.id == id)
    return plan(RULESET, fight, action, picked)


def test_melee_on_someone_not_in_contact_offers_to_mark_it():
    made = planned(apart().fight, "Ann", "attack")
    assert (made.command.contact, made.reasons) == (True, [])
    assert not planned(apart(light(range=9)).fight, "Ann", "attack").command.contact


def test_dropping_a_row_on_another_makes_or_breaks_contact():
    assert [PRESENTER.dropped(game.fight, "Bob", "Ann").do for game in (apart(), melee())] == [
        "contact",
        "separate",
    ]


def test_the_chance_to_resist_is_shown_beforehand():
    fight = apart(light(abilities=[ability(state="slow", difficulty=17)]), dark("Cat", resistance=8)).fight
    made = planned(fight, "Ann", "ability", targets={"Bob": "whole", "Cat": "whole"})
    assert made.form.remarks[1:] == ["Bob resists: 30%", "Cat resists: 10%"]


def test_a_preselected_form_takes_no_actions_key():
    tricks = [ability(action, action=action, area=True) for action in ABILITY_ACTIONS]
    cast = (
        light(range=9, powers=["stealth"], abilities=tricks),
        dark(abilities=tricks),
        dark("Spy", hidden=True),
    )
    for fight in (apart(*cast).fight, melee(*cast).fight):
        taken = [*RESERVED_KEYS, *(action.key for action in PRESENTER.actions(fight, "Ann"))]
        for id in ("attack", "charge", "move"):
            picks = planned(fight, "Ann", id).form.picks
            keys = [it.key for pick in picks for it in (pick, *getattr(pick, "options", ())) if it.key]
            assert len({*keys, *taken}) == len(keys) + len(taken)


def test_the_demo_has_every_power_and_even_parties():
    demo = demo_scenario("anima")
    sheets = [entrant.sheet for entrant in demo.characters]
    assert {power for sheet in sheets for power in sheet.powers} == set(POWERS) - {"damage_resistance"}
    assert {it.action for sheet in sheets for it in sheet.abilities} == set(ABILITY_ACTIONS)
    assert RULESET.snapshot(rehearse(demo, 0))["levels"] == {"Lanterns": 190, "Drowned": 190}


def picked_at_random(fight, action, random):
    picked = {}
    for _ in range(3):
        for pick in plan(RULESET, fight, action, picked).form.picks:
            if pick.name in picked or (random.random() < 0.6 and not getattr(pick, "required", False)):
                continue
            if isinstance(pick, OptionPick):
                picked[pick.name] = random.choice(pick.options).value
                assert all(say(option.label) for option in pick.options)
            elif isinstance(pick, FlagPick):
                picked[pick.name] = not pick.value
            elif isinstance(pick, TargetPick):
                among = list(pick.among or fight.who)
                named = random.sample(among, min(len(among), 2) if pick.many else 1)
                picked[pick.name] = dict.fromkeys(named, "whole")
            else:
                picked[pick.name] = str(random.randint(1, 9))
    return plan(RULESET, fight, action, picked)


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_is_picked_the_game_stays_sound_and_can_be_worded(language):
    set_language(language)
    random, fight = Random(language), rehearse(demo_scenario("anima"), 0)
    for _ in range(700):
        actor = random.choice([fight.turn, fight.turn, random.choice(list(fight.who))])
        offered = [
            it for it in PRESENTER.actions(fight, actor) if it.id not in ("end_fight", "leave", "mark")
        ]
        made = picked_at_random(fight, random.choice(offered), random)
        said = [reasons_text(made.reasons), *reminders(fight), *PRESENTER.heading(fight)]
        if made.forcible and (not made.reasons or random.random() < 0.3):
            RULESET.odds(fight, made.command, {})
            step = RULESET.run(fight, made.command, ScriptedAnswers(random), force=bool(made.reasons))
            fight = step.fight
            said += [str(line_of(record_of(event))) for event in step.events]
            assert step.events
        assert "anima" not in " ".join(said)
        assert [row.side for row in standings(fight) if row.to_act] == ([fight.side] if fight.side else [])
        assert not fight.round or bool(fight.side) == any(not one.activated for one in fight.standing())
        for one in fight.who.values():
            assert one.ap >= 0
            assert one.life or not (
                one.ap or one.states or one.hidden or PRESENTER.row(fight, one.id).chips[len(one.cards) :]
            )
            assert all(one in engaged_with(fight, other) for other in engaged_with(fight, one))
            for effect in one.effects:
                assert (
                    effect.until != "upkeep"
                    or effect.upkeep in RULESET.snapshot(fight)["who"][effect.source]["upkeep"]
                )
