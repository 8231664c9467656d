"""Sheets and cards on A4 pages, for any system, from what its presenter says of a sheet."""

from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QPen

from gm_assistant.formats.reading import (
    Found,
    Progress,
    WithItems,
    counters_in_words,
    excerpt,
    system_title,
    unwatched,
)
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.tracker import Fact
from ui.transfer.blocks import ACCENT, MOST_BOXES, MUTED, RULE, Block, Typesetter, stack

PAGE = QRectF(0, 0, 2100, 2970)
_TENTHS_PER_INCH = 254


class Options(NamedTuple):
    cards: bool = False
    notes: bool = True
    now: bool = False  # with wounds, spent counters and effects


class _Format(NamedTuple):
    frames: tuple[QRectF, ...]  # on one page
    padding: float
    ems: tuple[float, ...]  # text sizes, tried until a character fits one frame; the last may overflow
    tiles: int


_SHEET = _Format((PAGE.adjusted(170, 170, -170, -190),), 0, (38, 35, 32, 35), 6)
_CARDS = _Format(
    tuple(QRectF(100 + 950 * across, 125 + 1360 * down, 950, 1360) for down in (0, 1) for across in (0, 1)),
    50,
    (30, 27, 24, 21, 27),
    5,
)


class Part(NamedTuple):
    """What one frame holds."""

    setter: Typesetter
    blocks: list[Block]


def pdf_of(
    system: System, title: str, characters: Sequence[Found], options: Options, progress: Progress = unwatched
) -> bytes:
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_TENTHS_PER_INCH)
    writer.setTitle(title)
    writer.setCreator("GM Assistant")
    with QPainter(writer) as painter:
        for number, page in enumerate(pages(system, characters, options, progress)):
            if number:
                writer.newPage()
            draw_page(painter, page, title, options)
    return bytes(file.data().data())


def pages(
    system: System, characters: Sequence[Found], options: Options, progress: Progress = unwatched
) -> Iterator[list[Part]]:
    form = _CARDS if options.cards else _SHEET
    page: list[Part] = []
    for done, one in enumerate(characters):
        progress(done, len(characters))
        for part in _parts(system, one, options, form):
            page.append(part)
            if len(page) == len(form.frames):
                yield page
                page = []
    if page:
        yield page


def draw_page(painter: QPainter, page: Sequence[Part], title: str, options: Options) -> None:
    form = _CARDS if options.cards else _SHEET
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    for frame, (setter, blocks) in zip(form.frames, page, strict=False):
        stack(painter, blocks, frame.left() + form.padding, frame.top() + form.padding)
        if options.cards:
            painter.setPen(QPen(RULE, 2, Qt.PenStyle.DashLine))
            painter.drawRect(frame)
        else:
            foot = next(setter.lines(excerpt(title, 100), setter.font(0.75), MUTED, centred=True))
            stack(painter, [foot], frame.left(), frame.bottom() + 50)


def _parts(system: System, one: Found, options: Options, form: _Format) -> list[Part]:
    inner = form.frames[0].adjusted(form.padding, form.padding, -form.padding, -form.padding)
    portrait = QImage.fromData(one.portrait) if one.portrait else QImage()
    for em in form.ems:
        setter = Typesetter(inner.width(), em)
        blocks = list(_blocks(setter, system, one, portrait, options, form))
        if sum(block.height for block in blocks) <= inner.height():
            break
    again = tr("exporting.continued", name=excerpt(one.sheet.name, 40))
    top = [*setter.lines(again, setter.font(1.2, bold=True, serif=True), ACCENT), setter.gap(0.5)]
    frames = _broken(blocks, inner.height(), top)
    if not options.cards:
        # The rest of the page is for the player's pencil.
        more = [] if options.notes and one.sheet.notes.strip() else [setter.heading(tr("exporting.notes"))]
        room = inner.height() - sum(block.height for block in (*frames[-1], *more))
        if (count := int(room / setter.ruled_line().height)) > 1:
            frames[-1] += [*more, *[setter.ruled_line()] * count]
    return [Part(setter, blocks) for blocks in frames]


def _broken(blocks: Sequence[Block], height: float, top: list[Block]) -> list[list[Block]]:
    frames: list[list[Block]] = [[]]
    used = 0.0
    together: list[Block] = []
    for block in blocks:
        together.append(block)
        if block.holds_next and block is not blocks[-1]:
            continue
        needed = sum(it.height for it in together)
        if used + needed > height and frames[-1]:
            frames.append([*top])
            used = sum(it.height for it in top)
        frames[-1] += together
        used += needed
        together = []
    return frames


def font_warning(title: str, characters: Sequence[Found], options: Options) -> str:
    """Empty if the installed fonts have every letter that would be printed."""
    unprinted = set() if options.notes else {"notes", "tags", "extra"}
    texts = [] if options.cards else [(title, title)]
    for one in characters:
        now = str(one.condition) if options.now else ""
        texts.append((one.sheet.name, one.sheet.model_dump_json(exclude=unprinted) + now))
    missing = Typesetter(PAGE.width(), 30).missing({letter for _, text in texts for letter in text})
    names = [name for name, text in texts if not missing.isdisjoint(text)]
    return tr("exporting.no_font", names=excerpt(", ".join(names), 200), count=len(missing)) if names else ""


def _blocks(
    setter: Typesetter, system: System, one: Found, portrait: QImage, options: Options, form: _Format
) -> Iterator[Block]:
    sheet = one.sheet
    yield setter.head(
        sheet.name, " · ".join((system_title(system), *(sheet.tags if options.notes else ()))), portrait
    )
    now = one.condition if options.now else None
    if isinstance(now, WithItems):
        sheet = sheet.but(items=now.items)
    sections = [section for section in system.presenter.sections(sheet) if section.facts]
    for section in sections:
        if not section.title:
            yield from setter.tiles(section.facts, form.tiles)
    if now:
        yield setter.heading(tr("exporting.at_present"))
        yield from setter.entry(Fact(tr("exporting.life_left"), f"{now.life} / {sheet.life}"))
        if now.marks:
            yield from setter.entry(Fact(tr("exporting.effects"), ", ".join(now.marks)))
    if sheet.life <= (MOST_BOXES // 2 if options.cards else MOST_BOXES):
        yield setter.heading(tr("exporting.life_track"))
        yield from setter.boxes(sheet.life, sheet.life - now.life if now else 0)
    titled = {section.title: section.facts for section in sections if section.title}
    titled.setdefault(tr("exporting.counters"), tuple(starmap(Fact, counters_in_words(sheet, now).items())))
    if options.notes:
        titled.setdefault(tr("exporting.details"), tuple(Fact(*item) for item in sheet.extra.items()))
    for title, facts in titled.items():
        if facts:
            yield setter.heading(title)
            for fact in facts:
                yield from setter.entry(fact)
    if options.notes and sheet.notes.strip():
        yield setter.heading(tr("exporting.notes"))
        yield from setter.lines(sheet.notes.strip(), setter.font(1))
