"""The life that some damage costs once armor has had its part, in play and in the odds."""

from collections.abc import Callable

from gm_assistant.rules.core.chances import Ways, count, floored, totals
from gm_assistant.rules.core.dice import Roll
from gm_assistant.rules.core.formulas.counting import Budget, mixed

# What it takes to fill a formula in, as `Budget` counts.
WORK_OF_A_ROLL = 200


def after_armor(damage: int, armor: int) -> int:
    left = damage - armor if armor > 0 else damage
    return left if left > 0 else 0


def loss_ways(damage: Ways, armor: int, loss_roll: Callable[[int], Roll | None]) -> Ways:
    """`loss_roll` is the system's, for one target."""
    if not damage or loss_roll(0) is None:
        stopped = max(0, armor)
        through = {total - stopped: weight for total, weight in damage.items() if total > stopped}
        return through if len(through) == len(damage) else {0: count(damage) - count(through), **through}
    budget = Budget()
    budget.spend(len(damage) * WORK_OF_A_ROLL)
    rolls = ((weight, loss_roll(total)) for total, weight in damage.items())
    losses = mixed(((weight, totals(roll)) for weight, roll in rolls if roll), budget)
    return floored(losses)
