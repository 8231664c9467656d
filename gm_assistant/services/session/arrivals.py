"""Reading when and how a group arrives from "two archers in round 3, GM only"."""

import re
from typing import NamedTuple

# Either language is understood, whichever the window speaks.
_ROUND = re.compile(
    r"[\s,]+(?:(?:in|on|at|во?|на|с)\s+)?"
    r"(?:(?:round|turn|раунде?|раунда|ходу?|хода)\s*(?P<after>[0-9]{1,4})"
    r"|(?P<before>[0-9]{1,4})(?:-?(?:st|nd|rd|th|[ео]?м|го|й))?\s+(?:round|turn|раунде?|раунда|ходу?|хода))"
    r"(?=$|[\s,])",
    re.IGNORECASE,
)
_GM_ONLY = re.compile(r"[\s,]+(?:gm[ -]only|только\s+(?:для\s+)?мастер[ау])(?=$|[\s,])", re.IGNORECASE)
_BEGUN = re.compile(
    r"\s+(?:in|on|at|во?|на)(?:\s.*)?$|,.*$|\s+(?:round|turn|gm|раунд|только)\b.*$", re.IGNORECASE
)


class Arrival(NamedTuple):
    who: str
    round: int = 0
    gm_only: bool = False


def arrival_of(text: str) -> Arrival:
    found = _ROUND.search(text)
    who, hidden = _GM_ONLY.subn("", _ROUND.sub("", text, count=1))
    return Arrival(who.strip(" ,"), int(found["after"] or found["before"]) if found else 0, bool(hidden))


def without_unfinished(who: str) -> str:
    """`archers in rou` is still the archers, while the rest is being typed."""
    return _BEGUN.sub("", who)
