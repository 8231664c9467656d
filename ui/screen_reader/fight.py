"""The tracker, the timeline and the form."""

from functools import partial

from PySide6.QtCore import QRect

from gm_assistant.text.catalog import tr
from gm_assistant.text.percent import percent
from ui.fight.chart import LossChart
from ui.fight.panes import FightPanes
from ui.fight.surface import FormSurface
from ui.fight.timeline import LINE, Timeline
from ui.fight.tracker import Titles, Tracker
from ui.screen_reader.reading import Reading, Role, lines, listed, reads
from ui.theme.look import px


def out_of(title: str, left: int, full: int) -> str:
    """Nothing for one who has none at all. An action that is spent on dodges can leave more than the full."""
    if left > full:
        return f"{title} {left}"
    return tr("screen_reader.out_of", title=title, left=left, full=full) if full else ""


def _row(tracker: Tracker, place: int) -> Reading:
    look, id, (lead, *titles) = tracker.look(place), tracker.ids[place], tracker.columns.titles
    meters = zip(titles, (look.life, *look.row.meters), strict=False)
    life, *others = (out_of(title, *meter) for title, meter in meters)
    name = listed(
        f"{look.number} {look.name}",
        look.turn and tr("screen_reader.turn"),
        look.target and tr("screen_reader.target"),
        look.side,
        life,
        *others,
        look.row.spent and look.life.left and tr("screen_reader.spent"),
        *(chip.text for chip in look.chips),
        look.row.note,
        lead and look.row.lead.strip("–") and f"{lead} {look.row.lead}",
    )
    return Reading(
        name,
        Role.ListItem,
        tracker.visualRect(tracker.names.index(place)),
        listed(*(f"{chip}: {meaning}" for chip, meaning in tracker.meanings(id).items())),
        str(look.number),
        selected=look.selected,
        press=partial(tracker.picked.emit, id),
    )


@reads(Tracker, Role.List)
def _tracker(tracker: Tracker) -> Reading:
    return Reading(parts=[_row(tracker, place) for place in range(len(tracker.ids))])


@reads(FightPanes)
def _panes(panes: FightPanes) -> Reading:
    return Reading(is_sorted=True)


@reads(Titles, Role.StaticText)
def _titles(titles: Titles) -> Reading:
    return Reading(listed(*titles.tracker.columns.titles))


@reads(Timeline, Role.List)
def _timeline(timeline: Timeline) -> Reading:
    def bar(place: int) -> Reading:
        it = timeline.bars[place]
        wait = it.span.first - timeline.now
        name = listed(f"{it.owner}: {it.what}", it.left, wait > 0 and tr("screen_reader.begins", rounds=wait))
        return Reading(name, Role.ListItem, QRect(0, px(LINE) * (place + 1), timeline.width(), px(LINE)))

    bars = [bar(place) for place in range(len(timeline.bars))]
    return Reading(tr("fight.timeline"), parts=bars or lines(tr("fight.no_spans")))


@reads(LossChart, Role.Chart)
def _losses(chart: LossChart) -> Reading:
    return Reading(
        tr("fight.life_lost"),
        parts=lines(*(f"{label}: {percent(chance)}" for label, chance, _ in chart.bars)),
    )


@reads(FormSurface, Role.Form)
def _form(surface: FormSurface) -> Reading:
    surface.hide_unused()
    return Reading(
        is_sorted=True,
        parts=[
            Reading(text, Role.Heading if role in ("title", "caption") else Role.StaticText, rect)
            for rect, text, role, _ in surface.texts
            if text
        ],
    )
