from collections import Counter
from fractions import Fraction

from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.formulas.bound import bind


def roll_of(text, **values):
    return bind(text, lookup_of(values)).roll("Ann", "Ann", "roll.check")


def lookup_of(values):
    return lambda name: Term("", values[name], name) if name in values else None


def shares(ways):
    whole = sum(ways.values())
    return {number: Fraction(weight, whole) for number, weight in ways.items() if weight}


class _Draw:
    """Stands for `random()`: multiplied by a die's sides, it gives the face that its source has picked."""

    def __init__(self, source):
        self.source = source

    def __mul__(self, sides):
        source = self.source
        if source.used == len(source.path):
            source.path.append([0, sides])
        source.used += 1
        return source.path[source.used - 1][0]


class _EveryFace:
    def __init__(self):
        self.path, self.used = [], 0

    def random(self):
        return _Draw(self)


def brute_force(play):
    """The chance of each result of `play(random)`, over every way that its dice can fall."""
    source, chances = _EveryFace(), Counter()
    while True:
        source.used, whole = 0, 1
        result = play(source)
        for _, sides in source.path:
            whole *= sides
        chances[result] += Fraction(1, whole)
        while source.path and source.path[-1][0] + 1 == source.path[-1][1]:
            source.path.pop()
        if not source.path:
            return dict(chances)
        source.path[-1][0] += 1
