"""A formula as it was written. `at` and `end` are places in its text."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_assistant.rules.core.pools import Pool


class Number(NamedTuple):
    value: int
    at: int
    end: int


class Name(NamedTuple):
    name: str
    at: int
    end: int


class Thrown(NamedTuple):
    """Dice. Where `how_many` or `sides` is a formula, it replaces that number of the pool."""

    pool: Pool
    how_many: "Node | None"
    sides: "Node | None"
    at: int  # of the letter
    end: int


class Added(NamedTuple):
    parts: tuple[tuple[int, "Node"], ...]  # each with its sign


class Applied(NamedTuple):
    operator: str  # product, quotient, min or max
    operands: tuple["Node", ...]
    at: int  # of the sign or word
    end: int


class Under(NamedTuple):
    """`ROLL under TARGET` (IRN-29), which is only ever the whole formula."""

    roll: "Node"
    target: "Node"
    at: int
    end: int


Node = Number | Name | Thrown | Added | Applied | Under


def nodes_of(node: Node | None) -> Iterator[Node]:
    """The node and all within it."""
    if node is None:
        return
    yield node
    inner: tuple[Node | None, ...] = ()
    if isinstance(node, Added):
        inner = tuple(part for _, part in node.parts)
    elif isinstance(node, Applied):
        inner = node.operands
    elif isinstance(node, Thrown):
        inner = (node.how_many, node.sides)
    elif isinstance(node, Under):
        inner = (node.roll, node.target)
    for part in inner:
        yield from nodes_of(part)
