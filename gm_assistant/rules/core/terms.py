"""Totals that carry their own explanation."""

from typing import NamedTuple


class Term(NamedTuple):
    """`label` is a phrase; where it is empty, `name` is the user's own word for the number."""

    label: str
    value: int
    name: str = ""


class Worked(Term):
    """A product, a quotient, a least or a greatest, with the sums that it was worked out from."""

    operands: tuple[tuple[Term, ...], ...] = ()

    @staticmethod
    def of(label: str, value: int, operands: tuple[tuple[Term, ...], ...]) -> "Worked":
        worked = Worked(label, value)
        worked.operands = operands
        return worked


def negated(term: Term) -> Term:
    if isinstance(term, Worked):
        return Worked.of(term.label, -term.value, term.operands)
    return Term(term.label, -term.value, term.name)


def added(terms: tuple[Term, ...]) -> int:
    total = 0
    for term in terms:
        total += term.value
    return total


class Total(NamedTuple):
    value: int
    terms: tuple[Term, ...]
    die: int = 0  # what the first group of dice came to

    @staticmethod
    def of(*terms: Term) -> "Total":
        return Total(added(terms), terms)


class UnderTotal(Total):
    """Of a roll under a target (IRN-29)."""

    rolled = 0  # the place of its dice among the terms
