"""The random GM plays a campaign of each system, in search of every event that is named.

`keep.py` runs this on the present code or a release's, so what the first release lacks is imported late.
Beside each campaign goes a record of what that code saw in it.
"""

import gzip
import json
import runpy
import shutil
import sys
import tempfile
import time
from math import inf
from pathlib import Path

from gm_assistant.services.audience import Disclosure, set_disclosure
from gm_assistant.services.encounters import Group

from database.format import VERSION
from gm_assistant.services.campaign import SUFFIX, Campaign
from tests.contract.random_gm import RandomGm

contents = runpy.run_path(str(Path(__file__).with_name("contents.py")))
# A whole PNG of one pixel.
PORTRAIT = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de"
    "0000000c49444154789c63f8cfc0000003010100c9fe92ef0000000049454e44ae426082"
)
STEPS_KEPT, MOST_TRIES = 25, 400_000
# A hunt ends at this processor time or size of file. The first format has no script, and is hunted out.
HUNTING_SECONDS, HUNTING_BYTES = (15, 450_000) if VERSION > 1 else (inf, inf)


def events_in(play):
    return {record["key"] for entry in play.history.entries() for record in entry.events}


def hunt(gm, missing, tries):
    """Plays on, and takes back most steps that bring no new event, so that the file stays small."""
    history, found = gm.play.history, events_in(gm.play)
    for _ in range(tries):
        cursor = history.cursor
        made = gm.plan()
        if not made.forcible or not gm.take(made.command, force=bool(made.reasons)):
            continue
        new = {record["key"] for record in history.last.events} - found
        if new & missing or (not made.reasons and gm.random.random() < 0.1):
            found |= new
        elif history.cursor > cursor:
            gm.play.undo()
    return found


class _Dull(Exception):
    pass


def add_fights_until_found(gm, missing):
    """A fight that brings no new event is rolled back."""
    deadline = time.process_time() + HUNTING_SECONDS
    for _ in range(MOST_TRIES // 400):
        if not missing or time.process_time() > deadline or gm.campaign.path.stat().st_size > HUNTING_BYTES:
            return
        try:
            with gm.campaign.store.write():
                gm.start_fight()
                gm.play_on(gm.random.choice((0, 0, 10, 30)))
                found = hunt(gm, missing, 400)
                if not found & missing:
                    raise _Dull
                end(gm, winner="")
                missing -= found
        except _Dull:
            gm.play = gm.campaign.current()


def open_an_irn_round(gm):
    """What only the round's own form asks, which the random GM has no action for."""
    ruleset, who = gm.system.ruleset, gm.play.fight.who
    caster, spell = next(
        (one.id, it.name) for one in who.values() for it in one.sheet.spells if it.casting_time
    )
    others = [id for id in who if id != caster]
    surprised = {others[0]: "sits_out", others[1]: "helpless"}
    gm.take(ruleset.command("begin_round", casts={caster: {"spell": spell}}, surprised=surprised), force=True)
    gm.take(ruleset.command("set_casting", target=caster, rounds=9), force=True)
    rules = gm.campaign.house_rules
    gm.campaign.set_house_rules(rules.but(parry_check="d20 + luck"))
    gm.campaign.set_house_rules(rules)


def starve_an_anima_game(gm):
    """Poison, an upkeep that cannot be paid and a draw, which random play all but never comes to."""
    who = gm.play.fight.who
    payer, ability = next(
        (one.id, it.name) for one in who.values() for it in one.sheet.abilities if it.upkeep
    )
    weary = {"bonus": {"recovery": -9}, "until": "game"}
    for do, fields in (
        ("begin_turn", {}),
        *(("add_state", {"target": payer, "state": state}) for state in ("poison", "doom")),
        ("ability", {"actor": payer, "ability": ability}),
        ("add_effect", {"targets": [payer], "name": "Weary", "gift": weary}),
        ("set_ap", {"target": payer, "ap": 0}),
        ("begin_turn", {}),
        ("hurt", {"targets": list(who), "amount": "99"}),
    ):
        gm.take(gm.system.ruleset.command(do, **fields), force=True)


def end(gm, winner):
    gm.take(gm.system.ruleset.command("end_fight", winner=winner))


def reward_a_fight(gm):
    """A wave, and what is handed out after an ending. The first release has neither."""
    from gm_assistant.services.fights import rewards, treasure, waves

    campaign, sheet = gm.campaign, gm.system.presenter.quick_sheet
    hero, foe = campaign.roster.add_many([sheet("Heir", 9).but(kind="pc"), sheet("Latecomer", 9)])
    id = campaign.encounters.add(
        "Hoard", [Group(sheet_id=hero, side="A"), Group(sheet_id=foe, side="B", round=1)]
    )
    treasure.set_rewards(campaign, id, treasure.Rewards(experience=5, treasure={"Coins": 3}))
    gm.play = campaign.start(id)
    waves.put_off(gm.play)
    waves.bring(gm.play, gm.random)
    end(gm, winner="A")
    (coins,) = rewards.loot_of(gm.play)
    rewards.give_experience(gm.play, 5, [hero], each=True)
    rewards.give_loot(gm.play, [(coins.key, 1, hero), (coins.key, 1, rewards.BAG)])
    rewards.rest(gm.play)


def play_campaign(gm, wanted):
    campaign = gm.campaign
    ids = list(gm.sides)
    for id in ids[::2]:
        campaign.roster.set_portrait(id, PORTRAIT + bytes([id]))
    campaign.books.learn_from(campaign.roster.get_many(ids).values())
    set_disclosure(campaign, Disclosure(life="exact"))
    if VERSION > 1:
        from tests.compatibility.scripted import play_the_script

        play_the_script(gm, PORTRAIT)
    if "reward.rested" in wanted:
        reward_a_fight(gm)
    for winner in ("", gm.sides[ids[0]]):
        gm.start_fight()
        if not winner:
            {"irn": open_an_irn_round, "anima": starve_an_anima_game}[gm.system.name](gm)
        gm.play_on(STEPS_KEPT * 2)
        end(gm, winner)
    plays = [campaign.play(it.id) for it in campaign.encounters.of("finished", "party")]
    add_fights_until_found(gm, wanted.difference(*map(events_in, plays)))
    if gm.system.party:
        gm.play = campaign.party()
        gm.play_on(STEPS_KEPT)
    leave_untidy(gm)


def leave_untidy(gm):
    """A prepared and a deleted encounter, a deleted sheet, a draft, and a fight with a step undone."""
    campaign, (id, side) = gm.campaign, next(iter(gm.sides.items()))
    later = campaign.encounters.add(
        "Засада", [Group(sheet_id=id, side=side, gm_only=True, start={"life": 3})]
    )
    campaign.encounters.change(later, notes="Two lines\nof <notes>")
    campaign.encounters.delete(campaign.encounters.add("Dropped"))
    campaign.roster.delete(campaign.roster.duplicate(id))
    campaign.roster.set_draft(id, {"name": "", "life": "seven"})
    gm.start_fight()
    gm.play_on(STEPS_KEPT)
    gm.take(gm.system.ruleset.command("note", text="Undone"))
    gm.play.undo()
    if gm.system.party:
        campaign.party()


def states_of(history):
    """The opening whole, and then for each step the parts that it changed.

    The steps are really taken back, since before an amendment they are those that it replaced.
    """
    passed = [contents["parts_of"](history.fight)]
    while history.cursor:
        history.step_back()
        passed.append(contents["parts_of"](history.fight))
    states, before = [], {}
    for parts in reversed(passed):
        changed = {key: parts.get(key) for key in {**before, **parts} if parts.get(key) != before.get(key)}
        states.append(changed)
        before = parts
    return states


def make(folder, system, wanted):
    """Returns the events that the campaign holds."""
    path = folder / f"{system}-v{VERSION}{SUFFIX}"
    with tempfile.TemporaryDirectory() as scratch:
        with RandomGm(Path(scratch) / "made.db", system, "kept") as gm:
            play_campaign(gm, wanted)
        shutil.copyfile(gm.campaign.path, path)
        with Campaign.open(gm.campaign.path) as campaign, campaign.store.write():
            record = contents["contents_of"](campaign)
            record["states"] = {id: states_of(campaign.play(int(id)).history) for id in record["steps"]}
    path.with_suffix(".json.gz").write_bytes(gzip.compress(json.dumps(record).encode(), mtime=0))
    return {it["key"] for steps in record["steps"].values() for step in steps for it in step["events"]}


if __name__ == "__main__":
    events = set(sys.argv[2:])
    anima = {key for key in events if key.startswith("anima.")}
    only_on_a_table = {"map.deployed", "map.charge_measured", "map.charge_run"}
    held = make(Path(sys.argv[1]), "irn", events - anima - only_on_a_table)
    held |= make(Path(sys.argv[1]), "anima", anima)
    print(f"The campaigns hold {len(events & held)} of {len(events)} events.")
    if events - held:
        print("No step gave:", *sorted(events - held))
