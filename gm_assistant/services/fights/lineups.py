"""From sheets of the roster to those who enter a fight: named, and wounded as the party is."""

from collections.abc import Sequence

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.fight import AnyFight, Entrant, fresh_names
from gm_assistant.rules.core.ruleset import too_many_combatants
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.fights import party
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.fights.logbook import Logbook


def entrants(campaign: Contents, lineup: Sequence[Group], fight: AnyFight) -> list[Entrant]:
    sheets = campaign.roster.get_many([group.sheet_id for group in lineup])
    taken = fight.taken_names()
    found: list[Entrant] = []
    for group in lineup:
        sheet = sheets[group.sheet_id]
        is_here = sheet.name in fight.who or any(it.id == sheet.name for it in found)
        if sheet.kind != "template" and sheet.name in fight.gone and not is_here:
            # A named character who left comes back as the same one.
            taken.discard(sheet.name)
        names = fresh_names(sheet.name, group.count, taken, gm_only=group.gm_only)
        taken.update(names)
        start = group.start | ({"gm_only": True} if group.gm_only else {})
        found += [Entrant(name, sheet, group.side, group.sheet_id, start) for name in names]
    return party.with_wounds(campaign, found, fight)


def join_command(play: Logbook, who: int | Sheet, count: int, side: str, *, gm_only: bool = False) -> Command:
    """Adds a sheet of the roster (by id), or one made up on the spot, to a fight."""
    _require_room(play, count)
    if not isinstance(who, Sheet):
        return group_joins(play, Group(sheet_id=who, side=side, count=count, gm_only=gm_only))
    names = fresh_names(who.name, count, play.fight.taken_names(), gm_only=gm_only)
    return _join(play, Entrant(names[0], who, side, start={"gm_only": True} if gm_only else {}), names[1:])


def group_joins(play: Logbook, group: Group) -> Command:
    _require_room(play, group.count)
    first, *others = entrants(play.campaign, [group], play.fight)
    return _join(play, first if others else party.as_they_left(play, first), [it.id for it in others])


def _require_room(play: Logbook, count: int) -> None:
    if len(play.fight.who) + count > limits.COMBATANTS:
        raise Refused([too_many_combatants()])


def _join(play: Logbook, first: Entrant, copies: list[str]) -> Command:
    fields = {
        "sheet": first.sheet,
        "side": first.side,
        "sheet_id": first.sheet_id,
        "start": first.start or {},
    }
    return play.system.ruleset.command("join", actor=first.id, copies=copies, **fields)
