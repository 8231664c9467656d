"""Picking targets by their number keys."""

import time
from collections.abc import Collection

from gm_assistant.rules.core.answers import Share, Shares
from gm_assistant.rules.core.fight import AnyFight

# Digits closer together than this make one number, if someone has that number.
_SAME_NUMBER_SECONDS = 1.0
_NEXT_SHARE: dict[Share, Share] = {"whole": "half", "half": "none", "none": "whole"}


def toggled(targets: Shares, id: str, many: bool) -> Shares:
    if not many:
        return {id: "whole"}
    if id in targets:
        return {it: share for it, share in targets.items() if it != id}
    return targets | {id: "whole"}


def without_last(targets: Shares) -> Shares:
    return dict(list(targets.items())[:-1])


def next_share(targets: Shares, id: str = "") -> Shares:
    """Of the last one picked, unless `id` names another."""
    id = id or next(reversed(targets), "")
    return targets | {id: _NEXT_SHARE[targets[id]]} if id else targets


class NumberKeys:
    def __init__(self) -> None:
        self._digits = ""
        self._at = 0.0
        self._before: Shares = {}

    def finish(self) -> None:
        self._digits = ""

    def press(
        self, digit: str, fight: AnyFight, targets: Shares, many: bool, among: Collection[str] | None = None
    ) -> Shares | None:
        """The targets after this digit, or None if it names nobody yet."""
        ids = {str(one.number): one.id for one in fight.who.values() if among is None or one.id in among}
        now, longer = time.monotonic(), self._digits + digit
        recent = self._digits and now - self._at < _SAME_NUMBER_SECONDS
        if recent and any(number.startswith(longer) for number in ids):
            self._digits = longer
        else:
            self._digits, self._before = digit, targets
        self._at = now
        return toggled(self._before, ids[self._digits], many) if self._digits in ids else None
