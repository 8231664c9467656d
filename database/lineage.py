"""A revision token says where a campaign has been, so that two copies can tell how they are related.

    family-sitting.count-sitting.count

The family is the campaign's first token. A sitting is one connection's run of writes, with the count of
all the campaign's writes at its end. A token from format 1 is a family with no sittings.
"""

import re

_SITTINGS_KEPT = 40
_SITTING = re.compile(r"-([0-9a-f]+)\.([0-9]{1,18})")


def family_of(token: str) -> str:
    return token.partition("-")[0]


def has_sittings(token: str) -> bool:
    return bool(_SITTING.search(token))


def next_token(token: str, sitting: str) -> str:
    family, *sittings = token.split("-")
    last = _SITTING.fullmatch(f"-{sittings[-1]}") if sittings else None
    if last and last[1] == sitting:
        sittings.pop()
    sittings.append(f"{sitting}.{int(last[2]) + 1 if last else 1}")
    return "-".join([family, *sittings[-_SITTINGS_KEPT:]])


def led_to(earlier: str, later: str) -> bool:
    """False if `earlier` is known to hold a write that `later` never had."""
    theirs, ours = _sittings(earlier), _sittings(later)
    if not theirs:
        return True
    if not ours or family_of(earlier) != family_of(later):
        return False
    sitting, count = theirs.popitem()
    if sitting in ours:
        return count <= ours[sitting]
    # Older than all that `later` remembers, and so past telling.
    return len(ours) == _SITTINGS_KEPT and count < min(ours.values())


def _sittings(token: str) -> dict[str, int]:
    return {sitting: int(count) for sitting, count in _SITTING.findall(token)}
