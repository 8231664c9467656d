"""Handouts and the recap for a seat, in the present language. They are all that it gets of the journal."""

from collections.abc import Iterable, Sequence

from gm_assistant.formats.prose import Block, Span, remark
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.days import today
from gm_assistant.services.journal.recap import story_so_far
from gm_assistant.services.seats.pictures import HANDOUT_SIDE, Gallery, Part, hang
from gm_assistant.services.viewers.handout_view import HandoutView, handout_view, handouts_shown
from gm_assistant.text.catalog import tr

MOST_RECAP_BLOCKS = 1_500


def handout(campaign: Campaign) -> Part:
    gallery: Gallery = {}
    view = handout_view(campaign.store)
    return Part(view and _page(view, gallery), gallery)


def handouts(campaign: Campaign) -> Part:
    """Those shown before, without the one on show."""
    gallery: Gallery = {}
    on_show = handout_view(campaign.store)
    return Part([_page(it, gallery) for it in handouts_shown(campaign.store) if it != on_show], gallery)


def recap(campaign: Campaign) -> Part:
    story = story_so_far(campaign, today())
    if story is None:
        return Part(None)
    blocks = story.blocks[-MOST_RECAP_BLOCKS:]
    if left_out := len(story.blocks) - len(blocks):
        blocks.insert(0, remark(tr("seat_reading.left_out", count=left_out)))
    return Part({"title": story.title, "blocks": [_block(it, ()) for it in blocks]})


def _page(view: HandoutView, gallery: Gallery) -> dict[str, object]:
    ids = [hang(gallery, it, HANDOUT_SIDE) for it in view.pictures]
    return {"title": view.title, "blocks": [_block(it, ids) for it in view.blocks]}


def _block(block: Block, pictures: Sequence[str | None]) -> dict[str, object]:
    return {
        "kind": block.kind,
        "level": block.level,
        "marker": block.marker,
        "quoted": block.quoted,
        "spans": _spans(block.spans, pictures),
        "rows": [[_spans(cell, pictures) for cell in row] for row in block.rows],
    }


def _spans(spans: Iterable[Span], pictures: Sequence[str | None]) -> list[object]:
    return [
        {
            "text": it.text,
            "styles": list(it.styles),
            "picture": None if it.picture is None else pictures[it.picture],
        }
        for it in spans
    ]
