"""A player character who stays down too long is dead (IRN-36)."""

from gm_assistant.rules.irn.state import IrnCombatant, IrnFight, IrnStep


def with_clock(fight: IrnFight, one: IrnCombatant) -> IrnCombatant:
    """The rounds count as a bonus's do: the one in which it fell is the first."""
    if one.life:
        return one.but(down_since=None, dead=False) if one.dead or one.down_since is not None else one
    if not fight.rules.dying_rounds or one.sheet.kind != "pc" or one.dead:
        return one if one.down_since is None else one.but(down_since=None)
    return one.but(down_since=fight.elapsed + fight.closing) if one.down_since is None else one


def dies_at(fight: IrnFight, one: IrnCombatant) -> int | None:
    """The round at whose end it dies, unless it is raised first."""
    if one.down_since is None or not fight.rules.dying_rounds:
        return None
    return max(one.down_since + fight.rules.dying_rounds, fight.elapsed + 1)


def follow_life(step: IrnStep, id: str) -> None:
    was = step.fight.who[id]
    one = with_clock(step.fight, was)
    if one is not was:
        step.set(who=step.fight.who | {id: one})
        if one.down_since is not None:
            step.log("irn.dying", "IRN-36", target=one, rounds=step.fight.rules.dying_rounds)


def let_die(step: IrnStep) -> None:
    """Once a round has ended."""
    rounds = step.fight.rules.dying_rounds
    for one in step.fight.who.values() if rounds else ():
        if one.down_since is not None and one.down_since + (rounds or 0) <= step.fight.elapsed:
            step.update(one.id, dead=True, down_since=None)
            step.log("irn.dead", "IRN-36", target=one, rounds=step.fight.elapsed - one.down_since)
