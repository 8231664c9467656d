"""All that a seat or the players' screen is sent, as named parts of plain data.

A part is made when what it is made from changes, once for all who may know the same.
"""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import count
from typing import TypeVar, cast

from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.fights.days import today
from gm_assistant.services.fights.logbook import Logbook, party_of
from gm_assistant.services.seats import journal_parts, map_parts
from gm_assistant.services.seats.fight_parts import Sight, bare_me, no_order
from gm_assistant.services.seats.log_part import Log
from gm_assistant.services.seats.pictures import Part, Picture
from gm_assistant.services.seats.place import SCREEN_PLACE, played
from gm_assistant.services.seats.players import Json, Players
from gm_assistant.services.viewers.handout_view import SHOWN, TAKEN_BACK
from gm_assistant.services.viewers.map_view import map_view
from gm_assistant.services.viewers.player_view import party_that_moved_on
from gm_assistant.services.viewers.viewer import Viewer
from gm_assistant.text.catalog import speaking, tr

T = TypeVar("T")


class _Kept:
    """Things made from one state of their sources."""

    def __init__(self) -> None:
        self._sources: object = None
        self._made: dict[Hashable, object] = {}

    def follow(self, *sources: object) -> None:
        if sources != self._sources:
            self._sources, self._made = sources, {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        return cast("T", self._made[key])


class Wire:
    """Use it on the thread that owns the campaign."""

    def __init__(self, players: Players) -> None:
        self._players, self._campaign = players, players.session.campaign
        self._fight, self._handouts, self._recap = _Kept(), _Kept(), _Kept()
        self._ground = map_parts.Ground(self._campaign)
        self._logs: dict[tuple[str, str], Log] = {}
        self._sent: dict[tuple[str, str], dict[str, Json]] = {}
        self._languages: dict[str, str] = {}
        self._pings = count(1)
        self._ping: tuple[object, Json] = None, None
        # A handout may come and go while no phone reads.
        players.listen(self._follow_handout)

    def ping(self, point: Point) -> None:
        """It is gone with the next step, so a phone that wakes later does not show it."""
        play = self._players.play
        self._ping = play and play.fight, {"n": next(self._pings), "x": point[0], "y": point[1]}
        self._players.changed()

    def parts(self, key: str, language: str) -> dict[str, Json]:
        """They are never changed afterwards. One that is as it was is the same object."""
        parts = {name: part.value for name, part in self._read(key, language).items()}
        if key != SCREEN_PLACE:
            parts["card"] = self._players.card(key, language)
        before = self._sent.get((key, language), {})
        for name, old in before.items():
            if old is not parts[name] and old == parts[name]:
                parts[name] = old
        self._sent[key, language], self._languages[key] = parts, language
        return dict(parts)

    def picture(self, key: str, id: str) -> Picture | None:
        """None unless that place may see it now."""
        parts = self._read(key, self._languages.get(key, "en")).values()
        return next((part.pictures[id]() for part in parts if id in part.pictures), None)

    def _read(self, key: str, language: str) -> dict[str, Part]:
        campaign, play = self._campaign, self._players.play
        store, party = campaign.store, party_of(campaign)
        disclosure, day = store.setting("disclosure"), today()
        self._fight.follow(self._state_of(play), self._state_of(party), disclosure, self._ping[1])
        self._follow_handout()
        # The recap is long to make, and stops at the end of a fight, so it does not follow each step.
        last = campaign.current()
        ending = last and last.fight.over and (last.history.cursor, last.history.rewrites)
        self._recap.follow(last and last.id, ending, disclosure, day, store.setting(TAKEN_BACK))
        with speaking(language):
            return {
                **self._fight.get((key, language), partial(self._of_fight, key, language, party)),
                "handout": self._handouts.get(("now", language), partial(journal_parts.handout, campaign)),
                "handouts": self._handouts.get(("past", language), partial(journal_parts.handouts, campaign)),
                "recap": self._recap.get(language, partial(journal_parts.recap, campaign)),
            }

    def _follow_handout(self) -> None:
        setting = self._campaign.store.setting
        self._handouts.follow(setting(SHOWN), setting(TAKEN_BACK))

    def _state_of(self, play: Logbook | None) -> object:
        if play is None:
            return None
        fight, portrait = play.fight, self._campaign.roster.kept_portrait
        portraits = [portrait(one.sheet_id) for one in fight.who.values() if one.sheet_id]
        # The cursor comes first, since it differs after a step and is the quickest to compare.
        return play.id, play.history.cursor, play.history.recent, fight, portraits

    def _of_fight(self, key: str, language: str, party: Logbook | None) -> dict[str, Part]:
        play = self._players.play
        parts = {"order": no_order(), "log": Part([]), "map": Part(None), "tokens": Part(None)}
        # Once a fight is over and the party has rested, the party says how everyone is.
        present = (party_that_moved_on(play) or play) if play else party
        if play and present:
            viewer = self._viewer(play, key, language)
            mine = self._viewer(present, key, language).plays
            parts["order"] = self._sight(present, key, language).order(self._sight(play, key, language), mine)
            parts["log"] = Part(self._logs.setdefault((key, language), Log()).steps(play, viewer))
            parts |= self._map(play, self._sight(play, key, language), viewer)
        if key == SCREEN_PLACE:
            return parts | {"me": Part(None), "sheet": Part([])}
        for source in filter(None, (present, party)):
            if own := played(source.fight, key):
                sight = self._sight(source, key, language)
                sits_out = play and not play.fight.over and source is not present
                title = tr("seat_reading.sits_out") if sits_out else sight.heading.title
                return parts | {"me": sight.me(title, own), "sheet": sight.sheets(own)}
        return parts | {"me": bare_me("", tr("seat_reading.sits_out")), "sheet": Part([])}

    def _map(self, play: Logbook, sight: Sight, viewer: Viewer) -> dict[str, Part]:
        view = self._fight.get(("map", sight.viewer), partial(map_view, play, sight.viewer))
        if view is None or play.fight.map is None:
            return {}
        ping = self._ping[1] if self._ping[0] is play.fight else None
        return {
            "map": self._ground.part(play.fight.map, view),
            "tokens": map_parts.tokens(sight, view, viewer.plays, ping),
        }

    def _viewer(self, play: Logbook, key: str, language: str) -> Viewer:
        if key == SCREEN_PLACE:
            return Viewer("screen", language)
        return Viewer("seat", language, frozenset(one.id for one in played(play.fight, key)))

    def _sight(self, play: Logbook, key: str, language: str) -> Sight:
        """Heroes see what the screen shows, so they share its sight. Only rivals know more than it."""
        viewer = self._viewer(play, key if play.fight.between_equals else SCREEN_PLACE, language)
        return self._fight.get((play.id, viewer), partial(Sight, play, viewer))
