"""A game night on one page: its notes, its fights, the play between them, and what the players were shown."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from database import nights, pages
from database.nights import Stint
from gm_assistant.formats.links import Link, Target
from gm_assistant.formats.prose import (
    Block,
    Pictures,
    Span,
    blocks_of,
    heading,
    markdown_of,
    remark,
)
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.fights.rewards import is_reward
from gm_assistant.services.journal.pages import Journal, night_name
from gm_assistant.services.viewers.audience import audience_of
from gm_assistant.services.viewers.handout_view import public_blocks
from gm_assistant.services.viewers.summary_view import SummaryView, summary_view
from gm_assistant.services.viewers.viewer import GM, SCREEN
from gm_assistant.text.catalog import tr
from gm_assistant.text.results import results_of
from gm_assistant.text.sentences import Line


class Recap(NamedTuple):
    title: str
    blocks: list[Block]
    pictures: Pictures

    def markdown(self) -> str:
        return markdown_of([heading(self.title, 1), *self.blocks], self.pictures)


def recap(campaign: Campaign, page_id: int, *, players: bool = False) -> Recap:
    """Of a free page, the page. The players' has no note, title or encounter's name: those are the GM's."""
    journal = Journal(campaign.store)
    with campaign.store.file.reading():
        page = journal.page(page_id)
        blocks = [] if players else blocks_of(journal.text(page_id))
        if page.day:
            blocks += [*_play(campaign, _stints(campaign, page.day), players), *_handouts(campaign, page.day)]
    return Recap(night_name(page.day or "") if players else page.name, blocks, journal.picture)


def story_so_far(campaign: Campaign, day: str) -> Recap | None:
    """For players at the table: that night up to the end of its last fight, or else the night before it."""
    stints = _stints(campaign, day)
    while stints and not campaign.play(stints[-1].encounter_id).fight.over:
        stints.pop()
    with campaign.store.reading() as sql:
        earlier = sorted(it for it in nights.days_played(sql) if it < day)
    while not (blocks := list(_play(campaign, stints, True))) and earlier:
        day = earlier.pop()
        stints = _stints(campaign, day)
    return Recap(night_name(day), blocks, lambda id: None) if blocks else None


def _stints(campaign: Campaign, day: str) -> list[Stint]:
    with campaign.store.reading() as sql:
        return nights.stints(sql, day)


def _play(campaign: Campaign, stints: list[Stint], players: bool) -> Iterator[Block]:
    if any(stint.guessed for stint in stints):
        yield remark(tr("journal.guessed"))
    numbers: dict[int, int] = {}
    for id, run in groupby(stints, key=lambda stint: stint.encounter_id):
        play, parts = campaign.play(id), list(run)
        log = [block for part in parts for block in _log(play, part, players)]
        if not log:
            continue
        if play.is_party:
            yield heading(tr("journal.between"), 2)
            yield from log
            continue
        met_before = id in numbers
        number = numbers.setdefault(id, len(numbers) + 1)
        if players:
            yield heading(tr("journal.fight_number", number=number), 2)
        else:
            yield Block("heading", (Span(play.name, link=Link(play.name, Target("encounter", id))),), 2)
            if not met_before and (notes := campaign.encounters[id].notes.strip()):
                yield Block("text", (Span(notes),), quoted=True)
        yield from _fight(play, parts, log, players)


def _fight(play: Logbook, parts: list[Stint], log: list[Block], players: bool) -> Iterator[Block]:
    if any(not entry.automatic for entry in play.history.entries(1, min(parts[0].first - 1, 50))):
        yield remark(tr("journal.continued"))
    ending = _ending(play)
    if parts[0].first <= ending <= parts[-1].last:
        yield from _summary(summary_view(play, SCREEN if players else GM))
    yield from log
    if not 0 < ending <= parts[-1].last:
        yield remark(tr("journal.goes_on"))


def _ending(play: Logbook) -> int:
    """The number of the step that ended the fight, or 0. Rewards follow it, perhaps on another night."""
    number = play.history.cursor if play.fight.over else 0
    while number and is_reward(next(play.history.entries(number, number))):
        number -= 1
    return number


def _summary(view: SummaryView) -> Iterator[Block]:
    yield Block("text", (Span(view.outcome, ("bold",)), Span(f" · {view.length}")))
    for score in view.scores:
        said = tr("summary.side_score", side=score.side, n=score.points, of=score.of_points)
        members = ", ".join(it.name for it in view.rows if it.side == score.side)
        yield Block("text", (Span(said, ("bold",)), Span(f" · {members}", ("muted",))))
    rows = [
        (
            tr("summary.who"),
            tr("summary.dealt"),
            tr("summary.taken"),
            tr("summary.fate"),
            tr("summary.spent"),
        ),
        *(
            (it.name, str(it.dealt), "" if it.taken is None else str(it.taken), it.fate, it.spent)
            for it in view.rows
        ),
    ]
    filled = [column for column in zip(*rows, strict=True) if any(column[1:])]
    if filled:
        table = zip(*filled, strict=True)
        yield Block("table", rows=tuple(tuple((Span(cell),) for cell in row) for row in table))
    if view.remark:
        yield remark(view.remark)


def _log(play: Logbook, stint: Stint, players: bool) -> Iterator[Block]:
    """A night is read for what happened. The working stays in the fight's own log."""
    audience = audience_of(play, SCREEN if players else GM)
    for entry in play.history.entries(stint.first, stint.last):
        # An edit of a sheet and a homecoming are stored among the steps, but may be of another day.
        if not entry.automatic and not (play.is_party and entry.link):
            yield from _lines(audience.lines(entry) if players else results_of(entry.events))


def _lines(lines: Iterable[Line]) -> Iterator[Block]:
    for line in lines:
        spans = [Span(run.text, ("bold",) if run.style else ()) for run in line.headline]
        if line.heading:
            yield heading(line.text, 3)
            spans = []
        if line.detail:
            spans.append(Span(f"{' · ' if spans else ''}{line.detail}", ("muted",)))
        if spans:
            yield Block("text", tuple(spans), 1, "•")


def _handouts(campaign: Campaign, day: str) -> Iterator[Block]:
    with campaign.store.reading() as sql:
        shown = pages.handouts(sql, day)
    for title, body in shown:
        yield heading(tr("journal.shown_page", title=title) if title else tr("journal.shown"), 2)
        yield from public_blocks(body)
