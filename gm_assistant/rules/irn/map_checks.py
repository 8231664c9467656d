"""A command on a map: its area gives its targets, and the one check judges range and sight (MAP-10)."""

from collections.abc import Iterator

from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.sheet import named
from gm_assistant.rules.irn.casting import power_of
from gm_assistant.rules.irn.commands import Attack, BeginRound, UsePower
from gm_assistant.rules.irn.measuring import caught, check_aim, check_range
from gm_assistant.rules.irn.state import IrnFight


def measured(fight: IrnFight, command: Command) -> Command:
    """A power that acts later takes whoever is in its area then."""
    if not isinstance(command, UsePower) or command.targets or command.by_hand:
        return command
    power, wait = power_of(fight, command)
    found = None if wait else caught(fight, fight.who[command.actor], power, command.at, {})
    return command if found is None else command.but(targets=found)


def check(fight: IrnFight, command: Command) -> Iterator[Reason]:
    if isinstance(command, Attack):
        one = fight.who[command.actor]
        yield from check_range(fight, one, one.skill.range if one.skill else None, [command.target])
    elif isinstance(command, UsePower):
        power, _ = power_of(fight, command)
        yield from check_aim(fight, fight.who[command.actor], power, command.at, command.targets)
    elif isinstance(command, BeginRound):
        for id, cast in command.casts.items():
            one = fight.who[id]
            yield from check_aim(fight, one, named(one.sheet.spells, cast.spell), cast.at, cast.targets)
