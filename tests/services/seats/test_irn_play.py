import pytest

from gm_assistant.services.session.foes import Foes
from tests.services.seats.fights import irn, round_of, strike_at_mira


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


def test_one_with_nothing_to_roll_only_declares(sit_down):
    table = sit_down(irn(), "Mira", "Zlata")
    mira, zlata = table.phones
    zlata.pick("way", "Storm")
    assert table.waited == {"Mira": "declares and rolls", "Zlata": "declares"}
    mira.language = "ru"
    assert mira.card["notes"] == ["Ещё не готовы: вы, Zlata."]
    zlata.press("ready")
    mira.roll(17)
    assert mira.card["notes"] == ["Готовы: Zlata. Ждём Мастера."]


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


@pytest.mark.parametrize(
    ("damage", "total", "never"), [("d1000", 731, 1001), ("20d20", 305, 19), ("d100!", 250, 200)]
)
def test_a_total_of_hundreds_can_be_given(sit_down, damage, total, never):
    table = sit_down(irn(round_of("Mira")).replace("2d6 + 1", damage), "Mira")
    (mira,) = table.phones
    mira.press()
    mira.roll(20)
    (die,) = mira.card["roll"]["dice"]
    assert max(die.get("faces") or [die["sides"]]) >= total
    assert not mira.send(roll=mira.card["roll"]["name"], faces=[never])["ok"]
    mira.roll(total)
    assert table.fight.who["Thug"].life == 777 - total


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


def test_the_card_tells_what_came_of_ones_own_dice(sit_down):
    table = sit_down(irn(round_of("Mira")), "Mira", "Zlata")
    mira, zlata = table.phones
    mira.press()
    mira.roll(20)
    mira.roll(1, 2)
    assert mira.card["notes"] == ["Mira hits Thug: −4"]
    assert "hits" not in zlata.text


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
