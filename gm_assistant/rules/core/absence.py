"""What is refused because someone has fled or surrendered (GM-9), in any system."""

from gm_assistant.rules.core.commands import ActorCommand, Command
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.fight import AnyFight, Combatant


def with_absences(fight: AnyFight, command: Command, reasons: list[Reason]) -> list[Reason]:
    """A system's own reasons, with "is down" put right for one who is only away.

    One who is away neither acts nor is acted on. The GM's tools have no actor, and so still reach them.
    """
    for one in fight.who.values():
        if one.away:
            break
    else:
        return reasons  # nobody is away
    away: dict[str, Reason] = {}
    if isinstance(command, ActorCommand) and not command.reaches_the_absent:
        fields, who = vars(command), fight.who
        for id in (fields["actor"], fields.get("target"), *(fields.get("targets") or ())):
            if id in who and who[id].away:
                away[id] = _is_away(who[id])
    others = []
    for reason in reasons:
        about = reason.values.get("actor") or reason.values.get("target")
        if reason.rule == "GM-2" and isinstance(about, Combatant) and about.away and about.life:
            away[about.id] = _is_away(about)._replace(forcible=reason.forcible)
        else:
            others.append(reason)
    return [*away.values(), *others]


def _is_away(one: Combatant) -> Reason:
    return because(f"away.has_{one.away}", "GM-9", actor=one)
