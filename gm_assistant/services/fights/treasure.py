"""What a fight leaves to hand out: what the GM set aside for it, and what the beaten foes had."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import Field

from database import maps, rewards
from gm_assistant.rules.core.documents import Document, combatant_document
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.model import Count, Model, Name, Positive, fold
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.logbook import Logbook, party_of
from gm_assistant.services.fights.present import only_one
from gm_assistant.services.fights.things import is_called, meant_by, things_for


class Rewards(Model):
    experience: Count = 0
    each: bool = False  # otherwise it is split
    treasure: dict[Name, Positive] = Field(default_factory=dict)


class Lot(NamedTuple):
    """Like things in one heap."""

    key: str
    name: str
    amount: int
    item: Document  # all but its count
    is_coin: bool = False
    source: str = ""  # the name of a sheet; empty for what was set aside
    owner: int = 0  # the sheet of a named character, who keeps it until it is handed out
    typed: str = ""  # what the GM called what was set aside

    @property
    def thing(self) -> str:
        """The same for like things, whoever had them."""
        return json.dumps(self.item | {"name": fold(self.name)}, sort_keys=True)


def rewards_of(campaign: Contents, id: int) -> Rewards:
    with campaign.store.reading() as sql:
        return Rewards.model_validate(rewards.get(sql, id))


def set_rewards(campaign: Contents, id: int, planned: Rewards) -> None:
    with campaign.store.writing() as sql:
        rewards.put(sql, id, planned.model_dump(mode="json", exclude_defaults=True))


def copy_encounter(campaign: Contents, id: int, name: str) -> int:
    """Prepared anew, with its waves, map and rewards. Only an unfinished fight has notes worth copying."""
    original = campaign.encounters[id]
    with campaign.store.writing() as sql:
        copy = campaign.encounters.add(name, original.lineup)
        if original.status != "finished":
            campaign.encounters.change(copy, notes=original.notes)
        set_rewards(campaign, copy, rewards_of(campaign, id))
        maps.set_staging(sql, copy, maps.staging(sql, id))
    return copy


def everyone_in(play: Logbook) -> list[Combatant]:
    found = {it.one.id: it.one for it in play.history.departures()} | play.fight.who
    return sorted(found.values(), key=lambda one: one.number)


def own_sides(play: Logbook) -> set[str]:
    """Those of the player characters; with none, the winner's."""
    return {one.side for one in everyone_in(play) if one.sheet.kind == "pc"} or {play.fight.winner}


def heroes_of(play: Logbook) -> list[Combatant]:
    """Who can be rewarded, one for each sheet: the player characters, or with none the named winners."""
    named, sides = play.campaign.roster.named_ids(), own_sides(play)
    found = {one.sheet_id: one for one in everyone_in(play) if one.sheet_id in named}.values()
    return [one for one in found if one.sheet.kind == "pc"] or [
        one for one in found if one.side in sides or sides == {""}
    ]


def lots_left(play: Logbook, given: Counter[str]) -> list[Lot]:
    """`given` is how much of each lot has been handed out, by key."""
    heaps: dict[str, Lot] = {}
    for lot in (*_set_aside(play), *_of_the_beaten(play)):
        heaps[lot.key] = lot._replace(amount=lot.amount + (heaps[lot.key].amount if lot.key in heaps else 0))
    left = (_still_there(play, lot._replace(amount=lot.amount - given[lot.key])) for lot in heaps.values())
    return [lot for lot in left if lot.amount > 0]


def even_shares(lots: Sequence[Lot], takers: Sequence[int]) -> list[tuple[str, int, int]]:
    """A lot's key, how many, and to whom. Like things are pooled first, and what does not divide stays."""
    pools: dict[str, Counter[str]] = {}
    for lot in lots:
        pools.setdefault(lot.thing, Counter())[lot.key] += lot.amount
    shares = []
    for pool in pools.values():
        each = pool.total() // max(1, len(takers))
        for taker in takers:
            owed = each
            for key in pool:
                if amount := min(owed, pool[key]):
                    shares.append((key, amount, taker))
                    pool[key] -= amount
                    owed -= amount
    return shares


def _lot(item: Document, amount: int, is_coin: bool, source: str = "", owner: int = 0) -> Lot:
    item = {field: value for field, value in item.items() if field not in ("count", "worn")}
    key = hashlib.sha256(json.dumps([item, is_coin, source, owner], sort_keys=True).encode()).hexdigest()[:16]
    return Lot(key, item["name"], amount, item, is_coin, source, owner)


def _set_aside(play: Logbook) -> Iterator[Lot]:
    campaign = play.campaign
    if not (treasure := rewards_of(campaign, play.id).treasure):
        return
    things = things_for(campaign, play.id, everyone_in(play))
    for name, amount in treasure.items():
        item = meant_by(name, things).item
        lot = _lot(item, amount, len(item) == 1 and is_called(name, "reward.coin_words"))
        yield lot._replace(key=f"aside {fold(name)}", typed=name)  # the key outlasts edits of the book


def _of_the_beaten(play: Logbook) -> Iterator[Lot]:
    sides, everyone = own_sides(play), everyone_in(play)
    copies = Counter(one.sheet_id for one in everyone)
    for one in everyone:
        if one.side in sides or (one.life and one.away != "surrendered"):
            continue
        owner = (one.sheet_id or 0) if one.sheet.kind != "template" and copies[one.sheet_id] == 1 else 0
        for name, amount in one.counters.items():
            if is_called(name, "reward.coin_words"):
                yield _lot({"name": name}, amount, True, one.sheet.name, owner)
        for item in combatant_document(play.system.ruleset, one).get("items", ()):
            yield _lot(item, item.get("count", 1), False, one.sheet.name, owner)


def _still_there(play: Logbook, lot: Lot) -> Lot:
    """A named foe is kept on the party screen, where the GM may have taken things from them too."""
    party = party_of(play.campaign)
    if not (lot.owner and party and (owner := only_one(party.fight, lot.owner))):
        return lot
    held = owner.counters if lot.is_coin else {item.name: item.count for item in getattr(owner, "items", ())}
    return lot._replace(amount=min(lot.amount, held.get(lot.name, 0)))
