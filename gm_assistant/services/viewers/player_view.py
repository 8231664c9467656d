"""A fight as one viewer sees it: plain data in their language that holds no secret, not even an id."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from gm_assistant.rules.core.fight import Combatant
from gm_assistant.services.fights.logbook import Logbook, party_of
from gm_assistant.services.viewers.audience import Audience, audience_of
from gm_assistant.services.viewers.results import Result, last_results
from gm_assistant.services.viewers.viewer import SCREEN, Viewer
from gm_assistant.text.catalog import language, speaking, tr
from gm_assistant.text.sentences import Line
from gm_assistant.views.core.away import away_chips
from gm_assistant.views.core.holdings import counter_texts
from gm_assistant.views.core.scores import Score
from gm_assistant.views.core.tracker import Chip, Heading, Row

_METERS = 2  # a system's first: Irn's actions and dodges


class PlayerMeter(NamedTuple):
    label: str
    left: int
    full: int


class PlayerRow(NamedTuple):
    name: str
    foe: bool
    life: str
    life_share: float | None  # how full the bar is; None draws no bar
    down: bool
    now: bool
    next: bool
    chips: tuple[str, ...]
    portrait: bytes | None
    side: int = 0  # counted among the sides that the players see
    # These two are empty for a foe.
    meters: tuple[PlayerMeter, ...] = ()
    counters: tuple[str, ...] = ()


class Casting(NamedTuple):
    caster: str
    name: str
    rounds_left: int


class PlayerView(NamedTuple):
    heading: Heading
    rows: tuple[PlayerRow, ...] = ()
    casting: tuple[Casting, ...] = ()
    last: tuple[Line, ...] = ()
    results: tuple[Result, ...] = ()  # the newest first; its lines are `last`
    scores: tuple[Score, ...] = ()  # by a row's `side`; only where no side is a foe


def player_view(play: Logbook | None, viewer: Viewer = SCREEN) -> PlayerView:
    with speaking(viewer.language or language()):
        if play is None:
            return PlayerView(Heading(tr("players.no_fight")))
        view = Onlooker(play, viewer).view()
        if party := party_that_moved_on(play):
            now = Onlooker(party, viewer).view()
            return view._replace(rows=now.rows, casting=now.casting)
        return view


def party_that_moved_on(play: Logbook) -> Logbook | None:
    """After a rest or a reward, the life and counters of an ended fight are out of date."""
    if not play.fight.over or not (party := party_of(play.campaign)):
        return None
    last = party.history.last
    just_home = last and any(it["key"] == "event.back_from_fight" for it in last.events)
    return None if last is None or just_home else party


class Onlooker:
    """It words things in the present language, so use it inside `speaking`."""

    def __init__(self, play: Logbook, viewer: Viewer) -> None:
        self._play, self._fight, self._presenter = play, play.fight, play.system.presenter
        self.audience = audience = audience_of(play, viewer)
        # The party screen also keeps the wounds of named foes, who are not with the party.
        hides_foes = play.is_party and viewer.role != "gm"
        self._seen = {
            id: one
            for id, one in play.fight.who.items()
            if audience.sees(one) and not (hides_foes and audience.is_foe(one))
        }
        playing = {one.side for one in self._seen.values() if not audience.is_foe(one)}
        self._has_rivals = play.fight.between_equals and len(playing) > 1
        self.ids = [id for id in self._presenter.order(play.fight) if id in self._seen]  # of its rows

    def view(self) -> PlayerView:
        results = last_results(self._play.history.recent, self.audience)
        last = results[0].lines if results else ()
        rows, casting = tuple(self.rows()), tuple(self.casting())
        return PlayerView(self.heading(), rows, casting, last, results, self.scores())

    def heading(self) -> Heading:
        fight, audience = self._fight, self.audience
        if fight.winner in audience.hidden_sides:
            fight = fight.but(winner="")
        if fight.map:
            # To the heading, one under the fog is as secret as one who is GM-only.
            covered = {id: one.but(gm_only=True) for id, one in fight.who.items() if not audience.sees(one)}
            fight = fight.but(who=fight.who | covered)
        heading = self._presenter.public_heading(fight)
        if fight.over and not fight.between_equals:
            heading = Heading(tr("fight.is_over"), fight.winner and tr("fight.won_by", side=fight.winner))
        return heading

    def scores(self) -> tuple[Score, ...]:
        fight, seen = self._fight, self._seen
        if any(map(self.audience.is_foe, seen.values())):
            return ()
        scores = self._presenter.scores(fight.but(who=seen))
        # The side to act could be waiting for a hidden one alone.
        return tuple(it if len(seen) == len(fight.who) else it._replace(to_act=False) for it in scores)

    def rows(self) -> Iterator[PlayerRow]:
        fight, seen, audience = self._fight, self._seen, self.audience
        sides = list(dict.fromkeys(one.side for one in seen.values()))
        # While the turn is a hidden one's, the marker already stands on the next whom the players know.
        turns = (id for id in chain([fight.turn], self._presenter.upcoming(fight)) if id in seen)
        now, following = next(turns, ""), next(turns, "")
        sheet_ids = {one.sheet_id for one in seen.values() if one.sheet_id}
        portraits = {id: self._play.campaign.roster.kept_portrait(id) for id in sheet_ids}
        for one in (seen[id] for id in self.ids):
            life, share = life_of(one, audience)
            row, is_open = (
                self._presenter.row(fight, one.id),
                audience.viewer.role == "gm" or not audience.is_foe(one),
            )
            yield PlayerRow(
                name=audience.name(one.name),
                foe=audience.is_foe(one),
                life=life,
                life_share=share,
                down=not one.life,
                now=one.id == now,
                next=one.id == following,
                chips=tuple(filter(None, self._chips(one.id, row))),
                portrait=portraits.get(one.sheet_id or 0),
                side=sides.index(one.side),
                meters=self._meters(row) if is_open else (),
                counters=tuple(counter_texts(one)) if is_open else (),
            )

    def _meters(self, row: Row) -> tuple[PlayerMeter, ...]:
        titled = zip(self._presenter.meter_titles[:_METERS], row.meters, strict=False)
        return tuple(PlayerMeter(tr(title), meter.left, meter.full) for title, meter in titled)

    def _chips(self, id: str, row: Row) -> Iterator[str]:
        return (self.chip_text(id, chip) or "" for chip in (*away_chips(self._seen[id]), *row.chips))

    def chip_text(self, id: str, chip: Chip) -> str | None:
        """Empty if the viewer may not read it, and None if they may not know of it at all."""
        if not all(other in self._seen for other in chip.about):
            return None
        if chip.public == "" and self._is_kept_from_a_rival(id):
            return None
        open_to_all = chip.public is None or all(map(self._knows_powers_of, chip.about or (id,)))
        text = chip.text if open_to_all else chip.public or ""
        for name in (self._seen[other].name for other in chip.about):
            text = text.replace(name, self.audience.name(name))
        return text

    def casting(self) -> Iterator[Casting]:
        for span in self._presenter.timeline(self._fight):
            if span.tone == "magic" and span.owner in self._seen and span.last is not None:
                yield Casting(
                    caster=self.audience.name(self._seen[span.owner].name),
                    name=span.name if self._knows_powers_of(span.owner) else tr("players.unnamed"),
                    rounds_left=span.last - self._presenter.present_round(self._fight) + 1,
                )

    def _is_kept_from_a_rival(self, id: str) -> bool:
        """Where both sides look at one screen, what a foe would keep secret is kept for either."""
        viewer = self.audience.viewer
        return self._has_rivals and viewer.role != "gm" and id not in viewer.plays

    def _knows_powers_of(self, id: str) -> bool:
        return self.audience.disclosure.spell_names or not self.audience.is_foe(self._seen[id])


def life_of(one: Combatant, audience: Audience) -> tuple[str, float | None]:
    shown = audience.disclosure.life if audience.is_foe(one) else "exact"
    if shown == "exact":
        return f"{one.life} / {one.sheet.life}", one.life / one.sheet.life
    if not one.life:
        return tr("players.down"), None
    if shown == "nothing":
        return "", None
    if one.life == one.sheet.life:
        return tr("players.unhurt"), None
    return tr("players.wounded" if one.life * 3 > one.sheet.life else "players.badly_wounded"), None
