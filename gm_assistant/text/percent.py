"""Chances as people read them."""

from fractions import Fraction


def percent(chance: float | Fraction) -> str:
    """Whole per cents, except that only the impossible is 0% and only the certain 100%."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"
