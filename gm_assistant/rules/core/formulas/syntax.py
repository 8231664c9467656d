"""Reading a formula. It is parsed, never run as code."""

import re
from collections.abc import Callable
from functools import lru_cache

from pydantic_core import PydanticCustomError

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.formulas.suffixes import SUFFIXES, mistake, with_suffixes
from gm_assistant.rules.core.formulas.tree import Added, Applied, Name, Node, Number, Thrown, Under, nodes_of
from gm_assistant.rules.core.model import MINUS_SIGNS
from gm_assistant.rules.core.pools import Pool

# Whether a sheet has a number of this name.
Known = Callable[[str], bool]

UNDER = ("under", "под")
FUNCTIONS = {"min": "min", "max": "max", "мин": "min", "макс": "max"}
_OPERATORS = {"*": "product", "×": "product", "/": "quotient", "÷": "quotient"}

_SPACE = re.compile(r"\s*")
_NUMBER = re.compile(r"[0-9]+")
_WORD = re.compile(r"\s*([^\W\d]\w*)")
_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_PLAIN_DICE = re.compile(r"[dкд][0-9]+", re.IGNORECASE)
_LETTER = re.compile(rf"\s*([dкд])(?=\s*[0-9(]|%|f(?:ro[<>≤≥]|{SUFFIXES}(?!\w)))", re.IGNORECASE)
_AFTER_NUMBER = re.compile(r"\s*([dкд])(?=\s*[0-9(]|[%f])", re.IGNORECASE)
_AFTER_NAME = re.compile(r"\s*(?:$|[-+*×/÷),;])")


def read(text: str, known: Known | None = None, *, check: bool = True) -> Node:
    """A stat that is `known` beats a word of the language. Only a `check` may be rolled under.

    Raises a ValueError: see `mistake`.
    """
    if len(text) > limits.FORMULA_LENGTH:
        most = limits.FORMULA_LENGTH
        raise mistake("formula.length_limit", most, len(text), most=most)
    return _for_any_sheet(text, check) or _Reader(text, known or _nothing, check).whole()


def read_somehow(text: str, known: Known | None = None, *, check: bool = True) -> Node:
    """What would be a mistake, unless it named a stat, is read as that name: another sheet may have it."""
    try:
        return read(text, known, check=check)
    except PydanticCustomError as first:
        for guess in (_everything, _nothing):
            try:
                return read(text, guess, check=check)
            except PydanticCustomError:
                continue
        raise first from None


def begins_as_dice(name: str) -> bool:
    return bool(_LETTER.match(name))


def _nothing(name: str) -> bool:
    return False


def _everything(name: str) -> bool:
    return True


class _DependsOnSheet(Exception):
    pass


def _undecided(name: str) -> bool:
    raise _DependsOnSheet


@lru_cache(maxsize=4096)
def _for_any_sheet(text: str, check: bool) -> Node | None:
    try:
        return _Reader(text, _undecided, check).whole()
    except _DependsOnSheet:
        return None


class _Reader:
    def __init__(self, text: str, known: Known, check: bool) -> None:
        self._text = text.translate(MINUS_SIGNS)
        self._known = known
        self._check = check
        self._at = 0
        self._depth = 0
        self._dice = 0

    def whole(self) -> Node:
        node = self._sum()
        if self._check and (word := self._under()):
            self._at = word.end()
            node = Under(node, self._sum(), *word.span(1))
        if self._next():
            raise self._unexpected()
        _check_numbers(node)
        return node

    def _next(self) -> str:
        """The next character that is no space; empty at the end."""
        if spaces := _SPACE.match(self._text, self._at):
            self._at = spaces.end()
        return self._text[self._at : self._at + 1]

    def _under(self) -> re.Match[str] | None:
        word = _WORD.match(self._text, self._at)
        return word if word and word[1].lower() in UNDER else None

    def _deeper(self) -> None:
        self._depth += 1
        if self._depth > limits.FORMULA_DEPTH:
            raise mistake("formula.depth_limit", self._at, self._at + 1, most=limits.FORMULA_DEPTH)

    def _sum(self) -> Node:
        parts: list[tuple[int, Node]] = []
        sign = 1
        while True:
            node = self._product()
            parts += node.parts if sign > 0 and isinstance(node, Added) else [(sign, node)]
            if self._next() not in ("+", "-"):
                return Added(tuple(parts))
            sign = 1 if self._next() == "+" else -1
            self._at += 1

    def _product(self) -> Node:
        depth, node = self._depth, self._signed()
        while operator := _OPERATORS.get(self._next()):
            self._deeper()
            at = self._at
            self._at += 1
            node = Applied(operator, (node, self._signed()), at, at + 1)
        self._depth = depth
        return node

    def _signed(self) -> Node:
        sign = 1
        while (mark := self._next()) in ("+", "-"):
            sign *= 1 if mark == "+" else -1
            self._at += 1
        node = self._operand()
        return node if sign > 0 else Added(((-1, node),))

    def _operand(self) -> Node:
        first, text, start = self._next(), self._text, self._at
        if first == "(":
            (inner,) = self._bracketed()
            letter = _AFTER_NUMBER.match(text, self._at)
            return self._thrown(start, self._diceless(inner), letter) if letter else inner
        if digits := _NUMBER.match(text, start):
            self._at = digits.end()
            letter = _AFTER_NUMBER.match(text, self._at)
            return (
                self._thrown(start, int(digits[0]), letter)
                if letter
                else Number(int(digits[0]), *digits.span())
            )
        words = self._words()
        if stat := self._stat(words):
            return stat
        if letter := _LETTER.match(text, start):
            return self._thrown(start, 1, letter)
        if not words:
            if not first or first in "*×/÷),;":
                raise mistake("formula.gap", start, start + len(first))
            raise self._unexpected()
        self._at = words[0].end()
        if words[0][1].lower() in FUNCTIONS and self._next() == "(":
            operands = self._bracketed(several=True)
            if len(operands) < 2:
                raise mistake("formula.two_operands", start, self._at, word=words[0][1])
            return Applied(FUNCTIONS[words[0][1].lower()], operands, *words[0].span(1))
        return self._name(words)

    def _words(self) -> list[re.Match[str]]:
        """The words from here on that could be of one name."""
        words, at = [], self._at
        while (word := _WORD.match(self._text, at)) and not _PLAIN_DICE.fullmatch(word[1]):
            words.append(word)
            at = word.end()
        return words

    def _taken(self, words: list[re.Match[str]]) -> Name:
        self._at = words[-1].end()
        return Name(_joined(words), words[0].start(1), self._at)

    def _ends_name(self, word: re.Match[str]) -> bool:
        return bool(_AFTER_NAME.match(self._text, word.end()))

    def _stat(self, words: list[re.Match[str]]) -> Name | None:
        """The longest stat here that would otherwise be read as words of the language."""
        unders = _unders(words)
        ends = [*unders, len(words)] if words and self._ends_name(words[-1]) else unders
        for end in reversed(ends):
            doubtful = begins_as_dice(words[0][1]) or (unders and unders[0] < end)
            if doubtful and self._known(_joined(words[:end])):
                return self._taken(words[:end])
        return None

    def _name(self, words: list[re.Match[str]]) -> Name:
        if not (unders := _unders(words)):
            return self._taken(words)
        before, after = words[: unders[0]], words[unders[0] + 1 :]
        if not self._ends_name(words[-1]):
            return self._taken(before)
        # With nothing known on either side, `grace under fire` is likelier one stat that this sheet lacks.
        apart = self._check and after and (self._known(_joined(before)) or self._known(_joined(after)))
        return self._taken(before if apart else words)

    def _bracketed(self, *, several: bool = False) -> tuple[Node, ...]:
        opening = self._at
        self._deeper()
        self._at += 1
        inner = [self._sum()]
        while several and self._next() in (",", ";"):
            self._at += 1
            inner.append(self._sum())
        if self._next() != ")":
            raise self._unexpected() if self._next() else mistake("formula.unclosed", opening, opening + 1)
        self._at += 1
        self._depth -= 1
        return tuple(inner)

    def _thrown(self, start: int, how_many: int | Node, letter: re.Match[str]) -> Thrown:
        self._at = letter.end()
        mark = self._next().lower()
        sides: int | Node
        if mark == "(":
            sides = self._diceless(self._bracketed()[0])
        elif digits := _NUMBER.match(self._text, self._at):
            sides, self._at = int(digits[0]), digits.end()
        else:
            sides, self._at = 100 if mark == "%" else 3, self._at + 1
        pool = Pool(how_many if isinstance(how_many, int) else 1, sides if isinstance(sides, int) else 1)
        self._dice += pool.dice
        if pool.dice < 1 or self._dice > limits.DICE or not 1 <= pool.sides <= limits.SIDES:
            raise mistake("formula.dice_limit", start, self._at, dice=limits.DICE, sides=limits.SIDES)
        pool, self._at = with_suffixes(pool._replace(fudge=mark == "f"), self._text, start, self._at)
        formulas = [None if isinstance(it, int) else it for it in (how_many, sides)]
        return Thrown(pool, formulas[0], formulas[1], letter.start(1), self._at)

    def _diceless(self, inner: Node) -> Node:
        for node in nodes_of(inner):
            if isinstance(node, Thrown):
                raise mistake("formula.dice_in_dice", node.at, node.end)
        return inner

    def _unexpected(self) -> PydanticCustomError:
        at, token = self._at, _TOKEN.match(self._text, self._at)
        written = token[0] if token else ""
        if self._under():
            key = "formula.under_whole" if self._check else "formula.under_in_amount"
        elif written == ")":
            key = "formula.unopened"
        elif written in "<>=≤≥!":
            key = "formula.only_after_dice"
        elif written in ".," and self._text[at - 1 : at + 2].replace(written, "").isdecimal():
            key = "formula.fraction"
        elif written == "(" or _WORD.match(written) or _NUMBER.match(written):
            key = "formula.no_operator"
        else:
            key = "formula.stray"
            # A character that cannot be shown is named by its number.
            written = written if written.isprintable() else f"U+{ord(written[0]):04X}"
        return mistake(key, at, token.end() if token else at, written=written)


def _joined(words: list[re.Match[str]]) -> str:
    return " ".join(word[1] for word in words)


def _unders(words: list[re.Match[str]]) -> list[int]:
    return [place for place, word in enumerate(words) if place and word[1].lower() in UNDER]


def _check_numbers(tree: Node) -> None:
    """Numbers that are added count as their sum."""
    for node in nodes_of(tree):
        sums: list[list[tuple[int, Number]]] = []
        if isinstance(node, Added):
            sums = [[(sign, part) for sign, part in node.parts if isinstance(part, Number)]]
        elif isinstance(node, Applied):
            sums = [[(1, part)] for part in node.operands if isinstance(part, Number)]
        for numbers in sums:
            if abs(sum(sign * number.value for sign, number in numbers)) > limits.NUMBER:
                largest = max(number for _, number in numbers)
                raise mistake("formula.number_limit", largest.at, largest.end, most=limits.NUMBER)
