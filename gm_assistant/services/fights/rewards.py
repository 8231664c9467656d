"""Handing out after a fight. Each reward is a step of that fight after its ending, so undo takes them back
in order, and what has been given is read from the steps in force.

What a reward does to the party is a twin step there. What it adds to a sheet is a dated entry of that sheet.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple
from uuid import uuid4

from gm_assistant.formats.directions import direction_of
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Event, Refused, meaningless
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.model import fold
from gm_assistant.services.fights.history import Entry, Twin
from gm_assistant.services.fights.logbook import Logbook, party_of
from gm_assistant.services.fights.present import counters_at_home, only_one
from gm_assistant.services.fights.things import is_called
from gm_assistant.services.fights.treasure import Lot, heroes_of, lots_left
from gm_assistant.services.library.annals import Gain
from gm_assistant.text.catalog import tr
from gm_assistant.text.records import Record, record_of

BAG = 0  # in place of a hero's sheet
_REST_ROUNDS = "8 h"


class Given(NamedTuple):
    experience: int
    lots: Counter[str]
    rested: bool


def is_reward(entry: Entry) -> bool:
    return not entry.direction and bool(entry.events) and entry.events[0]["key"].startswith("reward.")


def given_in(play: Logbook) -> Given:
    experience, lots, rested = 0, Counter[str](), False
    for number in range(play.history.cursor, 0, -1):
        entry = next(play.history.entries(number, number))
        if not is_reward(entry):
            break
        for record in entry.events:
            values = record["values"]
            rested |= record["key"] == "reward.rested"
            if record["key"] == "reward.experience":
                experience += values["amount"]
            elif "lot" in values:
                lots[values["lot"]] += values["amount"]
    return Given(experience, lots, rested)


def loot_of(play: Logbook) -> list[Lot]:
    return lots_left(play, given_in(play).lots)


def has_bag(play: Logbook) -> bool:
    return play.system.party is not None and "add_item" in play.system.ruleset.moves


def can_rest(play: Logbook) -> bool:
    return play.system.party is not None and "rest" in play.system.ruleset.moves


def give_experience(play: Logbook, amount: int, sheet_ids: Sequence[int], *, each: bool) -> None:
    """It goes to the sheet's counter for experience. What cannot be split evenly is given to nobody."""
    heroes = [_hero(play, id) for id in dict.fromkeys(sheet_ids)]
    share = amount if each else amount // max(1, len(heroes))
    if not heroes or share < 1:
        raise Refused([meaningless("reward.too_little" if heroes else "reward.nobody", "")])
    events = []
    for one in heroes:
        assert one.sheet_id
        has = play.campaign.roster.get(one.sheet_id).counters | counters_at_home(play.campaign, one.sheet_id)
        counter = next((it for it in has if is_called(it, "reward.experience_words")), tr("reward.counter"))
        values = {"target": one, "amount": share, "sheet_id": one.sheet_id, "counter": counter}
        events.append(Event("reward.experience", "", values | {"token": uuid4().hex}))
    _take_step(play, events)


def give_loot(play: Logbook, shares: Sequence[tuple[str, int, int]]) -> None:
    """Each share is a lot's key, how many, and to whom: a hero's sheet, or `BAG`."""
    lots = {lot.key: lot for lot in loot_of(play)}
    events = []
    for key, amount, sheet_id in shares:
        lot = lots.get(key)
        if lot is None or not 0 < amount <= lot.amount:
            raise Refused([meaningless("reward.not_there", "")])
        lots[key] = lot._replace(amount=lot.amount - amount)
        values: dict[str, object] = {"lot": key, "item": lot.name, "amount": amount}
        if sheet_id != BAG:
            values |= {"target": _hero(play, sheet_id), "sheet_id": sheet_id}
            if play.system.party is None:
                has = play.campaign.roster.get(sheet_id).counters
                values |= {"counter": _called(has, lot.name) or lot.name, "token": uuid4().hex}
        elif not has_bag(play):
            raise Refused([meaningless("reward.nobody", "")])
        events.append(Event("reward.to_bag" if sheet_id == BAG else "reward.to_hero", "", values))
    if not events:
        raise Refused([meaningless("reward.too_little", "")])
    _take_step(play, events)


def rest(play: Logbook) -> None:
    """A full night's, for all on a side with a player character."""
    if given_in(play).rested:
        raise Refused([meaningless("reward.rested_already", "")])
    _take_step(play, [Event("reward.rested", "", {})])


def take_back(play: Logbook, entry: Entry) -> None:
    """What the step added to sheets, unless the GM has taken that back on the sheet already."""
    from gm_assistant.services.library.sheet_changes import without

    campaign, annals = play.campaign, play.campaign.roster.annals
    for sheet_id, gain in _gains(play, entry.events):
        for dated in annals.of(sheet_id):
            if dated.change.gain and dated.change.gain.token == gain.token:
                sheet = campaign.roster.get(sheet_id)
                if gain.counter in sheet.counters:
                    _require_no_draft(play, sheet_id)
                    with annals.writing(unwritten=True):
                        now = counters_at_home(campaign, sheet_id)
                        campaign.roster.save(sheet_id, without(dated.change, sheet, now))
                annals.strike_out(dated)


def give_again(play: Logbook, entry: Entry) -> None:
    """Redo. It is given afresh, since the party and the sheets may have changed meanwhile."""
    with play.campaign.store.writing():
        _hand_over(play, entry.events, entry.link)
        play.history.step_forward(entry)


def _take_step(play: Logbook, events: list[Event]) -> None:
    if not play.fight.over:
        raise Refused([meaningless("reward.not_over", "")])
    records, party = list(map(record_of, events)), party_of(play.campaign)
    at_home = party and "token" not in records[0]["values"]
    link = Twin(encounter=party.id, token=uuid4().hex) if party and at_home else None
    with play.campaign.store.writing():
        _hand_over(play, records, link)
        play.history.append(play.fight, records, {}, link)


def _hand_over(play: Logbook, records: list[Record], link: Twin | None) -> None:
    for sheet_id, gain in _gains(play, records):
        _add_to_sheet(play, sheet_id, gain)
    if link is None:
        return
    party = Logbook(play.campaign, link["encounter"])
    lots = {lot.key: lot for lot in loot_of(play)}
    home, events = party.fight, list[Record]()
    for record in records:
        for command in _commands(party, home, record, lots):
            step = play.system.ruleset.run(home, command, ScriptedAnswers(Random()))
            home = step.fight
            if command.do == "rest":
                events += map(record_of, step.events)
    if any(event["key"] == "irn.rest_broken" for event in events):
        raise Refused([meaningless("reward.rest_broken", "IRN-35")])
    party.history.append(home, events or records, {}, Twin(encounter=play.id, token=link["token"]))


def _gains(play: Logbook, records: list[Record]) -> Iterator[tuple[int, Gain]]:
    for values in (record["values"] for record in records if "token" in record["values"]):
        gain = Gain(
            counter=values["counter"], amount=values["amount"], fight=play.name, token=values["token"]
        )
        yield values["sheet_id"], gain


def _add_to_sheet(play: Logbook, sheet_id: int, gain: Gain) -> None:
    """To the counter's value of the moment, since a number put on a sheet becomes that."""
    roster = play.campaign.roster
    sheet = roster.get(sheet_id)
    total = (sheet.counters | counters_at_home(play.campaign, sheet_id)).get(gain.counter, 0) + gain.amount
    _require_room(gain.counter, total)
    _require_no_draft(play, sheet_id)
    with roster.annals.writing(gain=gain):
        roster.save(sheet_id, sheet.but(counters=sheet.counters | {gain.counter: total}))
    # A number that the sheet had before tells the party nothing.
    party = party_of(play.campaign)
    if party and (one := only_one(party.fight, sheet_id)) and one.counters.get(gain.counter) != total:
        command = play.system.ruleset.command("set_counter", target=one.id, counter=gain.counter, value=total)
        step = play.system.ruleset.run(party.fight, command, ScriptedAnswers(Random()))
        party.history.append(step.fight, list(map(record_of, step.events)), direction_of(command, step))


def _commands(party: Logbook, home: AnyFight, record: Record, lots: Mapping[str, Lot]) -> Iterator[Command]:
    command, values = party.system.ruleset.command, record["values"]
    if record["key"] == "reward.rested":
        sides = {one.side for one in home.who.values() if one.sheet.kind == "pc"}
        resting = [one.id for one in home.who.values() if one.side in sides or not sides]
        yield command("rest", targets=resting, rounds=_REST_ROUNDS)
        return
    lot, amount = lots.get(values["lot"]), values["amount"]
    if lot is None or lot.amount < amount:
        raise Refused([meaningless("reward.not_there", "")])
    _require_room(lot.name, amount)
    if lot.owner and (owner := only_one(home, lot.owner)):
        if lot.is_coin:
            left = owner.counters[lot.name] - amount
            yield command("set_counter", target=owner.id, counter=lot.name, value=left)
        else:
            yield command("remove_item", target=owner.id, item=lot.name, count=amount)
    if "sheet_id" not in values:
        yield command("add_item", item=lot.item | {"count": amount})
        return
    if not (hero := only_one(home, values["sheet_id"])):
        raise Refused([meaningless("reward.not_in_party", "", name=values["target"]["name"])])
    counter = _called(hero.counters, lot.name) if len(lot.item) == 1 else None
    as_item = _called({item.name: item.count for item in getattr(hero, "items", ())}, lot.name)
    if counter or (lot.is_coin and not as_item) or not has_bag(party):
        name = counter or lot.name
        total = hero.counters.get(name, 0) + amount
        _require_room(name, total)
        yield command("set_counter", target=hero.id, counter=name, value=total)
    else:
        yield command(
            "add_item", target=hero.id, item=lot.item | {"name": as_item or lot.name, "count": amount}
        )


def _called(held: Mapping[str, int], name: str) -> str | None:
    return next((it for it in held if fold(it) == fold(name)), None)


def _hero(play: Logbook, sheet_id: int) -> Combatant:
    one = next((one for one in heroes_of(play) if one.sheet_id == sheet_id), None)
    if one is None:
        raise Refused([meaningless("reward.nobody", "")])
    return one


def _require_no_draft(play: Logbook, sheet_id: int) -> None:
    """Saving the sheet would throw away what the GM left half typed in it."""
    roster = play.campaign.roster
    if roster.draft(sheet_id):
        raise Refused([meaningless("reward.has_draft", "", name=roster.get(sheet_id).name)])


def _require_room(name: str, total: int) -> None:
    if total > limits.NUMBER:
        raise Refused([meaningless("reward.too_much", "", name=name, limit=limits.NUMBER)])
