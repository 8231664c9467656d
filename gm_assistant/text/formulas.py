"""A formula's range and mean in words."""

from fractions import Fraction

from gm_assistant.rules.core.chances import Ways, at_least, count
from gm_assistant.rules.core.dice import Roll
from gm_assistant.text.catalog import language, tr
from gm_assistant.text.percent import percent


def range_text(roll: Roll, ways: Ways) -> str:
    """3 to 18, mean 10.5"""
    low, high, whole = min(ways), max(ways), count(ways)
    mean = f"{round(sum(total * weight for total, weight in ways.items()) / whole, 1) + 0:.1f}"
    mean = mean.removesuffix(".0").replace("-", "−").replace(".", "," if language() == "ru" else ".")
    said = (
        tr("formula.always", value=low) if low == high else tr("formula.range", low=low, high=high, mean=mean)
    )
    if roll.under:
        said += " · " + tr("formula.succeeds", chance=percent(Fraction(count(at_least(ways, 0)), whole)))
    return said
