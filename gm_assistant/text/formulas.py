"""A formula's range and mean in words, and its text in Russian."""

from collections.abc import Mapping
from fractions import Fraction

from gm_assistant.rules.core.chances import Ways, at_least, count
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.formulas.bound import Lookup, no_names
from gm_assistant.rules.core.formulas.syntax import UNDER, read_somehow
from gm_assistant.rules.core.formulas.tree import Applied, Name, Node, Thrown, Under, nodes_of
from gm_assistant.rules.core.model import fold
from gm_assistant.text.catalog import language, tr
from gm_assistant.text.percent import percent

_RUSSIAN_FUNCTIONS = {"min": "мин", "max": "макс"}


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


def in_language(
    text: str, russian: Mapping[str, str], lookup: Lookup = no_names
) -> tuple[str, dict[str, str]]:
    """The formula as the present language writes it, and the names that were changed, for `with_names`.

    `russian` gives a system's names by their English ones.
    """
    nodes = _nodes(text, lookup) if language() == "ru" else []
    written = {fold(node.name) for node in nodes if isinstance(node, Name)}
    back: dict[str, str] = {}
    edits = []
    for node in nodes:
        if isinstance(node, Name) and (name := russian.get(fold(node.name))):
            # A stat that bears the Russian name would be taken for this one.
            stat = lookup(name)
            if fold(name) not in written and (stat is None or stat[:2] == (lookup(node.name) or stat)[:2]):
                edits.append((node.at, node.end, name))
                back[fold(name)] = node.name
        elif isinstance(node, Thrown):
            edits.append((node.at, node.at + 1, "к"))
        elif isinstance(node, Under):
            edits.append((node.at, node.end, UNDER[-1]))
        elif isinstance(node, Applied) and node.operator in _RUSSIAN_FUNCTIONS:
            edits.append((node.at, node.end, _RUSSIAN_FUNCTIONS[node.operator]))
    return _edited(text, edits), back


def with_names(text: str, names: Mapping[str, str], lookup: Lookup = no_names) -> str:
    """Puts back the names that `in_language` changed: on another sheet the Russian one may be a stat."""
    found = [node for node in _nodes(text, lookup) if isinstance(node, Name)] if names else []
    return _edited(text, [(it.at, it.end, names[fold(it.name)]) for it in found if fold(it.name) in names])


def _nodes(text: str, lookup: Lookup) -> list[Node]:
    try:
        return list(nodes_of(read_somehow(text, lambda name: lookup(name) is not None)))
    except ValueError:
        return []


def _edited(text: str, edits: list[tuple[int, int, str]]) -> str:
    for at, end, new in sorted(edits, reverse=True):
        text = text[:at] + new + text[end:]
    return text
