"""Formulas as fields of a model, and plain sums such as `2d6 + rank`. `formulas` has the whole language."""

import re
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator
from pydantic.fields import FieldInfo

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Dice
from gm_assistant.rules.core.formulas.faults import check_products
from gm_assistant.rules.core.formulas.syntax import read_somehow
from gm_assistant.rules.core.formulas.tree import Thrown, nodes_of
from gm_assistant.rules.core.model import MINUS_SIGNS, invalid

_DICE = re.compile(r"([0-9]*)\s*[dкд]\s*([0-9]+)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]+")
_NAME = re.compile(r"[^\W\d]\w*(?: [^\W\d]\w*)*")


class Formula(NamedTuple):
    dice: Dice
    number: int
    names: tuple[tuple[int, str], ...]  # sign and name


@lru_cache(maxsize=4096)
def parse(text: str) -> Formula:
    """Reads only a plain sum. Raises a ValueError whose `type` is the phrase that names the cause."""
    if len(text) > limits.FORMULA_LENGTH:
        raise invalid("problem.too_long", max_length=limits.FORMULA_LENGTH)
    signed = text.translate(MINUS_SIGNS).strip()
    pieces = re.split(r"([+-])", signed if signed.startswith(("+", "-")) else "+" + signed)
    groups: list[tuple[int, int]] = []
    names: list[tuple[int, str]] = []
    number = 0
    for mark, spaced in zip(pieces[1::2], pieces[2::2], strict=True):
        sign, term = (1 if mark == "+" else -1), " ".join(spaced.split())
        if not term:
            raise invalid("problem.formula_gap")
        if dice := _DICE.fullmatch(term):
            if sign < 0:
                raise invalid("problem.dice_subtracted")
            groups.append((int(dice[1] or 1), int(dice[2])))
        elif _NUMBER.fullmatch(term):
            number += sign * int(term)
        elif _NAME.fullmatch(term) and not any(map(_DICE.fullmatch, term.split())):
            names.append((sign, term))
        else:
            raise invalid("problem.formula_term", term=term)
    if sum(count for count, _ in groups) > limits.DICE or any(
        count < 1 or not 1 <= sides <= limits.SIDES for count, sides in groups
    ):
        raise invalid("problem.dice_limit", dice=limits.DICE, sides=limits.SIDES)
    if abs(number) > limits.NUMBER:
        raise invalid("problem.at_most", le=limits.NUMBER)
    return Formula(Dice(tuple(groups)), number, tuple(names))


def _checked(text: str, check: bool) -> str:
    try:
        parse(text)
    except ValueError:
        check_products(read_somehow(text, check=check))
    return text.strip()


def _amount(text: str) -> str:
    return _checked(text, check=False)


def _check(text: str) -> str:
    return _checked(text, check=True)


def _without_dice(text: str) -> str:
    if any(isinstance(node, Thrown) for node in nodes_of(read_somehow(text, check=False))):
        raise invalid("problem.no_dice_here")
    return text


def _number_as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


FormulaText = Annotated[str, BeforeValidator(_number_as_text), AfterValidator(_amount)]
DicelessText = Annotated[FormulaText, AfterValidator(_without_dice)]
# A formula that may also be `ROLL under TARGET`.
CheckText = Annotated[str, BeforeValidator(_number_as_text), AfterValidator(_check)]


def formula_kind(field: FieldInfo) -> Literal["", "check", "amount"]:
    """Which kind of formula a model's field holds, if any. It may be optional."""
    marks = [*field.metadata, *(mark for it in get_args(field.annotation) for mark in get_args(it))]
    if get_args(CheckText)[-1] in marks:
        return "check"
    return "amount" if get_args(FormulaText)[-1] in marks else ""
