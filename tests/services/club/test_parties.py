from random import Random

import pytest

from gm_assistant.formats.scenario import read_scenario
from gm_assistant.rules.anima.parties import Member, Party, breaches
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.club.games import start_game
from gm_assistant.services.club.parties import Parties
from gm_assistant.services.transfer import importing
from gm_assistant.services.transfer.scenarios import export_scenario, rehearse
from gm_assistant.services.viewers.audience import Disclosure, set_disclosure
from gm_assistant.services.viewers.player_view import player_view
from gm_assistant.services.viewers.summary_view import summary_view
from gm_assistant.text.catalog import speaking
from gm_assistant.text.sentences import say
from gm_assistant.views.core.form import Form
from tests.services.club.catalogue import club, import_into


@pytest.fixture
def parties(tmp_path):
    with club(tmp_path / "club.gmcampaign") as campaign:
        yield Parties(campaign)


def party(parties, *members, name="Red", **fields):
    """A member is `Name`, or `Name+Addition+Addition`."""
    ids = {sheet.name: id for id, sheet in parties.sheets.items()}
    names = {it.title: it.name for it in parties.additions.values()}
    split = (member.split("+") for member in members)
    listed = [Member(sheet_id=ids[who], additions=[names[it] for it in added]) for who, *added in split]
    return Party(name=name, members=listed, **fields)


def take(play, do, dice=None, **fields):
    play.do(play.system.ruleset.command(do, **fields), ScriptedAnswers(Random(1), dice))


@pytest.fixture
def play(parties):
    red = party(parties, "Warden+Tin Crown", "Stoker+Lucky Spoon", additions=["Fog Bank"])
    blue = party(parties, "Stoker", "Porter", name="Blue")
    play = start_game(parties.campaign, [parties.muster(red), parties.muster(blue)])
    take(play, "begin_turn", {"Red": [1], "Blue": [9]})
    return play


def test_a_catalogue_brings_its_cards_upgrades_and_pilots(parties):
    assert {it.title: (it.kind, it.only_for, it.points, it.levels) for it in parties.additions.values()} == {
        "Tin Crown": ("upgrade", "Warden", 0, 5),
        "Mabel": ("pilot", "Boiler", 0, 10),
        "Otto": ("pilot", "Boiler", 0, 0),
        "Fog Bank": ("plot", "", 10, 0),
        "Lucky Spoon": ("equipment", "", 5, 0),
        "Gold Kettle": ("equipment", "", 40, 0),
        "Choir": ("organization", "Church", 0, 0),
    }


def test_the_cards_go_with_their_import_and_come_even_if_every_sheet_is_skipped(parties):
    campaign = parties.campaign
    importing.take_back(campaign)
    assert not Parties(campaign).additions
    import_into(campaign, "skip")
    assert Parties(campaign).additions == parties.additions


def test_a_pilot_gives_recovery_powers_and_levels_and_replaces_another(parties):
    (member,) = party(parties, "Boiler+Otto").members
    sheet = parties.recruit(parties.given(member, parties.additions["Mabel · Boiler"])).sheet()
    assert (sheet.level, sheet.recovery, sheet.powers) == (60, 4, ("initiative", "pathfinder"))


@pytest.mark.parametrize(
    ("size", "members", "cards", "broken"),
    [
        (100, ["Warden", "Stoker+Lucky Spoon"], ["Fog Bank"], []),
        (100, ["Warden", "Stoker+Gold Kettle"], [], ["points"]),
        (100, ["Warden", "Boiler+Mabel"], [], ["levels"]),
        (300, ["Warden", "Stoker", "Tinker"], [], []),
        (300, ["Marshal", "Stoker"], [], ["mixed"]),
        (300, ["Warden", "Boiler+Otto", "Marshal"], [], []),
        (300, ["Warden", "Warden"], [], ["twice"]),
        (300, ["Porter", "Porter"], ["Choir · Church"], []),
        (300, ["Porter", "Warden"], ["Choir · Church"], ["organization"]),
        (200, ["Porter", "Porter"], [], ["agents"]),
        (300, ["Marshal", "Warden+Tin Crown"], [], ["leaders"]),
        (300, ["Boiler"], [], ["pilot"]),
    ],
)
def test_each_limit_is_pointed_out(parties, size, members, cards, broken):
    found = list(
        breaches(parties.rules, parties.muster(party(parties, *members, size=size, additions=cards)))
    )
    assert [it.key.rpartition("_")[2] for it in found] == broken
    with speaking("ru"):
        assert not any("anima" in say(it) for it in found)


def test_a_party_is_saved_and_names_a_member_who_was_deleted(parties):
    red, campaign = party(parties, "Warden", "Stoker"), parties.campaign
    parties.replace(None, red)
    with pytest.raises(Refused):
        parties.replace(None, Party(name="Red"))
    campaign.roster.delete(red.members[0].sheet_id)
    campaign.close()
    with Campaign.open(campaign.path) as reopened:
        later = Parties(reopened)
        assert later.saved() == [red]
        assert (later.muster(red).missing, later.muster(red).levels) == (("Warden",), 45)


def test_the_printed_cards_have_nothing_doubled(parties):
    red = party(parties, "Warden+Tin Crown", "Porter", "Porter", "Stoker+Lucky Spoon", additions=["Fog Bank"])
    printed = [(it.sheet.name, [card.name for card in it.sheet.cards]) for it in parties.to_print(red)]
    assert printed == [("Warden", ["Fog Bank"]), ("Porter", []), ("Stoker", ["Lucky Spoon"])]


def test_a_game_has_both_parties_with_their_cards_and_keeps_an_upgrade_past_an_edit(play, parties):
    fight, roster = play.fight, parties.campaign.roster
    assert [(it.id, it.side) for it in fight.who.values()] == [
        *(("Warden", "Red"), ("Stoker", "Red"), ("Stoker 2", "Blue"), ("Porter", "Blue"))
    ]
    assert [it.name for it in (*fight.who["Stoker"].hand, *fight.side_cards["Red"])] == [
        "Lucky Spoon",
        "Fog Bank",
    ]
    roster.save_many({id: sheet.but(notes="Painted") for id, sheet in parties.sheets.items()})
    parties.campaign.catch_up(play)
    assert play.fight.who["Warden"].has("flight")
    assert [it.name for it in play.fight.who["Stoker"].hand] == ["Lucky Spoon"]


def test_both_players_see_life_ap_and_the_side_to_act_but_no_cards(play):
    view = player_view(play)
    assert {(row.life, row.meters[0].left) for row in view.rows} == {("14 / 14", 4)}
    assert [(it.side, it.points, it.to_act) for it in view.scores] == [
        ("Red", 100, False),
        ("Blue", 65, True),
    ]
    assert "Spoon" not in repr(view)
    assert "Fog" not in repr(view)
    take(play, "mark", target="Porter", gm_only=True)
    assert [(it.points, it.of_points, it.to_act) for it in player_view(play).scores][1] == (45, 45, False)


def test_what_the_gm_chose_to_hide_stays_hidden_between_equals(play):
    set_disclosure(play.campaign, Disclosure(life="word"))
    assert {row.life for row in player_view(play).rows} == {"unhurt"}


def test_the_leader_is_preselected_and_the_result_has_the_line_ups_and_the_score(play):
    take(play, "set_life", target="Warden", life=0)
    (ending,) = (it for it in play.system.presenter.actions(play.fight, "") if it.id == "end_fight")
    assert ending.plan(Form({})).winner == "Blue"
    take(play, "end_fight", winner="Blue")
    view = summary_view(play)
    assert [(it.points, it.of_points, it.wins) for it in view.scores] == [(45, 100, False), (65, 65, True)]
    assert [(row.name, row.points, row.down) for row in view.rows][:2] == [
        ("Warden", 55, True),
        ("Stoker", 45, False),
    ]


def test_a_carried_card_that_is_understood_is_applied_and_the_sides_own_are_named_in_the_forms(parties):
    red = party(parties, "Warden+Gold Kettle", additions=["Fog Bank"])
    play = start_game(parties.campaign, [parties.muster(red)] * 2)
    assert play.fight.sides() == ["Red", "Red 2"]
    assert play.system.ruleset.armor(play.fight, "Warden").value == 3
    form = Form({})
    next(it for it in play.system.presenter.actions(play.fight, "") if it.id == "begin_turn").plan(form)
    assert "Red: Fog Bank" in repr(vars(form))


def test_a_game_of_parties_can_be_exported_and_played_again(play, tmp_path):
    (tmp_path / "game.toml").write_text(export_scenario(play), "utf-8")
    again = rehearse(read_scenario(tmp_path / "game.toml"))
    assert again.side_cards == play.fight.side_cards
    assert [it.hand for it in again.who.values()] == [it.hand for it in play.fight.who.values()]
