"""The latest steps for a seat. A step is worded once, and again only when the players' knowledge changes."""

from collections.abc import Sequence
from itertools import count

from gm_assistant.services.fights.history import Entry
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.viewers.audience import Audience, audience_of
from gm_assistant.services.viewers.results import dice_of
from gm_assistant.services.viewers.viewer import Viewer

_Told = dict[str, object] | None
_MOST_STEPS = 30
_MOST_KEPT = 300  # secret ones included
_MOST_LINES = 40  # of one step


class Log:
    """One viewer's."""

    def __init__(self) -> None:
        self._knowledge: object = None
        self._told: dict[int, tuple[Entry, _Told]] = {}
        # Steps are numbered as they are told, since a gap in the fight's own numbers would be a secret step.
        self._numbers = count(1)

    def steps(self, play: Logbook, viewer: Viewer) -> list[dict[str, object]]:
        audience = audience_of(play, viewer)
        knowledge = viewer, audience.knowledge
        before, is_stale = self._told, knowledge != self._knowledge
        self._knowledge, self._told = knowledge, {}
        for entry in (*_earlier(before, play.history.recent), *play.history.recent):
            old, told = before.get(entry.number, (None, None))
            if old is not entry or is_stale:
                told = self._tell(entry, audience, told)
            self._told[entry.number] = entry, told
        return [told for _, told in self._told.values() if told][-_MOST_STEPS:]

    def _tell(self, entry: Entry, audience: Audience, before: _Told) -> _Told:
        lines = [it for it in audience.lines(entry) if it.text or it.detail][:_MOST_LINES]
        if not lines:
            return None
        title, *rest = (" · ".join(filter(None, (it.text, it.detail))) for it in lines)
        dice = list(dice_of(entry, audience))
        told: dict[str, object] = {"title": title, "lines": rest, "dice": dice, "heading": lines[0].heading}
        return before if before and before == told | {"n": before["n"]} else told | {"n": next(self._numbers)}


def _earlier(told: dict[int, tuple[Entry, _Told]], recent: Sequence[Entry]) -> list[Entry]:
    """Steps told before those that the fight keeps at hand, so that a secret one pushes none out."""
    if not recent or told.get(recent[0].number, (None,))[0] is not recent[0]:
        return []
    earlier = [(entry, it) for number, (entry, it) in told.items() if number < recent[0].number]
    shown = [place for place, (_, it) in enumerate(earlier) if it][-_MOST_STEPS:]
    return [entry for entry, _ in earlier[shown[0] :]][-_MOST_KEPT:] if shown else []
