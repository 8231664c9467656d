import pytest

from database.errors import StorageError
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.session.foes import Foes
from tests.services.seats.fights import irn, round_of


def test_everyone_declares_and_rolls_at_once_and_one_key_begins_the_round(sit_down):
    table = sit_down(irn(), "Mira", "Zlata")
    mira, zlata = table.phones
    assert (mira.card["title"], mira.card["roll"]["title"]) == ("Round 1: declare", "Reaction: d20 + 7")
    assert set(table.waited) == {"Mira", "Zlata"}
    before = mira.card["id"]
    zlata.pick("way", "Storm")
    zlata.pick("targets", "Thug")
    zlata.press("ready")
    assert mira.card["id"] == before
    assert mira.card["notes"] == ["Ready: Zlata. Waiting for: you."]
    mira.pick("way", "Bow")
    mira.roll(17)
    assert (table.fight.round, mira.kind, table.waited) == (0, "wait", {})
    table.enter()
    who = table.fight.who
    assert (who["Mira"].skill.name, who["Mira"].now.reaction) == ("Bow", 23)
    assert (who["Zlata"].casting.power.name, who["Zlata"].casting.targets) == ("Storm", {"Thug": "whole"})


def test_the_gm_may_give_that_key_ahead(sit_down):
    table = sit_down(irn(), "Mira", "Zlata")
    table.enter()
    table.phones[0].roll(3)
    assert table.fight.round == 0
    table.phones[1].roll()
    assert table.fight.round == 1


def test_declaring_leaves_what_the_gm_is_typing(sit_down):
    table = sit_down(irn(), "Mira", "Zlata")
    table.composer.choose("note")
    table.composer.pick("text", "The mill bur")
    table.phones[0].pick("way", "Bow")
    table.phones[0].roll(17)
    table.phones[1].roll(2)
    assert table.composer.plan.command.text == "The mill bur"
    table.enter()
    table.enter()
    assert table.fight.who["Mira"].now.reaction == 23


def test_a_spell_that_cannot_be_paid_for_is_not_declared(sit_down):
    table = sit_down(irn(), "Zlata")
    (zlata,) = table.phones
    doom = next(it["key"] for it in zlata.group("way")["options"] if "Doom" in it["label"])
    reply = zlata.send(group=zlata.group("way")["name"], value=doom)
    assert not reply["ok"] and "Mana" in reply["says"]
    assert not table.composer.reasons


def test_a_strike_with_real_dice_takes_no_key(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    assert (mira.card["title"], table.waited) == ("Your turn", {"Mira": "has the turn"})
    assert mira.labels("action") == ["Strike", "Irn", "Use", "Wait", "Done"]
    assert (mira.labels("target"), mira.button("go")["label"]) == (["Thug"], "Strike: Thug")
    mira.press()
    assert (mira.card["title"], mira.card["roll"]["dice"]) == ("Attack: d20 + 3", [{"sides": 20}])
    assert not mira.send(roll=mira.card["roll"]["name"], faces=[21])["ok"]
    mira.roll(20)
    assert mira.card["roll"]["dice"] == [{"sides": 6}] * 2
    mira.roll(6, 5)
    assert table.fight.who["Thug"].life == 777 - 12


def test_whole_rounds_from_seats_and_the_foes_key(sit_down):
    table = sit_down(irn(), "Mira", "Zlata")
    keys = 0
    while table.fight.round < 4:
        table.let_them_play()
        keys += 1
        if table.fight.turn:
            assert Foes(table.composer).play() or table.composer.foes_wait
        else:
            table.enter()
    done = [(it.direction["do"], it.direction.get("actor")) for it in table.play.history.entries()]
    assert done.count(("attack", "Mira")) == 3 and ("cast", "Zlata") in done
    assert keys <= 4 * 4
    assert "Secret" not in str([phone.read for phone in table.phones])


def test_foes_wait_for_a_seated_defender_and_go_on(sit_down):
    table = sit_down(irn(round_of("Thug", "Secret Lurker")), "Mira", "Zlata")
    assert Foes(table.composer).play() == 0
    assert len(table.waited) == 1
    while table.fight.turn in ("Thug", "Secret Lurker"):
        assert any(phone.play_on() for phone in table.phones)
    assert table.fight.who["Secret Lurker"].now.had_turn


def strike_at_mira(table, by="Thug"):
    table.composer.select(by)
    table.composer.choose("attack")
    table.composer.pick("target", {"Mira": "whole"})
    table.enter()


def test_the_gms_strike_asks_the_defender(sit_down):
    table = sit_down(irn(round_of("Thug")), "Mira", "Zlata")
    mira, zlata = table.phones
    strike_at_mira(table)
    assert (mira.card["title"], zlata.kind) == ("Thug strikes at you", "wait")
    assert mira.labels("defense") == ["Dodge", "Parry", "Nothing"]
    assert not zlata.send(card=mira.card["id"], group=mira.group("defense")["name"], value="x")["ok"]
    mira.pick("defense", "Parry")
    mira.roll(20)
    assert (table.last["defense"], table.last["dice"]["Mira"]) == ("parry", [20])


def test_a_hidden_attacker_is_someone(sit_down):
    table = sit_down(irn(round_of("Secret Lurker")), "Mira")
    strike_at_mira(table, "Secret Lurker")
    assert table.phones[0].card["title"] == "Someone strikes at you"
    table.phones[0].pick("defense", "Dodge")
    assert "Secret" not in str([table.phones[0].card, table.phones[0].read])


def test_the_gm_answers_for_a_dead_phone(sit_down):
    table = sit_down(irn(round_of("Thug")), "Mira")
    (mira,) = table.phones
    strike_at_mira(table)
    asked = mira.card
    table.composer.pick("defense:Mira", "none")
    table.enter()
    assert table.last["do"] == "attack" and "Mira" not in table.last["dice"]
    group = asked["groups"][0]
    reply = mira.send(card=asked["id"], group=group["name"], value=group["options"][0]["key"])
    assert reply == {"ok": False, "says": "The fight has moved on since this was asked. Look again."}


def test_an_answer_after_an_undo_is_refused(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    asked = mira.card["id"]
    mira.do("wait")
    mira.press()
    table.composer.undo()
    cursor = table.play.history.cursor
    assert mira.kind == "turn"
    assert "moved on" in mira.send(card=asked, button="go")["says"]
    assert table.play.history.cursor == cursor


def test_an_undone_strike_can_be_made_anew_from_the_phone(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    mira.press()
    mira.roll(1)
    table.composer.undo()
    mira.press()
    mira.roll(19)
    assert table.composer.midway or table.last["dice"]["Mira"] == [19]


def test_each_target_of_a_spell_says_if_they_dodge(sit_down):
    table = sit_down(irn(round_of("Thug")), "Mira", "Zlata")
    mira, zlata = table.phones
    table.composer.choose("cast")
    table.composer.pick("targets", {"Mira": "whole", "Zlata": "whole"})
    table.enter()
    assert mira.card["title"] == zlata.card["title"] == "Who dodges a secret power?"
    asked = zlata.card["id"]
    mira.pick("answer", "I do not")
    assert (mira.kind, zlata.card["id"]) == ("wait", asked)
    zlata.pick("answer", "I do")
    assert (mira.kind, zlata.kind) == ("wait", "roll")
    zlata.roll(20)
    assert table.fight.who["Mira"].life == 59
    assert table.last["dice"]["Zlata"] == [20]


def test_a_step_waits_while_the_gm_types_and_then_goes_in(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    table.composer.choose("note")
    table.composer.pick("text", "Rain")
    mira.press()
    assert (mira.kind, table.composer.plan.command.text) == ("proposed", "Rain")
    table.enter()
    assert (table.last["do"], mira.kind, table.players.proposals) == ("note", "roll", [])


def test_a_step_with_no_question_passes_beside_the_gms_form(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    table.composer.choose("note")
    table.composer.pick("text", "Rain")
    table.phones[0].do("done")
    table.phones[0].press()
    assert (table.last["do"], table.composer.plan.command.text) == ("done", "Rain")


def test_steps_may_wait_for_the_gms_key_or_no(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    table.players.steps_wait = True
    mira.press()
    assert [(it.place.name, it.what) for it in table.players.proposals] == [("Mira", "Strike: Thug")]
    table.players.decline()
    assert mira.card["notes"][0] == "The GM has said no to your step."
    mira.press()
    mira.press("withdraw")
    assert not table.players.proposals
    mira.press()
    table.players.approve()
    mira.roll(1)
    assert table.last["do"] == "attack"


def test_a_waiting_step_lapses_when_the_gm_takes_that_turn(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    table.players.steps_wait = True
    table.phones[0].press()
    table.composer.choose("done")
    table.enter()
    assert not table.players.proposals
    assert "moved on" in table.phones[0].card["notes"][0]


def test_a_step_that_the_gm_sets_aside_is_told_of(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    table.phones[0].press()
    table.composer.choose("note")
    assert "set your step aside" in table.phones[0].card["notes"][0]


def test_an_improvised_action_is_only_a_suggestion(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    mira.do("improvise")
    assert {it["name"] for it in mira.card["groups"]} == {"action", "targets", "note", "cost"}
    mira.must(group="note", value="I swing on the <b>rope</b>")
    mira.press()
    table.players.approve()
    assert table.last["do"] == "begin_round"
    assert table.composer.plan.command.note == "I swing on the <b>rope</b>"


def test_an_other_action_out_of_turn(sit_down):
    table = sit_down(irn(round_of("Thug")), "Mira")
    (mira,) = table.phones
    mira.press("open")
    assert not {"Strike", "Wait", "Done"} & set(mira.labels("action"))
    mira.do("act")
    mira.press()
    assert (table.last["do"], table.last["actor"], table.fight.turn) == ("act", "Mira", "Thug")


def test_a_potion_between_fights(sit_down):
    table = sit_down(irn('{ do = "set_life", target = "Mira", life = 5 }', '{ do = "end_fight" }'), "Mira")
    (mira,) = table.phones
    assert mira.card["title"] == "The fight is over"
    party = table.play.campaign.party()
    table.players.show(party)
    mira.do("use")
    mira.press()
    mira.roll(4, 3)
    assert party.fight.who["Mira"].life == 12
    assert "Thug" not in str(mira.read)


def test_a_russian_phone_leaves_the_gms_form_in_english(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    mira.language = "ru"
    mira.press()
    assert mira.card["title"].startswith("Атака") and mira.card["notes"] == ["Mira: Удар → Thug"]
    assert table.composer.plan.action.label == "Strike"


def test_a_player_moves_their_own_token_and_minds_the_walls(sit_down):
    table = sit_down(irn(on_map=True), "Mira")
    (mira,) = table.phones
    preview = mira.drag("Mira", (3, 1), commit=False)
    assert preview["move"] == {"path": [[3, 5], [3, 1]], "label": "Move 4", "refused": ""}
    assert table.fight.who["Mira"].at == (3, 5)
    assert not mira.drag("Zlata", (3, 9))["ok"]
    assert "wall" in mira.drag("Mira", (12, 1))["says"].lower()
    assert mira.drag("Mira", (3, 1))["ok"]
    assert table.fight.who["Mira"].at == (3, 1)


def test_a_drag_does_not_find_a_hidden_one(sit_down):
    table = sit_down(irn(round_of("Mira"), on_map=True), "Mira")
    (mira,) = table.phones
    assert mira.drag("Mira", (7, 5), commit=False)["move"]["refused"]
    assert not mira.drag("Mira", (5, 5), commit=False)["move"]["refused"]
    assert mira.drag("Mira", (5, 5))["ok"]
    assert (mira.kind, table.fight.who["Mira"].at) == ("proposed", (3, 5))
    table.players.approve()
    with pytest.raises(Refused):
        table.enter()
    assert "Secret" not in str(mira.read)


def test_a_drag_does_not_feel_for_walls_under_the_fog(sit_down):
    steps = '{ do = "set_fog", mode = "brush" }', '{ do = "paint_fog", points = [[3, 5]], radius = 3 }'
    (mira,) = sit_down(irn(*steps, on_map=True), "Mira").phones
    said = {mira.drag("Mira", (x, 1), commit=False)["move"]["refused"] for x in (9, 11)}
    assert said == {"You cannot see the way there"}
    assert mira.drag("Mira", (3, 3))["ok"]


def test_a_blast_catches_a_hidden_one_and_does_not_say_so(sit_down):
    table = sit_down(irn(round_of("Zlata"), on_map=True), "Zlata")
    (zlata,) = table.phones
    zlata.do("cast")
    zlata.pick("power", "Blast")
    zlata.press()
    zlata.roll(4)
    assert table.fight.who["Secret Lurker"].life == 46
    assert "Secret" not in str(zlata.read)


def test_nobody_walks_away_from_an_announced_strike(sit_down):
    table = sit_down(irn(round_of("Thug"), on_map=True), "Mira", "Zlata")
    mira, zlata = table.phones
    strike_at_mira(table)
    assert not mira.drag("Mira", (3, 1))["ok"]
    assert zlata.drag("Zlata", (3, 10))["ok"]
    assert table.fight.who["Zlata"].at == (3, 7)
    mira.pick("defense", "Nothing")
    assert table.fight.who["Zlata"].at == (3, 10)


def test_the_card_tells_what_came_of_ones_own_dice(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira", "Zlata")
    mira, zlata = table.phones
    mira.press()
    mira.roll(20)
    mira.roll(1, 2)
    assert mira.card["notes"] == ["Mira hits Thug: −4"]
    assert not zlata.card["notes"]


def test_a_foe_with_real_dice_is_the_gms_to_answer_for(sit_down):
    table = sit_down(irn('{ do = "mark", target = "Thug", own_dice = true }', round_of("Mira")), "Mira")
    table.phones[0].press()
    table.phones[0].roll(1)
    assert (table.last["do"], table.phones[0].kind) == ("begin_round", "wait")
    table.composer.pick("defense:Thug", "none")
    table.enter()
    assert table.last["dice"] == {"Mira": [1]}


def test_a_landing_spell_asks_its_caster_among_those_they_see(sit_down):
    table = sit_down(irn(), "Zlata")
    (zlata,) = table.phones
    zlata.pick("way", "Storm")
    zlata.press("ready")
    table.composer.dice.lines[0][1].set_face(0, "5")
    table.enter()
    table.composer.choose("end_round")
    table.enter()
    assert zlata.labels("answer") == ["Mira", "Zlata", "Thug"]
    zlata.pick("answer", "Thug")
    zlata.press()
    zlata.roll(6)
    assert (table.fight.who["Thug"].life, table.fight.in_round) == (771, False)


@pytest.mark.parametrize("action", ["done", "attack"])
def test_a_step_that_the_disk_fails_is_left_for_the_gm(sit_down, monkeypatch, action):
    def fail(*_):
        raise StorageError("full")

    table = sit_down(irn(round_of("Mira")), "Mira")
    (mira,) = table.phones
    with monkeypatch.context() as patch:
        patch.setattr(table.play.history, "append", fail)
        mira.do(action)
        mira.press()
        if action == "attack":
            assert "not be stored" in mira.send(roll=mira.card["roll"]["name"], faces=[1])["says"]
            table.composer.pick("defense:Thug", "none")
    table.players.approve()
    assert table.composer.word.key == "seat_play.store_again"
    table.enter()
    assert table.last["do"] == action
