"""In how many ways a formula comes to each total. Each piece of work is estimated before it is begun."""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from math import comb, lcm, prod

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.pools import Pool

# In how many ways each number comes out.
Ways = Mapping[int, int]
# So many dice, each showing a face in so many ways.
_Kind = tuple[int, Ways]

# Work is counted in additions to a table, of which this many go unnoticed in a key press.
KEY_PRESS = 100_000


class TooLarge(Exception):
    """The dice have too many outcomes to count without making the GM wait."""


class Budget:
    def __init__(self, work: int = KEY_PRESS) -> None:
        self._left = work

    def spend(self, work: float) -> None:
        if work > self._left:
            raise TooLarge
        self._left -= int(work)


def _width(ways: int) -> int:
    return ways.bit_length() // 8 + 1


def _packed(ways: Ways, width: int) -> int:
    """The ways as the digits of one long integer. Multiplying two such adds every pair of outcomes."""
    digits = [ways.get(number, 0).to_bytes(width, "little") for number in range(min(ways), max(ways) + 1)]
    return int.from_bytes(b"".join(digits), "little")


def _unpacked(packed: int, width: int, lowest: int) -> dict[int, int]:
    digits = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    weights = [int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width)]
    return {number: weight for number, weight in enumerate(weights, lowest) if weight}


def summed(kinds: Iterable[_Kind], budget: Budget) -> Ways:
    """The sum of independent numbers, each taken so many times."""
    kinds = list(kinds)
    width = _width(prod(sum(ways.values()) ** times for times, ways in kinds))
    length = sum(times * (max(ways) - min(ways)) for times, ways in kinds) + 1
    if all(times == 1 for times, _ in kinds) and prod(len(ways) for _, ways in kinds) <= 4 * length:
        total: Ways = {0: 1}
        for _, ways in kinds:
            total = paired(total, ways, int.__add__, budget)
        return total
    budget.spend(3 * length + (length * width) ** 1.585 / 400)
    packed = prod(_packed(ways, width) ** times for times, ways in kinds)
    return _unpacked(packed, width, sum(times * min(ways) for times, ways in kinds))


def paired(first: Ways, second: Ways, operator: Callable[[int, int], int], budget: Budget) -> Ways:
    digits = _width(sum(first.values())) * _width(sum(second.values()))
    budget.spend(len(first) * len(second) * (1.5 + digits / 1000))
    ways: dict[int, int] = {}
    for other, times in second.items():
        for number, weight in first.items():
            result = operator(number, other)
            ways[result] = ways.get(result, 0) + weight * times
    return ways


def mixed(cases: Iterable[tuple[int, Ways]], budget: Budget) -> Ways:
    """One of several rolls, each made in so many ways, whatever the number of its own outcomes."""
    sized = []
    for times, case in cases:
        budget.spend(2 * len(case))
        sized.append((times, case, sum(case.values())))
    common = lcm(*(size for _, _, size in sized))
    ways: dict[int, int] = {}
    for times, case, size in sized:
        scale = times * common // size
        for number, weight in case.items():
            ways[number] = ways.get(number, 0) + weight * scale
    return ways


def best_of(ways: Ways, throws: int, *, low: bool = False) -> Ways:
    if throws == 1:
        return ways
    best, so_far = {}, 0
    for number in sorted(ways, reverse=low):
        best[number] = (so_far + ways[number]) ** throws - so_far**throws
        so_far += ways[number]
    return best


def pool_ways(pool: Pool, budget: Budget) -> Ways:
    budget.spend(pool.sides * (4 * limits.EXPLOSIONS if pool.explode else 3))
    if pool.explode == "!" and pool.keep:
        return _exploded_and_kept(pool, budget)
    die: dict[int, int] = {}
    top = pool.faces[-1]
    for tops, last, weight in _falls(pool):
        shown = tops * pool.worth(top) + pool.worth(last) if pool.explode == "!" else tops * top + last
        die[shown] = die.get(shown, 0) + weight
    if pool.explode == "!":
        return summed([(pool.dice, die)], budget)
    return _kept(pool, [(pool.dice, die)], len(pool.kept(pool.dice)), budget)


def _first_faces(pool: Pool) -> dict[int, int]:
    """The ways of a die's face once it has been rolled again, if it had to be."""
    if not (again := pool.again):
        return dict.fromkeys(pool.faces, 1)
    rolled_again = sum(map(again.met_by, pool.faces))
    return {face: rolled_again + (0 if again.met_by(face) else pool.sides) for face in pool.faces}


def _falls(pool: Pool) -> list[tuple[int, int, int]]:
    """Each way for one die to go: how often it explodes, its last face, and in how many ways."""
    first = _first_faces(pool)
    if not pool.explode:
        return [(0, face, weight) for face, weight in first.items()]
    *lower, top = pool.faces
    most = limits.EXPLOSIONS
    falls = [(0, face, first[face] * pool.sides**most) for face in lower]
    for tops in range(1, most + 1):
        falls += [(tops, face, first[top] * pool.sides ** (most - tops)) for face in lower]
    return [*falls, (most, top, first[top])]


def _kept(pool: Pool, kinds: list[_Kind], keep: int, budget: Budget) -> Ways:
    """What the kept dice come to. Faces are dealt out from the kept end, until enough dice have one."""
    counts = [dice for dice, _ in kinds]
    whole = prod(sum(ways.values()) ** dice for dice, ways in kinds)
    if not keep:
        return {0: whole}
    if keep == sum(counts):
        worths = [
            (dice, paired(ways, {0: 1}, lambda face, _: pool.worth(face), budget)) for dice, ways in kinds
        ]
        return summed(worths, budget)
    faces = sorted(kinds[0][1], reverse=pool.keep in ("kh", "dl"))
    least, width = min(map(pool.worth, faces)), _width(whole)
    length = keep * (max(map(pool.worth, faces)) - least) + 1
    deals = len(faces) * prod(min(dice + 1, keep) for dice in counts) * prod(dice + 1 for dice in counts)
    budget.spend(
        3 * length + deals * (6 + width / 10) + len(faces) * keep**2 * length * width * width / 12_000
    )

    done, dealing = 0, {tuple(counts): 1}  # the kept sums so far, by how many dice still have no face
    rest = [sum(ways.values()) for _, ways in kinds]
    for face in faces:
        weights = [ways[face] for _, ways in kinds]
        rest = [ways - weight for ways, weight in zip(rest, weights, strict=True)]
        shift = (pool.worth(face) - least) * width * 8
        after: dict[tuple[int, ...], int] = {}
        for waiting, sums in dealing.items():
            wanted, enough = keep - sum(counts) + sum(waiting), 0
            for left in product(*(range(dice + 1) for dice in waiting)):
                ways = prod(
                    comb(n, m) * weight ** (n - m)
                    for n, m, weight in zip(waiting, left, weights, strict=True)
                )
                if (dealt := sum(waiting) - sum(left)) < wanted:
                    after[left] = after.get(left, 0) + (sums * ways << shift * dealt)
                else:
                    enough += ways * prod(map(pow, rest, left))
            done += sums * enough << shift * wanted
        dealing = after
    return _unpacked(done, width, keep * least)


def _exploded_and_kept(pool: Pool, budget: Budget) -> Ways:
    """Such dice are some top faces, and one lower face for each die that the app did not have to stop."""
    *lower, top = pool.faces
    first, most = _first_faces(pool), limits.EXPLOSIONS
    at_once, later = {face: first[face] for face in lower}, dict.fromkeys(lower, 1)
    # One die's ways, apart from its lower face: by whether that came at once or later, and by top faces.
    die = {(0, 0, most + 1): first[top]}
    if lower:
        die[1, 0, 0] = pool.sides**most
        # Only a die rolled again makes the first face differ from a later one.
        kind = (0, 1) if pool.again else (1, 0)
        die |= {(*kind, tops): first[top] * pool.sides ** (most - tops) for tops in range(1, most + 1)}
    budget.spend(len(die) * most * pool.dice ** (4 if pool.again else 3) / 2)
    falls = {(0, 0, 0): 1}
    for _ in range(pool.dice):
        before, falls = falls, {}
        for (a, b, tops), weight in before.items():
            for (more_a, more_b, more_tops), times in die.items():
                key = (a + more_a, b + more_b, tops + more_tops)
                falls[key] = falls.get(key, 0) + weight * times

    tops_worth: dict[tuple[int, int, int], dict[int, int]] = {}
    for (a, b, tops), weight in falls.items():
        kept_lower, kept_tops = pool.kept_of(a + b, tops)
        worths, worth = tops_worth.setdefault((a, b, kept_lower), {}), kept_tops * pool.worth(top)
        worths[worth] = worths.get(worth, 0) + weight
    ways: dict[int, int] = {}
    for (a, b, kept_lower), worths in tops_worth.items():
        kinds: list[_Kind] = [(dice, faces) for dice, faces in ((a, at_once), (b, later)) if dice]
        for number, weight in paired(
            _kept(pool, kinds, kept_lower, budget), worths, int.__add__, budget
        ).items():
            ways[number] = ways.get(number, 0) + weight
    return ways
