"""A fight's summary in words, as one viewer may see it."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.fights.summary import Summary, Tally, summary_of
from gm_assistant.services.viewers.audience import Audience, audience_of
from gm_assistant.services.viewers.viewer import GM, Viewer
from gm_assistant.text.catalog import language, speaking, tr
from gm_assistant.views.core.scores import Score


class SummaryRow(NamedTuple):
    name: str
    side: str
    foe: bool
    dealt: int
    taken: int | None  # None for a foe whose exact life the viewer may not know
    fate: str
    down: bool
    spent: str
    points: int | None = None  # what it is worth to its side's score


class SummaryView(NamedTuple):
    outcome: str
    length: str
    rows: tuple[SummaryRow, ...]  # the players' side first
    remark: str = ""
    scores: tuple[Score, ...] = ()


def summary_view(play: Logbook, viewer: Viewer = GM, summary: Summary | None = None) -> SummaryView:
    summary, audience = summary or summary_of(play), audience_of(play, viewer)
    with speaking(viewer.language or language()):
        known_winner = summary.winner and summary.winner not in audience.hidden_sides
        outcome = tr("fight.won_by", side=summary.winner) if known_winner else tr("fight.is_over")
        unit = "turns" if play.system.name == "anima" else "rounds"
        presenter, fight = play.system.presenter, play.fight
        seen = fight.but(who={id: one for id, one in fight.who.items() if audience.sees(one)})
        rows = [
            _row(it, audience)._replace(points=None if it.left else presenter.score_of(fight, it.one.id))
            for it in summary.tallies
            if audience.sees(it.one)
        ]
        stray = summary.by_nobody and viewer.role == "gm"
        return SummaryView(
            outcome,
            tr(f"summary.{unit}", count=summary.rounds),
            tuple(sorted(rows, key=lambda row: row.foe)),
            tr("summary.by_nobody", damage=summary.by_nobody) if stray else "",
            tuple(presenter.scores(seen)),
        )


def _row(tally: Tally, audience: Audience) -> SummaryRow:
    one, foe = tally.one, audience.is_foe(tally.one)
    return SummaryRow(
        name=audience.name(one.name),
        side=one.side,
        foe=foe,
        dealt=tally.dealt,
        taken=None if foe and audience.disclosure.life != "exact" else tally.taken,
        fate=_fate(tally),
        down=not one.life,
        spent="" if foe and audience.viewer.role != "gm" else ", ".join(_spent(tally)),
    )


def _fate(tally: Tally) -> str:
    if not tally.one.life:
        return tr("summary.dead" if getattr(tally.one, "dead", False) else "summary.fell")
    if tally.one.away:
        return tr(f"summary.{tally.one.away}")
    if tally.left:
        return tr("summary.left")
    return tr("summary.rose") if tally.falls else ""


def _spent(tally: Tally) -> Iterator[str]:
    if tally.life_paid:
        yield tr("summary.life_paid", count=tally.life_paid)
    yield from (f"{name} −{count}" for name, count in tally.spent.items())
    yield from (f"{name} ×{count}" if count > 1 else name for name, count in tally.used.items())
