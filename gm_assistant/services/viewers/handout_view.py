"""A handout as the players get it: plain data, with no link and no id. It is all they get of the journal."""

from typing import NamedTuple

from database import pages
from gm_assistant.formats.prose import Block, Span, blocks_of, spans_in, with_spans
from gm_assistant.services.storage.store import Store
from gm_assistant.services.viewers.viewer import SCREEN, Viewer
from gm_assistant.text.catalog import language, speaking

# The setting that holds the number of the handout on show.
SHOWN = "handout"
# The setting that counts those taken back, so that a view of the earlier ones knows when it is stale.
TAKEN_BACK = "handouts_taken_back"
MOST_HANDOUTS = 12


class HandoutView(NamedTuple):
    title: str
    blocks: tuple[Block, ...]
    pictures: tuple[bytes, ...]  # a span's `picture` is a place in these


def public_blocks(markdown: str) -> list[Block]:
    """A link is only its words. A picture's caption is on no screen, so the GM may have a secret in it."""
    return with_spans(
        blocks_of(markdown),
        lambda it: Span(it.text if it.picture is None else "", it.styles, None, it.picture),
    )


def handout_view(store: Store, viewer: Viewer = SCREEN) -> HandoutView | None:
    number = store.setting(SHOWN)
    if number is None:
        return None
    with store.reading() as sql:
        shown = pages.handout(sql, number)
    return None if shown is None else _view(store, shown, viewer)


def handouts_shown(store: Store, viewer: Viewer = SCREEN) -> list[HandoutView]:
    """The latest first, each once."""
    with store.reading() as sql:
        shown = pages.latest_handouts(sql, MOST_HANDOUTS)
    return [_view(store, it, viewer) for it in shown]


def _view(store: Store, shown: pages.Shown, viewer: Viewer) -> HandoutView:
    with store.reading() as sql, speaking(viewer.language or language()):
        blocks = public_blocks(shown.body)
        ids = dict.fromkeys(span.picture for span in spans_in(blocks) if span.picture is not None)
        images = {id: image for id in ids if (image := pages.picture(sql, id))}
    places: dict[int | None, int] = {id: place for place, id in enumerate(images)}
    blocks = with_spans(blocks, lambda span: span._replace(picture=places.get(span.picture)))
    return HandoutView(shown.title, tuple(blocks), tuple(images.values()))
