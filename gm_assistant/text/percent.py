"""Chances as people read them."""

from fractions import Fraction
from math import ceil, floor


def percent(chance: float | Fraction) -> str:
    """Whole per cents, except that only the impossible is 0% and only the certain 100%."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def percent_range(low: float, high: float) -> str:
    """Rounded outwards, so that it never claims more than is known."""
    return f"{floor(low * 100)}–{ceil(high * 100)}%"
