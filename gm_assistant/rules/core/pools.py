"""Dice that are rolled again, exploded, kept or counted, and the single dice behind a number."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import floor
from random import Random
from typing import NamedTuple

from gm_assistant.rules.core import limits


class Threshold(NamedTuple):
    sign: str  # <= or >=
    number: int

    def met_by(self, face: int) -> bool:
        return face <= self.number if self.sign == "<=" else face >= self.number

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


class Die(NamedTuple):
    """One die as it fell."""

    faces: tuple[int, ...]  # several under `!!`
    replaced: int | None = None  # what it showed before it was rolled again
    dropped: bool = False


class Pool(NamedTuple):
    """Dice of one kind, with what follows them in a formula."""

    dice: int
    sides: int
    fudge: bool = False
    again: Threshold | None = None
    explode: str = ""  # ! or !!
    keep: str = ""  # kh, kl, dl or dh
    keep_number: int = 1
    counted: Threshold | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @property
    def plain(self) -> bool:
        return self == Pool(self.dice, self.sides)

    @property
    def endless(self) -> bool:
        """Whether real dice can come to any height."""
        if self.explode == "!":
            return self.keep not in ("kh", "kl") and self.worth(self.faces[-1]) > 0
        return bool(self.explode and not self.counted and self.kept(self.dice))

    def worth(self, shown: int) -> int:
        """What a kept die adds."""
        return int(self.counted.met_by(shown)) if self.counted else shown

    def kept(self, dice: int) -> range:
        """The places that are kept among so many dice, lowest first."""
        number = min(self.keep_number, dice)
        if self.keep in ("kh", "dl"):
            return range(dice - number if self.keep == "kh" else number, dice)
        if self.keep in ("kl", "dh"):
            return range(number if self.keep == "kl" else dice - number)
        return range(dice)

    def kept_of(self, lower: int, tops: int) -> tuple[int, int]:
        """How many are kept of so many dice below the top face, and of so many that show it."""
        kept = self.kept(lower + tops)
        kept_lower = len(range(kept.start, min(kept.stop, lower)))
        return kept_lower, len(kept) - kept_lower

    def fall(self, draw: Callable[[range], int], explosions: int) -> list[Die]:
        """Faces are drawn as a table throws them: all the dice, those rolled again, then each explosion."""
        faces, top = self.faces, self.faces[-1]
        dice = [Die((draw(faces),)) for _ in range(self.dice)]
        if again := self.again:
            dice = [Die((draw(faces),), die.faces[0]) if again.met_by(die.faces[0]) else die for die in dice]
        fresh = list(range(self.dice)) if self.explode else []
        for _ in range(explosions):
            fresh = [place for place in fresh if dice[place].faces[-1] == top]
            if not fresh:
                break
            if self.explode == "!!":
                for place in fresh:
                    dice[place] = dice[place]._replace(faces=(*dice[place].faces, draw(faces)))
            else:
                more = [Die((draw(faces),)) for _ in fresh]
                fresh = list(range(len(dice), len(dice) + len(more)))
                dice += more
        return self.sifted(dice)

    def sifted(self, dice: list[Die]) -> list[Die]:
        if not self.keep:
            return dice
        rising = sorted(range(len(dice)), key=lambda place: sum(dice[place].faces))
        kept = {rising[place] for place in self.kept(len(dice))}
        return [die if place in kept else die._replace(dropped=True) for place, die in enumerate(dice)]

    def total(self, dice: list[Die]) -> int:
        return sum(self.worth(sum(die.faces)) for die in dice if not die.dropped)

    def written(self, die: Die) -> str:
        """`6!` exploded, `(1)→4` was rolled again, and `(2)` is dropped."""
        exploding = self.faces[-1] if self.explode else None
        text = "+".join(f"{face}!" if face == exploding else str(face) for face in die.faces)
        text = f"({text})" if die.dropped else text
        return (text if die.replaced is None else f"({die.replaced})→{text}").replace("-", "−")

    def __str__(self) -> str:
        dice = f"{self.dice if self.dice > 1 else ''}d{'F' if self.fudge else self.sides}"
        again = f"ro{self.again}" if self.again else ""
        keep = f"{self.keep}{self.keep_number}" if self.keep else ""
        return f"{dice}{again}{self.explode}{keep}{self.counted or ''}"


class Singles(int):
    """What a group of dice came to, remembering each face, so that it goes wherever a number goes."""

    faces: tuple[int, ...]

    @staticmethod
    def of(faces: Sequence[int], total: int | None = None) -> "Singles":
        """Without a `total` it is their sum, until `Group.read` keeps and counts them."""
        singles = Singles(sum(faces) if total is None else total)
        singles.faces = tuple(faces)
        return singles

    @property
    def telling(self) -> bool:
        """Whether the faces say more than the number does."""
        return self.faces != (self,)


class Reading(NamedTuple):
    total: int
    written: str
    possible: bool


class _TooFew(Exception):
    pass


class Group(NamedTuple):
    """Pools that are only added, and so are asked for as one number. It answers as `Dice` does."""

    pools: tuple[Pool, ...]

    @property
    def groups(self) -> tuple[tuple[int, int], ...]:
        return tuple([(pool.dice, pool.sides) for pool in self.pools])

    @property
    def lowest(self) -> int:
        return sum(_ends(pool)[0] for pool in self.pools)

    @property
    def highest(self) -> int:
        """Of the app's own rolls. Real dice can pass it, if the group is `endless`."""
        return sum(_ends(pool)[1] for pool in self.pools)

    @property
    def endless(self) -> bool:
        return any(pool.endless for pool in self.pools)

    def can_show(self, total: int) -> bool:
        if total < self.lowest or total > (limits.NUMBER if self.endless else self.highest):
            return False
        first = self.pools[0]
        alone = first.dice == 1 if first.explode == "!" else len(first.kept(first.dice)) == 1
        if len(self.pools) == 1 and alone and first.endless and not (first.counted or first.fudge):
            # One exploding die never rests on its top face, unless the app stopped it there.
            gaps = first.sides > 1 and (first.explode == "!!" or not first.keep)
            return not gaps or total % first.sides > 0 or total == self.highest
        return True

    def roll(self, random: Random) -> Singles:
        shown: list[int] = []

        def draw(faces: range) -> int:
            shown.append(faces[int(random.random() * len(faces))])
            return shown[-1]

        total = sum(pool.total(pool.fall(draw, limits.EXPLOSIONS)) for pool in self.pools)
        return Singles.of(shown, total)

    def read(self, shown: Sequence[int]) -> Reading:
        """Keeps and counts single dice. Those that cannot have fallen so are read as well as may be."""
        for explosions in (limits.EXPLOSIONS, len(shown)):
            if reading := self._read(shown, explosions):
                return reading
        pool = self.pools[0] if len(self.pools) == 1 else Pool(len(shown), 1)
        dice = pool.sifted([Die((face,)) for face in shown])
        return Reading(pool.total(dice), ", ".join(map(pool.written, dice)), False)

    def _read(self, shown: Sequence[int], explosions: int) -> Reading | None:
        fitting: list[bool] = []

        def draw(faces: range) -> int:
            if len(fitting) == len(shown):
                raise _TooFew
            face = shown[len(fitting)]
            fitting.append(face in faces)
            return face

        try:
            fallen = [(pool, pool.fall(draw, explosions)) for pool in self.pools]
        except _TooFew:
            return None
        if len(fitting) < len(shown):
            return None
        written = ", ".join(pool.written(die) for pool, dice in fallen for die in dice)
        return Reading(sum(pool.total(dice) for pool, dice in fallen), written, all(fitting))

    def __str__(self) -> str:
        return " + ".join(map(str, self.pools))


@lru_cache(maxsize=1024)
def _ends(pool: Pool) -> tuple[int, int]:
    """The least and the most that the app can roll."""
    low, top, rolls = pool.faces[0], pool.faces[-1], limits.EXPLOSIONS + 1
    if pool.explode != "!":
        most = top * rolls if pool.explode else top
        totals = [
            pool.worth(face) * len(pool.kept(pool.dice)) for face in (most if low == top else low, most)
        ]
        return min(totals), max(totals)
    totals = []
    # Each die ends on a lower face after some top ones, or shows top ones until the app stops.
    for ended in range(pool.dice + 1 if low < top else 1):
        stopped = (pool.dice - ended) * rolls
        for tops in (stopped, stopped + ended * limits.EXPLOSIONS):
            lower, kept_tops = pool.kept_of(ended, tops)
            totals += [lower * pool.worth(face) + kept_tops * pool.worth(top) for face in (low, top - 1)]
    return min(totals), max(totals)


class Dice(NamedTuple):
    groups: tuple[tuple[int, int], ...] = ()  # how many, of how many sides

    @property
    def lowest(self) -> int:
        return sum(count for count, _ in self.groups)

    @property
    def highest(self) -> int:
        return sum(count * sides for count, sides in self.groups)

    def roll(self, random: Random) -> int:
        total = 0
        for count, sides in self.groups:
            while count > 0:  # quicker than a range, for one die or two
                total += floor(random.random() * sides) + 1
                count -= 1
        return total

    def __str__(self) -> str:
        return " + ".join(f"{count if count > 1 else ''}d{sides}" for count, sides in self.groups)


NO_DICE = Dice()
# What is asked for as one number. `Dice` are the plain ones, which are quicker.
AnyDice = Dice | Group


def as_group(dice: AnyDice) -> Group:
    return dice if isinstance(dice, Group) else Group(tuple([Pool(*group) for group in dice.groups]))
