"""The levels standing, and who wins by them (ANI-6)."""

from gm_assistant.rules.anima.state import AnimaFight, AnimaStep
from gm_assistant.rules.anima.stats import amount
from gm_assistant.rules.core.events import Word


def levels(fight: AnimaFight) -> dict[str, int]:
    tally = dict.fromkeys(fight.sides(), 0)
    for one in fight.standing():
        tally[one.side] += amount(fight.rules, one, "level") if one.effects else one.sheet.level
    return tally


def leader(fight: AnimaFight) -> str:
    """Of the sides with anyone standing, the one with the most levels; "" for a draw."""
    tally = levels(fight)
    sides = fight.standing_sides()
    most = max((tally[side] for side in sides), default=0)
    first = [side for side in sides if tally[side] == most]
    return first[0] if len(first) == 1 else ""


def announce(step: AnimaStep) -> None:
    fight = step.fight
    winner = leader(fight)
    if fight.decided and fight.winner == winner:
        return
    tally = [Word("anima.side_levels", {"side": side, "levels": n}) for side, n in levels(fight).items()]
    key = "anima.wins" if winner else "anima.draw"
    step.log(key, "ANI-6", side=winner, tally=tally, unseen=fight.unseen(winner))
    step.set(decided=True, winner=winner)


def judge(step: AnimaStep) -> None:
    """The game is decided once its last turn is played out, or no enemy stands."""
    fight = step.fight
    played_out = fight.round >= fight.rules.turns and not fight.side
    if played_out or (fight.round and len(fight.standing_sides()) <= 1 < len(fight.sides())):
        announce(step)
    elif fight.decided:
        step.set(decided=False, winner="")
