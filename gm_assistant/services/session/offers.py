"""What can be done in a fight while someone is selected."""

from collections.abc import Callable

from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.composing import Plan
from gm_assistant.services.session.joining import join_action
from gm_assistant.views.core.form import Action


def actions_of(play: Play, actor: str) -> list[Action]:
    fight = play.fight
    if fight.over:
        return []
    actions = play.system.presenter.actions(fight, actor if actor in fight.who else "")
    return [join_action(play), *(action for action in actions if action.group != "aside")]


def preferred(
    play: Play, actor: str, actions: list[Action], plan_of: Callable[[Action], Plan]
) -> Plan | None:
    """The first of the system's preferred actions that is allowed, or else the very first."""
    fight = play.fight
    by_id = {action.id: action for action in actions}
    ids = play.system.presenter.preferred(fight, actor) if fight.who else ("join",)
    first = None
    for id in filter(by_id.__contains__, ids):
        plan = plan_of(by_id[id])
        stalls_the_turn = plan.command is None and plan.action.group == "turn" and fight.turn
        if not plan.reasons and not stalls_the_turn:
            return plan
        first = first or plan
    return first
