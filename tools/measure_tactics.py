"""How well the app plays Anima Tactics: `python -m tools.measure_tactics ROSTER [--games 100]`.

Each game is between two copies of a party drawn at random from the file, on the default table.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import cast

from gm_assistant import systems
from gm_assistant.formats.rosters import open_file
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.opponent.careless import Careless
from gm_assistant.rules.anima.parties import Muster, Party, Recruit
from gm_assistant.rules.anima.sheet import AnimaSheet
from gm_assistant.rules.anima.tactics import AnimaTactics
from gm_assistant.rules.core.tactics import Tactics
from gm_assistant.services.club.games import opening_of
from gm_assistant.services.forecasting.playouts import Playouts, Trial
from gm_assistant.systems.anima import SYSTEM

_SIDES = ("first", "second")


def _drawn(sheets: Sequence[AnimaSheet], size: int, random: Random) -> tuple[Recruit, ...]:
    recruits: list[Recruit] = []
    for sheet in random.sample(sheets, len(sheets)):
        if sum(it.level for it in recruits) + sheet.level <= size:
            recruits.append(Recruit(0, sheet))
    return tuple(recruits)


def results(
    sheets: Sequence[AnimaSheet], size: int, games: int, seed: int, *, careless: bool
) -> Counter[str]:
    """Games by who won. With `careless`, the two sides take turns to play at random."""
    won = Counter[str]()
    for number in range(games):
        recruits = _drawn(sheets, size, Random(f"{seed} party {number}"))
        fight = opening_of(AnimaRules(), [Muster(Party(name=side), recruits) for side in _SIDES])
        at_random = _SIDES[number % 2]
        tactics = AnimaTactics({at_random: Careless(SYSTEM.ruleset)} if careless else None)
        tally = Playouts(Trial("anima", fight, seed), cast(Tactics, tactics)).tally(range(number, number + 1))
        winner = next(iter(tally.wins), "draw")
        won[
            winner if not careless or winner == "draw" else "random" if winner == at_random else "tactics"
        ] += 1
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roster", type=Path)
    for option, default in (("--games", 100), ("--levels", 300), ("--seed", 0)):
        parser.add_argument(option, type=int, default=default)
    given = parser.parse_args()
    sheets = [
        it
        for it in open_file(given.roster, systems.get("anima")).reading.sheets
        if isinstance(it, AnimaSheet)
    ]
    for title, careless in (("Against random legal play", True), ("Equal parties", False)):
        won = results(sheets, given.levels, given.games, given.seed, careless=careless)
        print(f"{title}:", ", ".join(f"{who} {count}" for who, count in sorted(won.items())), flush=True)


if __name__ == "__main__":
    main()
