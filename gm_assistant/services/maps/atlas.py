"""The maps of a campaign. One serves many encounters, each with its own starting places."""

import os
from collections.abc import Mapping

from database import maps
from database.maps import Listed
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.fog import Fog
from gm_assistant.rules.core.geometry.layout import BattleMap, scaled
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.fights.staging import Staging, place_keys, staging_of
from gm_assistant.text.collation import searchable

__all__ = ["Atlas", "Listed", "Staging", "place_keys"]


class Atlas:
    """`campaign.maps`. An unknown id raises `KeyError`."""

    def __init__(self, campaign: Contents) -> None:
        self._campaign = campaign
        self._store = campaign.store
        self._read: dict[str, BattleMap] = {}

    def entries(self, *, deleted: bool = False) -> list[Listed]:
        with self._store.reading() as sql:
            found = [it for it in maps.listing(sql) if it.deleted == deleted]
        return sorted(found, key=lambda it: (searchable(it.name), it.id))

    def find(self, id: str) -> BattleMap | None:
        """A deleted one too, since encounters keep theirs."""
        if id not in self._read:
            with self._store.reading() as sql:
                if (document := maps.body(sql, id)) is not None:
                    self._read[id] = BattleMap.model_validate(document)
        return self._read.get(id)

    def __getitem__(self, id: str) -> BattleMap:
        if (map := self.find(id)) is None:
            raise KeyError(id)
        return map

    def picture(self, map: BattleMap) -> bytes | None:
        """Read from the file each time. None also for a map that came in a scenario without its picture."""
        with self._store.reading() as sql:
            return maps.picture(sql, map.picture.digest) if map.picture else None

    def blank(self, name: str) -> BattleMap:
        """A table of the house rules' size, for `add`."""
        rules = on_map.rules_of(self._campaign.system.ruleset.new_fight(self._campaign.house_rules))
        return BattleMap(name=name, width=rules.table_width, height=rules.table_height)

    def add(self, map: BattleMap, picture: bytes | None = None) -> BattleMap:
        """Returns it with its id: its own, if it has one that the campaign does not."""
        if not map.id or self.find(map.id):
            map = map.model_copy(update={"id": os.urandom(8).hex()})
        self.save(map, picture)
        return map

    def adopt(self, map: BattleMap, picture: bytes | None = None) -> BattleMap:
        """`add`, unless the campaign has that map: by its id or, if it has none, by all that is on it."""
        if map.id:
            return map if self.find(map.id) else self.add(map, picture)
        for entry in self.entries():
            if entry.name == map.name and self[entry.id].model_copy(update={"id": map.id}) == map:
                return self[entry.id]
        return self.add(map, picture)

    def save(self, map: BattleMap, picture: bytes | None = None) -> None:
        """Reaches each running fight on this map as a step; finished fights keep theirs."""
        with self._store.writing() as sql:
            if picture:
                maps.add_picture(sql, picture)
            maps.put(sql, map.id, map.name, map.model_dump(mode="json", exclude_defaults=True))
            self._store.remember(self, "_read", self._read | {map.id: map})
            encounters = self._campaign.encounters
            for it in (*encounters.of("running"), *encounters.deleted()):
                if it.status == "running":
                    _follow(Logbook(self._campaign, it.id), map)

    def delete(self, id: str) -> None:
        with self._store.writing() as sql:
            maps.set_deleted(sql, id, True)

    def restore(self, id: str) -> None:
        with self._store.writing() as sql:
            maps.set_deleted(sql, id, False)

    def staging(self, encounter: int) -> Staging | None:
        return staging_of(self._campaign, encounter)

    def set_staging(self, encounter: int, staging: Staging | None) -> None:
        """None takes the encounter off its map."""
        if staging and not self.find(staging.map):
            raise KeyError(staging.map)
        with self._store.writing() as sql:
            maps.set_staging(
                sql, encounter, staging and staging.model_dump(mode="json", exclude_defaults=True)
            )

    def set_places(self, encounter: int, opening: AnyFight, places: Mapping[str, Point | None]) -> None:
        """By the ids of `campaign.opening_of(encounter)`. None takes one off the map."""
        staging, keys = self.staging(encounter), place_keys(opening)
        assert staging, "only for an encounter that has a map"
        scale = 1 / self[staging.map].scale
        changed = {**staging.places, **{keys[id]: scaled(at, scale) for id, at in places.items()}}
        self.set_staging(encounter, staging.but(places={key: at for key, at in changed.items() if at}))

    def stage_as(self, encounter: int, fight: AnyFight) -> None:
        """The encounter gets this fight's map, places and kind of fog."""
        assert fight.map
        with self._store.writing():
            self.set_staging(encounter, Staging(map=fight.map.id, fog=fight.fog.mode))
            self.set_places(encounter, fight, {id: one.at for id, one in fight.who.items()})

    def staged(self, encounter: int, opening: AnyFight) -> AnyFight:
        """A new fight on the encounter's map, if it has one."""
        if (staging := self.staging(encounter)) is None:
            return opening
        map, keys = self[staging.map], place_keys(opening)
        who = {
            id: one.but(at=scaled(staging.places.get(keys[id]), map.scale)) for id, one in opening.who.items()
        }
        return self._campaign.system.ruleset.opening_on(opening.but(who=who, fog=Fog(mode=staging.fog)), map)


def _follow(play: Logbook, map: BattleMap) -> None:
    """Edits in a row make one step."""
    if play.fight.map is None or play.fight.map.id != map.id or play.fight.map == map:
        return
    last = play.history.last
    if last and last.automatic and last.direction["do"] == "set_map":
        play.history.drop_last()
    if play.fight.map != map:
        play.do_by_itself("set_map", map=map)
