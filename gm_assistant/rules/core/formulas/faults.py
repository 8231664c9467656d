"""What is wrong with a formula, or with the dice given for it, as the GM is told."""

from collections.abc import Iterable

from pydantic_core import PydanticCustomError

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.events import Reason, Word, because, meaningless
from gm_assistant.rules.core.formulas.bound import Bound, bind, bind_tree
from gm_assistant.rules.core.formulas.odds import ends_of, shape_of
from gm_assistant.rules.core.formulas.suffixes import mistake
from gm_assistant.rules.core.formulas.syntax import begins_as_dice, read
from gm_assistant.rules.core.formulas.tree import Applied, Node, nodes_of
from gm_assistant.rules.core.model import fold

# The one warning about a sheet that does not keep a scenario from being played.
SHEET_NEVER_ABOVE_ZERO = "formula.sheet_never_above_zero"
_LISTED = 12  # sheets, in one warning


def check_products(tree: Node) -> None:
    """Refuses a product that passes the limit even with every name at 1."""
    for node in nodes_of(tree):
        if isinstance(node, Applied) and node.operator == "product":
            first, second = (_largest(operand) for operand in node.operands)
            if first * second > limits.PRODUCT:
                raise mistake("formula.product_limit", node.at, node.end, most=limits.PRODUCT)


def _largest(node: Node) -> int:
    return max(map(abs, ends_of(bind_tree(node, lambda name: Term("", 1)).roll("", "", ""))))


def _misspelling(name: str) -> Word | None:
    if begins_as_dice(name):
        try:
            read(name)
        except PydanticCustomError as error:
            return Word(error.type, error.context)
    return None


def missing_name(rule: str, sheet: str, name: str) -> Reason:
    if cause := _misspelling(name):
        return because("formula.not_dice", rule, sheet=sheet, name=name, cause=cause)
    return because("refusal.missing_name", rule, sheet=sheet, name=name)


def grouped(warnings: Iterable[Reason]) -> list[Reason]:
    """A missing name is one warning, which lists the sheets that lack it. One about no sheet is said once."""
    alike: dict[object, list[Reason]] = {}
    for place, warning in enumerate(warnings):
        by_name = warning.key == "refusal.missing_name"
        if by_name:
            alike.setdefault(fold(warning.values["name"]), []).append(warning)
        else:
            alike.setdefault(place if warning.values else (warning.key,), [warning])
    found = []
    for first, *others in alike.values():
        sheets = list(dict.fromkeys(it.values["sheet"] for it in (first, *others))) if others else []
        if len(sheets) > 1:
            more = len(sheets) - _LISTED
            key = "refusal.missing_name_of_many" if more > 0 else "refusal.missing_name_of"
            found.append(
                because(key, first.rule, name=first.values["name"], sheets=sheets[:_LISTED], more=more)
            )
        else:
            found.append(first)
    return found


def names_in_amount(text: str) -> list[Reason]:
    """For a formula that belongs to no sheet."""
    return [
        meaningless("formula.misspelt_dice", name=name, cause=cause)
        if (cause := _misspelling(name))
        else meaningless("refusal.name_in_amount", name=name)
        for name in bind(text, check=False).missing
    ]


def never_above_zero(text: str, bound: Bound) -> bool:
    """A plain 0 is meant so, and a missing name has a warning of its own."""
    roll = bound.roll("", "", "")
    if text.strip() == "0" or bound.missing or shape_of(roll).endless:
        return False
    return ends_of(roll)[1] <= 0
