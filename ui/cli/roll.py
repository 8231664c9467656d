"""`roll`."""

import json
import sys
from argparse import Namespace
from fractions import Fraction
from random import Random

from pydantic import TypeAdapter, ValidationError
from pydantic_core import PydanticCustomError

from gm_assistant.formats.files import BadFile
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Roll, Term, throw
from gm_assistant.rules.core.formulas.bound import bind_tree
from gm_assistant.rules.core.formulas.counting import KEY_PRESS, TooLarge
from gm_assistant.rules.core.formulas.faults import check_products
from gm_assistant.rules.core.formulas.odds import may_divide_by_zero, shape_of, total_ways
from gm_assistant.rules.core.formulas.suffixes import mistake
from gm_assistant.rules.core.formulas.syntax import read
from gm_assistant.rules.core.formulas.tree import Name, nodes_of
from gm_assistant.rules.core.model import Whole, fold
from gm_assistant.rules.core.shapes import BY_ZERO
from gm_assistant.rules.core.throws import joint_total, parts_of
from gm_assistant.text.catalog import formatted, tr
from gm_assistant.text.formulas import range_text
from gm_assistant.text.percent import percent
from gm_assistant.text.problems import mistake_text
from gm_assistant.text.sentences import terms_text

# A command may count for a second or two.
_WORK = 100 * KEY_PRESS
_MOST_DICE = 10_000_000
_MOST_TIMES = 1_000_000
_BAR = 40


def roll(arguments: Namespace) -> int:
    made = _roll_of(arguments.formula, dict(map(_setting, arguments.set)))
    warnings = list(shape_of(made).warnings)
    if arguments.odds:
        _odds(made, arguments.json)
        warnings += [BY_ZERO] if may_divide_by_zero(made, _WORK) else []
    else:
        _totals(made, arguments, warnings)
    for warning in dict.fromkeys(warnings):
        print(tr("formula.cli_warning", reason=tr(warning)), file=sys.stderr)
    return 0


def _setting(given: str) -> tuple[str, Term]:
    written, _, number = given.rpartition("=")
    try:
        if name := " ".join(written.split()):
            return fold(name), Term("", TypeAdapter(Whole).validate_python(number), name)
    except ValidationError:
        pass
    raise BadFile(tr("formula.cli_bad_set", given=given, most=limits.NUMBER))


def _roll_of(text: str, values: dict[str, Term]) -> Roll:
    try:
        tree = read(text, lambda name: fold(name) in values)
        for node in nodes_of(tree):
            if isinstance(node, Name) and fold(node.name) not in values:
                raise mistake("formula.cli_unknown_name", node.at, node.end, name=node.name)
        check_products(tree)
    except PydanticCustomError as error:
        raise BadFile(_pointed(text, error)) from None
    bound = bind_tree(tree, lambda name: values[fold(name)])
    if set(bound.warnings) - {BY_ZERO}:
        most = {"dice": limits.DICE, "sides": limits.SIDES, "product": limits.PRODUCT}
        raise BadFile(tr("formula.cli_past_limits", **most))
    return bound.roll("", "", "")


def _pointed(text: str, error: PydanticCustomError) -> str:
    values = error.context or {}
    said = mistake_text(error.type, values)
    if len(text) > limits.FORMULA_LENGTH or not text.isprintable():
        return said
    return f"{said}\n  {text}\n  {' ' * (values['place'] - 1)}{'^' * max(1, values['length'])}"


def _totals(made: Roll, arguments: Namespace, warnings: list[str]) -> None:
    parts, random = parts_of(made), Random(arguments.seed)
    dice = sum(count for part in parts for count, _ in part.dice.groups)
    most = min(_MOST_TIMES, _MOST_DICE // max(1, dice))
    if not 1 <= arguments.times <= most:
        raise BadFile(tr("formula.cli_too_many", most=most))
    totals = (
        joint_total(made, [throw(it, random) for it in parts], warnings) for _ in range(arguments.times)
    )
    if arguments.json:
        print(json.dumps({"totals": [total.value for total in totals]}))
        return
    for total in totals:
        print(f"{formatted(total.value)} = {terms_text(total.terms) or 0}")


def _odds(made: Roll, as_json: bool) -> None:
    try:
        ways = total_ways(made, work=_WORK)
    except TooLarge:
        raise BadFile(tr("formula.too_large")) from None
    whole, tallest = sum(ways.values()), max(ways.values())
    if as_json:
        print(json.dumps({"odds": {str(total): str(Fraction(ways[total], whole)) for total in sorted(ways)}}))
        return
    print(range_text(made, ways), tr("formula.cli_columns"), sep="\n")
    at_least = whole
    for total in sorted(ways):
        chances = (percent(Fraction(weight, whole)) for weight in (ways[total], at_least))
        bar = "█" * round(_BAR * Fraction(ways[total], tallest))
        print("{:>7} {:>8} {:>10}  {}".format(formatted(total), *chances, bar).rstrip())
        at_least -= ways[total]
