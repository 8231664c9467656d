"""The players' screen as plain data that holds no secret, not even an id."""

from itertools import chain, islice
from typing import Any, NamedTuple

from gm_assistant.services.fights.play import Play
from gm_assistant.services.viewers.audience import Audience, audience_of
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import Line
from gm_assistant.views.core.tracker import Heading

_LAST_LINES = 10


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


class Casting(NamedTuple):
    caster: str
    name: str
    rounds_left: int


class PlayerView(NamedTuple):
    heading: Heading
    rows: tuple[PlayerRow, ...] = ()
    casting: tuple[Casting, ...] = ()
    last: tuple[Line, ...] = ()


def player_view(play: Play | None) -> PlayerView:
    if play is None:
        return PlayerView(Heading(tr("players.no_fight")))
    fight, presenter = play.fight, play.system.presenter
    audience = audience_of(play)
    # The party screen also keeps the wounds of named foes, who are not with the party.
    away = audience.is_foe if play.is_party else lambda one: False
    seen = {id: one for id, one in fight.who.items() if not one.gm_only and not away(one)}
    sides = list(dict.fromkeys(one.side for one in seen.values()))
    # While the turn is a hidden one's, the marker already stands on the next whom the players know.
    turns = (id for id in chain([fight.turn], presenter.upcoming(fight)) if id in seen)
    now, following = [*islice(turns, 2), "", ""][:2]
    shown_ids = [id for id in presenter.order(fight) if id in seen]
    portraits = {
        id: play.campaign.roster.portrait(id) for id in {seen[it].sheet_id for it in shown_ids} if id
    }

    def names_shown(id: str) -> bool:
        return audience.disclosure.spell_names or not audience.is_foe(seen[id])

    def chips(id: str) -> tuple[str, ...]:
        texts = []
        for chip in presenter.row(fight, id).chips:
            if all(other in seen for other in chip.about):
                open_to_all = chip.public is None or all(map(names_shown, chip.about or (id,)))
                text = chip.text if open_to_all else chip.public or ""
                for other in chip.about:
                    text = text.replace(seen[other].name, audience.name(seen[other].name))
                texts.append(text)
        return tuple(filter(None, texts))

    rows = []
    for id in shown_ids:
        one = seen[id]
        life, share = _life(one, audience)
        name, foe = audience.name(one.name), audience.is_foe(one)
        portrait = portraits.get(one.sheet_id)
        rows.append(
            PlayerRow(
                name,
                foe,
                life,
                share,
                not one.life,
                id == now,
                id == following,
                chips(id),
                portrait,
                sides.index(one.side),
            )
        )
    casting = [
        Casting(
            audience.name(seen[span.owner].name),
            span.name if names_shown(span.owner) else tr("players.unnamed"),
            span.last - presenter.present_round(fight) + 1,
        )
        for span in presenter.timeline(fight)
        if span.tone == "magic" and span.owner in seen and span.last is not None
    ]
    last = next(filter(None, map(audience.lines, reversed(play.history.recent))), [])
    heading = presenter.public_heading(
        fight.but(winner="") if fight.winner in audience.hidden_sides else fight
    )
    return PlayerView(heading, tuple(rows), tuple(casting), tuple(last[:_LAST_LINES]))


def _life(one: Any, audience: Audience) -> tuple[str, float | None]:
    shown = audience.disclosure.life if audience.is_foe(one) else "exact"
    if shown == "exact":
        return f"{one.life} / {one.sheet.life}", one.life / one.sheet.life
    if not one.life:
        return tr("players.down"), None
    if shown == "nothing":
        return "", None
    word = (
        "unhurt"
        if one.life == one.sheet.life
        else "wounded"
        if one.life * 3 > one.sheet.life
        else "badly_wounded"
    )
    return tr(f"players.{word}"), None
