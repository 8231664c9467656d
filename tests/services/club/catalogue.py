"""A small BattleScribe game system, with cards made up for these tests."""

from gm_assistant.formats.rosters import open_text
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.transfer import importing
from tests.formats.rosters.test_battlescribe import profile, stats


def entry(name, *profiles, levels=0, points=0, tags=(), inside="", id=""):
    links = "".join(f'<categoryLink name="{tag}"/>' for tag in tags)
    costs = f'<cost name="Levels" value="{levels}"/><cost name="Advantage Pts" value="{points}"/>'
    return (
        f'<selectionEntry id="{id or name}" name="{name}"><profiles>{"".join(profiles)}</profiles>'
        f"<categoryLinks>{links}</categoryLinks>{inside}<costs>{costs}</costs></selectionEntry>"
    )


def character(name, levels, *tags, inside="", **numbers):
    return entry(
        name, stats(name, **{"AP": "3/4"} | numbers), levels=levels, tags=("Warrior", *tags), inside=inside
    )


def group(name, *entries):
    inner = f"<selectionEntries>{''.join(entries)}</selectionEntries>"
    return f'<selectionEntryGroup name="{name}">{inner}</selectionEntryGroup>'


def advantage(name, points, text):
    return entry(name, profile(name, "Advantage Card", Description=text), points=points)


def pilot(name, levels, pips, powers):
    cells = f'<characteristic name="Recharge">{pips}</characteristic>'
    cells += f'<characteristic name="Innate Abilities">{powers}</characteristic>'
    return entry(
        name,
        f'<profile name="{name}" typeName="Pilot"><characteristics>{cells}</characteristics></profile>',
        levels=levels,
    )


_CROWN = entry("Tin Crown", profile("Flight", "Powers", Description="Up."), levels=5, tags=["Leader"])
_PILOTS = group("Pilot", pilot("Mabel", 10, "oooo", "Initiative, Pathfinder"), pilot("Otto", 0, "oo", "-"))
_CHARACTERS = (
    character("Warden", 50, "Light", "Empire", inside=f"<selectionEntries>{_CROWN}</selectionEntries>"),
    character("Stoker", 45, "Dark", "Empire", Dm=5),
    character("Marshal", 60, "Light", "Church", "Leader"),
    character("Porter", 20, "Light", "Church", "Agent"),
    character("Tinker", 40, "Dark", "Wanderer"),
    character(
        "Boiler", 50, "Neutral", "Samael", inside=f"<selectionEntryGroups>{_PILOTS}</selectionEntryGroups>"
    ),
)
_CARDS = (
    group("Plot", advantage("Fog Bank", 10, "The ferry is late.")),
    group(
        "Equipment",
        advantage("Lucky Spoon", 5, "Stir twice."),
        advantage("Gold Kettle", 40, "The owner of this card gets +2 Armor."),
    ),
    group("Church", entry("Choir", profile("Choir", "Special Abilities", Description="All hum."))),
)
GAME = f"""<gameSystem id="club" name="Anima Tactics">
  <sharedSelectionEntries>{"".join(_CHARACTERS)}</sharedSelectionEntries>
  <sharedSelectionEntryGroups>{"".join(_CARDS)}</sharedSelectionEntryGroups>
</gameSystem>"""


def import_into(campaign, choice="update"):
    reading = open_text(GAME).reading
    return importing.store(campaign, reading.found, [choice] * len(reading.found), reading.stock)


def club(path):
    campaign = Campaign.create(path, "anima", "Club")
    import_into(campaign)
    return campaign
