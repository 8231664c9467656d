import pytest

from gm_assistant.formats.battlescribe.abilities import parse
from gm_assistant.formats.files import BadFile
from gm_assistant.rules.anima.sheet import Ability, Card
from tests.formats.rosters.support import read, said, zipped


def profile(name, kind, **values):
    cells = "".join(f'<characteristic name="{key}">{text}</characteristic>' for key, text in values.items())
    return f'<profile name="{name}" typeName="{kind}"><characteristics>{cells}</characteristics></profile>'


def stats(name, **changes):
    usual = {"At": 5, "Dm": 3, "Df": 9, "Ar": 1, "LP": 14, "Re": 11, "Mo": "6/10", "AP": "2/5"}
    return profile(name, "Characters", **usual | changes)


def levels(number):
    return f'<costs><cost name="Levels" value="{number}"/><cost name="Advantage Pts" value="2"/></costs>'


def rule_link(id, modifier=""):
    added = f'<modifiers><modifier type="append" field="name" {modifier}/></modifiers>' if modifier else ""
    return f'<infoLink name="{id}" targetId="{id}" type="rule">{added}</infoLink>'


BOLT = "Distance (14 inches). +1 Attack. When it wounds an enemy, that unit gets Slow Lv2. Effect 13."
WARDEN = f"""
<selectionEntry id="warden" name="Lamp Warden" type="model">
  <profiles>
    {stats("Lamp Warden", Dm="3/7", AP="Varies/5")}
    {profile("ooo — Wick Bolt (Magic, Ranged Attack)", "Special Abilities", Description=BOLT)}
    {profile("oo — Stealth (Subterfuge, Effect)", "Special Abilities", Description="Snuffs the lamp.")}
    {profile("Night Owl", "Powers", Description="Never sleeps &amp; never yawns.")}
  </profiles>
  <infoLinks>
    {rule_link("fly")}{rule_link("shoot", 'value="(12 inches)"')}
    {rule_link("immune", 'join="Doom"')}{rule_link("immune", 'value="(Posion, Blind)"')}
  </infoLinks>
  <categoryLinks><categoryLink name="Mystic"/><categoryLink name="Guild"/></categoryLinks>
  <selectionEntries><selectionEntry name="Big Lamp" type="upgrade">
    <profiles>{profile("Glare", "Powers", Description="Lights the hall.")}</profiles>{levels(5)}
  </selectionEntry></selectionEntries>
  {levels("35.0")}
</selectionEntry>"""
GAME = f"""<?xml version="1.0" encoding="UTF-8"?>
<gameSystem id="game-1" name="Anima Tactics" xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
  <sharedSelectionEntries>
    {WARDEN}
    <selectionEntry name="Twins" type="model">{levels(50)}<infoGroups>
      <infoGroup><profiles>{stats("Day")}</profiles></infoGroup>
      <infoGroup><profiles>{stats("Night", At=6)}</profiles></infoGroup>
    </infoGroups></selectionEntry>
    <selectionEntry name="Unfinished" type="model"/>
  </sharedSelectionEntries>
  <sharedRules>
    <rule id="fly" name="Flight"/><rule id="shoot" name="Ranged Attack"/><rule id="immune" name="Immunity"/>
  </sharedRules>
</gameSystem>"""
CATALOGUE = f"""<catalogue name="Guild" gameSystemId="game-1">
  <selectionEntries><selectionEntry name="Porter" type="upgrade">
    <profiles>{stats("Porter")}</profiles><infoLinks>{rule_link("fly")}</infoLinks>{levels(20)}
  </selectionEntry></selectionEntries>
  <entryLinks><entryLink name="Lamp Warden" targetId="warden" type="selectionEntry"/></entryLinks>
</catalogue>"""
PORTER = f"""<selection name="Porter" number="2">
  <profiles>{stats("Porter")}</profiles>
  <rules><rule name="Ranged Attack (8 inches)"/></rules>
  <categories><category name="Prowler"/></categories>
  <selections><selection name="Hook">{levels(10)}
    <profiles>{profile("oo — Hook (Ki, Attack)", "Special Abilities", Description="+2 Damage.")}</profiles>
  </selection></selections>
  {levels(40)}
</selection>"""
ROSTER = f"""<roster gameSystemName="Anima Tactics">
  <forces><force><selections>{PORTER}{PORTER}</selections></force></forces>
</roster>"""


def test_a_game_system(tmp_path):
    warden, day, night = read(tmp_path / "game.gst", GAME).sheets
    assert (warden.level, warden.category, warden.tags) == (35, "mystic", ("Guild",))
    assert (warden.attack, warden.damage, warden.defense, warden.armor) == (5, 3, 9, 1)
    assert (warden.life, warden.resistance, warden.walk, warden.run) == (14, 11, 6, 10)
    assert (warden.recovery, warden.max_ap, warden.notes) == (3, 5, "Dm: 3/7\nAP: Varies/5")
    assert warden.secondary == {"damage": 7}
    assert (warden.powers, warden.range) == (("stealth", "flight"), 12)
    assert warden.immunities == ("doom", "poison", "blind")
    fields = {"attack": 1, "range": 14, "state": "slow", "level": 2, "difficulty": 13}
    assert warden.abilities == (
        Ability(name="Wick Bolt", cost=3, source="magic", action="ranged", text=BOLT, applied=True, **fields),
    )
    glare = "Glare: Lights the hall."
    assert warden.cards[1:] == (
        Card(name="Night Owl", text="Never sleeps & never yawns.", unapplied="Never sleeps & never yawns."),
        Card(name="Option: Big Lamp (+5)", text=glare, unapplied=glare, scope="party"),
    )
    assert [(it.name, it.attack, it.level) for it in (day, night)] == [
        ("Twins (Day)", 5, 50),
        ("Twins (Night)", 6, 50),
    ]


def test_every_guess_is_reported_for_its_character(tmp_path):
    remarks = read(tmp_path / "game.gst", GAME).remarks
    own = said(it for it in remarks if it.who == "Lamp Warden")
    assert all(word in own for word in ("3/7", "Varies/5", "Posion", "Night Owl"))
    assert "Lamp Warden (1)" in said(remarks)
    assert "Wick Bolt" not in own
    assert "no stats were passed over: Unfinished" in said(remarks)


def test_a_catalogue_uses_the_game_system_beside_it(tmp_path):
    alone = read(tmp_path / "guild.cat", CATALOGUE)
    assert [sheet.name for sheet in alone.sheets] == ["Porter"]
    assert "(.gst) is missing" in str(alone.remarks[0]) and "Lamp Warden" in str(alone.remarks[0])

    (tmp_path / "another.gst").write_text(GAME.replace("game-1", "game-2").replace("Flight", "Intangible"))
    (tmp_path / "game.gstz").write_bytes(zipped({"game.gst": GAME}))
    porter, warden = read(tmp_path / "guild.cat").sheets
    assert (porter.powers, warden.name, warden.range) == (("flight",), "Lamp Warden", 12)


@pytest.mark.parametrize("content", [ROSTER, ROSTER.encode("utf-16"), zipped({"party.ros": ROSTER})])
def test_a_roster_has_the_upgrades_that_were_taken(tmp_path, content):
    (porter,) = read(tmp_path / "party.rosz", content).sheets
    assert (porter.level, porter.range, porter.category) == (25, 8, "prowler")
    assert [(it.name, it.damage) for it in porter.abilities] == [("Hook", 2)]


def test_a_stat_that_is_no_number_keeps_the_character_out(tmp_path):
    reading = read(tmp_path / "party.ros", ROSTER.replace(">14<", ">*<"))
    assert not reading.sheets
    assert "Porter: life: This is required" in said(reading.faults)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ROSTER.replace("Anima Tactics", "Animal Wars"), "for another game, “Animal Wars”"),
        (CATALOGUE.replace('"At"', '"Wounds"'), "seems to be for another game"),
        (GAME[:900], "damaged or cut off"),
        ('<!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>', "XML entities"),
        ("<roster>" + "<a>" * 500 + "</a>" * 500 + "</roster>", "nested too deeply"),
        ("<html/>", "not a roster"),
    ],
)
def test_what_is_refused(tmp_path, content, cause):
    with pytest.raises(BadFile, match=cause):
        read(tmp_path / "a.ros", content)


@pytest.mark.parametrize(
    ("action", "text", "fields", "reported"),
    [
        ("Charge", "+2 Attack / −1 Damage.", {"attack": 2, "damage": -1}, False),
        (
            "Ranged Attack",
            "Ranged (9 In.) +1 Attack, Damage +2",
            {"range": 9, "attack": 1, "damage": 2},
            False,
        ),
        ("Dodge", "+3 to Dodge. Limit: Once per turn.", {"defense": 3, "limit": "turn"}, False),
        ("Attack", "Roll an extra die, using the highest.", {"extra_dice": 1}, False),
        (
            "Effect",
            "The warden gains Lv. 3 Shield. Upkeep: oo",
            {"state": "shield", "level": 3, "upkeep": 2, "aim": "self"},
            False,
        ),
        ("Effect", "A friend recovers 4 LP.", {"heal": 4, "aim": "friend", "most": 1}, False),
        (
            "Effect",
            "An enemy loses 2 LP. Effect 12.",
            {"direct_damage": 2, "difficulty": 12, "aim": "enemy", "most": 1},
            False,
        ),
        ("Effect", "A friend gains +1 Defense this turn.", {"defense": 1, "aim": "friend", "most": 1}, False),
        ("Attack", "The sweep affects all enemies nearby.", {}, True),
        ("Attack", "+1 Attack. +2 Damage. The bonus counts only at night.", {"attack": 1}, True),
        ("Effect", "Pick from the following: Limit: Once per game.", {}, True),
        ("Attack", "If it rains, +5 Damage.", {}, True),
        ("Attack", "+4 Attack against ghosts.", {}, True),
        ("Effect", "If it rains the warden gains Haste Lv 1. Effect 12.", {}, True),
    ],
)
def test_only_plain_sentences_become_fields(action, text, fields, reported):
    parsed = parse(f"o — Trick (Ki, {action})", text)
    del parsed.fields["action"]
    assert parsed.fields.pop("unapplied" if reported else "applied")
    assert parsed.fields == {"name": "Trick", "cost": 1, "source": "ki", "text": text, **fields}
    assert bool(parsed.doubts) == reported


def test_a_heading_that_says_more_than_the_fields_stays_in_the_text():
    heading = "oo+ — Flare (Special, Effect, Reactive)"
    fields, doubts = parse(heading, "Heal 1 LP.")
    assert (fields["cost"], fields["text"]) == (2, "(oo+) Heal 1 LP.")
    assert doubts[:1] == ["The cost can be raised; the least, 2 AP, was taken."]


def test_an_upgrade_made_only_of_modifiers_is_kept(tmp_path):
    chosen = '<conditions><condition type="atLeast" value="1" childId="{}"/></conditions>'.format
    changes = f"""<modifiers>
      <modifier type="increment" field="lp" value="4">{chosen("tough")}</modifier></modifiers>
      <modifierGroups><modifierGroup>{chosen("quick")}
        <modifiers><modifier type="set" field="mo" value="8/12"/></modifiers>
      </modifierGroup></modifierGroups><characteristics>"""
    card = stats("Agent").replace("<characteristics>", changes)
    card = card.replace('name="LP"', 'name="LP" typeId="lp"').replace('name="Mo"', 'name="Mo" typeId="mo"')
    agent = f"""<selectionEntry name="Agent" type="model"><profiles>{card}</profiles><selectionEntries>
      <selectionEntry id="tough" name="Tough" type="upgrade">{levels(5)}</selectionEntry>
      <selectionEntry id="quick" name="Quick" type="upgrade"/></selectionEntries></selectionEntry>"""
    reading = read(tmp_path / "a.gst", f'<gameSystem name="Anima Tactics">{agent}</gameSystem>')
    assert reading.sheets[0].life == 14
    assert reading.sheets[0].cards == (
        Card(name="Option: Tough (+5)", text="LP +4", unapplied="LP +4", scope="party"),
        Card(name="Option: Quick", text="Mo = 8/12", unapplied="Mo = 8/12", scope="party"),
    )
    taken = f"""<selection name="Agent" type="model"><profiles>{stats("Agent", LP=18)}</profiles>
      <selections><selection name="Tough" type="upgrade">{levels(5)}</selection></selections></selection>"""
    reading = read(tmp_path / "a.ros", f'<roster gameSystemName="Anima Tactics">{taken}</roster>')
    assert (reading.sheets[0].life, reading.sheets[0].cards) == (18, (Card(name="Tough (+5)"),))
    assert "Tough (+5) is in force" in said(reading.remarks)
